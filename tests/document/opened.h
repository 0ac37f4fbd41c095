/* A model that a test has open, with its history. Any failure fails the test. */
#pragma once

#include "core/edit/edit.h"
#include "core/format/file.h"
#include "tests/support/files.h"
#include "tests/support/test.h"

typedef struct {
    ModelFile *file;
    Document *document;
    History *history;
} Opened;

Opened open_model(const char *path);
void opened_clear(Opened *opened);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Opened, opened_clear)

/* The one element of that name; "model" is the model. */
const Element *named(const Opened *opened, const char *name);
const char *text_of(const Opened *opened, const char *name, Field field);
/* One revision that sets one field. */
void set_text(const Opened *opened, const char *name, Field field, const char *text);
void delete_named(const Opened *opened, const char *name);
/* NULL saves in place. */
void save_model(const Opened *opened, const char *path);
void undo_all(const Opened *opened);

/* Every field of every element, without ElementIds. With `as_saved`, also without what the format
 * is documented not to keep. The caller frees it. */
char *model_outline(const Opened *opened, bool as_saved);
/* The names and bytes of the files in a folder, for the caller to free. */
GBytes *folder_contents(const char *folder);
/* The file must hold `original` with `old`, which occurs once in that, replaced by `new`. */
void assert_replaced(const char *path, const char *original, const char *old, const char *new);

/* A test whose state is a Scratch. */
#define SCRATCH_TEST(name) cmocka_unit_test_setup_teardown(name, scratch_set_up, scratch_tear_down)
int scratch_set_up(void **state);
int scratch_tear_down(void **state);
