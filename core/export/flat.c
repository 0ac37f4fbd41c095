#include "core/export/flat.h"

#include "core/diagram/arrange.h"
#include "core/edit/edit.h"
#include "core/export/flat_names.h"
#include "core/hierarchy/automaton.h"
#include "core/model/names.h"
#include "core/refactor/edits.h"

#include <string.h>

typedef struct {
    const char *names[SIGNAL_COUNT];
} Channels;

typedef struct {
    FlatNames *names;
    History *history;
    GPtrArray *channels; /* by Instance.process: a GArray with the Channels of each of its calls */
    const char *counter; /* of the members of a fork that have finished */
    /* A Part to its placements, when it is not called and when it is: arranging is slow. */
    GHashTable *layouts[2];
} Flattener;

/* One template in the making. */
typedef struct {
    const Instance *instance;
    FlatProcess *process;
    FlatAutomaton *automaton;
    ElementId id;
    GArray *locations; /* of ElementId, as the automaton numbers them */
} Template;

static bool is_sound(const Document *document, const char *lead, GError **error)
{
    g_autoptr(Network) network = network_or_refusal(document, lead, error);
    return network != NULL;
}

static void set_taking(const Flattener *flattener, ElementId id, Field field, char *text)
{
    history_set(flattener->history, id, field, text);
    g_free(text);
}

static void copy_fields(const Flattener *flattener, ElementId id, const Element *original,
                        const Field *fields)
{
    for (; *fields != FIELD_COUNT; fields++)
        history_set(flattener->history, id, *fields, element_text(original, *fields));
}

static void declare_channels(const Flattener *flattener, const Instance *instance)
{
    static const char *const verbs[] = {"start", "finish", "return"};
    FlatNames *names = flattener->names;
    const Calls *calls = instance->part->calls;
    GArray *all = flattener->channels->pdata[instance->process] =
        g_array_new(FALSE, FALSE, sizeof(Channels));
    for (guint i = 0; i < calls->list->len; i++) {
        g_autofree char *head = element_name(names->project, calls_get(calls, (int)i)->head);
        const char *caller = instance->parent ? names->processes[instance->process].name : "";
        Channels channels;
        for (int signal = 0; signal < SIGNAL_COUNT; signal++) {
            g_autofree char *wanted =
                g_strconcat(verbs[signal], "_", caller, *caller ? "_" : "", head, NULL);
            channels.names[signal] = words_take(names->words, wanted);
        }
        g_array_append_val(all, channels);
        g_string_append_printf(names->globals, "broadcast chan %s, %s, %s;\n", channels.names[0],
                               channels.names[1], channels.names[2]);
    }
}

static char *wanted_name(const Document *project, const FlatLocation *location)
{
    static const char *const suffixes[] = {
        [STAGE_DRAWN] = "",       [STAGE_ENTERING] = "_entering", [STAGE_WAITING] = "_waiting",
        [STAGE_READY] = "_ready", [STAGE_LEAVING] = "_leaving",   [STAGE_FINISHING] = "_finishing"};
    if (location->stage == STAGE_IDLE)
        return g_strdup("Idle");
    g_autofree char *name = element_name(project, location->element);
    return g_strconcat(name, suffixes[location->stage], NULL);
}

static ElementId add_location(const Flattener *flattener, const Template *template,
                              const FlatLocation *location, const char *name)
{
    static const Field kept[] = {FIELD_URGENCY, FIELD_FORBIDDEN, FIELD_COMMENT,
                                 FIELD_COLOUR,  FIELD_POSITION,  FIELD_COUNT};
    History *history = flattener->history;
    ElementId id = history_insert(history, ELEMENT_LOCATION, template->id, AT_END);
    set_taking(flattener, id, FIELD_FILE_ID,
               document_fresh_file_id(history_document(history), ELEMENT_LOCATION));
    history_set(history, id, FIELD_NAME, name);
    history_set(history, id, FIELD_URGENCY, location->committed ? "committed" : "");
    if (location->stage == STAGE_DRAWN || location->stage == STAGE_IDLE)
        g_hash_table_insert(
            template->process->locations,
            GUINT_TO_POINTER(location->element ? location->element->id : NO_ELEMENT),
            g_strdup(name));
    if (location->stage != STAGE_DRAWN)
        return id;
    copy_fields(flattener, id, location->element, kept);
    for (Field field = FIELD_INVARIANT; field <= FIELD_RATE; field++)
        set_taking(flattener, id, field,
                   flat_text(flattener->names, template->instance, location->element, field));
    return id;
}

