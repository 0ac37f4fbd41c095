#include "tui/batch/results/results_file.h"

#include <string.h>

enum { RESULTS_VERSION = 1 };

void results_file_begin(FILE *stream)
{
    write_json(stream, json_pack("{ss si}", "format", RESULTS_FORMAT, "version", RESULTS_VERSION));
    fflush(stream);
}

void results_file_add(FILE *stream, const json_t *record)
{
    write_json(stream, json_incref((json_t *)record));
    fflush(stream);
}

void results_file_end(FILE *stream)
{
    write_json(stream, json_pack("{ss}", "end", RESULTS_FORMAT));
}

typedef struct {
    const char *path;
    GPtrArray *records;
    unsigned line;
    unsigned begun; /* the line on which the run that has not ended began, or 0 */
} Reader;

static void add_problem(Reader *reader, AnswerStatus status, unsigned line, const char *message)
{
    json_auto_t *file = record_new(reader->path, NULL);
    g_ptr_array_add(reader->records, record_of_problem(file, status, "%s:%u:1: error: %s",
                                                       reader->path, line, message));
}

static void leave_run(Reader *reader)
{
    if (reader->begun)
        add_problem(reader, STATUS_UNKNOWN, reader->begun,
                    "the run that starts here did not finish");
    reader->begun = 0;
}

/* Returns what is wrong with the line, or NULL. */
static const char *take_line(Reader *reader, const char *line)
{
    json_auto_t *object = json_loads(line, 0, NULL);
    if (g_str_equal(record_text(object, "format"), RESULTS_FORMAT)) {
        leave_run(reader);
        if (json_integer_value(json_object_get(object, "version")) != RESULTS_VERSION)
            return "these results are in the format of another version of tazone";
        reader->begun = reader->line;
    } else if (g_str_equal(record_text(object, "end"), RESULTS_FORMAT)) {
        reader->begun = 0;
    } else if (record_is_well_formed(object)) {
        g_ptr_array_add(reader->records, g_steal_pointer(&object));
    } else {
        return "this line is not from verify --results or --json, or it is cut short";
    }
    return NULL;
}

GPtrArray *results_file_read(const char *path, const char *text)
{
    Reader reader = {path, records_new()};
    g_auto(GStrv) lines = g_strsplit_set(text, "\n", -1);
    bool faulty = false;
    for (char **line = lines; *line; line++) {
        reader.line++;
        const char *fault = *g_strstrip(*line) ? take_line(&reader, *line) : NULL;
        if (fault && !faulty)
            add_problem(&reader, STATUS_INVALID, reader.line, fault);
        faulty |= fault != NULL;
    }
    leave_run(&reader);
    if (reader.records->len == 0)
        add_problem(&reader, STATUS_UNKNOWN, 1, "there is no result in this file");
    return reader.records;
}
