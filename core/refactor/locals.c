#include "core/refactor/locals.h"

static void add_local(Locals *locals, Local local)
{
    if (local.own->name)
        g_array_append_val(locals->list, local);
}

Locals *locals_new(const Element *component)
{
    g_autoptr(Parser) parser = parser_new();
    Locals *locals = g_new(Locals, 1);
    *locals = (Locals){
        component->id,
        syntax_parse(parser, ENTRY_PARAMETERS, element_text(component, FIELD_PARAMETERS)),
        syntax_parse(parser, ENTRY_DECLARATIONS, element_text(component, FIELD_DECLARATIONS)),
        g_array_new(FALSE, FALSE, sizeof(Local))};
    const Node *root = locals->parameters->root;
    for (uint32_t i = 0; root->item_count && i < root->items[0]->item_count; i++) {
        const Node *item = root->items[0]->items[i];
        add_local(locals,
                  (Local){FIELD_PARAMETERS, locals->parameters->text, item, item, item->type});
    }
    root = locals->declarations->root;
    for (uint32_t i = 0; i < root->item_count; i++) {
        const Node *item = root->items[i];
        Local local = {FIELD_DECLARATIONS, locals->declarations->text, item, item, NULL};
        add_local(locals, local);
        for (uint32_t j = 0; j < item->item_count; j++)
            if (item->items[j]->kind == NODE_DECLARATOR)
                add_local(locals,
                          (Local){local.field, local.text, item, item->items[j], item->type});
    }
    return locals;
}

void locals_free(Locals *locals)
{
    if (!locals)
        return;
    g_array_unref(locals->list);
    syntax_free(locals->parameters);
    syntax_free(locals->declarations);
    g_free(locals);
}

int locals_find(const Locals *locals, const Mention *mention)
{
    Span span = mention->definition;
    for (guint i = 0; span.element == locals->component && i < locals->list->len; i++) {
        const Local *local = &g_array_index(locals->list, Local, i);
        if (local->field == span.field && local->own->name->start == span.start)
            return (int)i;
    }
    return -1;
}

uint32_t local_head_end(const Local *local)
{
    uint32_t end = local->own->name->end;
    for (uint32_t i = 0; i < local->own->item_count; i++)
        if (local->own->items[i]->kind == NODE_DIMENSION)
            end = local->own->items[i]->end;
    return end;
}
