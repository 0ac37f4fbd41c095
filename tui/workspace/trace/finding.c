/* Searches in a trace that need no engine. */
#include "tui/workspace/trace/private.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    const Stepper *stepper;
    FindMode mode;
    const char *text;
    GHashTable *verdicts; /* from a move's process and edge to whether its words match */
    bool *named;          /* by value; or NULL */
    bool *rewritten;      /* by position; or NULL */
    int process;          /* that the text names, or -1 */
} Finder;

static bool is_or_holds(const char *name, size_t least, const char *whole)
{
    size_t length = strlen(name);
    return length >= least && strncmp(whole, name, length) == 0 && strchr(".[", whole[length]);
}

/* Where no global or full name fits, `x` means the x of every process. */
bool *values_named(const Stepper *stepper, const char *name)
{
    unsigned count = stepper->trace->values->len;
    bool *named = g_new0(bool, count + 1), any = false;
    for (int bare = 0; bare <= 1 && !any; bare++) {
        for (unsigned i = 0; i < count; i++) {
            const TraceValue *value = value_at(stepper, i);
            const char *dot = bare ? g_strrstr_len(value->name, value->variable_length, ".") : NULL;
            size_t skipped = dot ? (size_t)(dot + 1 - value->name) : 0;
            any |= named[i] =
                is_or_holds(name, value->variable_length - skipped, value->name + skipped);
        }
    }
    if (!any)
        g_clear_pointer(&named, g_free);
    return named;
}

bool stepper_has_parts(const Stepper *stepper, const char *name)
{
    for (unsigned i = 0; i < stepper->trace->values->len; i++)
        if (is_or_holds(name, value_at(stepper, i)->variable_length, value_at(stepper, i)->name))
            return strcmp(name, value_at(stepper, i)->name) != 0;
    return false;
}

int stepper_process_named(const Stepper *stepper, const char *name)
{
    for (unsigned p = 0; p < stepper->trace->processes->len; p++)
        if (strcmp(process_at(stepper, p)->name, name) == 0)
            return (int)p;
    return -1;
}

bool stepper_knows_name(const Stepper *stepper, const char *name)
{
    bool *named = values_named(stepper, name),
         known = named || stepper_process_named(stepper, name) >= 0;
    g_free(named);
    return known;
}

static bool is_in_name(char character)
{
    return g_ascii_isalnum(character) || character == '_';
}

static bool matches(const Finder *finder, const char *words)
{
    if (!words || finder->mode == FIND_TEXT)
        return words && strcasestr(words, finder->text);
    for (const char *at = words; *at && (at = strstr(at, finder->text)); at++)
        if ((at == words || !is_in_name(at[-1])) && !is_in_name(at[strlen(finder->text)]))
            return true;
    return false;
}

G_GNUC_PRINTF(2, 3) static bool matches_row(const Finder *finder, const char *format, ...)
{
    char row[512];
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(row, sizeof row, format, arguments);
    va_end(arguments);
    return matches(finder, row);
}

static bool edge_matches(const Finder *finder, const TraceMove *move)
{
    static const Field labels[] = {FIELD_GUARD, FIELD_UPDATE};
    g_autofree char *words = move_words(finder->stepper, move);
    const Element *edge =
        move->helper ? NULL : document_find(finder->stepper->document, move->edge);
    bool found = matches(finder, words);
    for (size_t i = 0; !found && edge && i < G_N_ELEMENTS(labels); i++) {
        g_autofree char *label = one_line(element_text(edge, labels[i]));
        g_autofree char *row = g_strjoin(" ", field_name(labels[i]), label, NULL);
        found = *label && matches(finder, finder->mode == FIND_TEXT ? row : label);
    }
    return found;
}

/* A long trace takes the same few edges over and over. */
static bool move_matches(const Finder *finder, const TraceMove *move)
{
    void *key = GSIZE_TO_POINTER(
             (size_t)move->edge_number * finder->stepper->trace->processes->len + move->process),
         *verdict;
    if (!g_hash_table_lookup_extended(finder->verdicts, key, NULL, &verdict)) {
        verdict = GINT_TO_POINTER(edge_matches(finder, move));
        g_hash_table_insert(finder->verdicts, key, verdict);
    }
    return verdict || matches(finder, move->selected);
}

static bool change_matches(const Finder *finder, const TraceChange *change)
{
    const TraceValue *value = value_at(finder->stepper, change->value);
    if (finder->mode == FIND_NAME || !strpbrk(finder->text, "=-0123456789eE"))
        return matches(finder, value->name);
    if (value->kind == VALUE_INT || (value->kind == VALUE_CLOCK && !change->to))
        return matches_row(finder, "%s = %" PRId64, value->name, change->to);
    g_autofree char *text = trace_format_value(finder->stepper->trace, value->kind, change->to);
    return matches_row(finder, "%s = %s", value->name, text);
}

static bool time_matches(const Finder *finder, unsigned position)
{
    if (finder->mode != FIND_TEXT || g_ascii_strncasecmp(finder->text, "t=", 2) != 0)
        return false;
    g_autofree char *time =
        trace_format_time(finder->stepper->trace, finder->stepper->cursor->times[position]);
    return strcmp(time, finder->text + 2) == 0;
}

static bool words_match(const Finder *finder, const TraceStep *step)
{
    bool found = matches(finder, step->channel);
    if (!found && step->channel && finder->mode == FIND_TEXT && strchr(finder->text, ' '))
        found = matches_row(finder, "sends %s", step->channel);
    for (unsigned i = 0; !found && i < step->moves->len; i++)
        found = move_matches(finder, step_move(step, i));
    for (unsigned i = 0; !found && i < step->changes->len; i++)
        found = change_matches(finder, step_change(step, i));
    return found;
}

