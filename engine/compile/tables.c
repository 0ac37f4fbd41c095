#include "engine/compile/compiler.h"
#include "engine/compile/range.h"

static int compare_sources(const void *a, const void *b)
{
    const Action *x = *(const Action *const *)a, *y = *(const Action *const *)b;
    if (x->process != y->process)
        return x->process < y->process ? -1 : 1;
    if (x->source != y->source)
        return x->source < y->source ? -1 : 1;
    return (x > y) - (x < y);
}

static Place *source_of(const Program *program, const Action *action)
{
    return (Place *)&program->places[action->process][action->source];
}

static void index_starts(Program *program, const Action **starts, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        Place *place = source_of(program, starts[i]);
        if (!place->start_count++)
            place->starts = &starts[i];
        place->sends_urgently |= starts[i]->urgent;
    }
}

static void index_listeners(Compiler *compiler, Channel *channel, GArray *receivers)
{
    uint32_t count = receivers->len;
    const Action **actions = compiler_keep(compiler, receivers);
    GArray *listeners = g_array_new(FALSE, FALSE, sizeof(Listener));
    for (uint32_t i = 0; i < count;) {
        Listener listener = {.process = actions[i]->process, .actions = &actions[i]};
        for (; i < count && actions[i]->process == listener.process; i++)
            listener.count++;
        g_array_append_val(listeners, listener);
    }
    channel->listener_count = listeners->len;
    channel->listeners = compiler_keep(compiler, listeners);
}

static void add_receiver(const Program *program, GArray **receivers, const Action *action)
{
    /* With no channel in range, evaluating it is an error that any sender may bring to light. */
    Range channels = action->channels;
    if (range_is_empty(channels))
        channels = (Range){0, (int32_t)program->channel_count - 1, 1};
    Place *place = source_of(program, action);
    place->heard = range_hull(place->heard, channels);
    FOR_RANGE (channel, channels) {
        if (!receivers[channel])
            receivers[channel] = g_array_new(FALSE, FALSE, sizeof(Action *));
        g_array_append_val(receivers[channel], action);
    }
}

void build_tables(Compiler *compiler)
{
    Program *program = compiler->program;
    const Action **sorted = compiler_allocate(compiler, program->action_count, sizeof(Action *));
    uint32_t count = 0, start_count = 0;
    for (uint32_t i = 0; i < program->action_count; i++)
        if (action_may_start(program, &program->actions[i]))
            sorted[count++] = &program->actions[i];
    qsort(sorted, count, sizeof(Action *), compare_sources);

    for (uint32_t p = 0; p < program->network->process_count; p++)
        for (uint32_t l = 0; l < program->network->processes[p].location_count; l++)
            ((Place *)program->places[p])[l].heard = RANGE_EMPTY;
    g_autofree GArray **receivers = g_new0(GArray *, program->channel_count + 1);
    for (uint32_t i = 0; i < count; i++) {
        if (sorted[i]->sync == SYNC_RECEIVE)
            add_receiver(program, receivers, sorted[i]);
        else
            sorted[start_count++] = sorted[i];
    }
    index_starts(program, sorted, start_count);
    for (uint32_t c = 0; c < program->channel_count; c++)
        if (receivers[c])
            index_listeners(compiler, (Channel *)&program->channels[c], receivers[c]);
}
