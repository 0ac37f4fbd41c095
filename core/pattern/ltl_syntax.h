/* Syntax tree to formula. */
#pragma once

#include "core/lang/arena.h"
#include "core/lang/syntax.h"
#include "core/pattern/ltl.h"

enum { MOST_LTL_DEPTH = 200 };

/* The number of a NODE_ATOM. */
typedef unsigned AtomReader(void *data, const Node *atom);
/* From the value of a well-formed NODE_LTL. NULL if it is deeper than MOST_LTL_DEPTH. */
const Ltl *ltl_read(Arena *arena, const Node *node, AtomReader *read_atom, void *data);
