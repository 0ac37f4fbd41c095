/* The commands of the text editor. */
#include "tui/screen/state.h"
#include "tui/screen/widgets/outside_editor.h"
#include "tui/workspace/arguments.h"

const char motion_choices[] =
    "left|right|word-left|word-right|line-start|line-end|up|down|page-up|page-down|first|last";
static const char operation_choices[] =
    "cut|copy|paste|mark|all|break-line|indent|unindent|comment";

typedef enum {
    TEXT_CUT,
    TEXT_COPY,
    TEXT_PASTE,
    TEXT_MARK,
    TEXT_ALL,
    TEXT_BREAK_LINE,
    TEXT_INDENT,
    TEXT_UNINDENT,
    TEXT_COMMENT,
} TextOperation;

static const char *not_typing(const Call *call)
{
    return screen_editor(call->data) ? NULL : "this works in a text: Enter opens one";
}

static const char *no_text_to_change(const Call *call)
{
    const Screen *screen = call->data;
    if (!screen->prompt && screen->form && form_is_choosing(screen->form))
        return "Space, Left and Right change this field";
    return not_typing(call);
}

static Reply *move_cursor(const Call *call, bool extend)
{
    Screen *screen = call->data;
    Motion motion = choice_index(motion_choices, call->arguments[0]);
    bool moved = editor_move(screen_editor(screen), motion, extend);
    if (!moved && !extend && (motion == MOTION_UP || motion == MOTION_DOWN))
        screen_advance_form(screen, motion == MOTION_UP ? -1 : 1);
    screen->typed_last = false;
    return reply_new(REPLY_DONE);
}

static Reply *run_cursor(const Call *call)
{
    return move_cursor(call, false);
}

static Reply *run_extend(const Call *call)
{
    return move_cursor(call, true);
}

static Reply *run_erase(const Call *call)
{
    Motion motion = choice_index(motion_choices, call->arguments[0]);
    editor_erase(screen_editor(call->data), motion);
    screen_edited(call->data, motion == MOTION_LEFT || motion == MOTION_RIGHT);
    return reply_new(REPLY_DONE);
}

/* Takes the text. */
static void keep(Screen *screen, char *text, const char *verb)
{
    g_free(screen->clipboard);
    screen->clipboard = text;
    terminal_copy(screen->terminal, text);
    screen_say(screen, TONE_PLAIN, "%s %ld characters", verb, g_utf8_strlen(text, -1));
}

static void change_lines(Editor *editor, TextOperation operation)
{
    if (operation == TEXT_BREAK_LINE)
        editor_break_line(editor);
    else if (operation == TEXT_INDENT)
        editor_indent(editor);
    else if (operation == TEXT_UNINDENT)
        editor_unindent(editor);
    else
        editor_toggle_comment(editor);
}

static Reply *run_text(const Call *call)
{
    Screen *screen = call->data;
    Editor *editor = screen_editor(screen);
    TextOperation operation = choice_index(operation_choices, call->arguments[0]);
    if (operation == TEXT_CUT) {
        keep(screen, editor_cut(editor), "cut");
    } else if (operation == TEXT_COPY) {
        keep(screen, editor_copy(editor), "copied");
    } else if (operation == TEXT_PASTE) {
        if (!screen->clipboard)
            return reply_failed("no text has been cut or copied yet");
        screen_paste(screen, screen->clipboard);
    } else if (operation == TEXT_MARK) {
        editor_toggle_mark(editor);
        screen_say(screen, TONE_PLAIN, editor->marking ? "moving now selects" : "not selecting");
    } else if (operation == TEXT_ALL) {
        editor_select(editor, 0, editor->text->len);
    } else if (!screen->prompt) {
        change_lines(editor, operation);
    }
    screen_edited(screen, false);
    return reply_new(REPLY_DONE);
}

/* The text that the user is in, or else the one in the declarations panel. */
static TextField *field_at_hand(Screen *screen)
{
    if (!screen_field(screen))
        screen_focus(screen, PANEL_DECLARATIONS);
    return screen_field(screen) ? screen_field(screen) : screen->text;
}

static Reply *run_find(const Call *call)
{
    Screen *screen = call->data;
    if (!call->arguments[0]) {
        screen_open_prompt(screen, "find-here ", screen->sought ? screen->sought : "");
        return reply_new(REPLY_DONE);
    }
    g_free(screen->sought);
    screen->sought = g_strdup(call->arguments[0]);
    Editor *editor = field_at_hand(screen)->editor;
    size_t from = editor_selection_end(editor);
    screen->typing = !screen->form;
    if (!editor_find(editor, screen->sought, from, false))
        return reply_failed("\"%s\" is not in this text", screen->sought);
    if (editor->anchor < from)
        screen_say(screen, TONE_PLAIN, "went round to the start");
    return reply_new(REPLY_DONE);
}

static Reply *run_complete(const Call *call)
{
    Screen *screen = call->data;
    return screen_suggest(screen, true) ? reply_new(REPLY_DONE) : reply_failed("no name fits here");
}

