/* A figure as SVG. */
#include "core/export/curves.h"
#include "core/export/writers.h"

#include <libxml/xmlwriter.h>

typedef struct {
    xmlTextWriter *xml;
    const Sheet *sheet;
} Svg;

static void start(const Svg *svg, const char *name)
{
    xmlTextWriterStartElement(svg->xml, BAD_CAST name);
}

static void set(const Svg *svg, const char *name, const char *value)
{
    xmlTextWriterWriteAttribute(svg->xml, BAD_CAST name, BAD_CAST value);
}

static void set_number(const Svg *svg, const char *name, double value)
{
    set(svg, name, number_text(value).text);
}

static void add_text(const Svg *svg, const char *text)
{
    xmlTextWriterWriteString(svg->xml, BAD_CAST text);
}

/* The writer's own indentation would put blanks inside text elements. */
static void finish(const Svg *svg)
{
    xmlTextWriterEndElement(svg->xml);
    add_text(svg, "\n");
}

static void set_fill(const Svg *svg, uint32_t colour)
{
    xmlTextWriterWriteFormatAttribute(svg->xml, BAD_CAST "fill", "#%06x", colour);
}

static void start_rectangle(const Svg *svg, Frame frame, uint32_t fill)
{
    start(svg, "rect");
    set_number(svg, "x", frame.left);
    set_number(svg, "y", frame.top);
    set_number(svg, "width", frame.right - frame.left);
    set_number(svg, "height", frame.bottom - frame.top);
    set_fill(svg, fill);
}

static void write_circle(const Svg *svg, Spot centre, double radius, uint32_t fill)
{
    start(svg, "circle");
    set_number(svg, "cx", centre.x);
    set_number(svg, "cy", centre.y);
    set_number(svg, "r", radius);
    set_fill(svg, fill);
    set(svg, "stroke", "#000");
    finish(svg);
}

static void write_piece(void *output, const char *piece, bool is_clock)
{
    const Svg *svg = output;
    if (is_clock) {
        start(svg, "tspan");
        set(svg, "text-decoration", "underline");
    }
    add_text(svg, piece);
    if (is_clock)
        xmlTextWriterEndElement(svg->xml);
}

static void write_text(Svg *svg, const SheetText *text)
{
    for (int i = 0; i < text->block.height; i++) {
        const TextLine *line = &text->block.lines[i];
        Spot at = text_line_start(text, i);
        start(svg, "text");
        set_number(svg, "x", at.x);
        set_number(svg, "y", at.y);
        if (line->role == CELL_NAME)
            set(svg, "font-weight", "bold");
        if (line->role == CELL_NOTE)
            set(svg, "font-style", "italic");
        if (*line->text == ' ')
            set(svg, "xml:space", "preserve");
        write_pieces(svg->sheet, line, write_piece, svg);
        finish(svg);
    }
}

static void write_node(Svg *svg, const SheetNode *node)
{
    Spot centre = frame_centre(node->frame);
    if (node_is_round(node)) {
        write_circle(svg, centre, node->frame.right - centre.x, node->fill);
    } else {
        start_rectangle(svg, node->frame, node->fill);
        set(svg, "stroke", "#000");
        finish(svg);
    }
    if (node->initial)
        write_circle(svg, centre, INNER_RADIUS, node->fill);
    if (node->final)
        write_circle(svg, centre, FINAL_RADIUS, 0);
    if (*node->letter) {
        start(svg, "text");
        set_number(svg, "x", centre.x - COLUMN_WIDTH / 2);
        set_number(svg, "y", centre.y + LETTER_DROP);
        set_fill(svg, node->final ? 0xffffff : 0);
        add_text(svg, node->letter);
        finish(svg);
    }
    write_text(svg, &node->text);
}

static void append_spot(GString *data, const char *command, Spot spot)
{
    g_string_append_printf(data, "%s%s,%s", command, number_text(spot.x).text,
                           number_text(spot.y).text);
}

