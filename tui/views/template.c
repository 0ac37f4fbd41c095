#include "tui/views/template.h"

#include "core/format/encoding.h"
#include "tui/views/template_filters.h"

#include <stdbool.h>
#include <string.h>

enum { DEEPEST = 32, MOST_TURNS = 20 * 1000 * 1000, MOST_BYTES = 256 << 20 };

/* Some text, and the tag after it. */
typedef struct {
    const char *text;
    size_t length;
    char sign; /* # ^ / ! as written; = for a value; 0 at the end */
    char *name;
    Filter *filter; /* or NULL */
    unsigned end;   /* of a section: the part that closes it */
    unsigned line;
} Part;

typedef struct Scope Scope;
struct Scope {
    json_t *value;
    const Scope *outer;
    size_t index, count; /* in a list; count is 0 outside one */
};

typedef struct {
    const char *name;
    Filter *usual;
    GArray *parts;
    GString *out;
    unsigned turns;
    GError **error;
} Filling;

G_GNUC_PRINTF(3, 4)
static bool refuse(const Filling *filling, unsigned line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_set_error(filling->error, G_MARKUP_ERROR, G_MARKUP_ERROR_PARSE, "%s:%u: %s", filling->name,
                line, message);
    return false;
}

static Part *part_at(const Filling *filling, unsigned index)
{
    return &g_array_index(filling->parts, Part, index);
}

static void clear_part(void *item)
{
    g_free(((Part *)item)->name);
}

static unsigned count_breaks(const char *from, const char *to)
{
    unsigned count = 0;
    for (; from < to; from++)
        count += *from == '\n' || (*from == '\r' && from[1] != '\n');
    return count;
}

static bool read_tag(const Filling *filling, Part *part, const char *from, const char *to)
{
    from += strspn(from, " ");
    part->sign = from < to && strchr("#^/!", *from) ? *from++ : '=';
    part->name = g_strndup(from, to - from);
    char *filter = part->sign == '=' ? strchr(part->name, '|') : NULL;
    if (filter)
        *filter++ = '\0';
    g_strstrip(part->name);
    if (filter)
        part->filter = filter_named(g_strstrip(filter));
    return !filter || part->filter ||
           refuse(filling, part->line, "there is no filter \"%.40s\"; use " FILTER_NAMES, filter);
}

/* A line with nothing but a tag that writes nothing is left out. Returns where the text goes on. */
static const char *drop_lone_line(Part *part, const char *start, const char *after)
{
    const char *left = part->text + part->length, *right = after + strspn(after, " \t");
    while (left > part->text && (left[-1] == ' ' || left[-1] == '\t'))
        left--;
    if (part->sign == '=' || (left > start && !strchr("\r\n", left[-1])) || !strchr("\r\n", *right))
        return after;
    part->length = left - part->text;
    right += *right == '\r';
    return right + (*right == '\n');
}

static bool split(Filling *filling, const char *text)
{
    unsigned line = 1;
    for (const char *at = text;;) {
        const char *open = strstr(at, "{{");
        /* In {{{name}}}, the outer braces are text. */
        while (open && open[2] == '{')
            open++;
        Part added = {at, open ? (size_t)(open - at) : strlen(at)};
        added.line = line += count_breaks(at, at + added.length);
        g_array_append_val(filling->parts, added);
        if (!open)
            return true;
        Part *part = part_at(filling, filling->parts->len - 1);
        const char *close = strstr(open, "}}");
        if (!close)
            return refuse(filling, line, "this {{ has no }}");
        if (!read_tag(filling, part, open + 2, close))
            return false;
        at = drop_lone_line(part, text, close + 2);
        line += count_breaks(open, at);
    }
}

static bool pair_sections(Filling *filling)
{
    Part *open[DEEPEST];
    unsigned depth = 0;
    for (unsigned i = 0; i < filling->parts->len; i++) {
        Part *part = part_at(filling, i);
        if (part->sign == '#' || part->sign == '^') {
            if (depth == DEEPEST)
                return refuse(filling, part->line, "more than %d sections are open", DEEPEST);
            open[depth++] = part;
        } else if (part->sign == '/' && !depth) {
            return refuse(filling, part->line, "{{/%.40s}} closes nothing", part->name);
        } else if (part->sign == '/') {
            if (!g_str_equal(open[--depth]->name, part->name))
                return refuse(filling, part->line, "{{/%.40s}} must come first, for line %u",
                              open[depth]->name, open[depth]->line);
            open[depth]->end = i;
        }
    }
    return !depth || refuse(filling, open[depth - 1]->line, "this section has no {{/%.40s}}",
                            open[depth - 1]->name);
}

