/* Files as people and their editors save them give the answers of clean ones. */
#include "tests/support/files.h"
#include "tests/support/program.h"
#include "tests/support/test.h"

#include <string.h>

/* ENCODING becomes the name of the encoding. */
static const char XML[] =
    "<?xml version=\"1.0\" encoding=\"ENCODING\"?>\n"
    "<nta><declaration>// Tür öffnen\nclock x; int n;\n</declaration>\n"
    "<template><name>P</name>\n"
    "<location id=\"a\"><name>A</name><label kind=\"invariant\">x &lt;= 3</label></location>\n"
    "<location id=\"b\"><name>B</name></location><init ref=\"a\"/>\n"
    "<transition><source ref=\"a\"/><target ref=\"b\"/>\n"
    "<label kind=\"assignment\">// déjà\nn = 7</label></transition></template>\n"
    "<system>system P; // fin</system></nta>\n";
static const char XTA[] = "// Tür öffnen\nclock x; int n;\n"
                          "process P() {\n state A { x <= 3 }, B; init A;\n"
                          " trans A -> B { assign // déjà\n n = 7; };\n}\nsystem P; // fin\n";
static const char QUERIES[] = "// Überprüfung\n\n/* première\n*/\nE<> P.B && \\\n    n == 7\n \t\n"
                              "//A[] false\n/* E<> false */\nA[] P.A \\ \n // tôt\nsup: n\n";
static const char COMPONENT[] =
    "{\"name\": \"P\", \"main\": true,\n\"declarations\": \"// Tür öffnen\\nclock x; int n;\",\n"
    "\"initial_location\": {\"id\": \"A\"}, \"final_location\": {\"id\": \"Z\"},\n"
    "\"locations\": [{\"id\": \"B\"}],\n\"edges\": [{\"source_location\": \"A\",\n"
    "\"target_location\": \"B\", \"update\": \"n = 7\"}]}\n";
static const char PROJECT_QUERIES[] =
    "[{\"query\": \"E<> P.B && n == 7\", \"comment\": \"tôt\"},\n"
    "{\"query\": \"A[] P.A\"}, {\"query\": \"sup: n\"}, {\"query\": \" \"}]\n";
static const char TRACE[] = "{\"model\": \"Tür\", \"steps\": [\n{\"delay\": 2.5, \"moves\": [\n"
                            "{\"process\": \"P\", \"edge\": \"A -> B\", \"from\": \"A\", "
                            "\"to\": \"B\"}]}]}\n";
static const char SETTINGS[] = "; für mich\n[access]\nmode = plain\n";

typedef struct {
    const char *name;
    const char *old, *new; /* replaced throughout */
    const char *encoding;
    bool marked, unended, capitals, only_xml;
    const char *stem;
} Habit;

static const Habit HABITS[] = {
    {"clean"},
    {"CRLF", "\n", "\r\n"},
    {"CR", "\n", "\r"},
    {"trailing blanks", "\n", " \t\n"},
    {"no final newline", .unended = true},
    {"byte order mark", .marked = true},
    {"UTF-16 from Windows", "\n", "\r\n", "UTF-16LE", .marked = true},
    {"UTF-16BE", .encoding = "UTF-16BE", .marked = true},
    {"declared UTF-16LE", .encoding = "UTF-16LE", .only_xml = true},
    {"declared UTF-16BE", .encoding = "UTF-16BE", .only_xml = true},
    {"declared Latin-1", .encoding = "ISO-8859-1", .only_xml = true},
    {"declared Windows-1252", "öffnen", "„öffnen“ – 5 €", "windows-1252", .only_xml = true},
    {"other scripts", "öffnen", "открыть 开门 افتح 🚪"},
    {"upper-case extensions", .capitals = true},
    {"spaces and accents in paths", .stem = "mes modèles/Tür (1) & 'co'"},
};

