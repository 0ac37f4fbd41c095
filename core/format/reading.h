/* A document as it was read from a bundle, with the place of each element and field. Reading the
 * same bytes always gives the same ElementIds, which is how a save tells what was edited. */
#pragma once

#include "core/format/bundle.h"
#include "core/format/passage.h"

typedef struct {
    Source *source; /* NULL if the element was not read from a file */
    Range range;
    void *syntax; /* the reader's own record of the element, for its writer */
} Place;

typedef struct {
    const Bundle *bundle;
    Document *document;
    GHashTable *sources;  /* member name -> Source, for the members that are in use */
    GHashTable *passages; /* element and field -> Passage */
    GArray *places;       /* of Place, by ElementId */
    GHashTable *syntax;   /* record -> its GDestroyNotify */
    void *queries_syntax; /* as Place.syntax, for a project's list of queries */
    GError *damage;       /* the first mistake that made the reader keep a process as text */
} Reading;

/* Borrows the bundle and takes the document. */
Reading *reading_new(const Bundle *bundle, Document *document);
void reading_free(Reading *reading);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reading, reading_free)

/* Decodes a member, and counts it as in use. */
Source *reading_open(Reading *reading, const char *member, GError **error);
/* The same for MEMBER_MODEL, which must not be empty. */
Source *reading_open_model(Reading *reading, GError **error);
/* The member's source if it is in use, else one with the given text: what a save starts from. */
Source *reading_source_or(Reading *reading, const char *member, const char *text);
/* A new bundle of the members in use. A .q file beside a model with its own queries, or foreign
 * JSON in a project, is none of them. */
Bundle *reading_members(const Reading *reading);
/* Returns `record`, which lasts as long as the reading. */
void *reading_keep(Reading *reading, void *record, GDestroyNotify free_function);

ElementId reading_add(Reading *reading, ElementKind kind, ElementId parent, Place place);
void reading_set_place(Reading *reading, ElementId id, Place place);
Place reading_place(const Reading *reading, ElementId id);
/* Sets the field to the passage's text, and takes the passage. */
void reading_set(Reading *reading, ElementId id, Field field, Passage *passage);
/* For a field whose text is no longer what the file spells there. */
void reading_forget_passage(Reading *reading, ElementId id, Field field);
/* NULL if the field was not read from one. */
const Passage *reading_passage(const Reading *reading, ElementId id, Field field);
/* `span` is in the reading's document. Without `in_field`, only its element counts. */
bool reading_locate(const Reading *reading, Span span, bool in_field, FilePosition *position);

/* What a format's writer is given, and fills. */
typedef struct {
    Reading *base; /* of the bytes to splice; its document is the state before all edits */
    const Document *document;
    Bundle *output;
    GPtrArray *notes; /* may be NULL */
} Saving;

/* The element as it was read; NULL if it is new to this file. */
const Element *saving_before(const Saving *saving, const Element *element);
/* Adds the sentence unless it is there. */
void saving_note(const Saving *saving, const char *sentence);
/* Adds the spliced source to the output. */
bool saving_emit(const Saving *saving, const char *member, Source *source, GError **error);
