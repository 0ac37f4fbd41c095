/* Numbers for sets and pairs of states, so that they can be the states of another machine. */
#include "core/fsm/private.h"

Numbering numbering_new(void)
{
    return (Numbering){g_hash_table_new(g_bytes_hash, g_bytes_equal),
                       g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref)};
}

void numbering_clear(Numbering *numbering)
{
    g_hash_table_unref(numbering->numbers);
    g_ptr_array_unref(numbering->rows);
}

uint32_t numbering_add(Numbering *numbering, const uint32_t *row, size_t length)
{
    GBytes *key = g_bytes_new(row, length * sizeof *row);
    void *number;
    if (g_hash_table_lookup_extended(numbering->numbers, key, NULL, &number)) {
        g_bytes_unref(key);
        return GPOINTER_TO_UINT(number);
    }
    g_hash_table_insert(numbering->numbers, key, GUINT_TO_POINTER(numbering->rows->len));
    g_ptr_array_add(numbering->rows, key);
    return numbering->rows->len - 1;
}

GArray *numbering_row(const Numbering *numbering, uint32_t number)
{
    gsize size;
    const void *data = g_bytes_get_data(numbering->rows->pdata[number], &size);
    return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(uint32_t)), data,
                               size / sizeof(uint32_t));
}
