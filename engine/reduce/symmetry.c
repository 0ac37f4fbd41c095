#include "engine/reduce/symmetry.h"

#include <string.h>

#include "engine/compile/effects.h"

enum { MOST_ATTEMPTS = 8, MOST_GROUPS = 16 };

static void free_naming(void *item)
{
    g_hash_table_unref(((Naming *)item)->members);
    g_free(item);
}

static const Naming *naming_of(const Symmetry *symmetry, Sort *sort)
{
    sort = sort_find(sort);
    Naming *naming = g_hash_table_lookup(symmetry->namings, sort);
    if (naming || !sort->names)
        return naming;
    naming = g_new(Naming, 1);
    *naming = (Naming){sort->names, g_hash_table_new(NULL, NULL)};
    for (uint32_t m = 0; m < symmetry->group.member_count; m++)
        g_hash_table_insert(naming->members, GINT_TO_POINTER(sort->names[m]),
                            GUINT_TO_POINTER(m + 1));
    g_hash_table_insert(symmetry->namings, sort, naming);
    return naming;
}

static int32_t *new_offsets(Symmetry *symmetry)
{
    int32_t *offsets = g_new(int32_t, symmetry->group.member_count);
    g_ptr_array_add(symmetry->memory, offsets);
    return offsets;
}

static bool add_owner(Site *site, uint32_t member, const int32_t *offsets)
{
    if (site->owner_count == MOST_OWNERS)
        return false;
    site->owners[site->owner_count] = member;
    site->offsets[site->owner_count++] = offsets;
    site->cell += offsets[member];
    return true;
}

static void add_leaf(Symmetry *symmetry, Site site, TypeKind type)
{
    if ((!site.owner_count && !site.naming) || type == TYPE_CHANNEL)
        return;
    site.kind = (uint32_t)site.base;
    for (uint32_t i = 0; i < site.owner_count; i++)
        site.kind += (uint32_t)site.offsets[i][0] +
                     ((uint32_t)(i && site.owners[i] == site.owners[0]) << (28 + i));
    bool constant = symmetry->program->cells[site.cell].kind == CELL_CONSTANT;
    GArray *list = type == TYPE_CLOCK ? symmetry->clocks
                   : constant         ? symmetry->constants
                                      : symmetry->variables;
    g_array_append_val(list, site);
}

static bool add_sites(Symmetry *symmetry, Site site, const Type *type, Sort *sort);

static bool add_part(Symmetry *symmetry, Site site, int32_t offset, const Type *type, Sort *sort)
{
    site.cell += offset;
    site.base += offset;
    return add_sites(symmetry, site, type, sort);
}

static bool add_elements(Symmetry *symmetry, Site site, const Type *type, Sort *sort)
{
    const Naming *naming = naming_of(symmetry, sort_part(sort, 0));
    int32_t size = (int32_t)type->element->cells, *offsets = naming ? new_offsets(symmetry) : NULL;
    for (uint32_t m = 0; naming && m < symmetry->group.member_count; m++)
        offsets[m] = (naming->names[m] - type->low) * size;
    for (int64_t index = type->low; index <= type->high; index++) {
        int member = naming_member(naming, (int32_t)index);
        Site element = site;
        if (member >= 0 && !add_owner(&element, (uint32_t)member, offsets))
            return false;
        if (!add_part(symmetry, element, member < 0 ? (int32_t)(index - type->low) * size : 0,
                      type->element, sort_part(sort, 1)))
            return false;
    }
    return true;
}

static bool add_sites(Symmetry *symmetry, Site site, const Type *type, Sort *sort)
{
    if (type->kind == TYPE_ARRAY)
        return add_elements(symmetry, site, type, sort);
    for (uint32_t i = 0; i < type->member_count; i++)
        if (!add_part(symmetry, site, (int32_t)type->members[i].offset, type->members[i].type,
                      sort_part(sort, i)))
            return false;
    site.naming = naming_of(symmetry, sort);
    if (type->kind != TYPE_RECORD)
        add_leaf(symmetry, site, type->kind);
    return true;
}

static bool add_variable(Symmetry *symmetry, const Entity *entity, GHashTable *addresses)
{
    const Variable *first = entity->versions[0];
    uint32_t count = entity->per_member ? symmetry->group.member_count : 1;
    int32_t *offsets = new_offsets(symmetry);
    for (uint32_t m = 0; m < count; m++)
        offsets[m] = GPOINTER_TO_INT(g_hash_table_lookup(addresses, entity->versions[m]));
    if (!entity->per_member)
        return add_part(symmetry, (Site){0}, offsets[0], first->type, entity->sort);
    for (uint32_t m = 0; m < count; m++) {
        Site site = {0};
        if (!add_owner(&site, m, offsets) || !add_sites(symmetry, site, first->type, entity->sort))
            return false;
    }
    return true;
}

