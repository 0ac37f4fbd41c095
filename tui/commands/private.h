/* What the files of tui/commands share. Each file with commands holds one group of the table. */
#pragma once

#include "core/edit/edit.h"
#include "core/model/names.h"
#include "core/network/network.h"
#include "tui/commands/commands.h"
#include "tui/workspace/editing.h"

typedef struct Tutorial Tutorial;

struct Commands {
    Workspace *workspace;
    GArray *groups;
    const Command *last_run;
    Tutorial *tutorial; /* NULL unless it is running */
    GPtrArray *waiting;
    int64_t hold_until; /* see commands_hold_milliseconds */
    History *draft;     /* only ever set in a job */
    Clipping *clipboard;
    const struct Diagram *(*shown)(void *data);
    void *shown_data;
    ElementId pivot; /* the node whose edges the selection is going round */
};

extern const CommandGroup NAVIGATION_COMMANDS, GRAPH_COMMANDS, CLIPBOARD_COMMANDS,
    PROPERTY_COMMANDS, COMPONENT_COMMANDS, TEXT_COMMANDS, SEARCH_COMMANDS, SYMBOL_COMMANDS,
    ANALYSIS_COMMANDS, QUERY_COMMANDS, TRACE_COMMANDS, TRACE_VIEW_COMMANDS, TRACE_SEARCH_COMMANDS,
    SIMULATION_COMMANDS, FILE_COMMANDS, EXCHANGE_COMMANDS, DESCRIBE_COMMANDS, HELP_COMMANDS;
extern const CommandGroup RECOVERY_COMMANDS, START_COMMANDS;
extern const CommandGroup INSTANCE_COMMANDS, RESTRUCTURING_COMMANDS, FLATTENING_COMMANDS;
extern const CommandGroup CHART_COMMANDS, STATE_COMMANDS, RUN_COMMANDS;
extern const CommandGroup TESTING_COMMANDS;
extern const CommandGroup PATTERN_COMMANDS;
extern const CommandGroup WARNING_COMMANDS, COMMUNICATION_COMMANDS;
extern const CommandGroup FINITE_STATE_COMMANDS, FINITE_STATE_CHECK_COMMANDS;
#define DEFINE_GROUP(name, title, table)                                                           \
    const CommandGroup name = {title, table, G_N_ELEMENTS(table), NULL}

/* In the order of Heading. */
#define DIRECTIONS "right|down|left|up"

/* Lines (line.c) */

typedef struct {
    const Command *command; /* NULL if the first word names none */
    const CommandGroup *group;
    char *name;
    char *arguments[MOST_ARGUMENTS]; /* NULL where nothing was typed */
    bool surplus;                    /* text follows a command that takes no arguments */
    int last;                        /* the argument that the line ends in; -1 in the name */
    size_t last_start;               /* where that starts */
} ParsedLine;

ParsedLine line_parse(const Commands *commands, const char *line);
void line_clear(ParsedLine *parsed);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ParsedLine, line_clear)
Call line_call(Commands *commands, const ParsedLine *parsed);
/* NULL if the arguments fit the command. */
Reply *line_objection(const ParsedLine *parsed);

/* Waiting for jobs (commands.c) */

/* What a waiting command was asked about. Each command uses the members that it needs. */
typedef struct {
    ElementId element;
    unsigned choice;
    const char *text; /* or NULL */
    GArray *queries;  /* of ElementId; or NULL */
    unsigned stage;   /* for an attempt to note how far it has got */
} Wanted;

/* Returns the reply once the results are there, and NULL until then. */
typedef Reply *(*Attempt)(Model *model, Wanted *wanted);
/* The attempt's reply now, or else a REPLY_JOB that says `doing`. It takes the place of an equal
 * attempt that is still waiting. `wanted` is copied, and may be NULL. */
Reply *reply_when_ready(const Call *call, Attempt attempt, const Wanted *wanted, const char *doing);
/* Long work says what it is doing, and the keys must not seem dead meanwhile. */
typedef enum { HOLD_FOR_LONG_WORK = 1, HOLD_FOR_SHORT_WORK = 10 } HoldSeconds;
/* Makes what is typed ahead wait for the job that has just been started. */
void hold_keys(Commands *commands, HoldSeconds most);
/* Before a model is closed. */
void commands_forget_model(Commands *commands, const Model *model);

/* Slow commands (aside.c) */

Reply *run_aside(const Command *command, const Call *call);
/* For a slow command, once: a copy of the model with an open step. Unless the command fails, its
 * changes become one undo step of the model, and the selection goes to the reply's focus. */
History *draft_begin(const Call *call);

