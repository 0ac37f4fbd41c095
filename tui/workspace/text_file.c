#include "tui/workspace/text_file.h"

#include "core/format/source.h"

#include <errno.h>
#include <stdio.h>

GString *read_whole_input(const char *path, GError **error)
{
    enum { MOST_MEBIBYTES = 64 };
    FILE *file = g_str_equal(path, "-") ? stdin : fopen(path, "rb");
    GString *text = g_string_new(NULL);
    char block[BUFSIZ];
    for (size_t size; file && text->len <= MOST_MEBIBYTES << 20 &&
                      (size = fread(block, 1, sizeof block, file)) > 0;)
        g_string_append_len(text, block, (gssize)size);
    int failure = !file || ferror(file) ? errno : 0;
    if (file && file != stdin)
        fclose(file);
    if (!failure && text->len <= MOST_MEBIBYTES << 20)
        return text;
    g_string_free(text, TRUE);
    if (failure)
        g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(failure), "cannot read %s: %s",
                    path, g_strerror(failure));
    else
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_INVAL, "%s is larger than %d MiB", path,
                    MOST_MEBIBYTES);
    return NULL;
}

char *read_decoded(const char *path, GError **error)
{
    g_autoptr(GString) text = read_whole_input(path, error);
    if (!text) {
        g_prefix_error(error, "tazone: error: ");
        return NULL;
    }
    g_autoptr(GBytes) bytes = g_string_free_to_bytes(g_steal_pointer(&text));
    g_autoptr(Source) source = source_new(path, bytes, error);
    return source ? text_with_unix_lines(source->text, source->length) : NULL;
}

bool export_write(const char *path, const char *text, GError **error)
{
    static const char *const model_endings[] = {".xml", ".xta", ".ta", ".q"};
    g_autofree char *lower = g_ascii_strdown(path, -1);
    for (size_t i = 0; i < G_N_ELEMENTS(model_endings); i++)
        if (g_str_has_suffix(lower, model_endings[i])) {
            g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_INVAL,
                        "%s is a name for a model or its queries; choose another ending", path);
            return false;
        }
    /* In place rather than by renaming, so that it may be a link, a pipe or /dev/stdout. */
    FILE *file = fopen(path, "w");
    bool written = file && fputs(text, file) >= 0;
    if (file && fclose(file) == 0 && written)
        return true;
    g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(errno), "cannot write %s: %s", path,
                g_strerror(errno));
    return false;
}
