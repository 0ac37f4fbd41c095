/* The line between the system under test and its environment, and what can be seen crossing it. */
#pragma once

#include "core/lang/arena.h"
#include "engine/step/expander.h"
#include "engine/trace/trace.h"

/* As the system under test sees it. */
typedef enum {
    DIRECTION_HIDDEN,
    DIRECTION_INPUT,
    DIRECTION_OUTPUT,
    DIRECTION_EITHER, /* seen, where no process is named and so there are no sides */
} Direction;

typedef struct {
    const Program *program; /* borrowed */
    bool has_sides;
    bool *inside;                 /* by process */
    unsigned *traits;             /* by channel; private */
    GHashTable *channels, *cells; /* by name; private */
    GHashTable *carried;          /* by edge; private */
    Arena *arena;
} Boundary;

/* `names` lists, with commas or blanks between, the processes and components that are under test
 * and, if not all are, the channels that are seen. It may be NULL. Returns NULL, with a reason for
 * the caller to free, if a name is neither. */
Boundary *boundary_new(const Document *document, const Program *program, const char *names,
                       char **reason);
void boundary_free(Boundary *boundary);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Boundary, boundary_free)

/* Numbers of channels and cells are the same in every program of the network. Both give -1 for a
 * name that is unknown. */
int32_t boundary_channel(const Boundary *boundary, const char *name);
Address boundary_cell(const Boundary *boundary, const char *name);

Direction boundary_step_direction(const Boundary *boundary, const TraceStep *step);
/* Of the transition that the expander is making. */
Direction boundary_crossing(const Boundary *boundary, const Expander *expander);
/* Whether the edge may write the cell's variable, and the other side reads that. */
bool boundary_carries(const Boundary *boundary, const Edge *edge, Address cell);
/* The way in which a change of the cell by that process's edge crosses, if it does. A meta
 * variable has no value to speak of between transitions, and so no changes. */
Direction boundary_change_direction(const Boundary *boundary, uint32_t process, const Edge *edge,
                                    Address cell);
/* False if the model's edges already show that no event on the channel is ever seen. */
bool boundary_shows(const Boundary *boundary, int32_t channel);
