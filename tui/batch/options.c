#include "tui/batch/options.h"

#include "tui/views/export.h"
#include "tui/workspace/drawing.h"
#include "tui/workspace/search_options.h"
#include "tui/workspace/testing/assignment.h"

#include <getopt.h>
#include <stdio.h>
#include <string.h>

#define FLAG(member) OPTION_FLAG, offsetof(Options, member)
#define TEXT(member) OPTION_TEXT, offsetof(Options, member)
#define LIST(member) OPTION_LIST, offsetof(Options, member)
#define SECONDS(member) OPTION_SECONDS, offsetof(Options, member)

static const Option OPTIONS[] = {
    {"plain", 0, NULL, FOR_IDE, FLAG(plain), "work line by line, on a terminal or a pipe"},
    {"reader", 0, NULL, FOR_IDE, FLAG(reader), "for a screen reader: one panel, and no drawings"},
    {"speech", 0, NULL, FOR_IDE | FOR_PATTERN, FLAG(speech), "say signs in words: x at least 3"},
    {"no-line-editing", 0, NULL, FOR_IDE, FLAG(no_line_editing),
     "no history or completion with --plain"},
    {"mouse", 0, NULL, FOR_IDE, FLAG(mouse), "let the mouse select and scroll"},
    {"theme", 0, "NAME", FOR_IDE, TEXT(theme), "use this theme"},
    {"keys", 0, "NAME", FOR_IDE, TEXT(keys), "use this key map: default, vi, emacs or a file"},
    {"query", 'q', "FORMULA", FOR_QUERIES, LIST(formulas), "run this formula instead; repeatable"},
    {"only", 0, "N[,N...]", FOR_QUERIES, LIST(only), "run only these queries"},
    {"set", 0, "NAME=VALUE", FOR_QUERIES | FOR_REACH | FOR_CHECK | FOR_TESTING, LIST(overrides),
     "override a global constant; repeatable"},
    {"uppaal", 0, NULL, FOR_CHECK, FLAG(uppaal), "also report what only tazone accepts"},
    {"instances", 0, NULL, FOR_REACH, FLAG(instances), "also say if only some instances get there"},
    {"json", 0, NULL, FOR_RESULTS | FOR_REACH | FOR_CHECK | FOR_TESTING | FOR_FSM | FOR_PATTERN,
     FLAG(json), "print one JSON object per line"},
    {"expect", 0, "FILE", FOR_RESULTS, TEXT(expect), "compare with the verdicts in this file"},
    {"csv", 0, "FILE", FOR_RESULTS, TEXT(csv),
     "write a model-by-query table; - is standard output"},
    {"junit", 0, "FILE", FOR_RESULTS, TEXT(junit), "write JUnit XML"},
    {"results", 0, "FILE", FOR_RESULTS, TEXT(results), "write all results, for merge or --expect"},
    {"model-time-limit", 0, "SECONDS", FOR_QUERIES, SECONDS(model_seconds),
     "give up on a model after this long (default: never)"},
    {"watch", 0, NULL, FOR_VERIFY | FOR_REACH | FOR_CHECK, FLAG(watch),
     "run again whenever a file changes"},
    {"no-progress", 0, NULL, FOR_QUERIES | FOR_REACH | FOR_CHECK | FOR_TESTING, FLAG(no_progress),
     "draw no line of progress on a terminal"},
    {"component", 0, "NAME", FOR_DRAW, TEXT(component), "draw only this component"},
    {"format", 0, DRAWING_FORMATS, FOR_DRAW, TEXT(format), "draw in this format"},
    {"detail", 0, DRAWING_DETAILS, FOR_DRAW, TEXT(detail),
     "how much a text drawing shows (default: full)"},
    {"declarations", 0, NULL, FOR_DRAW, FLAG(declarations), "add the component's declarations"},
    {"output", 'o', "DIR", FOR_DRAW, TEXT(output), "write a file for each component there"},
    {"format", 0, TRACE_FORMATS, FOR_TRACE, TEXT(format), "write this (default: chart)"},
    {"show", 0, "NAME[,NAME...]", FOR_TRACE, TEXT(show),
     "only these processes and values; for dot, merge states by them"},
    {"sut", 0, "NAME[,NAME...]", FOR_TESTS | FOR_LOG, LIST(sut),
     "the processes under test; channels here are the only ones seen"},
    {"cover", 0, COVERAGES, FOR_TESTS, TEXT(cover), "cover these (default: edges)"},
    {"goal", 0, "PREDICATE", FOR_TESTS | FOR_SCHEDULE, TEXT(goal),
     "reach a state where this holds"},
    {"fastest", 0, NULL, FOR_TESTS, FLAG(fastest), "take the least time, not the fewest steps"},
    {"start", 0, "TIME", FOR_LOG, TEXT(start), "the log's time when the model starts, or first"},
    {"unit", 0, "LENGTH", FOR_LOG, TEXT(unit), "one unit of the model's time, in the log's"},
    {"tolerance", 0, "LENGTH", FOR_LOG, TEXT(tolerance), "how far the log's times may be off"},
    {"template", 0, "FILE", FOR_TESTING, TEXT(template), "write the result as this template says"},
    {"output", 'o', "FILE", FOR_TRACE | FOR_REPORT | FOR_TESTING, TEXT(output),
     "write to this file"},
    {"output", 'o', "FILE", FOR_FSM, TEXT(output), "save the model with the new components there"},
    {"ascii", 0, NULL, FOR_ALL, FLAG(ascii), "draw with ASCII only"},
    {"help", 'h', NULL, FOR_ALL, FLAG(help), "print this help"},
    {"version", 0, NULL, FOR_ALL, FLAG(version), "print the version"},
};

