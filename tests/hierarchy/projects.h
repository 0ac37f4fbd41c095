/* Projects for tests, and what the checker says of them. */
#pragma once

#include "tests/shell/desk.h"
#include "tests/support/test.h"

/* A new project, in the desk's scratch folder, after these commands. */
Desk *desk_with_project(const char *commands);
/* A copy of a project of the source tree. */
Desk *desk_with_copy(const char *folder);
/* A flat model from XTA text, with queries that are given one a line. */
Desk *desk_with_xta(const char *text, const char *queries);

/* Callers free these. Each message on a line, as "error: MESSAGE [FULL NAME]". */
char *messages_of(const Document *document);
/* The answer to each query, with blanks between: "satisfied not-satisfied <=5". */
char *answers_of(const Document *document);

/* Fails unless the project and its flat copy both give these answers. */
#define assert_answers(desk, expected) check_answers(desk, expected, __FILE__, __LINE__)
void check_answers(const Desk *desk, const char *expected, const char *file, int line);
