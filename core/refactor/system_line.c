#include "core/refactor/system_line.h"

#include "core/lang/syntax.h"
#include "core/model/names.h"

#include <string.h>

static Syntax *parse(const Document *document, Field field)
{
    g_autoptr(Parser) parser = parser_new();
    return syntax_parse(parser, ENTRY_DECLARATIONS, element_text(document_model(document), field));
}

static const Node *system_of(const Syntax *syntax)
{
    for (uint32_t i = 0; i < syntax->root->item_count; i++)
        if (syntax->root->items[i]->kind == NODE_SYSTEM)
            return syntax->root->items[i];
    return NULL;
}

/* Of Node: the names on the system line, through all priority levels. */
static GPtrArray *processes_of(const Node *system)
{
    GPtrArray *names = g_ptr_array_new();
    for (uint32_t level = 0; system && level < system->item_count; level++)
        for (uint32_t i = 0; i < system->items[level]->item_count; i++)
            g_ptr_array_add(names, (Node *)system->items[level]->items[i]);
    return names;
}

static int index_of(const GPtrArray *names, const char *process)
{
    for (unsigned i = 0; i < names->len; i++)
        if (strcmp(((const Node *)names->pdata[i])->text, process) == 0)
            return (int)i;
    return -1;
}

bool system_line_has(const Document *document, const char *process)
{
    g_autoptr(Syntax) syntax = parse(document, FIELD_SYSTEM);
    g_autoptr(GPtrArray) names = processes_of(system_of(syntax));
    return index_of(names, process) >= 0;
}

bool system_line_add(History *history, const char *process, const char *definition)
{
    g_autoptr(Syntax) syntax = parse(history_document(history), FIELD_SYSTEM);
    if (syntax->error)
        return false;
    const Node *system = system_of(syntax);
    g_autoptr(GPtrArray) names = processes_of(system);
    g_autoptr(GString) text = g_string_new(syntax->text);
    if (names->len == 0 && text->len && text->str[text->len - 1] != '\n')
        g_string_append_c(text, '\n');
    gssize start = names->len ? (gssize)system->start : (gssize)text->len;
    g_autofree char *added = g_strdup_printf(names->len ? ", %s" : "system %s;", process);
    g_string_insert(text,
                    names->len ? (gssize)((const Node *)names->pdata[names->len - 1])->end : start,
                    added);
    if (definition)
        g_string_insert(g_string_insert_c(text, start, '\n'), start, definition);
    history_set(history, MODEL_ELEMENT, FIELD_SYSTEM, text->str);
    return true;
}

static void erase(History *history, Field field, const Syntax *syntax, uint32_t start, uint32_t end)
{
    bool whole_line = (start == 0 || syntax->text[start - 1] == '\n') && syntax->text[end] == '\n';
    g_autoptr(GString) text = g_string_new(syntax->text);
    g_string_erase(text, start, end + whole_line - start);
    history_set(history, MODEL_ELEMENT, field, text->str);
}

static bool follows_level(const Node *system, const Node *name)
{
    for (uint32_t level = 1; level < system->item_count; level++)
        if (system->items[level]->items[0] == name && system->items[level]->item_count > 1)
            return true;
    return false;
}

/* A name takes one separator along: never a < that still stands between two priority levels. */
static void remove_process(History *history, const char *process)
{
    g_autoptr(Syntax) syntax = parse(history_document(history), FIELD_SYSTEM);
    const Node *system = syntax->error ? NULL : system_of(syntax);
    g_autoptr(GPtrArray) names = processes_of(system);
    int index = index_of(names, process);
    if (!system || index < 0)
        return;
    const Node *const *name = (const Node *const *)names->pdata + index;
    if (names->len == 1)
        erase(history, FIELD_SYSTEM, syntax, system->start, system->end);
    else if (index == 0 || follows_level(system, name[0]))
        erase(history, FIELD_SYSTEM, syntax, name[0]->start, name[1]->start);
    else
        erase(history, FIELD_SYSTEM, syntax, name[-1]->end, name[0]->end);
}

/* Erases one definition `P = component(...);` and returns its P; NULL if there is none. */
static char *remove_definition(History *history, Field field, const char *component)
{
    g_autoptr(Syntax) syntax = parse(history_document(history), field);
    for (uint32_t i = 0; !syntax->error && i < syntax->root->item_count; i++) {
        const Node *item = syntax->root->items[i];
        if (item->kind == NODE_INSTANTIATION && strcmp(item->value->text, component) == 0) {
            erase(history, field, syntax, item->start, item->end);
            return g_strdup(item->name->text);
        }
    }
    return NULL;
}

void system_line_remove(History *history, const char *component)
{
    static const Field sections[] = {FIELD_INSTANTIATION, FIELD_SYSTEM};
    remove_process(history, component);
    for (size_t i = 0; i < G_N_ELEMENTS(sections); i++)
        for (char *process; (process = remove_definition(history, sections[i], component));
             g_free(process))
            system_line_remove(history, process);
}

char *system_line_fresh_name(const Document *document, const char *stem)
{
    const Element *model = document_model(document);
    for (unsigned number = 1;; number++) {
        g_autofree char *name = g_strdup_printf("%s%u", stem, number);
        g_autofree char *free_name = element_fresh_name(model, name);
        if (strcmp(name, free_name) == 0 && !strstr(element_text(model, FIELD_SYSTEM), name) &&
            !strstr(element_text(model, FIELD_INSTANTIATION), name) &&
            !strstr(element_text(model, FIELD_DECLARATIONS), name))
            return g_steal_pointer(&name);
    }
}
