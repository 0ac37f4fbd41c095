#include "core/hierarchy/identity.h"

#include "core/format/project.h"
#include "core/hierarchy/hierarchy.h"

#include <string.h>

static char initial_of(const char *name)
{
    return g_ascii_isalpha(*name) ? g_ascii_toupper(*name) : 'X';
}

static int by_name(const void *a, const void *b)
{
    return strcmp(element_text(*(const Element *const *)a, FIELD_NAME),
                  element_text(*(const Element *const *)b, FIELD_NAME));
}

/* The initial, and then a later capital or digit, another letter, or else a number. */
static char *take_tag(const char *name, GHashTable *taken)
{
    static const char *const choices[] = {G_CSET_A_2_Z G_CSET_DIGITS, G_CSET_a_2_z};
    char *tag = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(choices); i++)
        for (const char *c = *name ? name + 1 : name; !tag && *c; c++) {
            char candidate[] = {initial_of(name), *c, '\0'};
            if (strchr(choices[i], *c) && !g_hash_table_contains(taken, candidate))
                tag = g_strdup(candidate);
        }
    for (unsigned n = g_hash_table_size(taken); !tag; n++) {
        tag = g_strdup_printf("%c%.0u", initial_of(name), n);
        if (g_hash_table_contains(taken, tag))
            g_clear_pointer(&tag, g_free);
    }
    g_hash_table_add(taken, tag);
    return tag;
}

/* Tags are given out in the order of the names, since a project keeps no order of its own. */
static void write_tag(Identity *identity, const Element *component)
{
    g_autoptr(GPtrArray) rivals = g_ptr_array_new();
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    char initial = initial_of(element_text(component, FIELD_NAME));
    for (unsigned i = 0; i < component->parent->children->len; i++) {
        Element *other = component->parent->children->pdata[i];
        if (other->kind == ELEMENT_COMPONENT &&
            initial_of(element_text(other, FIELD_NAME)) == initial)
            g_ptr_array_add(rivals, other);
    }
    g_ptr_array_sort(rivals, by_name);
    for (unsigned i = 0; i < rivals->len && !*identity->tag; i++) {
        const char *tag = take_tag(element_text(rivals->pdata[i], FIELD_NAME), taken);
        if (rivals->pdata[i] == component)
            g_snprintf(identity->tag, sizeof identity->tag, "[%s]", tag);
    }
}

Identity element_identity(const Element *element)
{
    Identity identity = {0};
    if (element && element->kind == ELEMENT_INSTANCE)
        element = instance_component(element);
    while (element && element->kind != ELEMENT_COMPONENT)
        element = element->parent;
    if (!element || !element_flag(element->parent, FIELD_HIERARCHICAL))
        return identity;
    write_tag(&identity, element);
    const char *colour = element_text(element, FIELD_COLOUR);
    g_strlcpy(identity.colour, *colour ? colour : project_colour(0, -1), sizeof identity.colour);
    return identity;
}

const char *identity_fresh_colour(const Element *model)
{
    /* Neighbours in H-UPPAAL's palette look alike, so they are kept apart. */
    static const int order[] = {0, 6, 8, 1, 4, 7, 9, 3, 5, 2};
    unsigned uses[G_N_ELEMENTS(order)] = {0};
    for (unsigned i = 0; i < model->children->len; i++) {
        const Element *component = model->children->pdata[i];
        if (component->kind == ELEMENT_COMPONENT)
            uses[project_nearest_colour(element_text(component, FIELD_COLOUR), 0)]++;
    }
    int best = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(order); i++)
        best = uses[order[i]] < uses[best] ? order[i] : best;
    return project_colour(best, 0);
}
