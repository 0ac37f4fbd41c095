#include "core/diagram/caption.h"

#include "core/hierarchy/hierarchy.h"
#include "core/hierarchy/identity.h"
#include "core/model/names.h"

#include <string.h>

enum {
    WRAP_WIDTH = 22,
    WIDE_WRAP_WIDTH = 32, /* for labels that would otherwise be cut */
    LABEL_ROWS = 7,
    INVARIANT_ROWS = 4,
    DESCRIPTION_ROWS = 2,
    NAME_WIDTH = 28,
    SHORT_NAME_WIDTH = 20,
    SHORT_SYNC_WIDTH = 20,
    SHORT_LABEL_WIDTH = 12,
};

const LabelPart label_parts[LABEL_PART_COUNT] = {
    {FIELD_SELECT, CELL_SELECT, "", ""},  {FIELD_GUARD, CELL_GUARD, "[", "]"},
    {FIELD_SYNC, CELL_SYNC, "", ""},      {FIELD_PROBABILITY, CELL_WEIGHT, "weight ", ""},
    {FIELD_UPDATE, CELL_UPDATE, "/", ""},
};

/* The field between its signs, or "" if it is blank. */
static char *signed_field(const Element *element, Field field, const char *before,
                          const char *after)
{
    g_autofree char *text = text_clean_code(element_text(element, field));
    return *text ? g_strconcat(before, text, after, NULL) : g_strdup("");
}

char *caption_part_text(const Element *edge, const LabelPart *part)
{
    return signed_field(edge, part->field, part->before, part->after);
}

static void append_word(GString *line, const char *word)
{
    if (line->len && *word)
        g_string_append_c(line, ' ');
    g_string_append(line, word);
}

static char *edge_text(const Element *edge)
{
    GString *line = g_string_new(NULL);
    for (int i = 0; i < LABEL_PART_COUNT; i++) {
        g_autofree char *text = caption_part_text(edge, &label_parts[i]);
        append_word(line, text);
    }
    return g_string_free(line, FALSE);
}

static char *name_with_brackets(const Element *element, Field name_field, Field inside_field)
{
    g_autofree char *name = text_clean(element_text(element, name_field));
    g_autofree char *brackets = signed_field(element, inside_field, "(", ")");
    return g_strconcat(name, brackets, NULL);
}

char *caption_component_title(const Element *component)
{
    return name_with_brackets(component, FIELD_NAME, FIELD_PARAMETERS);
}

const char *caption_urgency_letter(const Element *node)
{
    const char *urgency = element_text(node, FIELD_URGENCY);
    return g_str_equal(urgency, "urgent") ? "U" : g_str_equal(urgency, "committed") ? "C" : "";
}

char *caption_node_name(const Document *document, const Element *node, int width, bool urgency)
{
    g_autofree char *raw = element_name(document, node);
    g_autofree char *clean = text_clean(raw);
    g_autofree char *name = text_shorten(clean, width);
    if (node->kind == ELEMENT_FORK || node->kind == ELEMENT_JOIN)
        return g_strconcat(node->kind == ELEMENT_FORK ? "fork " : "join ", name, NULL);
    const char *letter = urgency ? caption_urgency_letter(node) : "";
    return g_strconcat(element_flag(node, FIELD_FORBIDDEN) ? "!" : "", letter, *letter ? ":" : "",
                       name, NULL);
}

/* What stands under a node's name: an invariant and a rate, or a component and its description. */
typedef struct {
    char *formal, *note;
} NodeBody;

static NodeBody instance_body(const Element *instance)
{
    const Element *component = instance_component(instance);
    Identity identity = element_identity(component);
    g_autofree char *call = name_with_brackets(instance, FIELD_COMPONENT, FIELD_ARGUMENTS);
    return (NodeBody){g_strconcat(identity.tag, *identity.tag ? " " : "", call, NULL),
                      text_clean(component ? element_text(component, FIELD_COMMENT) : "")};
}

static NodeBody node_body(const Element *node)
{
    if (node->kind == ELEMENT_INSTANCE)
        return instance_body(node);
    return (NodeBody){text_clean_code(element_text(node, FIELD_INVARIANT)),
                      signed_field(node, FIELD_RATE, "rate ", "")};
}

