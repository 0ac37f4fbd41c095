/* Checks the declarations that only the global and the system section may have. */
#include "core/network/builder.h"

void refuse_misplaced(Checker *checker, const Node *item)
{
    if (item->kind == NODE_EMPTY)
        refuse(checker, item, "expected a declaration, but found a stray ';'");
    else if (item->kind == NODE_PROCESS)
        refuse(checker, item->name ? item->name : item,
               "a process is drawn, not written here; in an XTA file, save and reload to draw it");
    else if (!checker->syntax->error)
        refuse(checker, item, "this belongs in the global declarations or the system section");
}

static const Expr *check_channels(Checker *checker, const Node *node)
{
    const Expr *channels = check_expression(checker, node);
    if (channels && kind_of_type(channels->type, SYMBOL_VARIABLE) != SYMBOL_CHANNEL)
        return refuse_type(checker, channels, "a channel");
    return channels ? fix_place(checker, channels) : NULL;
}

/* Without `default` in the list, the other channels have the lowest priority. */
static void check_channel_priorities(Builder *builder, const Node *node)
{
    Checker *checker = &builder->checker;
    if (builder->priorities->len)
        rule_out_queries(builder, "more than one declaration of channel priorities");
    guint first = builder->priorities->len;
    int default_level = -1;
    for (uint32_t level = 0; level < node->item_count; level++) {
        for (uint32_t i = 0; i < node->items[level]->item_count; i++) {
            const Node *item = node->items[level]->items[i];
            if (g_str_equal(item->text, "default")) {
                default_level = (int)level;
                continue;
            }
            ChannelPriority priority = {check_channels(checker, item), (int)level};
            g_array_append_val(builder->priorities, priority);
        }
    }
    for (guint i = first; i < builder->priorities->len; i++)
        g_array_index(builder->priorities, ChannelPriority, i).level -= default_level;
    builder->network->scope->rules_out_deadlock = true;
}

static void check_update_hook(Builder *builder, const Node *node)
{
    const Expr **hook = node_has_op(node, "before_update") ? &builder->network->before_update
                                                           : &builder->network->after_update;
    if (*hook)
        refuse(&builder->checker, node->op, "%s is given twice", node->op->text);
    *hook = check_effects(&builder->checker, node->value);
}

/* Progress measures and Gantt charts change no verdict, so only their names are checked. */
static void check_display(Checker *checker, const Node *node)
{
    open_scope(checker, node);
    for (uint32_t i = 0; node->parameters && i < node->parameters->item_count; i++)
        check_binding(checker, node->parameters->items[i]);
    for (uint32_t i = 0; i < node->item_count; i++) {
        if (node->items[i]->kind == NODE_GANTT_ROW || node->items[i]->kind == NODE_GANTT_BAR)
            check_display(checker, node->items[i]);
        else
            check_expression(checker, node->items[i]);
    }
    close_scope(checker);
}

static void declare_dynamic(Builder *builder, const Node *node)
{
    declare_name(&builder->checker, node->name, SYMBOL_COMPONENT, NULL)->dynamic = true;
    rule_out_queries(builder, "dynamic processes (spawn)");
}

bool check_global_item(Builder *builder, const Node *item)
{
    Checker *checker = &builder->checker;
    switch (item->kind) {
    case NODE_CHANNEL_PRIORITIES:
        check_channel_priorities(builder, item);
        return true;
    case NODE_UPDATE_HOOK:
        check_update_hook(builder, item);
        return true;
    case NODE_IMPORT:
        for (uint32_t i = 0; i < item->item_count; i++)
            check_declaration(checker, item->items[i], NULL);
        return true;
    case NODE_DYNAMIC:
        declare_dynamic(builder, item);
        return true;
    case NODE_PROGRESS:
    case NODE_GANTT:
        checker->in_query = true;
        check_display(checker, item);
        checker->in_query = false;
        return true;
    case NODE_QUERY:
        return true;
    default:
        return check_declaration(checker, item, NULL);
    }
}
