/* What a front end needs in order to welcome and teach: the greeting, the tutorial and the topics
 * of the help. */
#pragma once

#include "tui/commands/commands.h"

/* What to present at the start: whether to recover edits, or without a model the start menu; or
 * NULL. */
Reply *commands_greeting(Commands *commands);

/* The step of the tutorial that is to be done. Both texts are NULL outside the tutorial. */
typedef struct {
    char *text; /* its number, and what to do and why */
    char *line; /* the command line that comes next; a front end says how to give it */
} Lesson;

/* Passes over the steps that are done. Call it after commands and dispatches. */
Lesson tutorial_follow(Commands *commands);
void lesson_clear(Lesson *lesson);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Lesson, lesson_clear)

enum { SIGN_COLUMNS = 14 };
/* The rows of a topic such as "signs", under its title; NULL if there is no such topic. */
Reply *help_topic(Workspace *workspace, const char *name);
/* Under `heading`, a row for each topic that mentions `word`, which may be NULL. Its choice shows
 * it. */
void help_add_topics(GPtrArray *rows, const char *heading, const char *word);
