/* The names and texts of a flattened project.
 *
 * An argument may name a local of the instance's parent, but in UPPAAL only globals can be passed.
 * Such a parent is "lifted": its parameters and declarations become globals with its name before
 * theirs, and each of its reference parameters gives way to the argument. */
#pragma once

#include "core/refactor/locals.h"

typedef struct {
    const char *name; /* of the process */
    char *arguments;
    Locals *locals;       /* NULL unless it is lifted */
    GPtrArray *spellings; /* for each of those, the text that stands for it */
    GHashTable
        *sidesteps; /* inner names that would hide a part of such a text, to their new ones */
    GHashTable *locations; /* the id of each drawn location, or NO_ELEMENT for idle, to its name */
} FlatProcess;

typedef struct {
    const Document *project;
    Hierarchy *hierarchy;
    Analysis *analysis;
    GHashTable *words;      /* the names in use */
    FlatProcess *processes; /* by Instance.process */
    GString *globals;       /* the global declarations so far */
} FlatNames;

/* The project must have no errors. */
FlatNames *flat_names_new(const Document *project);
void flat_names_free(FlatNames *names);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FlatNames, flat_names_free)

/* A field of the instance's component, or of something in that. The caller frees it. */
char *flat_text(FlatNames *names, const Instance *instance, const Element *element, Field field);
/* Call it when the locations have their names. The caller frees it. */
char *flat_formula(FlatNames *names, const Element *query);
