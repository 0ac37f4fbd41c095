#include "core/lint/private.h"

#include "core/lang/checker.h"
#include "core/lint/silence.h"
#include "core/model/names.h"
#include "core/network/analysis_data.h"

#include <string.h>

enum { MOST_OF_A_KIND = 100 };

guint span_hash(const void *span)
{
    const Span *key = span;
    return (key->element * FIELD_COUNT + key->field) * 8191 + key->start;
}

gboolean span_equal(const void *a, const void *b)
{
    const Span *left = a, *right = b;
    return left->element == right->element && left->field == right->field &&
           left->start == right->start;
}

char *text_at(const Document *document, Span span)
{
    const char *text = element_text(document_find(document, span.element), span.field);
    return g_strdelimit(g_strndup(text + span.start, span.end - span.start), "\n\t", ' ');
}

const Element *owner_of(const Document *document, ElementId element)
{
    const Element *owner = document_find(document, element);
    while (owner->parent && owner->kind != ELEMENT_COMPONENT)
        owner = owner->parent;
    return owner;
}

static void warning_free(void *item)
{
    Warning *warning = item;
    g_free(warning->message);
    g_free(warning->subject);
    g_free(warning);
}

G_GNUC_PRINTF(3, 0)
static void add_warning(Linter *linter, Warning warning, const char *format, va_list arguments)
{
    warning.message = g_strdup_vprintf(format, arguments);
    warning.owner = owner_of(linter->document, warning.declaration.element)->id;
    g_ptr_array_add(linter->warnings, g_memdup2(&warning, sizeof warning));
}

void warn_of_name(Linter *linter, Rule rule, Span span, Span declaration, const char *format, ...)
{
    Warning warning = {rule, span, .subject = text_at(linter->document, declaration),
                       .declaration = declaration};
    va_list arguments;
    va_start(arguments, format);
    add_warning(linter, warning, format, arguments);
    va_end(arguments);
}

void warn_of_element(Linter *linter, Rule rule, Span span, const char *format, ...)
{
    const Element *element = document_find(linter->document, span.element);
    Warning warning = {rule, span, .subject = element_name(linter->document, element),
                       .declaration = span};
    va_list arguments;
    va_start(arguments, format);
    add_warning(linter, warning, format, arguments);
    va_end(arguments);
}

/* By words and not by mentions, so that a query which we cannot parse counts too. */
static GHashTable *queried_words(const Document *document)
{
    GHashTable *words = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) queries = element_children(document_model(document), ELEMENT_QUERY);
    for (guint i = 0; i < queries->len; i++)
        for (const char *at = element_text(queries->pdata[i], FIELD_FORMULA); *at;) {
            size_t length = identifier_length(at);
            if (length > 0)
                g_hash_table_add(words, g_strndup(at, length));
            at += MAX(length, 1);
        }
    return words;
}

/* Spawned processes and sequence charts are not in the network, and may do anything. */
static bool network_is_whole(const Linter *linter)
{
    for (const Scope *scope = linter->analysis->system; scope; scope = scope->parent)
        for (const Symbol *symbol = scope->first; symbol; symbol = symbol->next)
            if (symbol->dynamic)
                return false;
    return !element_flag(document_model(linter->document), FIELD_CHARTS);
}

static void check_silences(Linter *linter, const GPtrArray *silences)
{
    for (guint i = 0; i < silences->len; i++) {
        const Silence *silence = silences->pdata[i];
        Suggestion suggestion = {.wanted = silence->name};
        Rule rule;
        if (rule_from_name(silence->name, &rule))
            continue;
        for (rule = 0; rule < RULE_COUNT; rule++)
            suggestion_consider(&suggestion, rule_name(rule));
        g_autoptr(Arena) arena = arena_new();
        Warning warning = {RULE_BAD_SILENCE,
                           silence->span,
                           *silence->name
                               ? g_strdup_printf("no warning is called '%s'%s", silence->name,
                                                 suggestion_text(&suggestion, arena))
                               : g_strdup("expected the name of a warning, such as 'unused'"),
                           g_strdup(silence->name),
                           owner_of(linter->document, silence->span.element)->id,
                           silence->span};
        g_ptr_array_add(linter->warnings, g_memdup2(&warning, sizeof warning));
    }
}

static int compare_warnings(const void *left, const void *right, void *document)
{
    const Warning *pair[] = {*(Warning *const *)left, *(Warning *const *)right};
    uint32_t keys[2][5];
    for (int i = 0; i < 2; i++) {
        Span span = pair[i]->span;
        uint32_t key[] = {owner_of(document, span.element)->id, span.element, span.field,
                          span.start, pair[i]->rule};
        memcpy(keys[i], key, sizeof key);
    }
    for (size_t k = 0; k < G_N_ELEMENTS(keys[0]); k++)
        if (keys[0][k] != keys[1][k])
            return keys[0][k] < keys[1][k] ? -1 : 1;
    return 0;
}

static bool is_silenced(const Document *document, const GPtrArray *silences, const Warning *warning)
{
    for (guint i = 0; i < silences->len; i++)
        if (silence_covers(document, silences->pdata[i], warning))
            return true;
    return false;
}

