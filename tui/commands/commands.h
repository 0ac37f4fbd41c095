/* The one table of commands. Keys, the palette, help, completion and the manual derive from it, so
 * a feature is written once. A command line is a name and its arguments, separated by blanks; the
 * last argument takes the rest of the line as it stands. */
#pragma once

#include "tui/commands/reply.h"
#include "tui/workspace/model.h"

typedef struct Commands Commands;
struct Diagram;

/* Decides what completion offers. */
typedef enum {
    ARGUMENT_TEXT,
    ARGUMENT_CODE, /* a line of one of the model's texts, with its indentation */
    ARGUMENT_NUMBER,
    ARGUMENT_CHOICE,   /* one of `choices` */
    ARGUMENT_PROPERTY, /* of the selection, such as guard */
    ARGUMENT_VALUE,    /* for the property that the previous argument names */
    ARGUMENT_NODE,     /* a location, or another end of an edge, in the open component */
    ARGUMENT_ELEMENT,  /* a node or an edge of the open component */
    ARGUMENT_COMPONENT,
    ARGUMENT_PROCESSES, /* components or their processes, with commas between */
    ARGUMENT_ANYWHERE,  /* a component or a location of any component */
    ARGUMENT_SYMBOL,    /* a declared name */
    ARGUMENT_TEXT_NAME, /* one of the model's texts: globals, system, ... */
    ARGUMENT_FORMULA,
    ARGUMENT_PATTERN,   /* the name of a kind of pattern, or its words */
    ARGUMENT_CONDITION, /* what the braces of a pattern hold */
    ARGUMENT_PATH,
    ARGUMENT_FILE,  /* a path to read that is no model */
    ARGUMENT_MODEL, /* one of the open ones */
    ARGUMENT_COMMAND,
} ArgumentKind;

typedef struct {
    const char *name; /* as usage shows it: NAME; NULL after the last argument */
    ArgumentKind kind;
    bool optional;
    const char *choices; /* separated by | */
} Argument;

/* The panels in which a key applies. A panel's own key wins over one for KEYS_ANYWHERE. While the
 * user types in a text, only KEYS_TEXT applies. */
typedef enum {
    KEYS_CANVAS = 1 << 0,
    KEYS_PROJECT = 1 << 1,
    KEYS_QUERIES = 1 << 2,
    KEYS_TRACE = 1 << 3,
    KEYS_TEXT = 1 << 4,
    KEYS_ANYWHERE = 1 << 5,
    KEYS_CHART = 1 << 6,
} KeyScope;

/* A default key. If `arguments` ends in a blank, or leaves a required argument out, the front end
 * asks for the rest: commands_prompt says when, and with what. */
typedef struct {
    const char *key;       /* a, A, C-s, Enter, Space, Delete, Backspace, Left, Home, ... */
    unsigned scopes;       /* KeyScope bits */
    const char *arguments; /* or NULL */
    const char *hint;      /* a word or two if the key bar should show it; else NULL */
} DefaultKey;

enum { MOST_ARGUMENTS = 3, MOST_KEYS = 12 };

typedef struct {
    Commands *commands;
    Workspace *workspace;
    Model *model;
    const char *arguments[MOST_ARGUMENTS]; /* NULL where an optional one was left out */
    void *data;                            /* of the group that the command is in */
} Call;

typedef struct {
    const char *name;
    const char *help; /* one line, starting with a verb */
    Argument arguments[MOST_ARGUMENTS];
    DefaultKey keys[MOST_KEYS]; /* up to the first without a key */
    /* Why it cannot run now, or NULL if it can. It does not look at the arguments. May be NULL. */
    const char *(*disabled)(const Call *call);
    Reply *(*run)(const Call *call);
    /* What a prompt offers for the arguments that the call lacks, for the caller to free; or NULL.
     * An offer makes a key ask even for an optional argument. May be NULL. */
    char *(*suggest)(const Call *call);
    /* NULL, or what it is doing while it takes long. `run` is then called in a job, where it only
     * reads the model, and edits a draft: see draft_begin. */
    const char *slow;
} Command;

typedef struct {
    const char *title;
    const Command *commands;
    unsigned count;
    void *data;
} CommandGroup;

/* Borrows the workspace, in which a model must be open. Holds the clipboard. */
Commands *commands_new(Workspace *workspace);
void commands_free(Commands *commands);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Commands, commands_free)
Workspace *commands_workspace(const Commands *commands);
/* Adds a front end's own commands, such as zoom. The group is copied; its table is borrowed. */
void commands_add_group(Commands *commands, const CommandGroup *group);
/* Lets the selection move as in the picture that the user sees. `shown` may return NULL. */
void commands_follow_canvas(Commands *commands, const struct Diagram *(*shown)(void *data),
                            void *data);

/* Of CommandGroup. */
const GArray *commands_groups(const Commands *commands);
/* The command that the line starts with, or NULL. */
const Command *commands_find(const Commands *commands, const char *line);
/* What is wrong with the arguments that such a line has so far, or NULL. The caller frees it. */
char *commands_argument_fault(const Commands *commands, const char *line);
const char *commands_why_disabled(Commands *commands, const Command *command);
/* "add-edge FROM TO". The caller frees it. */
char *command_usage(const Command *command);
/* Its default keys: "d, Delete (canvas)"; "" if it has none. The caller frees it. */
char *command_keys(const Command *command);

/* An element, what is special about it and its labels, in words. The caller frees it. */
char *describe_in_a_line(const Model *model, const Element *element);

/* Never NULL; the caller frees the reply. */
Reply *commands_run(Commands *commands, const char *line);
/* What Enter on a row does: runs its command, or jumps to its place. */
Reply *commands_choose(Commands *commands, const Row *row);
/* The reply to an earlier REPLY_JOB whose work has ended, or NULL. Ask after each dispatch. */
Reply *commands_take_finished(Commands *commands);
bool commands_are_waiting(const Commands *commands);
/* How much longer what is typed ahead should wait for the last command; or 0. */
int commands_hold_milliseconds(const Commands *commands);

/* NULL if a key's command line can run as it is. Otherwise the line to put into the prompt, with a
 * suggestion where there is one, such as the old name. The caller frees it. */
char *commands_prompt(Commands *commands, const char *line);
/* The argument that is being typed at the end of the line, or NULL. */
const Argument *commands_argument_at_end(const Commands *commands, const char *line);
/* Of Row: what may replace the line from byte *start on. A row's `command` is the replacement, its
 * text is for show, and its place is the element meant, if any. The caller frees the array. */
GPtrArray *commands_complete(Commands *commands, const char *line, size_t *start);
