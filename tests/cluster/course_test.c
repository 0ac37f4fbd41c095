/* Many models, wanted verdicts, and the tables. */
#include "tests/cluster/lab.h"

#define HEADER                                                                                     \
    "model,result,passed,seconds,\"query 1: E<> P.B\",\"query 2: E<> P.C\",\"query 3: sup: "       \
    "n\",problem\r\n"

static void want(Tmux *lab, const char *text)
{
    scratch_write(lab->scratch, "wanted", text);
}

static void every_model_gets_its_row(void **state)
{
    Tmux *lab = *state;
    want(lab, "2 not-satisfied\n3 2\n");
    g_autoptr(Run) run = lab_run(lab, 2,
                                 "tazone verify typo.xta good.xta absent.xml bad.xta task.q "
                                 "--expect wanted --trace some --csv t.csv --junit t.xml");
    assert_contains(run->out, "good.xta: query 2: not satisfied, as wanted: E<> P.C");
    assert_contains(run->out, "bad.xta: query 2: satisfied, but not satisfied is wanted: E<> P.C");
    assert_true(g_str_has_suffix(run->out, "4 models: 1 passed, 1 failed, 2 invalid\n"));
    g_autofree char *csv = lab_read(lab, "t.csv");
    assert_true(g_str_has_prefix(csv, HEADER "\"typo.xta\",invalid,0,T,,,,\"typo.xta:5:64: error: "
                                             "'y' is not declared"));
    assert_contains(csv, "\r\n\"good.xta\",passed,3,T,\"satisfied\",\"not-satisfied\",2,\r\n"
                         "\"absent.xml\",invalid,0,T,,,,\"absent.xml: error: ");
    assert_contains(csv, "\r\n\"bad.xta\",failed,2,T,\"satisfied\","
                         "\"satisfied (wanted not-satisfied)\",2,\r\n");
    assert_xpath(lab, "t.xml", "concat(/*/@tests, /*/@failures, /*/@errors)", "812");
    assert_xpath(lab, "t.xml", "concat(count(//testcase), count(//failure), count(//error))",
                 "812");
    assert_xpath(lab, "t.xml", "//testsuite[@failures=1]/testcase[failure]/@name",
                 "query 2: E<> P.C");
    assert_xpath(lab, "t.xml", "contains(//failure, 'P A -> C')", "true");
    assert_xpath(lab, "t.xml", "//testsuite[@name='absent.xml']/testcase[error]/@name",
                 "the model");
}

static void wanted_verdicts_decide_the_exit_status(void **state)
{
    static const struct {
        const char *wanted, *options;
        int status;
    } cases[] = {
        {"1 satisfied", "", 1},
        {"2 not-satisfied", "", 0},
        {"\xef\xbb\xbf# caf\xc3\xa9 1\r\n\r\n  1: Holds # 2 holds\r\n2,not satisfied\r\n3;2", "",
         0},
        {"# old Mac\r2 fails\r3 2\r", "", 0},
        {"2 any\n3 any", "", 0},
        {"1 fails\n2 fails", "", 1},
        {"2 fails\n3 3", "", 1},
        {"2 fails\n3 satisfied", "", 1},
        {"2 fails\nN=3 3 3\n3 2", "--set N=3", 0},
        {"2 fails\nN=3 3 3\n3 2", "", 0},
        {"good.xta 2 fails\n2 holds", "", 0},
        {"\"g*.xta\" 2 fails\nbad.xta 2 holds", "", 0},
        {"./good.xta,2,fails", "", 0},
        {"other.xta 2 fails", "", 1},
        {"1 >= 3,unbounded\n2 [0, inf)", "-q 'inf{P.B}: P.x' -q 'bounds: P.x'", 1},
        {"1 >= 3\n2 [0, inf)", "-q 'inf{P.B}: P.x' -q 'bounds: P.x'", 0},
        {"1 error", "-q 'A[] n < 50' --set N=99", 0},
        {"1 any", "-q 'A[] n < 50' --set N=99", 3},
        {"1 error", "-q 'A[] n < 50'", 1},
        {"1 unsupported", "-q 'Pr[<=1](<> P.B)'", 0},
        {"1 any", "-q 'E<> P.D'", 2},
        {"2 fails\n4 holds", "", 2},
        {"2 fails\n4 holds", "--only 2", 0},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        want(*state, cases[i].wanted);
        g_autofree char *script = g_strdup_printf(
            "cat wanted >&2; tazone verify good.xta task.q --expect wanted %s", cases[i].options);
        run_free(lab_run(*state, cases[i].status, script));
    }
}

