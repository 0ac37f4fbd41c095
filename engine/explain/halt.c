/* Explains a deadlock as an inquiry into every edge out of the last state of a trace. */
#include "engine/explain/halt.h"

#include "engine/explain/halt_kind.h"
#include "engine/explain/obstacle.h"
#include "engine/explain/standpoint.h"
#include "engine/explain/wording.h"

static void clear_block(void *block)
{
    g_free(((Block *)block)->text);
}

Halt *halt_new(HaltKind kind)
{
    Halt *halt = g_new(Halt, 1);
    *halt = (Halt){kind, g_array_new(FALSE, FALSE, sizeof(Block))};
    g_array_set_clear_func(halt->blocks, clear_block);
    return halt;
}

void halt_free(Halt *halt)
{
    if (!halt)
        return;
    g_array_unref(halt->blocks);
    g_free(halt);
}

const char *halt_kind_name(HaltKind kind)
{
    static const char *const names[] = {
        [HALT_FINISHED] = "finished", [HALT_STUCK] = "stuck", [HALT_TIME_STOPS] = "time stops"};
    return names[kind];
}

typedef struct {
    const Document *document;
    const Network *network;
    const Standpoint *standpoint;
    Halt *halt;
} Report;

G_GNUC_PRINTF(4, 5)
static void add_block(const Report *report, uint32_t process, ElementId element, const char *format,
                      ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    Block block = {element,
                   g_strdup_printf("%s: %s", report->network->processes[process].name, text)};
    g_array_append_val(report->halt->blocks, block);
}

/* Whether its invariant is one of those that run out first. */
static bool bounds_time(const Report *report, uint32_t p, uint32_t location)
{
    Machine *machine = &report->standpoint->simulator->expander->machine;
    bool bounded = false;
    gather_constraints(machine, &machine->program->places[p][location].invariant);
    for (uint32_t i = 0; i < machine->constraints->len; i++) {
        Constraint ceiling = g_array_index(machine->constraints, Constraint, i);
        bounded |= !ceiling.right &&
                   zone_bound(report->standpoint->zone, ceiling.left, 0) == ceiling.bound;
    }
    return bounded;
}

static void describe_hold_on_time(const Report *report, uint32_t p, uint32_t number)
{
    const Location *location = &report->network->processes[p].locations[number];
    g_autofree char *invariant = quote_field(report->document, location->element, FIELD_INVARIANT);
    if (location->urgency != URGENCY_NONE)
        add_block(report, p, location->element, "time cannot pass in %s, which is %s",
                  location->name, location->urgency == URGENCY_URGENT ? "urgent" : "committed");
    else if (bounds_time(report, p, number))
        add_block(report, p, location->element, "time cannot pass beyond %s in %s", invariant,
                  location->name);
}

/* Returns whether it had anything to say. */
static bool describe_exits(const Report *report, uint32_t p)
{
    uint32_t before = report->halt->blocks->len;
    for (uint32_t s = 0; s < report->standpoint->inquiry->suspect_count; s++) {
        const Suspect *suspect = &report->standpoint->inquiry->suspects[s];
        if (suspect->number.process != p)
            continue;
        g_autofree char *why =
            obstacle_from_evidence(report->document, report->standpoint->inquiry, suspect).text;
        if (why || !suspect->edge->helper)
            add_block(report, p, suspect->edge->element, "%s%s: %s",
                      suspect->edge->helper ? "the call of " : "", suspect->edge->name,
                      why ? why : "it cannot be taken");
        if (report->halt->kind == HALT_TIME_STOPS && suspect->stage > STAGE_PARTNER &&
            suspect->edge->sync == SYNC_SEND && suspect->edge->channel->type->urgent)
            add_block(report, p, suspect->edge->element,
                      "time cannot pass, because the channel of %s is urgent", suspect->edge->name);
    }
    return report->halt->blocks->len > before;
}

static void describe_process(const Report *report, uint32_t p)
{
    const Process *process = &report->network->processes[p];
    uint32_t number = (uint32_t)report->standpoint->simulator->expander->machine.memory[p];
    const Location *location = &process->locations[number];
    g_autofree char *name = location_label(report->document, location);
    if (location->helper && number == process->initial)
        return;
    if (!describe_exits(report, p))
        add_block(report, p, location->element,
                  process_has_ended(report->document, process, number) ? "has ended in %s"
                  : location->helper && !location->urgency             ? "waits for %s to finish"
                                                                       : "has no edge out of %s",
                  name);
    if (report->halt->kind == HALT_TIME_STOPS && !location->helper)
        describe_hold_on_time(report, p, number);
}

Halt *halt_explain(const Document *document, const Network *network, const Trace *trace)
{
    g_autoptr(Standpoint) standpoint =
        trace->ending == ENDING_DEADLOCK ? standpoint_new(network, trace, trace->steps->len) : NULL;
    if (!standpoint)
        return NULL;
    Report report = {document, network, standpoint,
                     halt_new(halt_kind_at(document, network, standpoint->simulator->expander))};
    for (uint32_t p = 0; p < network->process_count; p++)
        describe_process(&report, p);
    return report.halt;
}
