/* A save changes exactly what was edited, and conversion says what it leaves out. */
#include "tests/document/opened.h"
#include "tests/document/samples.h"

#include <string.h>
#include <unistd.h>

typedef struct {
    const char *element;
    Field field;
    const char *text; /* NULL deletes the element */
    const char *old, *new;
} Edit;

static void check_edits(const char *model, const char *file, const Edit *edits, size_t count)
{
    g_auto(Opened) opened = open_model(model);
    g_autofree char *original = read_text(file);
    for (const Edit *edit = edits; edit < edits + count; edit++) {
        if (edit->text)
            set_text(&opened, edit->element, edit->field, edit->text);
        else
            delete_named(&opened, edit->element);
        save_model(&opened, NULL);
        assert_replaced(file, original, edit->old, edit->new);
        undo_all(&opened);
    }
}

static void xml_edits(void **state)
{
    static const Edit edits[] = {
        {"model", FIELD_DECLARATIONS,
         "clock y;\nbool b = 2 > 1 && true; \nbool c = 1 < 2;\nint n;\nchan go;", "clock x",
         "clock y"},
        {"model", FIELD_DECLARATIONS,
         "clock x;\nbool b = 2 > 1 && true; \nbool c = 1 < 3;\nint n;\nchan go;", "1 < 2", "1 < 3"},
        {"model", FIELD_INSTANTIATION, "L = Lamp();", "  <system>",
         "  <instantiation>L = Lamp();</instantiation>\n  <system>"},
        {"Lamp", FIELD_NAME, "Bulb", "> Lamp <", "> Bulb <"},
        {"Lamp", FIELD_PARAMETERS, "int &n", "    <declaration/>",
         "    <parameter>int &amp;n</parameter>\n    <declaration/>"},
        {"Lamp", FIELD_EXCLUDED, "yes", "<declaration/>",
         "<declaration>// tazone/1 {\"excluded\": true}</declaration>"},
        {"On", FIELD_URGENCY, "committed", "<urgent/>", "<committed/>"},
        {"On", FIELD_COLOUR, "", " color=\"#ff0000\"", ""},
        {"On", FIELD_FORBIDDEN, "yes", "<urgent/>",
         "<label kind=\"comments\" x=\"190\" y=\"34\">tazone/1 {\"forbidden\": true}</label>\n     "
         " <urgent/>"},
        {"_id2", FIELD_NAME, "Dim", "x=\"100\" y=\"100\"/>",
         "x=\"100\" y=\"100\">\n      <name x=\"90\" y=\"66\">Dim</name>\n    </location>"},
        {"Off", FIELD_POSITION, "5 0", "x='0' y='0' vendor=\"kept\">\n      <name x=\"-10\"",
         "x='5' y='0' vendor=\"kept\">\n      <name x=\"-5\""},
        {"Off -> On", FIELD_NAILS, "100 -60",
         "y=\"-20\">x &gt; 1 &amp;&amp; b</label>\n      <nail x=\"100\" y=\"-40\"",
         "y=\"-40\">x &gt; 1 &amp;&amp; b</label>\n      <nail x=\"100\" y=\"-60\""},
        {"Off -> On", FIELD_SYNC, "go!", "      <nail",
         "      <label kind=\"synchronisation\" x=\"108\" y=\"-57\">go!</label>\n      <nail"},
        {"_id3", FIELD_NAME, NULL, "    <branchpoint id=\"id3\" x=\"300\" y=\"100\"/>\n", ""},
        {"query 1", FIELD_FORMULA, "E<> Lamp.Off", "Lamp.On", "Lamp.Off"},
        {"query 1", FIELD_SETTINGS, "order=dfs", "<comment/>",
         "<comment>tazone/1 {\"settings\": \"order=dfs\"}</comment>"},
    };
    const char *path = write_sample_xml(*state);
    check_edits(path, path, edits, G_N_ELEMENTS(edits));
}