static void a_faulty_file_of_verdicts_is_refused_before_any_search(void **state)
{
    static const char *const cases[][2] = {
        {"1 holds\n2 satisfeid\n", "wanted:2:3: error: expected satisfied"},
        {"1 unknown", "wanted:1:3: error: expected satisfied"},
        {"satisfied", "wanted:1:1: error: expected a query's number"},
        {"0 holds", "numbered from 1"},
        {"my model.xml 1 holds", "expected one model"},
        {"1 holds\n1 fails", "wanted:2:3: error: an earlier line wants another"},
        {"# nothing\n", "there is no verdict"},
        {"<<<<<<< ours\n1 holds\n=======\n1 fails\n>>>>>>> theirs\n", "conflict"},
        {"{\"model\": \"m\", \"query\": 1, \"status\": \"unknown\"}",
         "no verdict for query 1 of m"},
        {"{\"model\": 3}", "wanted:1:1: error: this line is not from verify"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        want(*state, cases[i][0]);
        g_autoptr(Run) run = lab_run(*state, 2, "tazone verify good.xta task.q --expect wanted");
        assert_contains(run->err, cases[i][1]);
        assert_string_equal(run->out, "");
    }
}

static void earlier_results_say_what_is_wanted(void **state)
{
    Tmux *lab = *state;
    run_free(lab_run(lab, 1,
                     "tazone verify good.xta task.q --json >one; cp good.xta twin.xta\n"
                     "tazone verify good.xta bad.xta task.q --results both"));
    run_free(lab_run(lab, 0, "tazone verify twin.xta task.q --expect - <one"));
    run_free(lab_run(lab, 0, "iconv -t UTF-16 one | tazone verify twin.xta task.q --expect -"));
    g_autoptr(Run) other = lab_run(lab, 1, "tazone verify bad.xta task.q --expect one --json");
    assert_contains(other->out, "\"wanted\": \"not-satisfied\"");
    run_free(lab_run(lab, 0, "tazone verify ./bad.xta good.xta task.q --expect both"));
    g_autoptr(Run) stranger = lab_run(lab, 1, "tazone verify twin.xta task.q --expect both");
    assert_string_equal(stranger->err, "twin.xta: warning: both has no verdict for this model\n");
    g_autoptr(Run) stale = lab_run(lab, 2, "tazone verify good.xta -q 'E<> P.A' --expect one");
    assert_contains(stale->err, "query 1 is not the one that one has a verdict for: E<> P.B");
}

static void users_text_stays_text(void **state)
{
    Tmux *lab = *state;
    const char *hostile = "=cmd|\"a\",<b>&\n\x1b\xff\xef\xbf\xbf.xta";
    g_autofree char *model = read_text(scratch_path(lab->scratch, "good.xta"));
    scratch_write(lab->scratch, hostile, model);
    run_free(lab_run(lab, 2,
                     "tazone verify =* @gone.xml --set N=-1-2 -q 'sup: n' -q 'sup: n, 1' "
                     "-q 'E<> P.C /* ]]> </testcase> */' --csv t.csv --junit t.xml"));
    g_autofree char *csv = lab_read(lab, "t.csv");
    assert_contains(csv, "\r\n\"'=cmd|\"\"a\"\",<b>& ^[\xef\xbf\xbd\xef\xbf\xbf.xta\",\"'-1-2\","
                         "failed,2,T,-3,\"'-3, 1\",\"not-satisfied\",\r\n"
                         "\"'@gone.xml\",\"'-1-2\",invalid,0,T,,,,\"'@gone.xml: error");
    assert_xpath(lab, "t.xml", "//testsuite/@name",
                 "=cmd|\"a\",<b>& ^[\xef\xbf\xbd<U+FFFF>.xta N=-1-2");
    assert_xpath(lab, "t.xml", "//testcase[failure]/@name",
                 "query 3: E<> P.C /* ]]> </testcase> */");
}

static void models_with_their_own_queries_share_the_columns(void **state)
{
    Tmux *lab = *state;
    scratch_write(lab->scratch, "good.q", "E<> P.B\nE<> P.A\n");
    scratch_write(lab->scratch, "bad.q", "E<> P.B\nE<> P.C\nE<> P.D\n");
    run_free(lab_run(lab, 2, "tazone verify good.xta bad.xta endless.xta --csv - >t.csv"));
    g_autofree char *csv = lab_read(lab, "t.csv");
    assert_true(g_str_has_prefix(
        csv, "model,result,passed,seconds,\"query 1: E<> P.B\",\"query 2\",\"query 3: E<> P.D\","
             "problem\r\n\"good.xta\",passed,2,T,\"satisfied\",\"satisfied\",,\r\n"
             "\"bad.xta\",invalid,2,T,\"satisfied\",\"satisfied\",\"invalid\",\"query 3: "));
    assert_contains(csv, "\"endless.xta\",invalid,0,T,,,,\"endless.xta: error: there is no query");
}

static void an_output_replaces_only_an_earlier_one(void **state)
{
    static const char *const refusals[][2] = {
        {"--junit *.xta", "--junit would overwrite bad.xta"},
        {"good.xta --csv task.q", "--csv would overwrite task.q"},
        {"good.xta --results good.xta", "--results would overwrite good.xta"},
        {"good.xta --csv absent/t.csv", "cannot write absent/t.csv"},
        {"good.xta --csv .", "cannot write .: Is a directory"},
        {"good.xta --csv t --junit ./t", "--csv and --junit both name"},
        {"good.xta --expect r --results r", "--expect and --results both name"},
        {"good.xta --csv - --json", "only one of"},
        {"good.xta --model-time-limit soon", "takes a number of seconds"},
    };
    Tmux *lab = *state;
    run_free(lab_run(lab, 0, "cksum *.xta task.q >sums"));
    for (size_t i = 0; i < G_N_ELEMENTS(refusals); i++) {
        g_autofree char *script = g_strconcat("tazone verify task.q ", refusals[i][0], NULL);
        g_autoptr(Run) run = lab_run(lab, 2, script);
        assert_contains(run->err, refusals[i][1]);
        assert_string_equal(run->out, "");
    }
    run_free(lab_run(lab, 0, "cksum *.xta task.q | cmp - sums"));
    run_free(lab_run(lab, 0,
                     "tazone convert bad.xta bad.xml; for round in 1 2; do\n"
                     "tazone verify *.xml task.q --junit t.xml --csv t.csv --results r || exit\n"
                     "done"));
    assert_xpath(lab, "t.xml", "count(//testsuite)", "1");
    g_autoptr(Run) full = lab_run(lab, 2, "tazone verify bad.xta task.q --csv /dev/full");
    assert_contains(full->err, "cannot write /dev/full: No space left");
}

static void each_model_has_its_own_time(void **state)
{
    Tmux *lab = *state;
    gint64 start = g_get_monotonic_time();
    g_autoptr(Run) run = lab_run(lab, 3,
                                 "cp endless.xta twin.xta; tazone verify endless.xta twin.xta "
                                 "task.q --only 2,3 --model-time-limit 0.3 --csv t.csv");
    assert_true(g_get_monotonic_time() - start >= 600000);
    assert_string_equal(run->err, "");
    assert_file(lab, "t.csv",
                "model,result,passed,seconds,\"query 2: E<> P.C\",\"query 3: sup: n\",problem\r\n"
                "\"endless.xta\",undecided,0,T,\"unknown\",\"unknown\","
                "\"query 2: the model's time limit was reached\"\r\n"
                "\"twin.xta\",undecided,0,T,\"unknown\",\"unknown\","
                "\"query 2: the model's time limit was reached\"\r\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        lab_test(every_model_gets_its_row),
        lab_test(wanted_verdicts_decide_the_exit_status),
        lab_test(a_faulty_file_of_verdicts_is_refused_before_any_search),
        lab_test(earlier_results_say_what_is_wanted),
        lab_test(users_text_stays_text),
        lab_test(models_with_their_own_queries_share_the_columns),
        lab_test(an_output_replaces_only_an_earlier_one),
        lab_test(each_model_has_its_own_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
