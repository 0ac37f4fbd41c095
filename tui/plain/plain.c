#include "tui/plain/plain.h"

#include "tui/workspace/results.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/signalfd.h>
#include <unistd.h>

/* How long a prompt waits for the marks that follow an edit. Later ones come before the next. */
enum { PATIENCE_MS = 400 };

typedef struct {
    Commands *commands;
    Workspace *workspace;
    bool terminal;
    int signals; /* a signalfd */
    GString *input;
    bool input_ended, hung_up, quit, failed;
    unsigned log_said;
    char *status_said;
    GHashTable *errors_said; /* a set of texts */
} Dialogue;

static Model *model_of(const Dialogue *dialogue)
{
    return workspace_current(dialogue->workspace);
}

static void take_signal(Dialogue *dialogue)
{
    struct signalfd_siginfo signal;
    if (read(dialogue->signals, &signal, sizeof signal) != sizeof signal)
        return;
    if (signal.ssi_signo != SIGINT || !dialogue->terminal) {
        dialogue->hung_up = true;
    } else if (commands_are_waiting(dialogue->commands)) {
        model_cancel(model_of(dialogue));
        putchar('\n');
    } else {
        g_string_assign(dialogue->input, "\n");
        putchar('\n');
    }
}

static void take_input(Dialogue *dialogue)
{
    char bytes[4096];
    ssize_t count = read(STDIN_FILENO, bytes, sizeof bytes);
    if (count > 0)
        g_string_append_len(dialogue->input, bytes, count);
    else if (count == 0 || (errno != EINTR && errno != EAGAIN))
        dialogue->input_ended = true;
}

/* One turn of the event loop, of at most `most_ms` unless that is negative. */
static void turn(Dialogue *dialogue, bool wants_input, int most_ms)
{
    struct pollfd fds[2 + WORKSPACE_MOST_DESCRIPTORS] = {
        {.fd = wants_input ? STDIN_FILENO : -1, .events = POLLIN},
        {.fd = dialogue->signals, .events = POLLIN}};
    unsigned count =
        workspace_descriptors(dialogue->workspace, fds + 2, WORKSPACE_MOST_DESCRIPTORS);
    int timeout = workspace_timeout(dialogue->workspace);
    fflush(stdout);
    poll(fds, count + 2, timeout < 0 || (most_ms >= 0 && most_ms < timeout) ? most_ms : timeout);
    if (fds[1].revents)
        take_signal(dialogue);
    if (fds[0].revents)
        take_input(dialogue);
    dialogue->hung_up |= dialogue->terminal && fds[0].revents & (POLLHUP | POLLERR);
    workspace_dispatch(dialogue->workspace);
}

/* NULL at the end of the input. The caller frees the line. */
static char *read_line(Dialogue *dialogue, const char *prompt)
{
    if (dialogue->terminal)
        fputs(prompt, stdout);
    GString *input = dialogue->input;
    while (!memchr(input->str, '\n', input->len) && !dialogue->input_ended && !dialogue->hung_up)
        turn(dialogue, true, -1);
    if (input->len == 0 || dialogue->hung_up)
        return NULL;
    const char *end = memchr(input->str, '\n', input->len);
    size_t length = end ? (size_t)(end - input->str) : input->len;
    char *line = g_strndup(input->str, length - (length && input->str[length - 1] == '\r'));
    g_string_erase(input, 0, (gssize)(length + (end != NULL)));
    return line;
}

