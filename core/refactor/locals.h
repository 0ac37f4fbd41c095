/* The parameters and the outermost declarations of a component, as they are written. */
#pragma once

#include "core/refactor/rewording.h"

typedef struct {
    Field field;
    const char *text; /* of that field */
    const Node *item; /* the parameter, function or whole declaration */
    const Node *own;  /* the part that has its name and dimensions */
    const Node *type; /* NULL for a function, or where version 3 leaves it out */
} Local;

typedef struct {
    ElementId component;
    Syntax *parameters, *declarations;
    GArray *list; /* of Local: the parameters first, all in the order of the text */
} Locals;

Locals *locals_new(const Element *component);
void locals_free(Locals *locals);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Locals, locals_free)

/* The place in the list of what the mention stands for; -1 if that is none of them. */
int locals_find(const Locals *locals, const Mention *mention);
/* Where its name and dimensions end, before any initial value. */
uint32_t local_head_end(const Local *local);
