/* A model that names another file, an address or a library gets none of them, from any command. */
#include "tests/support/files.h"
#include "tests/support/program.h"
#include "tests/support/test.h"

#include <arpa/inet.h>
#include <string.h>
#include <sys/inotify.h>
#include <unistd.h>

#define SECRET "int never_shown;"

/* A file, and a listener on the loopback address, that tell whether they were touched. */
typedef struct {
    Scratch *scratch;
    const char *file;
    int watch, listener;
    struct sockaddr_in address;
} Bait;

static int set_up(void **state)
{
    Bait *bait = *state = g_new0(Bait, 1);
    bait->scratch = scratch_new();
    bait->file = scratch_write(bait->scratch, "bait.so", SECRET);
    bait->watch = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    assert_true(inotify_add_watch(bait->watch, bait->file, IN_ALL_EVENTS) >= 0);
    bait->listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    bait->address = (struct sockaddr_in){AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof bait->address;
    assert_int_equal(bind(bait->listener, (struct sockaddr *)&bait->address, size), 0);
    assert_int_equal(getsockname(bait->listener, (struct sockaddr *)&bait->address, &size), 0);
    return listen(bait->listener, 8);
}

static int tear_down(void **state)
{
    Bait *bait = *state;
    close(bait->watch);
    close(bait->listener);
    scratch_free(bait->scratch);
    g_free(bait);
    return 0;
}

static bool file_was_touched(const Bait *bait)
{
    char events[4096];
    return read(bait->watch, events, sizeof events) > 0;
}

static bool listener_was_called(const Bait *bait)
{
    int caller = accept(bait->listener, NULL, NULL);
    return caller >= 0 && close(caller) == 0;
}

static void the_bait_notices(void **state)
{
    Bait *bait = *state;
    g_free(read_text(bait->file));
    assert_true(file_was_touched(bait));
    int caller = socket(AF_INET, SOCK_STREAM, 0);
    assert_int_equal(connect(caller, (struct sockaddr *)&bait->address, sizeof bait->address), 0);
    while (!listener_was_called(bait))
        g_usleep(1000);
    close(caller);
}

/* Gives the model to each command, with `target` for TARGET. `verify` must say `verdict`. */
static void assert_confined(const Bait *bait, const char *name, const char *pattern,
                            const char *target, const char *verdict)
{
    g_autoptr(GString) text = g_string_new(pattern);
    g_string_replace(text, "TARGET", target, 0);
    const char *model = scratch_write(bait->scratch, name, text->str);
    const char *const commands[][5] = {
        {"verify", model},
        {"report", model, "-o", scratch_path(bait->scratch, "out.html")},
        {"--plain", model},
    };
    g_autofree char *input = g_strdup_printf("run\nreach\nexport-all svg %s\nsave! %s\n",
                                             scratch_path(bait->scratch, "figures"),
                                             scratch_path(bait->scratch, "out.xta"));
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        /* A proxy would take a request in the listener's place. */
        g_autoptr(Run) run =
            run_tazone_with(input, commands[i], (const char *[]){"no_proxy=*", NULL});
        g_autofree char *said = g_strconcat(run->out, run->err, NULL);
        assert_contains(said, i == 0 ? verdict : "");
        assert_lacks(said, "never_shown");
        assert_false(file_was_touched(bait));
        assert_false(listener_was_called(bait));
    }
}

#define MODEL(globals)                                                                             \
    "<declaration>" globals "</declaration><template><name>P</name><location id='a'/>"             \
    "<init ref='a'/></template><system>system P;</system><queries><query><formula>A[] true"        \
    "</formula></query></queries></nta>"