static const char *write_as(Scratch *scratch, const Habit *habit, const char *stem,
                            const char *extension, const char *clean)
{
    const char *encoding = habit->encoding ? habit->encoding : "UTF-8";
    g_autoptr(GString) text = g_string_new(habit->marked ? "\uFEFF" : "");
    g_string_append_len(text, clean, (gssize)strlen(clean) - habit->unended);
    g_string_replace(text, "ENCODING", encoding, 1);
    if (habit->old)
        g_string_replace(text, habit->old, habit->new, 0);
    size_t size;
    g_autofree char *bytes =
        g_convert(text->str, -1, habit->only_xml && clean != XML ? "UTF-8" : encoding, "UTF-8",
                  NULL, &size, NULL);
    g_autofree char *capitals = g_ascii_strup(extension, -1);
    g_autofree char *name = g_strconcat(stem, habit->capitals ? capitals : extension, NULL);
    const char *path = scratch_write(scratch, name, "");
    assert_true(g_file_set_contents_full(path, bytes, (gssize)size, 0, 0666, NULL));
    return path;
}

static void assert_answers(const char *model, const char *queries)
{
    g_autoptr(Run) run = run_tazone(NULL, "verify", model, queries, NULL);
    assert_string_equal(run->err, "");
    g_auto(GStrv) lines = g_strsplit(run->out, "\n", -1);
    assert_true(g_strv_length(lines) > 3);
    assert_contains(lines[0], "query 1: satisfied: E<> P.B && n == 7");
    assert_contains(lines[1], "query 2: not satisfied: A[] P.A");
    assert_contains(lines[2], "query 3: ");
    assert_contains(lines[2], "7");
    assert_lacks(run->out, "query 4");
}

static unsigned count_files_beside(const char *path)
{
    g_autofree char *name = g_path_get_dirname(path);
    g_autoptr(GDir) folder = g_dir_open(name, 0, NULL);
    unsigned count = 0;
    while (g_dir_read_name(folder))
        count++;
    return count;
}

/* The new query must go to the file that the others came from. */
static void assert_saves_in_place(const char *model, const char *queries)
{
    unsigned files = count_files_beside(queries);
    g_autoptr(Run) edit = run_tazone("add-query E<> n == 6\nsave\n", "--plain", model, NULL);
    assert_int_equal(edit->status, 0);
    assert_int_equal(count_files_beside(queries), files);
    g_autoptr(Run) run = run_tazone(NULL, "verify", model, NULL);
    assert_contains(run->out, "query 2: not satisfied: A[] P.A");
    assert_contains(run->out, "not satisfied: E<> n == 6");
}

static void gives_the_same_answers(void **state)
{
    const Habit *habit = *state;
    const char *stem = habit->stem ? habit->stem : "m";
    g_autoptr(Scratch) scratch = scratch_new();
    const char *queries = write_as(scratch, habit, stem, ".q", QUERIES);
    const char *xml = write_as(scratch, habit, stem, ".xml", XML);
    assert_answers(xml, NULL);
    assert_answers(write_as(scratch, habit, stem, ".xta", XTA), NULL);
    assert_answers(write_as(scratch, habit, "other", ".ta", XTA), queries);
    assert_saves_in_place(xml, queries);

    g_autofree char *component = g_strconcat(stem, "/P", NULL);
    g_autofree char *list = g_strconcat(stem, "/Queries", NULL);
    write_as(scratch, habit, component, ".json", COMPONENT);
    queries = write_as(scratch, habit, list, ".json", PROJECT_QUERIES);
    assert_answers(scratch_path(scratch, stem), NULL);
    assert_saves_in_place(scratch_path(scratch, stem), queries);

    /* Only the settings ask for the line mode. */
    write_as(scratch,
             &(Habit){NULL, habit->old, habit->new, habit->encoding, habit->marked, habit->unended,
                      .only_xml = habit->only_xml},
             "tazone/settings", ".ini", SETTINGS);
    g_autofree char *config = g_strconcat("XDG_CONFIG_HOME=", scratch_path(scratch, "."), NULL);
    g_autofree char *commands = g_strdup_printf("open-trace %s\nlast\nvalues\n",
                                                write_as(scratch, habit, stem, ".json", TRACE));
    g_autoptr(Run) run =
        run_tazone_with(commands, (const char *[]){xml, NULL}, (const char *[]){config, NULL});
    assert_string_equal(run->err, "");
    assert_contains(run->out, "x = 2.5");
    assert_contains(run->out, "n = 7");
}

#define CONFLICT "a merge conflict starts here"

