/* A workspace with its commands, for tests that work through the command table. */
#pragma once

#include "tests/support/files.h"
#include "tui/commands/commands.h"

/* A model whose search outlasts any test. P.Odd is unreachable, and ENDLESS_QUERY holds. */
extern const char ENDLESS_MODEL[], ENDLESS_QUERY[];

typedef struct {
    Scratch *scratch;
    Workspace *workspace;
    Commands *commands;
    const char *path; /* of the copy that is open */
    GString *said;    /* the last reply: its title and rows, a line each */
} Desk;

/* Points the XDG folders into a scratch folder. Call it first in main, and free the result last. */
Scratch *desk_isolate(void);

/* Opens a copy of a file of the source tree, or with NULL a new model. */
Desk *desk_new(const char *source);
/* Opens XTA text, as m.xta. */
Desk *desk_from_xta(const char *text);
void desk_free(Desk *desk);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Desk, desk_free)

Model *desk_model(const Desk *desk);
ElementId desk_element(const Desk *desk, const char *name);
const char *desk_text(const Desk *desk, const char *element, Field field);

/* Runs a command line, and waits for its job if it starts one. The caller frees the reply. */
Reply *desk_reply(Desk *desk, const char *line);
/* The same, and keeps what it said. */
ReplyKind desk_try(Desk *desk, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Runs each line; the test fails unless all succeed. Returns what the last one said. */
const char *desk_do(Desk *desk, const char *lines);
/* The same for lines that are made as by printf. */
const char *desk_do_format(Desk *desk, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* The test fails unless the command does. Returns what it said. */
const char *desk_refuses(Desk *desk, const char *line);
/* One turn of the event loop. False if there is nothing to wait for. */
bool desk_turn(Desk *desk);
/* Runs the event loop until the workspace is idle. */
void desk_settle(Desk *desk);