static bool find_sites(Symmetry *symmetry)
{
    const Program *program = symmetry->program;
    const Group *group = &symmetry->group;
    g_autoptr(GHashTable) addresses = g_hash_table_new(NULL, NULL);
    for (uint32_t cell = 0; cell < program->cell_count; cell++)
        if (program->cells[cell].variable && !program->cells[cell].offset)
            g_hash_table_insert(addresses, (void *)program->cells[cell].variable,
                                GUINT_TO_POINTER(cell));
    for (uint32_t i = 0; i < group->role_count * group->member_count; i++) {
        Site site = {0};
        uint32_t member = i % group->member_count;
        add_owner(&site, member, (const int32_t *)group->processes + i - member);
        add_leaf(symmetry, site, TYPE_INT);
    }
    for (uint32_t i = 0; i < program->network->variable_count; i++) {
        const Variable *variable = program->network->variables[i];
        const Entity *entity = g_hash_table_lookup(symmetry->likeness.entities, variable);
        if (entity && entity->versions[0] == variable && !add_variable(symmetry, entity, addresses))
            return false;
    }
    for (uint32_t i = 0; i < symmetry->likeness.all_entities->len; i++)
        naming_of(symmetry, ((Entity *)symmetry->likeness.all_entities->pdata[i])->sort);
    return true;
}

static bool keeps_initial_values(const Symmetry *symmetry, const uint32_t *to)
{
    const Program *program = symmetry->program;
    const int32_t *initial = program->initial;
    const GArray *lists[] = {symmetry->variables, symmetry->constants, symmetry->clocks};
    for (size_t k = 0; k < G_N_ELEMENTS(lists); k++) {
        for (uint32_t i = 0; i < lists[k]->len; i++) {
            const Site *site = &g_array_index(lists[k], Site, i);
            int32_t from = initial[site->cell], onto = initial[site_target(site, to)];
            if (lists[k] == symmetry->clocks ? program_clock_start(program, (Clock)from) !=
                                                   program_clock_start(program, (Clock)onto)
                                             : naming_rename(site->naming, from, to) != onto)
                return false;
        }
    }
    return true;
}

/* Swaps with the last member generate every arrangement. */
static bool starts_symmetric(Symmetry *symmetry)
{
    uint32_t count = symmetry->group.member_count, last = count - 1;
    g_autofree uint32_t *to = g_new(uint32_t, count);
    for (uint32_t m = 0; m < count; m++)
        to[m] = m;
    for (uint32_t m = 0; m < last; m++) {
        to[m] = last;
        to[last] = m;
        symmetry->likeness.apart[m] = !keeps_initial_values(symmetry, to);
        to[m] = m;
    }
    return !memchr(symmetry->likeness.apart, true, count);
}

typedef struct {
    const Program *program;
    int process;
    bool reaches_out;
} Receiver;

static void note_write(void *data, Address cell, G_GNUC_UNUSED Range values,
                       G_GNUC_UNUSED bool certain)
{
    Receiver *receiver = data;
    const Cell *written = &receiver->program->cells[cell];
    receiver->reaches_out |=
        written->kind != CELL_LOCAL &&
        (!written->variable || written->variable->process != receiver->process);
}

static void note_reset(void *data, const ClockWrite *write)
{
    const Receiver *receiver = data;
    note_write(data, receiver->program->clock_cells[write->clock], write->values, false);
}

/* A broadcast updates its receivers in the order of the system line, which must not show. */
static bool hides_broadcast_order(const Program *program, const Group *group)
{
    Receiver receiver = {program, 0, false};
    g_autoptr(Walker) walker = walker_new(
        program, &(EffectVisitor){.write = note_write, .reset = note_reset, .data = &receiver});
    uint32_t first = group->processes[0];
    uint32_t last = group->processes[group->role_count * group->member_count - 1];
    for (const Action *action = program->actions; action < program->actions + program->action_count;
         action++) {
        if (action->process < first || action->process > last || action->sync != SYNC_RECEIVE ||
            !action->broadcast || !action->possible)
            continue;
        receiver.process = (int)action->process;
        walker_forget_calls(walker);
        walk_code(walker, action->update, NULL);
    }
    return !receiver.reaches_out;
}

static void clear_proof(Symmetry *symmetry)
{
    likeness_clear(&symmetry->likeness);
    g_array_unref(symmetry->variables);
    g_array_unref(symmetry->clocks);
    g_array_unref(symmetry->constants);
    g_hash_table_unref(symmetry->namings);
    g_ptr_array_unref(symmetry->memory);
}

