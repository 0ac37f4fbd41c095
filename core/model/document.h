/* The document: a tree of elements whose properties are all text, so that a broken model still
 * opens, draws and saves, and every edit is one of three primitives that can be written down.
 *
 *   model -> components and queries;  component -> nodes (locations, ...) and edges
 *
 * The document owns its elements and their text. A pointer to either lasts until the next change;
 * an ElementId is never reused. Readers build a document with the functions here; after that,
 * changes go through core/history. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef uint32_t ElementId;
enum { NO_ELEMENT = 0, MODEL_ELEMENT = 1 };

typedef enum {
    ELEMENT_MODEL,
    ELEMENT_COMPONENT,
    ELEMENT_QUERY,
    ELEMENT_LOCATION,
    ELEMENT_BRANCHPOINT,
    ELEMENT_INSTANCE,
    ELEMENT_FORK,
    ELEMENT_JOIN,
    ELEMENT_EDGE,
    ELEMENT_KIND_COUNT
} ElementKind;

/* An absent field is "". A reference is an ElementId in decimal; a flag is "" or "yes". */
typedef enum {
    FIELD_NAME,          /* component, instance, location (in a project: its nickname) */
    FIELD_FILE_ID,       /* node, edge: the id that the file knows it by, such as id7 or L3 */
    FIELD_DECLARATIONS,  /* model, component */
    FIELD_INSTANTIATION, /* model: the section that older files have before the system section */
    FIELD_SYSTEM,        /* model */
    FIELD_HIERARCHICAL,  /* model: flag; a project, whose processes come from FIELD_MAIN */
    FIELD_MAIN,          /* model: reference */
    FIELD_IMMEDIATE,     /* model: flag; in a project, a finished call returns without delay */
    FIELD_CHARTS,        /* model: the names of its sequence charts, one a line; only kept */
    FIELD_PARAMETERS,    /* component */
    FIELD_INITIAL,       /* component: reference */
    FIELD_FINAL,         /* component: reference */
    FIELD_EXCLUDED,      /* component: flag; left out of the reachability check */
    FIELD_INVARIANT,     /* location */
    FIELD_RATE,          /* location: the exponential rate of statistical models */
    FIELD_URGENCY,       /* location: "", "urgent" or "committed" */
    FIELD_FORBIDDEN,     /* location: flag; meant to be unreachable */
    FIELD_COMPONENT,     /* instance: the name of its component */
    FIELD_ARGUMENTS,     /* instance */
    FIELD_SOURCE,        /* edge: reference */
    FIELD_TARGET,        /* edge: reference */
    FIELD_SELECT,        /* edge */
    FIELD_GUARD,         /* edge */
    FIELD_SYNC,          /* edge */
    FIELD_UPDATE,        /* edge */
    FIELD_PROBABILITY,   /* edge out of a branch point */
    FIELD_UNCONTROLLED,  /* edge: flag; the opponent's move in a game */
    FIELD_FORMULA,       /* query */
    FIELD_PATTERN,       /* query: only in a file; the pattern that its formula stands for */
    FIELD_SETTINGS,      /* query: its own search settings, as "name=value name=value" */
    FIELD_PERIODIC,      /* query: flag; runs again after each edit */
    FIELD_STORED_RESULT, /* query: what the file says UPPAAL once answered; never current */
    FIELD_COMMENT,       /* any; a component's description */
    FIELD_POSITION,      /* node: "X Y" in the file's pixels, y downwards */
    FIELD_NAILS,         /* edge: "X Y X Y ..." from source to target */
    FIELD_COLOUR,        /* component, node, edge: "#rrggbb" */
    FIELD_COUNT
} Field;

typedef struct Element Element;
struct Element {
    ElementId id;
    ElementKind kind;
    Element *parent;
    GPtrArray *children;       /* of Element, in file order within each kind; never NULL */
    char *fields[FIELD_COUNT]; /* UTF-8 with \n line ends; read through element_text */
};

