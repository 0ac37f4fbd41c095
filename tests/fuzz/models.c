/* The readers of models, and all that follows from a model that was read. */
#include "core/diagram/diagram.h"
#include "core/export/figure.h"
#include "core/format/formats.h"
#include "core/format/project.h"
#include "core/lint/lint.h"
#include "engine/query/query.h"
#include "tests/fuzz/targets.h"

#include <string.h>

/* The parts of the input are the members with these names; the last name is NULL. */
static Bundle *bundle_of(GBytes *input, const char *path, Format format, const char *const *names)
{
    Bundle *bundle = bundle_new(path, format);
    g_autoptr(GPtrArray) parts = fuzz_parts(input);
    for (unsigned i = 0; i < parts->len && names[i]; i++)
        bundle_add(bundle, names[i], g_bytes_ref(parts->pdata[i]));
    return bundle;
}

static void save_unchanged(const Reading *reading)
{
    g_autoptr(Bundle) original = reading_members(reading);
    g_autoptr(Bundle) output = bundle_new(original->path, original->format);
    g_autoptr(GError) error = NULL;
    g_autoptr(Reading) written = format_write(reading->document, original, output, NULL, &error);
    if (written && !bundle_equal(original, output))
        g_error("saving changed a model that was not edited");
}

/* A save may be refused, but one that succeeds holds the edits. */
static void save_edited(const Reading *reading, Format format)
{
    static const char GUARD[] = "a < 1 && b";
    g_autoptr(Document) document = document_copy(reading->document);
    g_autoptr(GPtrArray) components = element_children(document_model(document), ELEMENT_COMPONENT);
    if (components->len == 0)
        return;
    g_autoptr(GPtrArray) edges = element_children(components->pdata[0], ELEMENT_EDGE);
    const Element *edge = edges->len ? edges->pdata[0] : NULL;
    if (edge)
        document_set(document, edge->id, FIELD_GUARD, GUARD);
    if (edges->len > 1)
        document_remove(document, ((const Element *)edges->pdata[1])->id);
    g_autoptr(Bundle) original = reading_members(reading);
    g_autoptr(Bundle) output = bundle_new(original->path, format);
    g_autoptr(Reading) written = format_write(document, original, output, NULL, NULL);
    const Element *saved = written && edge ? counterpart(written->document, edge) : NULL;
    if (written && edge && (!saved || strcmp(element_text(saved, FIELD_GUARD), GUARD) != 0))
        g_error("saving lost an edit");
}

static void draw_first_component(const Document *document)
{
    g_autoptr(GPtrArray) components = element_children(document_model(document), ELEMENT_COMPONENT);
    if (components->len == 0)
        return;
    const Element *component = components->pdata[0];
    diagram_free(diagram_new(document, &(DiagramRequest){component->id, DETAIL_FULL}));
    for (FigureFormat format = FIGURE_SVG; format <= FIGURE_TIKZ; format++)
        g_free(figure_export(document, component, &(FigureOptions){format, true}));
}

static Network *check(const Document *document)
{
    g_autoptr(GPtrArray) diagnostics = diagnostics_new();
    Network *network = network_new(document, NULL, diagnostics);
    if (network)
        lint_check(document, network, diagnostics);
    else if (!diagnostics_first_error(diagnostics))
        g_error("a model was refused without an error");
    return network;
}

static void use(const Bundle *bundle, Format other_format)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Reading) reading = format_read(bundle, &error);
    if (!reading && !(error && g_utf8_validate(error->message, -1, NULL)))
        g_error("a file was refused without a readable message");
    if (!reading)
        return;
    save_unchanged(reading);
    save_edited(reading, bundle->format);
    if (other_format != bundle->format)
        save_edited(reading, other_format);
    draw_first_component(reading->document);
    network_free(check(reading->document));
}

void fuzz_xml(GBytes *input)
{
    g_autoptr(Bundle) bundle = bundle_new("m.xml", FORMAT_XML);
    bundle_add(bundle, MEMBER_MODEL, g_bytes_ref(input));
    use(bundle, FORMAT_XTA);
}

static const char *const xta_members[] = {MEMBER_MODEL, MEMBER_QUERIES, MEMBER_LAYOUT, NULL};

void fuzz_xta(GBytes *input)
{
    g_autoptr(Bundle) bundle = bundle_of(input, "m.xta", FORMAT_XTA, xta_members);
    use(bundle, FORMAT_XML);
}

void fuzz_project(GBytes *input)
{
    static const char *const members[] = {PROJECT_QUERIES, "A.json", "B.json", "C.json",
                                          "D.json",        "E.json", NULL};
    g_autoptr(Bundle) bundle = bundle_of(input, "m", FORMAT_PROJECT, members);
    use(bundle, FORMAT_PROJECT);
}

static bool is_decided(const Answer *answer)
{
    if (answer->message && strstr(answer->message, "internal error"))
        g_error("%s", answer->message);
    return answer->status <= STATUS_VALUE;
}

static void answer_in_two_ways(const Network *network, const Property *property)
{
    SearchSettings settings = {.trace = TRACE_SOME, .seconds = 0.05, .bytes = 64 << 20};
    g_autoptr(Answer) reduced = query_run(network, property, &settings, NULL);
    settings.reductions_off = true;
    settings.order = ORDER_DFS;
    g_autoptr(Answer) plain = query_run(network, property, &settings, NULL);
    bool first = is_decided(reduced), second = is_decided(plain);
    if (first && second &&
        (reduced->status != plain->status || g_strcmp0(reduced->value, plain->value) != 0))
        g_error("the answer depends on the reductions or the order");
}

void fuzz_compiler(GBytes *input)
{
    g_autoptr(Bundle) bundle = bundle_of(input, "m.xta", FORMAT_XTA, xta_members);
    g_autoptr(Reading) reading = format_read(bundle, NULL);
    g_autoptr(Network) network = reading ? check(reading->document) : NULL;
    if (!network)
        return;
    g_autoptr(GPtrArray) queries =
        element_children(document_model(reading->document), ELEMENT_QUERY);
    for (unsigned i = 0; i < MIN(queries->len, 4); i++) {
        const Element *query = queries->pdata[i];
        g_autoptr(GPtrArray) diagnostics = diagnostics_new();
        g_autoptr(Property) property =
            property_new(network, element_text(query, FIELD_FORMULA), query->id, diagnostics);
        if (property && property->kind != PROPERTY_EMPTY)
            answer_in_two_ways(network, property);
    }
}
