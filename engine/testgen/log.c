#include "engine/testgen/log.h"

#include "core/format/encoding.h"

#include <string.h>

Log *log_new(int64_t ticks_per_unit)
{
    Log log = {g_array_new(FALSE, FALSE, sizeof(LogEntry)),
               g_array_new(FALSE, FALSE, sizeof(Reading)), ticks_per_unit};
    return g_memdup2(&log, sizeof log);
}

void log_free(Log *log)
{
    if (!log)
        return;
    g_array_unref(log->entries);
    g_array_unref(log->readings);
    g_free(log);
}

/* The functions that read a part return NULL, or what is wrong with it. */

/* `times` has a Billionths for each entry: the ticks are known only at the end. */
static char *read_time(Log *log, GArray *times, const char *word)
{
    Billionths time = 0;
    char *wrong = log_clock_read(&log->clock, word, &time);
    if (!wrong && times->len && time < g_array_index(times, Billionths, times->len - 1))
        wrong = g_strdup_printf("the time %.40s is before that of line %u; times count from the "
                                "start, not from the last event",
                                word, log_entry(log, times->len - 1)->line);
    g_array_append_val(times, time);
    return wrong;
}

static char *read_event(const Boundary *boundary, char *word, LogEntry *entry)
{
    if (g_ascii_isdigit(*word))
        return g_strdup_printf("\"%.40s\" is no channel; write a time as 2.5, not 2,5, and a value "
                               "as NAME=VALUE",
                               word);
    if (entry->channel >= 0 || entry->reading_count)
        return g_strdup_printf("\"%.40s\" is too much: a line has a time, one channel, and any "
                               "NAME=VALUE",
                               word);
    char *last = word + strlen(word) - 1;
    if (*last == '?' || *last == '!') {
        entry->direction = *last == '?' ? DIRECTION_INPUT : DIRECTION_OUTPUT;
        *last = '\0';
    }
    entry->channel = boundary_channel(boundary, word);
    return entry->channel < 0 ? g_strdup_printf("the model has no channel \"%.40s\"", word) : NULL;
}

static char *read_value(const Boundary *boundary, Log *log, char *word, LogEntry *entry)
{
    char *text = strchr(word, '=');
    *text++ = '\0';
    gint64 value = !g_ascii_strcasecmp(text, "true");
    if (!*word || (!value && g_ascii_strcasecmp(text, "false") != 0 &&
                   !g_ascii_string_to_signed(text, 10, INT32_MIN, INT32_MAX, &value, NULL)))
        return g_strdup_printf(
            "write NAME=VALUE, with a whole number, true or false; not \"%.40s=%.40s\"", word,
            text);
    Reading reading = {boundary_cell(boundary, word), (int32_t)value};
    if (reading.cell < 0)
        return g_strdup_printf("the model has no integer or boolean variable \"%.40s\"", word);
    g_array_append_val(log->readings, reading);
    entry->reading_count++;
    return NULL;
}

/* What a spreadsheet leaves in a cell, such as #N/A or #DIV/0!, must not hide the rest of a line.
 */
static bool starts_comment(const char *text)
{
    return *text == '#' &&
           !g_regex_match_simple("^#(N/A|DIV/0!|NAME\\?|(NULL|NUM|REF|VALUE)!|#+\"?[,;])", text,
                                 G_REGEX_RAW, 0);
}

/* Cuts out the next field. A comma inside brackets, as in Node(1,2).n, is part of it. */
static char *next_word(char **rest)
{
    static const char SEPARATORS[] = " \t,;\"";
    char *word = *rest + strspn(*rest, SEPARATORS), *end = word;
    if (!*word || starts_comment(word))
        return NULL;
    for (int depth = 0; *end && (depth > 0 || !strchr(SEPARATORS, *end)); end++)
        depth += (*end == '(') - (*end == ')');
    *rest = end + (*end != '\0');
    *end = '\0';
    return word;
}

/* "timeout" may be an event that has lost its time. */
static bool starts_heading(const Boundary *boundary, const char *word)
{
    return !g_ascii_strncasecmp(word, "time", strlen("time")) &&
           (!word[strlen("time")] || boundary_channel(boundary, word) < 0);
}

static void drop_spaces_round_equals(char *line)
{
    char *kept = line;
    for (const char *at = line; *at;) {
        size_t spaces = strspn(at, " ");
        if (at[spaces] == '=' || (kept > line && kept[-1] == '='))
            at += spaces;
        for (size_t count = MAX(strspn(at, " "), 1); count && *at; count--)
            *kept++ = *at++;
    }
    *kept = '\0';
}

static char *read_line(const Boundary *boundary, Log *log, GArray *times, char *rest, unsigned line)
{
    drop_spaces_round_equals(rest);
    char *word = next_word(&rest);
    if (!word || (!log->entries->len && starts_heading(boundary, word)))
        return NULL;
    LogEntry entry = {0, NO_EVENT, DIRECTION_EITHER, log->readings->len, .line = line};
    char *wrong = read_time(log, times, word);
    while (!wrong && (word = next_word(&rest)))
        wrong = strchr(word, '=') ? read_value(boundary, log, word, &entry)
                                  : read_event(boundary, word, &entry);
    g_array_append_val(log->entries, entry);
    return wrong;
}

/* A count that is cut short here is still far more than a follower takes. */
static int64_t ticks_of(const Log *log, Billionths length)
{
    return (int64_t)MIN(length / log->clock.tick, INT64_MAX / 4);
}

Log *log_parse(const Boundary *boundary, const LogTiming *timing, const char *text, size_t length,
               unsigned *line, char **reason)
{
    g_autoptr(Log) log = log_new(1);
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(Billionths));
    *line = 0;
    if ((*reason = log_clock_init(&log->clock, timing)))
        return NULL;
    *line = 1;
    *reason = strlen(text) < length ? g_strdup("this is not plain text; save it as UTF-8") : NULL;
    for (const char *at = after_byte_order_mark(text); !*reason && *at; *line += !*reason) {
        size_t size = strcspn(at, "\r\n");
        g_autofree char *copy = g_strndup(at, size);
        *reason = read_line(boundary, log, times, copy, *line);
        at += size;
        at += *at == '\r';
        at += *at == '\n';
    }
    if (!*reason && !log->entries->len) {
        *line = 1;
        *reason = g_strdup("the log is empty");
    }
    if (*reason)
        return NULL;
    for (unsigned i = 0; i < times->len; i++)
        log_entry(log, i)->time = ticks_of(log, g_array_index(times, Billionths, i));
    log->ticks_per_unit = ticks_of(log, log->clock.unit);
    log->tolerance = ticks_of(log, log->clock.tolerance);
    return g_steal_pointer(&log);
}
