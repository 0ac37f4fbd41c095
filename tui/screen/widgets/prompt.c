#include "tui/screen/widgets/prompt.h"

#include "tui/commands/completion.h"
#include "tui/editor/glyph.h"
#include "tui/screen/widgets/text_field.h"

enum { MOST_ROWS = 10, NARROWEST = 28, NAME_WIDTH = 20, KEY_WIDTH = 7, RANK_COUNT = 4 };

static char *whole_line(const Prompt *prompt)
{
    return g_strconcat(prompt->fixed, prompt->editor->text->str, NULL);
}

static bool is_naming_a_command(const Prompt *prompt, const char *line)
{
    return !strchr(line, ' ') || !commands_find(prompt->commands, line);
}

/* 0 for the best match; RANK_COUNT for none. */
static int rank(const Command *command, const char *wanted)
{
    if (g_str_equal(command->name, wanted))
        return 0;
    if (g_str_has_prefix(command->name, wanted))
        return 1;
    if (text_holds(command->name, wanted))
        return 2;
    g_autofree char *words = g_strconcat(command->name, " ", command->help, NULL);
    return g_str_match_string(wanted, words, false) ? 3 : RANK_COUNT;
}

static void add_command(const Prompt *prompt, const Command *command, GPtrArray *rows)
{
    g_autofree char *key = keymap_key_for(prompt->keymap, prompt->scope, command->name);
    Row *row = rows_add(
        rows, commands_why_disabled(prompt->commands, command) ? TONE_QUIET : TONE_PLAIN,
        "%-*s %-*s%s", NAME_WIDTH - 1, command->name, KEY_WIDTH, key ? key : "", command->help);
    row->command = g_strdup(command->name);
}

static GPtrArray *matching_commands(const Prompt *prompt, const char *wanted)
{
    GPtrArray *rows = rows_new();
    const GArray *groups = commands_groups(prompt->commands);
    for (int best = 0; best < RANK_COUNT; best++)
        for (unsigned i = 0; i < groups->len; i++) {
            const CommandGroup *group = &g_array_index(groups, CommandGroup, i);
            for (unsigned j = 0; j < group->count; j++)
                if (rank(&group->commands[j], wanted) == best)
                    add_command(prompt, &group->commands[j], rows);
        }
    return rows;
}

/* Whether only something that exists will do, so that Enter can take the best match unasked. */
static bool picks(const Argument *argument, const char *typed)
{
    if (!argument || (argument->optional && !*typed))
        return false;
    switch (argument->kind) {
    case ARGUMENT_CHOICE:
    case ARGUMENT_PROPERTY:
    case ARGUMENT_ELEMENT:
    case ARGUMENT_COMPONENT:
    case ARGUMENT_ANYWHERE:
    case ARGUMENT_TEXT_NAME:
    case ARGUMENT_MODEL:
    case ARGUMENT_COMMAND:
        return true;
    default:
        return false;
    }
}

static const Row *candidate(const Prompt *prompt, unsigned index)
{
    return prompt->candidates->pdata[index];
}

void prompt_update(Prompt *prompt)
{
    g_autofree char *line = whole_line(prompt);
    g_clear_pointer(&prompt->candidates, g_ptr_array_unref);
    prompt->view = (ListView){0};
    prompt->replaced = 0;
    prompt->recalled = 0;
    if (is_naming_a_command(prompt, line)) {
        prompt->candidates = matching_commands(prompt, line);
        prompt->chosen = *line;
    } else {
        prompt->candidates = commands_complete(prompt->commands, line, &prompt->replaced);
        prompt->chosen =
            picks(commands_argument_at_end(prompt->commands, line), line + prompt->replaced);
    }
    prompt->chosen = prompt->chosen && prompt->candidates->len > 0;
    for (unsigned i = prompt->candidates->len; prompt->chosen && i-- > 0;)
        if (g_str_equal(candidate(prompt, i)->command, line + prompt->replaced))
            prompt->view.cursor = i;
}