static void xta_edits(void **state)
{
    static const Edit edits[] = {
        {"model", FIELD_DECLARATIONS, "// process Fake() {\nclock x; chan go;\nint early;",
         "int late", "int early"},
        {"Old", FIELD_PARAMETERS, "int n", "Old {", "Old(int n) {"},
        {"Off", FIELD_INVARIANT, "x < 1", "state Off,", "state Off {x < 1},"},
        {"On", FIELD_INVARIANT, "x < 9", "x <= 5", "x < 9"},
        {"On", FIELD_INVARIANT, "", "On { x <= 5 }", "On"},
        {"On", FIELD_URGENCY, "committed", "commit Dim;", "commit Dim, On;"},
        {"Dim", FIELD_URGENCY, "urgent", "commit Dim", "urgent Dim"},
        {"Dim", FIELD_FORBIDDEN, "yes", "  Dim;", "  Dim /* tazone/1 {\"forbidden\": true} */;"},
        {"Off -> On", FIELD_GUARD, "", "guard x > 1; ", ""},
        {"Off -> On", FIELD_UPDATE, "n = 0 // reset", "sync go?;",
         "sync go?; assign n = 0 // reset\n;"},
        {"On -> Off", FIELD_NAME, NULL, ",\n        On -u-> Off { /* nothing */ };", ";"},
        {"Off -> On", FIELD_NAME, NULL,
         "Off -> On { guard x > 1; sync go?; }, // first\n            ->",
         "// first\n            Off ->"},
        {"Old", FIELD_NAME, NULL, "process Old { state s; urgent s; init s; }\n", ""},
    };
    const char *path = write_sample_xta(*state);
    check_edits(path, path, edits, G_N_ELEMENTS(edits));
}

static void layout_edits(void **state)
{
    static const Edit edits[] = {
        {"Dim", FIELD_POSITION, "5 -7", "(0,200)", "(5,-7)"},
        {"Dim", FIELD_NAME, "Low", "Dim", "Low"},
        {"On -> Off", FIELD_NAILS, "100 0", "}", "trans On Off 1 (0,-50);\n}"},
        {"Off -> On", FIELD_GUARD, "", "guard Off On 1 (0,-17);\n", ""},
    };
    check_edits(write_sample_xta(*state), scratch_path(*state, "model/lamp.ugi"), edits,
                G_N_ELEMENTS(edits));
}

static void a_layout_may_be_spaced_in_any_way(void **state)
{
    static const char *const blanks[] = {"\u00A0", "\t", "  "};
    static const Edit edits[] = {{"Dim", FIELD_POSITION, "5 -7", "(0,200)", "(5,-7)"}};
    const char *model = write_sample_xta(*state);
    for (size_t i = 0; i < G_N_ELEMENTS(blanks); i++) {
        g_autoptr(GString) text = g_string_new(sample_ugi);
        g_string_replace(text, " ", blanks[i], 0);
        check_edits(model, scratch_write(*state, "model/lamp.ugi", text->str), edits, 1);
    }
}

static void query_file_edits(void **state)
{
    static const Edit edits[] = {
        {"query 1", FIELD_FORMULA, "E<> First.On and \n    x > 3", "x > 2", "x > 3"},
        {"query 2", FIELD_FORMULA, "// why\nA[] a or\nb", "A[] not deadlock",
         "/*\nwhy\n*/\nA[] a or\\\nb"},
        {"query 1", FIELD_PERIODIC, "yes", "Reachable", "Reachable\ntazone/1 {\"periodic\": true}"},
        {"query 2", FIELD_NAME, NULL, "\n\nA[] not deadlock", ""},
    };
    check_edits(write_sample_xta(*state), scratch_path(*state, "model/lamp.q"), edits,
                G_N_ELEMENTS(edits));
}

static void project_edits(void **state)
{
    static const Edit edits[] = {
        {"Main", FIELD_DECLARATIONS, "clock y;\nbool lit = false;", "clock x", "clock y"},
        {"L1", FIELD_POSITION, "431 270", "\"y\": 280.0, \"color\": \"2\"},",
         "\"y\": 270.0, \"color\": \"2\"},"},
        {"desk", FIELD_ARGUMENTS, "1", "\"y\": 80.0\n",
         "\"y\": 80.0,\n      \"tazone/1\": {\n        \"arguments\": \"1\"\n      }\n"},
        {"model", FIELD_IMMEDIATE, "yes", "\"6\"\n}",
         "\"6\",\n  \"tazone/1 project\": {\n    \"immediate\": true\n  }\n}"},
        {"L0 -> F0", FIELD_NAME, NULL,
         "    {\"source_location\": \"L0\", \"target_jork\": \"F0\"},\n", ""},
    };
    check_edits(write_sample_project(*state), scratch_path(*state, "model/Main.json"), edits,
                G_N_ELEMENTS(edits));
}

