/* The tutorial's script. A step is judged by the model, so any way of doing it counts. */
#pragma once

#include "core/model/document.h"

typedef enum {
    GOAL_EXISTS,   /* the subject does */
    GOAL_HAS,      /* its field holds `wanted`, blanks aside */
    GOAL_LACKS,    /* it does not */
    GOAL_ASKED,    /* the step's command has been run, and the subject is known unreachable */
    GOAL_OPEN,     /* the subject is the open component */
    GOAL_QUERY,    /* some query's formula holds `wanted` */
    GOAL_ANSWERED, /* that query has a current answer, and a trace is loaded */
    GOAL_END_OF_TRACE
} Goal;

/* In names, $fork and $join stand for the first such node of the open component. */
typedef struct {
    const char *text;
    const char *selection; /* what `line` acts on, or NULL */
    const char *line;
    Goal goal;
    const char *subject;
    Field field;
    const char *wanted;
    const char *component;        /* that must be open; NULL is Main */
    const char *stem, *extension; /* of a new model that this step starts, or NULL */
} TutorialStep;

extern const TutorialStep TUTORIAL_STEPS[];
extern const unsigned TUTORIAL_STEP_COUNT;
