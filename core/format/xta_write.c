/* Changes the text of an XTA file to say what the document says. */
#include "core/format/queries.h"
#include "core/format/ugi.h"
#include "core/format/xta.h"
#include "core/model/names.h"

#include <string.h>

#define INDENT "    "

static bool is_item_list(XtaListKind kind)
{
    return kind == LIST_STATES || kind == LIST_BRANCHPOINTS || kind == LIST_TRANSITIONS;
}

static bool belongs_in(XtaListKind kind, const Element *element)
{
    const char *urgency = element_text(element, FIELD_URGENCY);
    switch (kind) {
    case LIST_STATES:
        return element->kind == ELEMENT_LOCATION;
    case LIST_BRANCHPOINTS:
        return element->kind == ELEMENT_BRANCHPOINT;
    case LIST_COMMITTED:
        return *urgency && strcmp(urgency, "urgent") != 0;
    case LIST_URGENT:
        return strcmp(urgency, "urgent") == 0;
    case LIST_INIT:
        return element->id == element_reference(element->parent, FIELD_INITIAL);
    default:
        return element->kind == ELEMENT_EDGE;
    }
}

/* The elements that a list of this kind must gain. */
static GPtrArray *newcomers(const Saving *saving, const Element *component, XtaListKind kind)
{
    GPtrArray *found = g_ptr_array_new();
    for (unsigned i = 0; i < component->children->len; i++) {
        Element *element = component->children->pdata[i];
        const Element *before = saving_before(saving, element);
        if (belongs_in(kind, element) && !(before && belongs_in(kind, before)))
            g_ptr_array_add(found, element);
    }
    return found;
}

static char *entry_text(const Saving *saving, XtaListKind kind, const Element *element)
{
    return is_item_list(kind) ? xta_item_text(saving->document, element)
                              : element_name(saving->document, element);
}

static void print_list(const Saving *saving, const Element *component, XtaListKind kind,
                       const char *indentation, GString *out)
{
    g_autoptr(GPtrArray) elements = newcomers(saving, component, kind);
    for (unsigned i = 0; i < elements->len; i++) {
        g_autofree char *text = entry_text(saving, kind, elements->pdata[i]);
        if (i == 0)
            g_string_append_printf(out, "\n%s%s", indentation, xta_list_keywords[kind]);
        if (kind == LIST_STATES || kind == LIST_TRANSITIONS)
            g_string_append_printf(out, "\n%s" INDENT, indentation);
        else
            g_string_append_c(out, ' ');
        g_string_append_printf(out, "%s%c", text, i + 1 < elements->len ? ',' : ';');
    }
}

static char *declarations_text(const Element *element)
{
    g_autofree char *text = carrier_text(&declarations_carrier, element);
    return g_strchomp(g_strdup(text + strspn(text, "\n")));
}

static char *process_text(const Saving *saving, const Element *component)
{
    g_autofree char *parameters = xta_closed(element_text(component, FIELD_PARAMETERS));
    g_autofree char *declarations = declarations_text(component);
    GString *out = g_string_new(NULL);
    g_string_printf(out, "process %s(%s) {%s%s", element_text(component, FIELD_NAME), parameters,
                    *declarations ? "\n" : "", declarations);
    for (XtaListKind kind = 0; kind < LIST_KIND_COUNT; kind++)
        print_list(saving, component, kind, "", out);
    return g_string_free(g_string_append(out, "\n}"), FALSE);
}

/* After a separator, and after a // comment that follows it on its line. */
static size_t past_remark(const Source *source, size_t at)
{
    const char *rest = source->text + at + strspn(source->text + at, " \t");
    return g_str_has_prefix(rest, "//") ? (size_t)(rest - source->text) + strcspn(rest, "\r\n")
                                        : at;
}

typedef struct {
    const Element *element; /* NULL for an init that names no location */
    const XtaEntry *entry;  /* NULL if it is new to the list */
} Member;

