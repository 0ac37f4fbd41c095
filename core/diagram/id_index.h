/* A GHashTable, made with g_hash_table_new(NULL, NULL), from elements to places in an array. */
#pragma once

#include "core/model/document.h"

static inline void id_index_set(GHashTable *table, ElementId id, int index)
{
    g_hash_table_insert(table, GUINT_TO_POINTER(id), GINT_TO_POINTER(index + 1));
}

/* -1 if the element is not in the table. */
static inline int id_index_get(GHashTable *table, ElementId id)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(table, GUINT_TO_POINTER(id))) - 1;
}