/* Borrowed; NULL if there is no such name. */
static json_t *look_up(const Scope *scope, const char *name)
{
    if (g_str_equal(name, "."))
        return scope->value;
    for (; scope; scope = scope->outer) {
        if (scope->count && g_str_equal(name, "@first"))
            return json_boolean(scope->index == 0);
        if (scope->count && g_str_equal(name, "@last"))
            return json_boolean(scope->index + 1 == scope->count);
        if (json_object_get(scope->value, name))
            return json_object_get(scope->value, name);
    }
    return NULL;
}

static bool refuse_name(const Filling *filling, const Part *part, const Scope *scope)
{
    while (!json_is_object(scope->value) && scope->outer)
        scope = scope->outer;
    g_autoptr(GString) names = g_string_new(NULL);
    for (void *each = json_object_iter(scope->value); each;
         each = json_object_iter_next(scope->value, each))
        g_string_append_printf(names, "%s%s", names->len ? ", " : "", json_object_iter_key(each));
    return refuse(filling, part->line, "there is no \"%.40s\"; here there are %s", part->name,
                  names->str);
}

static bool write_value(Filling *filling, const Part *part, const json_t *value)
{
    if (json_is_array(value) || json_is_object(value))
        return refuse(filling, part->line, "\"%s\" has several parts; go through it with {{#%s}}",
                      part->name, part->name);
    g_autofree char *text = (part->filter ? part->filter : filling->usual)(value);
    if (!text)
        return refuse(filling, part->line,
                      "\"%s\" is more than a name, so say how to quote it: {{%s|FILTER}}, "
                      "with " FILTER_NAMES,
                      part->name, part->name);
    g_string_append(filling->out, text);
    return true;
}

static bool fill(Filling *filling, unsigned from, const Scope *scope);

static bool fill_section(Filling *filling, unsigned at, json_t *value, const Scope *scope)
{
    size_t count = json_array_size(value);
    bool empty = json_is_null(value) || json_is_false(value) || (json_is_array(value) && !count);
    if (part_at(filling, at)->sign == '^')
        return !empty || fill(filling, at + 1, scope);
    if (!count)
        return empty || fill(filling, at + 1, &(Scope){value, scope});
    for (size_t i = 0; i < count; i++)
        if (!fill(filling, at + 1, &(Scope){json_array_get(value, i), scope, i, count}))
            return false;
    return true;
}

/* Up to the end of the section that `from` is in. */
static bool fill(Filling *filling, unsigned from, const Scope *scope)
{
    for (unsigned at = from;; at++) {
        const Part *part = part_at(filling, at);
        g_string_append_len(filling->out, part->text, (gssize)part->length);
        if (++filling->turns > MOST_TURNS || filling->out->len > MOST_BYTES)
            return refuse(filling, part->line, "the result would be too long");
        if (!part->sign || part->sign == '/')
            return true;
        if (part->sign == '!')
            continue;
        json_t *value = look_up(scope, part->name);
        if (!value)
            return refuse_name(filling, part, scope);
        if (part->sign == '=' ? !write_value(filling, part, value)
                              : !fill_section(filling, at, value, scope))
            return false;
        at = part->sign == '=' ? at : part->end;
    }
}

static char *fill_all(Filling *filling, const char *text, json_t *data)
{
    g_autoptr(GArray) parts = filling->parts = g_array_new(FALSE, FALSE, sizeof(Part));
    g_array_set_clear_func(parts, clear_part);
    filling->out = g_string_new(NULL);
    bool filled =
        split(filling, text) && pair_sections(filling) && fill(filling, 0, &(Scope){data});
    return g_string_free(filling->out, !filled);
}

char *template_fill(const char *name, const char *text, size_t length, json_t *data, GError **error)
{
    Filling filling = {name, filter_none, .error = error};
    if (length && strlen(text) == length)
        return fill_all(&filling, after_byte_order_mark(text), data);
    refuse(&filling, 1, "%s",
           length ? "this is not plain text; save it as UTF-8" : "the template is empty");
    return NULL;
}

char *template_words(const char *text, json_t *data)
{
    return fill_all(&(Filling){"", filter_text}, text, data);
}