static void a_project_label_gets_a_nail_and_a_renamed_component_a_new_file(void **state)
{
    g_auto(Opened) opened = open_model(write_sample_project(*state));
    set_text(&opened, "Dark -> Warm", FIELD_SYNC, "go!");
    set_text(&opened, "Lamp", FIELD_NAME, "../Queries");
    save_model(&opened, NULL);
    g_autofree char *text = read_text(scratch_path(*state, "model/___Queries.json"));
    assert_contains(text, "\"property_x\":7,\"property_y\":-7},{\"x\":70.0,\"y\":80.0,\"property_"
                          "type\":\"SYNCHRONIZATION\"");
    assert_contains(text, "\"vendor\":1}");
    assert_false(g_file_test(scratch_path(*state, "model/light.json"), G_FILE_TEST_EXISTS));
    assert_true(g_file_test(scratch_path(*state, "model/package.json"), G_FILE_TEST_EXISTS));
}

static void new_xml_is_in_the_order_of_the_dtd(void **state)
{
    const char *path = scratch_path(*state, "new.xml");
    g_auto(Opened) opened = open_model(
        scratch_write(*state, "old.xta",
                      "process P(int n) { int m; state a { x < 1 }; branchpoint b; commit a; init "
                      "a; trans a -> b { assign m = 1; guard n; }; } system P;"));
    edit_add_query(opened.history, "E<> P.a");
    save_model(&opened, path);
    g_autofree char *text = read_text(path);
    assert_string_equal(
        strstr(text, "<nta>"),
        "<nta>\n\t<declaration></declaration>\n\t<template>\n\t\t<name>P</"
        "name>\n\t\t<parameter>int n</parameter>\n"
        "\t\t<declaration>int m;</declaration>\n\t\t<location id=\"id0\" x=\"0\" "
        "y=\"0\">\n\t\t\t<name x=\"-10\" y=\"-34\">a</name>\n"
        "\t\t\t<label kind=\"invariant\" x=\"-10\" y=\"17\">x &lt; "
        "1</label>\n\t\t\t<committed/>\n\t\t</location>\n"
        "\t\t<branchpoint id=\"id1\" x=\"238\" y=\"0\"/>\n\t\t<init "
        "ref=\"id0\"/>\n\t\t<transition>\n\t\t\t<source "
        "ref=\"id0\"/>\n"
        "\t\t\t<target ref=\"id1\"/>\n\t\t\t<label kind=\"guard\" x=\"127\" "
        "y=\"-17\">n</label>\n\t\t\t<label "
        "kind=\"assignment\" x=\"127\" y=\"0\">m = 1</label>\n"
        "\t\t</transition>\n\t</template>\n\t<system>system P;</system>\n\t<queries>\n\t\t<query>\n"
        "\t\t\t<formula>E&lt;&gt; "
        "P.a</formula>\n\t\t\t<comment></comment>\n\t\t</query>\n\t</queries>\n</nta>\n");
}

static void conversion_keeps_the_model_and_names_the_rest(void **state)
{
    g_auto(Opened) opened = open_model(write_sample_xml(*state));
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    assert_true(model_file_save(opened.file, scratch_path(*state, "copy.xta"), SAVE_CAREFULLY,
                                notes, NULL));
    g_ptr_array_add(notes, NULL);
    g_autofree char *said = g_strjoinv("\n", (char **)notes->pdata);
    assert_contains(said, "Sequence charts");
    assert_contains(said, "Results");
    set_text(&opened, "query 1", FIELD_STORED_RESULT, "");
    g_auto(Opened) converted = open_model(scratch_path(*state, "copy.xta"));
    g_autofree char *expected = model_outline(&opened, true),
                    *found = model_outline(&converted, true);
    assert_string_equal(found, expected);
    assert_string_equal(text_of(&converted, "model", FIELD_DECLARATIONS),
                        text_of(&opened, "model", FIELD_DECLARATIONS));

    undo_all(&opened);
    save_model(&opened, scratch_path(*state, "back.xml"));
    g_autofree char *back = read_text(scratch_path(*state, "back.xml"));
    assert_string_equal(back, sample_xml);
}

