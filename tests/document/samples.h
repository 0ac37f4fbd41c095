/* Small models that use the odd corners of each format. */
#pragma once

#include "tests/support/files.h"

extern const char sample_xml[], sample_compact_xml[], sample_xta[], sample_ugi[], sample_queries[];
extern const char sample_main_json[], sample_lamp_json[], sample_queries_json[];

/* As scratch_write, for a file that may exist. */
const char *write_afresh(Scratch *scratch, const char *name, const char *text);

/* Each returns the model's path, inside the scratch folder's "model". */
const char *write_sample_xml(Scratch *scratch);
/* With sample_queries beside it. */
const char *write_sample_compact_xml(Scratch *scratch);
const char *write_sample_xta(Scratch *scratch);
const char *write_sample_project(Scratch *scratch);
