#include "core/export/sheet.h"

#include "core/diagram/arrange.h"
#include "core/diagram/caption.h"
#include "core/diagram/id_index.h"
#include "core/export/clocks.h"
#include "core/export/draft.h"
#include "core/model/names.h"

#include <string.h>

enum { WRAP_WIDTH = 28, TAB_WIDTH = 4 };
enum { WHITE = 0xffffff, BLACK = 0 };

static void add_field(SheetText *text, const Element *element, const LabelPart *part)
{
    g_autofree char *line = caption_part_text(element, part);
    block_add_wrapped(&text->block, line, part->role, WRAP_WIDTH);
}

/* Pale, so that what is drawn on it stays legible in black and white. */
static uint32_t pale_colour(const Element *node)
{
    const char *text = element_text(node, FIELD_COLOUR);
    guint64 colour = WHITE;
    if (strlen(text) == strlen("#rrggbb"))
        g_ascii_string_to_unsigned(text + 1, 16, 0, WHITE, &colour, NULL);
    return WHITE - ((WHITE - colour) >> 2 & 0x3f3f3f);
}

static void write_node_text(SheetNode *node, const Document *document, const Element *element)
{
    g_autofree char *name = element_name(document, element);
    bool unnamed = !*element_text(element, FIELD_NAME) && *name == '_';
    TextBlock *block = &node->text.block;
    if (node->kind != ELEMENT_BRANCHPOINT && !unnamed) {
        g_autofree char *title = caption_node_name(document, element, G_MAXINT, false);
        block_add(block, title, CELL_NAME);
    }
    caption_add_whole_body(block, element);
}

static SheetNode node_new(const Document *document, const Element *element)
{
    bool solid = element->kind != ELEMENT_LOCATION && element->kind != ELEMENT_INSTANCE;
    SheetNode node = {
        .kind = element->kind,
        .element = element->id,
        .initial = element_reference(element->parent, FIELD_INITIAL) == element->id,
        .final = element_reference(element->parent, FIELD_FINAL) == element->id,
        .letter = caption_urgency_letter(element),
        .fill = solid ? BLACK : pale_colour(element),
    };
    write_node_text(&node, document, element);
    return node;
}

static void add_stray_edge(Sheet *sheet, const Document *document, const Element *edge)
{
    g_autofree char *name = element_name(document, edge);
    g_autofree char *label = diagram_element_text(document, edge);
    g_autofree char *raw = g_strdup_printf("Not drawn: %s %s", name, label);
    g_autofree char *line = text_clean(raw);
    block_add_wrapped(&sheet->footer.block, line, CELL_NOTE, FOOTER_WIDTH);
}

static void add_elements(Draft *draft, const Document *document, const Element *component)
{
    Sheet *sheet = draft->sheet;
    g_autoptr(GHashTable) index = g_hash_table_new(NULL, NULL);
    sheet->nodes = g_new(SheetNode, draft->placements->len);
    for (guint i = 0; i < draft->placements->len; i++) {
        ElementId id = g_array_index(draft->placements, Placement, i).node;
        sheet->nodes[sheet->node_count++] = node_new(document, document_find(document, id));
        id_index_set(index, id, (int)i);
    }
    g_autoptr(GPtrArray) edges = element_children(component, ELEMENT_EDGE);
    sheet->edges = g_new(SheetEdge, edges->len);
    for (guint i = 0; i < edges->len; i++) {
        const Element *element = edges->pdata[i];
        SheetEdge edge = {.source = id_index_get(index, element_reference(element, FIELD_SOURCE)),
                          .target = id_index_get(index, element_reference(element, FIELD_TARGET)),
                          .dashed = element_flag(element, FIELD_UNCONTROLLED),
                          .element = element->id};
        if (edge.source < 0 || edge.target < 0) {
            add_stray_edge(sheet, document, element);
            continue;
        }
        edge.path = g_array_new(FALSE, FALSE, sizeof(Spot));
        for (int part = 0; part < LABEL_PART_COUNT; part++)
            add_field(&edge.text, element, &label_parts[part]);
        sheet->edges[sheet->edge_count++] = edge;
        g_ptr_array_add(draft->edges, edges->pdata[i]);
    }
}

static void add_declarations(Sheet *sheet, const Element *component)
{
    g_autofree char *text = g_strchomp(g_strdup(element_text(component, FIELD_DECLARATIONS)));
    g_auto(GStrv) lines = g_strsplit(text + strspn(text, "\n"), "\n", -1);
    for (char **line = lines; *line; line++) {
        int indent = 0;
        for (const char *at = *line; *at == ' ' || *at == '\t'; at++)
            indent += *at == ' ' ? 1 : TAB_WIDTH - indent % TAB_WIDTH;
        g_autofree char *clean = text_clean(*line);
        TextBlock wrapped = {0};
        block_add_wrapped(&wrapped, clean, CELL_UPDATE, FOOTER_WIDTH);
        for (int i = 0; i < MAX(wrapped.height, 1); i++) {
            g_autofree char *indented =
                g_strdup_printf("%*s%s", MIN(indent, FOOTER_WIDTH) + (i ? TAB_WIDTH : 0), "",
                                wrapped.height ? wrapped.lines[i].text : "");
            block_add(&sheet->footer.block, g_strchomp(indented), CELL_UPDATE);
        }
        block_clear(&wrapped);
    }
}

Sheet *sheet_new(const Document *document, const Element *component, bool declarations)
{
    Sheet *sheet = g_new0(Sheet, 1);
    g_autoptr(GArray) placements = arrange_missing(component);
    g_autoptr(GPtrArray) edges = g_ptr_array_new();
    Draft draft = {document, sheet, placements, edges};
    g_autofree char *title = caption_component_title(component);
    block_add_wrapped(&sheet->title.block, title, CELL_NAME, FOOTER_WIDTH);
    sheet->name = text_clean(element_text(component, FIELD_NAME));
    add_elements(&draft, document, component);
    if (declarations)
        add_declarations(sheet, component);
    draft_lay_out(&draft);
    return sheet;
}

void sheet_free(Sheet *sheet)
{
    for (int i = 0; i < sheet->node_count; i++)
        block_clear(&sheet->nodes[i].text.block);
    for (int i = 0; i < sheet->edge_count; i++) {
        block_clear(&sheet->edges[i].text.block);
        g_array_unref(sheet->edges[i].path);
    }
    block_clear(&sheet->title.block);
    block_clear(&sheet->footer.block);
    clocks_free(sheet->clocks);
    g_free(sheet->name);
    g_free(sheet->nodes);
    g_free(sheet->edges);
    g_free(sheet);
}
