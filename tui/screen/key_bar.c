/* The key bar: the keys that work at this moment, as the key map has them. */
#include "core/hierarchy/hierarchy.h"
#include "tui/editor/glyph.h"
#include "tui/screen/state.h"

enum { GAP = 2, FIRST_HINTS = 4 };

typedef struct {
    char *keys;
    const char *word;
} Hint;

static void clear_hint(void *hint)
{
    g_free(((Hint *)hint)->keys);
}

static GArray *hints_new(void)
{
    GArray *hints = g_array_new(false, false, sizeof(Hint));
    g_array_set_clear_func(hints, clear_hint);
    return hints;
}

/* Keys that share a word share a hint: "n/p step". */
static void add_hint(GArray *hints, const char *key, const char *word)
{
    for (unsigned i = 0; i < hints->len; i++) {
        Hint *hint = &g_array_index(hints, Hint, i);
        if (g_str_equal(hint->word, word)) {
            g_autofree char *earlier = hint->keys;
            hint->keys = g_strconcat(earlier, "/", key, NULL);
            return;
        }
    }
    Hint hint = {g_strdup(key), word};
    g_array_append_val(hints, hint);
}

static void add_line(const Screen *screen, GArray *hints, const char *line, const char *word)
{
    g_autofree char *key = keymap_key_for(screen->keymap, screen_scope(screen), line);
    if (key && word)
        add_hint(hints, key, word);
}

static bool shows_key(const GArray *hints, const char *key)
{
    for (unsigned i = 0; i < hints->len; i++) {
        g_auto(GStrv) keys = g_strsplit(g_array_index(hints, Hint, i).keys, "/", -1);
        if (g_strv_contains((const char *const *)keys, key))
            return true;
    }
    return false;
}

/* Until there are `most` hints. */
static void add_scope(Screen *screen, GArray *hints, KeyScope scope, unsigned most)
{
    for (unsigned i = 0; i < screen->keymap->len && hints->len < most; i++) {
        const Binding *binding = &g_array_index(screen->keymap, Binding, i);
        if (!binding->hint || binding->scope != scope ||
            !keymap_applies(screen->keymap, screen_scope(screen), binding) ||
            g_str_equal(binding->command->name, "quit") || screen_refusal(screen, binding))
            continue;
        g_autofree char *key = key_describe(binding->key);
        if (!shows_key(hints, key))
            add_hint(hints, key, binding->hint);
    }
}

static void hints_of_menu(const Menu *menu, GArray *hints)
{
    const Row *row = menu_row(menu);
    if (menu->question || (row && (row->command || row->place.element != NO_ELEMENT)))
        add_hint(hints, "Enter", menu->question ? "answer" : row->command ? "do it" : "go there");
    add_hint(hints, "Up/Down", "move");
    if (!menu->question)
        add_hint(hints, "letters", "narrow the list");
}

static void hints_of_prompt(const Prompt *prompt, GArray *hints)
{
    add_hint(hints, "Enter", prompt->chosen ? "take it" : "run");
    if (prompt->candidates->len > 0) {
        add_hint(hints, "Tab", "complete");
        add_hint(hints, "Down", "pick");
    }
    if (!*prompt->fixed && !prompt->chosen && prompt->history->len > 0)
        add_hint(hints, "Up", "earlier lines");
}

static void hints_of_text(Screen *screen, GArray *hints)
{
    const Editor *editor = screen_editor(screen);
    add_hint(hints, screen->form ? "Enter" : "Esc", "done");
    if (screen->form)
        add_hint(hints, "Tab", "next field");
    if (screen->form && form_is_choosing(screen->form)) {
        add_hint(hints, "Space", "change");
        return;
    }
    if (editor->anchor != editor->cursor) {
        add_line(screen, hints, "text cut", "cut");
        add_line(screen, hints, "text copy", "copy");
    }
    add_scope(screen, hints, KEYS_TEXT, G_MAXUINT);
    add_line(screen, hints, "undo", "undo");
    add_line(screen, hints, "definition", "definition");
    add_line(screen, hints, "uses", "uses");
    add_line(screen, hints, "text mark", "select");
    if (screen->clipboard)
        add_line(screen, hints, "text paste", "paste");
}

static unsigned count_of(const Element *parent, ElementKind kind)
{
    g_autoptr(GPtrArray) children = element_children(parent, kind);
    return children->len;
}

