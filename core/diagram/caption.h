/* What is written in a node and on an edge at each level of detail. */
#pragma once

#include "core/diagram/text.h"

typedef struct {
    TextBlock block;
    char *whole;    /* everything, on one line */
    bool shortened; /* the block leaves out some of `whole` */
    int tag;        /* the number that the block shows as #tag, or 0 */
} Caption;

/* The parts of an edge's label in the order in which they take effect, with their signs. */
typedef struct {
    Field field;
    CellRole role;
    const char *before, *after;
} LabelPart;

enum { LABEL_PART_COUNT = 5 };
extern const LabelPart label_parts[LABEL_PART_COUNT];

Caption caption_of_node(const Document *document, const Element *node, Detail detail);
/* `number` is the edge's place in its component, from 1, and becomes its tag if it needs one. */
Caption caption_of_edge(const Element *edge, int number, Detail detail);
void caption_reduce_to_tag(Caption *caption, int number);
void caption_clear(Caption *caption);

/* Appends all that stands under a node's name. */
void caption_add_whole_body(TextBlock *block, const Element *node);
/* "U", "C" or "". */
const char *caption_urgency_letter(const Element *node);

/* The rest return clean text that the caller frees. */

/* At most `width` cells of the name, after the signs for its kind and perhaps its urgency. */
char *caption_node_name(const Document *document, const Element *node, int width, bool urgency);
/* With its signs, or "" if it is blank. */
char *caption_part_text(const Element *edge, const LabelPart *part);
/* "Train(const id_t id)" */
char *caption_component_title(const Element *component);
