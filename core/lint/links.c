/* Gathers processes into the boxes of a picture, and finds what passes between those. */
#include "core/lint/communication.h"

#include "core/edit/edit.h"
#include "core/hierarchy/hierarchy.h"

enum { MOST_PROCESSES_APART = 10 };

/* Each process belongs with the one that leads its party. */
typedef struct {
    const Document *document;
    const Network *network;
    int *leaders; /* for each process; NO_PROCESS if it is outside */
    Links *links;
    GHashTable *party_numbers; /* from a leader to its party's number plus one */
    GHashTable *link_numbers;  /* likewise from a pair of parties */
} Gathering;

static void lead_by_component(Gathering *gathering)
{
    const Network *network = gathering->network;
    g_autoptr(GHashTable) firsts = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < network->process_count; i++) {
        void *key = GUINT_TO_POINTER(network->processes[i].component);
        if (network->process_count <= MOST_PROCESSES_APART || !g_hash_table_contains(firsts, key))
            g_hash_table_insert(firsts, key, GUINT_TO_POINTER(i));
        gathering->leaders[i] = GPOINTER_TO_INT(g_hash_table_lookup(firsts, key));
    }
}

static int centre_of_project(const Network *network, ElementId component)
{
    int centre = 0;
    for (int i = (int)network->process_count; i-- > 0;)
        if (network->processes[i].component == component)
            centre = i;
    for (uint32_t i = 0; i < network->process_count; i++)
        if (network->processes[i].parent == centre)
            return centre;
    return MAX(network->processes[centre].parent, 0);
}

static void lead_by_siblings(Gathering *gathering, int centre)
{
    const Process *processes = gathering->network->processes;
    for (int i = 0; i < (int)gathering->network->process_count; i++) {
        int leader = i;
        while (leader != NO_PROCESS && leader != centre && processes[leader].parent != centre)
            leader = processes[leader].parent;
        gathering->leaders[i] = leader;
    }
}

static Party make_party(const Gathering *gathering, int leader)
{
    if (leader == NO_PROCESS)
        return (Party){g_strdup("(outside)"), NO_ELEMENT};
    const Process *process = &gathering->network->processes[leader];
    unsigned members = 0;
    for (uint32_t i = 0; i < gathering->network->process_count; i++)
        members += gathering->leaders[i] == leader;
    if (members == 1 || document_is_project(gathering->document))
        return (Party){g_strdup(process->name),
                       process->instance ? process->instance : process->component};
    const Element *component = document_find(gathering->document, process->component);
    return (Party){g_strdup_printf("%s x%u", element_text(component, FIELD_NAME), members),
                   component->id};
}

static unsigned party_of(Gathering *gathering, int process)
{
    void *key = GINT_TO_POINTER(gathering->leaders[process]);
    if (!g_hash_table_contains(gathering->party_numbers, key)) {
        Party party = make_party(gathering, gathering->leaders[process]);
        g_array_append_val(gathering->links->parties, party);
        g_hash_table_insert(gathering->party_numbers, key,
                            GUINT_TO_POINTER(gathering->links->parties->len));
    }
    return GPOINTER_TO_UINT(g_hash_table_lookup(gathering->party_numbers, key)) - 1;
}

static void add_to_link(Gathering *gathering, const Access *out, const Access *in)
{
    GArray *links = gathering->links->links;
    unsigned from = party_of(gathering, out->process), to = party_of(gathering, in->process);
    void *key = GSIZE_TO_POINTER((gsize)from * (gathering->network->process_count + 1) + to);
    if (!g_hash_table_contains(gathering->link_numbers, key)) {
        Link link = {from, to, g_ptr_array_new(), out->span};
        g_array_append_val(links, link);
        g_hash_table_insert(gathering->link_numbers, key, GUINT_TO_POINTER(links->len));
    }
    unsigned number = GPOINTER_TO_UINT(g_hash_table_lookup(gathering->link_numbers, key)) - 1;
    GPtrArray *media = g_array_index(links, Link, number).media;
    if (media->len == 0 || media->pdata[media->len - 1] != out->cells.variable)
        g_ptr_array_add(media, (Variable *)out->cells.variable);
}

