/* Why a predicate has its value in a simulator's present state, part by part. */
#pragma once

#include "engine/trace/probes.h"
#include "engine/trace/remark.h"

/* Adds the probes that reasons_give needs. */
void reasons_prepare(Probes *probes, const Expr *predicate);
/* A Remark for each part, with its truth and the values that it reads. The parts that decide the
 * whole are taken apart in turn. `formula` is the text that the predicate's spans point into. */
void reasons_give(const Probes *probes, Simulator *simulator, const char *formula,
                  const Expr *predicate, unsigned depth, GArray *remarks);
/* A Remark on the steps at which the condition holds: those whose uint64_t in `truths` has the bit.
 */
void reasons_tell_history(const char *formula, const Expr *condition, const GArray *truths,
                          unsigned bit, GArray *remarks);
