#include "engine/trace/study.h"

#include "core/model/diagnostic.h"
#include "engine/trace/influence.h"
#include "engine/trace/reasons.h"

typedef struct {
    const Trace *trace;
    const Property *property; /* or NULL */
    const Probes *probes;
    Simulator *simulator;
    Influence *influence;
    Study *study;
    int premise_since;        /* for -->: where the premise held, with no conclusion since; or -1 */
    unsigned times_true;      /* at how many positions the predicate held */
    const Property *temporal; /* an ltl: or pattern: query, in place of `property`; or NULL */
    GArray *truths;           /* of uint64_t: for each position, a bit for each of its terms */
} Student;

Study *study_new(void)
{
    Study study = {g_array_new(FALSE, TRUE, sizeof(uint8_t)),
                   g_array_new(FALSE, FALSE, sizeof(Rewrite)), remarks_new(),
                   g_array_new(FALSE, FALSE, sizeof(int64_t))};
    return g_memdup2(&study, sizeof study);
}

void study_free(Study *study)
{
    if (!study)
        return;
    g_array_unref(study->traits);
    g_array_unref(study->rewrites);
    g_array_unref(study->reasons);
    g_array_unref(study->milestones);
    g_free(study);
}

static void *lose_track(unsigned position, char **reason)
{
    *reason = g_strdup_printf("step %u of the trace cannot be followed", position);
    return NULL;
}

static void note_rewrites(const Student *student, unsigned position)
{
    const GArray *written = student->simulator->written,
                 *changes = trace_step_to(student->trace, position)->changes;
    for (unsigned i = 0; i < written->len; i++) {
        int32_t number = student->simulator->narrator.numbers[g_array_index(written, Address, i)];
        bool known = number < 0;
        for (unsigned k = 0; !known && k < changes->len; k++)
            known = g_array_index(changes, TraceChange, k).value == (uint32_t)number;
        if (!known)
            g_array_append_vals(student->study->rewrites, &(Rewrite){position, (uint32_t)number},
                                1);
    }
}

static bool holds(const Student *student, const Expr *expr)
{
    int64_t value;
    return probes_read(student->probes, student->simulator, expr, &value) && value;
}

static void note_truth(Student *student, unsigned position)
{
    const Property *property = student->property;
    uint64_t truth = 0;
    for (uint32_t i = 0; student->temporal && i < student->temporal->term_count; i++)
        truth |= (uint64_t)holds(student, student->temporal->terms[i]) << i;
    if (student->temporal)
        g_array_append_val(student->truths, truth);
    if (property &&
        (property->kind == PROPERTY_EVENTUALLY || property->kind == PROPERTY_POTENTIALLY_ALWAYS))
        student->times_true += holds(student, property->predicate);
    if (!property || property->kind != PROPERTY_LEADS_TO)
        return;
    if (holds(student, property->conclusion))
        student->premise_since = -1;
    else if (student->premise_since < 0 && holds(student, property->predicate))
        student->premise_since = (int)position;
}

static bool study_step(Student *student, unsigned position)
{
    const TraceStep *step = trace_step_to(student->trace, position);
    g_autoptr(GPtrArray) choices = simulator_choices(student->simulator);
    if (choices->len > (step->moves->len > 0))
        g_array_index(student->study->traits, uint8_t, position) |= STEP_HAD_ALTERNATIVE;
    if (!simulator_follow_step(student->simulator, student->trace, position))
        return false;
    g_autofree const Action **actions = g_new(const Action *, step->moves->len + 1);
    influence_note_step(student->influence,
                        simulator_transition_of(student->simulator, step, actions));
    simulator_lay_milestone(student->simulator, position, student->study->milestones);
    note_rewrites(student, position);
    note_truth(student, position);
    return true;
}

/* What keeps progress from happening counts, though it writes nothing that the property reads. */
static void seek_standstill(const Student *student)
{
    influence_seek_obstacles(student->influence);
    if (student->trace->ending == ENDING_ZENO_CYCLE)
        influence_seek_time_stoppers(student->influence, student->trace->cycle_start);
    if (student->trace->ending == ENDING_DEADLOCK)
        influence_seek_everything(student->influence);
}

static void trace_influence(const Student *student)
{
    const Program *program = student->simulator->program;
    g_autoptr(GPtrArray) choices = simulator_choices(student->simulator);
    for (unsigned i = 0; student->trace->ending == ENDING_ERROR && i < choices->len; i++) {
        const Choice *choice = choices->pdata[i];
        if (choice->fault.kind && choice->count) {
            influence_seek_transition(student->influence, choice_transition(choice));
            student->study->has_subject = true;
        }
    }
    if (student->property && student->trace->ending != ENDING_ERROR) {
        PropertyKind kind = student->property->kind;
        influence_seek_formula(student->influence, program->predicate.holds,
                               kind != PROPERTY_POSSIBLY && kind != PROPERTY_INVARIANTLY);
        if (program->conclusion.holds)
            influence_seek_formula(student->influence, program->conclusion.holds, true);
        if (kind != PROPERTY_POSSIBLY && kind != PROPERTY_INVARIANTLY)
            seek_standstill(student);
        student->study->has_subject = true;
    }
    g_autofree bool *matters = influence_solve(student->influence);
    for (unsigned position = 1; position < student->study->traits->len; position++)
        g_array_index(student->study->traits, uint8_t, position) |=
            matters[position] ? STEP_INFLUENCES : 0;
}

