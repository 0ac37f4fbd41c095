/* One open model: its document and history, and where the user is in it. What a function returns
 * is borrowed until the next command or dispatch, unless it says otherwise. */
#pragma once

#include "core/network/analysis.h"
#include "tui/workspace/workspace.h"

const Document *model_document(const Model *model);
/* NULL until a new model without a name has been saved. */
const char *model_path(const Model *model);
/* The file's name without its folder, or "untitled"; printable. */
const char *model_title(const Model *model);
bool model_is_modified(const Model *model);
/* Differs after every change of the document, undo and redo included: a key for caches. */
uint64_t model_version(const Model *model);
/* What each name in the document stands for; made when first asked for after a change. */
const Analysis *model_analysis(Model *model);

/* The open component; NULL only if the model has none. */
const Element *model_component(const Model *model);
void model_open_component(Model *model, ElementId component);

/* The selected node or edge that has the focus, or NULL. It is always in the open component. */
const Element *model_selected(const Model *model);
/* Of ElementId: the elements that were picked for the next command. Empty if it is to act on the
 * focused one alone. */
const GArray *model_picked(const Model *model);
bool model_is_picked(const Model *model, ElementId element);
/* Moves the focus to a node or an edge, opening its component; to a component; or to a query.
 * NO_ELEMENT selects nothing. What is picked stays so while the component stays open. */
void model_select(Model *model, ElementId element);
void model_pick(Model *model, ElementId element, bool picked);
void model_unpick_all(Model *model);
/* The query that commands act on, or NULL if there is none. */
const Element *model_query(const Model *model);

/* Where the caret is while the user is in a text, for commands that act on the name under it. The
 * front end keeps it up to date; its element is NO_ELEMENT outside texts. */
Span model_caret(const Model *model);
void model_set_caret(Model *model, Span caret);

/* Selects the place's element, and remembers where the user was for model_jump_back. */
void model_jump(Model *model, Span place);
bool model_can_jump_back(const Model *model);
/* Returns the place that it went back to; its element is NO_ELEMENT if there was none. */
Span model_jump_back(Model *model);

typedef struct {
    ElementId element;
    Field field;
    const char *text;
} TextChange;

/* What an editor or a form does: sets these texts as one undo step. With `continues`, it joins the
 * step of the previous call if nothing else happened in between, so that typing undoes as a whole.
 * A new name is checked and renamed everywhere. On failure nothing changes. */
bool model_set_texts(Model *model, const TextChange *changes, unsigned count, bool continues,
                     GError **error);
