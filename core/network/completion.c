/* Offers the names that fit at a place in a text that is being typed. */
#include "core/model/names.h"
#include "core/network/analysis_data.h"

#include <string.h>

#include "core/network/formula_words.h"
#include "core/pattern/named.h"
#include "core/pattern/words.h"

enum { MOST_PROCESSES_OFFERED = 32 };

typedef struct {
    Arena *arena;
    GPtrArray *completions;
    GHashTable *seen; /* an inner name hides an outer one */
    const char *prefix;
    Span cursor;
    bool only_channels;
    bool untimed;     /* clocks and deadlock would be refused */
    bool wants_event; /* a channel would be refused without its ! or ? */
} Offer;

static void completion_free(void *item)
{
    Completion *completion = item;
    g_free(completion->text);
    g_free(completion->detail);
    g_free(completion);
}

static void offer_text(Offer *offer, const char *text, SymbolKind kind, const char *detail)
{
    if (g_ascii_strncasecmp(text, offer->prefix, strlen(offer->prefix)) ||
        !g_hash_table_add(offer->seen, (char *)text))
        return;
    Completion completion = {g_strdup(text), kind, g_strdup(detail)};
    g_ptr_array_add(offer->completions, g_memdup2(&completion, sizeof completion));
}

static const char *detail_of(Arena *arena, const Symbol *symbol)
{
    const char *type = symbol->type ? type_text(arena, symbol->type) : "";
    if (symbol->value && symbol->value->kind == EXPR_NUMBER &&
        symbol->span.element == MODEL_ELEMENT)
        return arena_printf(arena, "%s = %d", type, symbol->value->value);
    if (!symbol->routine)
        return type;
    const Function *function = &symbol->routine->function;
    g_autoptr(GString) text = g_string_new(NULL);
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const Variable *parameter = function->parameters[i];
        g_string_append_printf(text, "%s%s %s%s", i ? ", " : "", type_text(arena, parameter->type),
                               parameter->storage == STORAGE_REFERENCE ? "&" : "", parameter->name);
    }
    return arena_printf(arena, "%s (%s)", type, text->str);
}

static void offer_symbol(Offer *offer, const Symbol *symbol)
{
    Span span = symbol->span, cursor = offer->cursor;
    bool is_later =
        span.element == cursor.element && span.field == cursor.field && span.start >= cursor.start;
    bool is_process = symbol->kind == SYMBOL_COMPONENT || symbol->kind == SYMBOL_PROCESS;
    if (is_later || (is_process && cursor.field == FIELD_FORMULA) ||
        (offer->untimed && symbol->kind == SYMBOL_CLOCK) ||
        (offer->only_channels && !(symbol->type && type_holds(symbol->type, TYPE_CHANNEL))) ||
        g_ascii_strncasecmp(symbol->name, offer->prefix, strlen(offer->prefix)))
        return;
    bool sends = offer->wants_event && symbol->type && symbol->type->kind == TYPE_CHANNEL;
    offer_text(offer, sends ? arena_printf(offer->arena, "%s!", symbol->name) : symbol->name,
               symbol->kind, detail_of(offer->arena, symbol));
}

static void offer_scope(Offer *offer, const Scope *scope)
{
    for (const Symbol *symbol = scope->first; symbol; symbol = symbol->next)
        offer_symbol(offer, symbol);
}

static void offer_processes(Offer *offer, const Scope *system)
{
    for (const Symbol *symbol = system->first; symbol; symbol = symbol->next) {
        uint64_t count = symbol->family ? family_size(symbol->family) : 0;
        for (uint64_t i = 0; i < MIN(count, MOST_PROCESSES_OFFERED); i++)
            offer_text(offer, family_member_name(offer->arena, symbol->name, symbol->family, i),
                       SYMBOL_PROCESS, "");
    }
}

static void offer_builtin(const char *name, SymbolKind kind, void *data)
{
    static const char *const IN_EXPRESSIONS[] = {"true", "false", "forall", "exists",
                                                 "sum",  "imply", "int",    NULL};
    Offer *offer = data;
    Entry entry = entry_of_field(offer->cursor.field);
    if (kind != SYMBOL_KEYWORD || entry == ENTRY_DECLARATIONS || entry == ENTRY_PARAMETERS ||
        g_strv_contains(IN_EXPRESSIONS, name))
        offer_text(offer, name, kind, "");
}

static void offer_names(Offer *offer, const Analysis *analysis, const Scope *scope)
{
    if (offer->cursor.field == FIELD_FORMULA)
        offer_processes(offer, analysis->system);
    for (; scope; scope = scope->parent)
        offer_scope(offer, scope);
    if (offer->cursor.field == FIELD_FORMULA && !offer->untimed)
        offer_text(offer, "deadlock", SYMBOL_KEYWORD, "");
    if (offer->cursor.field == FIELD_SYSTEM)
        offer_text(offer, "system", SYMBOL_KEYWORD, "");
    if (*offer->prefix && !offer->only_channels)
        builtin_names(offer_builtin, offer);
}

