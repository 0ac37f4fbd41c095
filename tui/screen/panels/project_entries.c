#include "tui/screen/panels/project_entries.h"

#include "tui/editor/glyph.h"
#include "tui/screen/widgets/form.h"

static void add_entry(GArray *entries, ElementId element, Field field, const Instance *instance)
{
    g_array_append_vals(entries, &(ProjectEntry){{.element = element, .field = field}, instance},
                        1);
}

static void add_model_text(GArray *entries, const Element *model, Field field, Span shown)
{
    bool usual = field != FIELD_INSTANTIATION && !element_flag(model, FIELD_HIERARCHICAL);
    if (usual || element_flag(model, field) || (shown.element == model->id && shown.field == field))
        add_entry(entries, model->id, field, NULL);
}

GArray *project_entries(Model *model, Span shown, unsigned *current)
{
    const Element *root = document_model(model_document(model));
    const Hierarchy *hierarchy = model_hierarchy(model);
    g_autoptr(GPtrArray) components = element_children(root, ELEMENT_COMPONENT);
    GArray *entries = g_array_new(false, false, sizeof(ProjectEntry));
    add_model_text(entries, root, FIELD_DECLARATIONS, shown);
    for (unsigned i = 0; hierarchy && i < hierarchy->instances->len; i++) {
        const Instance *instance = hierarchy->instances->pdata[i];
        add_entry(entries, instance->part->component->id, FIELD_DECLARATIONS, instance);
    }
    for (unsigned i = 0; i < components->len; i++)
        if (!hierarchy || !hierarchy_part(hierarchy, components->pdata[i])->used)
            add_entry(entries, ((Element *)components->pdata[i])->id, FIELD_DECLARATIONS, NULL);
    add_model_text(entries, root, FIELD_INSTANTIATION, shown);
    add_model_text(entries, root, FIELD_SYSTEM, shown);

    const Instance *entered = model_instance(model);
    for (unsigned i = entries->len; i-- > 0;) {
        const ProjectEntry *entry = &g_array_index(entries, ProjectEntry, i);
        if (entry->text.element != shown.element || entry->text.field != shown.field)
            continue;
        *current = i;
        if (entry->instance == entered)
            break;
    }
    return entries;
}

char *project_entry_name(const Model *model, const ProjectEntry *entry, int width, size_t *indent)
{
    enum { TAG_WIDTH = 5 };
    const Element *element = document_find(model_document(model), entry->text.element);
    const Instance *instance = entry->instance;
    *indent = instance ? MIN(instance->depth, (unsigned)MAX(width, 0) / 4) : 0;
    if (element->kind != ELEMENT_COMPONENT)
        return g_strdup(entry->text.field == FIELD_DECLARATIONS ? "Globals"
                                                                : field_label(entry->text.field));
    if (!instance || !instance->element)
        return g_strdup(element_text(element, FIELD_NAME));
    const char *name = element_text(instance->element, FIELD_NAME);
    g_autofree char *full =
        g_strdup_printf("%*s%s: %s", (int)*indent, "", name, element_text(element, FIELD_NAME));
    return glyphs_width(full, -1) + TAG_WIDTH <= width
               ? g_steal_pointer(&full)
               : g_strdup_printf("%*s%s", (int)*indent, "", name);
}
