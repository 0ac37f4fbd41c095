/* Builds a network from a document. This header joins the files that do so:
 *
 *   texts.c      parses each text once
 *   shape.c      numbers a component's locations and edges once
 *   process.c    instantiates one component as one process, with labels.c
 *   system.c     decides which processes a flat model has
 *   project.h    does so for a project
 *   network.c    runs it all, with globals.c */
#pragma once

#include "core/hierarchy/hierarchy.h"
#include "core/lang/checker.h"
#include "core/network/property.h"

struct NetworkScope {
    Arena *arena;
    const Scope *names;
    bool rules_out_deadlock; /* UPPAAL refuses `deadlock` for this model */
};

typedef struct {
    Checker checker;
    const Document *document;
    const Hierarchy *hierarchy; /* NULL unless it is a project */
    /* Instantiates each component only once, however many processes it has. That is enough to find
     * every name and nearly every error, and yields no network to run. */
    bool outline;
    GHashTable *texts, *shapes;
    Scope *globals, *system; /* components see only the first */
    GArray *processes, *priorities;
    Network *network;
} Builder;

/* network.c */

/* The caller has set the checker's arena and lists, the document and `outline`. Afterwards
 * checker.errors says whether `network` is whole. The arena owns all that is made. */
void build_network(Builder *builder, const char *const *overrides);
/* Checks the declarations of the model, or of a project's main component, as globals. */
void check_globals(Builder *builder, const Element *owner);
/* Reports what no query can be answered for. */
void rule_out_queries(Builder *builder, const char *feature);

/* texts.c */

/* The arena owns the result. */
const Syntax *parse_into(Arena *arena, Parser *parser, Entry entry, const char *text);
void parse_texts(Builder *builder, Parser *parser);
/* Makes a field the checker's present text, and returns its root. */
const Node *select_text(Builder *builder, const Element *element, Field field);
/* The same for a field that holds at most one thing: returns that, or NULL. */
const Node *select_label(Builder *builder, const Element *element, Field field);
void report_syntax_error(Checker *checker, const Syntax *syntax, ElementId element, Field field);
void parse_overrides(Builder *builder, Parser *parser, const char *const *overrides);
void check_overrides_used(Builder *builder, const char *const *overrides);

/* shape.c */

typedef struct {
    const Element *element;
    const char *name;
    /* Location numbers. Where an end is a branch point, that is given instead. */
    uint32_t source, target;
    ElementId from_branch, to_branch;
    bool dangling;
} ShapeEdge;

typedef struct {
    const Element *component;
    Scope *names;        /* of the locations */
    Location *locations; /* without invariants */
    uint32_t location_count, initial;
    ShapeEdge *edges;
    uint32_t edge_count;
    const ProcessNames *sample; /* its first process, or NULL */
    bool failed;                /* an instance had an error, so more would only repeat it */
    Scope *instances;           /* in a project, the names of those drawn in it */
    const Process *woven;       /* in a project, its first process with its calls; or NULL */
} Shape;

Shape *shape_of(Builder *builder, const Element *component);
/* Reports a name of a component or location that is no identifier, or not free in `scope`. */
bool check_element_name(Builder *builder, const Element *element, const Scope *scope);

/* process.c */

/* Checks the component with these parameters, and adds it to the network as a process. */
const ProcessNames *instantiate_process(Builder *builder, const Element *component,
                                        const char *name, const Binder *binder, int priority);
/* The same for a process that has its place and name. If an earlier process of the component can
 * stand for it, it gets no locations. */
const ProcessNames *fill_process(Builder *builder, const Element *component, const Binder *binder,
                                 int number);
/* Checks only that the arguments fit the parameters. */
void try_arguments(Builder *builder, const Element *component, const Binder *binder);
/* Checks a component that has no process. Its parameters have no values. */
const ProcessNames *check_unused_component(Builder *builder, const Element *component);
/* Opens a new scope below the globals, with the component's parameters in it. */
void enter_component(Builder *builder, const Element *component, const Binder *binder);

/* While a trial lasts, nothing that is declared becomes part of the network. */
typedef struct {
    GPtrArray *variables;
    uint64_t cells;
} Trial;

Trial begin_trial(Checker *checker);
void end_trial(Checker *checker, Trial trial);

/* labels.c */

/* NULL if there is none, or after an error. */
const Expr *check_invariant(Builder *builder, const Element *location);
/* Fills in the selects, guard, channel and update. */
void check_edge_labels(Builder *builder, const Element *element, Edge *edge);

/* globals.c */

/* Checks an item that may stand among the global declarations or in the system section, but is
 * not about processes. False if it is another kind. */
bool check_global_item(Builder *builder, const Node *item);
/* Reports an item that cannot stand where it is. */
void refuse_misplaced(Checker *checker, const Node *item);

/* system.c */

void declare_components(Builder *builder);
void check_system(Builder *builder);

/* property.c */

/* Checks every query of the document, for the sake of the checker's lists. */
void check_queries(Builder *builder);
/* Warns where a formula was typed into the comment of a query that has none. */
void check_query_comments(Builder *builder, Parser *parser);

/* temporal.c */

/* A NODE_LTL or NODE_PATTERN. False after an error. */
bool check_temporal(Checker *checker, const Node *node, Property *property);
