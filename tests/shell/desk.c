#include "tests/shell/desk.h"

#include "core/model/names.h"
#include "tests/support/test.h"

#include <string.h>

const char ENDLESS_MODEL[] = "int[0,30000] a, b, c;\n"
                             "process P() { state S, Odd; init S; trans\n"
                             "  S -> S { assign a = (a + 2) % 30000; },\n"
                             "  S -> S { assign b = (b + a) % 30000; },\n"
                             "  S -> S { assign c = (c + b) % 30000; },\n"
                             "  S -> Odd { guard (a + b + c) % 2 == 1; }; }\n"
                             "system P;\n";
const char ENDLESS_QUERY[] = "A[] (a + b + c) % 2 == 0";

Scratch *desk_isolate(void)
{
    Scratch *home = scratch_new();
    g_setenv("XDG_STATE_HOME", scratch_path(home, "state"), TRUE);
    g_setenv("XDG_CONFIG_HOME", scratch_path(home, "config"), TRUE);
    return home;
}

Desk *desk_new(const char *source)
{
    Desk *desk = g_new0(Desk, 1);
    desk->scratch = scratch_new();
    desk->workspace = workspace_new();
    desk->path = source ? scratch_copy(desk->scratch, source) : NULL;
    desk->said = g_string_new(NULL);
    assert_non_null(workspace_open(desk->workspace, desk->path, NULL));
    desk->commands = commands_new(desk->workspace);
    return desk;
}

Desk *desk_from_xta(const char *text)
{
    Desk *desk = desk_new(NULL);
    assert_int_equal(desk_try(desk, "open-file %s", scratch_write(desk->scratch, "m.xta", text)),
                     REPLY_DONE);
    return desk;
}

void desk_free(Desk *desk)
{
    commands_free(desk->commands);
    workspace_free(desk->workspace);
    scratch_free(desk->scratch);
    g_string_free(desk->said, TRUE);
    g_free(desk);
}

Model *desk_model(const Desk *desk)
{
    return workspace_current(desk->workspace);
}

ElementId desk_element(const Desk *desk, const char *name)
{
    if (strcmp(name, "model") == 0)
        return MODEL_ELEMENT;
    const Model *model = desk_model(desk);
    g_autoptr(GPtrArray) found =
        document_lookup(model_document(model), model_component(model), name);
    if (found->len != 1)
        fail_test("%u elements are called %s", found->len, name);
    return ((const Element *)found->pdata[0])->id;
}

const char *desk_text(const Desk *desk, const char *element, Field field)
{
    return element_text(
        document_find(model_document(desk_model(desk)), desk_element(desk, element)), field);
}

bool desk_turn(Desk *desk)
{
    struct pollfd fds[WORKSPACE_MOST_DESCRIPTORS];
    unsigned count = workspace_descriptors(desk->workspace, fds, G_N_ELEMENTS(fds));
    int timeout = workspace_timeout(desk->workspace);
    if (count == 0 && timeout < 0)
        return false;
    poll(fds, count, timeout);
    workspace_dispatch(desk->workspace);
    return true;
}

void desk_settle(Desk *desk)
{
    while (desk_turn(desk))
        continue;
}

Reply *desk_reply(Desk *desk, const char *line)
{
    Reply *reply = commands_run(desk->commands, line);
    if (reply->kind == REPLY_JOB) {
        reply_free(reply);
        while (!(reply = commands_take_finished(desk->commands)))
            if (!desk_turn(desk))
                fail_test("\"%s\" waits for nothing", line);
    }
    return reply;
}

ReplyKind desk_try(Desk *desk, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autoptr(Reply) reply = desk_reply(desk, line);
    g_string_printf(desk->said, "%s%s", reply->title ? reply->title : "", reply->title ? "\n" : "");
    for (unsigned i = 0; i < reply->rows->len; i++)
        g_string_append_printf(desk->said, "%s\n", ((const Row *)reply->rows->pdata[i])->text);
    return reply->kind;
}

const char *desk_do(Desk *desk, const char *lines)
{
    g_auto(GStrv) each = g_strsplit(lines, "\n", -1);
    for (char **line = each; *line; line++) {
        ReplyKind kind = desk_try(desk, "%s", *line);
        if (kind == REPLY_FAILED || kind == REPLY_QUESTION)
            fail_test("\"%s\" said: %s", *line, desk->said->str);
    }
    return desk->said->str;
}

const char *desk_do_format(Desk *desk, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *lines = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return desk_do(desk, lines);
}

const char *desk_refuses(Desk *desk, const char *line)
{
    if (desk_try(desk, "%s", line) != REPLY_FAILED)
        fail_test("\"%s\" should have failed, but said: %s", line, desk->said->str);
    return desk->said->str;
}
