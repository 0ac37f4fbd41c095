/* A flat model, made so many times as large. The caller frees the result. */
#pragma once

#include "core/model/document.h"

/* Copies of the whole side by side, with names of their own: globals, components, processes and
 * queries. */
Document *enlarge_by_copies(const Document *original, int factor);
/* Each component holds copies of its automaton, joined by an edge between their initial locations.
 */
Document *enlarge_automata(const Document *original, int factor);
