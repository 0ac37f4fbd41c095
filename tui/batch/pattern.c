/* `tazone pattern`: lists the patterns, or explains one. It needs no model. */
#include "tui/batch/batch.h"

#include "tui/views/json_values.h"
#include "tui/views/requirement.h"

static void print_rows(const char *title, const GPtrArray *rows)
{
    puts(title);
    for (unsigned i = 0; i < rows->len; i++)
        printf("  %s\n", ((const Row *)rows->pdata[i])->text);
}

static void print_as_json(const Requirement *requirement)
{
    g_autofree char *query = requirement_query(requirement), *plain = pattern_as_plain(query);
    g_autofree char *sentence = requirement_sentence(requirement);
    g_autofree char *formula = requirement_formula(requirement);
    json_t *object = json_object();
    json_set_text(object, "kind", requirement->shape.kind->name);
    json_set_text(object, "scope", requirement->shape.scope->name);
    json_set_text(object, "query", query);
    json_set_text(object, "sentence", sentence);
    json_set_text(object, "formula", formula);
    json_set_text(object, "uppaal", plain);
    print_json(object);
}

static void list_all(bool json)
{
    if (json) {
        for (const PatternKind *kind = PATTERN_KINDS; kind->name; kind++)
            for (const PatternScope *scope = PATTERN_SCOPES; scope->name; scope++)
                print_as_json(&(Requirement){{kind, scope}});
        return;
    }
    g_autoptr(GPtrArray) kinds = rows_new(), scopes = rows_new();
    requirement_add_kinds(kinds, NULL);
    requirement_add_scopes(scopes, NULL);
    print_rows("Kinds; each of P, S, T, Q and R is a condition in braces, and N a number:", kinds);
    print_rows("Scopes, whose words follow those of the kind:", scopes);
}

/* The runs are drawn with the letters of the slots. */
static void add_letters(GPtrArray *rows, const Requirement *requirement)
{
    for (PatternSlot slot = 0; slot < SLOT_COUNT; slot++)
        if (requirement_is_filled(requirement, slot))
            rows_add(rows, TONE_PLAIN, "%c:       %s", SLOT_LETTERS[slot],
                     requirement->slots[slot]);
}

ExitStatus batch_pattern(const Options *options)
{
    if (!options->operands->len) {
        list_all(options->json);
        return EXIT_FINE;
    }
    g_autofree char *given = g_strjoinv(" ", (char **)options->operands->pdata);
    g_autofree char *query = pattern_query_from(given);
    g_auto(Requirement) requirement;
    if (!requirement_read(query, &requirement)) {
        g_autofree char *complaint = requirement_complaint(query);
        return print_failure("tazone", "%s; tazone pattern lists the kinds", complaint);
    }
    g_autofree char *fault = requirement_fault(&requirement);
    if (fault)
        return print_failure("tazone", "%s", fault);
    if (options->json) {
        print_as_json(&requirement);
        return EXIT_FINE;
    }
    g_autoptr(GPtrArray) rows = rows_new();
    g_autofree char *whole = requirement_query(&requirement), *title = printable(whole);
    add_letters(rows, &requirement);
    requirement_add_rows(rows, &requirement, options->speech);
    print_rows(title, rows);
    return EXIT_FINE;
}
