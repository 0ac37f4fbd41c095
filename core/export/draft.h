/* Gives the nodes, edges and texts of a sheet their places. */
#pragma once

#include "core/export/sheet.h"

enum { FOOTER_WIDTH = 90 }; /* in characters */

/* What the document says about places, from which the sheet can be laid out at any spread. */
typedef struct {
    const Document *document;
    Sheet *sheet;
    GArray *placements; /* of Placement, as the nodes on the sheet */
    GPtrArray *edges;   /* of Element, as the edges on the sheet */
} Draft;

/* Also sets the sheet's size. */
void draft_lay_out(const Draft *draft);