static void xta_without_positions_gets_them_as_xml(void **state)
{
    g_auto(Opened) opened = open_model(scratch_write(
        *state, "bare.xta",
        "process P() { state a, b; init a; trans a -> a {}, a -> b {}, b -> a {}; } system P;"));
    save_model(&opened, scratch_path(*state, "placed.xml"));
    g_auto(Opened) placed = open_model(scratch_path(*state, "placed.xml"));
    assert_true(*text_of(&placed, "a", FIELD_POSITION) && *text_of(&placed, "b", FIELD_POSITION));
    assert_string_not_equal(text_of(&placed, "a", FIELD_POSITION),
                            text_of(&placed, "b", FIELD_POSITION));
    assert_string_not_equal(text_of(&placed, "a -> a", FIELD_NAILS), "");
    assert_string_not_equal(text_of(&placed, "a -> b", FIELD_NAILS),
                            text_of(&placed, "b -> a", FIELD_NAILS));
}

static void conversion_spares_a_query_file(void **state)
{
    const char *queries = scratch_path(*state, "model/lamp.q"),
               *xta = scratch_path(*state, "model/lamp.xta");
    g_auto(Opened) using = open_model(write_sample_compact_xml(*state));
    save_model(&using, xta);
    assert_int_equal(unlink(model_file_path(using.file)), 0);
    assert_int_equal(unlink(scratch_path(*state, "model/lamp.xml")), 0);
    g_auto(Opened) own = open_model(write_sample_xml(*state));
    assert_false(model_file_save(own.file, xta, SAVE_OVERWRITING, NULL, NULL));
    g_autofree char *text = read_text(queries);
    assert_string_equal(text, sample_queries);
}

static GBytes *encoded(const char *format, const char *text, const char *encoding)
{
    g_autoptr(GString) whole = g_string_new(format);
    g_string_replace(whole, "TEXT", text, 0);
    size_t size = 0;
    char *bytes = g_convert(whole->str, -1, encoding, "UTF-8", NULL, &size, NULL);
    return g_bytes_new_take(bytes, size);
}

