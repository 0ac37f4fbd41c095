/* A model on disk: UPPAAL XML, XTA or an H-UPPAAL project folder, with its companion files.
 * docs/formats.md says what is read and kept.
 *
 * A ModelFile owns its document and remembers the bytes that it was read from, so that a save
 * changes only what was edited. Reading never judges labels: a model with errors opens and saves,
 * and a reference that the file leaves dangling is NO_ELEMENT.
 *
 * The message of a GError from here is whole: "FILE:LINE:COLUMN: error: ...", or "FILE: error: ..."
 * where there is no line. It is UTF-8, but may quote the file, control characters and all. */
#pragma once

#include "core/model/diagnostic.h"

#define FORMAT_ERROR (format_error_quark())
GQuark format_error_quark(void);
typedef enum {
    FORMAT_ERROR_MISSING,    /* nothing has that name */
    FORMAT_ERROR_IO,         /* it cannot be read or written */
    FORMAT_ERROR_INVALID,    /* it is no model, or the model cannot be written in that format */
    FORMAT_ERROR_NEEDS_FLAT, /* a project must be flattened to become XML or XTA */
    FORMAT_ERROR_UNFINISHED, /* a save could neither go on nor be taken back; see intent.h */
    FORMAT_ERROR_CONFLICT    /* saving would overwrite what somebody else wrote */
} FormatError;

typedef enum { FORMAT_XML, FORMAT_XTA, FORMAT_PROJECT } Format;
/* A folder, or a new name without extension, is a project; .xta and .ta are XTA; the rest XML. */
Format format_of_path(const char *path);

typedef struct ModelFile ModelFile;

ModelFile *model_file_open(const char *path, GError **error);
/* For an editor: also opens an XTA file with a process whose outline has a mistake. That process
 * stays text in the declarations or the system section, where it is an error. */
ModelFile *model_file_open_to_mend(const char *path, GError **error);
/* The message for the first such mistake in what was last read or written, or NULL. Borrowed. */
const char *model_file_damage(const ModelFile *file);
/* A new model, or a new project, that is not on disk yet. `path` may be NULL. */
ModelFile *model_file_new(const char *path);
/* Takes a document that was built in memory, such as a flattened project. It has no path. */
ModelFile *model_file_adopt(Document *document);
void model_file_free(ModelFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ModelFile, model_file_free)

/* The same pointer for the whole life of the file. */
Document *model_file_document(const ModelFile *file);
/* NULL until a new model is given one. */
const char *model_file_path(const ModelFile *file);

typedef enum {
    SAVE_CAREFULLY, /* FORMAT_ERROR_CONFLICT rather than overwrite what we have not read */
    SAVE_OVERWRITING
} SaveMode;

/* Saves to `path` in the format that it names, and that is the file's path from then on; NULL
 * means the present path. On any failure but FORMAT_ERROR_UNFINISHED every old file is whole. If
 * `notes` is not NULL, a sentence (for g_free) is added for each kind of thing that the format
 * cannot hold. */
bool model_file_save(ModelFile *file, const char *path, SaveMode mode, GPtrArray *notes,
                     GError **error);
/* Whether any of its files differs from what was last read or written. Cheap enough to poll. */
bool model_file_changed_on_disk(const ModelFile *file);

typedef struct {
    const char *path;      /* borrowed until the next save */
    unsigned line, column; /* from 1; the column counts characters */
} FilePosition;

/* Where the span starts on disk, in the model's file or a companion. For FIELD_COUNT, or a field
 * that is absent or has been edited since the last save, where its element is. False, with line and
 * column 0, if nothing is on disk. */
bool model_file_locate(ModelFile *file, Span span, FilePosition *position);

/* Adds an error wherever UPPAAL would refuse the file for the way that it is written, such as XML
 * elements out of order, although the model is beyond doubt. Adds nothing after a save. */
void model_file_faults(const ModelFile *file, GPtrArray *diagnostics);
/* Likewise for patterns that it holds as such, where UPPAAL has a query that says the same. */
void model_file_find_unfiled_patterns(const ModelFile *file, GPtrArray *diagnostics);

/* Replaces the document's queries by those of a .q file, as "verify MODEL FILE.q" needs; spans in
 * them are located in that file. This goes past the history. */
bool model_file_use_queries(ModelFile *file, const char *path, GError **error);
