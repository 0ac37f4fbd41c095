#include "engine/testgen/boundary.h"

#include "core/model/name_list.h"
#include "engine/reduce/footprint.h"

/* The two for the inside are those for the outside, shifted by one. */
enum { SENT_OUTSIDE = 1, SENT_INSIDE = 2, HEARD_OUTSIDE = 4, HEARD_INSIDE = 8 };
enum { BROADCAST = 16, SEEN = 32 };

/* Whether `name` is `full`, or all of it up to a bracket. */
static bool is_named(const char *full, const char *name)
{
    for (; *full == ' ' || (*name && *full == *name); full++)
        name += *full != ' ';
    return !*name && (!*full || *full == '(' || *full == '[');
}

static bool take_processes(Boundary *boundary, const Document *document, const char *name)
{
    const Network *network = boundary->program->network;
    bool any = false;
    for (uint32_t p = 0; p < network->process_count; p++) {
        for (int up = (int)p; up != NO_PROCESS; up = network->processes[up].parent) {
            const Process *process = &network->processes[up];
            const Element *component = document_find(document, process->component);
            if (is_named(process->name, name) ||
                g_str_equal(element_text(component, FIELD_NAME), name))
                any = boundary->inside[p] = true;
        }
    }
    boundary->has_sides |= any;
    return any;
}

/* With NULL, all of them. */
static bool take_channels(Boundary *boundary, const char *name)
{
    GHashTableIter each;
    void *full, *number;
    bool any = false;
    for (g_hash_table_iter_init(&each, boundary->channels);
         g_hash_table_iter_next(&each, &full, &number);)
        if (!name || is_named(full, name)) {
            boundary->traits[GPOINTER_TO_INT(number) - 1] |= SEEN;
            any = true;
        }
    return any;
}

static void index_names(Boundary *boundary)
{
    const Program *program = boundary->program;
    for (uint32_t c = 0; c < program->channel_count; c++) {
        Address cell = program->channels[c].cell;
        if (cell && !program->cells[cell].variable->helper)
            g_hash_table_insert(boundary->channels, program_cell_name(program, cell),
                                GINT_TO_POINTER(c + 1));
    }
    for (Address cell = 0; cell < (Address)program->cell_count; cell++) {
        const Variable *variable = program->cells[cell].variable;
        if (variable && !variable->helper && program->cells[cell].kind <= CELL_META)
            g_hash_table_insert(boundary->cells, program_cell_name(program, cell),
                                GINT_TO_POINTER(cell + 1));
    }
}

static void note_channel_uses(Boundary *boundary)
{
    const Program *program = boundary->program;
    for (const Action *action = program->actions; action < program->actions + program->action_count;
         action++) {
        if (action->sync == SYNC_NONE)
            continue;
        unsigned use = action->sync == SYNC_SEND ? SENT_OUTSIDE : HEARD_OUTSIDE;
        FOR_RANGE (channel, action->channels)
            boundary->traits[channel] |=
                use << boundary->inside[action->process] | (action->broadcast ? BROADCAST : 0);
    }
}

static void add_reads(Footprints *footprints, const Process *process, GHashTable *reads)
{
    for (uint32_t l = 0; l < process->location_count; l++)
        variable_set_add_all(reads,
                             footprint_of(footprints, process->locations[l].invariant)->reads);
    for (const Edge *edge = process->edges; edge < process->edges + process->edge_count; edge++) {
        const Expr *labels[] = {edge->guard, edge->channel, edge->update};
        for (size_t i = 0; i < G_N_ELEMENTS(labels); i++)
            variable_set_add_all(reads, footprint_of(footprints, labels[i])->reads);
    }
}

static void find_carried(Boundary *boundary)
{
    g_autoptr(GArray) nothing = g_array_new(FALSE, FALSE, sizeof(Span));
    Footprints footprints = footprints_new(boundary->arena, nothing);
    GHashTable *reads[] = {variable_set_new(boundary->arena), variable_set_new(boundary->arena)};
    const Network *network = boundary->program->network;
    for (uint32_t p = 0; p < network->process_count; p++)
        add_reads(&footprints, &network->processes[p], reads[boundary->inside[p]]);
    for (uint32_t p = 0; p < network->process_count; p++)
        for (uint32_t e = 0; e < network->processes[p].edge_count; e++) {
            const Edge *edge = &network->processes[p].edges[e];
            GHashTable *carried = variable_set_new(boundary->arena);
            GHashTableIter each;
            void *variable;
            for (g_hash_table_iter_init(&each, footprint_of(&footprints, edge->update)->writes);
                 g_hash_table_iter_next(&each, &variable, NULL);)
                if (g_hash_table_contains(reads[!boundary->inside[p]], variable))
                    g_hash_table_add(carried, variable);
            g_hash_table_insert(boundary->carried, (void *)edge, carried);
        }
}