static void encodings_and_line_ends_survive(void **state)
{
    static const char *const cases[][4] = {
        {"a.xml", "UTF-8", "\uFEFF<nta>\r\n<declaration>// éTEXT</declaration></nta>", "\r\n// ü"},
        {"a.xml", "UTF-16LE",
         "\uFEFF<?xml version='1.0' encoding='UTF-16'?>\n<nta><declaration>// "
         "éTEXT</declaration></nta>",
         "\n// ü"},
        {"a.xml", "UTF-16BE", "\uFEFF<nta><declaration>// éTEXT</declaration></nta>", "\n// ü"},
        {"a.xml", "LATIN1",
         "<?xml version='1.0' encoding='ISO-8859-1'?><nta><declaration>// "
         "éTEXT</declaration></nta>",
         "\n// ü"},
        {"a.xta", "UTF-8", "// éTEXT\rprocess P {}", "\r// ü"},
        {"a.xta", "UTF-16LE", "\uFEFF// éTEXT\r\nprocess P {}", "\r\n// ü"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *path = scratch_path(*state, cases[i][0]);
        g_autoptr(GBytes) before = encoded(cases[i][2], "", cases[i][1]);
        g_autoptr(GBytes) expected = encoded(cases[i][2], cases[i][3], cases[i][1]);
        assert_true(g_file_set_contents(path, g_bytes_get_data(before, NULL),
                                        g_bytes_get_size(before), NULL));
        g_auto(Opened) opened = open_model(path);
        assert_string_equal(text_of(&opened, "model", FIELD_DECLARATIONS), "// é");
        set_text(&opened, "model", FIELD_DECLARATIONS, "// é\n// ü");
        save_model(&opened, NULL);
        g_autofree char *found = NULL;
        size_t size = 0;
        assert_true(g_file_get_contents(path, &found, &size, NULL));
        assert_int_equal(size, g_bytes_get_size(expected));
        assert_memory_equal(found, g_bytes_get_data(expected, NULL), size);
    }
}

static void xml_spells_what_its_encoding_or_cdata_cannot_hold(void **state)
{
    static const Edit edits[] = {
        {"model", FIELD_SYSTEM, "// ≤", "s;", "]]>// &#8804;<![CDATA["},
        {"model", FIELD_SYSTEM, "a[b[0]]>1", "s;", "]]>a[b[0]]&gt;1<![CDATA["},
    };
    const char *path = scratch_write(
        *state, "a.xml",
        "<?xml version='1.0' encoding='ISO-8859-1'?><nta><system><![CDATA[s;]]></system></nta>");
    check_edits(path, path, edits, G_N_ELEMENTS(edits));
}

static void a_later_annotation_stays_in_the_comment(void **state)
{
    g_auto(Opened) opened = open_model(scratch_write(
        *state, "a.xml",
        "<nta><queries><query><formula>E&lt;&gt; a</formula><comment>tazone/1 {\"new\": 1}\n"
        "tazone/1 {\"periodic\": true}\ntazone/2 {}</comment></query></queries></nta>"));
    assert_string_equal(text_of(&opened, "query 1", FIELD_COMMENT),
                        "tazone/1 {\"new\": 1}\ntazone/2 {}");
    assert_string_equal(text_of(&opened, "query 1", FIELD_PERIODIC), "yes");
}

static void query_blocks_move_to_a_query_file_when_edited(void **state)
{
    static const char text[] = "process P() { state a; init a; }\nsystem P;\n"
                               "query { E<> P.a } query {sup{P.a}:\n 1}\n";
    const char *path = scratch_write(*state, "a.xta", text);
    g_auto(Opened) opened = open_model(path);
    assert_string_equal(text_of(&opened, "model", FIELD_SYSTEM), "system P;");
    assert_string_equal(text_of(&opened, "query 1", FIELD_FORMULA), "E<> P.a");
    set_text(&opened, "model", FIELD_SYSTEM, "system P, P;");
    save_model(&opened, NULL);
    assert_false(g_file_test(scratch_path(*state, "a.q"), G_FILE_TEST_EXISTS));

    set_text(&opened, "query 1", FIELD_FORMULA, "A[] P.a");
    save_model(&opened, NULL);
    assert_replaced(path, text, "P;\nquery { E<> P.a } query {sup{P.a}:\n 1}", "P, P;");
    g_auto(Opened) again = open_model(path);
    assert_string_equal(text_of(&again, "query 1", FIELD_FORMULA), "A[] P.a");
    assert_string_equal(text_of(&again, "query 2", FIELD_FORMULA), "sup{P.a}:\n 1");
}

static void labels_that_nobody_reads_get_a_warning(void **state)
{
    g_auto(Opened) opened = open_model(scratch_write(
        *state, "a.xml",
        "<nta><template><name>P</name><location id='a'><invariant>x</invariant></location>"
        "<transition><source ref='a'/><target ref='a'/><label kind='guard'>b</label>"
        "<label kind='testcode'>t</label><label kind='synchronization'>c!</label></transition>"
        "</template></nta>"));
    g_autoptr(GPtrArray) diagnostics = diagnostics_new();
    model_file_faults(opened.file, diagnostics);
    assert_int_equal(diagnostics->len, 2);
    assert_contains(((Diagnostic *)diagnostics->pdata[0])->message, "<invariant>");
    assert_contains(((Diagnostic *)diagnostics->pdata[1])->message, "synchronization");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(xml_edits),
        SCRATCH_TEST(xta_edits),
        SCRATCH_TEST(layout_edits),
        SCRATCH_TEST(a_layout_may_be_spaced_in_any_way),
        SCRATCH_TEST(query_file_edits),
        SCRATCH_TEST(query_blocks_move_to_a_query_file_when_edited),
        SCRATCH_TEST(labels_that_nobody_reads_get_a_warning),
        SCRATCH_TEST(project_edits),
        SCRATCH_TEST(a_project_label_gets_a_nail_and_a_renamed_component_a_new_file),
        SCRATCH_TEST(new_xml_is_in_the_order_of_the_dtd),
        SCRATCH_TEST(conversion_keeps_the_model_and_names_the_rest),
        SCRATCH_TEST(xta_without_positions_gets_them_as_xml),
        SCRATCH_TEST(conversion_spares_a_query_file),
        SCRATCH_TEST(encodings_and_line_ends_survive),
        SCRATCH_TEST(xml_spells_what_its_encoding_or_cdata_cannot_hold),
        SCRATCH_TEST(a_later_annotation_stays_in_the_comment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
