#include "tui/plain/plain.h"

#include "tui/access/speech.h"
#include "tui/commands/guide.h"
#include "tui/plain/dialogue.h"
#include "tui/workspace/results.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* How long a prompt waits for the marks that follow an edit. */
enum { PATIENCE_MS = 400 };

static Model *model_of(const Dialogue *dialogue)
{
    return workspace_current(dialogue->workspace);
}

static void say(FILE *stream, const Speech *speech, const char *text)
{
    g_autofree char *words = speech_words(speech, text);
    fprintf(stream, "%s\n", words);
}

/* On a terminal, the rows of a list that do something are numbered for `choose`. */
static void say_rows(Dialogue *dialogue, FILE *stream, const char *title, GPtrArray *rows)
{
    g_autoptr(Speech) speech = speech_new(dialogue->workspace);
    unsigned choices = 0;
    if (title)
        say(stream, speech, title);
    for (unsigned i = 0; i < rows->len; i++) {
        const Row *row = rows->pdata[i];
        choices += title && row->command;
        if (title && row->command && dialogue->terminal)
            fprintf(stream, "%u. ", choices);
        g_autofree char *untagged = speech ? speech_untagged(row, 0) : NULL;
        say(stream, speech, untagged ? untagged : row->text);
    }
    if (choices == 0)
        return;
    g_clear_pointer(&dialogue->choices, g_ptr_array_unref);
    dialogue->choices = g_ptr_array_ref(rows);
    if (dialogue->terminal)
        puts("A number chooses that row.");
}

static bool reply_has(const Reply *reply, const Row *wanted)
{
    for (unsigned i = 0; reply && i < reply->rows->len; i++)
        if (strcmp(((const Row *)reply->rows->pdata[i])->text, wanted->text) == 0)
            return true;
    return false;
}

/* What happened unasked: the log's new rows, except those of the reply. */
static void say_log(Dialogue *dialogue, const Reply *reply)
{
    const GPtrArray *log = workspace_log(dialogue->workspace);
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    for (; dialogue->log_said < log->len; dialogue->log_said++)
        if (!reply_has(reply, log->pdata[dialogue->log_said]))
            g_ptr_array_add(rows, log->pdata[dialogue->log_said]);
    if (rows->len > 0)
        say_rows(dialogue, stdout, NULL, rows);
}

static Reply *wait_for_reply(Dialogue *dialogue, const Reply *job)
{
    int64_t quiet_until = g_get_monotonic_time() + PATIENCE_MS * 1000;
    bool to_say = dialogue->terminal;
    Reply *reply = NULL;
    while (!dialogue->hung_up && !(reply = commands_take_finished(dialogue->commands))) {
        if (to_say && g_get_monotonic_time() >= quiet_until) {
            printf("%s; Ctrl-C cancels\n", ((const Row *)job->rows->pdata[0])->text);
            to_say = false;
        }
        input_turn(dialogue, false, to_say ? PATIENCE_MS : -1);
    }
    return reply;
}

/* A script cannot answer, so there the question is a failure that names the ways on. */
static void refuse_question(Dialogue *dialogue, const Reply *question)
{
    dialogue->failed = true;
    fflush(stdout);
    fprintf(stderr, "error: %s\n", question->title);
    for (unsigned i = 0; i < question->rows->len; i++) {
        const Row *row = question->rows->pdata[i];
        g_autofree char *command = row->command ? printable(row->command) : NULL;
        if (command)
            fprintf(stderr, "  to %s: %s\n", row->text, command);
    }
}

/* Runs a row's command, after asking for what it lacks. NULL if the user backed out. */
static Reply *run_offer(Dialogue *dialogue, const char *command)
{
    g_autofree char *offer =
        dialogue->terminal ? commands_prompt(dialogue->commands, command) : NULL;
    if (!offer)
        return commands_run(dialogue->commands, command);
    g_autofree char *usage = command_usage(commands_find(dialogue->commands, command));
    g_autofree char *bare = g_strchomp(g_strdup(command)), *start = g_strconcat(bare, " ", NULL);
    printf("Finish the line: %s\n", usage);
    g_autofree char *line = input_read_line(dialogue, "> ", start);
    return line ? commands_run(dialogue->commands, line) : NULL;
}

/* Returns the reply to the answer, or NULL if the user backed out. */
static Reply *ask(Dialogue *dialogue, const Reply *question)
{
    puts(question->title);
    for (unsigned i = 0; i < question->rows->len; i++) {
        const Row *row = question->rows->pdata[i];
        printf("  %c: %s\n", row->text[0], row->text);
    }
    g_autofree char *answer = input_read_line(dialogue, "? ", "");
    for (unsigned i = 0; answer && *g_strstrip(answer) && i < question->rows->len; i++) {
        const Row *row = question->rows->pdata[i];
        if (row->command && g_ascii_strncasecmp(row->text, answer, strlen(answer)) == 0)
            return run_offer(dialogue, row->command);
    }
    puts("cancelled");
    return NULL;
}

