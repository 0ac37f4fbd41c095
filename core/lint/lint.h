/* Warnings that need no search: things that are legal, but are rarely meant. docs/warnings.md says
 * when each is given and when it is held back. */
#pragma once

#include "core/model/diagnostic.h"
#include "core/network/network.h"

typedef struct {
    Rule rule;
    Span span;
    char *message;
    /* What it is about, by its name inside `owner`, which is the model or a component. */
    char *subject;
    ElementId owner;
    Span declaration; /* of the subject; for an edge, the same as `span` */
} Warning;

/* Of Warning: those that no comment silences, by their place in the model. The network is the
 * document's. The caller frees the array, which owns its items. */
GPtrArray *lint_warnings(const Document *document, const Network *network);
/* The same with those too that reading the model and its queries gives. */
GPtrArray *lint_every_warning(const Document *document, const Network *network);
/* For a list of Diagnostic from reading a model or a formula: drops the warnings that a comment
 * silences, and makes the others say their names. */
void lint_sift(const Document *document, GPtrArray *diagnostics);
/* Adds lint_warnings to a list of Diagnostic. */
void lint_check(const Document *document, const Network *network, GPtrArray *diagnostics);
