/* What the integer operators mean. Constant folding and the engine share it, so they agree. */
#pragma once

#include "core/lang/tree.h"

/* Computes `a op b`, or `op a`, modulo 2^32. Returns NULL, or what went wrong in words. */
const char *arithmetic_apply(Operator op, int32_t a, int32_t b, int32_t *result);
