#include "tests/diagram/sketch.h"

Sketch sketch_new(void)
{
    Sketch sketch = {.document = document_new()};
    sketch.component =
        document_insert(sketch.document, NO_ELEMENT, ELEMENT_COMPONENT, MODEL_ELEMENT, AT_END);
    sketch_set(&sketch, sketch.component, FIELD_NAME, "P");
    return sketch;
}

void sketch_clear(Sketch *sketch)
{
    document_free(sketch->document);
}

const Element *sketch_component(const Sketch *sketch)
{
    return document_find(sketch->document, sketch->component);
}

void sketch_set(const Sketch *sketch, ElementId element, Field field, const char *text)
{
    document_set(sketch->document, element, field, text);
}

void sketch_move(const Sketch *sketch, ElementId node, int x, int y)
{
    g_autofree char *position = g_strdup_printf("%d %d", x, y);
    sketch_set(sketch, node, FIELD_POSITION, position);
}

ElementId sketch_node(const Sketch *sketch, ElementKind kind, const char *name, int x, int y)
{
    ElementId node = document_insert(sketch->document, NO_ELEMENT, kind, sketch->component, AT_END);
    sketch_set(sketch, node, FIELD_NAME, name);
    sketch_move(sketch, node, x, y);
    if (sketch_component(sketch)->children->len == 1)
        document_set_reference(sketch->document, sketch->component, FIELD_INITIAL, node);
    return node;
}

ElementId sketch_location(const Sketch *sketch, const char *name, int x, int y)
{
    return sketch_node(sketch, ELEMENT_LOCATION, name, x, y);
}

ElementId sketch_edge(const Sketch *sketch, ElementId source, ElementId target, const char *sync)
{
    ElementId edge =
        document_insert(sketch->document, NO_ELEMENT, ELEMENT_EDGE, sketch->component, AT_END);
    document_set_reference(sketch->document, edge, FIELD_SOURCE, source);
    document_set_reference(sketch->document, edge, FIELD_TARGET, target);
    sketch_set(sketch, edge, FIELD_SYNC, sync);
    return edge;
}

ElementId sketch_ring(const Sketch *sketch, int locations)
{
    ElementId last = NO_ELEMENT;
    for (int i = 0; i < locations; i++) {
        g_autofree char *name = g_strdup_printf("S%d", i);
        last = sketch_location(sketch, name, i % 20 * 100, i / 20 * 100);
    }
    ElementId first = last - locations + 1;
    for (int i = 0; i < locations; i++) {
        g_autofree char *sync = g_strdup_printf("step%d!", i);
        sketch_edge(sketch, first + i, first + (i + 1) % locations, sync);
    }
    return first;
}

static bool one_in(GRand *random, int chances)
{
    return g_rand_int_range(random, 0, chances) == 0;
}

/* Mostly on a coarse grid, as people draw, and sometimes on top of another. */
static void move_at_random(const Sketch *sketch, ElementId node, GRand *random)
{
    int step = one_in(random, 3) ? 1 : 120;
    int x = g_rand_int_range(random, 0, 600 / step) * step;
    sketch_move(sketch, node, x, g_rand_int_range(random, 0, 480 / step) * step);
}

/* Each text holds the element's id, so that no two are alike. The signs are those of lines. */
static void write_at_random(const Sketch *sketch, ElementId element, Field field, GRand *random)
{
    static const char *const words[] = {
        "x", "a || b", "n++", "v - 1", "i<j ? ^ : >", "温度", "été", "a_rather_long_name", ",\n"};
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "t%u", element);
    for (int i = g_rand_int_range(random, 0, one_in(random, 12) ? 24 : 3); i > 0; i--)
        g_string_append_printf(text, " %s",
                               words[g_rand_int_range(random, 0, G_N_ELEMENTS(words))]);
    sketch_set(sketch, element, field, text->str);
}

void sketch_add_random_node(const Sketch *sketch, GRand *random)
{
    static const ElementKind rare[] = {ELEMENT_BRANCHPOINT, ELEMENT_INSTANCE, ELEMENT_FORK,
                                       ELEMENT_JOIN};
    ElementKind kind = one_in(random, 5) ? rare[g_rand_int_range(random, 0, G_N_ELEMENTS(rare))]
                                         : ELEMENT_LOCATION;
    ElementId node = sketch_node(sketch, kind, "", 0, 0);
    write_at_random(sketch, node, FIELD_NAME, random);
    move_at_random(sketch, node, random);
    if (kind == ELEMENT_LOCATION && one_in(random, 3))
        write_at_random(sketch, node, FIELD_INVARIANT, random);
    if (kind == ELEMENT_LOCATION && one_in(random, 20))
        document_set_reference(sketch->document, sketch->component, FIELD_FINAL, node);
}

static const Element *any_child(const Sketch *sketch, GRand *random)
{
    const GPtrArray *children = sketch_component(sketch)->children;
    return children->pdata[g_rand_int_range(random, 0, (int)children->len)];
}

static ElementId any_node(const Sketch *sketch, GRand *random)
{
    const Element *child;
    do
        child = any_child(sketch, random);
    while (!element_is_node(child));
    return child->id;
}

void sketch_add_random_edge(const Sketch *sketch, GRand *random)
{
    static const Field fields[] = {FIELD_SELECT, FIELD_GUARD, FIELD_SYNC, FIELD_UPDATE};
    ElementId source = any_node(sketch, random);
    ElementId edge = sketch_edge(sketch, source, any_node(sketch, random), "");
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        if (one_in(random, i ? 2 : 8))
            write_at_random(sketch, edge, fields[i], random);
    int x = g_rand_int_range(random, -100, 700);
    g_autofree char *nail = g_strdup_printf("%d %d", x, g_rand_int_range(random, -100, 600));
    sketch_set(sketch, edge, FIELD_NAILS, one_in(random, 3) ? nail : "");
    sketch_set(sketch, edge, FIELD_UNCONTROLLED, one_in(random, 10) ? "yes" : "");
}

void sketch_edit_at_random(const Sketch *sketch, GRand *random)
{
    const Element *child = any_child(sketch, random);
    int choice = g_rand_int_range(random, 0, 6);
    if (choice == 0)
        sketch_add_random_node(sketch, random);
    else if (choice == 1)
        sketch_add_random_edge(sketch, random);
    else if (choice == 2 && element_is_node(child))
        move_at_random(sketch, child->id, random);
    else if (choice == 2)
        document_remove(sketch->document, child->id);
    else if (choice == 3 && !element_is_node(child))
        document_set_reference(sketch->document, child->id, FIELD_TARGET, any_node(sketch, random));
    else
        write_at_random(sketch, child->id,
                        !element_is_node(child) ? FIELD_GUARD
                        : choice == 4           ? FIELD_NAME
                                                : FIELD_INVARIANT,
                        random);
}

Diagram *sketch_draw(const Sketch *sketch, Detail detail, const Diagram *previous)
{
    return diagram_new(sketch->document,
                       &(DiagramRequest){sketch->component, detail, .previous = previous});
}
