/* The workspace: all that the IDE knows, and nothing of how it is shown. It holds the open models,
 * the message log and the background jobs. It never blocks; a front end drives it like this:
 *
 *   count = workspace_descriptors(workspace, fds + 1, WORKSPACE_MOST_DESCRIPTORS);
 *   poll(fds, count + 1, workspace_timeout(workspace));      fds[0] is the terminal
 *   workspace_dispatch(workspace);
 *   ... run commands for the keys; present commands_take_finished ...
 *   if (workspace_take_changes(workspace)) redraw */
#pragma once

#include "tui/workspace/row.h"

#include <poll.h>

typedef struct Workspace Workspace;
typedef struct Model Model;

/* The [check] section of $XDG_CONFIG_HOME/tazone/settings.ini. */
typedef struct {
    unsigned debounce_ms; /* from the last edit to the start of the reachability check */
    double reach_seconds; /* how long that check may take */
    uint64_t reach_bytes; /* and how much memory; 0 leaves that to the machine */
    bool automatic;       /* whether it starts unasked */
    bool ascii;           /* not from the file: whether drawings keep to ASCII */
    bool speech;          /* from [access]: whether signs are said in words */
    bool reader;          /* not from the file: whether the screen is in reader mode */
} WorkspaceSettings;

typedef enum {
    CHANGED_MODELS = 1 << 0,    /* which are open, which is current, or a path or saved state */
    CHANGED_DOCUMENT = 1 << 1,  /* the current model's content */
    CHANGED_SELECTION = 1 << 2, /* or the open component, or the current query */
    CHANGED_DIAGNOSTICS = 1 << 3,
    CHANGED_MARKS = 1 << 4,
    CHANGED_RESULTS = 1 << 5, /* of queries, their progress included */
    CHANGED_TRACE = 1 << 6,   /* the trace or the position in it */
    CHANGED_LOG = 1 << 7,
} WorkspaceChange;

/* Reads the user's settings; a mistake in them goes to the log. No model is open yet. */
Workspace *workspace_new(void);
/* Stops every job. Saves nothing. */
void workspace_free(Workspace *workspace);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Workspace, workspace_free)
WorkspaceSettings *workspace_settings(Workspace *workspace);

/* Opens the model and makes it current, or only the latter if it is open already. A path that does
 * not exist yet, or NULL, starts a new model. The workspace owns the result. */
Model *workspace_open(Workspace *workspace, const char *path, GError **error);
/* Closes it without saving. Closing the last one leaves a new, empty model open. */
void workspace_close(Workspace *workspace, Model *model);
void workspace_switch(Workspace *workspace, Model *model);
/* Never NULL once a model has been opened. */
Model *workspace_current(const Workspace *workspace);
/* Of Model, in the order of opening. */
const GPtrArray *workspace_models(const Workspace *workspace);

enum { WORKSPACE_MOST_DESCRIPTORS = 24 };
/* Fills in what to wait for, and returns how many. */
unsigned workspace_descriptors(const Workspace *workspace, struct pollfd *fds, unsigned room);
/* Milliseconds until workspace_dispatch has work even if nothing arrives; -1 when idle. */
int workspace_timeout(const Workspace *workspace);
/* Reads what the jobs have sent and starts those that are due. Harmless at any time. */
void workspace_dispatch(Workspace *workspace);
/* The WorkspaceChange bits gathered since the last call. */
unsigned workspace_take_changes(Workspace *workspace);
/* Looks whether an open file has changed on disk or is open elsewhere, and says so in the log,
 * once. It costs a few system calls for each model; commands_run calls it. */
void workspace_notice_disk(Workspace *workspace);
/* From now on, dispatching does so too when a file changes; there is always a descriptor then. */
void workspace_watch_disk(Workspace *workspace);
/* For a hang-up: leaves the journal of each modified model behind, to be offered when that model is
 * next opened. Only workspace_free may follow. */
void workspace_rescue(Workspace *workspace);

/* Of Row, oldest first: what commands answered, and what happened unasked. */
const GPtrArray *workspace_log(const Workspace *workspace);
Row *workspace_say(Workspace *workspace, Tone tone, const char *format, ...) G_GNUC_PRINTF(3, 4);
