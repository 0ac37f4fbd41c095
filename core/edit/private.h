/* What the files of core/edit share. */
#pragma once

#include "core/edit/edit.h"

/* UPPAAL's grid, which new nails and pasted nodes keep to. */
enum { GRID = 17 };

const Element *edit_find(const History *history, ElementId id);
bool edit_in_project(const History *history);
/* The set of these ids, for the caller to free. */
GHashTable *id_set(const ElementId *ids, unsigned count);
bool refers_into(const Element *element, Field field, GHashTable *ids);

void edit_set_nails(History *history, ElementId edge, const GArray *nails);
/* Does nothing for an instance, which a project knows by its name. */
void edit_give_file_id(History *history, ElementId node);
/* Gives the node a free position, unless the rest of its component has no coordinates either. */
void edit_place_node(History *history, ElementId node, Point position);
