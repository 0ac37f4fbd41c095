/* What the files of the line mode share. */
#pragma once

#include "tui/access/news.h"
#include "tui/plain/line_editor.h"

typedef struct {
    Commands *commands;
    Workspace *workspace;
    bool terminal;

    int signals; /* a signalfd */
    GString *input;
    LineEditor *editor; /* NULL on a pipe, or if the user wants none */
    bool input_ended, interrupted, hung_up;

    bool quit, failed;
    unsigned log_said;
    News *news;
    GPtrArray *unsaid;  /* of Row: news that waits for a moment when nothing is half typed */
    bool at_prompt;     /* rather than at a question, which news must not interrupt */
    GPtrArray *choices; /* of Row: the last list that had rows to choose from, or NULL */
    char *lesson_said;
} Dialogue;

/* input.c */

void input_open(Dialogue *dialogue, bool line_editing);
void input_close(Dialogue *dialogue);
/* One turn of the event loop, of at most `most_ms` unless that is negative. */
void input_turn(Dialogue *dialogue, bool wants_input, int most_ms);
/* NULL at the end of the input. Without an editor, `typed` is shown and cannot be changed. The
 * caller frees the line. */
char *input_read_line(Dialogue *dialogue, const char *prompt, const char *typed);
/* Adds to `unsaid`, and returns whether there is anything to say, there or in the log. */
bool input_gather_news(Dialogue *dialogue);
