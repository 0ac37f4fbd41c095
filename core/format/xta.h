/* UPPAAL's XTA format and its subset TA. Queries are in a .q file and positions in a .ugi file. */
#pragma once

#include "core/format/annotation.h"
#include "core/format/reading.h"
#include "core/format/xta_tokens.h"

/* What a save starts from when the model has never been XTA. */
extern const char xta_skeleton[];

bool xta_read(Reading *reading, GError **error);
bool xta_write(const Saving *saving, GError **error);
/* XTA has no quoting, so a broken label can spoil the outline. These refuse such a save: the first
 * before it is written, the second by what was read back. */
bool xta_check_texts(const Saving *saving, GError **error);
bool xta_check_written(const Saving *saving, const Document *written, GError **error);

/* What the reader leaves for the writer, as Place.syntax. */

typedef struct {
    ElementId element;
    Range range;
    size_t separator; /* the comma or semicolon after it */
} XtaEntry;

typedef enum {
    LIST_STATES,
    LIST_BRANCHPOINTS,
    LIST_COMMITTED,
    LIST_URGENT,
    LIST_INIT,
    LIST_TRANSITIONS,
    LIST_KIND_COUNT
} XtaListKind;
extern const char *const xta_list_keywords[LIST_KIND_COUNT];

typedef struct {
    XtaListKind kind;
    Range keyword;
    GArray *entries; /* of XtaEntry; never empty */
} XtaList;

typedef struct {
    GArray *lists; /* of XtaList, in file order */
} XtaProcess;

enum { XTA_LABEL_COUNT = 5 };
typedef struct {
    const char *keyword;
    Field field;
} XtaLabel;
extern const XtaLabel xta_labels[XTA_LABEL_COUNT];

/* A state, branch point or transition. */
typedef struct {
    Range name;   /* of a transition, its target */
    Range source; /* empty, at the arrow, if it is that of the transition before */
    Range arrow;
    Range braces;                  /* empty, after the name, if there are none */
    Range annotation;              /* empty, after the item, if there is none */
    Range labels[XTA_LABEL_COUNT]; /* from keyword to semicolon; zero if absent */
    bool irregular;                /* a label is repeated or lacks its semicolon */
} XtaItem;

#define XTA_ANNOTATED                                                                              \
    (FIELD_BIT(FIELD_FORBIDDEN) | FIELD_BIT(FIELD_COMMENT) | FIELD_BIT(FIELD_COLOUR))

/* Cuts the `query { }` blocks at the end of the file off the tokens. The caller frees the list. */
GArray *xta_take_query_blocks(Tokens *tokens);
void xta_read_query_blocks(Reading *reading, Source *source, const GArray *blocks);
/* True if the blocks still hold the model's queries; otherwise it removes any that there are. */
bool xta_settle_query_blocks(const Saving *saving, Source *source);

bool xta_at_process(const Tokens *tokens);
/* On failure the document is as before. */
bool xta_read_process(Reading *reading, Tokens *tokens, GError **error);
/* Adds the range without the blank lines around it. */
void xta_append_block(Passage *passage, Range range);
/* The text without comments and white space, for the caller to free. */
char *xta_code(const char *text);
/* The text without the white space around it, and with a line end if it ends in a // comment. */
char *xta_closed(const char *text);
/* Splices a state or transition that was read; `inherited` is the source that one without its own
 * would have. */
void xta_update_item(const Saving *saving, const Element *element, const char *inherited);
/* A new one's text, for the caller to free. */
char *xta_item_text(const Document *document, const Element *element);
