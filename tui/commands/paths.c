/* Loading the runs that no query has asked for: to a location, through an edge, into a deadlock. */
#include "tui/commands/private.h"

#include "tui/workspace/arguments.h"
#include "tui/workspace/paths.h"
#include "tui/workspace/results.h"
#include "tui/workspace/stepper.h"

/* In the order of HaltKind. */
#define HALT_KINDS "finished|stuck|time-stops"

/* The end of such a run is what the user asked about, so the stepper starts there. */
static void show_end(Model *model, GPtrArray *rows)
{
    model_step_to(model, stepper_last(model_stepper(model)));
    g_autofree char *title = model_trace_title(model);
    rows_add(rows, TONE_QUIET, "trace loaded: %s", title);
}

static Reply *attempt_path(Model *model, Wanted *wanted)
{
    ElementId id = wanted->element;
    if (!element_of(model, id))
        return reply_failed("that element has been deleted");
    Reply *reply = NULL;
    if (!model_is_valid(model, &reply))
        return reply;
    g_autofree char *name = element_full_name(model_document(model), element_of(model, id));
    Mark mark = model_mark(model, id);
    if (mark.status == REACHABILITY_UNREACHABLE || mark.status == REACHABILITY_UNUSED)
        return reply_failed("there is no path to %s: %s", name, mark.why ? mark.why : "it is dead");
    const Answer *answer = model_path_to(model, id);
    if (!answer)
        return NULL;
    if (!answer->trace || answer->status != STATUS_SATISFIED)
        return reply_failed("%s %s: %s",
                            answer->status == STATUS_NOT_SATISFIED ? "there is no path to"
                                                                   : "no path was found to",
                            name, answer->message ? answer->message : "the search gave none");
    reply = reply_new(REPLY_DONE);
    model_load_path(model, id);
    show_end(model, reply->rows);
    model_select(model, id);
    return reply;
}

static Reply *seek_path(const Call *call, ElementId id)
{
    model_retry_path(call->model, id);
    return reply_when_ready(call, attempt_path, &(Wanted){.element = id}, "looking for a path");
}

static Reply *path(const Call *call)
{
    Reply *failure = NULL;
    const Element *element = find_marked(call, &failure);
    return element ? seek_path(call, element->id) : failure;
}

/* The first reachable one after the selection, wrapping round. */
static ElementId next_forbidden(const Model *model)
{
    ElementId first = NO_ELEMENT;
    bool past_selection = false;
    const GPtrArray *components = element_of(model, MODEL_ELEMENT)->children;
    for (unsigned c = 0; c < components->len; c++) {
        const GPtrArray *children = ((const Element *)components->pdata[c])->children;
        for (unsigned i = 0; i < children->len; i++) {
            const Element *child = children->pdata[i];
            if (!element_flag(child, FIELD_FORBIDDEN) ||
                model_mark(model, child->id).status != REACHABILITY_REACHABLE)
                continue;
            if (past_selection)
                return child->id;
            first = first ? first : child->id;
            past_selection = child == model_selected(model);
        }
    }
    return first;
}

static const char *needs_forbidden(const Call *call)
{
    return next_forbidden(call->model) ? NULL : "no forbidden location is known to be reachable";
}

static Reply *forbidden_path(const Call *call)
{
    return seek_path(call, next_forbidden(call->model));
}

static const char *const MEANINGS[] = {
    [HALT_FINISHED] = "every process is at its end",
    [HALT_STUCK] = "a deadlock; time passes, but nothing can happen",
    [HALT_TIME_STOPS] = "a deadlock in which not even time can pass"};

static void add_block_rows(GPtrArray *rows, const Halt *halt, const char *indent)
{
    for (unsigned i = 0; i < halt->blocks->len; i++) {
        const Block *block = &g_array_index(halt->blocks, Block, i);
        rows_add(rows, TONE_PLAIN, "%s%s", indent, block->text)->place = place_of(block->element);
    }
}