static void what_is_ambiguous_is_named(void **state G_GNUC_UNUSED)
{
    static const char *const cases[][3] = {
        {"m.xml", "<nta>\r\n<<<<<<< HEAD\r\n=======\r\n>>>>>>> b\r\n</nta>",
         "m.xml:2:1: error: " CONFLICT},
        {"m.xml", "<nta>\n<system>system A;</system>\n=======\n<system/>\n>>>>>>> b\n</nta>",
         "m.xml:3:1: error: " CONFLICT},
        {"m.xta", "int a;\r<<<<<<< HEAD\rint b;\r||||||| base\r=======\r>>>>>>> b",
         "m.xta:2:1: error: " CONFLICT},
        {"m.q", "<<<<<<< HEAD\nE<> true\n=======\nE<> false\n", "m.q:1:1: error: " CONFLICT},
        {"p/Queries.json", "[\n<<<<<<< HEAD\n=======\n>>>>>>> b\n]",
         "Queries.json:2:1: error: " CONFLICT},
        {"t.json", "<<<<<<< HEAD\n=======\n>>>>>>> b\n", "t.json:1:1: error: " CONFLICT},
        {"tazone/settings.ini", "[check]\n<<<<<<< HEAD\n=======\n>>>>>>> b\n",
         "settings.ini:2:1: error: " CONFLICT},
        {"m.xml", "\n<!DOCTYPE html>\n<html lang=en>", "m.xml:2:1: error: this is a web page"},
        {"m.xml", "{\\rtf1\\ansi <nta/>}", "this is rich text"},
        {"m.xml", "{\"name\": \"P\"}", "to open a project, name its folder"},
        {"m.xta", "clock x;\nbool b = 1 ≥ 0;", "m.xta:2:12: error: the character U+2265"},
        {"p/P.json", "{\"name\": \"P\",\n}", "P.json:2:1: error: malformed JSON: remove the comma"},
        {"m.xta", "clock x;\n// T\xfcr", "m.xta:2:5: error: this byte is not UTF-8; convert"},
        {"m.q", "// T\xfcr\nE<> true", "m.q:1:5: error: this byte is not UTF-8; convert"},
        {"p/P.json", "// mine\n{}", "P.json:1:1: error: malformed JSON: JSON has no comments"},
        {"p/P.json", "{\"name\": \"\\u0000\"}", "a text holds the character \\u0000"},
        {"p/queries.json", "[]", "two lists of queries"},
        {"t.json", "{\"steps\": []}\n{\"steps\": []}", "t.json:2:1: error: a second JSON value"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Scratch) scratch = scratch_new();
        const char *name = cases[i][0], *model = scratch_write(scratch, "m.xta", XTA);
        scratch_write(scratch, "p/P.json", COMPONENT);
        scratch_write(scratch, "p/Queries.json", PROJECT_QUERIES);
        const char *path = scratch_write(scratch, name, cases[i][1]);
        model = *name == 'p'                 ? scratch_path(scratch, "p")
                : g_str_equal(name, "m.xml") ? path
                                             : model;
        g_autofree char *command = g_strconcat("open-trace ", path, "\n", NULL);
        g_autofree char *config = g_strconcat("XDG_CONFIG_HOME=", scratch_path(scratch, "."), NULL);
        g_autoptr(Run) run = run_tazone_with(
            command, (const char *[]){*name == 't' ? "--plain" : "check", model, NULL},
            (const char *[]){config, NULL});
        g_autofree char *said = g_strconcat(run->out, run->err, NULL);
        assert_contains(said, cases[i][2]);
    }
}

static void a_ruler_in_a_comment_is_no_conflict(void **state G_GNUC_UNUSED)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autofree char *text = g_strconcat("/*\n=======\nHeading\n=======\n*/\n", XTA, NULL);
    assert_answers(scratch_write(scratch, "m.xta", text), scratch_write(scratch, "m.q", QUERIES));
}

int main(void)
{
    enum { OTHERS = 2 };
    struct CMUnitTest tests[OTHERS + G_N_ELEMENTS(HABITS)] = {
        cmocka_unit_test(what_is_ambiguous_is_named),
        cmocka_unit_test(a_ruler_in_a_comment_is_no_conflict),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(HABITS); i++)
        tests[OTHERS + i] = (struct CMUnitTest){.name = HABITS[i].name,
                                                .test_func = gives_the_same_answers,
                                                .initial_state = (void *)&HABITS[i]};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
