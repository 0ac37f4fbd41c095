/* Bringing back the edits that an earlier run left unsaved. */
#include "tui/commands/private.h"

#include "tui/workspace/recovery.h"
#include "tui/workspace/words.h"

#include <stdlib.h>

/* Without a number, the latest of the current model. NULL after setting *failure. */
static const Orphan *chosen_orphan(const Call *call, GPtrArray **orphans, Reply **failure)
{
    const char *number = call->arguments[0];
    *orphans = orphans_find(number ? NULL : call->model);
    unsigned long index = number ? strtoul(number, NULL, 10) - 1 : 0;
    if (index < (*orphans)->len)
        return (*orphans)->pdata[index];
    *failure = number ? reply_failed("nothing has the number %s; recoverable lists all", number)
                      : reply_failed("%s has no edits to recover; recoverable lists all",
                                     model_title(call->model));
    return NULL;
}

static Reply *recover(const Call *call)
{
    g_autoptr(GPtrArray) orphans = NULL;
    Reply *failure = NULL;
    const Orphan *orphan = chosen_orphan(call, &orphans, &failure);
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
    g_autofree char *edits = words_count(steps, "edit");
    return reply_done("recovered %s of %s; save keeps them", edits, model_title(model));
}

static Reply *discard(const Call *call)
{
    g_autoptr(GPtrArray) orphans = NULL;
    Reply *failure = NULL;
    const Orphan *orphan = chosen_orphan(call, &orphans, &failure);
    if (!orphan)
        return failure;
    g_autofree char *title = orphan_title(orphan);
    return orphan_discard(orphan) ? reply_done("discarded the unsaved edits of %s", title)
                                  : reply_failed("%s cannot be removed", orphan->journal);
}

void recovery_add_rows(GPtrArray *rows)
{
    g_autoptr(GPtrArray) orphans = orphans_find(NULL);
    for (unsigned i = 0; i < orphans->len; i++) {
        const Orphan *orphan = orphans->pdata[i];
        g_autofree char *title = orphan_title(orphan);
        g_autofree char *folder = orphan->path ? g_path_get_dirname(orphan->path) : NULL;
        rows_add(rows, TONE_WARNING, "recover %u: %s%s%s", i + 1, title, folder ? ", in " : "",
                 folder ? folder : "")
            ->command = g_strdup_printf("recover %u", i + 1);
    }
}

static Reply *list_recoverable(G_GNUC_UNUSED const Call *call)
{
    g_autoptr(Reply) reply = reply_list("Unsaved edits that were left behind");
    recovery_add_rows(reply->rows);
    return reply->rows->len > 0 ? g_steal_pointer(&reply)
                                : reply_done("no unsaved edits were left behind");
}

Reply *recovery_question(const Model *model)
{
    g_autoptr(GPtrArray) orphans = orphans_find(model);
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
};
DEFINE_GROUP(RECOVERY_COMMANDS, "Recovering", COMMANDS);