static void add_halt_rows(GPtrArray *rows, const Halt *halt)
{
    g_auto(GStrv) kinds = g_strsplit(HALT_KINDS, "|", -1);
    rows_add(rows, halt->kind == HALT_FINISHED ? TONE_HEADING : TONE_BAD, "%s: %s",
             halt_kind_name(halt->kind), MEANINGS[halt->kind])
        ->command = g_strconcat("deadlock ", kinds[halt->kind], NULL);
    add_block_rows(rows, halt, "  ");
}

static Reply *attempt_deadlocks(Model *model, G_GNUC_UNUSED Wanted *wanted)
{
    Reply *reply = NULL;
    if (!model_is_valid(model, &reply))
        return reply;
    model_seek_deadlocks(model, false);
    Deadlocks deadlocks = model_deadlocks(model);
    if (!deadlocks.done)
        return NULL;
    if (!deadlocks.unknown && model_next_halt(model) == HALT_KIND_COUNT)
        return reply_done("there is no deadlock");
    reply = reply_list("How the model can come to a halt");
    for (HaltKind kind = 0; kind < HALT_KIND_COUNT; kind++)
        if (deadlocks.found[kind])
            add_halt_rows(reply->rows, deadlocks.found[kind]);
    if (deadlocks.unknown) {
        rows_add(reply->rows, TONE_WARNING, "%s unknown: %s",
                 reply->rows->len ? "other kinds are" : "deadlock is", deadlocks.unknown);
        offer_more_time(reply);
    }
    return reply;
}

static Reply *list_deadlocks(const Call *call)
{
    return reply_when_ready(call, attempt_deadlocks, NULL, "looking for deadlock");
}

/* The choice is a HaltKind, or HALT_KIND_COUNT for the next that there is. */
static Reply *attempt_deadlock(Model *model, Wanted *wanted)
{
    Reply *reply = NULL;
    if (!model_is_valid(model, &reply))
        return reply;
    model_seek_deadlocks(model, false);
    Deadlocks deadlocks = model_deadlocks(model);
    HaltKind asked = wanted->choice;
    HaltKind kind = asked == HALT_KIND_COUNT ? model_next_halt(model) : asked;
    if (kind < HALT_KIND_COUNT && deadlocks.found[kind]) {
        if (kind == HALT_FINISHED) {
            reply = reply_done("%s: %s", halt_kind_name(kind), MEANINGS[kind]);
        } else {
            reply = reply_list("%s: %s", halt_kind_name(kind), MEANINGS[kind]);
            add_block_rows(reply->rows, deadlocks.found[kind], "");
        }
        model_load_halt(model, kind);
        show_end(model, reply->rows);
        return reply;
    }
    if (!deadlocks.done)
        return NULL;
    const char *which = asked == HALT_KIND_COUNT ? "" : " of that kind";
    return deadlocks.unknown ? reply_failed("no deadlock%s was found: %s", which, deadlocks.unknown)
                             : reply_done("there is no deadlock%s", which);
}

static Reply *deadlock(const Call *call)
{
    HaltKind kind =
        call->arguments[0] ? choice_index(HALT_KINDS, call->arguments[0]) : HALT_KIND_COUNT;
    return reply_when_ready(call, attempt_deadlock, &(Wanted){.choice = kind},
                            "looking for deadlock");
}

static const Command COMMANDS[] = {
    {"path",
     "load a run to that location or through that edge, or to the selection",
     {{"NAME", ARGUMENT_ELEMENT, .optional = true}},
     {{"y", KEYS_CANVAS}},
     .run = path},
    {"forbidden-path", "load a run to the next forbidden location that can be reached",
     .keys = {{"Y", KEYS_ANYWHERE}}, .disabled = needs_forbidden, .run = forbidden_path},
    {"deadlocks", "list how the model can come to a halt, and what then blocks each process",
     .run = list_deadlocks},
    {"deadlock",
     "load a run to that kind of halt, or to each kind in turn",
     {{"KIND", ARGUMENT_CHOICE, .optional = true, .choices = HALT_KINDS}},
     {{"k", KEYS_ANYWHERE}},
     .run = deadlock},
};
DEFINE_GROUP(PATH_COMMANDS, "Paths and deadlock", COMMANDS);
