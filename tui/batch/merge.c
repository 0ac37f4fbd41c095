/* `tazone merge`: the results of several runs, delivered as if they were one. */
#include "tui/batch/batch.h"

#include "tui/batch/results/delivery.h"
#include "tui/batch/results/destination.h"
#include "tui/batch/results/results_file.h"
#include "tui/batch/results/scoreboard.h"
#include "tui/workspace/text_file.h"

#include <unistd.h>

static void add_file(Scoreboard *board, const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *text = read_decoded(path, &error);
    g_autoptr(GPtrArray) records = text ? results_file_read(path, text) : records_new();
    json_auto_t *file = record_new(path, NULL);
    if (!text)
        g_ptr_array_add(records, record_of_problem(file, STATUS_INVALID, "%s", error->message));
    for (unsigned i = 0; i < records->len; i++)
        scoreboard_add(board, records->pdata[i]);
}

ExitStatus batch_merge(const Options *options)
{
    if (options->operands->len == 0 && isatty(STDIN_FILENO))
        return print_failure("tazone", "merge takes files of results, or a pipe; see --help");
    g_autoptr(Scoreboard) board = scoreboard_new();
    if (options->operands->len == 0)
        add_file(board, "-");
    for (unsigned i = 0; i < options->operands->len; i++) {
        const char *path = options->operands->pdata[i];
        if (destinations_include(options, path))
            return print_failure("tazone", "%s is both read and written; name another file", path);
        add_file(board, path);
    }
    scoreboard_sort(board);
    Delivery *delivery = delivery_new(options, true);
    if (!delivery)
        return EXIT_INVALID;
    for (unsigned r = 0; r < board->rows->len; r++) {
        const GPtrArray *row = board->rows->pdata[r];
        for (unsigned i = 0; i < row->len; i++) {
            if (!record_query(row->pdata[i]))
                print_line(stderr, "%s", record_text(row->pdata[i], "message"));
            delivery_add(delivery, json_incref(row->pdata[i]));
        }
    }
    return delivery_finish(delivery, STATUS_UNKNOWN);
}