/* What the list will hold, in order. Entries that leave are removed on the way. */
static GArray *list_members(const Saving *saving, Source *source, const XtaList *list,
                            const GPtrArray *added)
{
    GArray *members = g_array_new(FALSE, FALSE, sizeof(Member));
    unsigned next = 0;
    for (unsigned i = 0; i < list->entries->len; i++) {
        const XtaEntry *entry = &g_array_index(list->entries, XtaEntry, i);
        const Element *element = document_find(saving->document, entry->element);
        const Element *before = element ? saving_before(saving, element) : NULL;
        /* A location that is listed as both urgent and committed stays so until that is edited. */
        bool stays = element ? belongs_in(list->kind, element) == belongs_in(list->kind, before) &&
                                   (belongs_in(list->kind, element) ||
                                    !field_changed(before, element, FIELD_URGENCY))
                             : entry->element == NO_ELEMENT && added->len == 0;
        if (!stays) {
            source_remove(source, (Range){entry->range.start, entry->separator + 1});
            continue;
        }
        while (is_item_list(list->kind) && next < added->len &&
               element_index(added->pdata[next]) < element_index(element))
            g_array_append_val(members, ((Member){added->pdata[next++], NULL}));
        g_array_append_val(members, ((Member){element, entry}));
    }
    while (next < added->len)
        g_array_append_val(members, ((Member){added->pdata[next++], NULL}));
    return members;
}

static size_t end_of_list(const XtaList *list)
{
    return g_array_index(list->entries, XtaEntry, list->entries->len - 1).separator + 1;
}

static void update_list(const Saving *saving, Source *source, const XtaList *list,
                        const GPtrArray *added)
{
    g_autoptr(GArray) members = list_members(saving, source, list, added);
    /* A new entry gets a line of its own if the last one has that. */
    g_autofree char *line = source_line_before(
        source, g_array_index(list->entries, XtaEntry, list->entries->len - 1).range.start);
    const char *lead = *line ? line : " ";
    g_autofree char *inherited = NULL;
    size_t at = list->keyword.end;
    for (unsigned i = 0; i < members->len; i++) {
        Member member = g_array_index(members, Member, i);
        const char *separator = i + 1 < members->len ? "," : ";";
        if (!member.element)
            continue;
        if (!member.entry) {
            g_autofree char *text = entry_text(saving, list->kind, member.element);
            g_autofree char *whole = g_strconcat(lead, text, separator, NULL);
            source_insert(source, *lead == '\n' ? past_remark(source, at) : at, whole);
        } else {
            g_autofree char *name = element_name(saving->document, member.element);
            if (is_item_list(list->kind))
                xta_update_item(saving, member.element, inherited);
            else
                source_splice(source, member.entry->range, name);
            at = member.entry->separator + 1;
            source_splice(source, (Range){at - 1, at}, separator);
        }
        const Element *from =
            document_find(saving->document, element_reference(member.element, FIELD_SOURCE));
        g_free(inherited);
        inherited = from ? element_name(saving->document, from) : NULL;
    }
    if (members->len == 0)
        source_remove(source, (Range){list->keyword.start, end_of_list(list)});
}

static void update_lists(const Saving *saving, const Element *component)
{
    Place place = reading_place(saving->base, component->id);
    const GArray *lists = ((XtaProcess *)place.syntax)->lists;
    const XtaList *list = (const XtaList *)lists->data;
    g_autofree char *indentation =
        source_indentation(place.source, lists->len ? list->keyword.start : place.range.start);
    size_t at = source_skip_space_back(place.source, place.range.end - 1);
    for (XtaListKind kind = 0; kind < LIST_KIND_COUNT; kind++) {
        g_autoptr(GPtrArray) added = newcomers(saving, component, kind);
        for (unsigned i = 0; i < lists->len; i++) {
            if (list[i].kind != kind)
                continue;
            update_list(saving, place.source, &list[i], added);
            g_ptr_array_set_size(added, 0);
            at = past_remark(place.source, end_of_list(&list[i]));
        }
        g_autoptr(GString) text = g_string_new(NULL);
        if (added->len > 0)
            print_list(saving, component, kind, indentation, text);
        source_insert(place.source, at, text->str);
    }
}

/* For text that runs over whole lines. */
static void rewrite_block(const Passage *passage, const char *text)
{
    const char *file = passage->source->text;
    size_t start = passage_file_offset(passage, 0),
           end = passage_file_offset(passage, passage->text->len);
    bool needs_start = passage->text->len == 0 && start > 0;
    bool needs_end = !strchr("\r\n", file[end]);
    g_autofree char *padded =
        g_strconcat(needs_start ? "\n" : "", text, needs_end ? "\n" : "", NULL);
    passage_rewrite(passage, *text ? padded : "");
}

