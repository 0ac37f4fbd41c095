/* The bytes of all the files that make up one model. A member's name is MEMBER_MODEL or a
 * companion's extension; in a project it is the file's name. */
#pragma once

#include "core/format/file.h"

#define MEMBER_MODEL ""
#define MEMBER_QUERIES ".q"
#define MEMBER_LAYOUT ".ugi"

typedef struct {
    char *path;
    Format format;
    GHashTable *members; /* name -> GBytes */
} Bundle;

Bundle *bundle_new(const char *path, Format format);
void bundle_free(Bundle *bundle);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Bundle, bundle_free)
/* Takes the bytes; returns whether there were any. */
bool bundle_add(Bundle *bundle, const char *name, GBytes *bytes);
/* Borrowed; NULL if there is no such member. */
GBytes *bundle_get(const Bundle *bundle, const char *name);
/* The names in order. The caller frees the array. */
GPtrArray *bundle_names(const Bundle *bundle);
/* The same, and then those that only `other` (or NULL) has. */
GPtrArray *bundle_names_with(const Bundle *bundle, const Bundle *other);
bool bundle_equal(const Bundle *a, const Bundle *b);
/* A companion has its extension in capitals if only that file exists. */
char *bundle_member_path(const Bundle *bundle, const char *name);

/* Reads the model's file with the companions that exist, or a folder's .json files. */
Bundle *bundle_read(const char *path, Format format, GError **error);
/* Fails if bundle_read would refuse these files for their size. */
bool bundle_check_size(const Bundle *bundle, GError **error);
/* A string that changes when any of the files that bundle_read would read does. */
char *bundle_stamp(const Bundle *bundle);
/* Reads a regular file of at most MAX_FILE_MIB. */
GBytes *read_whole_file(const char *path, GError **error);