static LikenessResult prove(Symmetry *symmetry, const Property *property)
{
    symmetry->variables = g_array_new(FALSE, FALSE, sizeof(Site));
    symmetry->clocks = g_array_new(FALSE, FALSE, sizeof(Site));
    symmetry->constants = g_array_new(FALSE, FALSE, sizeof(Site));
    symmetry->namings = g_hash_table_new_full(NULL, NULL, NULL, free_naming);
    symmetry->memory = g_ptr_array_new_with_free_func(g_free);
    LikenessResult result =
        likeness_prove(&symmetry->likeness, symmetry->program->network, property, &symmetry->group);
    if (result != LIKENESS_PROVED)
        return result;
    if (!find_sites(symmetry) || !hides_broadcast_order(symmetry->program, &symmetry->group))
        return LIKENESS_NONE;
    return starts_symmetric(symmetry) ? LIKENESS_PROVED : LIKENESS_OF_FEWER;
}

static void leave_out(Group *group, const bool *apart)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < group->role_count * group->member_count; i++)
        if (!apart[i % group->member_count])
            group->processes[kept++] = group->processes[i];
    group->member_count = kept / group->role_count;
}

/* Consecutive instances of one component. */
typedef struct {
    uint32_t first, count;
} Family;

/* Keeps a symmetry of the families, which have one size, if it has more members than `*best`. */
static void try_families(const Program *program, const Property *property, const Family *families,
                         uint32_t role_count, Symmetry **best)
{
    uint32_t count = families->count, to_beat = *best ? (*best)->group.member_count : 1;
    Symmetry *symmetry = g_new0(Symmetry, 1);
    symmetry->program = program;
    symmetry->group = (Group){count, role_count, g_new(uint32_t, role_count * count)};
    for (uint32_t i = 0; i < role_count * count; i++)
        symmetry->group.processes[i] = families[i / count].first + i % count;
    LikenessResult result = LIKENESS_OF_FEWER;
    for (int attempt = 0; attempt < MOST_ATTEMPTS && result == LIKENESS_OF_FEWER &&
                          symmetry->group.member_count > to_beat;
         attempt++) {
        result = prove(symmetry, property);
        if (result == LIKENESS_PROVED) {
            symmetry_free(*best);
            *best = symmetry;
            return;
        }
        leave_out(&symmetry->group, symmetry->likeness.apart);
        clear_proof(symmetry);
    }
    g_free(symmetry->group.processes);
    g_free(symmetry);
}

static int larger_first(const void *a, const void *b)
{
    return (int)((const Family *)b)->count - (int)((const Family *)a)->count;
}

Symmetry *symmetry_find(const Program *program, const Property *property)
{
    const Network *network = program->network;
    g_autoptr(GArray) list = g_array_new(FALSE, FALSE, sizeof(Family));
    for (Family family = {0}; family.first < network->process_count; family.first += family.count) {
        const Process *first = &network->processes[family.first];
        for (family.count = 1; family.first + family.count < network->process_count &&
                               first[family.count].component == first->component;)
            family.count++;
        if (family.count > 1)
            g_array_append_val(list, family);
    }
    g_array_sort(list, larger_first);
    const Family *families = (const Family *)list->data;
    Symmetry *best = NULL;
    for (uint32_t i = 0; i < MIN(list->len, MOST_GROUPS); i++) {
        uint32_t same_size = 1;
        while (i + same_size < list->len && families[i + same_size].count == families[i].count)
            same_size++;
        if (same_size > 1)
            try_families(program, property, families + i, same_size, &best);
        try_families(program, property, families + i, 1, &best);
    }
    return best;
}

void symmetry_free(Symmetry *symmetry)
{
    if (!symmetry)
        return;
    clear_proof(symmetry);
    g_free(symmetry->group.processes);
    g_free(symmetry);
}

static bool has_renamed_selects(const Symmetry *symmetry, const Action *action, const Action *image,
                                const uint32_t *to)
{
    for (uint32_t i = 0; i < action->edge->select_count; i++) {
        const Entity *select =
            g_hash_table_lookup(symmetry->likeness.entities, action->edge->selects[i]);
        if (image->selected[i] !=
            naming_rename(naming_of(symmetry, select->sort), action->selected[i], to))
            return false;
    }
    return true;
}

const Action *symmetry_move_action(const Symmetry *symmetry, const Action *action,
                                   const uint32_t *to)
{
    const Program *program = symmetry->program;
    const Group *group = &symmetry->group;
    uint32_t process = action->process;
    for (uint32_t i = 0; i < group->role_count * group->member_count; i++)
        if (group->processes[i] == action->process)
            process = group->processes[i - i % group->member_count + to[i % group->member_count]];
    const Process *processes = program->network->processes;
    const Edge *edge = processes[process].edges + (action->edge - processes[action->process].edges);
    for (const Action *image = program->actions; image < program->actions + program->action_count;
         image++)
        if (image->edge == edge && image->process == process &&
            has_renamed_selects(symmetry, action, image, to))
            return image;
    return NULL;
}