static void xml_fetches_nothing(void **state)
{
    static const char *const cases[][2] = {
        {"<!DOCTYPE nta SYSTEM 'TARGET'><nta>" MODEL(""), "1: satisfied"},
        {"<!DOCTYPE nta [<!ENTITY e SYSTEM 'TARGET'>]><nta>" MODEL("&e;"), "declares XML entities"},
        {"<!DOCTYPE nta [<!ENTITY % e SYSTEM 'TARGET'> %e;]><nta>" MODEL(""),
         "declares XML entities"},
        {"<?xml-stylesheet href='TARGET'?><nta xmlns:i='http://www.w3.org/2001/XInclude'>" MODEL(
             "<i:include href='TARGET' parse='text'/>"),
         "1: satisfied"},
    };
    Bait *bait = *state;
    g_autofree char *url = g_strdup_printf("http://127.0.0.1:%d/", ntohs(bait->address.sin_port));
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_confined(bait, "m.xml", cases[i][0], bait->file, cases[i][1]);
        assert_confined(bait, "m.xml", cases[i][0], url, cases[i][1]);
    }
}

static void the_language_loads_nothing(void **state)
{
    static const char *const cases[][2] = {
        {"import \"TARGET\" { int f(); };\nprocess P() { state A; init A;"
         " trans A -> A { guard f() > 0; }; }\nsystem P;\nquery { A[] not deadlock }",
         "unsupported"},
        {"#include \"TARGET\"\nprocess P() { state A; init A; }\nsystem P;", "m.xta:1:1: error"},
    };
    Bait *bait = *state;
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_confined(bait, "m.xta", cases[i][0], bait->file, cases[i][1]);
    assert_confined(bait, "m.xml",
                    "<nta><queries><query><formula>strategy S = loadStrategy(\"TARGET\")</formula>"
                    "</query><query><formula>saveStrategy(\"TARGET\", S)</formula></query>"
                    "</queries><template><name>P</name><location id='a'/><init ref='a'/></template>"
                    "<system>system P;</system></nta>",
                    bait->file, "2: unsupported");
    assert_confined(bait, "m.xml", "<?xml version='1.0' encoding='TARGET'?><nta>" MODEL(""),
                    bait->file, "m.xml");
}

static void a_name_is_no_path(void **state)
{
    Bait *bait = *state;
    const char *outside = scratch_write(bait->scratch, "Other.json",
                                        "{\"name\": \"../Other\", \"initial_location\": {}}");
    assert_true(inotify_add_watch(bait->watch, outside, IN_ALL_EVENTS) >= 0);
    scratch_write(bait->scratch, "p/Main.json",
                  "{\"name\": \"Main\", \"main\": true, \"initial_location\": {\"id\": \"L0\"}, "
                  "\"sub_components\": [{\"component\": \"../Other\", \"identifier\": \"o\"}]}");
    scratch_write(bait->scratch, "p/B.json",
                  "{\"name\": \"../Another\", \"initial_location\": {\"id\": \"L1\"}}");
    const char *project = scratch_path(bait->scratch, "p");
    g_autoptr(Run) check = run_tazone(NULL, "check", project, NULL);
    assert_contains(check->err, "../Other");
    g_autoptr(Run) draw =
        run_tazone(NULL, "draw", project, "-o", scratch_path(bait->scratch, "figures"), NULL);
    assert_true(
        g_file_test(scratch_path(bait->scratch, "figures/___Another.txt"), G_FILE_TEST_EXISTS));
    const char *flat = scratch_write(
        bait->scratch, "m.xml",
        "<nta><template><name>../Other</name><location id='a'/><init ref='a'/></template></nta>");
    g_autofree char *input = g_strdup_printf("import-component ../Other %s\nsave\n", flat);
    g_autoptr(Run) edit = run_tazone(input, "--plain", project, NULL);
    assert_true(g_file_test(scratch_path(bait->scratch, "p/___Other.json"), G_FILE_TEST_EXISTS));
    assert_false(file_was_touched(bait));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(the_bait_notices, set_up, tear_down),
        cmocka_unit_test_setup_teardown(xml_fetches_nothing, set_up, tear_down),
        cmocka_unit_test_setup_teardown(the_language_loads_nothing, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_name_is_no_path, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
