/* Warns of calls that are legal, but are likely to stop the system or its time. */
#include "core/network/project.h"

static const Location *drawn_location(Builder *builder, const Part *part, Field role)
{
    const Process *process = part && part->used ? shape_of(builder, part->component)->woven : NULL;
    for (uint32_t i = 0; process && i < process->location_count; i++)
        if (process->locations[i].element == element_reference(part->component, role))
            return &process->locations[i];
    return NULL;
}

static bool bounds_clock(const Location *location)
{
    return location && location->invariant && location->invariant->type->kind == TYPE_CONSTRAINT;
}

static void check_start(Builder *builder, const Part *part)
{
    const Location *initial = drawn_location(builder, part, FIELD_INITIAL);
    if (part->called && bounds_clock(initial))
        warn_at(&builder->checker, RULE_MAY_STOP, initial->invariant->span,
                "a call resets no clock, so this invariant stops the system if %s is called late; "
                "make %s urgent and reset the clock on the edge out of it",
                element_text(part->component, FIELD_NAME), initial->name);
}

static void check_early_member(Builder *builder, const Element *instance)
{
    const Part *part = hierarchy_part_of_instance(builder->hierarchy, instance);
    const Location *final = drawn_location(builder, part, FIELD_FINAL);
    if (!final || (final->urgency == URGENCY_NONE && !bounds_clock(final)))
        return;
    warn_at(&builder->checker, RULE_MAY_STOP, whole_element(instance->id),
            "the final location of %s is %s, so if %s finishes first it stops time for the other "
            "instances of its fork",
            element_text(part->component, FIELD_NAME),
            final->urgency == URGENCY_NONE     ? "bounded by an invariant"
            : final->urgency == URGENCY_URGENT ? "urgent"
                                               : "committed",
            element_text(instance, FIELD_NAME));
}

static bool is_unconditional(const Edge *edge)
{
    return (!edge->guard || (edge->guard->kind == EXPR_NUMBER && edge->guard->value)) &&
           (!edge->channel || (edge->sync == SYNC_SEND && edge->channel->type->broadcast));
}

static void check_return(Builder *builder, const Process *process, const Edge *step)
{
    bool has_edge = false;
    for (const Edge *edge = process->edges; edge < process->edges + process->edge_count; edge++) {
        if (edge->source == step->target && is_unconditional(edge))
            return;
        has_edge |= edge->source == step->target;
    }
    const Location *leaving = &process->locations[step->target];
    warn_at(&builder->checker, RULE_MAY_STOP, whole_element(leaving->element),
            has_edge ? "every edge out of %s has a guard or needs a partner; if none can be taken "
                       "when the call returns, the system stops"
                     : "no edge leaves %s, so the system stops when the call returns",
            leaving->name);
}

void warn_of_calls(Builder *builder, const Part *part)
{
    const Process *process = shape_of(builder, part->component)->woven;
    builder->checker.syntax = NULL;
    check_start(builder, part);
    for (uint32_t i = 0; process && i < process->edge_count; i++)
        if (process->edges[i].helper == CALL_RETURN)
            check_return(builder, process, &process->edges[i]);
    for (guint i = 0; i < part->calls->list->len; i++) {
        const GPtrArray *members = calls_get(part->calls, (int)i)->members;
        for (guint m = 0; members->len > 1 && m < members->len; m++)
            check_early_member(builder, members->pdata[m]);
    }
}
