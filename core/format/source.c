#include "core/format/source.h"

#include "core/format/encoding.h"

#include <assert.h>
#include <string.h>

G_DEFINE_QUARK(tazone_format_error, format_error)

typedef struct {
    Range range;
    char *text;
} Splice;

static void splice_clear(void *splice)
{
    g_free(((Splice *)splice)->text);
}

static bool fail(GError **error, FormatError code, FilePosition at, char *message)
{
    g_autofree char *path = g_filename_display_name(at.path);
    g_autofree char *place = g_strdup_printf(":%u:%u", at.line, at.column);
    g_autofree char *valid = g_utf8_make_valid(message, -1);
    g_set_error(error, FORMAT_ERROR, code, "%s%s: error: %s", path, at.line ? place : "", valid);
    g_free(message);
    return false;
}

bool fail_in(GError **error, FormatError code, const char *path, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return fail(error, code, (FilePosition){.path = path}, message);
}

bool fail_at(GError **error, const Source *source, size_t offset, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return fail(error, FORMAT_ERROR_INVALID, source_position(source, offset), message);
}

static bool decode(Source *source, GError **error)
{
    size_t size;
    const char *bytes = g_bytes_get_data(source->bytes, &size);
    bytes = bytes ? bytes : "";
    source->encoding = encoding_of(bytes, size);
    if (strcmp(source->encoding, "UTF-8") == 0) {
        g_clear_pointer(&source->encoding, g_free);
        source->text = g_string_free(g_string_new_len(bytes, (gssize)size), FALSE);
        source->length = size;
    } else {
        source->text =
            g_convert(bytes, (gssize)size, "UTF-8", source->encoding, NULL, &source->length, NULL);
    }
    if (!source->text)
        return fail_in(error, FORMAT_ERROR_INVALID, source->path,
                       "the file says that it is %s text, but cannot be read as that",
                       source->encoding);
    const char *start = after_byte_order_mark(source->text);
    source->marked = start != source->text;
    source->length -= start - source->text;
    memmove(source->text, start, source->length + 1);
    return true;
}

static void find_lines(Source *source)
{
    for (uint32_t at = 0; at <= source->length; at++) {
        g_array_append_val(source->line_starts, at);
        at += strcspn(source->text + at, "\r\n");
        at += source->text[at] == '\r' && source->text[at + 1] == '\n';
    }
}

/* 1, 2 or 3 for the first, middle and last of git's markers; 0 for any other line. */
static int conflict_marker(const char *line)
{
    static const char *const markers[] = {"<<<<<<< ", "=======", ">>>>>>> "};
    for (int i = 0; i < 3; i++)
        if (strncmp(line, markers[i], strlen(markers[i])) == 0)
            return i != 1 || strchr("\r\n", line[strlen(markers[i])]) ? i + 1 : 0;
    return 0;
}

/* Two markers in their order are enough: XML would pass over the last two as stray text, and read
 * both sides. One alone may be a comment's ornament. */
static bool check_conflicts(const Source *source, GError **error)
{
    uint32_t start = 0;
    int last = 0;
    for (unsigned i = 0; i < source->line_starts->len; i++) {
        uint32_t line = g_array_index(source->line_starts, uint32_t, i);
        int marker = conflict_marker(source->text + line);
        if (last && marker > last)
            return fail_at(error, source, start, "a merge conflict starts here; resolve it first");
        if (marker) {
            last = marker;
            start = line;
        }
    }
    return true;
}

static bool check_text(Source *source, GError **error)
{
    find_lines(source);
    const char *text = source->text, *end;
    if (!g_utf8_validate_len(text, source->length, &end))
        return fail_at(
            error, source, end - text,
            *end ? "this byte is not UTF-8; convert the file, as with iconv -f LATIN1 -t UTF-8"
                 : "a zero byte: this is not a text file, or is UTF-16 without a byte "
                   "order mark");
    return check_conflicts(source, error);
}

Source *source_new(const char *path, GBytes *bytes, GError **error)
{
    Source *source = g_new0(Source, 1);
    source->path = g_strdup(path);
    source->bytes = g_bytes_ref(bytes);
    source->line_starts = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    source->splices = g_array_new(FALSE, FALSE, sizeof(Splice));
    g_array_set_clear_func(source->splices, splice_clear);
    if (!decode(source, error) || !check_text(source, error)) {
        source_free(source);
        return NULL;
    }
    const char *line_end = source->text + strcspn(source->text, "\r\n");
    source->newline = *line_end != '\r' ? "\n" : line_end[1] == '\n' ? "\r\n" : "\r";
    return source;
}

void source_free(Source *source)
{
    if (!source)
        return;
    g_free(source->path);
    g_bytes_unref(source->bytes);
    g_free(source->encoding);
    g_free(source->text);
    g_array_unref(source->line_starts);
    g_array_unref(source->splices);
    g_free(source);
}

