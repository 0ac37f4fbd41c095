/* Opening, locating, and saving safely. */
#include "tests/document/opened.h"
#include "tests/document/samples.h"

#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static void assert_refused(const char *path, const char *message)
{
    g_autoptr(GError) error = NULL;
    assert_null(model_file_open(path, &error));
    assert_contains(error->message, message);
}

static void assert_not_saved(const Opened *opened, const char *path, FormatError code,
                             const char *message)
{
    g_autoptr(GError) error = NULL;
    assert_false(model_file_save(opened->file, path, SAVE_CAREFULLY, NULL, &error));
    assert_contains(error->message, message);
    assert_int_equal(error->code, code);
}

/* Of the first `part` in the field. */
static void assert_located(const Opened *opened, const char *name, Field field, const char *part,
                           const char *expected)
{
    const char *text = text_of(opened, name, field);
    FilePosition at;
    assert_contains(text, part);
    assert_true(model_file_locate(
        opened->file, (Span){named(opened, name)->id, field, strstr(text, part) - text, 0}, &at));
    g_autofree char *found =
        g_strdup_printf("%s:%u:%u", strrchr(at.path, '/') + 1, at.line, at.column);
    assert_string_equal(found, expected);
}

static void bad_files_get_one_located_message(void **state)
{
    static const char *const cases[][3] = {
        {"a.xml", " \n", "a.xml:1:1: error: the file is empty"},
        {"a.xta", "", "a.xta:1:1: error: the file is empty"},
        {"a.xml", "<nta>\n<template>\n<name>P</na", "a.xml:3:12: error: the file is cut off"},
        {"a.xml", "<nta>\n<template>\n",
         "a.xml:2:11: error: the file is cut off: it ends inside <template>"},
        {"a.xml", "<nta>\n<template>\n</nta>",
         "a.xml:3:7: error: malformed XML: Opening and ending tag"},
        {"a.xml", "\n<svg/>", "a.xml:2:1: error: this XML is no UPPAAL model"},
        {"a.xml", "clock x;", "a.xml:1:1: error: this is not XML"},
        {"a.xml", "<nta>\n<system>a && b</system></nta>", "write < as &lt; and & as &amp;"},
        {"a.xml", "<!DOCTYPE nta SYSTEM 'f.dtd'>\n<nta>&nbsp;</nta>",
         "a.xml:2:12: error: malformed XML: Entity 'nbsp'"},
        {"a.xml", "<!DOCTYPE nta [\n<!ENTITY e 'x'>]><nta>&e;</nta>",
         "a.xml:2:1: error: the file declares XML entities"},
        {"a.xml", "<?xml version='1.0' encoding='utf-8'?>\n<nta>\xe9</nta>",
         "a.xml:2:6: error: this byte is not UTF-8"},
        {"a.xml", "<?xml version='1.0' encoding='nonesuch'?><nta/>",
         "says that it is nonesuch text"},
        {"a.xml", "<nta>\n<<<<<<< HEAD\n=======\n>>>>>>> b\n</nta>",
         "a.xml:2:1: error: a merge conflict starts here"},
        {"a.xta", "<nta/>", "this is XML, not XTA"},
        {"a.xta", "process P() {\n state a b; }",
         "a.xta:2:10: error: expected \",\" or \";\", but found \"b\""},
        {"a.xta", "process P() { state a; trans a -> a { guard x",
         "a.xta:1:46: error: expected select, guard, sync, assign or \"}\", but the file ends"},
        {"a.xta", "process P() { state a; commit b; init a; }",
         "a.xta:1:31: error: the process has no state b"},
        {"p/A.json", "{\"name\": \"A\",\n \"loc", "A.json:2:6: error: the file is cut off"},
        {"p/A.json", "{\"name\": \"A\",\n}", "A.json:2:1: error: malformed JSON"},
        {"p/A.json", "{\"initial_location\": {\"invariant\": 5}}",
         "A.json:1:36: error: \"invariant\" must be a string"},
        {"p/A.json", "{\"initial_location\": {\"urgency\": \"SOON\"}}",
         "must be one of NORMAL, URGENT, COMMITTED"},
        {"p/A.json", "{\"initial_location\": {\"x\": \"20\"}}", "\"x\" must be a number"},
        {"p/A.json", "{\"name\": \"foreign\"}", "p: error: this folder is no project"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *path = write_afresh(*state, cases[i][0], cases[i][1]);
        assert_refused(strchr(cases[i][0], '/') ? scratch_path(*state, "p") : path, cases[i][2]);
    }
}

static void missing_and_huge_files_are_refused(void **state)
{
    assert_refused(scratch_path(*state, "no.xml"), "no.xml: error: no such file");
    assert_refused(scratch_path(*state, "no"), "no: error: no such file or folder");
    const char *path = scratch_write(*state, "huge.xml", "");
    assert_int_equal(truncate(path, (64 << 20) + 1), 0);
    assert_refused(path, "larger than the limit of 64 MiB");
}

static void what_would_be_too_large_to_open_is_not_saved(void **state)
{
    g_auto(Opened) opened = open_model(write_sample_project(*state));
    g_autofree char *text = g_strnfill(64 << 20, 'x');
    document_set(opened.document, named(&opened, "Lamp")->id, FIELD_COMMENT, text);
    assert_not_saved(&opened, NULL, FORMAT_ERROR_INVALID, "larger than the limit of 64 MiB");
}

static void xml_is_read(void **state)
{
    g_auto(Opened) opened = open_model(write_sample_xml(*state));
    g_autofree char *outline = model_outline(&opened, false);
    assert_string_equal(
        outline, "model declarations=[clock x;\nbool b = 2 > 1 && true; \nbool c = 1 < 2;\nint "
                 "n;\nchan go;] system=[system Lamp;] charts=[Chart]\n"
                 "component name=[Lamp] initial=[Off]\n"
                 "location name=[Off] file-id=[id0] position=[0 0]\n"
                 "location name=[On] file-id=[id1] invariant=[x <= 5] urgency=[urgent] "
                 "position=[200 0] colour=[#ff0000]\n"
                 "location file-id=[id2] position=[100 100]\n"
                 "branchpoint file-id=[id3] position=[300 100]\n"
                 "edge file-id=[id4] source=[Off] target=[On] guard=[x > 1 && b] nails=[100 -40]\n"
                 "edge source=[On] target=[_id2] uncontrolled=[yes]\n"
                 "query formula=[E<> Lamp.On] stored-result=[satisfied, 2024-01-02]");
}

static void xta_is_read(void **state)
{
    g_auto(Opened) opened = open_model(write_sample_xta(*state));
    g_autofree char *outline = model_outline(&opened, false);
    assert_string_equal(outline,
                        "model declarations=[// process Fake() {\nclock x; chan go;\nint late;] "
                        "instantiation=[First = Lamp(1);] system=[system First, Old;]\n"
                        "component name=[Lamp] declarations=[    int n;\n    void tick() { n++; }] "
                        "parameters=[const int id] initial=[Off]\n"
                        "location name=[Off] position=[0 0]\n"
                        "location name=[On] invariant=[x <= 5] position=[200 100]\n"
                        "location name=[Dim] urgency=[committed] position=[0 200]\n"
                        "edge source=[Off] target=[On] guard=[x > 1] sync=[go?] nails=[110 10]\n"
                        "edge source=[Off] target=[Dim] update=[tick()]\n"
                        "edge source=[On] target=[Off] uncontrolled=[yes]\n"
                        "component name=[Old] initial=[s]\n"
                        "location name=[s] urgency=[urgent]\n"
                        "query formula=[E<> First.On and \n    x > 2] comment=[Reachable]\n"
                        "query formula=[A[] not deadlock]");
}

static void a_project_is_read(void **state)
{
    g_auto(Opened) opened = open_model(write_sample_project(*state));
    g_autofree char *outline = model_outline(&opened, false);
    assert_contains(outline, "model hierarchical=[yes] main=[Main]\n"
                             "component name=[Main] declarations=[clock x;\nbool lit = false;] "
                             "initial=[L0] final=[L1] colour=[#2196f3]\n"
                             "location file-id=[L0] position=[20 20]\n"
                             "location file-id=[L1] position=[431 280] colour=[#f44336]\n"
                             "instance name=[desk] component=[Lamp] position=[220 140]\n"
                             "fork file-id=[F0] position=[80 45]\n"
                             "edge source=[L0] target=[F0]\n"
                             "edge source=[F0] target=[desk]\n"
                             "edge file-id=[e3] source=[desk] target=[L1]\n");
    assert_contains(outline, "edge source=[Dark] target=[Warm] guard=[x >= 2] nails=[50 70]\n"
                             "query formula=[E<> desk.L3] periodic=[yes]");
}

static void a_mistake_in_xta_stays_in_its_text(void **state)
{
    g_auto(Opened) opened = open_model(scratch_write(
        *state, "a.xta",
        "void f() {\nprocess P() { int @; state a { x < }, b; init gone;\n"
        "trans a -> b { guard (x é sync c!; assign x = 0; y = 0; }, b -> gone { }; }\nsystem P"));
    assert_string_equal(text_of(&opened, "model", FIELD_DECLARATIONS), "void f() {");
    assert_string_equal(text_of(&opened, "P", FIELD_DECLARATIONS), "int @;");
    assert_string_equal(text_of(&opened, "P", FIELD_INITIAL), "");
    assert_string_equal(text_of(&opened, "a", FIELD_INVARIANT), "x <");
    assert_string_equal(text_of(&opened, "a -> b", FIELD_GUARD), "(x é sync c!");
    assert_string_equal(text_of(&opened, "a -> b", FIELD_UPDATE), "x = 0; y = 0");
    assert_string_equal(text_of(&opened, "b -> ?", FIELD_TARGET), "");
}

static void faulty_xml_opens_and_hides_nothing(void **state)
{
    static const char text[] =
        "<nta><template><name>P</name><location id='a'/><location id='a'><name>B</name></location>"
        "<transition><source ref='a'/><target ref='gone'/><label kind='guard'>p</label><label "
        "kind='guard'>q</label></transition></template></nta>";
    const char *path = scratch_write(*state, "a.xml", text);
    g_auto(Opened) opened = open_model(path);
    assert_string_equal(text_of(&opened, "_a -> ?", FIELD_GUARD), "p\nq");
    set_text(&opened, "_a -> ?", FIELD_GUARD, "p");
    save_model(&opened, NULL);
    assert_replaced(path, text, "<label kind='guard'>q</label>", "");
    edit_redirect_edge(opened.history, named(&opened, "_a -> ?")->id, NO_ELEMENT,
                       named(&opened, "B")->id);
    save_model(&opened, NULL);
    g_auto(Opened) reopened = open_model(path);
    assert_string_equal(text_of(&reopened, "_a -> B", FIELD_GUARD), "p");
}

static void what_uppaal_would_refuse_is_listed(void **state)
{
    static const char *const cases[][2] = {
        {"<location id='a'><label kind='invariant'/><name>A</name></location>",
         "<name> must come before <label>"},
        {"<transition><label kind='guard'>e</label><label kind='select'>d : T, e : "
         "T</label></transition>",
         "before the guard"},
        {"<transition><label kind='guard'>s.e</label><label kind='select'>e : "
         "T</label></transition>",
         NULL},
        {"<declaration>int a;&#13;int b;</declaration>", "lone carriage return"},
        {"<declaration>/* &#13; */ int a;&#13;\n</declaration><vendor/><init/>", NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strdup_printf("<nta><template>%s</template></nta>", cases[i][0]);
        g_auto(Opened) opened = open_model(write_afresh(*state, "a.xml", text));
        g_autoptr(GPtrArray) faults = diagnostics_new();
        model_file_faults(opened.file, faults);
        assert_int_equal(faults->len, cases[i][1] != NULL);
        if (cases[i][1])
            assert_contains(((Diagnostic *)faults->pdata[0])->message, cases[i][1]);
    }
}

static void spans_are_found_through_escapes(void **state)
{
    g_auto(Opened) xml = open_model(write_sample_xml(*state));
    assert_located(&xml, "model", FIELD_DECLARATIONS, "true", "lamp.xml:6:27");
    assert_located(&xml, "model", FIELD_DECLARATIONS, "bool c", "lamp.xml:7:10");
    assert_located(&xml, "model", FIELD_DECLARATIONS, "go", "lamp.xml:9:6");
    assert_located(&xml, "Lamp", FIELD_NAME, "Lamp", "lamp.xml:11:24");
    FilePosition whole;
    assert_true(
        model_file_locate(xml.file, (Span){named(&xml, "Off")->id, FIELD_COUNT, 0, 0}, &whole));
    assert_int_equal(whole.line, 13);
    assert_located(&xml, "_id2", FIELD_INVARIANT, "", "lamp.xml:22:5");
    g_auto(Opened) xta = open_model(write_sample_xta(*state));
    assert_located(&xta, "model", FIELD_DECLARATIONS, "late", "lamp.xta:17:5");
    assert_located(&xta, "query 1", FIELD_FORMULA, "2", "lamp.q:7:9");
    g_auto(Opened) project = open_model(write_sample_project(*state));
    assert_located(&project, "Main", FIELD_DECLARATIONS, "false", "Main.json:3:46");
    assert_located(&project, "Warm", FIELD_INVARIANT, "5", "light.json:1:111");
    g_auto(Opened) crlf = open_model(
        scratch_write(*state, "crlf.xml", "<nta><system>a\r\n&#13;&#10;é&#233;b</system></nta>"));
    assert_string_equal(text_of(&crlf, "model", FIELD_SYSTEM), "a\n\nééb");
    assert_located(&crlf, "model", FIELD_SYSTEM, "b", "crlf.xml:2:18");
}

static void spans_follow_what_is_on_disk(void **state)
{
    g_auto(Opened) opened = open_model(write_sample_xml(*state));
    set_text(&opened, "Off -> On", FIELD_GUARD, "a < b");
    delete_named(&opened, "_id2");
    assert_located(&opened, "Off -> On", FIELD_GUARD, "b", "lamp.xml:25:5");
    save_model(&opened, NULL);
    assert_located(&opened, "Off -> On", FIELD_GUARD, "b", "lamp.xml:27:49");
}

static void queries_can_come_from_another_file(void **state)
{
    g_auto(Opened) opened = open_model(write_sample_xml(*state));
    g_autoptr(GError) error = NULL;
    assert_false(
        model_file_use_queries(opened.file, scratch_write(*state, "bad.q", "E<> a\n/* b"), &error));
    assert_contains(error->message, "bad.q:2:1: error: this comment is never closed");
    assert_string_equal(text_of(&opened, "query 1", FIELD_FORMULA), "E<> Lamp.On");
    assert_true(
        model_file_use_queries(opened.file,
                               scratch_write(*state, "more.q",
                                             "\xef\xbb\xbf"
                                             "E<> a /* x */\r\n//NO_QUERY\r\n/* y */ E<> \\\r\nb"),
                               NULL));
    assert_string_equal(text_of(&opened, "query 1", FIELD_FORMULA), "E<> a");
    assert_string_equal(text_of(&opened, "query 2", FIELD_COMMENT), "y");
    assert_located(&opened, "query 2", FIELD_FORMULA, "b", "more.q:4:1");
}

static void a_query_file_counts_only_without_own_queries(void **state)
{
    const char *queries = write_afresh(*state, "model/lamp.q", "A[] other");
    g_auto(Opened) own = open_model(write_sample_xml(*state));
    assert_string_equal(text_of(&own, "query 1", FIELD_FORMULA), "E<> Lamp.On");
    g_auto(Opened) without = open_model(write_sample_compact_xml(*state));
    set_text(&without, "query 2", FIELD_FORMULA, "A[] true");
    save_model(&without, NULL);
    assert_replaced(queries, sample_queries, "not deadlock", "true");
    g_autofree char *model = read_text(model_file_path(without.file));
    assert_string_equal(model, sample_compact_xml);
}

static void a_save_follows_links_and_keeps_permissions(void **state)
{
    const char *target = write_sample_xml(*state), *link = scratch_path(*state, "link.xml");
    assert_int_equal(symlink("model/lamp.xml", link), 0);
    assert_int_equal(chmod(target, 0660), 0);
    g_auto(Opened) opened = open_model(link);
    set_text(&opened, "On", FIELD_NAME, "Lit");
    save_model(&opened, NULL);
    assert_replaced(target, sample_xml, ">On<", ">Lit<");
    struct stat status;
    assert_int_equal(stat(target, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0660);
    assert_true(g_file_test(link, G_FILE_TEST_IS_SYMLINK));
}

static void a_failed_save_leaves_every_file_whole(void **state)
{
    const char *folder = write_sample_project(*state);
    g_autoptr(GBytes) before = folder_contents(folder);
    g_auto(Opened) opened = open_model(folder);
    g_autofree char *long_text = g_strnfill(9000, 'x');
    set_text(&opened, "Main", FIELD_COMMENT, "fits");
    set_text(&opened, "Lamp", FIELD_COMMENT, long_text);
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){8000, usual.rlim_max});
    g_autoptr(GError) error = NULL;
    bool saved = model_file_save(opened.file, NULL, SAVE_CAREFULLY, NULL, &error);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(saved);
    assert_contains(error->message, "light.json: error: cannot save: File too large");
    g_autoptr(GBytes) after = folder_contents(folder);
    assert_true(g_bytes_equal(before, after));
}

static void a_change_on_disk_is_noticed_and_not_overwritten(void **state)
{
    const char *path = write_sample_xta(*state);
    g_auto(Opened) opened = open_model(path);
    assert_false(model_file_changed_on_disk(opened.file));
    write_sample_xta(*state);
    assert_false(model_file_changed_on_disk(opened.file));
    const char *queries = write_afresh(*state, "model/lamp.q", "E<> theirs");
    assert_true(model_file_changed_on_disk(opened.file));
    assert_not_saved(&opened, NULL, FORMAT_ERROR_CONFLICT,
                     "lamp.q: error: the file has changed on disk");
    assert_not_saved(&opened, scratch_write(*state, "other.xml", "theirs"), FORMAT_ERROR_CONFLICT,
                     "exists already");
    assert_true(model_file_save(opened.file, NULL, SAVE_OVERWRITING, NULL, NULL));
    g_autofree char *text = read_text(queries);
    assert_string_equal(text, sample_queries);
    assert_false(model_file_changed_on_disk(opened.file));
    assert_int_equal(unlink(path), 0);
    assert_true(model_file_changed_on_disk(opened.file));
}

static void what_a_format_cannot_hold_is_refused(void **state)
{
    g_auto(Opened) xta = open_model(write_sample_xta(*state));
    set_text(&xta, "Off -> On", FIELD_GUARD, "x }");
    assert_not_saved(&xta, NULL, FORMAT_ERROR_INVALID,
                     "the guard of Lamp: Off -> On has a brace without its partner");
    set_text(&xta, "Off -> On", FIELD_GUARD, "x; assign n = 1");
    assert_not_saved(&xta, NULL, FORMAT_ERROR_INVALID,
                     "the guard of Lamp: Off -> On would not be read back");
    undo_all(&xta);
    set_text(&xta, "Dim", FIELD_NAME, "On");
    assert_not_saved(&xta, NULL, FORMAT_ERROR_INVALID, "another location");
    save_model(&xta, scratch_path(*state, "rescued.xml"));
    set_text(&xta, "Off", FIELD_COMMENT, "\x1b");
    assert_not_saved(&xta, NULL, FORMAT_ERROR_INVALID,
                     "the comment of Lamp.Off has a control character");
    assert_not_saved(&xta, scratch_path(*state, "folder"), FORMAT_ERROR_INVALID,
                     "names a project folder");

    g_auto(Opened) project = open_model(write_sample_project(*state));
    assert_not_saved(&project, scratch_path(*state, "flat.xml"), FORMAT_ERROR_NEEDS_FLAT,
                     "flattened");
    scratch_write(*state, "other/Theirs.json", sample_lamp_json);
    assert_not_saved(&project, scratch_path(*state, "other"), FORMAT_ERROR_INVALID,
                     "holds another project");
}

static void new_models_open_again(void **state)
{
    static const char *const cases[][2] = {
        {"new.xml", "model system=[system Main;]\ncomponent name=[Main] initial=[Start]\n"},
        {"new.xta", "model system=[system Main;]\ncomponent name=[Main] initial=[Start]\n"},
        {"new", "model hierarchical=[yes] main=[Main]\ncomponent name=[Main] initial=[Start] "
                "final=[End]\n"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *path = scratch_path(*state, cases[i][0]);
        g_autoptr(ModelFile) file = model_file_new(path);
        assert_true(model_file_save(file, NULL, SAVE_CAREFULLY, NULL, NULL));
        g_auto(Opened) opened = open_model(path);
        g_autofree char *outline = model_outline(&opened, false);
        assert_contains(outline, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(bad_files_get_one_located_message),
        SCRATCH_TEST(missing_and_huge_files_are_refused),
        SCRATCH_TEST(what_would_be_too_large_to_open_is_not_saved),
        SCRATCH_TEST(xml_is_read),
        SCRATCH_TEST(xta_is_read),
        SCRATCH_TEST(a_project_is_read),
        SCRATCH_TEST(a_mistake_in_xta_stays_in_its_text),
        SCRATCH_TEST(faulty_xml_opens_and_hides_nothing),
        SCRATCH_TEST(what_uppaal_would_refuse_is_listed),
        SCRATCH_TEST(spans_are_found_through_escapes),
        SCRATCH_TEST(spans_follow_what_is_on_disk),
        SCRATCH_TEST(queries_can_come_from_another_file),
        SCRATCH_TEST(a_query_file_counts_only_without_own_queries),
        SCRATCH_TEST(a_save_follows_links_and_keeps_permissions),
        SCRATCH_TEST(a_failed_save_leaves_every_file_whole),
        SCRATCH_TEST(a_change_on_disk_is_noticed_and_not_overwritten),
        SCRATCH_TEST(what_a_format_cannot_hold_is_refused),
        SCRATCH_TEST(new_models_open_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
