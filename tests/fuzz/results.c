/* Results to merge, then wanted verdicts, and the tables that are made of them. */
#include "tests/fuzz/targets.h"
#include "tui/batch/results/results_file.h"
#include "tui/batch/results/scoreboard.h"
#include "tui/batch/results/wanted.h"
#include "tui/workspace/text_file.h"

#include <libxml/parser.h>

void fuzz_results(GBytes *input)
{
    g_autoptr(GPtrArray) parts = fuzz_parts(input);
    g_autofree char *text = read_decoded(fuzz_file("results", parts->pdata[0]), NULL);
    if (!text)
        return;
    g_autoptr(WantedVerdicts) wanted =
        parts->len > 1 ? wanted_read(fuzz_file("wanted", parts->pdata[1])) : NULL;
    g_autoptr(GPtrArray) records = results_file_read("results", text);
    g_autoptr(Scoreboard) board = scoreboard_new();
    for (unsigned i = 0; i < records->len; i++) {
        if (wanted && record_query(records->pdata[i]))
            json_decref(wanted_apply(wanted, records->pdata[i]));
        scoreboard_add(board, records->pdata[i]);
    }
    scoreboard_sort(board);
    g_free(scoreboard_csv(board));
    g_autofree char *junit = scoreboard_junit(board);
    xmlDoc *report = xmlReadDoc((const xmlChar *)junit, "junit", NULL, 0);
    if (!report)
        g_error("the JUnit report is not well formed");
    xmlFreeDoc(report);
}
