#include "core/lang/checker.h"

#include <string.h>

enum { LONGEST_QUOTE = 40 };

void checker_read(Checker *checker, const Syntax *syntax, ElementId element, Field field)
{
    checker->syntax = syntax;
    checker->text = (Span){element, field, 0, 0};
}

Span node_span(const Checker *checker, const Node *node)
{
    if (checker->blame)
        return *checker->blame;
    return (Span){checker->text.element, checker->text.field, node->start, node->end};
}

static bool in_present_text(const Checker *checker, Span span)
{
    return checker->syntax && span.element == checker->text.element &&
           span.field == checker->text.field;
}

G_GNUC_PRINTF(4, 0)
static void report(const Checker *checker, GPtrArray *list, Diagnostic what, const char *format,
                   va_list arguments)
{
    Span span = what.span;
    /* After a syntax error the tree is a guess, and so would the message be. */
    if (!list || (in_present_text(checker, span) && checker->syntax->error &&
                  (entry_of_field(span.field) != ENTRY_DECLARATIONS ||
                   span.end >= checker->syntax->error_start)))
        return;
    if (what.severity == SEVERITY_ERROR ? checker->errors > MAX_ERRORS : list->len > 2 * MAX_ERRORS)
        return;
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    guint before = list->len;
    diagnostics_add(list, what.severity, span, "%s%s",
                    checker->blame ? "in the value of --set: " : "", message);
    if (list->len > before)
        ((Diagnostic *)list->pdata[before])->name = what.name;
}

void *refuse_at(Checker *checker, Span span, const char *format, ...)
{
    checker->errors++;
    va_list arguments;
    va_start(arguments, format);
    report(checker, checker->diagnostics, (Diagnostic){SEVERITY_ERROR, span}, format, arguments);
    va_end(arguments);
    return NULL;
}

void warn_at(Checker *checker, Rule rule, Span span, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(checker, checker->diagnostics,
           (Diagnostic){SEVERITY_WARNING, span, .name = rule_name(rule)}, format, arguments);
    va_end(arguments);
}

void note_extension(Checker *checker, Span span, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(checker, checker->extensions, (Diagnostic){SEVERITY_WARNING, span}, format, arguments);
    va_end(arguments);
}

const char *quote_span(Checker *checker, Span span)
{
    if (checker->blame || !in_present_text(checker, span))
        return "this";
    const char *text = checker->syntax->text + span.start;
    size_t length = span.end - span.start, shown = 0;
    while (shown < MIN(length, LONGEST_QUOTE) && g_ascii_isprint(text[shown]))
        shown++;
    return arena_printf(checker->arena, "'%.*s%s'", (int)shown, text, shown < length ? "..." : "");
}

bool enter_nesting(Checker *checker, const Node *node)
{
    if (checker->nesting >= MAX_NESTING) {
        refuse(checker, node, "this is nested deeper than the limit of %d levels", MAX_NESTING);
        return false;
    }
    checker->nesting++;
    return true;
}

void note_region(Checker *checker, Span span, const Scope *scope)
{
    if (checker->regions)
        g_array_append_vals(checker->regions, &(Region){span, scope}, 1);
}

void open_scope(Checker *checker, const Node *extent)
{
    checker->scope = scope_new(checker->arena, checker->scope);
    note_region(checker, node_span(checker, extent), checker->scope);
}

void close_scope(Checker *checker)
{
    checker->scope = (Scope *)checker->scope->parent;
}

void note_mention(Checker *checker, Span span, const Symbol *symbol)
{
    if (!checker->mentions || checker->blame)
        return;
    if (symbol->prefix) {
        Span prefix = span, suffix = span;
        prefix.end = span.start + strlen(symbol->prefix->name);
        suffix.start = prefix.end + 1;
        note_mention(checker, prefix, symbol->prefix);
        note_mention(checker, suffix, symbol->suffix);
        return;
    }
    Mention mention = {span, symbol->span, symbol->kind, symbol->name, symbol->type};
    g_array_append_val(checker->mentions, mention);
}

