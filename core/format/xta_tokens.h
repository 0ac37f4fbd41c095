/* An XTA file as a row of the grammar's tokens. The reader finds the automata's outline in that row
 * and not in a full syntax tree, so that a mistake inside a label or declaration stays there. */
#pragma once

#include "core/format/source.h"

typedef struct {
    const Source *source;
    GArray *ranges; /* of Range, without comments; the last is empty, at the end of the file */
    unsigned next;
} Tokens;

bool tokens_open(Tokens *tokens, const Source *source, GError **error);
void tokens_clear(Tokens *tokens);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tokens, tokens_clear)

/* `ahead` counts from the next token; -1 is the one that was last taken. */
Range token_range(const Tokens *tokens, int ahead);
bool token_is(const Tokens *tokens, int ahead, const char *text);
bool token_is_name(const Tokens *tokens, int ahead);
bool tokens_ended(const Tokens *tokens);
/* Takes `text`, which may be several signs, if it comes next. */
bool tokens_accept(Tokens *tokens, const char *text);
/* Takes any token; returns 1 for an opening brace, -1 for a closing one, else 0. */
int tokens_skip(Tokens *tokens);
/* Sets "expected WHAT, but found ..." and returns false. */
bool tokens_fail(const Tokens *tokens, const char *what, GError **error);
