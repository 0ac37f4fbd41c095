/* The language of templates, and that a model's text stays text in what they write. */
#include "tests/support/files.h"
#include "tests/support/program.h"
#include "tests/support/test.h"

#include "tui/views/template.h"

#include <string.h>

/* The result, or else the error. */
static void expect(const char *template, const char *data, const char *wanted)
{
    json_auto_t *object = json_loads(data, 0, NULL);
    assert_non_null(object);
    g_autoptr(GError) error = NULL;
    g_autofree char *text = template_fill("t", template, strlen(template), object, &error);
    if (text)
        assert_string_equal(text, wanted);
    else if (!g_str_has_prefix(wanted, "t:") || !g_str_has_prefix(error->message, wanted))
        fail_test("%s gives %s", template, error->message);
}

static void sections_repeat_choose_and_leave_no_empty_lines(G_GNUC_UNUSED void **state)
{
    static const char DATA[] = "{\"n\": 0, \"t\": 0.00001, \"no\": null, \"e\": [], "
                               "\"l\": [{\"a\": \"x\"}, {\"a\": \"y\", \"n\": 7}]}";
    expect("{{#l}}{{a}}{{n}}{{^@last}}, {{/@last}}{{/l}}", DATA, "x0, y7");
    expect("{{#l}}{{#@first}}>{{/@first}}{{ a }}{{/l}}", DATA, ">xy");
    expect("{{#n}}{{.}}{{/n}} {{#no}}a{{/no}}{{^no}}b{{/no}}{{^e}}c{{/e}}{{no}}", DATA, "0 bc");
    expect("{{t}} {{t|json}} {{{n}}}", DATA, "0.00001 0.00001 {0}");
    expect("{{! a\nb }}\n  {{#l}}\n  {{a}}\n  {{/l}}\nend\n", DATA, "  x\n  y\nend\n");
    expect("\xEF\xBB\xBF{{#l}}\r\n{{a}}\r\n{{/l}}\r\n", DATA, "x\r\ny\r\n");
    expect("{{#l}}\r{{a}}\r{{/l}}\r", DATA, "x\ry\r");
}

static void a_mistake_is_located(G_GNUC_UNUSED void **state)
{
    static const char DATA[] = "{\"a\": 1, \"l\": [1]}";
    expect("\n{{b}}", DATA, "t:2: there is no \"b\"; here there are a, l");
    expect("\n\n{{a", DATA, "t:3: this {{ has no }}");
    expect("{{#l}}\n", DATA, "t:1: this section has no {{/l}}");
    expect("{{#l}}\n{{#a}}\n{{/l}}", DATA, "t:3: {{/a}} must come first, for line 2");
    expect("", DATA, "t:1: the template is empty");
    expect("{{/l}}", DATA, "t:1: {{/l}} closes nothing");
    expect("{{l}}", DATA, "t:1: \"l\" has several parts");
    expect("{{a|upper}}", DATA, "t:1: there is no filter \"upper\"");
}

static void only_a_name_is_written_without_a_filter(G_GNUC_UNUSED void **state)
{
    expect("{{a}}", "{\"a\": \"Node(1, -2).sent[0][3]\"}", "Node(1, -2).sent[0][3]");
    static const char *const TEXTS[] = {"a b",  "a\\n", "a\\\"", "a'", "$a", "a;b",
                                        "a(b)", "<a",   "=a",    "-a", "a*/"};
    for (size_t i = 0; i < G_N_ELEMENTS(TEXTS); i++) {
        g_autofree char *data = g_strdup_printf("{\"a\": \"%s\"}", TEXTS[i]);
        expect("{{a}}", data, "t:1: \"a\" is more than a name");
    }
}

static void each_filter_keeps_text_as_text(G_GNUC_UNUSED void **state)
{
    static const char DATA[] = "{\"a\": \"=1\\\"'\\\\\\n<&\\u001b\\ud83d\\ude00\", \"n\": -3, "
                               "\"b\": true, \"no\": null}";
    expect("{{a|text}}", DATA, "=1\"'\\ <&^[😀");
    expect("{{a|csv}},{{n|csv}},{{no|csv}}", DATA, "\"'=1\"\"'\\ <&^[😀\",-3,");
    expect("{{a|shell}}", DATA, "'=1\"'\\''\\ <&^[😀'");
    expect("{{a|xml}}", DATA, "=1&quot;&apos;\\ &lt;&amp;^[😀");
    expect("{{a|identifier}} {{no|identifier}}", DATA, "_1 _");
    expect("{{a|json}} {{b|json}} {{no|json}}", DATA,
           "\"=1\\\"'\\\\\\n<&\\u001B\\uD83D\\uDE00\" true null");
    expect("{{a|python}} {{b|python}} {{no|python}} {{n|python}}", DATA,
           "\"=1\\\"'\\\\\\u000a<&\\u001b\\U0001f600\" True None -3");
}

static void the_example_writes_names_as_strings_of_python(G_GNUC_UNUSED void **state)
{
    g_autoptr(Scratch) scratch = scratch_new();
    const char *model = scratch_write(
        scratch, "a\"\"\"\nimport os.xta",
        "chan go[2], done, failed; bool lambda; int[0,3] after;"
        "process S() { clock x; state A, B { x <= 4 }, C; init A; trans"
        "  A -> B { guard lambda; sync go[1]?; assign x = 0; },"
        "  B -> C { guard x >= 2; sync done!; assign after = 3; }, B -> C { sync failed!; }; }"
        "process E() { state A, B, C; init A; trans A -> B { assign lambda = true; },"
        "  B -> C { guard after == 0; sync go[1]!; }, C -> C { sync done?; },"
        "  C -> C { sync failed?; }; } system S, E;");
    g_autoptr(Run) run = run_tazone(NULL, "tests", model, "--sut", "S", "--template",
                                    source_path("examples/pytest.template"), NULL);
    assert_int_equal(run->status, 0);
    assert_contains(run->out, "a\\\"\\\"\\\"\\u000aimport os.xta\"\n");
    assert_contains(run->out, "(rig):\n"
                              "    rig.give(None, {\"lambda\": True}, after=0)\n"
                              "    rig.give(\"go[1]\", {}, after=0)\n"
                              "    rig.expect(\"done\", {\"after\": 3}, earliest=2, latest=4, "
                              "rivals=[\"failed\"])\n"
                              "    rig.expect_nothing(None)\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sections_repeat_choose_and_leave_no_empty_lines),
        cmocka_unit_test(a_mistake_is_located),
        cmocka_unit_test(only_a_name_is_written_without_a_filter),
        cmocka_unit_test(each_filter_keeps_text_as_text),
        cmocka_unit_test(the_example_writes_names_as_strings_of_python),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
