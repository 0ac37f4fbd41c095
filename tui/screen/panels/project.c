/* The project panel: the model's texts and components, or instances. The cursor is on the one whose
 * text the declarations panel shows. */
#include "tui/editor/glyph.h"
#include "tui/screen/panels/project_entries.h"
#include "tui/screen/state.h"

typedef struct {
    Screen *screen;
    GArray *entries; /* of ProjectEntry */
    int width;
} Project;

/* Also brings the cursor up to date. */
static GArray *list_entries(Screen *screen)
{
    return project_entries(screen->model, text_field_caret(screen->text),
                           &screen->lists[PANEL_PROJECT].cursor);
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
    const Model *model = project->screen->model;
    const ProjectEntry *entry = &g_array_index(project->entries, ProjectEntry, index);
    const Element *element = document_find(model_document(model), entry->text.element);
    size_t indent = 0;
    g_autofree char *name = project_entry_name(model, entry, project->width, &indent);
    State state = state_of(project->screen, element, entry->text);
    g_autofree char *worded = state.word ? g_strdup_printf("%s  %.0u%s%s", name, state.count,
                                                           state.count ? " " : "", state.word)
                                         : g_strdup(name);
    GPtrArray *rows = rows_new();
    int tag_width = (int)strlen(element_identity(element).tag);
    /* Where the words do not fit, the canvas's sign goes in front of the name. */
    Row *row = !state.word || glyphs_width(worded, -1) + tag_width + !!tag_width <= project->width
                   ? rows_add(rows, state.tone, "%s", worded)
                   : rows_add(rows, state.tone, "%*s%s%.0u %s", (int)indent, "", state.sign,
                              state.count, name + indent);
    row_add_identity(row, indent, element);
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
    ProjectEntry entry = g_array_index(entries, ProjectEntry, view->cursor);
    if (entry.instance)
        model_enter(screen->model, entry.instance);
    else if (entry.text.element != MODEL_ELEMENT)
        model_open_component(screen->model, entry.text.element);
    screen_show_text(screen, entry.text.element, entry.text.field);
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
    const Instance *instance = model_instance(screen->model);
    g_autofree char *role =
        !instance ? g_strdup("")
        : !instance->parent
            ? g_strdup("main component ")
            : g_strdup_printf("%s %s ", instance->path,
                              instance->call == NO_CALL ? "always runs" : "is a call of");
    rows_add(rows, TONE_PLAIN, "%s%s(%s): %u location%s, %u edge%s%s%s", role,
             element_text(element, FIELD_NAME), parameters, locations->len,
             locations->len == 1 ? "" : "s", edges->len, edges->len == 1 ? "" : "s",
             *comment ? "  // " : "", comment);
    State state = state_of(screen, element, text_field_caret(screen->text));
    if (state.count > 0)
        rows_add(rows, state.tone, "%u %s", state.count, state.word);
    else if (model_mark(screen->model, element_reference(element, FIELD_INITIAL)).status ==
             REACHABILITY_UNUSED)
        rows_add(rows, TONE_WARNING,
                 model_hierarchy(screen->model)
                     ? "it does not run until a component that runs has an instance of it"
                     : "it does not run until System names it");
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
