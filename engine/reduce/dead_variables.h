/* Forgets the value of a variable wherever no process can read it before it is overwritten. States
 * that differ only there behave alike, errors included, so this preserves every query. */
#pragma once

#include "engine/step/plan.h"

/* Fills in Plan.always_live and each Spot's `live`. */
void plan_dead_variables(Plan *plan);
