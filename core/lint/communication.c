#include "core/lint/communication.h"

#include "core/lang/checker.h"

enum { MOST_NAMED = 3 };

bool medium_is_channel(const Variable *medium)
{
    return type_holds(medium->type, TYPE_CHANNEL);
}

const char *medium_kind(const Variable *medium)
{
    static const char *const CHANNELS[2][2] = {{"channel", "broadcast channel"},
                                               {"urgent channel", "urgent broadcast channel"}};
    const Type *type = medium->type;
    while (type->kind == TYPE_ARRAY)
        type = type->element;
    if (medium_is_channel(medium))
        return CHANNELS[type->urgent][type->broadcast];
    return type->kind == TYPE_CLOCK          ? "clock"
           : medium->storage == STORAGE_META ? "meta variable"
                                             : "variable";
}

/* 0, 1, or 2 for any more. */
static int count_users(const Accesses *accesses, const Variable *variable)
{
    const Access *first = NULL;
    for (AccessKind kind = 0; kind < ACCESS_KIND_COUNT; kind++) {
        const GArray *list = accesses_of(accesses, variable, kind);
        for (guint i = 0; i < list->len; i++) {
            const Access *access = &g_array_index(list, Access, i);
            if (first && first->process != access->process)
                return 2;
            first = access;
        }
    }
    return first != NULL;
}

Communication *communication_new(Network *network)
{
    Communication *communication = g_new(Communication, 1);
    *communication = (Communication){network, accesses_new(network), g_ptr_array_new()};
    for (int channels = 1; channels >= 0; channels--)
        for (uint32_t i = 0; i < network->variable_count; i++) {
            const Variable *variable = network->variables[i];
            if (medium_is_channel(variable) == channels &&
                count_users(communication->accesses, variable) > !channels)
                g_ptr_array_add(communication->media, (Variable *)variable);
        }
    return communication;
}

void communication_free(Communication *communication)
{
    if (!communication)
        return;
    g_ptr_array_unref(communication->media);
    accesses_free(communication->accesses);
    network_free((Network *)communication->network);
    g_free(communication);
}

char *processes_text(const Document *document, const Network *network, const bool *chosen)
{
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    unsigned total = 0;
    for (uint32_t i = 0; i < network->process_count; i++) {
        void *key = GUINT_TO_POINTER(network->processes[i].component);
        unsigned count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, key)) + chosen[i];
        g_hash_table_insert(counts, key, GUINT_TO_POINTER(count));
        total += chosen[i];
    }
    GString *text = g_string_new(NULL);
    for (uint32_t i = 0; i < network->process_count; i++) {
        const Process *process = &network->processes[i];
        void *key = GUINT_TO_POINTER(process->component);
        unsigned count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, key));
        if (!chosen[i] || count == 0)
            continue;
        g_string_append(text, text->len > 0 ? ", " : "");
        if (total <= MOST_NAMED || count == 1) {
            g_string_append(text, process->name);
            continue;
        }
        g_string_append_printf(
            text, "%s x%u", element_text(document_find(document, process->component), FIELD_NAME),
            count);
        g_hash_table_remove(counts, key);
    }
    return g_string_free(text, FALSE);
}
