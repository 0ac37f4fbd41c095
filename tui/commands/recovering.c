/* Bringing back the edits that an earlier run left unsaved. */
#include "tui/commands/private.h"

#include "tui/workspace/recovery.h"
#include "tui/workspace/words.h"

#include <stdlib.h>

static const struct {
    const char *recovering, *listing;
} WORDS[] = {[ORPHANS_LEFT_BEHIND] = {"recover", "recoverable"},
             [ORPHANS_DISCARDED] = {"recover-discarded", "discarded"}};

/* Without a number, the latest of the current model. NULL after setting *failure. */
static const Orphan *chosen_orphan(const Call *call, OrphanKind kind, GPtrArray **orphans,
                                   Reply **failure)
{
    const char *number = call->arguments[0];
    *orphans = orphans_find(kind, number ? NULL : call->model);
    unsigned long index = number ? strtoul(number, NULL, 10) - 1 : 0;
    if (index < (*orphans)->len)
        return (*orphans)->pdata[index];
    *failure = number ? reply_failed("nothing has the number %s; %s lists all", number,
                                     WORDS[kind].listing)
                      : reply_failed("%s has no edits to recover; %s lists all",
                                     model_title(call->model), WORDS[kind].listing);
    return NULL;
}

static Reply *bring_back(const Call *call, OrphanKind kind)
{
    g_autoptr(GPtrArray) orphans = NULL;
    Reply *failure = NULL;
    const Orphan *orphan = chosen_orphan(call, kind, &orphans, &failure);
    if (!orphan)
        return failure;
    Model *replaced = orphan->path ? workspace_find(call->workspace, orphan->path) : NULL;
    if (replaced && model_is_modified(replaced))
        return reply_failed("%s has unsaved changes of its own; save it under another name, or "
                            "reload it, first",
                            model_title(replaced));
    if (!replaced && !model_path(call->model) && model_is_untouched(call->model))
        replaced = call->model;
    if (replaced)
        commands_forget_model(call->commands, replaced);
    GError *error = NULL;
    unsigned steps;
    const Model *model = orphan_recover(call->workspace, orphan, replaced, &steps, &error);
    if (!model)
        return reply_error(error);
    if (steps == 0 && json_object_get(model_kept_view(model), "draft"))
        return reply_done("recovered what was being typed in %s", model_title(model));
    g_autofree char *edits = words_count(steps, "edit");
    return reply_done("recovered %s of %s; save keeps them", edits, model_title(model));
}

static Reply *recover(const Call *call)
{
    return bring_back(call, ORPHANS_LEFT_BEHIND);
}

static Reply *recover_discarded(const Call *call)
{
    return bring_back(call, ORPHANS_DISCARDED);
}

static Reply *discard(const Call *call)
{
    g_autoptr(GPtrArray) orphans = NULL;
    Reply *failure = NULL;
    const Orphan *orphan = chosen_orphan(call, ORPHANS_LEFT_BEHIND, &orphans, &failure);
    if (!orphan)
        return failure;
    g_autofree char *title = orphan_title(orphan);
    return orphan_discard(orphan)
               ? reply_done("discarded the unsaved edits of %s; recover-discarded brings them back",
                            title)
               : reply_failed("%s cannot be removed", orphan->journal);
}

static void add_rows(GPtrArray *rows, OrphanKind kind)
{
    g_autoptr(GPtrArray) orphans = orphans_find(kind, NULL);
    for (unsigned i = 0; i < orphans->len; i++) {
        const Orphan *orphan = orphans->pdata[i];
        g_autofree char *title = orphan_title(orphan);
        g_autofree char *folder = orphan->path ? g_path_get_dirname(orphan->path) : NULL;
        rows_add(rows, TONE_WARNING, "%s %u: %s%s%s", WORDS[kind].recovering, i + 1, title,
                 folder ? ", in " : "", folder ? folder : "")
            ->command = g_strdup_printf("%s %u", WORDS[kind].recovering, i + 1);
    }
}

void recovery_add_rows(GPtrArray *rows)
{
    add_rows(rows, ORPHANS_LEFT_BEHIND);
}

static Reply *list_discarded(G_GNUC_UNUSED const Call *call)
{
    g_autoptr(Reply) reply = reply_list("Edits that were discarded, the latest first");
    add_rows(reply->rows, ORPHANS_DISCARDED);
    return reply->rows->len > 0 ? g_steal_pointer(&reply) : reply_done("no edits were discarded");
}

static Reply *list_recoverable(G_GNUC_UNUSED const Call *call)
{
    g_autoptr(Reply) reply = reply_list("Unsaved edits that were left behind");
    recovery_add_rows(reply->rows);
    return reply->rows->len > 0 ? g_steal_pointer(&reply)
                                : reply_done("no unsaved edits were left behind; discarded lists "
                                             "those that were thrown away");
}

Reply *recovery_question(const Model *model)
{
    g_autoptr(GPtrArray) orphans = orphans_find(ORPHANS_LEFT_BEHIND, model);
    if (orphans->len == 0 || !model_path(model) || model_is_modified(model))
        return NULL;
    g_autofree char *title = orphan_title(orphans->pdata[0]);
    Reply *reply = reply_question("Unsaved edits were left behind: %s.", title);
    reply_offer(reply, "recover them", "recover", NULL);
    reply_offer(reply, "throw them away", "discard-recoverable", NULL);
    reply_offer(reply, "leave them for later", NULL, NULL);
    return reply;
}

static const Command COMMANDS[] = {
    {"recover",
     "bring back this model's unsaved edits after a hang-up or a crash, or those numbered N",
     {{"N", ARGUMENT_NUMBER, .optional = true}},
     .run = recover},
    {"recoverable", "list the unsaved edits that were left behind, in any model",
     .run = list_recoverable},
    {"discard-recoverable",
     "throw away the edits that recover would bring back",
     {{"N", ARGUMENT_NUMBER, .optional = true}},
     .run = discard},
    {"recover-discarded",
     "bring back the edits that this model lost by quit, close or reload, or those numbered N",
     {{"N", ARGUMENT_NUMBER, .optional = true}},
     .run = recover_discarded},
    {"discarded", "list the unsaved edits that were last thrown away, in any model",
     .run = list_discarded},
};
DEFINE_GROUP(RECOVERY_COMMANDS, "Recovering", COMMANDS);