/* Each process of a component finds the same again; the first speaks for all. Takes `found`. */
static GPtrArray *sift(const Document *document, GPtrArray *found, const GPtrArray *silences)
{
    g_ptr_array_sort_with_data(found, compare_warnings, (Document *)document);
    GPtrArray *kept = g_ptr_array_new_with_free_func(warning_free);
    for (guint i = 0; i < found->len; i++) {
        bool repeats = kept->len > 0 && !compare_warnings(&kept->pdata[kept->len - 1],
                                                          &found->pdata[i], (Document *)document);
        if (repeats || is_silenced(document, silences, found->pdata[i]))
            warning_free(found->pdata[i]);
        else
            g_ptr_array_add(kept, found->pdata[i]);
    }
    g_ptr_array_unref(found);
    return kept;
}

GPtrArray *lint_warnings(const Document *document, const Network *network)
{
    g_autoptr(Analysis) analysis = analysis_new(document);
    g_autoptr(Accesses) accesses = accesses_new(network);
    g_autoptr(GHashTable) queried = queried_words(document);
    g_autoptr(GHashTable) running = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) silences = silences_find(document);
    for (uint32_t i = 0; i < network->process_count; i++)
        g_hash_table_add(running, GUINT_TO_POINTER(network->processes[i].component));
    Linter linter = {document, network, analysis, accesses, queried, running, g_ptr_array_new()};
    check_silences(&linter, silences);
    check_names(&linter);
    if (network_is_whole(&linter)) {
        check_partners(&linter);
        check_clocks(&linter);
        check_guards(&linter);
        check_cycles(&linter);
    }
    return sift(document, linter.warnings, silences);
}

/* Its subject is the name that it starts with in a component's or the model's own texts, and
 * otherwise the element. NULL unless it is a named warning about a part of the document. */
static Warning *warning_from(const Document *document, const Diagnostic *diagnostic)
{
    Span span = diagnostic->span;
    const Element *element = document_find(document, span.element);
    Warning warning = {.span = span, .declaration = span};
    if (!element || !diagnostic->name || !rule_from_name(diagnostic->name, &warning.rule))
        return NULL;
    warning.owner = owner_of(document, span.element)->id;
    warning.message = g_strdup(diagnostic->message);
    if (warning.owner != element->id || span.field == FIELD_COUNT) {
        warning.subject = element_name(document, element);
    } else {
        const char *text = element_text(element, span.field);
        text += MIN(span.start, strlen(text));
        size_t length = identifier_length(text);
        warning.subject = length ? g_strndup(text, length) : g_strdup(field_name(span.field));
    }
    return g_memdup2(&warning, sizeof warning);
}

static void add_named(GPtrArray *found, const Document *document, const GPtrArray *diagnostics)
{
    for (guint i = 0; i < diagnostics->len; i++) {
        Warning *warning = warning_from(document, diagnostics->pdata[i]);
        if (warning)
            g_ptr_array_add(found, warning);
    }
}

GPtrArray *lint_every_warning(const Document *document, const Network *network)
{
    /* The analysis reads the queries, but only one process of each component. */
    g_autoptr(Analysis) analysis = analysis_new(document);
    g_autoptr(GPtrArray) of_processes = diagnostics_new();
    network_free(network_new(document, NULL, of_processes));
    GPtrArray *found = g_ptr_array_new();
    add_named(found, document, of_processes);
    add_named(found, document, analysis_diagnostics(analysis));
    g_autoptr(GPtrArray) silences = silences_find(document);
    GPtrArray *warnings = sift(document, found, silences);
    g_ptr_array_extend_and_steal(warnings, lint_warnings(document, network));
    return warnings;
}

void lint_sift(const Document *document, GPtrArray *diagnostics)
{
    g_autoptr(GPtrArray) silences = diagnostics->len ? silences_find(document) : NULL;
    for (guint i = diagnostics->len; i-- > 0;) {
        Diagnostic *diagnostic = diagnostics->pdata[i];
        Warning *warning = warning_from(document, diagnostic);
        if (!warning)
            continue;
        g_free(diagnostic->message);
        diagnostic->message = g_strdup_printf("%s (%s)", warning->message, diagnostic->name);
        if (is_silenced(document, silences, warning))
            g_ptr_array_remove_index(diagnostics, i);
        warning_free(warning);
    }
}

void lint_check(const Document *document, const Network *network, GPtrArray *diagnostics)
{
    g_autoptr(GPtrArray) warnings = lint_warnings(document, network);
    unsigned totals[RULE_COUNT] = {0}, shown[RULE_COUNT] = {0};
    for (guint i = 0; i < warnings->len; i++)
        totals[((const Warning *)warnings->pdata[i])->rule]++;
    for (guint i = 0; i < warnings->len; i++) {
        const Warning *warning = warnings->pdata[i];
        Rule rule = warning->rule;
        if (++shown[rule] > MOST_OF_A_KIND)
            continue;
        g_autofree char *more = shown[rule] == MOST_OF_A_KIND && totals[rule] > MOST_OF_A_KIND
                                    ? g_strdup_printf("; %u more of this kind are not shown",
                                                      totals[rule] - shown[rule])
                                    : g_strdup("");
        diagnostics_warn(diagnostics, rule, warning->span, "%s%s (%s)", warning->message, more,
                         rule_name(rule));
    }
}
