/* Merging the results of several runs, and the manual's recipes as they stand there. */
#include "tests/cluster/lab.h"

#include <string.h>

/* Saves the first shell block after the heading as "recipe". */
static void take_recipe(Tmux *lab, const char *heading)
{
    g_autofree char *manual = read_text(source_path("docs/ci.md"));
    assert_contains(manual, heading);
    char *start = strstr(strstr(manual, heading), "```sh\n") + strlen("```sh\n");
    *strstr(start, "```") = '\0';
    scratch_write(lab->scratch, "recipe", start);
    scratch_copy(lab->scratch, "examples/fischer.xml");
}

static void the_recipe_for_gnu_parallel_makes_one_table(void **state)
{
    Tmux *lab = *state;
    take_recipe(lab, "### GNU parallel");
    g_autoptr(Run) run = lab_run(lab, 1, "echo : >machines; sh recipe");
    assert_contains(run->out, "6 models: 3 passed, 3 failed\n");
    assert_file(lab, "sweep.csv",
                "model,\"set PAUSE\",\"set PROCESSES\",result,passed,seconds,"
                "\"query 1: A[] (sum (p : number_t) Process(p).Inside) <= 1\","
                "\"query 2: A[] not deadlock\",problem\r\n"
                "\"fischer.xml\",1,2,failed,1,T,\"not-satisfied\",\"satisfied\",\r\n"
                "\"fischer.xml\",1,3,failed,1,T,\"not-satisfied\",\"satisfied\",\r\n"
                "\"fischer.xml\",1,4,failed,1,T,\"not-satisfied\",\"satisfied\",\r\n"
                "\"fischer.xml\",2,2,passed,2,T,\"satisfied\",\"satisfied\",\r\n"
                "\"fischer.xml\",2,3,passed,2,T,\"satisfied\",\"satisfied\",\r\n"
                "\"fischer.xml\",2,4,passed,2,T,\"satisfied\",\"satisfied\",\r\n");
}

static void the_script_for_slurm_covers_its_sweep(void **state)
{
    Tmux *lab = *state;
    take_recipe(lab, "### Slurm");
    g_autoptr(Run) run =
        lab_run(lab, 0,
                "for task in $(seq $(sed -n 's/.*--array=\\([0-9]*\\)-\\([0-9]*\\).*/\\1 \\2/p' "
                "recipe)); do SLURM_ARRAY_TASK_ID=$task SLURM_CPUS_PER_TASK=2 sh recipe; done\n"
                "printf '1 holds\\n2 holds\\n3 holds\\n4 fails\\n' |\n"
                "tazone merge results/*.jsonl --expect - --junit t.xml");
    assert_contains(run->out, "3 models: 3 passed\n");
    assert_xpath(lab, "t.xml", "count(//testcase)", "12");
}

static void merged_runs_give_the_files_of_a_single_one(void **state)
{
    Tmux *lab = *state;
    run_free(lab_run(lab, 2,
                     "v='tazone verify bad.xta good.xta typo.xta task.q --trace some'\n"
                     "$v --csv one.csv --junit one.xml\n"
                     "for n in 3 1 2; do $v --only $n --results part$n; done\n"
                     "cat part3 part1 | tazone merge --results most\n"
                     "tazone merge part2 most part2 --csv all.csv --junit all.xml"));
    g_autofree char *csv = lab_read(lab, "one.csv"), *xml = lab_read(lab, "one.xml");
    assert_contains(csv, "typo.xta:5:64");
    assert_file(lab, "all.csv", csv);
    assert_file(lab, "all.xml", xml);
}

