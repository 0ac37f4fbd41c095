/* A place in the state graph, and what lies around it in words. */
#pragma once

#include "tui/views/atlas.h"
#include "tui/workspace/row.h"

typedef struct {
    Atlas *atlas;     /* owned */
    AtlasNode focus;  /* its view is the one that is shown */
    AtlasNode marked; /* the node that was chosen last, whose counterparts the other views mark */
    uint32_t current; /* the stepper's state, or NO_STATE */
    unsigned position;
} Browser;

/* Takes the atlas, and starts at the initial state. */
Browser *browser_new(Atlas *atlas);
void browser_free(Browser *browser);

/* Goes to the node, in its view, and unfolds around it. */
void browser_go(Browser *browser, AtlasNode node);
/* Goes to where the trace is at this position, in the view that is shown. */
void browser_follow(Browser *browser, unsigned position);
/* Shows that view, at a counterpart of the node that was chosen last. */
void browser_show(Browser *browser, StatesView view);
/* As atlas_define, then shows that view. */
bool browser_define(Browser *browser, StatesView view, const char *names, GError **error);

/* "all states around s3: 14 known, 9 folded". The caller frees it. */
char *browser_title(const Browser *browser);

typedef enum { BRANCHES_NONE, BRANCHES_ASCII, BRANCHES_UNICODE } Branches;
/* The focus, what leads to it, two levels of what follows, its values and its counterparts.
 * Choosing a node's row goes there. `focus_row` may be NULL. The caller frees the array of Row. */
GPtrArray *browser_rows(const Browser *browser, Branches branches, unsigned *focus_row);
