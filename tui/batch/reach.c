/* `tazone reach`: says of each location whether it can be reached. */
#include "tui/batch/batch.h"

#include "core/model/names.h"
#include "tui/batch/diagnostics.h"
#include "tui/batch/waiting.h"
#include "tui/views/json_values.h"
#include "tui/workspace/findings.h"
#include "tui/workspace/search_options.h"

typedef struct {
    ModelFile *file;
    Findings *findings;
    bool invalid;
} Listening;

static void on_checked(GPtrArray *diagnostics, bool valid, const GArray *used, void *data)
{
    Listening *listening = data;
    for (unsigned i = 0; i < diagnostics->len; i++)
        print_diagnostic(listening->file, diagnostics->pdata[i], NULL);
    findings_checked(listening->findings, valid, used);
    listening->invalid = !valid;
}

static void on_found(const Finding *finding, void *data)
{
    findings_add(((Listening *)data)->findings, finding);
}

static void on_ended(const char *failure, void *data)
{
    findings_end(((Listening *)data)->findings, failure);
}

static void print_location(const Document *document, const Element *location, Mark mark, bool json)
{
    g_autofree char *component = element_name(document, location->parent);
    g_autofree char *name = element_name(document, location);
    bool forbidden = element_flag(location, FIELD_FORBIDDEN);
    if (!json) {
        print_line(stdout, "%s.%s: %s%s%s%s", component, name, reachability_name(mark.status),
                   forbidden ? " (forbidden)" : "", mark.why ? ": " : "", mark.why ? mark.why : "");
        return;
    }
    json_t *object = json_object();
    json_set_text(object, "component", component);
    json_set_text(object, "location", name);
    json_set_text(object, "status", reachability_name(mark.status));
    json_set_text(object, "why", mark.why);
    if (forbidden)
        json_object_set_new(object, "forbidden", json_true());
    print_json(object);
}

static ExitStatus print_findings(const Document *document, const Findings *findings, bool json)
{
    g_autoptr(GPtrArray) components = element_children(document_model(document), ELEMENT_COMPONENT);
    Tally tally = {0};
    for (unsigned c = 0; c < components->len; c++) {
        g_autoptr(GPtrArray) locations = element_children(components->pdata[c], ELEMENT_LOCATION);
        for (unsigned i = 0; i < locations->len; i++)
            print_location(document, locations->pdata[i],
                           findings_mark(findings, locations->pdata[i]), json);
        findings_count(findings, components->pdata[c], &tally);
    }
    if (tally.unknown)
        return EXIT_UNDECIDED;
    return tally.unreachable || tally.forbidden ? EXIT_NOT_SATISFIED : EXIT_FINE;
}

ExitStatus batch_reach(const Options *options)
{
    g_autoptr(ModelFile) file = open_or_complain(options->operands->pdata[0]);
    if (!file)
        return EXIT_INVALID;
    g_autoptr(Findings) findings = findings_new();
    Listening listening = {.file = file, .findings = findings};
    JobRequest request = {.kind = JOB_SURVEY,
                          .instances = options->instances,
                          .document = model_file_document(file),
                          .overrides = (const char *const *)options->overrides->pdata};
    search_options_apply(&request.settings, options->search->str, NULL);
    JobListener listener = {
        .checked = on_checked, .found = on_found, .ended = on_ended, .data = &listening};
    wait_for_job(&request, &listener, &(JobWaiting){0});
    return listening.invalid ? EXIT_INVALID
                             : print_findings(request.document, findings, options->json);
}
