#include "core/format/json_file.h"

#include "core/format/json_text.h"

#include <errno.h>
#include <sys/stat.h>

static Source *read_source(const char *path, int most_mib, GError **error)
{
    struct stat about;
    char *text = NULL;
    size_t length = 0;
    if (stat(path, &about) != 0)
        fail_in(error, FORMAT_ERROR_IO, path, "%s", g_strerror(errno));
    else if (!S_ISREG(about.st_mode))
        fail_in(error, FORMAT_ERROR_IO, path, "this is not a file");
    else if (about.st_size > (off_t)most_mib << 20)
        fail_in(error, FORMAT_ERROR_INVALID, path, "the file is larger than the limit of %d MiB",
                most_mib);
    else
        g_file_get_contents(path, &text, &length, error);
    g_autoptr(GBytes) bytes = text ? g_bytes_new_take(text, length) : NULL;
    return bytes ? source_new(path, bytes, error) : NULL;
}

json_t *json_file_read(const char *path, int most_mib, GError **error)
{
    g_autoptr(Source) source = read_source(path, most_mib, error);
    if (!source)
        return NULL;
    json_error_t mistake;
    json_t *root = json_loadb(source->text, source->length, 0, &mistake);
    if (!root && json_error_code(&mistake) == json_error_end_of_input_expected)
        fail_at(error, source, mistake.position - 1,
                "a second JSON value starts here; keep only one");
    else if (!root)
        json_text_fail(source, &mistake, error);
    return root;
}
