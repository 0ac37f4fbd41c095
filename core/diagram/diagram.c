#include "core/diagram/private.h"

#include "core/diagram/layout.h"
#include "core/diagram/place.h"
#include "core/diagram/ranks.h"

static void list_omissions(Diagram *diagram)
{
    const Scene *scene = diagram->scene;
    diagram->legend = g_array_new(FALSE, FALSE, sizeof(LegendEntry));
    diagram->undrawn = g_array_new(FALSE, FALSE, sizeof(ElementId));
    for (const SceneEdge *edge = scene->edges; edge < scene->edges + scene->edge_count; edge++) {
        LegendEntry entry = {edge->id, edge->caption.tag, edge->caption.whole};
        if (!edge->route.count)
            g_array_append_val(diagram->undrawn, edge->id);
        else if (entry.tag)
            g_array_append_val(diagram->legend, entry);
    }
    for (const SceneNode *node = scene->nodes; node < scene->nodes + scene->node_count; node++) {
        LegendEntry entry = {node->id, 0, node->caption.whole};
        if (node->caption.shortened)
            g_array_append_val(diagram->legend, entry);
    }
    for (guint i = 0; i < scene->left_out->len; i++)
        g_array_append_val(diagram->undrawn, g_array_index(scene->left_out, LeftOut, i).edge);
}

static Scene *ranked_scene(const Document *document, const DiagramRequest *request, Detail detail)
{
    DiagramRequest at_detail = *request;
    at_detail.detail = detail;
    Scene *scene = scene_new(document, &at_detail);
    ranks_assign(scene);
    return scene;
}

static bool continues(const Scene *scene, const Diagram *previous)
{
    return previous && previous->scene->component == scene->component &&
           previous->scene->detail == scene->detail && !scene->around && !previous->scene->around;
}

static bool lay_out(Scene *scene, const Diagram *previous, const Area *room)
{
    return (continues(scene, previous) && layout_from(scene, previous->scene)) ||
           layout_afresh(scene, room);
}

static Diagram *diagram_of(Scene *scene)
{
    Diagram *diagram = g_new(Diagram, 1);
    diagram->scene = scene;
    diagram->painting = painting_new(scene);
    list_omissions(diagram);
    return diagram;
}

Diagram *diagram_new(const Document *document, const DiagramRequest *request)
{
    Scene *scene = ranked_scene(document, request, request->detail);
    lay_out(scene, request->previous, NULL);
    return diagram_of(scene);
}

static bool fits(Area size, int width, int height)
{
    return size.width <= width && size.height <= height;
}

Diagram *diagram_new_fitting(const Document *document, const DiagramRequest *request, int width,
                             int height)
{
    /* When one must scroll anyway, edges without any text would only add to the searching. */
    Detail for_scrolling = MIN(request->detail, DETAIL_SYNC);
    g_autoptr(Scene) fallback = NULL;
    for (int detail = request->detail; detail >= DETAIL_NAMES; detail--) {
        g_autoptr(Scene) scene = ranked_scene(document, request, detail);
        if (!place_may_fit(scene, width, height) ||
            !lay_out(scene, request->previous, &(Area){0, 0, width, height}))
            continue;
        if (fits(scene_bounds(scene), width, height))
            return diagram_of(g_steal_pointer(&scene));
        if (detail == (int)for_scrolling)
            fallback = g_steal_pointer(&scene);
    }
    if (fallback)
        return diagram_of(g_steal_pointer(&fallback));
    DiagramRequest scrolled = *request;
    scrolled.detail = for_scrolling;
    return diagram_new(document, &scrolled);
}

void diagram_free(Diagram *diagram)
{
    if (!diagram)
        return;
    g_array_unref(diagram->legend);
    g_array_unref(diagram->undrawn);
    painting_free(diagram->painting);
    scene_free(diagram->scene);
    g_free(diagram);
}

ElementId diagram_component(const Diagram *diagram)
{
    return diagram->scene->component;
}

Detail diagram_detail(const Diagram *diagram)
{
    return diagram->scene->detail;
}

ElementId diagram_around(const Diagram *diagram)
{
    return diagram->scene->around;
}

int diagram_width(const Diagram *diagram)
{
    return painting_area(diagram->painting).width;
}

int diagram_height(const Diagram *diagram)
{
    return painting_area(diagram->painting).height;
}

GHashTable *diagram_marks_new(void)
{
    return g_hash_table_new(NULL, NULL);
}

void diagram_marks_add(GHashTable *marks, ElementId element, unsigned bits)
{
    bits |= GPOINTER_TO_UINT(g_hash_table_lookup(marks, GUINT_TO_POINTER(element)));
    g_hash_table_insert(marks, GUINT_TO_POINTER(element), GUINT_TO_POINTER(bits));
}

DiagramCell diagram_cell(const Diagram *diagram, const DiagramLook *look, int x, int y)
{
    return painting_cell(diagram->painting, look, (Point){x, y});
}

char *diagram_text(const Diagram *diagram, const DiagramLook *look)
{
    GString *text = g_string_new(NULL);
    for (int y = 0; y < diagram_height(diagram); y++) {
        gsize inked = text->len;
        for (int x = 0; x < diagram_width(diagram); x++) {
            DiagramCell cell = diagram_cell(diagram, look, x, y);
            g_string_append(text, cell.text);
            inked = cell.text[0] == ' ' ? inked : text->len;
        }
        g_string_append_c(g_string_truncate(text, inked), '\n');
    }
    return g_string_free(text, FALSE);
}

const GArray *diagram_legend(const Diagram *diagram)
{
    return diagram->legend;
}

const GArray *diagram_undrawn(const Diagram *diagram)
{
    return diagram->undrawn;
}
