/* Draws a machine as a new component. */
#include "core/fsm/component.h"

#include "core/edit/edit.h"
#include "core/fsm/private.h"
#include "core/model/names.h"
#include "core/network/analysis.h"

#include <string.h>

enum { LONGEST_NAME = 24, MOST_EDGES = 5000 };

/* "A, B" becomes A_B. The caller frees it. */
static char *name_for(const Fsm *fsm, uint32_t state)
{
    GString *name = g_string_new(fsm_state(fsm, state)->name);
    g_string_replace(name, ", ", "_", 0);
    if ((name->len > LONGEST_NAME && strchr(fsm_state(fsm, state)->name, ',')) ||
        name_fault(name->str))
        g_string_printf(name, "S%u", state);
    return g_string_free(name, FALSE);
}

/* In UPPAAL a location hides a channel of its name. */
static void reserve_channels(NamePool *pool, const Fsm *fsm)
{
    g_autoptr(GArray) alphabet = fsm_alphabet(fsm);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < alphabet->len; i++) {
        const char *text = g_array_index(alphabet, Action, i).text;
        char *channel = g_strndup(text, strcspn(text, "[.!?"));
        if (g_hash_table_add(seen, channel))
            g_free(name_pool_take(pool, channel));
    }
}

static ElementId add_location(History *history, ElementId component)
{
    g_autofree char *file_id = document_fresh_file_id(history_document(history), ELEMENT_LOCATION);
    ElementId location = history_insert(history, ELEMENT_LOCATION, component, AT_END);
    history_set(history, location, FIELD_FILE_ID, file_id);
    return location;
}

static bool can_be_drawn(const Fsm *fsm, GError **error)
{
    if (fsm->transitions->len > MOST_EDGES)
        return fsm_refuse(error, "the result has %u edges, more than the limit of %d",
                          fsm->transitions->len, MOST_EDGES);
    for (guint i = 0; i < fsm->transitions->len; i++) {
        Action action = g_array_index(fsm->transitions, Transition, i).action;
        if (action.unnameable)
            return fsm_refuse(error,
                              "a new component could not write %s: its channel must be among the "
                              "global declarations, and have no scalar index",
                              action.text);
    }
    return true;
}

ElementId fsm_write(History *history, const Fsm *fsm, const char *name, const char *description,
                    GError **error)
{
    if (!can_be_drawn(fsm, error))
        return NO_ELEMENT;
    history_begin(history, description);
    const Element *component =
        document_find(history_document(history), edit_add_component(history, name));
    ElementId id = component->id, *locations = g_new(ElementId, fsm->states->len);
    ElementId initial = element_reference(component, FIELD_INITIAL);
    history_set(history, initial, FIELD_NAME, "");
    g_autoptr(NamePool) pool = name_pool_new(document_find(history_document(history), id));
    reserve_channels(pool, fsm);
    history_set(history, id, FIELD_COMMENT, description);
    for (uint32_t s = 0; s < fsm->states->len; s++) {
        const char *origin = fsm_state(fsm, s)->name;
        g_autofree char *wanted = name_for(fsm, s);
        g_autofree char *given = name_pool_take(pool, wanted);
        locations[s] = s == 0 ? initial : add_location(history, id);
        history_set(history, locations[s], FIELD_NAME, given);
        if (!g_str_equal(given, origin))
            history_set(history, locations[s], FIELD_COMMENT, origin);
    }
    for (uint32_t s = 0; s < fsm->states->len; s++)
        FSM_EACH_OUT (out, fsm, s) {
            ElementId edge = history_insert(history, ELEMENT_EDGE, id, AT_END);
            history_set_reference(history, edge, FIELD_SOURCE, locations[s]);
            history_set_reference(history, edge, FIELD_TARGET, locations[out->to]);
            history_set(history, edge, FIELD_SYNC, out->action.text);
        }
    g_free(locations);
    edit_arrange(history, id);
    history_commit(history);
    return id;
}