static void print_rows(FILE *stream, const GPtrArray *rows)
{
    fflush(stdout);
    for (unsigned i = 0; i < rows->len; i++)
        fprintf(stream, "%s\n", ((const Row *)rows->pdata[i])->text);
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
    for (; dialogue->log_said < log->len; dialogue->log_said++)
        if (!reply_has(reply, log->pdata[dialogue->log_said]))
            puts(((const Row *)log->pdata[dialogue->log_said])->text);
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
        turn(dialogue, false, to_say ? PATIENCE_MS : -1);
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

/* Returns the reply to the answer, or NULL if the user backed out. */
static Reply *ask(Dialogue *dialogue, const Reply *question)
{
    puts(question->title);
    for (unsigned i = 0; i < question->rows->len; i++) {
        const Row *row = question->rows->pdata[i];
        printf("  %c: %s\n", row->text[0], row->text);
    }
    dialogue->input_ended = false;
    g_autofree char *answer = read_line(dialogue, "? ");
    dialogue->input_ended = false;
    for (unsigned i = 0; answer && *g_strstrip(answer) && i < question->rows->len; i++) {
        const Row *row = question->rows->pdata[i];
        if (row->command && g_str_has_prefix(row->text, answer))
            return commands_choose(dialogue->commands, row);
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
        print_rows(stderr, reply->rows);
        break;
    case REPLY_LIST:
        puts(reply->title);
        print_rows(stdout, reply->rows);
        break;
    case REPLY_DONE:
        print_rows(stdout, reply->rows);
        break;
    case REPLY_QUIT:
        dialogue->quit = true;
        break;
    }
    say_log(dialogue, reply);
    return NULL;
}

static void run_line(Dialogue *dialogue, const char *line)
{
    for (Reply *reply = commands_run(dialogue->commands, line), *next; reply; reply = next) {
        next = present(dialogue, reply);
        reply_free(reply);
    }
}

static void say_new_errors(Dialogue *dialogue)
{
    g_autoptr(GPtrArray) rows = model_diagnostic_rows(model_of(dialogue));
    g_autoptr(GHashTable) before = dialogue->errors_said;
    dialogue->errors_said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned i = 0; i < rows->len; i++) {
        const Row *row = rows->pdata[i];
        if (!before || !g_hash_table_contains(before, row->text))
            puts(row->text);
        g_hash_table_add(dialogue->errors_said, g_strdup(row->text));
    }
}

/* Only ever just before a prompt, so that it never breaks into typing. */
static void announce_checks(Dialogue *dialogue)
{
    Model *model = model_of(dialogue);
    int64_t now = g_get_monotonic_time(), end = now + PATIENCE_MS * 1000;
    bool edited = workspace_take_changes(dialogue->workspace) & CHANGED_DOCUMENT;
    for (; edited && model_tally(model, NO_ELEMENT).checking && now < end && !dialogue->hung_up;
         now = g_get_monotonic_time())
        turn(dialogue, false, (int)((end - now) / 1000) + 1);
    if (model_diagnostics_are_current(model))
        say_new_errors(dialogue);
    g_autofree char *status = model_status(model);
    if (g_strcmp0(status, dialogue->status_said) != 0)
        puts(status);
    g_free(dialogue->status_said);
    dialogue->status_said = g_steal_pointer(&status);
}

static void converse(Dialogue *dialogue)
{
    say_log(dialogue, NULL);
    while (!dialogue->quit && !dialogue->hung_up) {
        if (dialogue->terminal)
            announce_checks(dialogue);
        g_autofree char *line = read_line(dialogue, "> ");
        if (line) {
            if (line[strspn(line, " \t")] != '#')
                run_line(dialogue, line);
        } else if (dialogue->terminal && !dialogue->hung_up) {
            putchar('\n');
            run_line(dialogue, "quit");
        } else {
            return;
        }
    }
}

/* They stay blocked: the program ends when the dialogue does. */
static int watch_signals(void)
{
    sigset_t watched;
    sigemptyset(&watched);
    sigaddset(&watched, SIGINT);
    sigaddset(&watched, SIGHUP);
    sigaddset(&watched, SIGTERM);
    sigprocmask(SIG_BLOCK, &watched, NULL);
    return signalfd(-1, &watched, SFD_CLOEXEC | SFD_NONBLOCK);
}

bool plain_run(Commands *commands)
{
    Dialogue dialogue = {.commands = commands,
                         .workspace = commands_workspace(commands),
                         .terminal = isatty(STDIN_FILENO),
                         .signals = watch_signals(),
                         .input = g_string_new(NULL)};
    /* A line is a whole edit, so there is nothing to debounce; and a script asks for what it wants.
     */
    WorkspaceSettings *settings = workspace_settings(dialogue.workspace);
    settings->debounce_ms = 0;
    settings->automatic &= dialogue.terminal;
    if (dialogue.terminal)
        printf("%s is open. help lists the commands; quit leaves.\n",
               model_title(model_of(&dialogue)));
    converse(&dialogue);
    if (dialogue.hung_up)
        workspace_rescue(dialogue.workspace);
    close(dialogue.signals);
    g_string_free(dialogue.input, TRUE);
    g_free(dialogue.status_said);
    g_clear_pointer(&dialogue.errors_said, g_hash_table_unref);
    return !dialogue.hung_up && (dialogue.terminal || !dialogue.failed);
}