static void update_declarations(const Saving *saving, const Element *element)
{
    g_autofree char *text = declarations_text(element);
    if (carrier_changed(&declarations_carrier, saving_before(saving, element), element))
        rewrite_block(reading_passage(saving->base, element->id, FIELD_DECLARATIONS), text);
}

static void update_process(const Saving *saving, const Element *component)
{
    const Passage *name = reading_passage(saving->base, component->id, FIELD_NAME);
    const Passage *parameters = reading_passage(saving->base, component->id, FIELD_PARAMETERS);
    passage_rewrite(name, element_text(component, FIELD_NAME));
    if (field_changed(saving_before(saving, component), component, FIELD_PARAMETERS)) {
        g_autofree char *text = xta_closed(element_text(component, FIELD_PARAMETERS));
        g_autofree char *bracketed = g_strdup_printf("(%s)", text);
        if (parameters)
            passage_rewrite(parameters, text);
        else
            source_insert(name->source, passage_file_offset(name, name->text->len), bracketed);
    }
    update_declarations(saving, component);
    update_lists(saving, component);
}

/* New processes go before the next old one, or else after the last. */
static void update_processes(const Saving *saving, Source *source, size_t end_of_processes)
{
    g_autoptr(GPtrArray) components =
        element_children(document_model(saving->document), ELEMENT_COMPONENT);
    g_autoptr(GPtrArray) waiting = g_ptr_array_new_with_free_func(g_free);
    for (unsigned i = 0; i < components->len; i++) {
        const Element *component = components->pdata[i];
        if (!saving_before(saving, component)) {
            g_ptr_array_add(waiting, process_text(saving, component));
            continue;
        }
        for (unsigned j = 0; j < waiting->len; j++) {
            g_autofree char *text = g_strconcat(waiting->pdata[j], "\n\n", NULL);
            source_insert(source, reading_place(saving->base, component->id).range.start, text);
        }
        g_ptr_array_set_size(waiting, 0);
        update_process(saving, component);
    }
    for (unsigned j = 0; j < waiting->len; j++) {
        g_autofree char *text =
            g_strconcat("\n\n", waiting->pdata[j],
                        j + 1 == waiting->len && end_of_processes == 0 ? "\n" : "", NULL);
        source_insert(source, end_of_processes, text);
    }
}

/* Returns where the last old process ends, or else the declarations. */
static size_t remove_deleted_processes(const Saving *saving, Source *source)
{
    const Passage *declarations = reading_passage(saving->base, MODEL_ELEMENT, FIELD_DECLARATIONS);
    size_t end = passage_file_offset(declarations, declarations->text->len);
    g_autoptr(GPtrArray) old =
        element_children(document_model(saving->base->document), ELEMENT_COMPONENT);
    for (unsigned i = 0; i < old->len; i++) {
        const Element *component = old->pdata[i];
        Range range = reading_place(saving->base, component->id).range;
        if (!document_find(saving->document, component->id))
            source_remove(source, range);
        end = range.end;
    }
    return end;
}

static void update_system(const Saving *saving, const Element *model)
{
    const Element *before = saving_before(saving, model);
    const Passage *instantiation =
        reading_passage(saving->base, MODEL_ELEMENT, FIELD_INSTANTIATION);
    if (instantiation && field_changed(before, model, FIELD_INSTANTIATION))
        rewrite_block(instantiation, element_text(model, FIELD_INSTANTIATION));
    const char *homeless = instantiation ? "" : element_text(model, FIELD_INSTANTIATION);
    g_autofree char *text =
        g_strconcat(homeless, *homeless ? "\n" : "", element_text(model, FIELD_SYSTEM), NULL);
    if (*homeless || field_changed(before, model, FIELD_SYSTEM))
        rewrite_block(reading_passage(saving->base, MODEL_ELEMENT, FIELD_SYSTEM), g_strchomp(text));
}

bool xta_write(const Saving *saving, GError **error)
{
    if (!xta_check_texts(saving, error))
        return false;
    const Element *model = document_model(saving->document);
    Source *source = reading_place(saving->base, MODEL_ELEMENT).source;
    update_declarations(saving, model);
    update_processes(saving, source, remove_deleted_processes(saving, source));
    update_system(saving, model);
    bool in_blocks = xta_settle_query_blocks(saving, source);
    return saving_emit(saving, MEMBER_MODEL, source, error) && ugi_write(saving, error) &&
           (in_blocks || queries_write(saving, error));
}
