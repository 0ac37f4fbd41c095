#include "engine/explain/obstacle.h"

#include "engine/explain/case.h"
#include "engine/explain/wording.h"

static Case case_of(const Document *document, const Inquiry *inquiry, const Suspect *suspect)
{
    return (Case){document, inquiry, suspect,
                  &inquiry->program->network->processes[suspect->number.process]};
}

static char *name_culprit(const Case *c, Culprit culprit)
{
    const Process *process = &c->inquiry->program->network->processes[culprit.process];
    const Location *location = &process->locations[culprit.location];
    g_autofree char *name = location_label(c->document, location);
    g_autofree char *place =
        process == c->process ? g_strdup(name) : g_strdup_printf("%s.%s", process->name, name);
    if (c->suspect->stage == STAGE_COMMITTED)
        return location->helper ? g_strdup_printf("a call or return in %s", process->name)
                                : g_strdup_printf("the committed location %s", place);
    g_autofree char *invariant = quote_field(c->document, location->element, FIELD_INVARIANT);
    return g_strdup_printf("the invariant %s of %s", invariant, place);
}

static char *culprit_obstacle(const Case *c)
{
    const GArray *culprits = c->suspect->culprits;
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (uint32_t i = 0; i < MIN(culprits->len, 2); i++)
        add_distinct(names, name_culprit(c, g_array_index(culprits, Culprit, i)));
    if (culprits->len > 2)
        g_ptr_array_add(names, g_strdup("another"));
    g_autofree char *list = join_names(names, "or");
    if (c->suspect->stage == STAGE_INVARIANT)
        return g_strdup_printf("%s would not hold afterwards", list);
    return g_strdup_printf("%s %s", list,
                           c->inquiry->exact ? "must be left first" : "always goes first");
}

static char *priority_obstacle(const Case *c)
{
    const Action *winner = c->suspect->winner;
    const char *wins = c->inquiry->exact ? "wins" : "always wins";
    if (!winner || winner->edge->helper)
        return g_strdup_printf("a transition of higher priority %s", wins);
    return g_strdup_printf("a transition of higher priority %s, such as %s in %s", wins,
                           winner->edge->name,
                           c->inquiry->program->network->processes[winner->process].name);
}

static Obstacle missing_partner(const Case *c, char *text)
{
    return (Obstacle){text, text && !c->inquiry->exact ? partner_cut_off(c) : NULL};
}

Obstacle obstacle_from_evidence(const Document *document, const Inquiry *inquiry,
                                const Suspect *suspect)
{
    Case c = case_of(document, inquiry, suspect);
    if (suspect->edge->helper && suspect->stage <= STAGE_PARTNER)
        return (Obstacle){0};
    switch (suspect->stage) {
    case STAGE_GUARD:
        return (Obstacle){guard_from_evidence(&c)};
    case STAGE_PARTNER:
        return missing_partner(&c, partner_from_evidence(&c));
    case STAGE_COMMITTED:
    case STAGE_INVARIANT:
        return (Obstacle){culprit_obstacle(&c)};
    case STAGE_PRIORITY:
        return (Obstacle){priority_obstacle(&c)};
    default:
        return (Obstacle){0};
    }
}

Obstacle obstacle_from_ranges(const Document *document, const Inquiry *inquiry,
                              const Suspect *suspect)
{
    Case c = case_of(document, inquiry, suspect);
    if (suspect->edge->helper || inquiry->program->has_foreign_code)
        return (Obstacle){0};
    char *text = guard_from_ranges(&c);
    return text ? (Obstacle){text} : missing_partner(&c, partner_from_ranges(&c));
}
