/* What a command answers. It never prints, prompts or waits: front ends present this instead. */
#pragma once

#include "tui/workspace/row.h"

typedef enum {
    REPLY_DONE,     /* no rows, or a few that fit a status line; they are in the log too */
    REPLY_FAILED,   /* likewise; nothing has changed */
    REPLY_LIST,     /* rows to read or to choose from, under a title */
    REPLY_QUESTION, /* the title asks; each row is an answer, and choosing it runs its command, if
                       it has one. The answers start with different letters; the last backs out */
    REPLY_JOB,      /* work has begun; the real reply will come from commands_take_finished */
    REPLY_QUIT,
} ReplyKind;

typedef struct {
    ReplyKind kind;
    char *title;     /* list and question; else NULL */
    GPtrArray *rows; /* of Row; never NULL */
    /* Where the user's attention should go, unless its element is NO_ELEMENT. For a whole element
     * that is its panel: the canvas, or the queries. For a text, an editor with the caret there. */
    Span focus;
    bool shown_in_panels; /* the panels show the same, so a screen need not show the rows */
    /* Of a list, or NULL: its one component draws what the rows say, for a screen to show. */
    Document *picture;
    unsigned said_count; /* except for this many rows at the start, which it does show */
    unsigned start;      /* of a list: the row that a cursor should start on, if not 0 */
    bool logged;         /* for a command that passes on the reply of another */
} Reply;

Reply *reply_new(ReplyKind kind);
Reply *reply_done(const char *format, ...) G_GNUC_PRINTF(1, 2);
Reply *reply_failed(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* These two take the title; add the rows afterwards. */
Reply *reply_list(const char *format, ...) G_GNUC_PRINTF(1, 2);
Reply *reply_question(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* A failure. Frees the error. */
Reply *reply_error(GError *error);
/* Adds a row whose choice runs the command, unless that is NULL, with the argument, if any. */
void reply_offer(Reply *reply, const char *text, const char *command, const char *argument);
/* Adds each sentence as a warning, and returns the reply. */
Reply *reply_with_notes(Reply *reply, const GPtrArray *notes);
void reply_free(Reply *reply);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reply, reply_free)
