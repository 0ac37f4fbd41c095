/* Who sends, receives, reads and writes what. */
#include "tui/commands/private.h"

#include "core/lint/communication.h"
#include "core/model/name_list.h"
#include "tui/workspace/words.h"

#include <string.h>

static const struct {
    const char *passive, *active, *towards;
} VERBS[ACCESS_KIND_COUNT] = {
    [ACCESS_SEND] = {"sent", "sends", "to"},
    [ACCESS_RECEIVE] = {"received", "receives", "from"},
    [ACCESS_WRITE] = {"written", "writes", "for"},
    [ACCESS_READ] = {"read", "reads", "from"},
};

static Communication *study(const Model *model, Reply **failure)
{
    Network *network = network_of(model, failure);
    return network ? communication_new(network) : NULL;
}

static const Variable *find_medium(const Communication *communication, const char *name,
                                   Reply **failure)
{
    for (guint i = 0; i < communication->media->len; i++)
        if (g_str_equal(((const Variable *)communication->media->pdata[i])->name, name))
            return communication->media->pdata[i];
    *failure = reply_failed("no process uses a channel or shares a variable called \"%s\"; "
                            "communication lists them",
                            name);
    return NULL;
}

/* What tells the rows of one list apart. */
typedef enum { BY_COMPONENT, BY_LABEL } Grouping;

static bool share_a_row(const Network *network, Grouping grouping, const Access *a, const Access *b)
{
    if (grouping == BY_LABEL || a->process == NO_PROCESS || b->process == NO_PROCESS)
        return a->span.element == b->span.element && a->span.field == b->span.field;
    return network->processes[a->process].component == network->processes[b->process].component;
}

/* Adds the row of access number `first`, and marks all that it stands for as `listed`. */
static void add_access_row(Reply *reply, const Document *document, const Network *network,
                           Grouping grouping, const GArray *list, guint first, bool *listed)
{
    const Access *access = &g_array_index(list, Access, first);
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    bool *chosen = g_new0(bool, network->process_count);
    for (guint i = first; i < list->len; i++) {
        const Access *other = &g_array_index(list, Access, i);
        if (!share_a_row(network, grouping, access, other))
            continue;
        listed[i] = true;
        g_hash_table_add(places, GUINT_TO_POINTER(other->span.element));
        if (other->process != NO_PROCESS)
            chosen[other->process] = true;
    }
    g_autofree char *who = processes_text(document, network, chosen);
    g_free(chosen);
    const Element *element = document_find(document, access->span.element);
    g_autofree char *name = element->parent ? element_name(document, element) : g_strdup("globals");
    g_autoptr(GString) where = g_string_new(name);
    if (grouping == BY_LABEL && element->parent) {
        g_autofree char *label = one_line(element_text(element, access->span.field));
        g_string_append_printf(where, ": %s", label);
    } else if (g_hash_table_size(places) > 1) {
        g_string_append_printf(where, " and %u more", g_hash_table_size(places) - 1);
    }
    rows_add(reply->rows, TONE_PLAIN, "  %s by %s at %s", VERBS[access->kind].passive,
             *who ? who : "every transition", where->str)
        ->place = access->span;
}

static void add_medium_rows(Reply *reply, const Document *document,
                            const Communication *communication, const Variable *medium,
                            Grouping grouping)
{
    rows_add(reply->rows, TONE_HEADING, "%s: %s%s", medium->name, medium_kind(medium),
             medium->type->kind == TYPE_ARRAY ? " array" : "")
        ->place = medium->span;
    AccessKind out = medium_is_channel(medium) ? ACCESS_SEND : ACCESS_WRITE;
    const AccessKind kinds[] = {out, access_opposite(out)};
    for (size_t k = 0; k < G_N_ELEMENTS(kinds); k++) {
        const GArray *list = accesses_of(communication->accesses, medium, kinds[k]);
        if (list->len == 0)
            rows_add(reply->rows, TONE_WARNING, "  %s by no process", VERBS[kinds[k]].passive)
                ->place = medium->span;
        bool *listed = g_new0(bool, list->len);
        for (guint i = 0; i < list->len; i++)
            if (!listed[i])
                add_access_row(reply, document, communication->network, grouping, list, i, listed);
        g_free(listed);
    }
}

