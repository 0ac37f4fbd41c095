#include "tests/oracle/semantics.h"

enum { INTERNAL = -1, MAX_OFFERS = MAX_PROCESSES * MAX_ARCS * (TOP + 1) };

/* An arc whose guard holds, with one selected value. */
typedef struct {
    Part part;
    int channel; /* a cell, or INTERNAL */
    bool sends, broadcast, urgent;
} Offer;

typedef struct {
    const Net *net;
    Moment moment;
    Offer offers[MAX_OFFERS];
    int offer_count;
    GArray *firings;
} Market;

Moment moment_initial(const Net *net, int64_t unit)
{
    Moment moment = {.unit = unit};
    for (const Symbol *symbol = net->symbols; symbol < net->symbols + net->symbol_count; symbol++) {
        int cells = net_member_count(net, symbol->owner) * net_shape_size(net, symbol->shape);
        for (int i = 0; symbol->sort == SORT_DATA && i < cells; i++)
            moment.discrete.cells[symbol->first_cell + i] = (int8_t)symbol->initial;
    }
    return moment;
}

static const Place *place_of(const Net *net, const Moment *moment, int actor)
{
    return &net_automaton_of(net, actor)->places[moment->discrete.places[actor]];
}

static Evaluation evaluation_for(const Net *net, Moment *moment, Part part)
{
    return (Evaluation){.net = net,
                        .moment = moment,
                        .member = net->actors[part.actor].member,
                        .selected = part.selected};
}

bool moment_meets_invariants(const Net *net, const Moment *moment)
{
    Moment copy = *moment;
    for (int actor = 0; actor < net->actor_count; actor++) {
        Evaluation evaluation = evaluation_for(net, &copy, (Part){.actor = actor});
        if (!term_value(&evaluation, place_of(net, moment, actor)->invariant))
            return false;
    }
    return true;
}

static bool anyone_in(const Net *net, const Moment *moment, PlaceKind kind)
{
    for (int actor = 0; actor < net->actor_count; actor++)
        if (place_of(net, moment, actor)->kind == kind)
            return true;
    return false;
}

static void offer_if_enabled(Market *market, const Arc *arc, Part part)
{
    Evaluation evaluation = evaluation_for(market->net, &market->moment, part);
    if (!term_value(&evaluation, arc->guard))
        return;
    Offer offer = {.part = part, .channel = INTERNAL};
    if (arc->channel) {
        const Symbol *symbol = &market->net->symbols[arc->channel->value];
        offer = (Offer){part, term_cell(&evaluation, arc->channel), arc->sends, symbol->broadcast,
                        symbol->urgent};
    }
    g_assert(!evaluation.failed && market->offer_count < MAX_OFFERS);
    market->offers[market->offer_count++] = offer;
}

static void open_market(Market *market, const Net *net, const Moment *moment)
{
    market->net = net;
    market->moment = *moment;
    market->offer_count = 0;
    for (int actor = 0; actor < net->actor_count; actor++) {
        const Automaton *automaton = net_automaton_of(net, actor);
        for (int number = 0; number < automaton->arc_count; number++) {
            const Arc *arc = &automaton->arcs[number];
            if (arc->from != moment->discrete.places[actor])
                continue;
            int first = net_shape_first(net, arc->select);
            for (int i = 0; i < net_shape_size(net, arc->select); i++)
                offer_if_enabled(market, arc, (Part){actor, number, first + i});
        }
    }
}

static bool receives_from(const Offer *offer, const Offer *sender)
{
    return offer->channel == sender->channel && !offer->sends &&
           offer->part.actor != sender->part.actor;
}

static bool can_be_sent(const Market *market, const Offer *sender)
{
    for (int i = 0; i < market->offer_count; i++)
        if (receives_from(&market->offers[i], sender))
            return true;
    return sender->broadcast;
}