static void write_edge(const Svg *svg, const SheetEdge *edge)
{
    g_autoptr(GString) data = g_string_new(NULL);
    for (guint i = 0; i < edge->path->len; i++)
        append_spot(data, !i ? "M" : i % 3 == 1 ? " C" : " ", g_array_index(edge->path, Spot, i));
    start(svg, "path");
    set(svg, "d", data->str);
    set(svg, "fill", "none");
    set(svg, "stroke", "#000");
    if (edge->dashed)
        set(svg, "stroke-dasharray", "4 3");
    finish(svg);
    Spot corners[3];
    curve_arrowhead(edge, corners);
    g_string_truncate(data, 0);
    for (int i = 0; i < 3; i++)
        append_spot(data, i ? " " : "", corners[i]);
    start(svg, "polygon");
    set(svg, "points", data->str);
    finish(svg);
}

static void start_group(const Svg *svg, const char *kind, ElementId element)
{
    if (!svg->sheet->tagged)
        return;
    start(svg, "g");
    set(svg, "class", kind);
    set_number(svg, "data-element", element);
}

static void finish_group(const Svg *svg)
{
    if (svg->sheet->tagged)
        finish(svg);
}

static void write_sheet(Svg *svg, double top)
{
    const Sheet *sheet = svg->sheet;
    start(svg, "g");
    xmlTextWriterWriteFormatAttribute(svg->xml, BAD_CAST "transform", "translate(0 %s)",
                                      number_text(top).text);
    add_text(svg, "\n");
    write_text(svg, &sheet->title);
    for (int i = 0; i < sheet->edge_count; i++) {
        start_group(svg, "edge", sheet->edges[i].element);
        write_edge(svg, &sheet->edges[i]);
        finish_group(svg);
    }
    for (int i = 0; i < sheet->edge_count; i++) {
        if (!sheet->edges[i].text.block.height)
            continue;
        start_group(svg, "label", sheet->edges[i].element);
        start_rectangle(svg, frame_grow(sheet->edges[i].text.frame, 1), 0xffffff);
        finish(svg);
        write_text(svg, &sheet->edges[i].text);
        finish_group(svg);
    }
    for (int i = 0; i < sheet->node_count; i++) {
        start_group(svg, "node", sheet->nodes[i].element);
        write_node(svg, &sheet->nodes[i]);
        finish_group(svg);
    }
    write_text(svg, &sheet->footer);
    finish(svg);
}

static void start_picture(const Svg *svg, const GPtrArray *sheets)
{
    Frame all = {0};
    g_autoptr(GString) title = g_string_new(NULL);
    for (guint i = 0; i < sheets->len; i++) {
        const Sheet *sheet = sheets->pdata[i];
        all.right = MAX(all.right, sheet->width);
        all.bottom += sheet->height;
        g_string_append_printf(title, "%s%s", i ? ", " : "", sheet->name);
    }
    start(svg, "svg");
    set(svg, "xmlns", "http://www.w3.org/2000/svg");
    set_number(svg, "width", all.right);
    set_number(svg, "height", all.bottom);
    xmlTextWriterWriteFormatAttribute(svg->xml, BAD_CAST "viewBox", "0 0 %s %s",
                                      number_text(all.right).text, number_text(all.bottom).text);
    set(svg, "font-family",
        "'DejaVu Sans Mono', Menlo, 'Liberation Mono', 'Courier New', monospace");
    set_number(svg, "font-size", FONT_SIZE);
    add_text(svg, "\n");
    start(svg, "title");
    add_text(svg, title->str);
    finish(svg);
    start_rectangle(svg, all, 0xffffff);
    finish(svg);
}

void svg_write(GString *out, const GPtrArray *sheets)
{
    xmlBuffer *buffer = xmlBufferCreate();
    xmlBufferSetAllocationScheme(buffer, XML_BUFFER_ALLOC_DOUBLEIT);
    Svg svg = {xmlNewTextWriterMemory(buffer, 0), NULL};
    xmlTextWriterStartDocument(svg.xml, NULL, "UTF-8", NULL);
    start_picture(&svg, sheets);
    double top = 0;
    for (guint i = 0; i < sheets->len; i++) {
        svg.sheet = sheets->pdata[i];
        write_sheet(&svg, top);
        top += svg.sheet->height;
    }
    xmlTextWriterEndDocument(svg.xml);
    xmlFreeTextWriter(svg.xml);
    g_string_append(out, (const char *)xmlBufferContent(buffer));
    xmlBufferFree(buffer);
}
