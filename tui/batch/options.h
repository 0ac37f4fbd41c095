/* The command line's options. Each is declared once, for parsing, --help, the manual page and
 * completion. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* What an option applies to. */
typedef enum {
    FOR_IDE = 1 << 0,
    FOR_VERIFY = 1 << 1,
    FOR_REACH = 1 << 2,
    FOR_CHECK = 1 << 3,
    FOR_DRAW = 1 << 4,
    FOR_CONVERT = 1 << 5,
    FOR_TRACE = 1 << 6,
    FOR_REPORT = 1 << 7,
    FOR_QUERIES = FOR_VERIFY | FOR_TRACE | FOR_REPORT,
    FOR_FSM = 1 << 8,
    FOR_TESTS = 1 << 9,
    FOR_LOG = 1 << 10,
    FOR_SCHEDULE = 1 << 11,
    FOR_TESTING = FOR_TESTS | FOR_LOG | FOR_SCHEDULE,
    FOR_PATTERN = 1 << 12,
    FOR_MERGE = 1 << 13,
    FOR_RESULTS = FOR_VERIFY | FOR_MERGE,
    FOR_MANUAL = 1 << 14,
    FOR_ALL = (1 << 15) - 1,
} Audience;

/* Texts are borrowed from the arguments. Lists of texts end with NULL. */
typedef struct {
    bool reader, speech, mouse, no_line_editing;
    bool help, version, plain, ascii, json, uppaal, instances, declarations;
    const char *theme, *keys, *component, *format, *detail, *output, *show;
    GPtrArray *formulas, *only, *overrides, *operands;
    GPtrArray *sut;
    const char *cover, *goal, *template, *start, *unit, *tolerance;
    bool fastest;
    const char *expect, *results, *csv, *junit;
    double model_seconds; /* 0 is no limit */
    bool watch, no_progress;
    GString *search; /* the search settings that were given, for search_options_apply */
} Options;

typedef enum { OPTION_FLAG, OPTION_TEXT, OPTION_LIST, OPTION_SECONDS, OPTION_SEARCH } OptionKind;

typedef struct {
    const char *name;
    char letter;
    const char *value; /* as usage shows it; choices are separated by | */
    unsigned audience;
    OptionKind kind;
    size_t offset; /* in Options */
    const char *help;
} Option;

Options *options_new(void);
void options_free(Options *options);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Options, options_free)

/* argv[0] is skipped. `command` is the name to use in messages. */
bool options_parse(Options *options, Audience audience, const char *command, int argc, char **argv,
                   GError **error);
/* Of Option: those that apply. The caller frees the array. */
GArray *options_of(Audience audience);
void options_print_help(Audience audience);