static void rows_and_columns_are_sorted_and_kept_apart(void **state)
{
    Tmux *lab = *state;
    run_free(lab_run(lab, 0,
                     "{ tazone verify good.xta --json -q 'sup: n' --set N=10\n"
                     "tazone verify good.xta --json -q 'sup: n' --set N=1 --set 'N = 9'\n"
                     "tazone verify good.xta --json -q 'inf: n' --set N=9\n"
                     "} | tazone merge --csv t.csv"));
    assert_file(
        lab, "t.csv",
        "model,\"set N\",result,passed,seconds,\"query 1: inf: n\",\"query 1: sup: n\","
        "problem\r\n\"good.xta\",9,passed,2,T,-20,9,\r\n\"good.xta\",10,passed,1,T,,10,\r\n");
}

static void two_results_for_one_query_are_reconciled_in_either_order(void **state)
{
    static const struct {
        const char *statuses[2], *words;
        int status;
    } cases[] = {
        {{"unknown", "satisfied"}, "query 1: satisfied", 0},
        {{"not-satisfied", "not-satisfied"}, "query 1: not satisfied", 1},
        {{"error", "satisfied"}, "query 1: error", 3},
        {{"not-satisfied", "satisfied"}, "and another says", 2},
    };
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(cases); i++) {
        g_autofree char *script =
            g_strdup_printf("printf '{\"model\": \"m\", \"query\": 1, \"formula\": \"f\", "
                            "\"status\": \"%%s\"}\\r\\n' "
                            "%s %s %s | tazone merge",
                            cases[i / 2].statuses[i % 2], cases[i / 2].statuses[1 - i % 2],
                            cases[i / 2].statuses[i % 2]);
        g_autoptr(Run) run = lab_run(*state, cases[i / 2].status, script);
        assert_contains(run->out, cases[i / 2].words);
    }
}

static void a_lost_or_damaged_run_does_not_pass(void **state)
{
    static const struct {
        const char *damage, *message;
        int status;
    } cases[] = {
        {"head -n 2 whole >part", "part:1:1: error: the run that starts here did not finish", 3},
        {"{ head -n 2 whole; cat whole; } >part", "part:1:1: error: the run that starts", 3},
        {"head -c 70 whole >part", "part:2:1: error: this line is not from verify", 2},
        {": >part", "there is no result in this file", 3},
        {"truncate -s 65M part", "larger than 64 MiB", 2},
        {"rm part", "cannot read part", 2},
        {"sed 's/\"version\": 1/\"version\": 2/' whole >part", "another version", 2},
        {"sed s/satisfied/fine/ whole >part", "part:2:1: error", 2},
        {"sed 's/\"query\": 1/\"query\": -1/' whole >part", "part:2:1: error", 2},
        {"sed 's/\"query\"/\"set\": {\"N\": 1}, &/' whole >part", "part:2:1: error", 2},
    };
    Tmux *lab = *state;
    run_free(lab_run(lab, 0, "tazone verify bad.xta task.q --only 1,2 --results whole"));
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *script =
            g_strconcat(cases[i].damage, "; tazone merge whole part --junit t.xml", NULL);
        g_autoptr(Run) run = lab_run(lab, cases[i].status, script);
        assert_contains(run->err, cases[i].message);
        assert_contains(run->out, "bad.xta: query 2: satisfied");
        assert_xpath(lab, "t.xml", "boolean(//testsuite[@name='part']//error)", "true");
    }
    g_autoptr(Run) lost = lab_run(lab, 3, "echo 3 any | tazone merge whole --expect -");
    assert_contains(lost->err, "wants a verdict for query 3, which was not run");
    g_autoptr(Run) same = lab_run(lab, 2, "tazone merge whole --results ./whole");
    assert_contains(same->err, "both read and written");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        lab_test(the_recipe_for_gnu_parallel_makes_one_table),
        lab_test(the_script_for_slurm_covers_its_sweep),
        lab_test(merged_runs_give_the_files_of_a_single_one),
        lab_test(rows_and_columns_are_sorted_and_kept_apart),
        lab_test(two_results_for_one_query_are_reconciled_in_either_order),
        lab_test(a_lost_or_damaged_run_does_not_pass),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