Prompt *prompt_new(Prompt setup, const char *fixed, const char *suggestion)
{
    Prompt *prompt = g_memdup2(&setup, sizeof setup);
    prompt->fixed = g_strdup(fixed);
    prompt->editor = editor_new(suggestion);
    /* A folder is the start of a path, not a whole one to replace. */
    size_t end = strlen(suggestion);
    editor_select(prompt->editor, g_str_has_suffix(suggestion, "/") ? end : 0, end);
    prompt_update(prompt);
    return prompt;
}

void prompt_free(Prompt *prompt)
{
    GPtrArray *history = prompt->history;
    g_autofree char *line = whole_line(prompt);
    bool repeats = history->len > 0 && g_str_equal(history->pdata[history->len - 1], line);
    if (prompt->editor->text->len > 0 && !repeats)
        g_ptr_array_add(history, g_steal_pointer(&line));
    g_ptr_array_unref(prompt->candidates);
    g_clear_pointer(&prompt->origin, menu_free);
    editor_free(prompt->editor);
    g_free(prompt->fixed);
    g_free(prompt);
}

static void recall(Prompt *prompt, unsigned distance)
{
    const GPtrArray *history = prompt->history;
    editor_replace(prompt->editor, 0, prompt->editor->text->len,
                   distance > 0 ? history->pdata[history->len - distance] : "");
    prompt_update(prompt);
    prompt->recalled = distance;
    prompt->chosen = false;
}

void prompt_move(Prompt *prompt, Motion motion)
{
    unsigned count = prompt->candidates->len;
    bool up = motion == MOTION_UP || motion == MOTION_PAGE_UP;
    bool in_history = prompt->recalled > 0 || (up && prompt->editor->text->len == 0);
    if (prompt->chosen) {
        prompt->chosen = list_move(&prompt->view, motion, count) || !up;
    } else if (in_history && !*prompt->fixed) {
        recall(prompt, up ? MIN(prompt->recalled + 1, prompt->history->len) : prompt->recalled - 1);
    } else if (count > 0) {
        prompt->chosen = true;
        prompt->view.cursor = up ? count - 1 : 0;
    }
}

static void replace_end(Prompt *prompt, const char *text, const char *suffix)
{
    g_autofree char *old = whole_line(prompt);
    g_autofree char *line = g_strdup_printf("%.*s%s%s", (int)prompt->replaced, old, text, suffix);
    if (!g_str_has_prefix(line, prompt->fixed))
        *prompt->fixed = '\0';
    editor_replace(prompt->editor, 0, prompt->editor->text->len, line + strlen(prompt->fixed));
    prompt_update(prompt);
}

bool prompt_complete(Prompt *prompt)
{
    if (prompt->candidates->len == 0)
        return false;
    g_autofree char *line = whole_line(prompt);
    g_autofree char *text = prompt->chosen
                                ? g_strdup(candidate(prompt, prompt->view.cursor)->command)
                                : completions_common_start(prompt->candidates);
    if (!prompt->chosen && strlen(text) <= strlen(line + prompt->replaced)) {
        prompt->chosen = true;
        return true;
    }
    const Command *named =
        is_naming_a_command(prompt, line) ? commands_find(prompt->commands, text) : NULL;
    replace_end(prompt, text, named && named->arguments[0].name ? " " : "");
    return true;
}

/* Enter before anything is typed would only be told that the argument is missing. */
static bool starts_picking(Prompt *prompt)
{
    const Argument *argument = commands_argument_at_end(prompt->commands, prompt->fixed);
    if (prompt->chosen || prompt->editor->text->len > 0 || prompt->candidates->len == 0 ||
        !*prompt->fixed || !argument || argument->optional)
        return false;
    prompt_move(prompt, MOTION_DOWN);
    return true;
}

char *prompt_accept(Prompt *prompt)
{
    if (starts_picking(prompt))
        return NULL;
    if (prompt->chosen) {
        g_autofree char *text = g_strdup(candidate(prompt, prompt->view.cursor)->command);
        replace_end(prompt, text, "");
        if (g_str_has_suffix(text, "/"))
            return NULL;
    }
    return whole_line(prompt);
}

