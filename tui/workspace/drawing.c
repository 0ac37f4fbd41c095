#include "tui/workspace/drawing.h"

#include "core/diagram/printout.h"
#include "core/export/figure.h"
#include "core/model/names.h"
#include "tui/workspace/row.h"

#include <errno.h>

static FigureFormat figure_format(DrawingFormat format)
{
    return format == DRAWING_SVG ? FIGURE_SVG : format == DRAWING_DOT ? FIGURE_DOT : FIGURE_TIKZ;
}

static void append_declarations(GString *text, const Element *component, bool ascii)
{
    g_auto(GStrv) lines = g_strsplit(element_text(component, FIELD_DECLARATIONS), "\n", -1);
    if (*lines)
        g_string_append_c(text, '\n');
    for (char **line = lines; *line; line++) {
        g_autofree char *safe = printable(*line);
        g_autofree char *shown = ascii ? g_str_to_ascii(safe, "C") : g_strdup(safe);
        g_string_append_printf(text, "%s\n", shown);
    }
}

char *drawing_text(const Document *document, const GPtrArray *components,
                   const DrawingOptions *options)
{
    if (options->format != DRAWING_TEXT) {
        FigureOptions figure = {figure_format(options->format), options->declarations};
        return figure_export_all(document, components, &figure);
    }
    GString *text = g_string_new(NULL);
    for (unsigned i = 0; i < components->len; i++) {
        g_autofree char *printout =
            printout_component(document, components->pdata[i], options->detail, &options->look);
        g_string_append_printf(text, "%s%s", i ? "\n" : "", printout);
        if (options->declarations)
            append_declarations(text, components->pdata[i], options->look.ascii);
    }
    return g_string_free(text, FALSE);
}

/* A name from the model can neither leave the folder nor take the file of another component. */
static char *file_stem(const Document *document, const Element *component, GHashTable *taken)
{
    g_autofree char *name = element_name(document, component);
    g_strcanon(name, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS, '_');
    char *stem = g_strdup(name);
    for (unsigned number = 2; g_hash_table_contains(taken, stem); number++) {
        g_free(stem);
        stem = g_strdup_printf("%s-%u", name, number);
    }
    g_hash_table_add(taken, g_strdup(stem));
    return stem;
}

bool drawing_write_folder(const Document *document, const GPtrArray *components,
                          const DrawingOptions *options, const char *folder, GError **error)
{
    if (g_mkdir_with_parents(folder, 0777) != 0) {
        g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(errno),
                    "cannot make the folder %s: %s", folder, g_strerror(errno));
        return false;
    }
    const char *extension =
        options->format == DRAWING_TEXT ? "txt" : figure_extension(figure_format(options->format));
    FigureOptions figure = {figure_format(options->format), options->declarations};
    g_auto(GStrv) figures =
        options->format == DRAWING_TEXT ? NULL : figure_export_each(document, components, &figure);
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned i = 0; i < components->len; i++) {
        g_autoptr(GPtrArray) one = g_ptr_array_new();
        g_ptr_array_add(one, components->pdata[i]);
        g_autofree char *stem = file_stem(document, components->pdata[i], taken);
        g_autofree char *path = g_strdup_printf("%s/%s.%s", folder, stem, extension);
        g_autofree char *text =
            figures ? g_strdup(figures[i]) : drawing_text(document, one, options);
        if (!g_file_set_contents(path, text, -1, error))
            return false;
    }
    return true;
}
