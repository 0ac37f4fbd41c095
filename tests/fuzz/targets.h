/* What the fuzzer tries. A target takes any bytes, and aborts if the product breaks a promise.
 * Where it needs several files, a form feed stands between two. */
#pragma once

#include "tests/support/files.h"
#include "tests/support/models.h"

typedef void FuzzFunction(GBytes *input);

typedef struct {
    const char *name;
    FuzzFunction *run;
} FuzzTarget;

/* The last has no name. */
extern const FuzzTarget fuzz_targets[];

/* The user's folders are in here from the first call until fuzz_leave_home. */
Scratch *fuzz_home(void);
void fuzz_leave_home(void);
/* Writes a file of the home folder, which owns the path. */
const char *fuzz_file(const char *name, GBytes *bytes);
/* Of GBytes; at least one. The caller frees the array. */
GPtrArray *fuzz_parts(GBytes *input);

typedef struct {
    Document *document;
    Network *network;
} FuzzModel;

/* Of the source tree. It stays loaded until the program ends. */
void fuzz_load_once(FuzzModel *model, const char *path);

/* models.c */
FuzzFunction fuzz_xml, fuzz_xta, fuzz_project, fuzz_compiler;
/* user_files.c */
FuzzFunction fuzz_journal, fuzz_trace, fuzz_settings;
/* testing.c */
FuzzFunction fuzz_log, fuzz_template;
/* results.c */
FuzzFunction fuzz_results;
/* keys.c */
FuzzFunction fuzz_keys;