ElementId prompt_element(const Prompt *prompt)
{
    if (prompt->chosen)
        return candidate(prompt, prompt->view.cursor)->place.element;
    for (unsigned i = 0; i < prompt->candidates->len; i++)
        if (g_str_equal(candidate(prompt, i)->command, prompt->editor->text->str))
            return candidate(prompt, i)->place.element;
    return NO_ELEMENT;
}

/* The property that a key has chosen, as in "set name ", or FIELD_COUNT. */
static Field field_asked_for(const Prompt *prompt)
{
    const Argument *argument = commands_argument_at_end(prompt->commands, prompt->fixed);
    for (Field field = 0; argument && argument->kind == ARGUMENT_VALUE && field < FIELD_COUNT;
         field++) {
        g_autofree char *ending = g_strdup_printf(" %s ", field_name(field));
        if (g_str_has_suffix(prompt->fixed, ending))
            return field;
    }
    return FIELD_COUNT;
}

char *prompt_help(const Prompt *prompt)
{
    Field field = field_asked_for(prompt);
    if (field != FIELD_COUNT && *field_placeholder(field))
        return g_strdup_printf("%s: %s%s", field_label(field), field_placeholder(field),
                               field == FIELD_NAME ? "; it changes everywhere" : "");
    g_autofree char *line = whole_line(prompt);
    bool by_candidate = prompt->chosen && is_naming_a_command(prompt, line);
    const Command *command = commands_find(
        prompt->commands, by_candidate ? candidate(prompt, prompt->view.cursor)->command : line);
    if (!command)
        return g_strdup("Type part of a command's name, or of what it does.");
    const char *reason = commands_why_disabled(prompt->commands, command);
    g_autofree char *usage = command_usage(command);
    return g_strdup_printf("%s: %s%s", usage, reason ? "not now: " : "",
                           reason ? reason : command->help);
}

void prompt_draw_line(const Prompt *prompt, Code *code, Pen *pen)
{
    g_autofree char *line = whole_line(prompt);
    /* On a narrow screen the end of what was given matters most. */
    pen->x = MIN(pen->area.width / 2 - glyphs_width(prompt->fixed, -1), 0);
    pen_format(pen, LOOK(KEY), ":%s", prompt->fixed);
    const Argument *argument = commands_argument_at_end(prompt->commands, line);
    bool is_formula = *prompt->fixed && argument && argument->kind == ARGUMENT_FORMULA;
    g_autofree Look *looks =
        is_formula ? code_formula_looks(code, prompt->editor->text->str) : NULL;
    draw_input_line(prompt->editor, looks, pen);
    if (argument && prompt->editor->text->len == 0)
        pen_format(pen, LOOK(HINT), argument->optional ? "[%s]" : "%s", argument->name);
}

void prompt_draw_candidates(Prompt *prompt, Pen *room)
{
    unsigned count = prompt->candidates->len;
    if (count == 0)
        return;
    g_autofree char *line = whole_line(prompt);
    bool commands = is_naming_a_command(prompt, line);
    int width = NARROWEST;
    for (unsigned i = 0; i < count && width < room->area.width; i++)
        width = MAX(width, glyphs_width(candidate(prompt, i)->text, -1) + 4);
    width = MIN(width, room->area.width);
    int height = MIN((int)MIN(count, MOST_ROWS) + 2, room->area.height);
    Pen box =
        room->frame->bare ? *room : pen_part(room, 0, room->area.height - height, width, height);
    pen_box(&box, commands ? "Commands" : "Choices", true);
    List list = {.count = count,
                 .item = list_row_item,
                 .data = prompt->candidates,
                 .unmarked = !prompt->chosen,
                 .lead = commands ? NAME_WIDTH + KEY_WIDTH : 0};
    list_draw(&list, &prompt->view, &box, true);
}
