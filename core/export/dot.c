/* Graphviz counts in points with y upwards. Everything has its position, and the layout engine
 * "nop2" keeps it; without that line any other engine lays the graph out afresh. */
#include "core/export/writers.h"

typedef struct {
    GString *out;
    const Sheet *sheet;
    guint index;
    double top;
} Dot;

static void append_spot(const Dot *dot, Spot spot)
{
    g_string_append_printf(dot->out, "%s,%s", number_text(spot.x).text,
                           number_text(dot->top - spot.y).text);
}

static void append_position(const Dot *dot, const char *attribute, Spot spot)
{
    g_string_append_printf(dot->out, ", %s=\"", attribute);
    append_spot(dot, spot);
    g_string_append_c(dot->out, '"');
}

/* Graphviz expands \N and the like even inside an HTML-like label. */
static void append_piece(void *out, const char *piece, bool is_clock)
{
    g_autofree char *markup = g_markup_escape_text(piece, -1);
    g_autoptr(GString) text = g_string_new(markup);
    g_string_replace(text, "\\", "\\\\", 0);
    g_string_replace(text, "]", "&#93;", 0);
    g_string_append_printf(out, is_clock ? "<U>%s</U>" : "%s", text->str);
}

static void append_label(const Dot *dot, const char *attribute, const SheetText *text)
{
    g_string_append_printf(dot->out, ", %s=<", attribute);
    for (int i = 0; i < text->block.height; i++) {
        const TextLine *line = &text->block.lines[i];
        char style = line->role == CELL_NAME ? 'B' : line->role == CELL_NOTE ? 'I' : '\0';
        style = *line->text ? style : '\0';
        if (style)
            g_string_append_printf(dot->out, "<%c>", style);
        write_pieces(dot->sheet, line, append_piece, dot->out);
        if (style)
            g_string_append_printf(dot->out, "</%c>", style);
        g_string_append(dot->out, *line->text ? "" : " ");
        if (text->flush_left || i + 1 < text->block.height)
            g_string_append(dot->out, text->flush_left ? "<BR ALIGN=\"LEFT\"/>" : "<BR/>");
    }
    g_string_append_c(dot->out, '>');
}

static void write_block(const Dot *dot, const char *name, const SheetText *text)
{
    if (!text->block.height)
        return;
    g_string_append_printf(dot->out, "  %s%u [shape=plain, fixedsize=false, style=solid", name,
                           dot->index);
    append_position(dot, "pos", frame_centre(text->frame));
    append_label(dot, "label", text);
    g_string_append(dot->out, "];\n");
}

static void append_inches(const Dot *dot, const char *attribute, double points)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append_printf(dot->out, ", %s=%s", attribute,
                           g_ascii_formatd(text, sizeof text, "%.3f", points / 72));
}

static void write_node(const Dot *dot, int index)
{
    /* A second periphery is drawn this far outside the shape. */
    static const double periphery_gap = 4;
    const SheetNode *node = &dot->sheet->nodes[index];
    bool ringed = node->initial || node->final;
    Frame frame = frame_grow(node->frame, ringed ? -periphery_gap : 0);
    g_string_append_printf(dot->out, "  n%u_%d [shape=%s, fillcolor=\"#%06x\"", dot->index, index,
                           node_is_round(node) ? "circle" : "box", node->final ? 0 : node->fill);
    append_position(dot, "pos", frame_centre(frame));
    append_inches(dot, "width", frame.right - frame.left);
    append_inches(dot, "height", frame.bottom - frame.top);
    g_string_append(dot->out, ringed ? ", peripheries=2" : "");
    g_string_append(dot->out, node->final ? ", fontcolor=white" : "");
    if (*node->letter)
        g_string_append_printf(dot->out, ", label=%s", node->letter);
    if (node->text.block.height && node->kind == ELEMENT_INSTANCE) {
        append_label(dot, "label", &node->text);
    } else if (node->text.block.height) {
        append_label(dot, "xlabel", &node->text);
        append_position(dot, "xlp", frame_centre(node->text.frame));
    }
    g_string_append(dot->out, "];\n");
}

static void write_edge(const Dot *dot, const SheetEdge *edge)
{
    g_string_append_printf(dot->out, "  n%u_%d -> n%u_%d [pos=\"e,", dot->index, edge->source,
                           dot->index, edge->target);
    append_spot(dot, edge->tip);
    for (guint i = 0; i < edge->path->len; i++) {
        g_string_append_c(dot->out, ' ');
        append_spot(dot, g_array_index(edge->path, Spot, i));
    }
    g_string_append(dot->out, edge->dashed ? "\", style=dashed" : "\"");
    if (edge->text.block.height) {
        append_label(dot, "label", &edge->text);
        append_position(dot, "lp", frame_centre(edge->text.frame));
    }
    g_string_append(dot->out, "];\n");
}

void dot_write(GString *out, const GPtrArray *sheets)
{
    g_string_append(out, "digraph automata {\n"
                         "  layout=nop2; // Remove this line to let Graphviz arrange the graph.\n"
                         "  node [fontname=Courier, fontsize=11, style=filled, fixedsize=shape, "
                         "label=\"\"];\n"
                         "  edge [fontname=Courier, fontsize=11, arrowsize=0.8];\n");
    Dot dot = {.out = out};
    for (guint i = 0; i < sheets->len; i++)
        dot.top += ((const Sheet *)sheets->pdata[i])->height;
    for (; dot.index < sheets->len; dot.index++) {
        dot.sheet = sheets->pdata[dot.index];
        write_block(&dot, "title", &dot.sheet->title);
        for (int i = 0; i < dot.sheet->node_count; i++)
            write_node(&dot, i);
        for (int i = 0; i < dot.sheet->edge_count; i++)
            write_edge(&dot, &dot.sheet->edges[i]);
        write_block(&dot, "footer", &dot.sheet->footer);
        dot.top -= dot.sheet->height;
    }
    g_string_append(out, "}\n");
}
