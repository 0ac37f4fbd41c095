/* Finding out what can be done: the keys that apply here, the palette and the key inspector. */
#include "tui/screen/state.h"

enum { KEYS_WIDTH = SIGN_COLUMNS };

static void add_keys(GPtrArray *rows, const char *keys, const char *meaning)
{
    rows_add(rows, TONE_PLAIN, "%-*s %s", KEYS_WIDTH - 1, keys, meaning);
}

/* One row for each command line, with all of its keys. */
static void add_binding_row(const Screen *screen, unsigned first, GPtrArray *rows)
{
    const Binding *binding = &g_array_index(screen->keymap, Binding, first);
    g_autoptr(GString) keys = g_string_new(NULL);
    for (unsigned i = 0; i < screen->keymap->len; i++) {
        const Binding *other = &g_array_index(screen->keymap, Binding, i);
        if (other->scope != binding->scope || !g_str_equal(other->line, binding->line) ||
            !keymap_applies(screen->keymap, screen_scope(screen), other))
            continue;
        if (i < first)
            return;
        g_autofree char *key = key_describe(other->key);
        g_string_append_printf(keys, "%s%s", keys->len > 0 ? " " : "", key);
    }
    g_autofree char *arguments =
        g_strstrip(g_strdup(binding->line + strlen(binding->command->name)));
    g_autofree char *meaning =
        g_strconcat(binding->command->help, *arguments ? ": " : "", arguments, NULL);
    add_keys(rows, keys->str, meaning);
    ((Row *)rows->pdata[rows->len - 1])->command = g_strdup(binding->line);
}

static void add_scope(const Screen *screen, KeyScope scope, GPtrArray *rows)
{
    for (unsigned i = 0; i < screen->keymap->len; i++) {
        const Binding *binding = &g_array_index(screen->keymap, Binding, i);
        if (binding->scope == scope &&
            keymap_applies(screen->keymap, screen_scope(screen), binding))
            add_binding_row(screen, i, rows);
    }
}

static void add_topics(const Screen *screen, GPtrArray *rows)
{
    g_autoptr(Reply) signs = help_topic(screen->workspace, "signs");
    help_add_topics(rows, "More help", NULL);
    rows_add(rows, TONE_PLAIN, "%-*s Learn by building a lamp", KEYS_WIDTH - 1, "tutorial")
        ->command = g_strdup("tutorial");
    if (screen->reader)
        return;
    rows_add(rows, TONE_HEADING, "%s", signs->title);
    for (unsigned i = 0; i < signs->rows->len; i++) {
        const Row *row = signs->rows->pdata[i];
        if (row->tone != TONE_HEADING)
            rows_add(rows, row->tone, "%s", row->text);
    }
}

void draw_prefix_help(const Screen *screen, Pen *room)
{
    g_autoptr(GPtrArray) rows = rows_new();
    for (unsigned i = 0; i < screen->keymap->len; i++) {
        const Binding *binding = &g_array_index(screen->keymap, Binding, i);
        if (key_prefix(binding->key) != screen->prefix ||
            !keymap_applies(screen->keymap, screen_scope(screen), binding))
            continue;
        g_autofree char *key = key_describe((uint32_t)binding->key);
        g_autofree char *meaning = g_strconcat(binding->line, ": ", binding->command->help, NULL);
        add_keys(rows, key, meaning);
    }
    g_autofree char *prefix = key_describe(screen->prefix);
    g_autofree char *title = g_strdup_printf("After %s; Esc cancels", prefix);
    Pen box = pen_part(room, 0, room->area.height - (int)rows->len - 2, room->area.width,
                       room->area.height);
    pen_box(&box, title, true);
    list_draw(&(List){rows->len, list_row_item, rows, .unmarked = true, .lead = KEYS_WIDTH},
              &(ListView){0}, &box, true);
}

static Reply *run_keys(const Call *call)
{
    Screen *screen = call->data;
    KeyScope scope = screen_scope(screen);
    g_autoptr(Reply) reply = reply_list("Keys");
    if (scope == KEYS_TEXT) {
        rows_add(reply->rows, TONE_HEADING, "In a text");
        add_keys(reply->rows, screen->form ? "Enter Esc" : "Esc",
                 "stop typing; what is typed stays");
        if (screen->form)
            add_keys(reply->rows, "Tab S-Tab", "go to the next or the previous field");
    } else if (scope != KEYS_ANYWHERE) {
        rows_add(reply->rows, TONE_HEADING, "In the %s panel",
                 panel_of(screen->arrangement.focus)->name);
    }
    if (scope != KEYS_ANYWHERE)
        add_scope(screen, scope, reply->rows);
    if (scope != KEYS_TEXT) {
        rows_add(reply->rows, TONE_HEADING, "In any panel");
        add_scope(screen, KEYS_ANYWHERE, reply->rows);
        add_topics(screen, reply->rows);
    }
    g_clear_pointer(&screen->menu, menu_free);
    screen->menu = menu_new(reply);
    screen->menu->lead = KEYS_WIDTH;
    return reply_new(REPLY_DONE);
}

static Reply *run_palette(const Call *call)
{
    screen_open_prompt(call->data, "", "");
    return reply_new(REPLY_DONE);
}

static Reply *run_inspect_key(const Call *call)
{
    ((Screen *)call->data)->inspecting = true;
    return reply_done("press a key to see its name and what it does");
}

static const Command help_commands[] = {
    {"keys",
     "list the keys that work here, and the signs on the canvas",
     {{0}},
     {{"?", KEYS_ANYWHERE, NULL, NULL}, {"F1", KEYS_ANYWHERE | KEYS_TEXT, NULL, NULL}},
     NULL,
     .run = run_keys},
    {"palette",
     "find and run any command",
     {{0}},
     {{":", KEYS_ANYWHERE, NULL, NULL}, {"C-p", KEYS_ANYWHERE | KEYS_TEXT, NULL, NULL}},
     NULL,
     .run = run_palette},
    {"inspect-key",
     "say which key the terminal sent, and what it runs",
     {{0}},
     {{0}},
     NULL,
     .run = run_inspect_key},
};

void add_help_commands(Screen *screen)
{
    commands_add_group(screen->commands,
                       &(CommandGroup){"Keys", help_commands, G_N_ELEMENTS(help_commands), screen});
}
