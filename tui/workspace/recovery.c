#include "tui/workspace/recovery.h"

#include "core/format/stash.h"
#include "core/history/journal.h"
#include "tui/workspace/private.h"
#include "tui/workspace/recent.h"

#include <errno.h>
#include <glib/gstdio.h>

enum { MOST_DISCARDED = 20 };
static const char *const FOLDERS[] = {
    [ORPHANS_LEFT_BEHIND] = "journals", [ORPHANS_DISCARDED] = "discarded"};

struct Recovery {
    Journal *journal;      /* NULL while the model is as it was saved, with no draft */
    bool failing;          /* the last write failed, and the user has been told */
    json_t *front_end;     /* as given to model_keep_view */
    json_t *view_recorded; /* the last one in the journal */
};

static char *absolute_path(const Model *model)
{
    return model_path(model) ? path_identity(model_path(model)) : NULL;
}

/* A model's journals are found by the start of their names, without opening all the others. */
static char *name_prefix(const Model *model)
{
    g_autofree char *path = absolute_path(model);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, path ? path : "", -1);
    return g_strdup_printf("%.16s-", hash);
}

/* `first` is the step that has just been made, or NULL if there is none yet. */
static Journal *start_journal(const Model *model, const HistoryStep *first)
{
    g_autoptr(Document) base = document_copy(model_document(model));
    const GArray *changes = first ? first->revision->changes : NULL;
    for (unsigned i = 0; changes && i < changes->len; i++)
        if (first->undone)
            change_apply(&g_array_index(changes, Change, i), base);
        else
            change_revert(&g_array_index(changes, Change, changes->len - 1 - i), base);
    g_autofree char *path = absolute_path(model), *prefix = name_prefix(model);
    g_autofree char *uri = path ? g_filename_to_uri(path, NULL, NULL) : NULL;
    g_autofree char *folder = state_path(FOLDERS[ORPHANS_LEFT_BEHIND]);
    g_autofree char *stem = g_build_filename(folder, prefix, NULL);
    return journal_new(stem, json_pack("{ss?}", "model", uri), stash_write(model->file, base));
}

static void flush(Model *model)
{
    Recovery *recovery = model->recovery;
    bool written = journal_flush(recovery->journal);
    const char *cause = g_strerror(errno);
    g_autofree char *folder = written ? NULL : state_path(FOLDERS[ORPHANS_LEFT_BEHIND]);
    if (!written && !recovery->failing)
        workspace_say(model->workspace, TONE_WARNING,
                      "save often: a crash would lose edits, since %s cannot be written: %s",
                      folder, cause);
    recovery->failing = !written;
}

void recovery_reset(Model *model)
{
    g_clear_pointer(&model->recovery->journal, journal_discard);
    g_clear_pointer(&model->recovery->view_recorded, json_decref);
}

static void record_step(void *data, const HistoryStep *step)
{
    Model *model = data;
    Recovery *recovery = model->recovery;
    if (!history_modified(model->history)) {
        recovery_reset(model);
        return;
    }
    if (!recovery->journal)
        recovery->journal = start_journal(model, step);
    journal_add_step(recovery->journal, step);
    flush(model);
}

Recovery *recovery_new(Model *model)
{
    history_watch(model->history, record_step, model);
    return g_new0(Recovery, 1);
}

static bool set_aside(const char *journal)
{
    g_autofree char *folder = state_path(FOLDERS[ORPHANS_DISCARDED]);
    g_autofree char *name = g_path_get_basename(journal);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    /* Room is made first, since this one may be older than all the others. */
    g_autoptr(GPtrArray) earlier = orphans_find(ORPHANS_DISCARDED, NULL);
    for (unsigned i = MOST_DISCARDED - 1; i < earlier->len; i++)
        g_unlink(((Orphan *)earlier->pdata[i])->journal);
    return (g_mkdir_with_parents(folder, 0700) == 0 && g_rename(journal, path) == 0) ||
           g_unlink(journal) == 0;
}

void recovery_free(Model *model)
{
    if (model->recovery->journal && model_is_modified(model)) {
        g_autofree char *path = journal_release(g_steal_pointer(&model->recovery->journal));
        if (path)
            set_aside(path);
    }
    recovery_reset(model);
    json_decref(model->recovery->front_end);
    g_free(model->recovery);
}

void recovery_record_view(Model *model)
{
    Recovery *recovery = model->recovery;
    if (!model_is_modified(model)) {
        if (!json_object_get(recovery->front_end, "draft"))
            recovery_reset(model);
        else if (!recovery->journal)
            recovery->journal = start_journal(model, NULL);
    }
    if (!recovery->journal)
        return;
    json_t *view = json_pack("{sisisisO*}", "component", model->component, "selected",
                             model->selected, "query", model->query, "screen", recovery->front_end);
    if (!json_equal(view, recovery->view_recorded)) {
        json_decref(recovery->view_recorded);
        recovery->view_recorded = json_incref(view);
        journal_add_view(recovery->journal, json_incref(view));
        flush(model);
    }
    json_decref(view);
}

