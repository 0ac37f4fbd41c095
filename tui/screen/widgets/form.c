#include "tui/screen/widgets/form.h"

#include "core/hierarchy/calls.h"
#include "core/model/names.h"
#include "tui/screen/widgets/list.h"
#include "tui/workspace/field_values.h"

enum { LABEL_WIDTH = 12, MOST_ROWS_OF_A_FIELD = 5, MOST_FIELDS = 8 };

static const Field fields_of_kinds[ELEMENT_KIND_COUNT][MOST_FIELDS] = {
    [ELEMENT_MODEL] = {FIELD_COMMENT, FIELD_COUNT},
    [ELEMENT_COMPONENT] = {FIELD_NAME, FIELD_PARAMETERS, FIELD_COMMENT, FIELD_COUNT},
    [ELEMENT_QUERY] = {FIELD_FORMULA, FIELD_COMMENT, FIELD_SETTINGS, FIELD_COUNT},
    [ELEMENT_LOCATION] = {FIELD_NAME, FIELD_INVARIANT, FIELD_RATE, FIELD_URGENCY, FIELD_COLOUR,
                          FIELD_COMMENT, FIELD_COUNT},
    [ELEMENT_BRANCHPOINT] = {FIELD_COMMENT, FIELD_COUNT},
    [ELEMENT_INSTANCE] = {FIELD_NAME, FIELD_COMPONENT, FIELD_ARGUMENTS, FIELD_COMMENT, FIELD_COUNT},
    [ELEMENT_FORK] = {FIELD_COMMENT, FIELD_COUNT},
    [ELEMENT_JOIN] = {FIELD_COMMENT, FIELD_COUNT},
    [ELEMENT_EDGE] = {FIELD_SELECT, FIELD_GUARD, FIELD_SYNC, FIELD_UPDATE, FIELD_PROBABILITY,
                      FIELD_COLOUR, FIELD_COMMENT, FIELD_COUNT},
};

/* The fields of statistical models stay out of the way in others. */
static bool is_wanted(const Document *document, const Element *element, Field field)
{
    if (field >= FIELD_SELECT && field <= FIELD_UPDATE && edge_is_leg(document, element))
        return element_flag(element, field); /* only to clear what is ignored */
    if (*element_text(element, field) || (field != FIELD_RATE && field != FIELD_PROBABILITY))
        return true;
    const Element *source = document_find(document, element_reference(element, FIELD_SOURCE));
    return source && source->kind == ELEMENT_BRANCHPOINT;
}

Form *form_new(const Model *model, const Element *element, Field field)
{
    Form *form = g_new0(Form, 1);
    form->element = element->id;
    form->fields = g_ptr_array_new_with_free_func((GDestroyNotify)text_field_free);
    if (field == WHOLE_ELEMENT && element->kind == ELEMENT_EDGE &&
        !edge_is_leg(model_document(model), element))
        field = FIELD_GUARD;
    for (const Field *each = fields_of_kinds[element->kind]; *each != FIELD_COUNT; each++) {
        if (*each == field)
            form->current = form->fields->len;
        else if (!is_wanted(model_document(model), element, *each))
            continue;
        TextField *added = text_field_new(model, element->id, *each);
        editor_move(added->editor, MOTION_TEXT_END, false);
        g_ptr_array_add(form->fields, added);
    }
    return form;
}

void form_free(Form *form)
{
    g_ptr_array_unref(form->fields);
    g_free(form);
}

TextField *form_field(const Form *form)
{
    return form->fields->pdata[form->current];
}

bool form_is_choosing(const Form *form)
{
    return field_choices(form_field(form)->field) != NULL;
}

bool form_read(Form *form, const Model *model)
{
    for (unsigned i = 0; i < form->fields->len; i++)
        if (!text_field_read(form->fields->pdata[i], model))
            return false;
    return true;
}

bool form_store(Form *form, Model *model, bool leaving, GError **error)
{
    TextField *field = form_field(form);
    bool was_refused = form->name_refused;
    form->name_refused = false;
    if (!text_field_differs(field) || (field->field == FIELD_NAME && !leaving))
        return true;
    if (was_refused) {
        editor_follow(field->editor, field->stored);
        return true;
    }
    bool stored = text_field_store(field, model, form->has_stored, error);
    form->has_stored |= stored;
    form->name_refused = !stored && field->field == FIELD_NAME;
    return stored;
}

