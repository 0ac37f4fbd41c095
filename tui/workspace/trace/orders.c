/* The editor's side of an order: sending it off, and what becomes of its trace. */
#include "tui/workspace/trace/loaded.h"

static Report get_report(Message *message)
{
    Report report;
    wire_get(message, report);
    report.remarks = wire_get_remarks(message);
    report.error = wire_get_text(message);
    report.formula = wire_get_text(message);
    report.trace = report.trace ? wire_get_trace(message) : NULL;
    return report;
}

static Branch branch_of(Model *model, const Brief *brief, Report *report)
{
    Result *result = result_new(model, NULL);
    snapshot_release(result->snapshot);
    result->snapshot = g_rc_box_acquire(brief->snapshot);
    result->answer = answer_new(STATUS_UNKNOWN, report->error);
    result->answer->trace = g_steal_pointer(&report->trace);
    return (Branch){.result = result,
                    .formula = g_strdup(report->formula ? report->formula : brief->formula),
                    .simulated = true};
}

static void say_escape(Model *model, const Branch *escape, unsigned position)
{
    const Trace *trace = escape->result->answer->trace;
    GPtrArray *rows = model->loaded->outcome.rows;
    g_autoptr(Stepper) stepper = stepper_open(escape->result->snapshot->document, trace, NULL);
    const TraceStep *step =
        position < trace->steps->len ? trace_step_to(trace, position + 1) : NULL;
    g_autoptr(GString) words = g_string_new(NULL);
    g_autofree char *delay = step ? trace_format_time(trace, step->delay) : NULL;
    if (!step)
        g_string_append(words, trace->ending == ENDING_GOAL ? "it is avoided here already"
                                                            : "wait for as long as time can pass");
    else if (step->delay)
        g_string_append_printf(words, "wait %s%s", delay, step->moves->len ? ", then " : "");
    else
        g_string_append(words, "at once, ");
    for (unsigned i = 0; step && i < step->moves->len; i++) {
        g_autofree char *move = move_words(stepper, step_move(step, i));
        if (i)
            g_string_append_printf(words, ", %s ", move_conjunction(step_move(step, i)));
        g_string_append(words, move);
        if (step_move(step, i)->selected)
            g_string_append_printf(words, " (%s)", step_move(step, i)->selected);
    }
    const char *catch = trace->ending == ENDING_DEADLOCK ? ", which ends in a deadlock"
                        : trace->ending == ENDING_ZENO_CYCLE
                            ? ", which goes round a cycle while no time passes"
                            : "";
    rows_add(rows, TONE_GOOD, "instead: %s; branch %u shows that run%s", words->str, escape->number,
             catch)
        ->command = g_strdup_printf("branch %u", escape->number);
}

static void describe_origin(Model *model, const Brief *brief, Branch *branch)
{
    const Branch *parent = model->loaded->branch;
    const Order *order = &brief->order;
    g_autofree char *name = parent ? branch_name(model, parent) : NULL;
    if (order->kind == ORDER_LOAD)
        branch->title = g_path_get_basename(order->text);
    else if (order->kind == ORDER_REPLAY)
        branch->origin = g_strdup_printf("replayed from %s", name);
    else if (order->kind != ORDER_SIMULATE && parent)
        branch->origin = g_strdup_printf(
            "from step %u of %s",
            order->kind == ORDER_ESCAPE ? branch->position - 1 : brief->position, name);
}

/* Going on from the end of a simulation makes it longer. Anything else is a new branch. */
static void adopt(Model *model, const Brief *brief, Report *report)
{
    Branch *parent = model->loaded->branch, branch = branch_of(model, brief, report);
    OrderKind kind = brief->order.kind;
    bool goes_on = (kind == ORDER_TAKE || kind == ORDER_WAIT || kind == ORDER_WALK) && parent &&
                   parent->simulated && brief->position == brief_trace(brief)->steps->len;
    if (goes_on) {
        /* The brief holds the old result for as long as the old stepper needs it. */
        result_release(parent->result);
        parent->result = branch.result;
        g_free(branch.formula);
        g_clear_pointer(&parent->whole, result_release);
        g_clear_pointer(&parent->whole_file, g_free);
        loaded_show(model, parent, 0);
        return;
    }
    branch.position = report->position + 1;
    describe_origin(model, brief, &branch);
    if (report->partial && brief->order.text)
        branch.whole_file = g_strdup(brief->order.text);
    else if (report->partial)
        branch.whole = g_rc_box_acquire(brief->result);
    Branch *added = loaded_add_branch(model, branch);
    if (kind == ORDER_ESCAPE)
        say_escape(model, added, report->position);
    else
        loaded_show(model, added, 0);
}

static void take_report(Model *model, const Brief *brief, Message *message)
{
    OrderOutcome *outcome = &model->loaded->outcome;
    Report report = get_report(message);
    outcome->failed = report.failed;
    outcome->moved = report.position >= 0;
    for (unsigned i = 0; i < report.remarks->len; i++) {
        const Remark *remark = &g_array_index(report.remarks, Remark, i);
        g_autofree char *text = printable(remark->text);
        rows_add(outcome->rows,
                 report.failed   ? TONE_BAD
                 : remark->depth ? TONE_WARNING
                                 : TONE_PLAIN,
                 "%s", text)
            ->place = remark->place;
    }
    if (report.trace)
        adopt(model, brief, &report);
    if (outcome->moved)
        model_step_to(model, report.position);
    report_clear(&report);
}

static void fail_order(Model *model, G_GNUC_UNUSED const Brief *brief, const char *why)
{
    model->loaded->outcome.failed = true;
    rows_add(model->loaded->outcome.rows, TONE_BAD, "%s", why);
}

/* These run on the model as it is now, whatever the trace was made with. */
static void aim_at_current_revision(Model *model, Brief *brief)
{
    const Branch *branch = model->loaded->branch;
    snapshot_release(brief->snapshot);
    brief->snapshot = model_snapshot(model);
    if (brief->order.kind != ORDER_REPLAY) {
        g_clear_pointer(&brief->formula, g_free);
    } else if (branch->whole) {
        result_release(brief->result);
        brief->result = g_rc_box_acquire(branch->whole);
    } else {
        brief->order.text = g_strdup(branch->whole_file);
    }
}

bool model_order(Model *model, const Order *order)
{
    Loaded *loaded = loaded_of(model);
    if (loaded->order.job)
        return false;
    loaded->outcome = (OrderOutcome){.rows = loaded->outcome.rows};
    g_ptr_array_set_size(loaded->outcome.rows, 0);
    Brief brief = brief_of(model);
    brief.order = *order;
    brief.order.text = g_strdup(order->text);
    if (order->kind == ORDER_SIMULATE || order->kind == ORDER_LOAD || order->kind == ORDER_REPLAY)
        aim_at_current_revision(model, &brief);
    loaded->order.take = take_report;
    loaded->order.fail = fail_order;
    errand_start(&loaded->order, model, brief, order_work);
    return true;
}

bool model_order_is_pending(const Model *model)
{
    return model->loaded && model->loaded->order.job;
}

const OrderOutcome *model_order_outcome(const Model *model)
{
    return &model->loaded->outcome;
}