void model_keep_view(Model *model, json_t *view)
{
    json_decref(model->recovery->front_end);
    model->recovery->front_end = view;
    recovery_record_view(model);
}

json_t *model_kept_view(const Model *model)
{
    return model->recovery->front_end;
}

void workspace_rescue(Workspace *workspace)
{
    for (unsigned i = 0; i < workspace->models->len; i++) {
        Model *model = workspace->models->pdata[i];
        recovery_record_view(model);
        g_clear_pointer(&model->recovery->journal, journal_keep);
    }
}

static void orphan_free(void *item)
{
    Orphan *orphan = item;
    g_free(orphan->journal);
    g_free(orphan->path);
    g_free(orphan);
}

static int later_first(const void *a, const void *b)
{
    const Orphan *first = *(Orphan *const *)a, *second = *(Orphan *const *)b;
    if (first->time != second->time)
        return first->time > second->time ? -1 : 1;
    return strcmp(first->journal, second->journal);
}

GPtrArray *orphans_find(OrphanKind kind, const Model *model)
{
    GPtrArray *orphans = g_ptr_array_new_with_free_func(orphan_free);
    g_autofree char *folder = state_path(FOLDERS[kind]);
    g_autofree char *prefix = model ? name_prefix(model) : g_strdup("");
    g_autoptr(GDir) names = g_dir_open(folder, 0, NULL);
    for (const char *name; names && (name = g_dir_read_name(names));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        /* NFS gives a removed file a hidden name for as long as it is open. */
        bool wanted = *name != '.' && g_str_has_prefix(name, prefix);
        g_autoptr(JournalReader) reader = wanted ? journal_open(path) : NULL;
        GStatBuf status;
        if (!reader || g_stat(path, &status) != 0)
            continue;
        const char *uri = json_string_value(json_object_get(journal_heading(reader), "model"));
        Orphan orphan = {g_steal_pointer(&path), uri ? g_filename_from_uri(uri, NULL, NULL) : NULL,
                         status.st_mtim.tv_sec * G_USEC_PER_SEC + status.st_mtim.tv_nsec / 1000};
        g_ptr_array_add(orphans, g_memdup2(&orphan, sizeof orphan));
    }
    g_ptr_array_sort(orphans, later_first);
    return orphans;
}

char *orphan_title(const Orphan *orphan)
{
    g_autofree char *name = g_path_get_basename(orphan->path ? orphan->path : "untitled");
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_local(orphan->time / G_USEC_PER_SEC);
    g_autofree char *when = time ? g_date_time_format(time, ", %Y-%m-%d %H:%M") : NULL;
    return g_strconcat(name, when, NULL);
}

bool orphan_discard(const Orphan *orphan)
{
    g_autoptr(JournalReader) reader = journal_open(orphan->journal);
    return reader && set_aside(orphan->journal);
}

void model_offer_recovery(const Model *model)
{
    g_autoptr(GPtrArray) orphans = orphans_find(ORPHANS_LEFT_BEHIND, model);
    g_autofree char *title = orphans->len > 0 ? orphan_title(orphans->pdata[0]) : NULL;
    if (title && model_path(model))
        workspace_say(model->workspace, TONE_WARNING,
                      "unsaved edits were left behind (%s); recover brings them back", title);
}

static void restore_view(Model *model, json_t *view)
{
    static const char *const places[] = {"component", "selected", "query"};
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        ElementId id = (ElementId)json_integer_value(json_object_get(view, places[i]));
        if (id != NO_ELEMENT)
            model_select(model, id);
    }
    model_keep_view(model, json_incref(json_object_get(view, "screen")));
}

static Model *refuse(GError **error, const Orphan *orphan, const char *reason)
{
    g_set_error(error, FORMAT_ERROR, FORMAT_ERROR_INVALID, "%s %s", orphan->journal, reason);
    return NULL;
}

Model *orphan_recover(Workspace *workspace, const Orphan *orphan, Model *replaced, unsigned *steps,
                      GError **error)
{
    g_autoptr(JournalReader) reader = journal_open(orphan->journal);
    if (!reader)
        return refuse(error, orphan, "has been taken by another tazone");
    if (journal_is_too_new(reader))
        return refuse(error, orphan, "was written by a later release; recover it with that");
    json_t *base = journal_read_base(reader);
    ModelFile *file =
        stash_read(base, replaced && model_path(replaced) ? model_path(replaced) : orphan->path);
    json_decref(base);
    if (!file)
        return refuse(error, orphan, "is damaged, and was left as it is");

    /* The replay writes a new journal, and only once that is whole does the old one go. */
    Model *model = workspace_adopt(workspace, file, replaced);
    Replay replay = journal_replay(reader, model->history);
    model_follow_edit(model);
    restore_view(model, replay.view);
    json_decref(replay.view);
    *steps = replay.steps;
    if (replay.damaged)
        workspace_say(workspace, TONE_WARNING, "the rest of %s is damaged, and was left as it is",
                      orphan->journal);
    else if (!model->recovery->failing)
        g_unlink(orphan->journal);
    return model;
}
