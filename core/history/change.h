/* The three primitive changes. Each holds enough to be undone, and can be written down. */
#pragma once

#include "core/model/document.h"

#include <jansson.h>

/* An element is inserted empty and is emptied before it is removed, so the two are inverses. */
typedef enum { CHANGE_INSERT, CHANGE_REMOVE, CHANGE_SET } ChangeKind;

typedef struct {
    ChangeKind kind;
    ElementId element;
    ElementKind element_kind; /* insert, remove */
    ElementId parent;         /* insert, remove */
    unsigned index;           /* insert, remove */
    Field field;              /* set */
    char *before, *after;     /* set; owned */
} Change;

void change_clear(Change *change);
void change_apply(const Change *change, Document *document);
void change_revert(const Change *change, Document *document);
/* Whether the document is in the state that the change starts from. Ask this of a change that was
 * read from disk. */
bool change_fits(const Change *change, const Document *document);
/* Whether every reference leads to an element of the right kind and component, or nowhere. Ask this
 * after a whole edit that was read from disk. */
bool references_fit(const Document *document);

/* A JSON array that spells kinds and fields by name. Whoever stores it states this version. */
enum { CHANGE_FORMAT_VERSION = 1 };
json_t *change_to_json(const Change *change);
/* False if `json` is no change. */
bool change_from_json(json_t *json, Change *change);

typedef enum { WITH_QUERIES, WITHOUT_QUERIES } QueryChoice;

/* The changes that build the document, with its ids, from an empty one. */
json_t *document_to_json(const Document *document, QueryChoice queries);
/* The caller frees the document; NULL if `json` is no such list. */
Document *document_from_json(json_t *json);
