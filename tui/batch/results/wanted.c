#include "tui/batch/results/wanted.h"

#include "tui/batch/results/results_file.h"
#include "tui/views/json_values.h"
#include "tui/workspace/arguments.h"
#include "tui/workspace/row.h"
#include "tui/workspace/text_file.h"

#include <fnmatch.h>
#include <string.h>

typedef struct {
    char *absolute;    /* the model's path; NULL for every model */
    char *model;       /* as a line gave it, perhaps a pattern; else NULL */
    json_t *constants; /* that the run must set; may be NULL */
    unsigned query;
    char *verdict;
    char *formula; /* NULL if the file does not say */
} Wish;

struct WantedVerdicts {
    const char *path;
    GArray *wishes;
};

static void wish_clear(void *data)
{
    Wish *wish = data;
    g_free(wish->absolute);
    g_free(wish->model);
    json_decref(wish->constants);
    g_free(wish->verdict);
    g_free(wish->formula);
}

void wanted_free(WantedVerdicts *wanted)
{
    if (!wanted)
        return;
    g_array_unref(wanted->wishes);
    g_free(wanted);
}

/* As records spell it; NULL if it is none. */
static char *verdict_of(const char *text)
{
    g_autofree char *lower = g_ascii_strdown(text, -1);
    if (choice_index("satisfied|holds|true", lower) >= 0)
        return g_strdup("satisfied");
    if (choice_index("not-satisfied|not satisfied|fails|false", lower) >= 0)
        return g_strdup("not-satisfied");
    bool is_value = g_regex_match_simple(
        "^(?:(?:(?:[<>]=? *)?-?\\d++|unbounded|none|[[(] *-?(?:\\d+|inf) *, *-?(?:\\d+|inf) *[])])"
        "[, ]*+)++$",
        lower, 0, 0);
    return is_value || choice_index("error|unsupported|" ANY_VERDICT, lower) >= 0
               ? g_steal_pointer(&lower)
               : NULL;
}

static bool take_conditions(Wish *wish, const char *text)
{
    g_auto(GStrv) words = NULL;
    if (*text && !g_shell_parse_argv(text, NULL, &words, NULL))
        return false;
    for (char **word = words; word && *word; word++) {
        if (g_regex_match_simple("^\\w+=", *word, 0, 0)) {
            g_auto(GStrv) pair = g_strsplit(*word, "=", 2);
            json_set_text(wish->constants, pair[0], pair[1]);
        } else if (wish->model) {
            return false;
        } else {
            wish->model = g_strdup(*word);
            wish->absolute = g_canonicalize_filename(*word, NULL);
        }
    }
    return true;
}

static bool refuse_line(const WantedVerdicts *wanted, unsigned number, const char *line, int offset,
                        const char *message)
{
    print_line(stderr, "%s:%u:%ld: error: %s", wanted->path, number,
               g_utf8_strlen(line, offset) + 1, message);
    print_line(stderr, "    %.200s", line);
    return false;
}

static bool is_contradicted(const WantedVerdicts *wanted, const Wish *wish)
{
    for (const Wish *other = (const Wish *)(void *)wanted->wishes->data; other < wish; other++)
        if (other->query == wish->query && !g_strcmp0(other->model, wish->model) &&
            json_equal(other->constants, wish->constants) &&
            g_strcmp0(other->verdict, wish->verdict))
            return true;
    return false;
}

static bool read_wish(WantedVerdicts *wanted, const GRegex *shape, unsigned number,
                      const char *line)
{
    enum { CONDITIONS = 1, QUERY, VERDICT };
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(shape, line, 0, &match))
        return refuse_line(wanted, number, line, 0,
                           "expected a query's number and a verdict, as in \"2 not-satisfied\"");
    g_autofree char *conditions = g_match_info_fetch(match, CONDITIONS);
    g_autofree char *query = g_match_info_fetch(match, QUERY);
    g_autofree char *verdict = g_match_info_fetch(match, VERDICT);
    Wish fresh = {.constants = json_object(),
                  .query = (unsigned)g_ascii_strtoull(query, NULL, 10),
                  .verdict = verdict_of(g_strchomp(verdict))};
    g_array_append_val(wanted->wishes, fresh);
    Wish *wish = &g_array_index(wanted->wishes, Wish, wanted->wishes->len - 1);
    int query_at = 0, verdict_at = 0;
    g_match_info_fetch_pos(match, QUERY, &query_at, NULL);
    g_match_info_fetch_pos(match, VERDICT, &verdict_at, NULL);
    if (!take_conditions(wish, conditions))
        return refuse_line(wanted, number, line, 0,
                           "expected one model; put a name with blanks or quotes into \"...\"");
    if (!wish->query)
        return refuse_line(wanted, number, line, query_at, "queries are numbered from 1");
    if (!wish->verdict)
        return refuse_line(wanted, number, line, verdict_at,
                           "expected satisfied, not-satisfied, a value such as <=7, any, error or "
                           "unsupported");
    return !is_contradicted(wanted, wish) ||
           refuse_line(wanted, number, line, verdict_at, "an earlier line wants another verdict");
}

