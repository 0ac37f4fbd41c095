/* What commands need in order to change an open model and its file. Front ends use commands. */
#pragma once

#include "core/format/file.h"
#include "core/history/history.h"
#include "tui/workspace/model.h"

/* Opens one undo step, and returns the history to make its changes in. */
History *model_begin(Model *model, const char *label);
/* Ends the step. Returns whether anything changed. */
bool model_commit(Model *model);
void model_abandon(Model *model);
/* Each selects what the revision was about and returns it, or returns NULL if there is none. */
const Revision *model_undo(Model *model);
const Revision *model_redo(Model *model);
bool model_can_undo(const Model *model);
/* Whether it has never been edited, so that there is nothing to redo either. */
bool model_is_untouched(const Model *model);

/* Makes a list of TextEdit. Needs an open step. */
void model_apply_edits(Model *model, const GPtrArray *edits);
/* The same for the edits that rename a symbol, which silenced warnings then follow. */
void model_apply_rename(Model *model, const Mention *symbol, const char *name,
                        const GPtrArray *edits);
/* Gives a component or a node a new name, in every text that uses it too. Needs an open step. */
bool model_rename(Model *model, ElementId element, const char *name, GError **error);
/* Whether the language takes this as a name, and no child of `parent` has it yet. */
bool model_name_is_free(const Element *parent, const char *name, GError **error);

/* As model_file_save. */
bool model_save(Model *model, const char *path, SaveMode mode, GPtrArray *notes, GError **error);
/* Replaces the model, changes and all, by what its file holds now. */
bool workspace_reload(Workspace *workspace, Model *model, GError **error);
/* The open model that has this path, or NULL. */
Model *workspace_find(const Workspace *workspace, const char *path);