static void add_locations(const Flattener *flattener, const Template *template)
{
    GHashTable *words = flattener->names->words;
    const GArray *all = template->automaton->locations;
    g_autoptr(GPtrArray) taken = g_ptr_array_new();
    for (guint i = 0; i < all->len; i++) {
        const FlatLocation *location = &g_array_index(all, FlatLocation, i);
        g_autofree char *wanted = wanted_name(flattener->names->project, location);
        g_ptr_array_add(taken, (char *)words_take(words, wanted));
        ElementId id = add_location(flattener, template, location, taken->pdata[i]);
        g_array_append_val(template->locations, id);
    }
    /* Other templates may use the same names. */
    for (guint i = 0; i < taken->len; i++)
        g_hash_table_remove(words, taken->pdata[i]);
    history_set_reference(
        flattener->history, template->id, FIELD_INITIAL,
        g_array_index(template->locations, ElementId, template->automaton->initial));
}

static void label_step(const Flattener *flattener, const Instance *instance, const FlatEdge *edge,
                       ElementId id)
{
    const Instance *caller = edge->element ? instance : instance->parent;
    int call = edge->element ? edge->call : instance->call;
    const GArray *channels = flattener->channels->pdata[caller->process];
    const char *channel =
        g_array_index(channels, Channels, call).names[call_step_signal(edge->step)];
    set_taking(flattener, id, FIELD_SYNC,
               g_strconcat(channel, call_step_sends(edge->step) ? "!" : "?", NULL));
    unsigned others = calls_get(caller->part->calls, call)->members->len - 1;
    if (others == 0 || (edge->step != CALL_WAIT && edge->step != CALL_COMPLETE))
        return;
    bool last = edge->step == CALL_COMPLETE;
    set_taking(flattener, id, FIELD_GUARD,
               g_strdup_printf("%s %s %u", flattener->counter, last ? "==" : "<", others));
    set_taking(flattener, id, FIELD_UPDATE,
               g_strconcat(flattener->counter, last ? " = 0" : "++", NULL));
}

static void add_edge(const Flattener *flattener, const Template *template, const FlatEdge *edge)
{
    static const Field kept[] = {FIELD_COMMENT, FIELD_COLOUR, FIELD_UNCONTROLLED, FIELD_COUNT};
    History *history = flattener->history;
    ElementId id = history_insert(history, ELEMENT_EDGE, template->id, AT_END);
    history_set_reference(history, id, FIELD_SOURCE,
                          g_array_index(template->locations, ElementId, edge->source));
    history_set_reference(history, id, FIELD_TARGET,
                          g_array_index(template->locations, ElementId, edge->target));
    if (edge->step != CALL_NONE) {
        label_step(flattener, template->instance, edge, id);
        return;
    }
    copy_fields(flattener, id, edge->element, kept);
    history_set(history, id, FIELD_NAILS, element_text(edge->element, FIELD_NAILS));
    for (Field field = FIELD_SELECT; field <= FIELD_UPDATE; field++)
        set_taking(flattener, id, field,
                   flat_text(flattener->names, template->instance, edge->element, field));
}

/* A template without helpers stays as it was drawn. */
static void lay_out(const Flattener *flattener, const Template *template)
{
    if (template->instance->call == NO_CALL && template->instance->part->calls->list->len == 0)
        return;
    History *history = flattener->history;
    const Element *component = document_find(history_document(history), template->id);
    GHashTable *layouts = flattener->layouts[template->instance->call != NO_CALL];
    Part *part = (Part *)template->instance->part;
    if (!g_hash_table_contains(layouts, part))
        g_hash_table_insert(layouts, part, arrange_component(component));
    const GArray *places = g_hash_table_lookup(layouts, part);
    /* The ids of a template's locations are in a row. */
    ElementId first = G_MAXUINT32;
    for (guint i = 0; i < places->len; i++)
        first = MIN(first, g_array_index(places, Placement, i).node);
    for (guint i = 0; i < places->len; i++) {
        Placement place = g_array_index(places, Placement, i);
        edit_set_position(history,
                          g_array_index(template->locations, ElementId, place.node - first),
                          place.position);
    }
    g_autoptr(GPtrArray) edges = element_children(component, ELEMENT_EDGE);
    for (guint i = 0; i < edges->len; i++)
        history_set(history, ((const Element *)edges->pdata[i])->id, FIELD_NAILS, "");
    for (guint i = 0; i < edges->len; i++)
        edit_route(history, ((const Element *)edges->pdata[i])->id);
}

static char *local_declarations(const Flattener *flattener, const Template *template)
{
    const Part *part = template->instance->part;
    bool is_global = !template->instance->parent || template->process->locals;
    const char *own = is_global ? "" : element_text(part->component, FIELD_DECLARATIONS);
    unsigned widest = 1;
    for (guint i = 0; i < part->calls->list->len; i++)
        widest = MAX(widest, calls_get(part->calls, (int)i)->members->len);
    if (widest == 1)
        return g_strdup(own);
    return g_strdup_printf("%s%sint[0, %u] %s; // instances of the present fork", own,
                           *own ? "\n" : "", widest - 1, flattener->counter);
}