static void give_reasons(const Student *student, const char *formula)
{
    const Property *property = student->property;
    GArray *reasons = student->study->reasons;
    bool endless = student->trace->ending != ENDING_OPEN && student->trace->ending != ENDING_GOAL,
         true_here = holds(student, property->predicate);
    if (property->kind == PROPERTY_INVARIANTLY && !true_here)
        remarks_add(reasons, 0, "why the property fails here:");
    else if (property->kind == PROPERTY_POSSIBLY && true_here)
        remarks_add(reasons, 0, "why the property holds here:");
    else if (endless && property->kind == PROPERTY_EVENTUALLY && !student->times_true)
        remarks_add(reasons, 0, "why the property fails: this never comes true");
    else if (endless && student->times_true > student->trace->steps->len &&
             property->kind == PROPERTY_POTENTIALLY_ALWAYS)
        remarks_add(reasons, 0, "why the property holds: this stays true");
    else if (endless && student->premise_since >= 0)
        remarks_add(reasons, 0,
                    "why the property fails: its premise holds at step %d, and this never follows",
                    student->premise_since);
    else
        remarks_add(reasons, 0, "the property's condition here:");
    reasons_give(student->probes, student->simulator, formula,
                 property->conclusion ? property->conclusion : property->predicate, 1, reasons);
}

/* No one state breaks a temporal formula, so this says where each of its conditions holds. */
static void tell_histories(const Student *student, const char *formula)
{
    const Property *temporal = student->temporal;
    if (temporal->term_count)
        remarks_add(student->study->reasons, 0, "the property's conditions along this run:");
    for (uint32_t i = 0; i < temporal->term_count; i++)
        reasons_tell_history(formula, temporal->terms[i], student->truths, i,
                             student->study->reasons);
}

Study *trace_study(const Network *network, const Trace *trace, const char *formula, ElementId query,
                   char **reason)
{
    g_autoptr(GPtrArray) diagnostics = diagnostics_new();
    g_autoptr(Property) property =
        formula ? property_new(network, formula, query, diagnostics) : NULL;
    g_autoptr(Property) temporal =
        property && property->temporal ? g_steal_pointer(&property) : NULL;
    if (property && (property->kind == PROPERTY_EMPTY || property->kind > PROPERTY_LEADS_TO))
        g_clear_pointer(&property, property_free);
    g_autoptr(Probes) probes = probes_new(property);
    if (property)
        reasons_prepare(probes, property->predicate);
    if (property && property->conclusion)
        reasons_prepare(probes, property->conclusion);
    for (uint32_t i = 0; temporal && i < temporal->term_count; i++)
        probes_add(probes, temporal->terms[i]);
    g_autoptr(Simulator) simulator = simulator_new(
        network, &(SimulatorOptions){probes_property(probes), .silent = true}, reason);
    if (!simulator)
        return NULL;
    g_autoptr(Influence) influence = influence_new(simulator);
    g_autoptr(Study) study = study_new();
    g_autoptr(GArray) truths = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    Student student = {trace, property, probes, simulator, influence,
                       study, -1,       0,      temporal,  truths};
    g_array_set_size(study->traits, trace->steps->len + 1);
    note_truth(&student, 0);
    for (unsigned position = 1; position <= trace->steps->len; position++)
        if (!study_step(&student, position))
            return lose_track(position, reason);
    trace_influence(&student);
    if (property && trace->ending != ENDING_ERROR)
        give_reasons(&student, formula);
    if (temporal && trace->ending != ENDING_ERROR)
        tell_histories(&student, formula);
    return g_steal_pointer(&study);
}

/* From the position before it, if there is one. */
static bool advance_to(Simulator *simulator, const Trace *trace, unsigned position)
{
    return position ? simulator_follow_step(simulator, trace, position)
                    : simulator_follow(simulator, trace, 0);
}

GArray *trace_series(const Network *network, const Trace *trace, const char *expression,
                     ValueKind *kind, char **reason)
{
    g_autoptr(Property) property = property_of_expression(network, expression, true, reason);
    if (!property)
        return NULL;
    const Expr *expr = property->term_count ? property->terms[0] : property->predicate;
    g_autoptr(Probes) probes = probes_new(NULL);
    probes_add(probes, expr);
    g_autoptr(Simulator) simulator = simulator_new(
        network, &(SimulatorOptions){probes_property(probes), .silent = true}, reason);
    if (!simulator)
        return NULL;
    *kind = probe_kind(expr);
    g_autoptr(GArray) series = g_array_new(FALSE, FALSE, sizeof(int64_t));
    for (unsigned position = 0; position <= trace->steps->len; position++) {
        if (!advance_to(simulator, trace, position))
            return lose_track(position, reason);
        int64_t value;
        if (!probes_read(probes, simulator, expr, &value))
            value = SERIES_UNDEFINED;
        g_array_append_val(series, value);
    }
    return g_steal_pointer(&series);
}

GArray *trace_holdings(const Network *network, const Trace *trace, const char *predicate,
                       char **reason)
{
    g_autoptr(Property) property = property_of_expression(network, predicate, false, reason);
    g_autoptr(Simulator) simulator =
        property ? simulator_new(network, &(SimulatorOptions){property, .silent = true}, reason)
                 : NULL;
    if (!simulator)
        return NULL;
    g_autoptr(GArray) holdings = g_array_new(FALSE, FALSE, sizeof(uint8_t));
    for (unsigned position = 0; position <= trace->steps->len; position++) {
        if (!advance_to(simulator, trace, position))
            return lose_track(position, reason);
        uint8_t holding = simulator_holding(
            simulator, simulator->program->predicate.holds,
            position < trace->steps->len ? trace_step_to(trace, position + 1)->delay : 0);
        g_array_append_val(holdings, holding);
    }
    return g_steal_pointer(&holdings);
}
