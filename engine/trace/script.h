/* A run by names, apart from any network: what a saved trace holds. Playing it on a network, which
 * may have been edited since, shows how far it still fits. */
#pragma once

#include "engine/trace/simulator.h"

/* Names are as element_name gives them. `selected` may be NULL. */
typedef struct {
    const char *process, *edge, *from, *to, *selected;
} ScriptMove;

typedef struct {
    Duration delay;
    unsigned first_move, move_count;
    const char *changes; /* "a = 1, b = 2", in order; NULL if they are not known */
} ScriptStep;

typedef struct {
    GArray *steps; /* of ScriptStep */
    GArray *moves; /* of ScriptMove */
    GStringChunk *texts;
    TraceEnding ending;
    uint32_t cycle_start;
} Script;

Script *script_new(void);
void script_free(Script *script);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Script, script_free)
/* Both copy the texts. A move belongs to the last step. `changes` holds a text such as "len = 2"
 * for each value that the step changes, in any order; it may be NULL. */
void script_add_step(Script *script, Duration delay, GPtrArray *changes);
void script_add_move(Script *script, ScriptMove move);
/* Elements get the names that they have in `document`, or else those in `original`. */
Script *script_of_trace(const Trace *trace, const Document *original, const Document *document);

/* As ScriptStep.changes. The caller frees it. */
char *script_changes_of(const Trace *trace, const TraceStep *step);

/* Owns its texts. Positions count the script's steps from 1; 0 is none. */
typedef struct {
    unsigned misfit; /* the step that cannot be taken */
    char *why;
    bool untimely; /* only its delay is wrong */
    unsigned first_retimed;
    unsigned first_different; /* the first step that changes other values than it did */
    char *difference;
} Playback;

void playback_clear(Playback *playback);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Playback, playback_clear)

/* Takes the steps from the simulator's present state on, which must not be silent. With `retime`,
 * a delay that does not fit gives way to the nearest that does. */
Playback script_play(const Script *script, Simulator *simulator, bool retime);
/* In place of simulator_finish. If all was played, the trace ends as the script does, as far as
 * that is still true. */
Trace *script_finish(const Script *script, Simulator *simulator, const Playback *playback);
