#include "tui/batch/results/scoreboard.h"

#include <string.h>

Scoreboard *scoreboard_new(void)
{
    Scoreboard *board = g_new(Scoreboard, 1);
    board->rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    board->by_subject = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return board;
}

void scoreboard_free(Scoreboard *board)
{
    if (!board)
        return;
    g_ptr_array_unref(board->rows);
    g_hash_table_unref(board->by_subject);
    g_free(board);
}

static GPtrArray *row_for(Scoreboard *board, const json_t *record)
{
    g_autofree char *subject = record_subject(record);
    GPtrArray *row = g_hash_table_lookup(board->by_subject, subject);
    if (!row) {
        row = records_new();
        g_ptr_array_add(board->rows, row);
        g_hash_table_insert(board->by_subject, g_steal_pointer(&subject), row);
    }
    return row;
}

static int compare_questions(const json_t *a, const json_t *b)
{
    if (record_query(a) != record_query(b))
        return record_query(a) < record_query(b) ? -1 : 1;
    const char *key = record_query(a) ? "formula" : "message";
    return strverscmp(record_text(a, key), record_text(b, key));
}

static int weight_of(const json_t *record)
{
    AnswerStatus status = record_status(record);
    return status == STATUS_UNKNOWN ? 0 : record_is_decided(record) ? 1 : 2 + (int)status;
}

static json_t *contradiction(const json_t *a, const json_t *b)
{
    json_t *record = record_of_problem(a, STATUS_INVALID, "one run says %s and another says %s",
                                       record_verdict(a), record_verdict(b));
    json_object_set(record, "query", json_object_get(a, "query"));
    json_object_set(record, "formula", json_object_get(a, "formula"));
    return record;
}

static json_t *reconciled(json_t *old, json_t *new)
{
    if (record_is_decided(old) && record_is_decided(new) &&
        !g_str_equal(record_verdict(old), record_verdict(new)))
        return contradiction(old, new);
    return json_incref(weight_of(new) > weight_of(old) ? new : old);
}

void scoreboard_add(Scoreboard *board, json_t *record)
{
    GPtrArray *row = row_for(board, record);
    unsigned at = row->len;
    while (at > 0 && compare_questions(row->pdata[at - 1], record) > 0)
        at--;
    if (at == 0 || compare_questions(row->pdata[at - 1], record) != 0) {
        g_ptr_array_insert(row, (int)at, json_incref(record));
        return;
    }
    json_auto_t *old = row->pdata[at - 1];
    row->pdata[at - 1] = reconciled(old, record);
}

static int compare_rows(const void *a, const void *b)
{
    g_autofree char *first = record_subject((*(GPtrArray *const *)a)->pdata[0]);
    g_autofree char *second = record_subject((*(GPtrArray *const *)b)->pdata[0]);
    return strverscmp(first, second);
}

void scoreboard_sort(Scoreboard *board)
{
    g_ptr_array_sort(board->rows, compare_rows);
}

void score_add(Score *score, const GPtrArray *row)
{
    for (unsigned i = 0; i < row->len; i++) {
        ExitStatus judgement = record_judge(row->pdata[i]);
        score->judged[judgement]++;
        score->queries += record_query(row->pdata[i]) != 0;
        score->worst = exit_worse(score->worst, judgement);
        score->seconds += record_seconds(row->pdata[i]);
    }
}
