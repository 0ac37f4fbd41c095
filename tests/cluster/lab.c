#include "tests/cluster/lab.h"

#include <libxml/parser.h>
#include <libxml/xpath.h>
#include <unistd.h>

static void write_model(Tmux *lab, const char *name, const char *guard, const char *more)
{
    g_autofree char *text = g_strdup_printf(
        "const int N = 2;\n"
        "int[-20,20] n = -20;\n"
        "int[0,2000000000] count;\n"
        "process P() { clock x; state A { x <= 5 }, B, C; init A;\n"
        "  trans A -> B { guard x >= 3; assign n = N; }, A -> C { guard %s; }%s; }\n"
        "system P;\n",
        guard, more);
    scratch_write(lab->scratch, name, text);
}

int lab_setup(void **state)
{
    tmux_setup(state);
    Tmux *lab = *state;
    write_model(lab, "good.xta", "x > 9", "");
    write_model(lab, "bad.xta", "x > 4", "");
    write_model(lab, "typo.xta", "y > 4", "");
    write_model(lab, "endless.xta", "count == 1999999999", ", A -> A { assign count++; }");
    scratch_write(lab->scratch, "task.q", "E<> P.B\nE<> P.C\nsup: n\n");
    scratch_write(lab->scratch, ".bin/.keep", "");
    return symlink(g_getenv("TAZONE"), scratch_path(lab->scratch, ".bin/tazone"));
}

Run *lab_run_at(Tmux *lab, int status, const char *script, const char *file, int line)
{
    g_autofree char *whole =
        g_strconcat("cd \"$1\" && export HOME=\"$PWD\" PATH=\"$PWD/.bin:$PATH\"\n", script, NULL);
    const char *arguments[] = {"-c", whole, "sh", scratch_path(lab->scratch, "."), NULL};
    Run *run = run_program("/bin/sh", NULL, arguments, NULL);
    if (run->status != status)
        fail_test_at(file, line, "%s\nexit status %d, not %d:\n%s%s", script, run->status, status,
                     run->err, run->out);
    return run;
}

void lab_start_shell(Tmux *lab, const char *shell)
{
    g_autofree char *arguments = g_strdup_printf("-c 'PS1=\"\\$ \" %s -i 2>&1; exit 0'", shell);
    lab->environment = "TAZONE=/bin/sh PATH=\"$PWD/.bin:$PATH\" INPUTRC=/dev/null";
    tmux_start(lab, arguments);
    tmux_expect(lab, "$");
}

void lab_enter(Tmux *lab, const char *line)
{
    g_autofree char *keys = g_strconcat(line, "\r", NULL);
    tmux_type(lab, keys);
}

char *lab_read(Tmux *lab, const char *name)
{
    g_autofree char *text = read_text(scratch_path(lab->scratch, name));
    g_autoptr(GRegex) time = g_regex_new("\\d+\\.\\d+", 0, 0, NULL);
    return g_regex_replace_literal(time, text, -1, 0, "T", 0, NULL);
}

void assert_xpath(Tmux *lab, const char *name, const char *expression, const char *wanted)
{
    xmlDoc *document = xmlReadFile(scratch_path(lab->scratch, name), NULL, XML_PARSE_NONET);
    assert_non_null(document);
    xmlXPathContext *context = xmlXPathNewContext(document);
    xmlXPathObject *result = xmlXPathEvalExpression(BAD_CAST expression, context);
    xmlChar *text = xmlXPathCastToString(result);
    assert_string_equal((const char *)text, wanted);
    xmlFree(text);
    xmlXPathFreeObject(result);
    xmlXPathFreeContext(context);
    xmlFreeDoc(document);
}