static void node_body_clear(NodeBody *body)
{
    g_free(body->formal);
    g_free(body->note);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(NodeBody, node_body_clear)

static char *node_text(const char *title, const NodeBody *body)
{
    return g_strconcat(title, *body->formal ? ": " : "", body->formal, *body->note ? " - " : "",
                       body->note, NULL);
}

char *diagram_element_text(const Document *document, const Element *element)
{
    if (element->kind == ELEMENT_EDGE)
        return edge_text(element);
    g_autofree char *title = caption_node_name(document, element, G_MAXINT, true);
    g_auto(NodeBody) body = node_body(element);
    return node_text(title, &body);
}

/* Unless `whole` is asked for, the text is cut after some rows. */
static void add_limited(Caption *caption, const char *text, CellRole role, int rows, bool whole)
{
    TextBlock *block = &caption->block;
    int limit = block->height + rows;
    block_add_wrapped(block, text, role, whole ? WIDE_WRAP_WIDTH : WRAP_WIDTH);
    if (whole || block->height <= limit)
        return;
    g_autofree char *last = g_strconcat(block->lines[limit - 1].text, "...", NULL);
    block_truncate(block, limit - 1);
    block_add(block, last, role);
    caption->shortened = true;
}

/* Where a component has a final location, both of its ends say which they are. */
static const char *end_word(const Element *node)
{
    ElementId final = element_reference(node->parent, FIELD_FINAL);
    if (final == node->id)
        return "final";
    return final && element_reference(node->parent, FIELD_INITIAL) == node->id ? "initial" : NULL;
}

static void add_body(Caption *caption, const Element *node, const NodeBody *body, bool whole)
{
    if (end_word(node))
        block_add(&caption->block, end_word(node), CELL_NOTE);
    add_limited(caption, body->formal, node->kind == ELEMENT_INSTANCE ? CELL_NOTE : CELL_INVARIANT,
                INVARIANT_ROWS, whole);
    add_limited(caption, body->note, CELL_NOTE, DESCRIPTION_ROWS, whole);
}

void caption_add_whole_body(TextBlock *block, const Element *node)
{
    g_auto(NodeBody) body = node_body(node);
    Caption caption = {.block = *block};
    add_body(&caption, node, &body, true);
    *block = caption.block;
}

Caption caption_of_node(const Document *document, const Element *node, Detail detail)
{
    g_autofree char *title = caption_node_name(document, node, G_MAXINT, true);
    g_autofree char *shown = caption_node_name(
        document, node, detail == DETAIL_FULL ? NAME_WIDTH : SHORT_NAME_WIDTH, true);
    g_auto(NodeBody) body = node_body(node);
    Caption caption = {.whole = node_text(title, &body), .shortened = !g_str_equal(title, shown)};
    if (node->kind == ELEMENT_INSTANCE && detail == DETAIL_SYNC) {
        g_autofree char *call = text_shorten(body.formal, SHORT_NAME_WIDTH);
        g_autofree char *both = g_strconcat(shown, ": ", call, NULL);
        block_add(&caption.block, both, CELL_NAME);
        caption.shortened = !g_str_equal(both, caption.whole);
        return caption;
    }
    block_add(&caption.block, node->kind == ELEMENT_BRANCHPOINT ? "+" : shown, CELL_NAME);
    if (detail == DETAIL_FULL && (node->kind == ELEMENT_LOCATION || node->kind == ELEMENT_INSTANCE))
        add_body(&caption, node, &body, false);
    else
        caption.shortened |= *body.formal || *body.note;
    return caption;
}

static void add_tag(Caption *caption, const char *before, int number)
{
    g_autofree char *tag = g_strdup_printf("%s#%d", before, number);
    block_add(&caption->block, tag, CELL_TAG);
    caption->tag = number;
    caption->shortened = true;
}

void caption_reduce_to_tag(Caption *caption, int number)
{
    block_clear(&caption->block);
    add_tag(caption, "", number);
}

static void stack_parts(TextBlock *block, const Element *edge, int width)
{
    block_clear(block);
    for (int i = 0; i < LABEL_PART_COUNT; i++) {
        g_autofree char *text = caption_part_text(edge, &label_parts[i]);
        block_add_wrapped(block, text, label_parts[i].role, width);
    }
}

static void write_full_label(Caption *caption, const Element *edge, int number)
{
    stack_parts(&caption->block, edge, WRAP_WIDTH);
    if (caption->block.height > LABEL_ROWS)
        stack_parts(&caption->block, edge, WIDE_WRAP_WIDTH);
    if (caption->block.height > LABEL_ROWS) {
        block_truncate(&caption->block, LABEL_ROWS - 1);
        add_tag(caption, "...", number);
    }
}

/* The synchronisation, or else the first part if it is short, or else a tag. */
static void write_short_label(Caption *caption, const Element *edge, int number)
{
    TextBlock parts = {0};
    stack_parts(&parts, edge, G_MAXINT / 8);
    const TextLine *shown = &parts.lines[0];
    for (int i = 1; i < parts.height; i++)
        if (parts.lines[i].role == CELL_SYNC ||
            (parts.lines[i].role == CELL_GUARD && shown->role == CELL_SELECT))
            shown = &parts.lines[i];
    caption->shortened = parts.height > 1;
    if (shown->width <= (shown->role == CELL_SYNC ? SHORT_SYNC_WIDTH : SHORT_LABEL_WIDTH))
        block_add(&caption->block, shown->text, shown->role);
    else
        add_tag(caption, "", number);
    block_clear(&parts);
}

Caption caption_of_edge(const Element *edge, int number, Detail detail)
{
    Caption caption = {.whole = edge_text(edge)};
    if (!*caption.whole)
        return caption;
    if (detail == DETAIL_FULL)
        write_full_label(&caption, edge, number);
    else if (detail == DETAIL_SYNC)
        write_short_label(&caption, edge, number);
    else
        caption.shortened = true;
    return caption;
}

void caption_clear(Caption *caption)
{
    block_clear(&caption->block);
    g_clear_pointer(&caption->whole, g_free);
}