static const char *no_text_for_outside(const Call *call)
{
    return screen_editor(call->data) ? no_text_to_change(call) : NULL;
}

static Reply *run_edit_outside(const Call *call)
{
    Screen *screen = call->data;
    Editor *editor = field_at_hand(screen)->editor;
    g_autoptr(GError) error = NULL;
    g_autofree char *edited = edit_outside(screen->terminal, editor->text->str, &error);
    if (!edited)
        return reply_failed("%s", error->message);
    g_autoptr(Editor) cleaned = editor_new("");
    editor_insert(cleaned, edited);
    if (g_string_equal(cleaned->text, editor->text))
        return reply_done("the text is unchanged");
    editor_follow(editor, cleaned->text->str);
    screen_edited(screen, false);
    return error ? reply_failed("%s; what it wrote was taken over, and undo takes it back",
                                error->message)
                 : reply_done("took over the edited text");
}

#define MOTION_ARGUMENT                                                                            \
    {                                                                                              \
        {                                                                                          \
            "WHERE", ARGUMENT_CHOICE, false, motion_choices                                        \
        }                                                                                          \
    }
#define IN_TEXT(key, arguments)                                                                    \
    {                                                                                              \
        key, KEYS_TEXT, arguments, NULL                                                            \
    }

static const Command editing_commands[] = {
    {"cursor",
     "move the cursor in a text",
     MOTION_ARGUMENT,
     {IN_TEXT("Left", "left"), IN_TEXT("Right", "right"), IN_TEXT("Up", "up"),
      IN_TEXT("Down", "down"), IN_TEXT("Home", "line-start"), IN_TEXT("End", "line-end"),
      IN_TEXT("PgUp", "page-up"), IN_TEXT("PgDn", "page-down"), IN_TEXT("C-Left", "word-left"),
      IN_TEXT("C-Right", "word-right"), IN_TEXT("C-Home", "first"), IN_TEXT("C-End", "last")},
     not_typing,
     .run = run_cursor},
    {"extend",
     "select text while moving the cursor",
     MOTION_ARGUMENT,
     {IN_TEXT("S-Left", "left"), IN_TEXT("S-Right", "right"), IN_TEXT("S-Up", "up"),
      IN_TEXT("S-Down", "down"), IN_TEXT("S-Home", "line-start"), IN_TEXT("S-End", "line-end"),
      IN_TEXT("C-S-Left", "word-left"), IN_TEXT("C-S-Right", "word-right")},
     not_typing,
     .run = run_extend},
    {"erase",
     "erase the selected text, or as far as a movement goes",
     MOTION_ARGUMENT,
     {IN_TEXT("Backspace", "left"), IN_TEXT("Del", "right"), IN_TEXT("C-w", "word-left"),
      IN_TEXT("M-Backspace", "word-left"), IN_TEXT("C-Del", "word-right")},
     no_text_to_change,
     .run = run_erase},
    {"text",
     "work on the selected text, or else on the line",
     {{"OPERATION", ARGUMENT_CHOICE, false, operation_choices}},
     {IN_TEXT("C-x", "cut"), IN_TEXT("C-c", "copy"), IN_TEXT("C-v", "paste"),
      IN_TEXT("C-k", "mark"), IN_TEXT("C-a", "all"), IN_TEXT("Enter", "break-line"),
      IN_TEXT("Tab", "indent"), IN_TEXT("S-Tab", "unindent"), IN_TEXT("C-/", "comment")},
     no_text_to_change,
     .run = run_text},
};

static const Command other_commands[] = {
    {"complete",
     "list the names that could go at the cursor",
     {{0}},
     {{"C-Space", KEYS_TEXT, NULL, "names"}},
     no_text_to_change,
     .run = run_complete},
    {"find-here",
     "find the next match in this text",
     {{"TEXT", ARGUMENT_TEXT, true, NULL}},
     {{"C-f", KEYS_TEXT, NULL, "find"}, {"C-f", KEYS_ANYWHERE, NULL, NULL}},
     NULL,
     .run = run_find},
    {"edit-outside",
     "edit this text in $VISUAL or $EDITOR",
     {{0}},
     {{"C-e", KEYS_TEXT, NULL, "$EDITOR"}, {"E", KEYS_ANYWHERE, NULL, NULL}},
     no_text_for_outside,
     .run = run_edit_outside},
};

bool is_editing_command(const Command *command)
{
    for (size_t i = 0; i < G_N_ELEMENTS(editing_commands); i++)
        if (command == &editing_commands[i])
            return true;
    return false;
}

void add_text_commands(Screen *screen)
{
    commands_add_group(screen->commands, &(CommandGroup){"Text editor", other_commands,
                                                         G_N_ELEMENTS(other_commands), screen});
    commands_add_group(screen->commands, &(CommandGroup){"Typing", editing_commands,
                                                         G_N_ELEMENTS(editing_commands), screen});
}
