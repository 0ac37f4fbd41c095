/* An open model's document, history and file. */
#include "tui/workspace/private.h"

#include "tui/workspace/fingerprint.h"
#include "tui/workspace/recent.h"

#include <string.h>

void model_follow_edit(Model *model)
{
    model->behaviour = fingerprint_behaviour(model_document(model));
    model_mend_selection(model);
    checks_follow_edit(model->checks);
    model_announce(model, ~(unsigned)CHANGED_LOG);
}

static void take_title(Model *model)
{
    const char *path = model_path(model);
    g_autofree char *name = path ? g_path_get_basename(path) : g_strdup("untitled");
    g_free(model->title);
    model->title = printable(name);
}

Model *model_new(Workspace *workspace, ModelFile *file)
{
    Model *model = g_new0(Model, 1);
    model->workspace = workspace;
    model->file = file;
    model->number = ++workspace->opened;
    model->history = history_new(model_file_document(file));
    model->recovery = recovery_new(model);
    model->presence = -1;
    model->picked = g_array_new(FALSE, FALSE, sizeof(ElementId));
    model->descent = g_array_new(FALSE, FALSE, sizeof(ElementId));
    model->jumps = g_array_new(FALSE, FALSE, sizeof(Span));
    model->checks = checks_new(model);
    model->surveys = surveys_new(model);
    model->halts = halts_new(model);
    model->paths = paths_new(model);
    model->past = past_new(model);
    model->answers = answers_new(model);
    model->charts = charts_new();
    model->assigned = assigned_new();
    model->first_version = model_version(model);
    take_title(model);
    model_follow_edit(model);
    return model;
}

void model_free(Model *model)
{
    side_job_free(model);
    loaded_free(model);
    checks_free(model->checks);
    surveys_free(model->surveys);
    halts_free(model->halts);
    paths_free(model->paths);
    answers_free(model->answers);
    charts_free(model->charts);
    assigned_free(model->assigned);
    past_free(model->past);
    snapshot_release(model->snapshot);
    g_clear_pointer(&model->analysis, analysis_free);
    g_array_unref(model->picked);
    g_array_unref(model->jumps);
    recovery_free(model);
    presence_leave(model);
    g_array_unref(model->descent);
    hierarchy_free(model->hierarchy);
    history_free(model->history);
    model_file_free(model->file);
    g_free(model->title);
    g_free(model);
}

void model_announce(const Model *model, unsigned changes)
{
    model->workspace->changes |= changes;
}

const Document *model_document(const Model *model)
{
    return model_file_document(model->file);
}

const char *model_path(const Model *model)
{
    return model_file_path(model->file);
}

const char *model_title(const Model *model)
{
    return model->title;
}

bool model_is_modified(const Model *model)
{
    return history_modified(model->history);
}

uint64_t model_version(const Model *model)
{
    return model->number << 40 | document_version(model_document(model));
}

static void snapshot_clear(void *item)
{
    document_free(((Snapshot *)item)->document);
}

void snapshot_release(Snapshot *snapshot)
{
    if (snapshot)
        g_rc_box_release_full(snapshot, snapshot_clear);
}

Snapshot *model_snapshot(Model *model)
{
    if (!model->snapshot || model->snapshot->version != model_version(model)) {
        snapshot_release(model->snapshot);
        model->snapshot = g_rc_box_new(Snapshot);
        *model->snapshot = (Snapshot){document_copy(model_document(model)), model_version(model),
                                      model->behaviour};
    }
    return g_rc_box_acquire(model->snapshot);
}

History *model_begin(Model *model, const char *label)
{
    model->typing = 0;
    history_begin(model->history, label);
    return model->history;
}

bool model_commit(Model *model)
{
    bool changed = history_commit(model->history) != NULL;
    model_follow_edit(model);
    return changed;
}

void model_abandon(Model *model)
{
    history_abandon(model->history);
    model_follow_edit(model);
}

static const Revision *show_revision(Model *model, const Revision *revision)
{
    if (!revision)
        return NULL;
    model->typing = 0;
    model_follow_edit(model);
    model_select(model, revision_subject(revision, model_document(model)));
    return revision;
}

const Revision *model_undo(Model *model)
{
    return show_revision(model, history_undo(model->history));
}

const Revision *model_redo(Model *model)
{
    return show_revision(model, history_redo(model->history));
}

bool model_can_undo(const Model *model)
{
    return history_latest(model->history) != NULL;
}

bool model_is_untouched(const Model *model)
{
    return model_version(model) == model->first_version;
}

static bool set_text(Model *model, const TextChange *change, GError **error)
{
    if (!document_find(model_document(model), change->element)) {
        g_set_error(error, FORMAT_ERROR, FORMAT_ERROR_MISSING, "that element has been deleted");
        return false;
    }
    g_autofree char *text = g_utf8_make_valid(change->text, -1);
    if (change->field == FIELD_NAME)
        return model_rename(model, change->element, g_strstrip(text), error);
    history_set(model->history, change->element, change->field, text);
    return true;
}

bool model_set_texts(Model *model, const TextChange *changes, unsigned count, bool continues,
                     GError **error)
{
    g_autofree char *label =
        g_strconcat("edit ", count == 1 ? field_name(changes->field) : "labels", NULL);
    history_begin(model->history, label);
    /* Names come last, so that renaming reaches the new texts as well. */
    for (int names = 0; names <= 1; names++)
        for (unsigned i = 0; i < count; i++)
            if ((changes[i].field == FIELD_NAME) == names && !set_text(model, &changes[i], error)) {
                model_abandon(model);
                return false;
            }
    const Revision *revision = history_commit_into(model->history, continues ? model->typing : 0);
    if (revision || !continues)
        model->typing = revision ? revision->serial : 0;
    model_follow_edit(model);
    return true;
}

bool model_save(Model *model, const char *path, SaveMode mode, GPtrArray *notes, GError **error)
{
    if (!model_file_save(model->file, path, mode, notes, error))
        return false;
    history_mark_saved(model->history);
    recovery_reset(model);
    past_follow_path(model->past);
    model->disk_change_said = false;
    take_title(model);
    recent_add(model_path(model));
    model_announce(model, CHANGED_MODELS);
    return true;
}
