/* One form for all the properties of an element. What is typed is stored as it is typed, and the
 * whole visit is one undo step. */
#pragma once

#include "tui/screen/widgets/text_field.h"

typedef struct {
    ElementId element;
    GPtrArray *fields; /* of TextField */
    unsigned current;
    bool has_stored; /* later changes join the same undo step */
    bool name_refused;
} Form;

/* Starts in `field`; with WHOLE_ELEMENT, in the one that is most often edited. */
Form *form_new(const Model *model, const Element *element, Field field);
void form_free(Form *form);

TextField *form_field(const Form *form);
/* Whether the current field is chosen from a few values rather than typed. */
bool form_is_choosing(const Form *form);
/* False if the element is gone. */
bool form_read(Form *form, const Model *model);

/* Stores the current field. A name is stored only when `leaving` it, because half a name may be
 * taken or invalid. If it is refused twice in a row as it is, the old name comes back. */
bool form_store(Form *form, Model *model, bool leaving, GError **error);
/* To the next or the previous field, going round. */
void form_advance(Form *form, int distance);
/* To the next or the previous value of a field that is chosen. */
void form_cycle(Form *form, int distance);

/* The rows that it takes at this width, with its frame. */
int form_height(const Form *form, int width);
void form_draw(Form *form, Pen *box, const TextLook *look);
