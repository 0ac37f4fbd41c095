/* Why an edge finds nobody to synchronise with, and who comes nearest. */
#include "engine/compile/range.h"
#include "engine/explain/case.h"
#include "engine/explain/wording.h"
#include "engine/reduce/abstraction.h"

static const Process *process_of(const Case *c, const Action *action)
{
    return &c->inquiry->program->network->processes[action->process];
}

static const char *partner_verb(const Case *c)
{
    return c->suspect->edge->sync == SYNC_SEND ? "receive" : "send";
}

static char *source_name(const Case *c, const Action *action)
{
    const Process *process = process_of(c, action);
    g_autofree char *name = location_label(c->document, &process->locations[action->source]);
    return g_strdup_printf("%s.%s", process->name, name);
}

static bool source_is_unreachable(const Case *c, const Action *action)
{
    const Inquiry *inquiry = c->inquiry;
    return !inquiry->program->places[action->process][action->source].possible ||
           (inquiry->is_unreachable &&
            inquiry->is_unreachable(inquiry->data, action->process, action->source));
}

static char *missing_places(const Case *c, const GPtrArray *actions)
{
    g_autoptr(GPtrArray) places = g_ptr_array_new_with_free_func(g_free);
    bool unreachable = !c->inquiry->exact;
    for (uint32_t i = 0; i < actions->len; i++) {
        add_distinct(places, source_name(c, actions->pdata[i]));
        unreachable = unreachable && source_is_unreachable(c, actions->pdata[i]);
    }
    g_autofree char *list = join_names(places, unreachable ? "and" : "or");
    return g_strdup_printf("that happens only in %s%s", list,
                           !unreachable      ? ""
                           : places->len > 1 ? ", which are unreachable"
                                             : ", which is unreachable");
}

static char *unwilling_partner(const Case *c, const Action *action, const char *when)
{
    g_autofree char *guard = quote_field(c->document, action->edge->element, FIELD_GUARD);
    return g_strdup_printf("%s in %s would, but its guard %s is %s", action->edge->name,
                           process_of(c, action)->name, guard, when);
}

static char *nearest_miss(const Case *c)
{
    const Action *action = c->suspect->nearest;
    bool exact = c->inquiry->exact;
    if (c->suspect->nearness == NEAR_BUT_GUARD)
        return unwilling_partner(c, action, exact ? "false" : "false then");
    if (c->suspect->nearness == NEAR_NOWHERE)
        return missing_places(c, c->suspect->partners);
    g_autofree char *sync = quote_field(c->document, action->edge->element, FIELD_SYNC);
    return g_strdup_printf("%s in %s offers %s, but with another index", action->edge->name,
                           process_of(c, action)->name, sync);
}

static bool may_share_channel(const Suspect *suspect, const Action *other)
{
    for (uint32_t i = 0; i < suspect->choice_count; i++)
        if (suspect->actions[i] && channels_overlap(suspect->actions[i], other))
            return true;
    return false;
}

static bool is_counterpart(const Edge *edge, const Edge *other)
{
    return other->sync != SYNC_NONE && other->sync != edge->sync &&
           expr_root(other->channel)->variable == expr_root(edge->channel)->variable;
}

static bool has_counterpart(const Edge *edge, const Process *process)
{
    for (uint32_t e = 0; e < process->edge_count; e++)
        if (is_counterpart(edge, &process->edges[e]))
            return true;
    return false;
}

/* Of the actions that look like partners but that the ranges rule out, adds those whose source is
 * to blame. Returns the first whose guard is, or NULL. */
static const Action *sort_ruled_out(const Case *c, GPtrArray *cut_off)
{
    const Program *program = c->inquiry->program;
    for (const Action *other = program->actions; other < program->actions + program->action_count;
         other++) {
        if (process_of(c, other) == c->process || !is_counterpart(c->suspect->edge, other->edge) ||
            (!other->channel_code && !may_share_channel(c->suspect, other)))
            continue;
        if (!program->places[other->process][other->source].possible)
            g_ptr_array_add(cut_off, (void *)other);
        else if (!tests_can_pass(program->ranges, &other->guard))
            return other;
    }
    return NULL;
}

const Action *partner_cut_off(const Case *c)
{
    g_autoptr(GPtrArray) cut_off = g_ptr_array_new();
    const GPtrArray *partners = c->suspect->partners;
    if (!partners->len && !sort_ruled_out(c, cut_off))
        partners = cut_off;
    for (uint32_t i = 0; i < partners->len; i++)
        if (!source_is_unreachable(c, partners->pdata[i]))
            return NULL;
    return partners->len ? partners->pdata[0] : NULL;
}

static char *ruled_out_partners(const Case *c)
{
    g_autoptr(GPtrArray) cut_off = g_ptr_array_new();
    const Action *unwilling = sort_ruled_out(c, cut_off);
    if (unwilling)
        return unwilling_partner(c, unwilling,
                                 unwilling->edge->select_count ? "always false for that choice"
                                                               : "always false");
    if (cut_off->len)
        return missing_places(c, cut_off);
    if (c->suspect->edge->channel->kind == EXPR_VARIABLE)
        return g_strdup("the guards of all that would are always false");
    return c->suspect->edge->channel->kind == EXPR_INDEX
               ? g_strdup("no edge offers it with that index")
               : NULL;
}

static char *no_partner_at_all(const Case *c)
{
    const Network *network = c->inquiry->program->network;
    const Edge *edge = c->suspect->edge;
    g_autofree char *channel = quote_model(c->document, edge->channel->span);
    bool elsewhere = !expr_root(edge->channel)->variable;
    for (const Process *other = network->processes;
         other < network->processes + network->process_count; other++)
        elsewhere = elsewhere || (other != c->process && has_counterpart(edge, other));
    if (!elsewhere && has_counterpart(edge, c->process))
        return g_strdup_printf("no other process %ss %s, and none synchronises with itself",
                               partner_verb(c), channel);
    if (!elsewhere)
        return g_strdup_printf("no process has an edge that %ss %s", partner_verb(c), channel);
    /* What the ranges say holds only until a run meets such code. */
    if (c->inquiry->exact && c->inquiry->program->has_foreign_code)
        return g_strdup_printf("nobody is ready to %s %s", partner_verb(c), channel);
    g_autofree char *detail = ruled_out_partners(c);
    return g_strdup_printf("nobody is ever ready to %s %s%s%s", partner_verb(c), channel,
                           detail ? ": " : "", detail ? detail : "");
}

char *partner_from_evidence(const Case *c)
{
    if (!c->suspect->partners->len)
        return no_partner_at_all(c);
    g_autofree char *channel = quote_model(c->document, c->suspect->edge->channel->span);
    g_autofree char *detail = nearest_miss(c);
    return g_strdup_printf("nobody is ready to %s %s%s: %s", partner_verb(c), channel,
                           c->inquiry->exact ? "" : " at that moment", detail);
}

char *partner_from_ranges(const Case *c)
{
    const Suspect *suspect = c->suspect;
    const Program *program = c->inquiry->program;
    if (!edge_needs_partner(suspect->edge) || suspect->partners->len ||
        !program->places[suspect->number.process][suspect->edge->source].possible)
        return NULL;
    for (uint32_t i = 0; i < suspect->choice_count; i++)
        if (suspect->actions[i] && tests_can_pass(program->ranges, &suspect->actions[i]->guard))
            return no_partner_at_all(c);
    return NULL;
}