static bool is_found(const Finder *finder, unsigned position)
{
    const TraceStep *step = position ? trace_step_to(finder->stepper->trace, position) : NULL;
    if (finder->mode == FIND_TEXT || finder->mode == FIND_NAME)
        return time_matches(finder, position) || (step && words_match(finder, step));
    bool found = finder->rewritten && finder->rewritten[position];
    for (unsigned i = 0; step && finder->named && !found && i < step->changes->len; i++)
        found = finder->named[step_change(step, i)->value];
    for (unsigned i = 0; step && !found && i < step->moves->len; i++)
        found = (int)step_move(step, i)->process == finder->process &&
                (finder->mode == FIND_WRITE ||
                 step_move(step, i)->source != step_move(step, i)->target);
    return found;
}

static bool *values_declared_at(const Stepper *stepper, Span place)
{
    bool *named = NULL;
    for (unsigned i = 0; i < stepper->trace->values->len; i++) {
        Span declared = value_at(stepper, i)->declared;
        if (declared.element != place.element || declared.field != place.field ||
            declared.start != place.start)
            continue;
        named = named ? named : g_new0(bool, stepper->trace->values->len);
        named[i] = true;
    }
    return named;
}

/* With `declaration`, that says which variable is meant. */
static Finder finder_of(const Stepper *stepper, FindMode mode, const char *text,
                        const Span *declaration)
{
    Finder finder = {stepper, mode, text, g_hash_table_new(NULL, NULL),
                     .process = stepper_process_named(stepper, text)};
    finder.named =
        declaration ? values_declared_at(stepper, *declaration) : values_named(stepper, text);
    if (mode != FIND_WRITE || !finder.named || !stepper->study)
        return finder;
    finder.rewritten = g_new0(bool, stepper_last(stepper) + 1);
    for (unsigned i = 0; i < stepper->study->rewrites->len; i++) {
        Rewrite rewrite = g_array_index(stepper->study->rewrites, Rewrite, i);
        finder.rewritten[rewrite.position] |= finder.named[rewrite.value];
    }
    return finder;
}

static void finder_clear(Finder *finder)
{
    g_hash_table_unref(finder->verdicts);
    g_free(finder->named);
    g_free(finder->rewritten);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Finder, finder_clear)

int stepper_find(const Stepper *stepper, FindMode mode, const char *text, bool backwards)
{
    g_auto(Finder) finder = finder_of(stepper, mode, text, NULL);
    unsigned count = stepper_last(stepper) + 1, position = stepper_position(stepper);
    for (unsigned tried = 0; tried < count; tried++) {
        position = (position + (backwards ? count - 1 : 1)) % count;
        if (is_found(&finder, position))
            return (int)position;
    }
    return -1;
}

static GArray *all_found(const Finder *finder)
{
    GArray *positions = g_array_new(FALSE, FALSE, sizeof(unsigned));
    for (unsigned position = 0; position <= stepper_last(finder->stepper); position++)
        if (is_found(finder, position))
            g_array_append_val(positions, position);
    return positions;
}

GArray *stepper_find_all(const Stepper *stepper, FindMode mode, const char *text)
{
    g_auto(Finder) finder = finder_of(stepper, mode, text, NULL);
    return all_found(&finder);
}

GArray *stepper_writes_to(const Stepper *stepper, Span declaration)
{
    Finder finder = finder_of(stepper, FIND_WRITE, "", &declaration);
    GArray *positions = finder.named ? all_found(&finder) : NULL;
    finder_clear(&finder);
    return positions;
}

GArray *stepper_steps_of(const Stepper *stepper, ElementId element)
{
    GArray *positions = g_array_new(FALSE, FALSE, sizeof(unsigned));
    for (unsigned position = 0; position <= stepper_last(stepper); position++) {
        const TraceStep *step = position ? trace_step_to(stepper->trace, position) : NULL;
        bool found = false;
        for (unsigned p = 0; !step && p < stepper->trace->processes->len; p++)
            found |= process_at(stepper, p)->initial == element &&
                     process_at(stepper, p)->instance != element;
        for (unsigned i = 0; step && i < step->moves->len; i++) {
            const TraceMove *move = step_move(step, i);
            const TraceProcess *process = process_at(stepper, move->process);
            found |= move->edge == element || move->target == element ||
                     process->component == element || process->instance == element;
        }
        if (found)
            g_array_append_val(positions, position);
    }
    return positions;
}

static bool is_inside(const Stepper *stepper, unsigned process, int outer)
{
    int p = process_at(stepper, process)->parent;
    while (p >= 0 && p != outer)
        p = process_at(stepper, p)->parent;
    return p >= 0;
}

/* Hearing that a member has finished is still part of the call. */
static bool is_own_step(const TraceStep *step, int process)
{
    for (unsigned i = 0; i < step->moves->len; i++)
        if ((int)step_move(step, i)->process == process)
            return step_move(step, i)->helper != CALL_WAIT &&
                   step_move(step, i)->helper != CALL_COMPLETE;
    return false;
}

int stepper_stride(const Stepper *stepper, Stride stride)
{
    int process = stepper_process(stepper);
    if (process >= 0 && stride == STRIDE_OUT)
        process = process_at(stepper, process)->parent;
    for (unsigned position = stepper_position(stepper) + 1;
         process >= 0 && position <= stepper_last(stepper); position++) {
        const TraceMove *first = stepper_first_move(stepper, position);
        if (stride == STRIDE_INTO ? first && is_inside(stepper, first->process, process)
                                  : is_own_step(trace_step_to(stepper->trace, position), process))
            return (int)position;
    }
    return -1;
}
