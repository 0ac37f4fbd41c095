/* Steps, and the choices of a simulation, in words. */
#include "tui/workspace/trace/private.h"

#include "tui/views/lanes.h"
#include "tui/workspace/words.h"

#include <string.h>

enum { DETAIL_INDENT = 5, INDENT = 2 };

/* Rows that are being written about one position. */
typedef struct {
    const Stepper *stepper;
    unsigned position;
    GPtrArray *rows;
    int indent;
} Page;

static char *call_words(const Stepper *stepper, ElementId element)
{
    const Element *head = document_find(stepper->document, element);
    return g_strconcat(head && head->kind == ELEMENT_INSTANCE ? "the call to " : "the call at ",
                       stepper_name_of(stepper, element), NULL);
}

char *location_words(const Stepper *stepper, unsigned process, ElementId location)
{
    const Element *element = document_find(stepper->document, location);
    if (location == process_at(stepper, process)->instance)
        return g_strdup("idle");
    if (element && (element->kind == ELEMENT_INSTANCE || element->kind == ELEMENT_FORK ||
                    element->kind == ELEMENT_JOIN))
        return call_words(stepper, location);
    return g_strdup(stepper_name_of(stepper, location));
}

char *stepper_whereabouts(const Stepper *stepper, unsigned process)
{
    ElementId location = cursor_location(stepper->cursor, process);
    g_autofree char *where = location_words(stepper, process, location);
    return g_strconcat(process_at(stepper, process)->name,
                       location == process_at(stepper, process)->instance ? " " : " in ", where,
                       NULL);
}

char *move_words(const Stepper *stepper, const TraceMove *move)
{
    static const char *const verbs[] = {[CALL_START] = "starts",
                                        [CALL_WAIT] = "waits for the rest of",
                                        [CALL_COMPLETE] = "is done waiting for",
                                        [CALL_RETURN] = "returns from",
                                        [CALL_BEGIN] = "begins in",
                                        [CALL_FINISH] = "finishes in"};
    const char *process = process_at(stepper, move->process)->name;
    if (move->helper == CALL_NONE)
        return g_strjoin(" ", process, stepper_name_of(stepper, move->edge), NULL);
    if (move->helper == CALL_REST)
        return g_strconcat(process, " is idle again", NULL);
    g_autofree char *object = move->helper >= CALL_BEGIN
                                  ? g_strdup(stepper_name_of(stepper, move->target))
                                  : call_words(stepper, move->edge);
    return g_strjoin(" ", process, verbs[move->helper], object, NULL);
}

/* The words of a call's step are a clause; those of an edge are a name. */
const char *move_conjunction(const TraceMove *move)
{
    return move->helper == CALL_NONE ? "with" : "and";
}

static Row *add_mover(const Stepper *stepper, const TraceMove *move, const char *lead,
                      GPtrArray *rows)
{
    g_autofree char *words = move_words(stepper, move);
    Row *row = rows_add(rows, TONE_PLAIN, "%s%s", lead, words);
    const Element *component =
        document_find(stepper->document, process_at(stepper, move->process)->component);
    row->place = place_of(move->helper == CALL_BEGIN || move->helper == CALL_FINISH ? move->target
                                                                                    : move->edge);
    if (component)
        row_add_identity(row, strlen(lead), component);
    return row;
}

static void add_statement(const Page *page, const Remark *statement, int indent)
{
    const Element *element = document_find(page->stepper->document, statement->place.element);
    indent += (int)statement->depth * INDENT;
    if (!element) {
        rows_add(page->rows, TONE_QUIET, "%*s%s", indent, "", statement->text);
        return;
    }
    const char *source = element_text(element, statement->place.field);
    LineExtent line = text_line_at(source, statement->place.start);
    uint32_t start = MIN(statement->place.start, line.end);
    g_autofree char *piece =
        g_strndup(source + start, CLAMP(statement->place.end, start, line.end) - start);
    g_autofree char *text = one_line(piece);
    g_autofree char *lead =
        statement->depth % 2 ? g_strdup_printf("line %u:", line.number) : g_strdup("call");
    rows_add(page->rows, TONE_QUIET, "%*s%s %s%s%s", indent, "", lead, text,
             *statement->text ? "  => " : "", statement->text)
        ->place = statement->place;
}

enum { EVERY_MOVE = -2 };