/* A template without parameters is its own process; for any other, `system` gets a line. */
static void name_template(const Flattener *flattener, const Template *template, GString *system)
{
    const Element *component = template->instance->part->component;
    const FlatProcess *process = template->process;
    const char *name = process->name;
    if (!process->locals && element_flag(component, FIELD_PARAMETERS) && process->arguments) {
        g_autofree char *wanted = g_strjoin("_", element_text(component, FIELD_NAME), name, NULL);
        name = words_take(flattener->names->words, wanted);
        history_set(flattener->history, template->id, FIELD_PARAMETERS,
                    element_text(component, FIELD_PARAMETERS));
        g_string_append_printf(system, "%s = %s(%s%s);\n", process->name, name, process->arguments,
                               strstr(process->arguments, "//") ? "\n" : "");
    }
    history_set(flattener->history, template->id, FIELD_NAME, name);
}

static void add_template(const Flattener *flattener, const Instance *instance, GString *system)
{
    static const Field kept[] = {FIELD_COMMENT, FIELD_EXCLUDED, FIELD_COUNT};
    g_autoptr(FlatAutomaton) automaton =
        flat_automaton_new(flattener->names->project, instance->part, instance->call != NO_CALL);
    g_autoptr(GArray) locations = g_array_new(FALSE, FALSE, sizeof(ElementId));
    Template template = {
        instance, &flattener->names->processes[instance->process], automaton,
        history_insert(flattener->history, ELEMENT_COMPONENT, MODEL_ELEMENT, AT_END), locations};
    name_template(flattener, &template, system);
    copy_fields(flattener, template.id, instance->part->component, kept);
    set_taking(flattener, template.id, FIELD_DECLARATIONS,
               local_declarations(flattener, &template));
    add_locations(flattener, &template);
    for (guint i = 0; i < automaton->edges->len; i++)
        add_edge(flattener, &template, &g_array_index(automaton->edges, FlatEdge, i));
    lay_out(flattener, &template);
}

static void add_processes(const Flattener *flattener)
{
    enum { NAMES_IN_A_LINE = 6 };
    FlatNames *names = flattener->names;
    const GPtrArray *instances = names->hierarchy->instances;
    g_autoptr(GString) system = g_string_new(NULL);
    const char heading[] = "\n// The channels of calls.\n";
    size_t before = g_string_append(names->globals, heading)->len;
    for (guint i = 0; i < instances->len; i++)
        declare_channels(flattener, instances->pdata[i]);
    if (names->globals->len == before)
        g_string_truncate(names->globals, before - strlen(heading));
    for (guint i = 0; i < instances->len; i++)
        add_template(flattener, instances->pdata[i], system);
    for (guint i = 0; i < instances->len; i++)
        g_string_append_printf(system, "%s%s",
                               i == 0                ? "system "
                               : i % NAMES_IN_A_LINE ? ", "
                                                     : ",\n    ",
                               names->processes[i].name);
    history_set(flattener->history, MODEL_ELEMENT, FIELD_SYSTEM, g_string_append(system, ";")->str);
    history_set(flattener->history, MODEL_ELEMENT, FIELD_DECLARATIONS,
                g_strstrip(names->globals->str));
}

static void add_queries(const Flattener *flattener)
{
    static const Field kept[] = {FIELD_COMMENT, FIELD_SETTINGS, FIELD_PERIODIC, FIELD_COUNT};
    g_autoptr(GPtrArray) queries =
        element_children(document_model(flattener->names->project), ELEMENT_QUERY);
    for (guint i = 0; i < queries->len; i++) {
        g_autofree char *formula = flat_formula(flattener->names, queries->pdata[i]);
        copy_fields(flattener, edit_add_query(flattener->history, formula), queries->pdata[i],
                    kept);
    }
}

Document *flatten_project(const Document *project, GError **error)
{
    if (!is_sound(project, "a project with errors cannot be flattened; see", error))
        return NULL;
    g_autoptr(Document) flat = document_new();
    g_autoptr(History) history = history_new(flat);
    g_autoptr(FlatNames) names = flat_names_new(project);
    g_autoptr(GPtrArray) channels = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_ptr_array_set_size(channels, (int)names->hierarchy->instances->len);
    Flattener flattener = {names, history, channels, words_take(names->words, "finished")};
    for (int i = 0; i < 2; i++)
        flattener.layouts[i] =
            g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    history_begin(history, "flatten");
    add_processes(&flattener);
    for (int i = 0; i < 2; i++)
        g_hash_table_unref(flattener.layouts[i]);
    add_queries(&flattener);
    history_commit(history);
    return is_sound(flat, "a flat model cannot say this; it would have an error in", error)
               ? g_steal_pointer(&flat)
               : NULL;
}

bool flatten_to_file(const Document *project, const char *path, SaveMode mode, GPtrArray *notes,
                     GError **error)
{
    Document *flat = flatten_project(project, error);
    if (!flat) {
        g_autofree char *shown = g_filename_display_name(path);
        g_prefix_error(error, "%s: error: ", shown);
        return false;
    }
    g_autoptr(ModelFile) file = model_file_adopt(flat);
    return model_file_save(file, path, mode, notes, error);
}
