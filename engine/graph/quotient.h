/* A coarser view of a state graph, in which states that agree on some cells are one group. A
 * projection onto a process and a merge by variables differ only in the cells. */
#pragma once

#include "engine/graph/graph.h"

typedef struct {
    GArray *members;              /* of uint32_t: states, in ascending order */
    GArray *links_in, *links_out; /* of uint32_t */
    uint32_t position;            /* the least of its members', or NO_STATE */
    bool unfolded;                /* each member is, or is covered */
} StateGroup;

/* Stands for all arcs from one group to another. Arcs within a group have none. */
typedef struct {
    uint32_t source, target;
    uint32_t arc; /* the first of them, or the first on the path */
    uint32_t count;
    bool on_path;
} GroupLink;

typedef struct Quotient Quotient;

/* Borrows the graph, and copies the cells (of uint32_t), none of which is a clock's. */
Quotient *quotient_new(const StateGraph *graph, const GArray *cells);
void quotient_free(Quotient *quotient);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Quotient, quotient_free)
/* Takes in what the graph has gained. Groups and links keep their numbers. */
void quotient_update(Quotient *quotient);

const GArray *quotient_cells(const Quotient *quotient);
uint32_t quotient_size(const Quotient *quotient);
const StateGroup *quotient_group(const Quotient *quotient, uint32_t group);
const GroupLink *quotient_link(const Quotient *quotient, uint32_t link);
uint32_t quotient_group_of(const Quotient *quotient, uint32_t state);
