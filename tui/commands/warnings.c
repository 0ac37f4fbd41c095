/* Silencing warnings, and taking that back. */
#include "tui/commands/private.h"

#include "core/lint/silence.h"
#include "tui/workspace/words.h"

#include <string.h>

/* x, Train.x, Train: A -> B; without a subject, Train or "". The caller frees it. */
static char *full_subject(const Model *model, ElementId owner, const char *subject)
{
    const Element *holder = element_of(model, owner);
    if (holder->parent && holder->kind != ELEMENT_COMPONENT)
        holder = holder->parent;
    const char *name = element_text(holder, FIELD_NAME);
    if (!subject || !*name)
        return g_strdup(subject ? subject : name);
    return g_strconcat(name, strstr(subject, "->") ? ": " : ".", subject, NULL);
}

static void offer(Reply *reply, const char *command, const char *name, const char *subject,
                  const char *remark)
{
    g_autofree char *arguments = g_strconcat(name, *subject ? " " : "", subject, NULL);
    g_autofree char *text = g_strdup_printf("%s (%s)", arguments, remark);
    reply_offer(reply, text, command, arguments);
}

static Reply *offer_warnings(const Model *model, const GPtrArray *warnings)
{
    if (warnings->len == 0)
        return reply_done("there is no warning to silence");
    Reply *reply = reply_list("Warnings for silence WARNING SUBJECT");
    const Element *selected = model_selected(model);
    for (int at_hand = 1; at_hand >= 0; at_hand--)
        for (guint i = 0; i < warnings->len; i++) {
            const Warning *warning = warnings->pdata[i];
            g_autofree char *subject = full_subject(model, warning->owner, warning->subject);
            if ((selected && selected->id == warning->span.element) == at_hand)
                offer(reply, "silence", rule_name(warning->rule), subject, warning->message);
        }
    return reply;
}

/* A subject may go without its component if no other has it. */
static const Warning *find_warning(const Model *model, const GPtrArray *warnings, Rule rule,
                                   const char *wanted, unsigned *candidates)
{
    const Warning *found = NULL;
    for (guint i = 0; i < warnings->len; i++) {
        const Warning *warning = warnings->pdata[i];
        g_autofree char *subject = full_subject(model, warning->owner, warning->subject);
        if (warning->rule == rule && g_str_equal(subject, wanted))
            return warning;
        if (warning->rule == rule && g_str_equal(warning->subject, wanted) &&
            (!found || found->owner != warning->owner)) {
            found = warning;
            ++*candidates;
        }
    }
    return *candidates == 1 ? found : NULL;
}

static Reply *add_silence(const Call *call, ElementId owner, Rule rule, const char *subject)
{
    const Model *model = call->model;
    g_autoptr(GPtrArray) silences = silences_find(model_document(model));
    g_autofree char *what = full_subject(model, owner, subject);
    for (guint i = 0; i < silences->len; i++) {
        const Silence *silence = silences->pdata[i];
        if (silence->span.element == owner && !silence->trailing &&
            g_str_equal(silence->name, rule_name(rule)) && !g_strcmp0(silence->subject, subject))
            return reply_done("that is silenced already");
    }
    silence_add(draft_begin(call), owner, rule, subject);
    g_autofree char *place = words_place(model_document(model), (Span){owner, FIELD_DECLARATIONS});
    return reply_done("silenced %s for %s, with a comment in %s", rule_name(rule),
                      *what ? what : "the whole model", place);
}

static Reply *silence(const Call *call)
{
    Model *model = call->model;
    const char *subject = call->arguments[1];
    Rule rule = RULE_COUNT;
    if (call->arguments[0] && rule_from_name(call->arguments[0], &rule) && !subject)
        return add_silence(call, MODEL_ELEMENT, rule, NULL);
    Reply *failure = NULL;
    g_autoptr(Network) network = network_of(model, &failure);
    if (!network)
        return failure;
    g_autoptr(GPtrArray) warnings = lint_every_warning(model_document(model), network);
    if (!subject)
        return offer_warnings(model, warnings);
    unsigned candidates = 0;
    const Warning *warning = find_warning(model, warnings, rule, subject, &candidates);
    if (warning)
        return add_silence(call, warning->owner, rule, warning->subject);
    if (candidates > 0)
        return reply_failed("several components have that warning; write COMPONENT.%s", subject);
    const Element *component = find_component(model_document(model), subject, &failure);
    reply_free(failure);
    return component ? add_silence(call, component->id, rule, NULL)
                     : reply_failed("no warning %s is about \"%s\"; silence lists those there are",
                                    rule_name(rule), subject);
}

static Reply *offer_silences(const Model *model)
{
    g_autoptr(GPtrArray) silences = silences_find(model_document(model));
    if (silences->len == 0)
        return reply_done("no warning is silenced");
    Reply *reply = reply_list("Silenced, for unsilence WARNING SUBJECT");
    for (guint i = 0; i < silences->len; i++) {
        const Silence *each = silences->pdata[i];
        g_autofree char *subject = full_subject(model, each->span.element, each->subject);
        g_autofree char *place = words_place(model_document(model), each->span);
        offer(reply, "unsilence", each->name, subject, place);
    }
    return reply;
}

static bool remove_one(History *history, const Model *model, const char *name, const char *wanted)
{
    g_autoptr(GPtrArray) silences = silences_find(model_document(model));
    for (guint i = 0; i < silences->len; i++) {
        const Silence *each = silences->pdata[i];
        g_autofree char *subject = full_subject(model, each->span.element, each->subject);
        if (g_str_equal(each->name, name) && g_str_equal(subject, wanted)) {
            silence_remove(history, each);
            return true;
        }
    }
    return false;
}

static Reply *unsilence(const Call *call)
{
    const char *name = call->arguments[0], *subject = call->arguments[1] ? call->arguments[1] : "";
    if (!name)
        return offer_silences(call->model);
    History *history = model_begin(call->model, "unsilence a warning");
    unsigned removed = 0;
    while (remove_one(history, call->model, name, subject))
        removed++;
    model_commit(call->model);
    return removed ? reply_done("%s%s%s is no longer silenced", name, *subject ? " " : "", subject)
                   : reply_failed("that is not silenced; unsilence lists what is");
}

static const Command COMMANDS[] = {
    {"silence",
     "choose a warning to silence, or silence its kind for a subject, a component or the model",
     {{"WARNING", ARGUMENT_CHOICE, true, RULE_NAMES}, {"SUBJECT", ARGUMENT_TEXT, .optional = true}},
     {{"_", KEYS_ANYWHERE}},
     .run = silence,
     .slow = "looking for warnings"},
    {"unsilence",
     "list what is silenced, or bring a warning back",
     {{"WARNING", ARGUMENT_CHOICE, true, RULE_NAMES}, {"SUBJECT", ARGUMENT_TEXT, .optional = true}},
     .run = unsilence},
};
DEFINE_GROUP(WARNING_COMMANDS, "Silencing warnings", COMMANDS);
