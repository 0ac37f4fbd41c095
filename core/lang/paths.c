/* Follows dotted names where there is no tree to check: in half-typed text, and in the queries
 * that are only read as words. */
#include "core/lang/checker.h"

Symbol symbol_of_member(const Member *member)
{
    return (Symbol){.kind = kind_of_type(member->type, SYMBOL_MEMBER),
                    .name = member->name,
                    .span = member->span,
                    .type = member->type};
}

PathEnd path_end(const Symbol *symbol)
{
    if (!symbol)
        return (PathEnd){0};
    const Type *type = symbol->type;
    while (type && type->kind == TYPE_ARRAY)
        type = type->element;
    return (PathEnd){symbol->family ? symbol->family->members : NULL, type};
}

const Symbol *path_step(Arena *arena, const Scope *scope, const PathEnd *end, const char *name)
{
    if (!end)
        return scope_find(scope, name);
    if (end->process)
        return find_in_process(end->process, name);
    for (uint32_t i = 0; end->type && i < end->type->member_count; i++) {
        Symbol member = symbol_of_member(&end->type->members[i]);
        if (g_str_equal(member.name, name))
            return arena_copy(arena, &member, sizeof member);
    }
    return NULL;
}

void note_words(Checker *checker, const Node *words)
{
    if (!enter_nesting(checker, words))
        return;
    g_autoptr(GArray) outside = g_array_new(FALSE, FALSE, sizeof(PathEnd)); /* each open bracket */
    PathEnd end = {0};
    for (uint32_t i = 0; i < words->item_count; i++) {
        const Node *word = words->items[i];
        if (word->kind == NODE_IDENTIFIER) {
            bool after_dot = i > 0 && *words->items[i - 1]->text == '.';
            const Symbol *symbol =
                path_step(checker->arena, checker->scope, after_dot ? &end : NULL, word->text);
            if (symbol)
                note_mention(checker, node_span(checker, word), symbol);
            end = path_end(symbol);
        } else if (*word->text == '(' || *word->text == '[') {
            g_array_append_val(outside, end);
        } else if ((*word->text == ')' || *word->text == ']') && outside->len) {
            end = g_array_index(outside, PathEnd, outside->len - 1);
            g_array_set_size(outside, outside->len - 1);
        } else if (word->item_count) {
            note_words(checker, word);
        }
    }
    checker->nesting--;
}
