/* A tikzpicture that needs only \usepackage{tikz}, under any engine and font encoding. */
#include "core/export/curves.h"
#include "core/export/writers.h"

#include <string.h>

/* One pixel in TeX points: it makes a column as wide as a character of 8pt Computer Modern
 * typewriter. TeX cannot hold a length of 16384pt, so a larger picture is scaled down. */
static const double UNIT = 0.644, FONT_POINTS = 8, LARGEST = 16000;

typedef struct {
    GString *out;
    const Sheet *sheet;
    double scale;
} Tikz;

static void append_spot(const Tikz *tikz, const char *before, Spot spot)
{
    g_string_append_printf(tikz->out, "%s(%s,%s)", before, number_text(spot.x * tikz->scale).text,
                           number_text(spot.y * tikz->scale).text);
}

/* What pdfLaTeX sets without further packages: Latin letters that are a base and an accent. */
static bool is_plain_latin(gunichar c)
{
    static const gunichar ogonek = 0x328;
    gunichar base, accent;
    if (c < 0x100 && g_utf8_strchr("ÆØßæø", -1, c))
        return true;
    return c < 0x180 && g_unichar_decompose(c, &base, &accent) && accent && accent != ogonek;
}

static void append_character(GString *out, gunichar c)
{
    if (c == ' ')
        g_string_append(out, "\\ ");
    else if (c < 0x80 && strchr("\\{}$&#^_~%\"`", (int)c))
        g_string_append_printf(out, "\\symbol{%u}", c);
    else if (c < 0x80 && strchr("-<>,'!?:;", (int)c))
        g_string_append_printf(out, "%s%c{}", strchr("!?:;", (int)c) ? "\\string" : "", c);
    else if (c < 0x80 || is_plain_latin(c))
        g_string_append_unichar(out, c);
    else
        g_string_append_printf(out, "\\tazonechar{%04X}", c);
}

static void append_piece(void *out, const char *piece, bool is_clock)
{
    g_autofree char *composed = g_utf8_normalize(piece, -1, G_NORMALIZE_NFC);
    g_string_append(out, is_clock ? "\\underline{" : "");
    for (const char *at = composed; *at; at = g_utf8_next_char(at))
        append_character(out, g_utf8_get_char(at));
    g_string_append(out, is_clock ? "}" : "");
}

static void write_text(const Tikz *tikz, const SheetText *text)
{
    for (int i = 0; i < text->block.height; i++) {
        const TextLine *line = &text->block.lines[i];
        Spot at = text_line_start(text, i);
        at.x = text->flush_left ? at.x : frame_centre(text->frame).x;
        g_string_append_printf(tikz->out, "  \\node[%s%s]",
                               line->role == CELL_NAME   ? "name text"
                               : line->role == CELL_NOTE ? "note text"
                                                         : "code text",
                               text->flush_left ? ", anchor=base west" : "");
        append_spot(tikz, " at ", at);
        g_string_append(tikz->out, " {");
        write_pieces(tikz->sheet, line, append_piece, tikz->out);
        g_string_append(tikz->out, "};\n");
    }
}

static void start_shape(const Tikz *tikz, uint32_t fill)
{
    if (fill == 0 || fill == 0xffffff)
        g_string_append_printf(tikz->out, "  \\draw[fill=%s]", fill ? "white" : "black");
    else
        g_string_append_printf(tikz->out, "  \\draw[fill={rgb,255:red,%u;green,%u;blue,%u}]",
                               fill >> 16, fill >> 8 & 0xff, fill & 0xff);
}

static void write_circle(const Tikz *tikz, Spot centre, double radius, uint32_t fill)
{
    start_shape(tikz, fill);
    append_spot(tikz, " ", centre);
    g_string_append_printf(tikz->out, " circle (%s);\n", number_text(radius * tikz->scale).text);
}

static void finish_rectangle(const Tikz *tikz, Frame frame)
{
    append_spot(tikz, " ", (Spot){frame.left, frame.top});
    append_spot(tikz, " rectangle ", (Spot){frame.right, frame.bottom});
    g_string_append(tikz->out, ";\n");
}