/* Bytes start to end of one field: how everything derived from the document points back to it. */
typedef struct {
    ElementId element;
    Field field;
    uint32_t start, end;
} Span;

static inline bool spans_share_field(Span a, Span b)
{
    return a.element == b.element && a.field == b.field;
}

static inline bool spans_equal(Span a, Span b)
{
    return spans_share_field(a, b) && a.start == b.start && a.end == b.end;
}

/* The element itself rather than any of its text. */
static inline Span whole_element(ElementId element)
{
    return (Span){element, FIELD_COUNT, 0, 0};
}

typedef struct {
    int x, y;
} Point;

static inline Point point_add(Point a, Point b)
{
    return (Point){a.x + b.x, a.y + b.y};
}

static inline Point point_subtract(Point a, Point b)
{
    return (Point){a.x - b.x, a.y - b.y};
}

/* Where a new component of a project has its two locations: in the corners of its frame. */
#define PROJECT_INITIAL_POSITION ((Point){20, 20})
#define PROJECT_FINAL_POSITION ((Point){580, 380})

typedef struct Document Document;

/* A document that holds only the model element. */
Document *document_new(void);
/* The copy has the same ids. */
Document *document_copy(const Document *document);
void document_free(Document *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Document, document_free)

const Element *document_model(const Document *document);
bool document_is_project(const Document *document);
/* NULL if no such element exists now. */
const Element *document_find(const Document *document, ElementId id);

enum { AT_END = -1 };
/* Adds an empty element as child `index` of `parent`. NO_ELEMENT as `id` takes a fresh one. */
ElementId document_insert(Document *document, ElementId id, ElementKind kind, ElementId parent,
                          int index);
/* Adds an element of another document, with its id and fields but not its children, at the end of
 * the parent that has the id of its own. */
void document_insert_copy(Document *document, const Element *element);
/* Removes the element and everything below it. */
void document_remove(Document *document, ElementId id);
void document_set(Document *document, ElementId id, Field field, const char *text);
void document_set_reference(Document *document, ElementId id, Field field, ElementId target);
/* Grows with every change, so that what is derived from the document can tell that it is stale. */
uint64_t document_version(const Document *document);

/* A FIELD_FILE_ID that this document has never had, for a node of this kind. The caller frees it
 * and sets it before asking for another. */
char *document_fresh_file_id(const Document *document, ElementKind kind);
/* Keeps fresh ids, of both kinds, clear of all that the other document has had. */
void document_continue_ids(Document *document, const Document *other);
/* Keeps fresh ids clear of one that the file uses for something that is no element. */
void document_reserve_file_id(Document *document, const char *file_id);

/* Never NULL. */
const char *element_text(const Element *element, Field field);
Span whole_field(const Element *element, Field field);
bool element_flag(const Element *element, Field field);
ElementId element_reference(const Element *element, Field field);
/* False if the node has no coordinates. */
bool element_position(const Element *element, Point *position);
/* The caller frees the array of Point. */
GArray *element_nails(const Element *element);
/* Of the source and the target; false if either is missing or has no coordinates. */
bool edge_end_positions(const Document *document, const Element *edge, Point ends[2]);
/* Rounded, and small enough that sums of coordinates cannot overflow. */
int coordinate_from(double value);
/* The text of FIELD_POSITION or FIELD_NAILS. The caller frees it. */
char *points_text(const Point *points, unsigned count);
/* Its place among all the children of its parent. */
unsigned element_index(const Element *element);
/* Whether an edge can start or end at it. */
bool element_is_node(const Element *element);
/* The caller frees the array; the elements are borrowed. */
GPtrArray *element_children(const Element *element, ElementKind kind);

bool field_is_reference(Field field);
bool field_is_flag(Field field);

/* Lower-case words, as commands, messages and stored data spell them. */
const char *element_kind_name(ElementKind kind);
const char *field_name(Field field);
/* The reverse; false if there is none of that name. */
bool element_kind_from_name(const char *name, ElementKind *kind);
bool field_from_name(const char *name, Field *field);