bool moment_may_delay(const Net *net, const Moment *moment)
{
    if (anyone_in(net, moment, PLACE_URGENT) || anyone_in(net, moment, PLACE_COMMITTED))
        return false;
    Market market;
    open_market(&market, net, moment);
    for (const Offer *offer = market.offers; offer < market.offers + market.offer_count; offer++)
        if (offer->urgent && offer->sends && can_be_sent(&market, offer))
            return false;
    return true;
}

static bool respects_commitment(const Market *market, const Firing *firing)
{
    for (int i = 0; i < firing->part_count; i++)
        if (place_of(market->net, &market->moment, firing->parts[i].actor)->kind == PLACE_COMMITTED)
            return true;
    return !anyone_in(market->net, &market->moment, PLACE_COMMITTED);
}

static void try_firing(Market *market, Firing firing)
{
    const Net *net = market->net;
    if (!respects_commitment(market, &firing))
        return;
    firing.target = market->moment;
    for (const Part *part = firing.parts; part < firing.parts + firing.part_count; part++) {
        const Automaton *automaton = net_automaton_of(net, part->actor);
        Evaluation evaluation = evaluation_for(net, &firing.target, *part);
        term_value(&evaluation, automaton->arcs[part->arc].update);
        firing.illegal |= evaluation.failed;
        firing.target.discrete.places[part->actor] = (int8_t)automaton->arcs[part->arc].to;
        firing.priority = MAX(firing.priority, automaton->priority);
    }
    if (firing.illegal || moment_meets_invariants(net, &firing.target))
        g_array_append_val(market->firings, firing);
}

static Firing joined_by(Firing firing, const Offer *offer)
{
    firing.parts[firing.part_count++] = offer->part;
    return firing;
}

/* Each process from `actor` on takes one of its receiving arcs, or stays if it has none. */
static void try_broadcasts(Market *market, const Offer *sender, Firing firing, int actor)
{
    if (actor == market->net->actor_count) {
        try_firing(market, firing);
        return;
    }
    bool stays = true;
    for (const Offer *offer = market->offers; offer < market->offers + market->offer_count;
         offer++) {
        if (offer->part.actor == actor && receives_from(offer, sender)) {
            try_broadcasts(market, sender, joined_by(firing, offer), actor + 1);
            stays = false;
        }
    }
    if (stays)
        try_broadcasts(market, sender, firing, actor + 1);
}

static void try_sending(Market *market, const Offer *sender)
{
    Firing firing = joined_by((Firing){.level = market->net->levels[sender->channel]}, sender);
    if (sender->broadcast) {
        try_broadcasts(market, sender, firing, 0);
        return;
    }
    for (int i = 0; i < market->offer_count; i++)
        if (receives_from(&market->offers[i], sender))
            try_firing(market, joined_by(firing, &market->offers[i]));
}

static bool outranks(const Firing *a, const Firing *b)
{
    return a->level != b->level ? a->level > b->level : a->priority > b->priority;
}

static void keep_highest(GArray *firings)
{
    if (firings->len == 0)
        return;
    Firing highest = g_array_index(firings, Firing, 0);
    for (guint i = 1; i < firings->len; i++)
        if (outranks(&g_array_index(firings, Firing, i), &highest))
            highest = g_array_index(firings, Firing, i);
    for (guint i = firings->len; i-- > 0;)
        if (outranks(&highest, &g_array_index(firings, Firing, i)))
            g_array_remove_index(firings, i);
}

GArray *moment_firings(const Net *net, const Moment *moment)
{
    Market market;
    open_market(&market, net, moment);
    market.firings = g_array_new(FALSE, FALSE, sizeof(Firing));
    for (const Offer *offer = market.offers; offer < market.offers + market.offer_count; offer++) {
        if (offer->channel == INTERNAL)
            try_firing(&market, joined_by((Firing){0}, offer));
        else if (offer->sends)
            try_sending(&market, offer);
    }
    keep_highest(market.firings);
    return market.firings;
}
