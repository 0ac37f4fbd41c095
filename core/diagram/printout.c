#include "core/diagram/printout.h"

#include "core/diagram/private.h"
#include "core/model/names.h"

typedef struct {
    const Document *document;
    const DiagramLook *look;
    const Diagram *diagram; /* NULL if there is no picture */
    GString *out;
} Printout;

static void add_line(Printout *printout, const char *line)
{
    g_autofree char *text = printout->look->ascii ? text_to_ascii(line) : g_strdup(line);
    g_string_append_printf(printout->out, "%s\n", text);
}

static bool shows_all_of(const Printout *printout, const Caption *caption)
{
    return !caption->shortened && (!printout->look->ascii || g_str_is_ascii(caption->whole));
}

static void append_remarks(const Printout *printout, GString *line, const Element *element)
{
    static const char *const words[] = {NULL, "current", "on the error path", "unreachable",
                                        "unknown"};
    GHashTable *table = printout->look->marks;
    unsigned marks =
        table ? GPOINTER_TO_UINT(g_hash_table_lookup(table, GUINT_TO_POINTER(element->id))) : 0;
    if (element_reference(element->parent, FIELD_INITIAL) == element->id)
        g_string_append(line, " (initial)");
    if (element_reference(element->parent, FIELD_FINAL) == element->id)
        g_string_append(line, " (final)");
    for (size_t bit = 0; bit < G_N_ELEMENTS(words); bit++)
        if (words[bit] && marks & 1U << bit)
            g_string_append_printf(line, " (%s)", words[bit]);
}

static void list_node(Printout *printout, const Element *element)
{
    const SceneNode *node =
        printout->diagram ? scene_node(printout->diagram->scene, element->id) : NULL;
    if (node && shows_all_of(printout, &node->caption))
        return;
    g_autofree char *text = diagram_element_text(printout->document, element);
    g_autoptr(GString) line = g_string_new("  ");
    g_string_append(line, text);
    append_remarks(printout, line, element);
    add_line(printout, line->str);
}

static void list_edge(Printout *printout, const Element *element)
{
    const SceneEdge *edge =
        printout->diagram ? scene_edge(printout->diagram->scene, element->id) : NULL;
    bool drawn = edge && edge->route.count;
    if (drawn && shows_all_of(printout, &edge->caption))
        return;
    g_autofree char *raw_name = element_name(printout->document, element);
    g_autofree char *name = text_clean(raw_name);
    g_autofree char *text = diagram_element_text(printout->document, element);
    g_autoptr(GString) line = g_string_new("  ");
    if (drawn && edge->caption.tag)
        g_string_append_printf(line, "#%d  ", edge->caption.tag);
    g_string_append_printf(line, "%s%s%s", name, *text ? ": " : "", text);
    if (printout->diagram && !drawn)
        g_string_append(line, " (not drawn)");
    append_remarks(printout, line, element);
    add_line(printout, line->str);
}

static void list_the_rest(Printout *printout, const Element *component)
{
    gsize before = printout->out->len;
    const GPtrArray *children = component->children;
    for (guint i = 0; i < children->len; i++)
        if (element_is_node(children->pdata[i]))
            list_node(printout, children->pdata[i]);
    for (guint i = 0; i < children->len; i++)
        if (((const Element *)children->pdata[i])->kind == ELEMENT_EDGE)
            list_edge(printout, children->pdata[i]);
    if (printout->out->len > before)
        g_string_insert_c(printout->out, (gssize)before, '\n');
}

char *printout_component(const Document *document, const Element *component, Detail detail,
                         const DiagramLook *look)
{
    g_autoptr(Diagram) diagram =
        diagram_is_huge(component)
            ? NULL
            : diagram_new(document,
                          &(DiagramRequest){.component = component->id, .detail = detail});
    Printout printout = {document, look, diagram, g_string_new(NULL)};
    g_autofree char *title = caption_component_title(component);
    add_line(&printout, title);
    if (diagram) {
        g_autofree char *picture = diagram_text(diagram, look);
        g_string_append_printf(printout.out, "\n%s", *picture ? picture : "No locations.\n");
    } else {
        add_line(&printout, "\nToo large for one picture. Its locations and edges:");
    }
    list_the_rest(&printout, component);
    return g_string_free(printout.out, FALSE);
}