void form_advance(Form *form, int distance)
{
    form->current = (form->current + form->fields->len + distance) % form->fields->len;
}

/* The place of the field's value among the `count` that it offers, or -1. */
static int chosen_index(const TextField *field, int count)
{
    for (int i = 0; i < count; i++)
        if (g_ascii_strcasecmp(field_choice_value(field->field, i), field->editor->text->str) == 0)
            return i;
    return -1;
}

void form_cycle(Form *form, int distance)
{
    const TextField *field = form_field(form);
    g_auto(GStrv) words = g_strsplit(field_choices(field->field), "|", -1);
    int count = (int)g_strv_length(words), current = MAX(chosen_index(field, count), 0);
    editor_follow(field->editor,
                  field_choice_value(field->field, (current + count + distance) % count));
}

static int field_height(const TextField *field, int inner_width)
{
    int rows = paragraph_height(field->editor->text->str, MAX(inner_width - LABEL_WIDTH - 1, 1));
    return MIN(rows, MOST_ROWS_OF_A_FIELD);
}

int form_height(const Form *form, int width)
{
    int height = 2;
    for (unsigned i = 0; i < form->fields->len; i++)
        height += field_height(form->fields->pdata[i], width - 2);
    return height;
}

/* With the focus, all the words; where they do not fit, the first ones give way to the chosen. */
static void draw_choices(const TextField *field, Pen *pen, bool focused)
{
    g_auto(GStrv) words = g_strsplit(field_choices(field->field), "|", -1);
    int count = (int)g_strv_length(words), chosen = chosen_index(field, count);
    const char *word = chosen < 0 ? field->editor->text->str : words[chosen];
    if (!focused) {
        pen_text(pen, 0, word);
        return;
    }
    int first = MAX(chosen, 0), room = pen_room(pen) - (int)strlen(word) - 2;
    while (first > 0 && (room -= (int)strlen(words[first - 1]) + 2) >= 0)
        first--;
    for (int i = first; i < chosen; i++)
        pen_format(pen, LOOK(HINT), " %s ", words[i]);
    pen_place_cursor(pen);
    pen_format(pen, LOOK(SELECTION), "[%s]", word);
    for (int i = chosen + 1; i < count; i++)
        pen_format(pen, LOOK(HINT), " %s ", words[i]);
}

static void draw_field(TextField *field, Pen *pen, const TextLook *look)
{
    const Diagnostic *problem = code_problem(look->model, text_field_caret(field));
    pen_format(pen, look->focused ? LOOK(KEY) : 0, "%c%s", look->focused ? '>' : ' ',
               field_label(field->field));
    if (problem)
        pen_text(pen, problem->severity == SEVERITY_ERROR ? LOOK(BAD) : LOOK(WARNING), "!");
    Pen value = pen_part(pen, LABEL_WIDTH, 0, pen->area.width, pen->area.height);
    if (field_choices(field->field))
        draw_choices(field, &value, look->focused);
    else
        text_field_draw(field, &value, look);
}

void form_draw(Form *form, Pen *box, const TextLook *look)
{
    const Document *document = model_document(look->model);
    const Element *element = document_find(document, form->element);
    g_autofree char *name = element_name(document, element);
    g_autofree char *title =
        element->kind == ELEMENT_QUERY
            ? g_strconcat("Edit ", name, NULL)
            : g_strjoin(" ", "Edit", element_kind_name(element->kind), name, NULL);
    Pen inside = pen_box(box, title, look->focused);

    int y = 0;
    for (unsigned i = 0; i <= form->current; i++)
        y += field_height(form->fields->pdata[i], inside.area.width);
    y = MIN(inside.area.height - y, 0);
    pen_box_more(box, y<0, y + form_height(form, box->area.width)> box->area.height);
    for (unsigned i = 0; i < form->fields->len; i++) {
        int height = field_height(form->fields->pdata[i], inside.area.width);
        Pen part = pen_part(&inside, 0, y, inside.area.width, height + MIN(y, 0));
        TextLook field_look = *look;
        field_look.focused = i == form->current;
        draw_field(form->fields->pdata[i], &part, &field_look);
        y += height;
    }
}
