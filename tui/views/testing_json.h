/* Suites, checked logs and schedules as JSON, from which all their other forms are made. Each key
 * of a list's items is always there, if only as null, so that a template can tell a misspelt one.
 * docs/test-generation.md lists them. */
#pragma once

#include "engine/testgen/conformance.h"
#include "engine/testgen/suite.h"

#include <jansson.h>

enum { TESTING_JSON_VERSION = 1 };

/* Each adds its keys to the object. */
void json_add_suite(json_t *object, const Document *document, const Network *network,
                    const Suite *suite);
void json_add_conformance(json_t *object, const Conformance *conformance);
/* The trace may be NULL. */
void json_add_schedule(json_t *object, const Network *network, const Trace *trace, bool is_fastest);
