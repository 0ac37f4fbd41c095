/* A document of one component, built by hand or at random. */
#pragma once

#include "core/diagram/diagram.h"

typedef struct {
    Document *document;
    ElementId component;
} Sketch;

Sketch sketch_new(void);
void sketch_clear(Sketch *sketch);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sketch, sketch_clear)

const Element *sketch_component(const Sketch *sketch);
void sketch_set(const Sketch *sketch, ElementId element, Field field, const char *text);
void sketch_move(const Sketch *sketch, ElementId node, int x, int y);
/* The first node becomes the initial one. */
ElementId sketch_node(const Sketch *sketch, ElementKind kind, const char *name, int x, int y);
ElementId sketch_location(const Sketch *sketch, const char *name, int x, int y);
ElementId sketch_edge(const Sketch *sketch, ElementId source, ElementId target, const char *sync);
/* Locations S0, S1, ... in a ring, in rows of twenty. Returns the first; ids are consecutive. */
ElementId sketch_ring(const Sketch *sketch, int locations);

void sketch_add_random_node(const Sketch *sketch, GRand *random);
/* The component has a node. */
void sketch_add_random_edge(const Sketch *sketch, GRand *random);
/* Adds, removes, moves, renames or relabels something. */
void sketch_edit_at_random(const Sketch *sketch, GRand *random);

Diagram *sketch_draw(const Sketch *sketch, Detail detail, const Diagram *previous);