static void add_statements(const Page *page, const GArray *statements, int move, int indent)
{
    for (unsigned i = 0;
         statements && page->stepper->details.position == page->position && i < statements->len;
         i++)
        if (move == EVERY_MOVE || g_array_index(statements, Remark, i).move == move)
            add_statement(page, &g_array_index(statements, Remark, i), indent);
}

static void add_label(const Page *page, const Element *edge, Field field, int indent)
{
    g_autofree char *text = one_line(element_text(edge, field));
    if (*text)
        rows_add(page->rows, TONE_QUIET, "%*s%s %s", indent, "", field_name(field), text)->place =
            place_of(edge->id);
}

static void add_labels(const Page *page, const TraceStep *step, unsigned index, int indent)
{
    const TraceMove *move = step_move(step, index);
    const Element *edge = document_find(page->stepper->document, move->edge);
    if (!edge || move->helper)
        return;
    if (move->selected)
        rows_add(page->rows, TONE_QUIET, "%*sselect %s", indent, "", move->selected)->place =
            place_of(move->edge);
    add_label(page, edge, FIELD_GUARD, indent);
    add_label(page, edge, FIELD_UPDATE, indent);
    add_statements(page, page->stepper->details.statements, (int)index, indent + INDENT);
}

static void add_headline(const Page *page)
{
    const Stepper *stepper = page->stepper;
    const TraceMove *first = stepper_first_move(stepper, page->position);
    g_autofree char *time =
        trace_format_time(stepper->trace, stepper->cursor->times[page->position]);
    g_autofree char *lead =
        g_strdup_printf("%u  t=%s  %*s", page->position, time, page->indent - DETAIL_INDENT, "");
    if (first) {
        add_mover(stepper, first, lead, page->rows);
    } else if (page->position) {
        g_autofree char *delay =
            trace_format_time(stepper->trace, trace_step_to(stepper->trace, page->position)->delay);
        rows_add(page->rows, TONE_PLAIN, "%swait %s", lead, delay);
    } else {
        rows_add(page->rows, TONE_PLAIN, "%sstart", lead);
    }
}

static void add_detail(const Page *page)
{
    const TraceStep *step = trace_step_to(page->stepper->trace, page->position);
    g_autofree char *delay = trace_format_time(page->stepper->trace, step->delay);
    if (step->delay)
        rows_add(page->rows, TONE_QUIET, "%*safter waiting %s", page->indent, "", delay);
    if (step->channel)
        rows_add(page->rows, TONE_QUIET, "%*ssends %s%s", page->indent, "", step->channel,
                 step->moves->len == 1 ? ", which nobody receives" : "");
    add_labels(page, step, 0, page->indent);
    for (unsigned i = 1; i < step->moves->len; i++) {
        g_autofree char *lead =
            g_strdup_printf("%*s%s ", page->indent, "", move_conjunction(step_move(step, i)));
        add_mover(page->stepper, step_move(step, i), lead, page->rows);
        add_labels(page, step, i, page->indent + INDENT);
    }
    add_statements(page, page->stepper->details.statements, -1, page->indent);
}

static void add_goal(const Stepper *stepper, GPtrArray *rows)
{
    const Element *goal = document_find(stepper->document, stepper->goal);
    if (goal)
        rows_add(rows, TONE_HEADING, "     end: %s is %s", stepper_name_of(stepper, goal->id),
                 goal->kind == ELEMENT_EDGE ? "taken" : "reached");
    else if (stepper->verdict)
        rows_add(rows, TONE_HEADING, "     end: query %s here", stepper->verdict);
    else
        rows_add(rows, TONE_HEADING, "     end: %s", ending_words(stepper->trace));
}

static void add_cycle(const Trace *trace, unsigned last, GPtrArray *rows)
{
    unsigned first = trace->cycle_start + 1;
    g_autofree char *steps = first == last ? g_strdup_printf("step %u repeats", last)
                                           : g_strdup_printf("steps %u to %u repeat", first, last);
    rows_add(rows, TONE_HEADING, "     end: a cycle, %s for ever%s", steps,
             trace->ending == ENDING_ZENO_CYCLE ? " while no time passes" : "");
}

