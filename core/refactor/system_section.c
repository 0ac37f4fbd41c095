#include "core/refactor/system_section.h"

#include <string.h>

struct SystemSection {
    Syntax *syntax;
};

SystemSection *system_section_new(const Document *document)
{
    const Element *model = document_model(document);
    g_autoptr(Parser) parser = parser_new();
    g_autofree char *text = g_strjoin("\n", element_text(model, FIELD_INSTANTIATION),
                                      element_text(model, FIELD_SYSTEM), NULL);
    return g_memdup2(&(SystemSection){syntax_parse(parser, ENTRY_DECLARATIONS, text)},
                     sizeof(SystemSection));
}

void system_section_free(SystemSection *section)
{
    syntax_free(section->syntax);
    g_free(section);
}

static const Node *instantiation_of(const SystemSection *section, const char *name)
{
    const Node *root = section->syntax->root;
    for (uint32_t i = 0; i < root->item_count; i++)
        if (root->items[i]->kind == NODE_INSTANTIATION &&
            g_str_equal(root->items[i]->name->text, name))
            return root->items[i];
    return NULL;
}

typedef struct {
    const Node *parameters; /* or NULL */
    char **values;
} Bound;

static char *with_values(const Node *node, void *data)
{
    const Bound *bound = data;
    for (uint32_t i = 0; bound->parameters && i < bound->parameters->item_count; i++) {
        if (node->kind != NODE_IDENTIFIER ||
            !g_str_equal(node->text, bound->parameters->items[i]->name->text))
            continue;
        const char *value = bound->values[i];
        bool is_word = !value[strspn(value, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_")];
        return g_strdup_printf(is_word ? "%s" : "(%s)", value);
    }
    return NULL;
}

char *system_section_arguments(const SystemSection *section, const char *process)
{
    size_t length = strcspn(process, "(");
    g_autofree char *name = g_strndup(process, length);
    g_autofree char *list =
        g_strndup(process + length + 1, process[length] ? strlen(process) - length - 2 : 0);
    char **values = g_strsplit(list, ",", -1);
    for (const Node *node = instantiation_of(section, name); node;
         node = instantiation_of(section, node->value->text)) {
        GPtrArray *passed = g_ptr_array_new_null_terminated(1, NULL, TRUE);
        for (uint32_t i = 0; i < node->item_count; i++)
            g_ptr_array_add(passed, reword_node(section->syntax->text, node->items[i], with_values,
                                                &(Bound){node->parameters, values}));
        g_strfreev(values);
        values = (char **)g_ptr_array_free(passed, FALSE);
    }
    char *arguments = g_strjoinv(", ", values);
    g_strfreev(values);
    return arguments;
}

char *system_section_declarations(const SystemSection *section, bool *measures)
{
    const char *text = section->syntax->text;
    const Node *root = section->syntax->root;
    Splicer splicer = splicer_start(text, 0, strlen(text));
    *measures = false;
    for (uint32_t i = 0; i < root->item_count; i++) {
        const Node *item = root->items[i];
        bool is_measure = item->kind == NODE_PROGRESS || item->kind == NODE_GANTT;
        *measures |= is_measure;
        if (is_measure || item->kind == NODE_INSTANTIATION || item->kind == NODE_SYSTEM)
            splicer_replace(&splicer, item->start, item->end + (text[item->end] == '\n'), "");
    }
    return g_strstrip(splicer_finish(&splicer));
}
