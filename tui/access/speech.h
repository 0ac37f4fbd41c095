/* Words for the signs that a screen reader would skip: "sends go", "x at least 3". It rewords
 * finished lines, so it serves every command without their knowing. Text between backquotes is
 * something to type, and stays as it is. */
#pragma once

#include "tui/workspace/workspace.h"

typedef struct Speech Speech;

/* For the current model, whose names tell "go!" from "quit!" and "a-b" from "add-edge". NULL unless
 * the user has asked for speech. */
Speech *speech_new(Workspace *workspace);
void speech_free(Speech *speech);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Speech, speech_free)

/* With NULL as `speech`, the text as it is. The caller frees the result. */
char *speech_words(const Speech *speech, const char *text);
/* The row's text from byte `start` on, without the tag that repeats a component's colour, which
 * says nothing to a listener. The caller frees it. */
char *speech_untagged(const Row *row, size_t start);