static unsigned line_of(const Source *source, size_t offset)
{
    unsigned low = 0, high = source->line_starts->len;
    while (high - low > 1) {
        unsigned middle = (low + high) / 2;
        *(g_array_index(source->line_starts, uint32_t, middle) <= offset ? &low : &high) = middle;
    }
    return low;
}

FilePosition source_position(const Source *source, size_t offset)
{
    unsigned line = line_of(source, offset);
    size_t start = g_array_index(source->line_starts, uint32_t, line);
    glong characters =
        g_utf8_strlen(source->text + start, (gssize)(MIN(offset, source->length) - start));
    return (FilePosition){source->path, line + 1, characters + 1};
}

bool source_can_hold(const Source *source, const char *text)
{
    if (!source->encoding || g_utf8_get_char(text) < 128)
        return true;
    g_autofree char *encoded =
        g_convert(text, g_utf8_next_char(text) - text, source->encoding, "UTF-8", NULL, NULL, NULL);
    return encoded != NULL;
}

char *text_with_unix_lines(const char *text, size_t length)
{
    char *copy = g_malloc(length + 1), *end = copy;
    for (size_t i = 0; i < length; i++)
        if (text[i] != '\n' || i == 0 || text[i - 1] != '\r')
            *end++ = text[i] == '\r' ? '\n' : text[i];
    *end = '\0';
    return copy;
}

char *source_slice(const Source *source, Range range)
{
    return text_with_unix_lines(source->text + range.start, range.end - range.start);
}

char *source_indentation(const Source *source, size_t offset)
{
    while (offset > 0 && !strchr("\r\n", source->text[offset - 1]))
        offset--;
    return g_strndup(source->text + offset, strspn(source->text + offset, " \t"));
}

size_t source_skip_space_back(const Source *source, size_t offset)
{
    while (offset > 0 && g_ascii_isspace(source->text[offset - 1]))
        offset--;
    return offset;
}

char *source_line_before(const Source *source, size_t offset)
{
    size_t start = g_array_index(source->line_starts, uint32_t, line_of(source, offset));
    if (start <= source_skip_space_back(source, offset))
        return g_strdup("");
    return g_strdup_printf("\n%.*s", (int)(offset - start), source->text + start);
}

void source_splice(Source *source, Range range, const char *text)
{
    Splice splice = {range, g_strdup(text)};
    g_array_append_val(source->splices, splice);
}

void source_insert(Source *source, size_t offset, const char *text)
{
    source_splice(source, (Range){offset, offset}, text);
}

void source_remove(Source *source, Range range)
{
    size_t blanks = strspn(source->text + range.end, " \t");
    if (strchr("\r\n", source->text[range.end + blanks]))
        range.start = source_skip_space_back(source, range.start);
    source_splice(source, (Range){range.start, range.end + blanks}, "");
}

static int compare_splices(const void *left, const void *right)
{
    Range a = ((const Splice *)left)->range, b = ((const Splice *)right)->range;
    if (a.start != b.start)
        return a.start < b.start ? -1 : 1;
    return a.end < b.end ? -1 : a.end > b.end;
}

static GString *spliced_text(Source *source)
{
    GString *text = g_string_sized_new(source->length);
    g_string_append(text, source->marked ? BYTE_ORDER_MARK : "");
    size_t copied = 0;
    g_array_sort(source->splices, compare_splices); /* stable */
    for (unsigned i = 0; i < source->splices->len; i++) {
        const Splice *splice = &g_array_index(source->splices, Splice, i);
        if (splice->range.start > copied)
            g_string_append_len(text, source->text + copied, splice->range.start - copied);
        for (const char *c = splice->text; *c; c++) {
            if (*c == '\n')
                g_string_append(text, source->newline);
            else
                g_string_append_c(text, *c);
        }
        copied = MAX(copied, splice->range.end);
    }
    assert(copied <= source->length);
    return g_string_append(text, source->text + copied);
}

GBytes *source_spliced(Source *source, GError **error)
{
    if (source->splices->len == 0)
        return g_bytes_ref(source->bytes);
    g_autoptr(GString) text = spliced_text(source);
    size_t size = text->len;
    g_autofree char *encoded =
        source->encoding
            ? g_convert(text->str, (gssize)text->len, source->encoding, "UTF-8", NULL, &size, NULL)
            : g_strdup(text->str);
    if (!encoded) {
        fail_in(error, FORMAT_ERROR_INVALID, source->path,
                "the file is %s text, which lacks a character that you typed; remove that, or save "
                "as XML",
                source->encoding);
        return NULL;
    }
    return g_bytes_new_take(g_steal_pointer(&encoded), size);
}
