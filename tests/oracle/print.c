#include "tests/oracle/print.h"

#include <string.h>

typedef struct {
    const Net *net;
    GString *out;
    bool qualified;   /* local names need their process, as in a query */
    const char *then; /* between two assignments */
} Printer;

static const char sort_letters[SORT_COUNT] = {'v', 'x', 'c'};
static const char *const shape_types[] = {[SHAPE_DATA] = "data_t", [SHAPE_ID] = "id_t"};
static const char *const words[] = {
    [TERM_FORALL] = "forall", [TERM_EXISTS] = "exists", [TERM_SUM] = "sum",  [TERM_AND] = "&&",
    [TERM_OR] = "||",         [TERM_IMPLY] = "imply",   [TERM_LESS] = "<",   [TERM_AT_MOST] = "<=",
    [TERM_AT_LEAST] = ">=",   [TERM_GREATER] = ">",     [TERM_EQUAL] = "==", [TERM_UNEQUAL] = "!=",
    [TERM_PLUS] = "+",        [TERM_MINUS] = "-",       [TERM_DIVIDE] = "/", [TERM_MODULO] = "%",
    [TERM_MINIMUM] = "<?",
};

static void print_term(Printer *printer, const Term *term);

/* Brackets go round everything compound, so that no answer depends on precedence. */
static void print_operand(Printer *printer, const Term *term)
{
    bool compound = term->kind > TERM_CALL || term->value < 0;
    g_string_append(printer->out, compound ? "(" : "");
    print_term(printer, term);
    g_string_append(printer->out, compound ? ")" : "");
}

/* In `format`, %d is a number, %s a text, %t a term and %o a term as an operand. */
static void put(Printer *printer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    for (const char *at = format; *at; at++) {
        if (*at != '%')
            g_string_append_c(printer->out, *at);
        else if (*++at == 'd')
            g_string_append_printf(printer->out, "%d", va_arg(arguments, int));
        else if (*at == 's')
            g_string_append(printer->out, va_arg(arguments, const char *));
        else
            (*at == 't' ? print_term : print_operand)(printer, va_arg(arguments, const Term *));
    }
    va_end(arguments);
}

static void print_process(Printer *printer, int automaton, const Term *id)
{
    put(printer, printer->net->automata[automaton].family ? "P%d(%t)." : "P%d.", automaton, id);
}

static void print_name(Printer *printer, int symbol, int twin)
{
    g_string_append_c(printer->out, sort_letters[printer->net->symbols[symbol].sort]);
    put(printer, twin ? "%d_%d" : "%d", symbol, twin);
}

static void print_symbol(Printer *printer, const Term *term, int twin)
{
    const Symbol *symbol = &printer->net->symbols[term->value];
    if (printer->qualified && symbol->owner != GLOBAL)
        print_process(printer, symbol->owner, term->b);
    print_name(printer, term->value, twin);
    put(printer, term->a ? "[%t]" : "", term->a);
}

static void print_any_twin(Printer *printer, const Term *clock)
{
    print_symbol(printer, clock, (int)printer->out->len % (printer->net->twins + 1));
}

static void print_time(Printer *printer, const Term *time)
{
    int scale = printer->net->scale;
    if (time->kind == TERM_NUMBER)
        put(printer, "%d", time->value * scale);
    else
        put(printer, scale > 1 ? "%o * %d" : "%o", time, scale);
}

/* Some tests are written in another form, for variety. */
static void print_clock_test(Printer *printer, const Term *term)
{
    bool number = term->c->kind == TERM_NUMBER;
    if (!term->b && term->value == TERM_GREATER && number && term->c->value == 1) {
        put(printer, "%d < ", printer->net->scale);
        print_any_twin(printer, term->a);
        return;
    }
    bool against_clock = term->b && number && term->c->value == 0;
    print_any_twin(printer, term->a);
    if (term->b) {
        put(printer, " %s ", against_clock ? words[term->value] : "-");
        print_any_twin(printer, term->b);
    }
    if (!against_clock) {
        put(printer, " %s ", words[term->value]);
        print_time(printer, term->c);
    }
}

static void print_assignment(Printer *printer, const Term *term)
{
    if (!net_is_clock(printer->net, term->a)) {
        put(printer, "%t = %t", term->a, term->b);
        return;
    }
    for (int twin = 0; twin <= printer->net->twins; twin++) {
        put(printer, twin ? printer->then : "");
        print_symbol(printer, term->a, twin);
        put(printer, " = ");
        print_time(printer, term->b);
    }
}

