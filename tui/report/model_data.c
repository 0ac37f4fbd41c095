/* The model for the page: its components as figures, and its source line by line. */
#include "tui/report/private.h"

#include "core/export/figure.h"
#include "core/lang/syntax.h"
#include "core/model/names.h"
#include "tui/views/json_values.h"

#include <string.h>

static json_t *name_of(const Document *document, const Element *element)
{
    g_autofree char *name = element_name(document, element);
    return json_text_or_null(name);
}

json_t *report_components(const Document *document)
{
    json_t *array = json_array();
    g_autoptr(GPtrArray) components = element_children(document_model(document), ELEMENT_COMPONENT);
    g_auto(GStrv) figures =
        figure_export_each(document, components, &(FigureOptions){FIGURE_SVG, .tagged = true});
    for (unsigned i = 0; i < components->len; i++) {
        const Element *component = components->pdata[i];
        json_t *elements = json_array();
        for (unsigned k = 0; k < component->children->len; k++) {
            const Element *child = component->children->pdata[k];
            json_array_append_new(elements,
                                  json_pack("[iso]", child->id, element_kind_name(child->kind),
                                            name_of(document, child)));
        }
        json_array_append_new(array,
                              json_pack("{si so so so}", "id", component->id, "name",
                                        name_of(document, component), "svg",
                                        json_text_or_null(figures[i]), "elements", elements));
    }
    return array;
}

typedef struct {
    Parser *parser;
    json_t *lines, *pieces; /* of the section, and of its last line */
} Listing;

/* `place` is as report_place makes it. */
static void start_line(Listing *listing, const char *place, unsigned number)
{
    listing->pieces = json_array();
    json_array_append_new(listing->lines, json_pack("[sio]", place, number, listing->pieces));
}

static void add_piece(const Listing *listing, const char *text, size_t length, const char *kind)
{
    g_autofree char *piece = g_strndup(text, length);
    if (length)
        json_array_append_new(listing->pieces, json_pack("[os]", json_text_or_null(piece), kind));
}

/* Adds bytes `from` to `to` of the text; `*next` is the first highlight that may still matter. */
static void add_code(const Listing *listing, const char *text, uint32_t from, uint32_t to,
                     const GArray *highlights, unsigned *next)
{
    static const char *const kinds[] = {
        [HIGHLIGHT_COMMENT] = "comment",   [HIGHLIGHT_NUMBER] = "number",
        [HIGHLIGHT_STRING] = "number",     [HIGHLIGHT_TYPE] = "keyword",
        [HIGHLIGHT_FUNCTION] = "function", [HIGHLIGHT_KEYWORD] = "keyword",
        [HIGHLIGHT_OPERATOR] = ""};
    for (; *next < highlights->len; ++*next) {
        const Highlight *highlight = &g_array_index(highlights, Highlight, *next);
        uint32_t start = CLAMP(highlight->start, from, to), end = CLAMP(highlight->end, from, to);
        add_piece(listing, text + from, start - from, "");
        add_piece(listing, text + start, end - start, kinds[highlight->kind]);
        from = end;
        if (highlight->end > to)
            break;
    }
    add_piece(listing, text + from, to - from, "");
}

static void add_text(Listing *listing, const Element *element, Field field)
{
    const char *text = element_text(element, field);
    g_autoptr(GArray) highlights = syntax_highlight(listing->parser, entry_of_field(field), text);
    unsigned next = 0;
    for (uint32_t start = 0, number = 1; text[start]; number++) {
        uint32_t end = start + strcspn(text + start, "\n");
        g_autofree char *place =
            g_strdup_printf("%u:%s:%u", element->id, field_name(field), number);
        start_line(listing, place, number);
        add_code(listing, text, start, end, highlights, &next);
        start = end + (text[end] != 0);
    }
}

static void add_label(const Listing *listing, const Element *element, Field field)
{
    const char *text = element_text(element, field);
    if (!*text)
        return;
    g_autofree char *name = g_strdup_printf("  %s ", field_name(field));
    add_piece(listing, name, strlen(name), "label");
    g_autoptr(GArray) highlights =
        entry_of_field(field) ? syntax_highlight(listing->parser, entry_of_field(field), text)
                              : g_array_new(FALSE, FALSE, sizeof(Highlight));
    add_code(listing, text, 0, strlen(text), highlights, &(unsigned){0});
}

static void add_element(Listing *listing, const Document *document, const Element *element)
{
    static const Field labels[] = {
        FIELD_COMPONENT, FIELD_ARGUMENTS, FIELD_PARAMETERS, FIELD_URGENCY, FIELD_INVARIANT,
        FIELD_SELECT,    FIELD_GUARD,     FIELD_SYNC,       FIELD_UPDATE,  FIELD_COMMENT};
    g_autofree char *place = g_strdup_printf("%u", element->id);
    g_autofree char *name = element_name(document, element);
    g_autofree char *kind = g_strconcat(element_kind_name(element->kind), " ", NULL);
    start_line(listing, place, 0);
    add_piece(listing, kind, strlen(kind), "label");
    add_piece(listing, name, strlen(name), "name");
    for (size_t i = 0; i < G_N_ELEMENTS(labels); i++)
        add_label(listing, element, labels[i]);
}

static void start_section(Listing *listing, json_t *sections, json_t *title)
{
    listing->lines = json_array();
    json_array_append_new(sections, json_pack("{so so}", "title", title, "lines", listing->lines));
}

json_t *report_source(const Document *document)
{
    json_t *sections = json_array();
    g_autoptr(Parser) parser = parser_new();
    Listing listing = {parser};
    const Element *model = document_model(document);
    g_autoptr(GPtrArray) components = element_children(model, ELEMENT_COMPONENT);
    start_section(&listing, sections, json_string("Globals"));
    add_text(&listing, model, FIELD_DECLARATIONS);
    for (unsigned i = 0; i < components->len; i++) {
        const Element *component = components->pdata[i];
        start_section(&listing, sections, name_of(document, component));
        add_element(&listing, document, component);
        add_text(&listing, component, FIELD_DECLARATIONS);
        for (unsigned k = 0; k < component->children->len; k++)
            add_element(&listing, document, component->children->pdata[k]);
    }
    start_section(&listing, sections, json_string("System"));
    add_text(&listing, model, FIELD_INSTANTIATION);
    add_text(&listing, model, FIELD_SYSTEM);
    return sections;
}