/* getopt_long tells long options by a number that no letter has. */
enum { FIRST_LONG_CODE = 256 };

static bool has_option(const GArray *all, const char *name)
{
    for (unsigned i = 0; i < all->len; i++)
        if (strcmp(g_array_index(all, Option, i).name, name) == 0)
            return true;
    return false;
}

/* Sub-commands may give one name different meanings, so those of `audience` come first. */
static GArray *all_options(Audience audience)
{
    GArray *all = g_array_new(FALSE, FALSE, sizeof(Option));
    for (const SearchOption *search = SEARCH_OPTIONS; search->name; search++) {
        Option option = {.name = search->name,
                         .value = search->value,
                         .audience =
                             FOR_QUERIES | (search->for_reach ? FOR_REACH | FOR_TESTING : 0),
                         .kind = OPTION_SEARCH,
                         .help = search->help};
        g_array_append_val(all, option);
    }
    for (int own = 1; own >= 0; own--)
        for (const Option *option = OPTIONS; option < OPTIONS + G_N_ELEMENTS(OPTIONS); option++)
            if ((option->audience & audience) ? own : !own && !has_option(all, option->name))
                g_array_append_vals(all, option, 1);
    return all;
}

Options *options_new(void)
{
    Options *options = g_new0(Options, 1);
    options->formulas = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    options->only = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    options->overrides = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    options->operands = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    options->sut = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    options->search = g_string_new(NULL);
    return options;
}

void options_free(Options *options)
{
    g_ptr_array_unref(options->formulas);
    g_ptr_array_unref(options->only);
    g_ptr_array_unref(options->overrides);
    g_ptr_array_unref(options->operands);
    g_ptr_array_unref(options->sut);
    g_string_free(options->search, TRUE);
    g_free(options);
}

#define refuse(error, ...)                                                                         \
    (g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, __VA_ARGS__), false)