static void print_term(Printer *printer, const Term *term)
{
    switch (term->kind) {
    case TERM_NUMBER:
        put(printer, "%d", term->value);
        break;
    case TERM_ID:
        put(printer, "id");
        break;
    case TERM_SELECTED:
        put(printer, "s");
        break;
    case TERM_ARGUMENT:
        put(printer, "k");
        break;
    case TERM_QUANTIFIED:
        put(printer, "i%d", term->value);
        break;
    case TERM_SYMBOL:
        print_symbol(printer, term, 0);
        break;
    case TERM_AT:
        print_process(printer, term->value, term->b);
        put(printer, "L%t", term->a);
        break;
    case TERM_DEADLOCK:
        put(printer, "deadlock");
        break;
    case TERM_CALL:
        put(printer, "f%d(%t)", term->value, term->a);
        break;
    case TERM_CLOCK_TEST:
        print_clock_test(printer, term);
        break;
    case TERM_NOT:
        put(printer, "!%o", term->a);
        break;
    case TERM_CHOICE:
        put(printer, "%o ? %o : %o", term->a, term->b, term->c);
        break;
    case TERM_FORALL:
    case TERM_EXISTS:
    case TERM_SUM:
        put(printer, "%s (i%d : id_t) %o", words[term->kind], term->value, term->a);
        break;
    case TERM_ASSIGN:
        print_assignment(printer, term);
        break;
    case TERM_INCREMENT:
        put(printer, "%t++", term->a);
        break;
    case TERM_SEQUENCE:
        put(printer, "%t, %t", term->a, term->b);
        break;
    default:
        put(printer, "%o %s %o", term->a, words[term->kind], term->b);
    }
}

static void print_statement(Printer *printer, const Term *term)
{
    if (term->kind == TERM_SEQUENCE) {
        print_statement(printer, term->a);
        print_statement(printer, term->b);
    } else if (term->kind == TERM_IF) {
        put(printer, "if (%t) { ", term->a);
        print_statement(printer, term->b);
        if (term->c) {
            put(printer, "} else { ");
            print_statement(printer, term->c);
        }
        put(printer, "} ");
    } else if (term->kind == TERM_FOR) {
        put(printer, "for (i%d : id_t) { ", term->value);
        print_statement(printer, term->a);
        put(printer, "} ");
    } else {
        put(&(Printer){printer->net, printer->out, false, "; "}, "%t; ", term);
    }
}

static void print_declaration(Printer *printer, int number, int twin)
{
    const Symbol *symbol = &printer->net->symbols[number];
    if (symbol->sort == SORT_DATA)
        put(printer, "int[%d,%d] ", symbol->low, symbol->high);
    else if (symbol->sort == SORT_CLOCK)
        put(printer, "clock ");
    else
        put(printer, "%s%schan ", symbol->urgent ? "urgent " : "",
            symbol->broadcast ? "broadcast " : "");

    print_name(printer, number, twin);
    if (symbol->shape != SHAPE_SINGLE)
        put(printer, "[%s]", shape_types[symbol->shape]);
    if (symbol->initial != 0 && symbol->shape == SHAPE_SINGLE) {
        put(printer, " = %d", symbol->initial);
    } else if (symbol->initial != 0) {
        for (int i = 0; i < net_shape_size(printer->net, symbol->shape); i++)
            put(printer, "%s%d", i ? ", " : " = {", symbol->initial);
        put(printer, "}");
    }
    put(printer, ";\n");
}

static void print_routine(Printer *printer, int number)
{
    const Routine *routine = &printer->net->routines[number];
    if (routine->pure) {
        put(printer, "data_t f%d(data_t k) { return %t; }\n", number, routine->body);
        return;
    }
    put(printer, "void f%d(data_t %sk) { ", number, routine->by_reference ? "&" : "");
    print_statement(printer, routine->body);
    put(printer, "}\n");
}

static void print_declarations(Printer *printer, int owner)
{
    const Net *net = printer->net;
    for (int i = 0; i < net->symbol_count; i++)
        for (int twin = 0; net->symbols[i].owner == owner && twin <= net->twins; twin++)
            if (twin == 0 || net->symbols[i].sort == SORT_CLOCK)
                print_declaration(printer, i, twin);
    for (int i = 0; i < net->routine_count; i++)
        if (net->routines[i].owner == owner)
            print_routine(printer, i);
}

/* An array that is all at one level goes by its name, as people write it. */
static void list_channels_at(const Net *net, int number, int level, GPtrArray *names)
{
    const int *levels = &net->levels[net->symbols[number].first_cell];
    int size = net_shape_size(net, net->symbols[number].shape);
    if (levels[0] == level && memcmp(levels, levels + 1, (size - 1) * sizeof *levels) == 0) {
        g_ptr_array_add(names, g_strdup_printf("c%d", number));
        return;
    }
    for (int offset = 0; offset < size; offset++)
        if (levels[offset] == level)
            g_ptr_array_add(names, net_cell_name(net, number, 0, offset));
}

