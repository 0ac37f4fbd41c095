/* The model-by-query table. */
#include "tui/batch/results/scoreboard.h"
#include "tui/views/csv_cell.h"
#include "tui/workspace/row.h"

#include <string.h>

typedef struct {
    unsigned query;
    const char *formula; /* NULL if the models have different ones under this number */
} Column;

static bool has_a_number_twice(const Scoreboard *board)
{
    for (unsigned r = 0; r < board->rows->len; r++) {
        const GPtrArray *row = board->rows->pdata[r];
        for (unsigned i = 1; i < row->len; i++)
            if (record_query(row->pdata[i]) &&
                record_query(row->pdata[i]) == record_query(row->pdata[i - 1]))
                return true;
    }
    return false;
}

static int compare_columns(const void *a, const void *b)
{
    const Column *first = a, *second = b;
    if (first->query != second->query)
        return first->query < second->query ? -1 : 1;
    return strverscmp(first->formula, second->formula);
}

/* Of Column: one for each number or, where runs with -q have made that ambiguous, each formula. */
static GArray *columns_of(const Scoreboard *board)
{
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(Column));
    for (unsigned r = 0; r < board->rows->len; r++) {
        const GPtrArray *row = board->rows->pdata[r];
        for (unsigned i = 0; i < row->len; i++) {
            Column column = {record_query(row->pdata[i]), record_text(row->pdata[i], "formula")};
            if (column.query)
                g_array_append_val(all, column);
        }
    }
    g_array_sort(all, compare_columns);
    bool by_formula = has_a_number_twice(board);
    GArray *columns = g_array_new(FALSE, FALSE, sizeof(Column));
    for (unsigned i = 0; i < all->len; i++) {
        const Column *column = &g_array_index(all, Column, i);
        if (i > 0 && compare_columns(column - 1, column) == 0)
            continue;
        if (i > 0 && !by_formula && column[-1].query == column->query)
            g_array_index(columns, Column, columns->len - 1).formula = NULL;
        else
            g_array_append_vals(columns, column, 1);
    }
    return columns;
}

/* Its keys are the constants that any row sets. */
static json_t *constants_of(const Scoreboard *board)
{
    json_t *constants = json_object();
    for (unsigned r = 0; r < board->rows->len; r++)
        json_object_update(constants,
                           json_object_get(((GPtrArray *)board->rows->pdata[r])->pdata[0], "set"));
    return constants;
}

static void add_cell(GString *line, const char *text)
{
    g_autofree char *safe = printable(text);
    if (g_ascii_string_to_signed(safe, 10, G_MININT64, G_MAXINT64, NULL, NULL))
        g_string_append_printf(line, ",%s", safe);
    else
        csv_add_text(line, safe);
}

/* Every cell came with a comma before it. */
static void end_line(GString *out, const GString *line)
{
    g_string_append_printf(out, "%s\r\n", line->str + 1);
}

static void add_header(GString *out, json_t *constants, const GArray *columns)
{
    g_autoptr(GString) line = g_string_new(",model");
    const char *name;
    json_t *value;
    json_object_foreach (constants, name, value) {
        g_autofree char *title = g_strconcat("set ", name, NULL);
        add_cell(line, title);
    }
    g_string_append(line, ",result,passed,seconds");
    for (unsigned c = 0; c < columns->len; c++) {
        const Column *column = &g_array_index(columns, Column, c);
        g_autofree char *formula = one_line(column->formula ? column->formula : "");
        g_autofree char *title =
            g_strdup_printf("query %u%s%s", column->query, *formula ? ": " : "", formula);
        add_cell(line, title);
    }
    end_line(out, g_string_append(line, ",problem"));
}

static void add_verdict(GString *line, const GPtrArray *row, const Column *column)
{
    g_autoptr(GString) cell = g_string_new(NULL);
    for (unsigned i = 0; i < row->len; i++) {
        const json_t *record = row->pdata[i];
        if (record_query(record) != column->query ||
            (column->formula && !g_str_equal(column->formula, record_text(record, "formula"))))
            continue;
        g_string_assign(cell, record_verdict(record));
        if (*record_text(record, "wanted") && record_judge(record) == EXIT_NOT_SATISFIED)
            g_string_append_printf(cell, " (wanted %s)", record_text(record, "wanted"));
    }
    add_cell(line, cell->str);
}

/* The first reason why a cell has no verdict. */
static char *problem_of(const GPtrArray *row)
{
    for (unsigned i = 0; i < row->len; i++) {
        const json_t *record = row->pdata[i];
        const char *message = record_text(record, "message");
        if (!record_query(record))
            return g_strdup(message);
        if (!record_is_decided(record) && record_judge(record) != EXIT_FINE)
            return g_strdup_printf("query %u: %s", record_query(record), message);
    }
    return g_strdup("");
}

static void add_row(GString *out, const GPtrArray *row, json_t *constants, const GArray *columns)
{
    g_autoptr(GString) line = g_string_new(NULL);
    g_autofree char *model = printable(record_text(row->pdata[0], "model"));
    csv_add_text(line, model);
    const char *name;
    json_t *value;
    json_object_foreach (constants, name, value)
        add_cell(line, record_text(json_object_get(row->pdata[0], "set"), name));
    Score score = {0};
    score_add(&score, row);
    g_string_append_printf(line, ",%s,%u,%.3f", judgement_name(score.worst),
                           score.judged[EXIT_FINE], score.seconds);
    for (unsigned c = 0; c < columns->len; c++)
        add_verdict(line, row, &g_array_index(columns, Column, c));
    g_autofree char *problem = problem_of(row);
    add_cell(line, problem);
    end_line(out, line);
}

char *scoreboard_csv(const Scoreboard *board)
{
    g_autoptr(GArray) columns = columns_of(board);
    json_auto_t *constants = constants_of(board);
    GString *out = g_string_new(NULL);
    add_header(out, constants, columns);
    for (unsigned r = 0; r < board->rows->len; r++)
        add_row(out, board->rows->pdata[r], constants, columns);
    return g_string_free(out, FALSE);
}
