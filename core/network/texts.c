/* Parses the model's texts and the overrides of its constants, for the builder to select from. */
#include "core/network/project.h"

#include <string.h>

static void *key_of(const Element *element, Field field)
{
    return GSIZE_TO_POINTER((size_t)element->id * FIELD_COUNT + field);
}

static void *keep_table(Arena *arena, GHashFunc hash, GEqualFunc equal)
{
    return arena_adopt(arena, g_hash_table_new(hash, equal), (GDestroyNotify)g_hash_table_unref);
}

const Syntax *parse_into(Arena *arena, Parser *parser, Entry entry, const char *text)
{
    return arena_adopt(arena, syntax_parse(parser, entry, text), (GDestroyNotify)syntax_free);
}

void report_syntax_error(Checker *checker, const Syntax *syntax, ElementId element, Field field)
{
    checker->syntax = NULL;
    refuse_at(checker, (Span){element, field, syntax->error_start, syntax->error_end}, "%s",
              syntax->error);
}

/* A name in a broken declaration may well be declared there, so its uses are not reported. */
static void doubt_names(Checker *checker, const char *text)
{
    while (*text) {
        size_t length = identifier_length(text);
        if (length)
            g_hash_table_add(checker->doubtful, arena_text(checker->arena, text, length));
        text += MAX(length, 1);
    }
}

static void parse_element(Builder *builder, Parser *parser, const Element *element)
{
    Checker *checker = &builder->checker;
    if (builder->hierarchy && !project_reads(builder, element))
        return;
    for (Field field = 0; field < FIELD_COUNT; field++) {
        Entry entry = entry_of_field(field);
        const char *text = element_text(element, field);
        if (entry == ENTRY_NONE || entry == ENTRY_QUERY || !*text)
            continue;
        const Syntax *syntax = parse_into(checker->arena, parser, entry, text);
        g_hash_table_insert(builder->texts, key_of(element, field), (Syntax *)syntax);
        checker->version_3 |= syntax->version_3;
        if (!syntax->error)
            continue;
        report_syntax_error(checker, syntax, element->id, field);
        if (entry == ENTRY_DECLARATIONS || entry == ENTRY_PARAMETERS || entry == ENTRY_BINDINGS)
            doubt_names(checker, text);
    }
    for (guint i = 0; i < element->children->len; i++)
        parse_element(builder, parser, element->children->pdata[i]);
}

void parse_texts(Builder *builder, Parser *parser)
{
    Arena *arena = builder->checker.arena;
    builder->texts = keep_table(arena, NULL, NULL);
    builder->shapes = keep_table(arena, NULL, NULL);
    builder->checker.doubtful = keep_table(arena, g_str_hash, g_str_equal);
    parse_element(builder, parser, document_model(builder->document));
}

const Node *select_text(Builder *builder, const Element *element, Field field)
{
    static const Node NOTHING = {.kind = NODE_TEXT, .text = ""};
    static const Syntax EMPTY = {.text = "", .root = &NOTHING};
    const Syntax *syntax = g_hash_table_lookup(builder->texts, key_of(element, field));
    checker_read(&builder->checker, syntax ? syntax : &EMPTY, element->id, field);
    return builder->checker.syntax->root;
}

const Node *select_label(Builder *builder, const Element *element, Field field)
{
    static const NodeKind KINDS[] = {[ENTRY_PARAMETERS] = NODE_PARAMETERS,
                                     [ENTRY_EXPRESSIONS] = NODE_EXPRESSIONS,
                                     [ENTRY_BINDINGS] = NODE_BINDINGS,
                                     [ENTRY_SYNCHRONISATION] = NODE_SYNCHRONISATION,
                                     [ENTRY_RATE] = NODE_RATE};
    const Node *root = select_text(builder, element, field);
    for (uint32_t i = 0; i < root->item_count; i++)
        if (root->items[i]->kind == KINDS[entry_of_field(field)])
            return root->items[i];
    return NULL;
}

static const Span NO_PLACE = {MODEL_ELEMENT, FIELD_DECLARATIONS, 0, 0};

static char *override_name(const char *override)
{
    return g_strstrip(g_strndup(override, strcspn(override, "=")));
}

void parse_overrides(Builder *builder, Parser *parser, const char *const *overrides)
{
    Checker *checker = &builder->checker;
    checker->overrides = keep_table(checker->arena, g_str_hash, g_str_equal);
    for (; overrides && *overrides; overrides++) {
        const char *value = strchr(*overrides, '=');
        g_autofree char *declaration = g_strdup_printf("int value %s\n;", value ? value : "=");
        const Syntax *syntax = parse_into(checker->arena, parser, ENTRY_DECLARATIONS, declaration);
        const Node *root = syntax->root;
        if (syntax->error || root->item_count != 1 || root->items[0]->item_count != 1) {
            checker->syntax = NULL;
            refuse_at(checker, NO_PLACE, "--set %s: expected NAME=VALUE, such as N=4", *overrides);
            continue;
        }
        g_hash_table_insert(checker->overrides,
                            arena_adopt(checker->arena, override_name(*overrides), g_free),
                            (Node *)root->items[0]->items[0]->value);
    }
}

void check_overrides_used(Builder *builder, const char *const *overrides)
{
    Checker *checker = &builder->checker;
    checker->syntax = NULL;
    for (; overrides && *overrides; overrides++) {
        g_autofree char *name = override_name(*overrides);
        const Symbol *symbol = scope_find(builder->system, name);
        if (!g_hash_table_contains(checker->overrides, name) ||
            (symbol ? symbol->kind == SYMBOL_CONSTANT
                    : g_hash_table_contains(checker->doubtful, name)))
            continue;
        Suggestion suggestion = {.wanted = name};
        suggestion_consider_scope(&suggestion, builder->globals);
        if (symbol)
            refuse_at(checker, symbol->span, "--set %s: '%s' is a %s, not a constant", *overrides,
                      name, symbol_kind_name(symbol->kind));
        else
            refuse_at(checker, NO_PLACE, "--set %s: the model has no global constant '%s'%s",
                      *overrides, name, suggestion_text(&suggestion, checker->arena));
    }
}