static bool store(Options *options, const Option *option, char *value, GError **error)
{
    SearchSettings trial = {0};
    if (!option->value) {
        G_STRUCT_MEMBER(bool, options, option->offset) = true;
        return true;
    }
    switch (option->kind) {
    case OPTION_FLAG:
        break;
    case OPTION_TEXT:
        if (strchr(option->value, '|') && choice_index(option->value, value) < 0)
            return refuse(error, "--%s takes %s, not \"%s\"", option->name, option->value, value);
        G_STRUCT_MEMBER(const char *, options, option->offset) = value;
        break;
    case OPTION_LIST:
        if (strchr(option->value, '=') && !strchr(value, '='))
            return refuse(error, "--%s takes %s, not \"%s\"", option->name, option->value, value);
        g_ptr_array_add(G_STRUCT_MEMBER(GPtrArray *, options, option->offset), value);
        break;
    case OPTION_SECONDS:
        if (!search_option_set(&trial, "time-limit", value, NULL))
            return refuse(error, "--%s takes a number of seconds, not \"%s\"", option->name, value);
        G_STRUCT_MEMBER(double, options, option->offset) = trial.seconds;
        break;
    case OPTION_SEARCH:
        if (!search_option_set(&trial, option->name, value, error)) {
            g_prefix_error(error, "--");
            return false;
        }
        g_string_append_printf(options->search, " %s=%s", option->name, g_strchug(value));
        break;
    }
    return true;
}

static const Option *option_with_code(const GArray *all, int code)
{
    for (unsigned i = 0; i < all->len; i++) {
        const Option *option = &g_array_index(all, Option, i);
        if (code == FIRST_LONG_CODE + (int)i || (option->letter && code == option->letter))
            return option;
    }
    return NULL;
}

bool options_parse(Options *options, Audience audience, const char *command, int argc, char **argv,
                   GError **error)
{
    g_autoptr(GArray) all = all_options(audience);
    g_autoptr(GArray) longs = g_array_new(TRUE, FALSE, sizeof(struct option));
    g_autoptr(GString) letters = g_string_new(":");
    for (unsigned i = 0; i < all->len; i++) {
        const Option *option = &g_array_index(all, Option, i);
        struct option entry = {option->name, option->value ? required_argument : no_argument, NULL,
                               FIRST_LONG_CODE + (int)i};
        g_array_append_val(longs, entry);
        if (option->letter)
            g_string_append_printf(letters, "%c%s", option->letter, option->value ? ":" : "");
    }
    for (int code;
         (code = getopt_long(argc, argv, letters->str, (void *)longs->data, NULL)) != -1;) {
        const Option *option = option_with_code(all, code);
        if (code == ':')
            return refuse(error, "%s needs a value", argv[optind - 1]);
        if (!option && optopt > 0 && optopt < FIRST_LONG_CODE)
            return refuse(error, "there is no option -%c", optopt);
        if (!option)
            return refuse(error, "there is no option %s", argv[optind - 1]);
        if (!(option->audience & audience))
            return refuse(error, "--%s does not apply to %s", option->name, command);
        if (!store(options, option, optarg, error))
            return false;
    }
    for (int i = optind; i < argc; i++)
        g_ptr_array_add(options->operands, argv[i]);
    return true;
}

GArray *options_of(Audience audience)
{
    GArray *all = all_options(audience);
    for (unsigned i = all->len; i-- > 0;)
        if (!(g_array_index(all, Option, i).audience & audience))
            g_array_remove_index(all, i);
    return all;
}

void options_print_help(Audience audience)
{
    enum { HELP_COLUMN = 24 };
    g_autoptr(GArray) all = options_of(audience);
    puts("\nOptions:");
    for (unsigned i = 0; i < all->len; i++) {
        const Option *option = &g_array_index(all, Option, i);
        int width = printf("  ");
        if (option->letter)
            width += printf("-%c, ", option->letter);
        width += printf("--%s", option->name);
        if (option->value)
            width += printf(" %s", option->value);
        if (width >= HELP_COLUMN - 1) {
            putchar('\n');
            width = 0;
        }
        printf("%*s%s\n", HELP_COLUMN - width, "", option->help);
    }
}
