/* A model's latest assignment of each kind. Each is about the revision that it was given for, and
 * stays until the next of its kind has ended without being refused or cancelled. */
#pragma once

#include "tui/workspace/model.h"
#include "tui/workspace/testing/assignment.h"

/* Takes what it owns, and cancels the one before. */
void model_assign(Model *model, Assignment assignment);
bool model_assignment_is_running(const Model *model, AssignedKind kind);
/* The latest, if it was refused or cancelled; else NULL. */
const Assignment *model_failed_assignment(const Model *model, AssignedKind kind);
/* NULL if there is none. */
const Assignment *model_assignment(const Model *model, AssignedKind kind);
bool model_assignment_is_outdated(const Model *model, AssignedKind kind);
/* Puts one of its traces into the stepper. */
void model_load_assigned(Model *model, AssignedKind kind, unsigned index, const char *title);