static bool read_lines(WantedVerdicts *wanted, const char *text)
{
    g_autoptr(GRegex) shape =
        g_regex_new("^[ \\t]*+(?:([^#]*?)[ \\t,;]++)?\?(\\d{1,9})[ \\t,;:]++([^#]+)", 0, 0, NULL);
    g_auto(GStrv) lines = g_strsplit_set(text, "\n", -1);
    for (unsigned i = 0; lines[i]; i++) {
        char first = g_strchomp(lines[i])[strspn(lines[i], " \t")];
        if (first && first != '#' && !read_wish(wanted, shape, i + 1, lines[i]))
            return false;
    }
    return true;
}

static char *absolute_model(const json_t *record)
{
    return g_canonicalize_filename(record_text(record, "model"), NULL);
}

static bool are_of_one_model(const GPtrArray *records)
{
    for (unsigned i = 1; i < records->len; i++)
        if (!g_str_equal(record_text(records->pdata[0], "model"),
                         record_text(records->pdata[i], "model")))
            return false;
    return true;
}

static bool read_results(WantedVerdicts *wanted, const char *text)
{
    g_autoptr(GPtrArray) records = results_file_read(wanted->path, text);
    bool for_every_model = are_of_one_model(records);
    for (unsigned i = 0; i < records->len; i++) {
        const json_t *record = records->pdata[i];
        Wish wish = {.absolute = for_every_model ? NULL : absolute_model(record),
                     .constants = json_incref(json_object_get(record, "set")),
                     .query = record_query(record),
                     .verdict = verdict_of(record_verdict(record)),
                     .formula = one_line(record_text(record, "formula"))};
        g_array_append_val(wanted->wishes, wish);
        if (wish.query && wish.verdict)
            continue;
        g_autofree char *subject = record_subject(record);
        if (wish.query)
            print_failure(wanted->path, "it has no verdict for query %u of %s: %s", wish.query,
                          subject, record_text(record, "message"));
        else
            print_failure(wanted->path, "it cannot say what is wanted: %s",
                          record_text(record, "message"));
        return false;
    }
    return true;
}

WantedVerdicts *wanted_read(const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *text = read_decoded(path, &error);
    if (!text) {
        print_line(stderr, "%s", error->message);
        return NULL;
    }
    WantedVerdicts *wanted = g_new(WantedVerdicts, 1);
    *wanted = (WantedVerdicts){path, g_array_new(FALSE, FALSE, sizeof(Wish))};
    g_array_set_clear_func(wanted->wishes, wish_clear);
    bool is_json = text[strspn(text, " \t\r\n")] == '{';
    bool read = is_json ? read_results(wanted, text) : read_lines(wanted, text);
    if (read && wanted->wishes->len)
        return wanted;
    if (read)
        print_failure(path, "there is no verdict in this file");
    wanted_free(wanted);
    return NULL;
}

static bool names_model(const Wish *wish, const char *path, const char *absolute)
{
    if (!wish->absolute || g_str_equal(wish->absolute, absolute))
        return true;
    const char *name = strrchr(absolute, '/') + 1;
    return wish->model && (g_str_equal(wish->model, name) || fnmatch(wish->model, path, 0) == 0 ||
                           fnmatch(wish->model, name, 0) == 0);
}

static bool applies(const Wish *wish, const json_t *record, const char *absolute)
{
    const char *name;
    json_t *value;
    json_object_foreach (wish->constants, name, value)
        if (!json_equal(value, json_object_get(json_object_get(record, "set"), name)))
            return false;
    return names_model(wish, record_text(record, "model"), absolute);
}

static size_t count_conditions(const Wish *wish)
{
    return (wish->absolute != NULL) + json_object_size(wish->constants);
}

json_t *wanted_apply(const WantedVerdicts *wanted, json_t *record)
{
    g_autofree char *formula = one_line(record_text(record, "formula"));
    g_autofree char *absolute = absolute_model(record);
    const Wish *best = NULL, *stale = NULL;
    json_object_del(record, "wanted");
    for (unsigned i = 0; i < wanted->wishes->len; i++) {
        const Wish *wish = &g_array_index(wanted->wishes, Wish, i);
        if (wish->query != record_query(record) || !applies(wish, record, absolute))
            continue;
        if (wish->formula && !g_str_equal(wish->formula, formula))
            stale = wish;
        else if (!best || count_conditions(wish) >= count_conditions(best))
            best = wish;
    }
    if (best)
        json_set_text(record, "wanted", best->verdict);
    if (best || !stale)
        return NULL;
    return record_of_problem(
        record, STATUS_INVALID, "%s: error: query %u is not the one that %s has a verdict for: %s",
        record_text(record, "model"), stale->query, wanted->path, stale->formula);
}

static bool has_query(const GPtrArray *row, unsigned query)
{
    for (unsigned i = 0; i < row->len; i++)
        if (record_query(row->pdata[i]) == query)
            return true;
    return false;
}

unsigned wanted_missing(const WantedVerdicts *wanted, const GPtrArray *row)
{
    g_autofree char *absolute = absolute_model(row->pdata[0]);
    unsigned lowest = 0;
    for (unsigned i = 0; i < wanted->wishes->len; i++) {
        const Wish *wish = &g_array_index(wanted->wishes, Wish, i);
        if ((!lowest || wish->query < lowest) && applies(wish, row->pdata[0], absolute) &&
            !has_query(row, wish->query))
            lowest = wish->query;
    }
    return lowest;
}