/* Returns the reply that follows from this one, if any. */
static Reply *present(Dialogue *dialogue, const Reply *reply)
{
    switch (reply->kind) {
    case REPLY_JOB:
        return wait_for_reply(dialogue, reply);
    case REPLY_QUESTION:
        if (dialogue->terminal)
            return ask(dialogue, reply);
        refuse_question(dialogue, reply);
        break;
    case REPLY_FAILED:
        dialogue->failed = true;
        fflush(stdout);
        fputs("error: ", stderr);
        say_rows(dialogue, stderr, NULL, reply->rows);
        break;
    case REPLY_LIST:
    case REPLY_DONE:
        say_rows(dialogue, stdout, reply->title, reply->rows);
        break;
    case REPLY_QUIT:
        dialogue->quit = true;
        break;
    }
    say_log(dialogue, reply);
    return NULL;
}

static void present_all(Dialogue *dialogue, Reply *first)
{
    for (Reply *reply = first, *next; reply; reply = next) {
        next = present(dialogue, reply);
        reply_free(reply);
    }
}

static Reply *choose(const Call *call)
{
    Dialogue *dialogue = call->data;
    unsigned long left = strtoul(call->arguments[0], NULL, 10);
    for (unsigned i = 0; dialogue->choices && i < dialogue->choices->len; i++) {
        const Row *row = dialogue->choices->pdata[i];
        if (row->command && --left == 0) {
            Reply *reply = run_offer(dialogue, row->command);
            return reply ? reply : reply_done("cancelled");
        }
    }
    return reply_failed("the last list has no row %s to choose", call->arguments[0]);
}

static const Command COMMANDS[] = {
    {"choose",
     "do what row N of the last list offers; the number alone will do",
     {{"N", ARGUMENT_NUMBER}},
     .run = choose},
};

static void run_line(Dialogue *dialogue, const char *line)
{
    const char *start = line + strspn(line, " \t");
    g_autofree char *whole = g_strconcat(g_ascii_isdigit(*start) ? "choose " : "", line, NULL);
    if (dialogue->editor)
        line_editor_remember(dialogue->editor, line);
    if (*start && *start != '#')
        present_all(dialogue, commands_run(dialogue->commands, whole));
}

/* Only ever before a prompt, so that it never breaks into typing. */
static void announce_checks(Dialogue *dialogue)
{
    Model *model = model_of(dialogue);
    int64_t now = g_get_monotonic_time(), end = now + PATIENCE_MS * 1000;
    bool edited = workspace_take_changes(dialogue->workspace) & CHANGED_DOCUMENT;
    for (; edited && model_tally(model, NO_ELEMENT).checking && now < end && !dialogue->hung_up;
         now = g_get_monotonic_time())
        input_turn(dialogue, false, (int)((end - now) / 1000) + 1);
    input_gather_news(dialogue);
    say_rows(dialogue, stdout, NULL, dialogue->unsaid);
    g_ptr_array_set_size(dialogue->unsaid, 0);
}

static void teach(Dialogue *dialogue)
{
    g_auto(Lesson) lesson = tutorial_follow(dialogue->commands);
    g_autofree char *text =
        lesson.line ? g_strdup_printf("%s\nType: `%s`", lesson.text, lesson.line) : NULL;
    say_log(dialogue, NULL);
    if (text && g_strcmp0(text, dialogue->lesson_said) != 0)
        puts(text);
    g_free(dialogue->lesson_said);
    dialogue->lesson_said = g_steal_pointer(&text);
}

static void converse(Dialogue *dialogue)
{
    while (!dialogue->quit && !dialogue->hung_up) {
        if (dialogue->terminal)
            announce_checks(dialogue);
        teach(dialogue);
        dialogue->at_prompt = true;
        g_autofree char *line = input_read_line(dialogue, "> ", "");
        dialogue->at_prompt = false;
        if (!line && (!dialogue->terminal || dialogue->hung_up))
            return;
        run_line(dialogue, line ? line : "quit");
    }
}

bool plain_run(Commands *commands, bool line_editing)
{
    Dialogue dialogue = {.commands = commands,
                         .workspace = commands_workspace(commands),
                         .news = news_new(),
                         .unsaid = rows_new()};
    commands_add_group(commands,
                       &(CommandGroup){"Line mode", COMMANDS, G_N_ELEMENTS(COMMANDS), &dialogue});
    input_open(&dialogue, line_editing);
    /* A line is a whole edit, so there is no debounce; and a script asks for what it wants. */
    WorkspaceSettings *settings = workspace_settings(dialogue.workspace);
    settings->debounce_ms = 0;
    settings->automatic &= dialogue.terminal;
    if (dialogue.terminal) {
        workspace_watch_disk(dialogue.workspace);
        printf("%s is open. help lists the commands; quit leaves.\n",
               model_title(model_of(&dialogue)));
        say_log(&dialogue, NULL);
        present_all(&dialogue, commands_greeting(commands));
    }
    converse(&dialogue);
    if (dialogue.hung_up)
        workspace_rescue(dialogue.workspace);
    input_close(&dialogue);
    news_free(dialogue.news);
    g_ptr_array_unref(dialogue.unsaid);
    g_clear_pointer(&dialogue.choices, g_ptr_array_unref);
    g_free(dialogue.lesson_said);
    return !dialogue.hung_up && (dialogue.terminal || !dialogue.failed);
}