static Reply *list_communication(const Call *call)
{
    const Document *document = model_document(call->model);
    const char *name = call->arguments[0];
    Reply *reply = NULL;
    g_autoptr(Communication) communication = study(call->model, &reply);
    const Variable *only = communication && name ? find_medium(communication, name, &reply) : NULL;
    if (!communication || (name && !only))
        return reply;
    if (only) {
        reply = reply_list("Every use of %s", name);
        add_medium_rows(reply, document, communication, only, BY_LABEL);
        return reply;
    }
    if (communication->media->len == 0)
        return reply_done("the processes use no channel and share no variable");
    reply = reply_list("Channels and shared variables");
    for (guint i = 0; i < communication->media->len; i++)
        add_medium_rows(reply, document, communication, communication->media->pdata[i],
                        BY_COMPONENT);
    return reply;
}

/* The process of the component that this one is, or in a project runs below; else NO_PROCESS. */
static int enclosing(const Network *network, int process, ElementId component)
{
    while (process != NO_PROCESS && network->processes[process].component != component)
        process = network->processes[process].parent;
    return process;
}

static void add_port_row(Reply *reply, const Document *document, const Communication *communication,
                         ElementId component, const Variable *medium, AccessKind kind)
{
    const Network *network = communication->network;
    g_autoptr(GArray) own = accesses_distinct(communication->accesses, medium, kind);
    g_autoptr(GArray) others =
        accesses_distinct(communication->accesses, medium, access_opposite(kind));
    const Access *first = NULL;
    bool *partners = g_new0(bool, network->process_count), within = false;
    for (guint i = 0; i < own->len; i++) {
        const Access *access = &g_array_index(own, Access, i);
        int home = enclosing(network, access->process, component);
        if (home == NO_PROCESS)
            continue;
        first = first ? first : access;
        for (guint j = 0; j < others->len; j++) {
            const Access *other = &g_array_index(others, Access, j);
            if (other->process == NO_PROCESS || partners[other->process] ||
                !accesses_meet(access, other))
                continue;
            partners[other->process] = enclosing(network, other->process, component) != home;
            within |= !partners[other->process];
        }
    }
    g_autofree char *who = processes_text(document, network, partners);
    g_free(partners);
    if (first && (*who || (medium_is_channel(medium) && !within)))
        rows_add(reply->rows, *who ? TONE_PLAIN : TONE_WARNING, "  %s %s (%s) %s %s",
                 VERBS[kind].active, medium->name, medium_kind(medium), VERBS[kind].towards,
                 *who ? who : "no process")
            ->place = first->span;
}

static Reply *list_interface(const Call *call)
{
    static const struct {
        const char *title;
        AccessKind channels, variables;
    } SIDES[] = {{"In", ACCESS_RECEIVE, ACCESS_READ}, {"Out", ACCESS_SEND, ACCESS_WRITE}};
    const Document *document = model_document(call->model);
    Reply *reply = NULL;
    const Element *component = find_component_or_open(call->model, call->arguments[0], &reply);
    g_autoptr(Communication) communication = component ? study(call->model, &reply) : NULL;
    if (!communication)
        return reply;
    const char *name = element_text(component, FIELD_NAME);
    bool runs = false;
    for (uint32_t i = 0; i < communication->network->process_count; i++)
        runs |= communication->network->processes[i].component == component->id;
    if (!runs)
        return reply_done("%s has no process, so nothing goes in or out", name);
    reply = reply_list("What goes in and out of %s", name);
    for (size_t s = 0; s < G_N_ELEMENTS(SIDES); s++) {
        rows_add(reply->rows, TONE_HEADING, "%s", SIDES[s].title);
        guint before = reply->rows->len;
        for (guint i = 0; i < communication->media->len; i++) {
            const Variable *medium = communication->media->pdata[i];
            add_port_row(reply, document, communication, component->id, medium,
                         medium_is_channel(medium) ? SIDES[s].channels : SIDES[s].variables);
        }
        if (reply->rows->len == before)
            rows_add(reply->rows, TONE_QUIET, "  nothing");
    }
    return reply;
}