static char *complain_about(const Network *network, const char *name)
{
    enum { MOST_SHOWN = 8 };
    GString *text = g_string_new(NULL);
    g_string_printf(text, "there is no process or channel \"%s\"; the processes are ", name);
    for (uint32_t p = 0; p < MIN(network->process_count, MOST_SHOWN); p++)
        g_string_append_printf(text, "%s%s", p ? ", " : "", network->processes[p].name);
    if (network->process_count > MOST_SHOWN)
        g_string_append_printf(text, " and %u more", network->process_count - MOST_SHOWN);
    return g_string_free(text, FALSE);
}

Boundary *boundary_new(const Document *document, const Program *program, const char *names,
                       char **reason)
{
    Boundary made = {program,
                     .inside = g_new0(bool, program->network->process_count),
                     .traits = g_new0(unsigned, program->channel_count + 1),
                     .channels = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                     .cells = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                     .carried = g_hash_table_new(NULL, NULL),
                     .arena = arena_new()};
    g_autoptr(Boundary) boundary = g_memdup2(&made, sizeof made);
    index_names(boundary);
    g_auto(GStrv) words = split_names(names);
    bool some_channels = false;
    for (char **word = words; *word; word++) {
        if (take_processes(boundary, document, *word))
            continue;
        some_channels = true;
        if (!take_channels(boundary, *word)) {
            *reason = complain_about(program->network, *word);
            return NULL;
        }
    }
    if (!some_channels)
        take_channels(boundary, NULL);
    note_channel_uses(boundary);
    find_carried(boundary);
    return g_steal_pointer(&boundary);
}

void boundary_free(Boundary *boundary)
{
    if (!boundary)
        return;
    g_free(boundary->inside);
    g_free(boundary->traits);
    g_hash_table_unref(boundary->channels);
    g_hash_table_unref(boundary->cells);
    g_hash_table_unref(boundary->carried);
    arena_free(boundary->arena);
    g_free(boundary);
}

int32_t boundary_channel(const Boundary *boundary, const char *name)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(boundary->channels, name)) - 1;
}

Address boundary_cell(const Boundary *boundary, const char *name)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(boundary->cells, name)) - 1;
}

/* A broadcast is seen whether or not anybody listens just then. One that the system sends is its
 * own affair only if nobody but itself ever listens. */
static bool crosses(unsigned traits, bool from_inside, bool to_inside)
{
    if (!(traits & BROADCAST))
        return from_inside != to_inside;
    return from_inside ? (traits & HEARD_OUTSIDE) || !(traits & HEARD_INSIDE)
                       : (traits & HEARD_INSIDE) != 0;
}

/* `receiver` counts only in a handshake. */
static Direction direction_of(const Boundary *boundary, int32_t channel, uint32_t sender,
                              uint32_t receiver)
{
    if (channel < 0 || !(boundary->traits[channel] & SEEN))
        return DIRECTION_HIDDEN;
    if (!boundary->has_sides)
        return DIRECTION_EITHER;
    if (!crosses(boundary->traits[channel], boundary->inside[sender], boundary->inside[receiver]))
        return DIRECTION_HIDDEN;
    return boundary->inside[sender] ? DIRECTION_OUTPUT : DIRECTION_INPUT;
}

Direction boundary_step_direction(const Boundary *boundary, const TraceStep *step)
{
    const TraceMove *moves = (const TraceMove *)step->moves->data;
    return step->channel ? direction_of(boundary, boundary_channel(boundary, step->channel),
                                        moves[0].process, moves[step->moves->len - 1].process)
                         : DIRECTION_HIDDEN;
}

Direction boundary_crossing(const Boundary *boundary, const Expander *expander)
{
    uint32_t count = expander->move_count;
    return count ? direction_of(boundary, expander->channel, expander->moves[0]->process,
                                expander->moves[count - 1]->process)
                 : DIRECTION_HIDDEN;
}

bool boundary_carries(const Boundary *boundary, const Edge *edge, Address cell)
{
    const Cell *about = cell < 0 ? NULL : &boundary->program->cells[cell];
    return about && about->kind <= CELL_META && about->variable && !about->variable->helper &&
           g_hash_table_contains(g_hash_table_lookup(boundary->carried, edge), about->variable);
}

Direction boundary_change_direction(const Boundary *boundary, uint32_t process, const Edge *edge,
                                    Address cell)
{
    if (!boundary_carries(boundary, edge, cell) || boundary->program->cells[cell].kind == CELL_META)
        return DIRECTION_HIDDEN;
    return boundary->inside[process] ? DIRECTION_OUTPUT : DIRECTION_INPUT;
}

bool boundary_shows(const Boundary *boundary, int32_t channel)
{
    unsigned traits = boundary->traits[channel];
    if (!(traits & SEEN) || !boundary->has_sides)
        return traits & SEEN;
    return ((traits & SENT_INSIDE) && crosses(traits, true, !(traits & HEARD_OUTSIDE))) ||
           ((traits & SENT_OUTSIDE) && crosses(traits, false, traits & HEARD_INSIDE));
}