/* What the checks have found (analysis.c) */

/* For an Attempt. False while the model is being checked, or after setting *failure. */
bool model_is_valid(Model *model, Reply **failure);
/* The location or edge that the first argument names, or else the selected one. */
const Element *find_marked(const Call *call, Reply **failure);
void offer_more_time(Reply *reply);
extern const CommandGroup PATH_COMMANDS, READY_QUERY_COMMANDS, PAST_COMMANDS;

/* What commands act on (targets.c) */

/* For Command.disabled. */
const char *needs_component(const Call *call);
const char *needs_selection(const Call *call);
const char *needs_location(const Call *call);
const char *needs_edge(const Call *call);
const char *needs_query(const Call *call);
const char *needs_trace(const Call *call);

const Element *element_of(const Model *model, ElementId id);
const Element *edge_end(const Model *model, const Element *edge, Field end);
bool model_is_project(const Model *model);
/* The caller frees these three. */
char *name_in(const Model *model, ElementId id);
/* Of ElementId: what is picked, or else what is selected. */
GArray *chosen_elements(const Model *model);
/* The element's name, or "3 elements". */
char *name_of_several(const Model *model, const GArray *elements);

/* Each returns NULL after setting *failure, which lists the candidates if there are several. */
const Element *find_element(const Model *model, const char *name, Reply **failure);
const Element *find_node(const Model *model, const char *name, Reply **failure);
const Element *find_component(const Document *document, const char *name, Reply **failure);
/* Without a name, the one that is open. */
const Element *find_component_or_open(const Model *model, const char *name, Reply **failure);
/* The model as it would run now, which the caller frees; it fails with the first error. */
Network *network_of(const Model *model, Reply **failure);
/* The query of this number; with NULL, the current one (queries.c). */
const Element *find_query(const Model *model, const char *number, Reply **failure);

/* "VERB NAME", with the focus on the element, which it selects. */
Reply *reply_about(Model *model, const char *verb, ElementId id);

/* Files that commands write (writing.c) */

/* A path as typed, with a leading ~/ spelt out. The caller frees it. */
char *path_from_argument(const char *argument);
/* Asks whether to overwrite the file, and offers the command `insisting` for that. */
Reply *reply_taken(const char *path, const char *insisting, const char *arguments);
/* Runs `write`, or asks so if the call's last argument names a file. */
Reply *reply_unless_taken(const Call *call, const char *insisting, Reply *(*write)(const Call *));
/* Writes an export to the path that the user typed. */
Reply *reply_writing(const char *argument, const char *text);

/* Adds a node to the open component. Needs an open step (graph.c). */
ElementId add_beside_selection(History *history, const Model *model, ElementKind kind,
                               const char *name);

/* Properties (properties.c) */

/* The element and field that a property's name means now; false if nothing at hand has it. */
bool property_locate(const Model *model, const char *name, Span *place);
/* The names that property_locate takes now. The caller frees the array, but not the names. */
GPtrArray *property_names(const Model *model);
/* Its values, separated by |; NULL if it takes any text. */
const char *property_choices(const char *name);
/* Whether it may have several lines. */
bool property_is_text(const char *name);
/* A row for each property that is set and that describe_briefly leaves out. */
void property_add_rows(GPtrArray *rows, const Element *element);

/* Words (describe.c) */

/* One row: the element's name, what is special about it, and its labels. */
Row *describe_briefly(GPtrArray *rows, const Model *model, const Element *element);

/* Edits that were left behind (recovering.c) */

/* A row for each, whose choice recovers it. */
void recovery_add_rows(GPtrArray *rows);
/* Whether to recover those of the model; NULL if there are none. */
Reply *recovery_question(const Model *model);

/* Starting (files.c, start.c, tutorial.c) */

/* Opens or starts a model, in the place of a blank one. */
Reply *files_open(const Call *call, const char *path, const char *verb);
/* The two joined, with a number between them if that is taken. The caller frees it. */
char *unused_path(const Workspace *workspace, const char *stem, const char *extension);
Reply *tutorial_run(const Call *call);

/* Places (search.c) */

/* A row that names the place and quotes its line. */
void search_add_hit(GPtrArray *rows, const Document *document, Span hit);
/* Of Row: the components and nodes whose full name holds `part`. The caller frees the array. */
GPtrArray *search_names(const Document *document, const char *part);
/* Says the place, and puts the focus there. */
Reply *reply_at(Model *model, Span place);

/* Completion of names in code (symbols.c) */

/* Adds what may follow `typed`, a piece of that field, and returns where in it the word starts. */
size_t symbols_complete(Model *model, Span field, const char *typed, GPtrArray *rows);
