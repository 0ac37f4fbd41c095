#include "core/export/footnotes.h"

#include "core/export/lettering.h"
#include "core/model/names.h"

enum { TAGGING_ROUNDS = 2 };

/* Of two labels that overlap, the later one gives way. */
static bool is_in_the_way(const Sheet *sheet, const SheetEdge *edge)
{
    Frame frame = edge->text.frame;
    if (!edge->text.block.height)
        return false;
    for (const SheetNode *node = sheet->nodes; node < sheet->nodes + sheet->node_count; node++)
        if (frames_overlap(frame, node->frame) ||
            (node->text.block.height && frames_overlap(frame, node->text.frame)))
            return true;
    for (const SheetEdge *other = sheet->edges; other < edge; other++)
        if (other->text.block.height && frames_overlap(frame, other->text.frame))
            return true;
    return false;
}

/* Returns whether there was any label to take out. */
static bool take_out_labels(Sheet *sheet, bool *noted)
{
    bool any = false;
    for (int i = 0; i < sheet->edge_count; i++)
        if (is_in_the_way(sheet, &sheet->edges[i])) {
            block_clear(&sheet->edges[i].text.block);
            any = noted[i] = true;
        }
    return any;
}

static void put_in_tags(Sheet *sheet, const bool *noted)
{
    for (int i = 0; i < sheet->edge_count; i++) {
        g_autofree char *tag = g_strdup_printf("(%d)", i + 1);
        if (noted[i] && !sheet->edges[i].text.block.height)
            block_add(&sheet->edges[i].text.block, tag, CELL_TAG);
    }
}

static void add_note(const Draft *draft, int index)
{
    const Element *edge = draft->edges->pdata[index];
    g_autofree char *name = element_name(draft->document, edge);
    g_autofree char *label = diagram_element_text(draft->document, edge);
    g_autofree char *raw = g_strdup_printf("(%d) %s: %s", index + 1, name, label);
    g_autofree char *line = text_clean(raw);
    block_add_wrapped(&draft->sheet->footer.block, line, CELL_UPDATE, FOOTER_WIDTH);
}

void footnotes_relieve(const Draft *draft)
{
    Sheet *sheet = draft->sheet;
    bool *noted = g_new0(bool, sheet->edge_count);
    for (int round = 0; take_out_labels(sheet, noted) && round < TAGGING_ROUNDS; round++) {
        put_in_tags(sheet, noted);
        lettering_place(sheet);
    }
    for (int i = 0; i < sheet->edge_count; i++)
        if (noted[i])
            add_note(draft, i);
    g_free(noted);
}
