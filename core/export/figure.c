#include "core/export/figure.h"

#include "core/export/clocks.h"
#include "core/export/writers.h"

#include <math.h>

static const struct {
    const char *extension;
    void (*write)(GString *out, const GPtrArray *sheets);
} formats[] = {
    [FIGURE_SVG] = {"svg", svg_write},
    [FIGURE_DOT] = {"dot", dot_write},
    [FIGURE_TIKZ] = {"tex", tikz_write},
};

const char *figure_extension(FigureFormat format)
{
    return formats[format].extension;
}

static char *export_components(const Document *document, const Clocks *globals,
                               void *const *components, unsigned count,
                               const FigureOptions *options)
{
    g_autoptr(GPtrArray) sheets = g_ptr_array_new_with_free_func((GDestroyNotify)sheet_free);
    for (guint i = 0; i < count; i++) {
        Sheet *sheet = sheet_new(document, components[i], options->declarations);
        sheet->clocks = clocks_of_component(globals, components[i]);
        sheet->tagged = options->tagged;
        g_ptr_array_add(sheets, sheet);
    }
    GString *out = g_string_new(NULL);
    formats[options->format].write(out, sheets);
    return g_string_free(out, FALSE);
}

char *figure_export_all(const Document *document, const GPtrArray *components,
                        const FigureOptions *options)
{
    g_autoptr(Clocks) globals = clocks_of_model(document);
    return export_components(document, globals, components->pdata, components->len, options);
}

char **figure_export_each(const Document *document, const GPtrArray *components,
                          const FigureOptions *options)
{
    g_autoptr(Clocks) globals = clocks_of_model(document);
    char **files = g_new0(char *, components->len + 1);
    for (guint i = 0; i < components->len; i++)
        files[i] = export_components(document, globals, &components->pdata[i], 1, options);
    return files;
}

char *figure_export(const Document *document, const Element *component,
                    const FigureOptions *options)
{
    g_autoptr(GPtrArray) components = g_ptr_array_new();
    g_ptr_array_add(components, (gpointer)component);
    return figure_export_all(document, components, options);
}

Number number_text(double value)
{
    Number result;
    g_ascii_formatd(result.text, sizeof result.text, "%.10g", round(value * 10) / 10 + 0.0);
    return result;
}

Spot text_line_start(const SheetText *text, int line)
{
    int spare = text->flush_left ? 0 : text->block.width - text->block.lines[line].width;
    return (Spot){text->frame.left + spare * COLUMN_WIDTH / 2,
                  text->frame.top + line * LINE_HEIGHT + BASELINE};
}

void write_pieces(const Sheet *sheet, const TextLine *line, PieceWriter *write, void *output)
{
    if (line->role == CELL_NAME || line->role == CELL_NOTE) {
        write(output, line->text, false);
        return;
    }
    for (size_t offset = 0, length; line->text[offset]; offset += length) {
        bool is_clock;
        length = clocks_next_piece(sheet->clocks, line->text, offset, &is_clock);
        g_autofree char *piece = g_strndup(line->text + offset, length);
        write(output, piece, is_clock);
    }
}