static void add_ending(const Stepper *stepper, GPtrArray *rows)
{
    const Trace *trace = stepper->trace;
    switch (trace->ending) {
    case ENDING_GOAL:
        add_goal(stepper, rows);
        break;
    case ENDING_DEADLOCK:
        rows_add(rows, TONE_BAD, "     end: deadlock, nothing can move now or later");
        break;
    case ENDING_ENDLESS_DELAY:
        rows_add(rows, TONE_HEADING, "     end: time can pass for ever from here");
        break;
    case ENDING_CYCLE:
    case ENDING_ZENO_CYCLE:
        add_cycle(trace, stepper_last(stepper), rows);
        break;
    case ENDING_ERROR:
        rows_add(rows, TONE_BAD, "     end: error, %s",
                 stepper->error ? stepper->error : "the next step is illegal");
        break;
    case ENDING_OPEN:
        break;
    }
}

static void add_landmarks(const Page *page)
{
    const Trace *trace = page->stepper->trace;
    bool cycles = trace->ending == ENDING_CYCLE || trace->ending == ENDING_ZENO_CYCLE;
    if (cycles && page->position == trace->cycle_start + 1)
        rows_add(page->rows, TONE_HEADING, "     the cycle begins with this step");
    if (page->position == trace->steps->len)
        add_ending(page->stepper, page->rows);
}

static void add_reasons(const Page *page)
{
    const Study *study = page->stepper->study;
    add_statements(page, page->stepper->details.last_statements, EVERY_MOVE,
                   DETAIL_INDENT + INDENT);
    for (unsigned i = 0; study && i < study->reasons->len; i++) {
        const Remark *reason = &g_array_index(study->reasons, Remark, i);
        g_autofree char *text = printable(reason->text);
        rows_add(page->rows, reason->depth ? TONE_PLAIN : TONE_HEADING, "%*s%s",
                 DETAIL_INDENT + (int)reason->depth, "", text)
            ->place = reason->place;
    }
}

static Page page_of(const Stepper *stepper, unsigned position)
{
    position = MIN(position, stepper_last(stepper));
    return (Page){stepper, position, rows_new(),
                  DETAIL_INDENT + INDENT * (int)stepper_depth(stepper, position)};
}

unsigned stepper_reason_count(const Stepper *stepper, unsigned position)
{
    return position == stepper_last(stepper) && stepper->study ? stepper->study->reasons->len : 0;
}

GPtrArray *stepper_brief_rows(const Stepper *stepper, unsigned position)
{
    Page page = page_of(stepper, position);
    add_headline(&page);
    add_landmarks(&page);
    return page.rows;
}

GPtrArray *stepper_step_rows(const Stepper *stepper, unsigned position)
{
    Page page = page_of(stepper, position);
    add_headline(&page);
    if (stepper_first_move(stepper, page.position))
        add_detail(&page);
    add_landmarks(&page);
    if (page.position == stepper_last(stepper))
        add_reasons(&page);
    return page.rows;
}

static void add_choice(const Stepper *stepper, unsigned number, GPtrArray *rows)
{
    const TraceStep *choice = trace_step_to(stepper->details.choices, number);
    const Remark *condition = &g_array_index(stepper->details.conditions, Remark, number - 1);
    g_autoptr(GString) text = g_string_new(choice->moves->len ? NULL : "a guard is read");
    for (unsigned i = 0; i < choice->moves->len; i++) {
        const TraceMove *move = step_move(choice, i);
        g_autofree char *words = move_words(stepper, move);
        if (i)
            g_string_append_printf(text, ", %s ", move_conjunction(move));
        g_string_append(text, words);
        if (move->selected)
            g_string_append_printf(text, " (%s)", move->selected);
        if (i == 0 && choice->channel)
            g_string_append_printf(text, ", sends %s", choice->channel);
    }
    Row *row = rows_add(rows, condition->depth ? TONE_BAD : TONE_PLAIN, "  %u) %s; %s", number,
                        text->str, condition->text);
    row->command = g_strdup_printf("take %u", number);
    row->place = place_of(choice->moves->len ? step_move(choice, 0)->edge : NO_ELEMENT);
}

GPtrArray *stepper_choice_rows(const Stepper *stepper, unsigned most)
{
    GPtrArray *rows = rows_new();
    const Trace *choices =
        stepper->details.position == stepper_position(stepper) ? stepper->details.choices : NULL;
    for (unsigned number = 1; choices && number <= MIN(choices->steps->len, most); number++)
        add_choice(stepper, number, rows);
    if (choices && choices->steps->len > most)
        rows_add(rows, TONE_QUIET, "  and %u more, which choices lists", choices->steps->len - most)
            ->command = g_strdup("choices");
    return rows;
}
