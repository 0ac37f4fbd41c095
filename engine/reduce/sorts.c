#include "engine/reduce/sorts.h"

#include <string.h>

static void free_sort(void *item)
{
    Sort *sort = item;
    g_free(sort->parts);
    g_clear_pointer(&sort->constants, g_array_unref);
    g_free(sort);
}

void sorts_init(Sorts *sorts, uint32_t member_count)
{
    *sorts = (Sorts){g_ptr_array_new_with_free_func(free_sort),
                     g_ptr_array_new_with_free_func(g_free), member_count};
}

void sorts_clear(Sorts *sorts)
{
    g_ptr_array_unref(sorts->all);
    g_ptr_array_unref(sorts->name_lists);
}

Sort *sort_new(Sorts *sorts, const Type *type)
{
    Sort *sort = g_new(Sort, 1);
    bool ranged =
        type && (type->kind == TYPE_INT || type->kind == TYPE_BOOL || type->kind == TYPE_SCALAR);
    *sort = (Sort){.low = ranged ? type->low : INT32_MIN, .high = ranged ? type->high : INT32_MAX};
    g_ptr_array_add(sorts->all, sort);
    if (type && type->kind == TYPE_ARRAY) {
        sort->parts = g_new(Sort *, sort->part_count = 2);
        sort->parts[0] = sort_new(sorts, &(Type){TYPE_INT, .low = type->low, .high = type->high});
        sort->parts[1] = sort_new(sorts, type->element);
    } else if (type && type->kind == TYPE_RECORD) {
        sort->parts = g_new(Sort *, sort->part_count = type->member_count);
        for (uint32_t i = 0; i < type->member_count; i++)
            sort->parts[i] = sort_new(sorts, type->members[i].type);
    }
    return sort;
}

Sort *sort_find(Sort *sort)
{
    while (sort->merged_into) {
        if (sort->merged_into->merged_into)
            sort->merged_into = sort->merged_into->merged_into;
        sort = sort->merged_into;
    }
    return sort;
}

Sort *sort_part(Sort *sort, uint32_t part)
{
    return sort_find(sort_find(sort)->parts[part]);
}

static void add_constants(Sort *sort, const void *values, uint32_t count)
{
    if (!sort->constants)
        sort->constants = g_array_new(FALSE, FALSE, sizeof(int32_t));
    g_array_append_vals(sort->constants, values, count);
}

Sort *sort_merge(const Sorts *sorts, Sort *a, Sort *b)
{
    a = sort_find(a);
    b = sort_find(b);
    if (a == b)
        return a;
    if (b->constants && (!a->constants || a->constants->len < b->constants->len))
        return sort_merge(sorts, b, a);
    b->merged_into = a;
    a->rigid |=
        b->rigid || (a->names && b->names &&
                     memcmp(a->names, b->names, sorts->member_count * sizeof(int32_t)) != 0);
    a->names = a->names ? a->names : b->names;
    a->low = MAX(a->low, b->low);
    a->high = MIN(a->high, b->high);
    if (b->constants)
        add_constants(a, b->constants->data, b->constants->len);
    for (uint32_t i = 0; i < MIN(a->part_count, b->part_count); i++)
        sort_merge(sorts, a->parts[i], b->parts[i]);
    return a;
}

void sort_set_rigid(Sort *sort)
{
    sort = sort_find(sort);
    sort->rigid = true;
    for (uint32_t i = 0; i < sort->part_count; i++)
        sort_set_rigid(sort->parts[i]);
}

void sort_add_constant(Sort *sort, const Type *type, int32_t value)
{
    if (type->kind == TYPE_ARRAY)
        sort_add_constant(sort_part(sort, 1), type->element, value);
    else if (type->kind != TYPE_RECORD)
        add_constants(sort_find(sort), &value, 1);
    for (uint32_t i = 0; type->kind == TYPE_RECORD && i < type->member_count; i++)
        sort_add_constant(sort_part(sort, i), type->members[i].type, value);
}

Sort *sort_of_names(Sorts *sorts, const int32_t *names)
{
    Sort *sort = sort_new(sorts, NULL);
    sort->names = g_memdup2(names, sorts->member_count * sizeof *names);
    g_ptr_array_add(sorts->name_lists, (void *)sort->names);
    return sort;
}

bool sorts_single_out(const Sorts *sorts, bool *apart)
{
    for (uint32_t i = 0; i < sorts->all->len; i++) {
        const Sort *sort = sorts->all->pdata[i];
        if (sort->merged_into || !sort->names)
            continue;
        if (sort->rigid)
            return false;
        for (uint32_t m = 0; m < sorts->member_count; m++) {
            apart[m] |= sort->names[m] < sort->low || sort->names[m] > sort->high;
            for (uint32_t k = 0; sort->constants && k < sort->constants->len; k++)
                apart[m] |= g_array_index(sort->constants, int32_t, k) == sort->names[m];
        }
    }
    return true;
}