/* Of Variable. Without names, the channels; or if there are none, the variables. */
static GPtrArray *chosen_media(const Communication *communication, const char *names,
                               Reply **failure)
{
    g_autoptr(GPtrArray) media = g_ptr_array_new();
    g_auto(GStrv) words = split_names(names);
    const GPtrArray *all = communication->media;
    bool everything = g_strv_contains((const char *const *)words, "*");
    for (guint i = 0; i < all->len && (!names || everything); i++)
        if (everything || medium_is_channel(all->pdata[i]) || !medium_is_channel(all->pdata[0]))
            g_ptr_array_add(media, all->pdata[i]);
    for (char **word = words; *word && !everything; word++) {
        const Variable *medium = find_medium(communication, *word, failure);
        if (!medium)
            return NULL;
        if (!g_ptr_array_find(media, medium, NULL))
            g_ptr_array_add(media, (Variable *)medium);
    }
    return g_steal_pointer(&media);
}

static Row *add_link_row(Reply *reply, const Links *links, const Link *link)
{
    g_autofree char *channels = link_text(link, true);
    g_autofree char *variables = link_text(link, false);
    Row *row = rows_add(reply->rows, TONE_PLAIN, "  %s to %s: %s%s%s%s%s",
                        g_array_index(links->parties, Party, link->from).name,
                        g_array_index(links->parties, Party, link->to).name,
                        *channels ? "sends " : "", channels, *channels && *variables ? "; " : "",
                        *variables ? "writes " : "", variables);
    row->place = link->span;
    return row;
}

static Reply *draw_communication(const Call *call)
{
    Reply *reply = NULL;
    g_autoptr(Communication) communication = study(call->model, &reply);
    g_autoptr(GPtrArray) media =
        communication ? chosen_media(communication, call->arguments[0], &reply) : NULL;
    if (!media)
        return reply;
    g_autoptr(Links) links = links_new(model_document(call->model), communication, media,
                                       model_component(call->model)->id);
    if (links->links->len == 0)
        return reply_done("nothing passes between the processes%s",
                          call->arguments[0] ? " that way" : "");
    reply = reply_list("Communication%s%s", call->arguments[0] ? " over " : "",
                       call->arguments[0] ? call->arguments[0] : "");
    reply->picture = links_picture(links);
    const Element *drawn = document_model(reply->picture)->children->pdata[0];
    Element *const *shapes = (Element *const *)drawn->children->pdata;
    for (guint p = 0, l = 0; p < links->parties->len; p++) {
        const Party *party = &g_array_index(links->parties, Party, p);
        Row *row = rows_add(reply->rows, TONE_HEADING, "%s", party->name);
        row->place = place_of(party->element);
        row->pictured = shapes[p]->id;
        for (; l < links->links->len && g_array_index(links->links, Link, l).from == p; l++)
            add_link_row(reply, links, &g_array_index(links->links, Link, l))->pictured =
                shapes[links->parties->len + l]->id;
    }
    return reply;
}

static const Command COMMANDS[] = {
    {"communication",
     "list who sends, receives, reads and writes each channel and shared variable, or one",
     {{"NAME", ARGUMENT_SYMBOL, .optional = true}},
     {{"\"", KEYS_ANYWHERE}},
     .run = list_communication,
     .slow = "finding who talks to whom"},
    {"interface",
     "list what goes in and out of a component, or of the open one",
     {{"COMPONENT", ARGUMENT_COMPONENT, .optional = true}},
     .disabled = needs_component,
     .run = list_interface,
     .slow = "finding who talks to whom"},
    {"draw-communication",
     "draw the processes with the channels between them, or with these names, or with * all",
     {{"NAMES", ARGUMENT_SYMBOL, .optional = true}},
     {{"'", KEYS_ANYWHERE}},
     .disabled = needs_component,
     .run = draw_communication,
     .slow = "finding who talks to whom"},
};
DEFINE_GROUP(COMMUNICATION_COMMANDS, "Communication", COMMANDS);