/* Either the keys that a young project is likely to need next, or all the others. */
static void add_hierarchy(Screen *screen, GArray *hints, bool next)
{
    const Element *component = model_component(screen->model);
    const Element *model = document_model(model_document(screen->model));
    unsigned instances = count_of(component, ELEMENT_INSTANCE);
    if (next == (instances == 1 || count_of(model, ELEMENT_COMPONENT) == 1))
        add_line(screen, hints, "add-instance", "instance");
    if (next == (instances > 1 && count_of(component, ELEMENT_FORK) == 0))
        add_line(screen, hints, "add-fork", "fork");
    if (next == (instances > 1 && count_of(component, ELEMENT_JOIN) == 0))
        add_line(screen, hints, "add-join", "join");
}

static void hints_of_panel(Screen *screen, GArray *hints)
{
    const Panel *panel = panel_of(screen->arrangement.focus);
    if (screen->arrangement.filled)
        add_line(screen, hints, "fill", "all panels");
    const Element *selected = panel == &canvas_panel ? model_selected(screen->model) : NULL;
    bool on_instance = selected && selected->kind == ELEMENT_INSTANCE;
    /* As long as "edit", so that a move of the selection does not shift the whole bar. */
    add_line(screen, hints, "choose", on_instance ? "open" : panel->choice);
    if (screen->stepper) {
        add_line(screen, hints, "next", "step");
        add_line(screen, hints, "prev", "step");
    }
    /* On a narrow screen the general keys must not be crowded out. */
    add_scope(screen, hints, panel->scope, FIRST_HINTS);
    bool in_project = selected && document_is_project(model_document(screen->model));
    if (in_project)
        add_hierarchy(screen, hints, true);
    bool pictured = panel->scope == KEYS_CANVAS && !screen->reader;
    bool cramped = pictured && canvas_view_is_cramped(screen->canvas);
    if (cramped && !screen->arrangement.filled)
        add_line(screen, hints, "fill", "enlarge");
    add_scope(screen, hints, KEYS_ANYWHERE, G_MAXUINT);
    add_scope(screen, hints, panel->scope, G_MAXUINT);
    if (in_project)
        add_hierarchy(screen, hints, false);
    add_line(screen, hints, "panel next", "panels");
    add_line(screen, hints, "palette", "commands");
    if (pictured) {
        add_line(screen, hints, "zoom in", "detail");
        add_line(screen, hints, "zoom out", "detail");
    }
    if (!cramped && !screen->arrangement.filled && !screen->reader)
        add_line(screen, hints, "fill", "fill screen");
}

static int hint_width(const Hint *hint)
{
    return glyphs_width(hint->keys, -1) + 1 + glyphs_width(hint->word, -1) + GAP;
}

static void draw_hint(const Hint *hint, Pen *pen)
{
    pen_text(pen, LOOK(KEY), hint->keys);
    pen_format(pen, 0, " %s", hint->word);
    pen->x += GAP;
}

/* `always` keeps the right end of the last row. The others fill that row and then the one above,
 * so that the most useful stay put when a message takes the upper row. */
static void draw_hints(const GArray *hints, const GArray *always, Pen *pen)
{
    int last_row = pen->area.height - 1, kept_from = pen->area.width + 1;
    for (unsigned i = 0; i < always->len; i++)
        kept_from -= hint_width(&g_array_index(always, Hint, i));
    pen_go(pen, MAX(kept_from, 0), last_row);
    for (unsigned i = 0; i < always->len; i++)
        draw_hint(&g_array_index(always, Hint, i), pen);
    pen_go(pen, 1, last_row);
    for (unsigned i = 0; i < hints->len; i++) {
        const Hint *hint = &g_array_index(hints, Hint, i);
        if (pen->y == last_row && pen->x + hint_width(hint) > kept_from)
            pen_go(pen, 1, last_row - 1);
        if (hint_width(hint) - GAP <= pen_room(pen))
            draw_hint(hint, pen);
    }
}

void draw_key_bar(Screen *screen, Pen *pen)
{

    g_autoptr(GArray) hints = hints_new();
    g_autoptr(GArray) always = hints_new();
    if (screen->menu) {
        hints_of_menu(screen->menu, hints);
        add_hint(always, "Esc", "close");
    } else if (screen->prompt) {
        hints_of_prompt(screen->prompt, hints);
        add_hint(always, "Esc", "cancel");
    } else if (screen->suggestions) {
        add_hint(hints, "Tab", "complete");
        add_hint(hints, "Up/Down", "choose");
        add_hint(hints, "any other key", "goes on");
    } else {
        bool typing = screen_editor(screen) != NULL;
        (typing ? hints_of_text : hints_of_panel)(screen, hints);
        if (typing)
            add_line(screen, hints, "palette", "commands");
        add_line(screen, always, "keys", "help");
        add_line(screen, always, "quit", "quit");
    }
    draw_hints(hints, always, pen);
}
