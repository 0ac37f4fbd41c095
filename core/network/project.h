/* Builds the network of a project. This header joins the files that do so:
 *
 *   project.c           decides which processes there are, and runs the rest
 *   project_names.c     what queries may call components, instances and locations
 *   project_calls.c     adds the generated locations, edges and channels of calls
 *   project_warnings.c  calls that are likely to stop the system */
#pragma once

#include "core/hierarchy/automaton.h"
#include "core/network/builder.h"

/* project.c */

/* Sets builder->hierarchy, which the arena owns. */
void open_project(Builder *builder);
/* Whether an element's texts count: not those of a leg, nor in a network of an unused component. */
bool project_reads(const Builder *builder, const Element *element);
/* Its declarations are the globals. */
bool is_main_component(const Builder *builder, const Element *component);
void check_project(Builder *builder);

/* project_names.c */

/* A location answers to its id, and to its name where that is beyond doubt. */
void name_project_locations(Builder *builder, Shape *shape);
/* Reports declarations of `scope` that have the name of a location or an instance. */
void check_project_locals(Builder *builder, const Shape *shape, const Scope *scope);
void declare_project_components(Builder *builder);
/* Lets queries name the process. Its parent, if any, has been declared: `parent` is what that call
 * returned. */
const Symbol *declare_instance(Builder *builder, const Instance *instance, const Symbol *parent,
                               const ProcessNames *names, const Process *process);

/* project_calls.c */

typedef struct {
    const Expr *channels[SIGNAL_COUNT];
} CallChannels;

/* Turns a process that has only what is drawn into its flat automaton. `caller` has the channels
 * of the calls of its parent. Returns those of its own calls. */
const CallChannels *weave_calls(Builder *builder, const Instance *instance,
                                const CallChannels *caller, Process *process);

/* project_warnings.c */

/* Every used component has a woven process by now. */
void warn_of_calls(Builder *builder, const Part *part);
