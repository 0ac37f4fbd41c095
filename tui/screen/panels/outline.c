#include "tui/screen/panels/outline.h"

#include "core/model/names.h"
#include "tui/screen/panels/picture.h"
#include "tui/workspace/stepper.h"

typedef struct {
    const Model *model;
    GPtrArray *elements;
} Outline;

GPtrArray *outline_elements(const Element *component)
{
    g_autoptr(GHashTable) edges_from =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GPtrArray) groups = g_ptr_array_new();
    g_autoptr(GPtrArray) loose = g_ptr_array_new();
    for (unsigned i = 0; i < component->children->len; i++) {
        Element *node = component->children->pdata[i];
        if (element_is_node(node)) {
            GPtrArray *group = g_ptr_array_new();
            g_ptr_array_add(group, node);
            g_ptr_array_add(groups, group);
            g_hash_table_insert(edges_from, GUINT_TO_POINTER(node->id), group);
        }
    }
    g_ptr_array_add(groups, loose);
    for (unsigned i = 0; i < component->children->len; i++) {
        Element *edge = component->children->pdata[i];
        if (edge->kind == ELEMENT_EDGE) {
            GPtrArray *group = g_hash_table_lookup(
                edges_from, GUINT_TO_POINTER(element_reference(edge, FIELD_SOURCE)));
            g_ptr_array_add(group ? group : loose, edge);
        }
    }
    GPtrArray *elements = g_ptr_array_sized_new(component->children->len);
    for (unsigned i = 0; i < groups->len; i++)
        g_ptr_array_extend(elements, groups->pdata[i], NULL, NULL);
    return elements;
}

bool outline_move(Model *model, ListView *view, Motion motion)
{
    g_autoptr(GPtrArray) elements = outline_elements(model_component(model));
    g_ptr_array_find(elements, model_selected(model), &view->cursor);
    if (elements->len == 0 || !list_move(view, motion, elements->len))
        return false;
    model_select(model, ((Element *)elements->pdata[view->cursor])->id);
    return true;
}

char *outline_text(const Document *document, const Element *element)
{
    g_autofree char *text = diagram_element_text(document, element);
    if (element->kind != ELEMENT_EDGE)
        return g_steal_pointer(&text);
    g_autofree char *name = element_name(document, element);
    return g_strconcat(name, *text ? "  " : "", text, NULL);
}

static GPtrArray *outline_item(void *data, unsigned index)
{
    const Outline *outline = data;
    const Model *model = outline->model;
    const Element *element = outline->elements->pdata[index];
    const Stepper *stepper = model_stepper(model);
    bool edge = element->kind == ELEMENT_EDGE;
    Reachability reach = edge ? REACHABILITY_PENDING : model_mark(model, element->id).status;
    const Diagnostic *problem = element_problem(model, element->id);

    const char *sign = edge ? " " : "";
    Tone tone = edge ? TONE_PLAIN : TONE_HEADING;
    if (model_is_picked(model, element->id)) {
        sign = "+";
    } else if (stepper && stepper_mark(stepper, element->id) == PATH_CURRENT) {
        sign = "@";
        tone = TONE_GOOD;
    } else if ((problem && problem->severity == SEVERITY_ERROR) ||
               reach == REACHABILITY_UNREACHABLE) {
        sign = problem ? "!" : "#";
        tone = TONE_BAD;
    } else if (reach == REACHABILITY_UNKNOWN) {
        sign = "?";
        tone = TONE_WARNING;
    }
    g_autofree char *text = outline_text(model_document(model), element);
    const char *arrow = edge ? strstr(text, " -> ") : NULL;
    GPtrArray *rows = rows_new();
    rows_add(rows, tone, "%s%s", sign, arrow ? arrow : text);
    return rows;
}

void outline_draw(const Model *model, ListView *view, Pen *box, bool focused)
{
    g_autoptr(GPtrArray) elements = outline_elements(model_component(model));
    List list = {.count = elements->len,
                 .item = outline_item,
                 .data = &(Outline){model, elements},
                 .unmarked = !g_ptr_array_find(elements, model_selected(model), &view->cursor)};
    list_draw(&list, view, box, focused);
}