static void print_channel_priorities(Printer *printer)
{
    const Net *net = printer->net;
    const char *separator = "chan priority ";
    for (int level = -TOP; level <= TOP; level++) {
        g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
        if (level == 0)
            g_ptr_array_add(names, g_strdup("default"));
        for (int i = 0; level != 0 && i < net->symbol_count; i++)
            if (net->symbols[i].sort == SORT_CHANNEL)
                list_channels_at(net, i, level, names);
        for (guint i = 0; i < names->len; i++) {
            put(printer, "%s%s", i ? ", " : separator, names->pdata[i]);
            separator = " < ";
        }
    }
    put(printer, ";\n");
}

static void print_places_of_kind(Printer *printer, const Automaton *automaton, PlaceKind kind,
                                 const char *keyword)
{
    bool any = false;
    for (int i = 0; i < automaton->place_count; i++) {
        if (automaton->places[i].kind == kind) {
            put(printer, "%s L%d", any ? "," : keyword, i);
            any = true;
        }
    }
    put(printer, any ? ";\n" : "");
}

static void print_arc(Printer *printer, const Arc *arc)
{
    put(printer, "\n    L%d -> L%d { ", arc->from, arc->to);
    if (arc->select != SHAPE_SINGLE)
        put(printer, "select s : %s; ", shape_types[arc->select]);
    if (arc->guard)
        put(printer, "guard %t; ", arc->guard);
    if (arc->channel)
        put(printer, "sync %t%s; ", arc->channel, arc->sends ? "!" : "?");
    if (arc->update)
        put(printer, "assign %t; ", arc->update);
    put(printer, "}");
}

static void print_automaton(Printer *printer, int number)
{
    const Automaton *automaton = &printer->net->automata[number];
    put(printer, "process P%d(%s) {\n", number, automaton->family ? "const id_t id" : "");
    print_declarations(printer, number);
    for (int i = 0; i < automaton->place_count; i++) {
        const Term *invariant = automaton->places[i].invariant;
        put(printer, invariant ? "%s L%d { %t }" : "%s L%d", i ? "," : "state", i, invariant);
    }
    put(printer, ";\n");
    print_places_of_kind(printer, automaton, PLACE_COMMITTED, "commit");
    print_places_of_kind(printer, automaton, PLACE_URGENT, "urgent");
    put(printer, "init L0;\n");
    for (int i = 0; i < automaton->arc_count; i++) {
        put(printer, i ? "," : "trans");
        print_arc(printer, &automaton->arcs[i]);
    }
    put(printer, automaton->arc_count ? ";\n}\n" : "}\n");
}

char *net_text(const Net *net)
{
    Printer printer = {net, g_string_new(NULL), false, ", "};
    put(&printer, "typedef int[0,%d] data_t;\ntypedef int[%d,%d] id_t;\n", TOP, net->first_id,
        net->first_id + net->id_count - 1);
    print_declarations(&printer, GLOBAL);
    if (net_has_channel_priorities(net))
        print_channel_priorities(&printer);
    for (int i = 0; i < net->automaton_count; i++)
        print_automaton(&printer, i);
    put(&printer, "system P0");
    for (int i = 1; i < net->automaton_count; i++) {
        bool higher = net->automata[i].priority > net->automata[i - 1].priority;
        put(&printer, "%s P%d", higher ? " <" : ",", i);
    }
    put(&printer, ";\n");
    return g_string_free(printer.out, FALSE);
}

char *question_text(const Net *net, const Question *question)
{
    static const char *const forms[] = {
        [ASK_POSSIBLY] = "E<> %t",
        [ASK_INVARIANTLY] = "A[] %t",
        [ASK_POTENTIALLY_ALWAYS] = "E[] %t",
        [ASK_EVENTUALLY] = "A<> %t",
        [ASK_LEADS_TO] = "%o --> %o",
        [ASK_SUP] = "sup",
        [ASK_INF] = "inf",
        [ASK_BOUNDS] = "bounds",
        [ASK_SURVEY] = "// every location and edge",
    };
    Printer printer = {net, g_string_new(NULL), true, NULL};
    const char *in_ltl = question->conclusion ? "ltl: G ({%t} -> F {%t})" : "ltl: F {%t}";
    put(&printer, question->as_ltl ? in_ltl : forms[question->kind], question->predicate,
        question->conclusion);
    if (question->measure_count > 0 && question->predicate)
        put(&printer, "{%t}", question->predicate);
    for (int i = 0; i < question->measure_count; i++)
        put(&printer, "%s %t", i ? "," : ":", question->measures[i]);
    return g_string_free(printer.out, FALSE);
}

char *net_cell_name(const Net *net, int symbol, int member, int offset)
{
    Shape shape = net->symbols[symbol].shape;
    Term index = {.value = net_shape_first(net, shape) + offset};
    Term id = {.value = net->first_id + member};
    Printer printer = {net, g_string_new(NULL), true, NULL};
    print_term(&printer,
               &(Term){TERM_SYMBOL, symbol, shape == SHAPE_SINGLE ? NULL : &index, &id, NULL});
    return g_string_free(printer.out, FALSE);
}
