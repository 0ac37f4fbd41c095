#include "tui/batch/results/delivery.h"

#include "tui/batch/results/destination.h"
#include "tui/batch/results/results_file.h"
#include "tui/batch/results/scoreboard.h"
#include "tui/batch/results/wanted.h"
#include "tui/workspace/words.h"

struct Delivery {
    const Options *options;
    bool several, in_words;
    WantedVerdicts *wanted; /* or NULL */
    FILE *results;          /* or NULL */
    Scoreboard *board;
};

Delivery *delivery_new(const Options *options, bool several)
{
    g_autoptr(WantedVerdicts) wanted = NULL;
    FILE *results = NULL;
    if (!destinations_check(options) ||
        (options->expect && !(wanted = wanted_read(options->expect))) ||
        (options->results && !(results = destination_open(options->results))))
        return NULL;
    if (results)
        results_file_begin(results);
    Delivery *delivery = g_new(Delivery, 1);
    *delivery = (Delivery){.options = options,
                           .several = several,
                           .in_words = destinations_on_stdout(options) == 0,
                           .wanted = g_steal_pointer(&wanted),
                           .results = results,
                           .board = scoreboard_new()};
    return delivery;
}

static void print_words(const Delivery *delivery, const json_t *record)
{
    g_autofree char *subject = record_subject(record);
    g_autofree char *verdict = record_in_words(record);
    g_autofree char *formula = one_line(record_text(record, "formula"));
    g_autofree char *effort = words_effort(
        &(Statistics){.stored = (uint64_t)json_integer_value(json_object_get(record, "stored")),
                      .seconds = record_seconds(record)});
    g_autoptr(GString) line = g_string_new(NULL);
    if (delivery->several)
        g_string_printf(line, "%s: ", subject);
    g_string_append_printf(line, "query %u: %s: %s", record_query(record), verdict, formula);
    if (record_status(record) != STATUS_INVALID && record_status(record) != STATUS_UNSUPPORTED)
        g_string_append_printf(line, "  (%s)", effort);
    print_line(stdout, "%s", line->str);
    if (*record_text(record, "message"))
        print_line(stdout, "  %s", record_text(record, "message"));
}

static void keep(Delivery *delivery, json_t *record)
{
    if (delivery->options->json && record_query(record))
        print_json(json_incref(record));
    if (delivery->results)
        results_file_add(delivery->results, record);
    /* Traces can be long, and only the JUnit report shows them. */
    if (!delivery->options->junit)
        json_object_del(record, "trace");
    scoreboard_add(delivery->board, record);
}

static void raise_problem(Delivery *delivery, json_t *problem)
{
    print_line(stderr, "%s", record_text(problem, "message"));
    keep(delivery, problem);
    json_decref(problem);
}

static bool add(Delivery *delivery, json_t *record, bool in_words)
{
    json_t *problem = delivery->wanted ? wanted_apply(delivery->wanted, record) : NULL;
    if (problem)
        raise_problem(delivery, problem);
    keep(delivery, record);
    in_words &= record_query(record) != 0;
    if (in_words)
        print_words(delivery, record);
    json_decref(record);
    return in_words;
}

bool delivery_add(Delivery *delivery, json_t *record)
{
    return add(delivery, record, delivery->in_words);
}

void delivery_add_quietly(Delivery *delivery, json_t *record)
{
    add(delivery, record, false);
}

static bool has_wanted(const GPtrArray *row)
{
    for (unsigned i = 0; i < row->len; i++)
        if (*record_text(row->pdata[i], "wanted"))
            return true;
    return false;
}

/* A model that lacks a query, or a run that was lost, must not pass. */
static void find_missing(Delivery *delivery, AnswerStatus status)
{
    const GPtrArray *rows = delivery->board->rows;
    for (unsigned r = 0; r < rows->len; r++) {
        const json_t *first = ((const GPtrArray *)rows->pdata[r])->pdata[0];
        unsigned query = record_query(first) ? wanted_missing(delivery->wanted, rows->pdata[r]) : 0;
        g_autofree char *subject = record_subject(first);
        if (query)
            raise_problem(delivery,
                          record_of_problem(first, status,
                                            "%s: error: %s wants a verdict for query %u, which "
                                            "was not run",
                                            subject, delivery->options->expect, query));
        else if (record_query(first) && !has_wanted(rows->pdata[r]))
            print_line(stderr, "%s: warning: %s has no verdict for this model", subject,
                       delivery->options->expect);
    }
}

static void append_counts(GString *line, unsigned total, const char *one, const char *many,
                          const unsigned *judged)
{
    static const ExitStatus order[] = {EXIT_FINE, EXIT_NOT_SATISFIED, EXIT_UNDECIDED, EXIT_INVALID};
    g_string_append_printf(line, "%u %s:", total, total == 1 ? one : many);
    for (size_t i = 0; i < G_N_ELEMENTS(order); i++)
        if (judged[order[i]] || order[i] == EXIT_FINE)
            g_string_append_printf(line, "%s %u %s", i ? "," : "", judged[order[i]],
                                   judgement_name(order[i]));
}

/* Counts the rows or, if there is only one, its records. */
static void print_summary(const Scoreboard *board)
{
    Score score = {0};
    unsigned rows[G_N_ELEMENTS(score.judged)] = {0};
    for (unsigned r = 0; r < board->rows->len; r++) {
        score = (Score){0};
        score_add(&score, board->rows->pdata[r]);
        rows[score.worst]++;
    }
    g_autoptr(GString) line = g_string_new(NULL);
    if (board->rows->len == 1 && score.queries == ((GPtrArray *)board->rows->pdata[0])->len)
        append_counts(line, score.queries, "query", "queries", score.judged);
    else
        append_counts(line, board->rows->len, "model", "models", rows);
    print_line(stdout, "%s", line->str);
}

static bool write_table(const char *path, const Scoreboard *board,
                        char *(*text_of)(const Scoreboard *))
{
    FILE *stream = path ? destination_open(path) : NULL;
    if (!stream)
        return !path;
    g_autofree char *text = text_of(board);
    fputs(text, stream);
    return destination_close(path, stream);
}

ExitStatus delivery_finish(Delivery *delivery, AnswerStatus if_missing)
{
    const Options *options = delivery->options;
    if (delivery->wanted && options->only->len == 0)
        find_missing(delivery, if_missing);
    if (delivery->in_words && (delivery->several || delivery->wanted))
        print_summary(delivery->board);
    bool written = write_table(options->csv, delivery->board, scoreboard_csv);
    written &= write_table(options->junit, delivery->board, scoreboard_junit);
    if (delivery->results) {
        results_file_end(delivery->results);
        written &= destination_close(options->results, delivery->results);
    }
    Score total = {0};
    for (unsigned r = 0; r < delivery->board->rows->len; r++)
        score_add(&total, delivery->board->rows->pdata[r]);
    wanted_free(delivery->wanted);
    scoreboard_free(delivery->board);
    g_free(delivery);
    return written ? total.worst : EXIT_INVALID;
}
