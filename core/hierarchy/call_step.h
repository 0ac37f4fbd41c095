/* What a generated edge does in a call. docs/hierarchy.md tells the whole sequence. */
#pragma once

typedef enum {
    CALL_NONE, /* the edge is drawn */

    /* The caller's. */
    CALL_START,
    CALL_WAIT,     /* hears that a member has finished, while others have not */
    CALL_COMPLETE, /* hears that the last member has finished */
    CALL_RETURN,

    /* A member's. */
    CALL_BEGIN,  /* from idle to its initial location */
    CALL_FINISH, /* into its final location, after the drawn edge that leads there */
    CALL_REST,   /* from its final location to idle */
} CallStep;
