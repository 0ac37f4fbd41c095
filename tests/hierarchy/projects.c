#include "tests/hierarchy/projects.h"

#include "core/export/flat.h"
#include "core/hierarchy/hierarchy.h"
#include "core/model/names.h"
#include "core/network/analysis.h"
#include "engine/query/query.h"
#include "tests/support/models.h"

static Desk *quiet_desk(void)
{
    Desk *desk = desk_new(NULL);
    workspace_settings(desk->workspace)->automatic = false;
    return desk;
}

Desk *desk_with_project(const char *commands)
{
    Desk *desk = quiet_desk();
    desk->path = scratch_path(desk->scratch, "project");
    assert_int_equal(desk_try(desk, "new %s", desk->path), REPLY_DONE);
    desk_do(desk, commands);
    return desk;
}

Desk *desk_with_copy(const char *folder)
{
    Desk *desk = quiet_desk();
    desk->path = scratch_path(desk->scratch, "project");
    g_autoptr(ModelFile) file = model_file_open(source_path(folder), NULL);
    assert_true(model_file_save(file, desk->path, SAVE_CAREFULLY, NULL, NULL));
    assert_int_equal(desk_try(desk, "open-file %s", desk->path), REPLY_DONE);
    return desk;
}

Desk *desk_with_xta(const char *text, const char *queries)
{
    Desk *desk = quiet_desk();
    scratch_write(desk->scratch, "flat.q", queries);
    desk->path = scratch_write(desk->scratch, "flat.xta", text);
    assert_int_equal(desk_try(desk, "open-file %s", desk->path), REPLY_DONE);
    return desk;
}

char *messages_of(const Document *document)
{
    g_autoptr(Analysis) analysis = analysis_new(document);
    const GPtrArray *diagnostics = analysis_diagnostics(analysis);
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < diagnostics->len; i++) {
        const Diagnostic *diagnostic = diagnostics->pdata[i];
        g_autofree char *place =
            element_full_name(document, document_find(document, diagnostic->span.element));
        g_string_append_printf(text, "%s: %s [%s]\n",
                               diagnostic->severity == SEVERITY_ERROR ? "error" : "warning",
                               diagnostic->message, place);
    }
    return g_string_free(text, FALSE);
}

char *answers_of(const Document *document)
{
    g_autoptr(Network) network = network_from_document(document);
    g_autoptr(GPtrArray) queries = element_children(document_model(document), ELEMENT_QUERY);
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < queries->len; i++) {
        g_autoptr(Property) property =
            property_from_text(network, element_text(queries->pdata[i], FIELD_FORMULA));
        SearchSettings settings = {0};
        g_autoptr(Answer) answer = query_run(network, property, &settings, &(Watcher){0});
        g_string_append_printf(text, "%s%s", i ? " " : "",
                               answer->value ? answer->value : answer_status_name(answer->status));
    }
    return g_string_free(text, FALSE);
}

void check_answers(const Desk *desk, const char *expected, const char *file, int line)
{
    const Document *document = model_document(desk_model(desk));
    g_autofree char *own = answers_of(document);
    _assert_string_equal(own, expected, file, line);
    if (!document_is_project(document))
        return;
    g_autoptr(GError) error = NULL;
    g_autoptr(Document) flat = flatten_project(document, &error);
    if (!flat)
        fail_test_at(file, line, "%s", error->message);
    g_autofree char *flattened = answers_of(flat);
    _assert_string_equal(flattened, expected, file, line);
}