static void offer_members(Offer *offer, PathEnd end)
{
    if (end.process) {
        offer_scope(offer, end.process->locations);
        for (const Symbol *symbol = end.process->names->first; symbol; symbol = symbol->next)
            if (symbol->kind != SYMBOL_TYPE && symbol->kind != SYMBOL_CHANNEL)
                offer_symbol(offer, symbol);
    }
    const Scope *instances = end.process ? end.process->instances : NULL;
    for (const Symbol *symbol = instances ? instances->first : NULL; symbol; symbol = symbol->next)
        offer_text(offer, symbol->name, symbol->kind, symbol->family ? "" : "bool");
    for (uint32_t i = 0; end.type && i < end.type->member_count; i++) {
        Symbol member = symbol_of_member(&end.type->members[i]);
        offer_symbol(offer, &member);
    }
}

static void offer_quantifiers(Offer *offer)
{
    static const char *const OPENINGS[][2] = {
        {"E<>", "some run reaches"},
        {"A[]", "every state has"},
        {"A<>", "every run reaches"},
        {"E[]", "some run always has"},
        {"sup", "the largest value"},
        {"inf", "the smallest value"},
        {"bounds", "all the values"},
        {"ltl:", "every run meets a formula"},
        {"pattern:", "a requirement in words"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(OPENINGS); i++)
        offer_text(offer, OPENINGS[i][0], SYMBOL_KEYWORD, OPENINGS[i][1]);
}

static void offer_word(void *data, const char *word, const char *meaning)
{
    Offer *offer = data;
    offer_text(offer, arena_printf(offer->arena, "%s", word), SYMBOL_KEYWORD, meaning);
}

static void offer_named_conditions(Offer *offer, const GArray *conditions)
{
    for (unsigned i = 0; i < conditions->len; i++) {
        const NamedCondition *named = &g_array_index(conditions, NamedCondition, i);
        offer_text(offer, arena_printf(offer->arena, "%s: %s", named->name, named->condition),
                   SYMBOL_CONSTANT, "condition");
    }
}

static uint32_t word_start(const char *text, uint32_t end)
{
    while (end > 0 && strchr(IDENTIFIER_CHARACTERS, text[end - 1]))
        end--;
    return end;
}

/* Steps back over the indices and arguments that end at `end`. */
static uint32_t brackets_start(const char *text, uint32_t end)
{
    for (unsigned open = 0; end > 0 && (open || strchr(")]", text[end - 1])); end--)
        open += (strchr(")]", text[end - 1]) != NULL) - (strchr("([", text[end - 1]) != NULL);
    return end;
}

/* Follows the path that ends with the dot at `dot`. */
static PathEnd follow_path(Arena *arena, const Scope *scope, const char *text, uint32_t dot)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (uint32_t start = dot + 1; start > 0 && text[start - 1] == '.';) {
        uint32_t end = brackets_start(text, start - 1);
        start = word_start(text, end);
        g_ptr_array_add(names, arena_text(arena, text + start, end - start));
    }
    PathEnd end = {0};
    for (guint i = names->len; i-- > 0;)
        end = path_end(path_step(arena, scope, i + 1 == names->len ? NULL : &end, names->pdata[i]));
    return end;
}

static bool in_comment(const char *text, uint32_t offset)
{
    for (const char *at = text; (at = strchr(at, '/')) && at + 1 < text + offset; at++) {
        if (at[1] != '/' && at[1] != '*')
            continue;
        const char *end = strstr(at + 2, at[1] == '/' ? "\n" : "*/");
        if (!end || end >= text + offset)
            return true;
        at = end + (at[1] == '*');
    }
    return false;
}

GPtrArray *analysis_complete(const Analysis *analysis, ElementId element, Field field,
                             const char *text, uint32_t offset, uint32_t *start)
{
    GPtrArray *completions = g_ptr_array_new_with_free_func(completion_free);
    *start = word_start(text, offset);
    if (entry_of_field(field) == ENTRY_NONE || g_ascii_isdigit(text[*start]) ||
        in_comment(text, offset))
        return completions;
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    bool is_first = *start <= strspn(text, " \t\n");
    Offer offer = {arena,
                   completions,
                   seen,
                   arena_text(arena, text + *start, offset - *start),
                   (Span){element, field, *start, offset},
                   field == FIELD_SYNC && is_first};
    const char *before = arena_text(arena, text, *start);
    FormulaPlace place = field == FIELD_FORMULA ? formula_place(before) : IN_OTHER_QUERY;
    offer.untimed = field == FIELD_FORMULA && after_opening(before, LTL_OPENING);
    offer.wants_event = place != IN_OTHER_QUERY && text[offset] != '!' && text[offset] != '?';
    const Scope *scope = analysis_scope_at(analysis, element, field, *start);
    if (*start > 0 && text[*start - 1] == '.') {
        offer_members(&offer, follow_path(arena, scope, text, *start - 1));
        return completions;
    }
    if (place == BETWEEN_BRACES) {
        formula_words(before, offer_word, &offer);
        return completions;
    }
    if (place == AT_START_OF_BRACES)
        offer_named_conditions(&offer, analysis->conditions);
    if (field == FIELD_FORMULA && is_first)
        offer_quantifiers(&offer);
    offer_names(&offer, analysis, scope);
    return completions;
}
