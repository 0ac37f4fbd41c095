/* The project panel: the model's texts and components. The cursor is on the one whose text the
 * declarations panel shows. */
#include "tui/editor/glyph.h"
#include "tui/screen/state.h"

typedef struct {
    Screen *screen;
    GArray *entries; /* of Span */
    int width;
} Project;

static void add_entry(GArray *entries, ElementId element, Field field)
{
    Span entry = {.element = element, .field = field};
    g_array_append_val(entries, entry);
}

/* Also brings the cursor up to date. */
static GArray *list_entries(Screen *screen)
{
    const Element *model = document_model(model_document(screen->model));
    g_autoptr(GPtrArray) components = element_children(model, ELEMENT_COMPONENT);
    GArray *entries = g_array_new(false, false, sizeof(Span));
    add_entry(entries, MODEL_ELEMENT, FIELD_DECLARATIONS);
    for (unsigned i = 0; i < components->len; i++)
        add_entry(entries, ((Element *)components->pdata[i])->id, FIELD_DECLARATIONS);
    if (*element_text(model, FIELD_INSTANTIATION) || screen->text->field == FIELD_INSTANTIATION)
        add_entry(entries, MODEL_ELEMENT, FIELD_INSTANTIATION);
    add_entry(entries, MODEL_ELEMENT, FIELD_SYSTEM);
    for (unsigned i = 0; i < entries->len; i++) {
        Span entry = g_array_index(entries, Span, i);
        if (entry.element == screen->text->element && entry.field == screen->text->field)
            screen->lists[PANEL_PROJECT].cursor = i;
    }
    return entries;
}

static Tally tally_of(const Model *model, Span entry)
{
    if (entry.element != MODEL_ELEMENT)
        return model_tally(model, entry.element);
    Tally tally = {0};
    const GPtrArray *diagnostics = model_diagnostics(model);
    for (unsigned i = 0; i < diagnostics->len; i++) {
        const Diagnostic *diagnostic = diagnostics->pdata[i];
        tally.errors += diagnostic->span.element == MODEL_ELEMENT &&
                        diagnostic->span.field == entry.field &&
                        diagnostic->severity == SEVERITY_ERROR;
    }
    return tally;
}

typedef struct {
    Tone tone;
    unsigned count;
    const char *word, *sign; /* NULL if there is nothing to say */
} State;

static State state_of(const Screen *screen, const Element *element, Span entry)
{
    Tally tally = tally_of(screen->model, entry);
    Mark initial = model_mark(screen->model, element_reference(element, FIELD_INITIAL));
    if (tally.errors > 0)
        return (State){TONE_BAD, tally.errors, tally.errors > 1 ? "errors" : "error", "!"};
    if (tally.unreachable > 0)
        return (State){TONE_BAD, tally.unreachable, "unreachable", screen->ascii ? "#" : "×"};
    if (tally.unknown > 0)
        return (State){TONE_WARNING, tally.unknown, "unknown", "?"};
    if (initial.status == REACHABILITY_UNUSED || initial.status == REACHABILITY_EXCLUDED)
        return (State){TONE_QUIET, 0, reachability_name(initial.status), "-"};
    return (State){.tone = element->kind == ELEMENT_COMPONENT ? TONE_HEADING : TONE_PLAIN};
}

static GPtrArray *entry_item(void *data, unsigned index)
{
    const Project *project = data;
    Span entry = g_array_index(project->entries, Span, index);
    const Element *element = document_find(model_document(project->screen->model), entry.element);
    const char *name = element->kind == ELEMENT_COMPONENT  ? element_text(element, FIELD_NAME)
                       : entry.field == FIELD_DECLARATIONS ? "Globals"
                                                           : field_label(entry.field);
    State state = state_of(project->screen, element, entry);
    g_autofree char *worded = state.word ? g_strdup_printf("%s  %.0u%s%s", name, state.count,
                                                           state.count ? " " : "", state.word)
                                         : g_strdup(name);
    GPtrArray *rows = rows_new();
    /* Where the words do not fit, the canvas's sign goes in front of the name. */
    if (!state.word || glyphs_width(worded, -1) <= project->width)
        rows_add(rows, state.tone, "%s", worded);
    else
        rows_add(rows, state.tone, "%s%.0u %s", state.sign, state.count, name);
    return rows;
}

static void draw(Screen *screen, Pen *box, bool focused)
{
    g_autoptr(GArray) entries = list_entries(screen);
    panel_box(box, PANEL_PROJECT, focused, "Project");
    List list = {.count = entries->len,
                 .item = entry_item,
                 .data = &(Project){screen, entries, box->area.width - 3}};
    list_draw(&list, &screen->lists[PANEL_PROJECT], box, focused);
}

static int rows_wanted(Screen *screen, int width G_GNUC_UNUSED)
{
    g_autoptr(GArray) entries = list_entries(screen);
    return entries->len;
}

static bool move(Screen *screen, Motion motion)
{
    g_autoptr(GArray) entries = list_entries(screen);
    ListView *view = &screen->lists[PANEL_PROJECT];
    if (!list_move(view, motion, entries->len))
        return false;
    Span entry = g_array_index(entries, Span, view->cursor);
    if (entry.element != MODEL_ELEMENT)
        model_open_component(screen->model, entry.element);
    screen_show_text(screen, entry.element, entry.field);
    return true;
}

static void choose(Screen *screen)
{
    bool is_text = screen->text->element == MODEL_ELEMENT;
    screen_focus(screen, is_text ? PANEL_DECLARATIONS : PANEL_CANVAS);
    screen->typing = is_text;
}

static void describe(Screen *screen, GPtrArray *rows)
{
    const Element *element = document_find(model_document(screen->model), screen->text->element);
    if (element->kind == ELEMENT_MODEL) {
        rows_add(rows, TONE_PLAIN,
                 screen->text->field == FIELD_DECLARATIONS
                     ? "the declarations that all components share"
                     : "which processes run, and with which arguments");
        return;
    }
    g_autofree char *parameters = one_line(element_text(element, FIELD_PARAMETERS));
    g_autofree char *comment = one_line(element_text(element, FIELD_COMMENT));
    g_autoptr(GPtrArray) locations = element_children(element, ELEMENT_LOCATION);
    g_autoptr(GPtrArray) edges = element_children(element, ELEMENT_EDGE);
    rows_add(rows, TONE_PLAIN, "%s(%s): %u location%s, %u edge%s%s%s",
             element_text(element, FIELD_NAME), parameters, locations->len,
             locations->len == 1 ? "" : "s", edges->len, edges->len == 1 ? "" : "s",
             *comment ? "  // " : "", comment);
    State state = state_of(screen, element, text_field_caret(screen->text));
    if (state.count > 0)
        rows_add(rows, state.tone, "%u %s", state.count, state.word);
    else if (model_mark(screen->model, element_reference(element, FIELD_INITIAL)).status ==
             REACHABILITY_UNUSED)
        rows_add(rows, TONE_WARNING, "it does not run until System names it");
}

/* The keys act on the open component, which is not where the cursor is while that is on a text. */
static const char *refuses(Screen *screen, const Command *command)
{
    bool adds =
        g_str_has_prefix(command->name, "add-") || g_str_has_prefix(command->name, "import");
    return screen->text->element == MODEL_ELEMENT && !adds ? "move to a component first" : NULL;
}

const Panel project_panel = {.name = "project",
                             .scope = KEYS_PROJECT,
                             .choice = "open",
                             .draw = draw,
                             .rows_wanted = rows_wanted,
                             .move = move,
                             .choose = choose,
                             .describe = describe,
                             .refuses = refuses};