static void write_node(const Tikz *tikz, const SheetNode *node)
{
    Spot centre = frame_centre(node->frame);
    if (node_is_round(node)) {
        write_circle(tikz, centre, node->frame.right - centre.x, node->fill);
    } else {
        start_shape(tikz, node->fill);
        finish_rectangle(tikz, node->frame);
    }
    if (node->initial)
        write_circle(tikz, centre, INNER_RADIUS, node->fill);
    if (node->final)
        write_circle(tikz, centre, FINAL_RADIUS, 0);
    if (*node->letter) {
        append_spot(tikz,
                    node->final ? "  \\node[code text, white] at " : "  \\node[code text] at ",
                    (Spot){centre.x, centre.y + LETTER_DROP});
        g_string_append_printf(tikz->out, " {%s};\n", node->letter);
    }
    write_text(tikz, &node->text);
}

static void write_edge(const Tikz *tikz, const SheetEdge *edge)
{
    const Spot *spots = &g_array_index(edge->path, Spot, 0);
    append_spot(tikz, edge->dashed ? "  \\draw[dashed] " : "  \\draw ", spots[0]);
    for (guint i = 0; i + 3 < edge->path->len; i += 3) {
        bool straight = spot_distance(spots[i], spots[i + 1]) == 0;
        if (!straight) {
            append_spot(tikz, " .. controls ", spots[i + 1]);
            append_spot(tikz, " and ", spots[i + 2]);
        }
        append_spot(tikz, straight ? " -- " : " .. ", spots[i + 3]);
    }
    Spot corners[3];
    curve_arrowhead(edge, corners);
    for (int i = 0; i < 3; i++)
        append_spot(tikz, i ? " -- " : ";\n  \\fill ", corners[i]);
    g_string_append(tikz->out, " -- cycle;\n");
}

static void start_picture(const Tikz *tikz)
{
    Number unit, size = number_text(FONT_POINTS * tikz->scale);
    g_ascii_formatd(unit.text, sizeof unit.text, "%.3f", UNIT);
    g_string_append_printf(tikz->out,
                           "\\begin{tikzpicture}[x=%spt, y=-%spt, line width=0.5pt,\n"
                           "    code text/.style={anchor=base, inner sep=0pt, "
                           "font=\\fontsize{%s}{%s}\\normalfont\\ttfamily},\n"
                           "    name text/.style={code text, "
                           "font=\\fontsize{%s}{%s}\\normalfont\\ttfamily\\bfseries},\n"
                           "    note text/.style={code text, "
                           "font=\\fontsize{%s}{%s}\\normalfont\\ttfamily\\itshape}]\n",
                           unit.text, unit.text, size.text, size.text, size.text, size.text,
                           size.text, size.text);
}

static void write_sheet(GString *out, const Sheet *sheet)
{
    Tikz tikz = {out, sheet, MIN(1, LARGEST / MAX(sheet->width, sheet->height))};
    start_picture(&tikz);
    write_text(&tikz, &sheet->title);
    for (int i = 0; i < sheet->edge_count; i++)
        write_edge(&tikz, &sheet->edges[i]);
    for (int i = 0; i < sheet->edge_count; i++) {
        if (!sheet->edges[i].text.block.height)
            continue;
        g_string_append(out, "  \\fill[white]");
        finish_rectangle(&tikz, frame_grow(sheet->edges[i].text.frame, 1));
        write_text(&tikz, &sheet->edges[i].text);
    }
    for (int i = 0; i < sheet->node_count; i++)
        write_node(&tikz, &sheet->nodes[i]);
    write_text(&tikz, &sheet->footer);
    g_string_append(out, "\\end{tikzpicture}\n");
}

void tikz_write(GString *out, const GPtrArray *sheets)
{
    g_string_append(out, "% Needs \\usepackage{tikz}.\n");
    gsize preamble_end = out->len;
    for (guint i = 0; i < sheets->len; i++) {
        g_string_append(out, i ? "\n" : "");
        write_sheet(out, sheets->pdata[i]);
    }
    if (strstr(out->str, "\\tazonechar"))
        g_string_insert(out, (gssize)preamble_end,
                        "% With a font that has them: \\newcommand\\tazonechar[1]{\\symbol{\"#1}}\n"
                        "\\providecommand\\tazonechar[1]{\\resizebox{1em}{!}{U+#1}}%\n");
}