bool name_is_free(Checker *checker, const Scope *scope, const char *name, Span span)
{
    const Symbol *taken = scope_find_own(scope, name);
    if (taken)
        return refuse_at(checker, span, "'%s' is already the name of a %s", name,
                         symbol_kind_name(taken->kind));
    Reserved reserved = reservation(name);
    if (reserved == RESERVED_ALWAYS)
        return refuse_at(checker, span, "'%s' is a keyword, so it cannot be a name", name);
    if (reserved == RESERVED_LATELY) {
        warn_at(checker, RULE_RESERVED_WORD, span,
                "'%s' is a reserved word in newer versions of UPPAAL", name);
        note_extension(checker, span, "UPPAAL 5 reserves the word '%s'; rename it", name);
    }
    return true;
}

Symbol *declare_name(Checker *checker, const Node *name, SymbolKind kind, const Type *type)
{
    if (!name)
        return ARENA_NEW(checker->arena, Symbol, 1);
    Span span = node_span(checker, name);
    const Scope *scope = checker->scope;
    bool is_free =
        name_is_free(checker, scope, name->text, span) &&
        (!scope->continues_parent || name_is_free(checker, scope->parent, name->text, span));
    Scope *home = is_free ? checker->scope : scope_new(checker->arena, NULL);
    Symbol *symbol = scope_add(checker->arena, home, kind, name->text, span);
    symbol->type = type;
    note_mention(checker, span, symbol);
    return symbol;
}

const Symbol *find_symbol(Checker *checker, const char *name)
{
    const Symbol *symbol = scope_find(checker->scope, name);
    return symbol ? symbol : builtin_symbol(checker, name);
}

static const char *hint_for_missing(Checker *checker, const char *name)
{
    if (g_str_equal(name, "break") || g_str_equal(name, "continue") || g_str_equal(name, "switch"))
        return "; the language has no break, continue or switch";
    if (g_str_equal(name, "deadlock"))
        return "; only a query can ask for deadlock";
    if (scope_find_own(checker->locations, name))
        return "; only a query can test a location";
    if (is_builtin_function(name))
        return "; the built-in function of that name needs arguments";
    const char *owner = checker->in_query ? owner_hint(checker, name) : "";
    if (*owner || !checker->diagnostics || checker->errors > MAX_ERRORS)
        return owner;
    Suggestion suggestion = {.wanted = name};
    for (const Scope *scope = checker->scope; scope; scope = scope->parent)
        suggestion_consider_scope(&suggestion, scope);
    const char *const WORDS[] = {"true", "false", "int", "bool", "clock", "chan", "void"};
    for (size_t i = 0; i < G_N_ELEMENTS(WORDS); i++)
        suggestion_consider(&suggestion, WORDS[i]);
    if (checker->in_query)
        suggestion_consider(&suggestion, "deadlock");
    return suggestion_text(&suggestion, checker->arena);
}

const Symbol *resolve_name(Checker *checker, const Node *name)
{
    if (!name)
        return NULL;
    const Symbol *symbol = find_symbol(checker, name->text);
    if (!symbol && checker->doubtful && g_hash_table_contains(checker->doubtful, name->text))
        return NULL;
    if (!symbol && reservation(name->text) == RESERVED_ALWAYS)
        return refuse(checker, name, "the keyword '%s' cannot stand here", name->text);
    if (!symbol)
        return refuse(checker, name, "'%s' is not declared%s", name->text,
                      hint_for_missing(checker, name->text));
    note_mention(checker, node_span(checker, name), symbol);
    if (checker->extensions && checker->in_query && reservation(name->text) == RESERVED_IN_QUERIES)
        note_extension(checker, node_span(checker, name),
                       "UPPAAL reserves the word '%s' in queries", name->text);
    if (checker->extensions && scope_find_own(checker->locations, name->text) &&
        symbol->span.element == MODEL_ELEMENT)
        note_extension(checker, node_span(checker, name),
                       "in UPPAAL the location '%s' hides the global of that name", name->text);
    return symbol;
}