static void link_over(Gathering *gathering, const Accesses *accesses, const Variable *medium)
{
    AccessKind kind = medium_is_channel(medium) ? ACCESS_SEND : ACCESS_WRITE;
    g_autoptr(GArray) outs = accesses_distinct(accesses, medium, kind);
    g_autoptr(GArray) ins = accesses_distinct(accesses, medium, access_opposite(kind));
    /* What passes inside an instance is seen by opening it. */
    bool hides_inner = document_is_project(gathering->document);
    for (guint i = 0; i < outs->len; i++) {
        const Access *out = &g_array_index(outs, Access, i), *last = NULL;
        for (guint j = 0; j < ins->len && out->process != NO_PROCESS; j++) {
            const Access *in = &g_array_index(ins, Access, j);
            if (in->process == NO_PROCESS || !accesses_meet(out, in))
                continue;
            int leader = gathering->leaders[in->process];
            if ((last && leader == gathering->leaders[last->process]) ||
                (hides_inner && leader == gathering->leaders[out->process]))
                continue;
            add_to_link(gathering, out, in);
            last = in;
        }
    }
}

static void party_clear(void *party)
{
    g_free(((Party *)party)->name);
}

static void link_clear(void *link)
{
    g_ptr_array_unref(((Link *)link)->media);
}

static int compare_links(const void *left, const void *right)
{
    const Link *a = left, *b = right;
    return a->from != b->from ? (int)a->from - (int)b->from : (int)a->to - (int)b->to;
}

Links *links_new(const Document *document, const Communication *communication,
                 const GPtrArray *media, ElementId component)
{
    const Network *network = communication->network;
    Links *links = g_new(Links, 1);
    *links =
        (Links){g_array_new(FALSE, FALSE, sizeof(Party)), g_array_new(FALSE, FALSE, sizeof(Link))};
    g_array_set_clear_func(links->parties, party_clear);
    g_array_set_clear_func(links->links, link_clear);
    g_autoptr(GHashTable) party_numbers = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) link_numbers = g_hash_table_new(NULL, NULL);
    Gathering gathering = {document, network,       g_new(int, network->process_count),
                           links,    party_numbers, link_numbers};
    if (document_is_project(document))
        lead_by_siblings(&gathering, centre_of_project(network, component));
    else
        lead_by_component(&gathering);
    for (guint i = 0; i < media->len; i++)
        link_over(&gathering, communication->accesses, media->pdata[i]);
    g_array_sort(links->links, compare_links);
    g_free(gathering.leaders);
    return links;
}

void links_free(Links *links)
{
    if (!links)
        return;
    g_array_unref(links->parties);
    g_array_unref(links->links);
    g_free(links);
}

char *link_text(const Link *link, bool channels)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < link->media->len; i++) {
        const Variable *medium = link->media->pdata[i];
        if (medium_is_channel(medium) == channels)
            g_string_append_printf(text, "%s%s", text->len > 0 ? ", " : "", medium->name);
    }
    return g_string_free(text, FALSE);
}

Document *links_picture(const Links *links)
{
    Document *document = document_new();
    ElementId id = document_insert(document, NO_ELEMENT, ELEMENT_COMPONENT, MODEL_ELEMENT, AT_END);
    const GPtrArray *children = document_find(document, id)->children;
    for (guint i = 0; i < links->parties->len; i++)
        document_set(document, document_insert(document, NO_ELEMENT, ELEMENT_LOCATION, id, AT_END),
                     FIELD_NAME, g_array_index(links->parties, Party, i).name);
    for (guint i = 0; i < links->links->len; i++) {
        const Link *link = &g_array_index(links->links, Link, i);
        ElementId edge = document_insert(document, NO_ELEMENT, ELEMENT_EDGE, id, AT_END);
        g_autofree char *channels = link_text(link, true);
        g_autofree char *variables = link_text(link, false);
        document_set_reference(document, edge, FIELD_SOURCE,
                               ((const Element *)children->pdata[link->from])->id);
        document_set_reference(document, edge, FIELD_TARGET,
                               ((const Element *)children->pdata[link->to])->id);
        document_set(document, edge, FIELD_SYNC, channels);
        document_set(document, edge, FIELD_UPDATE, variables);
    }
    g_autoptr(History) history = history_new(document);
    edit_arrange(history, id);
    return document;
}
