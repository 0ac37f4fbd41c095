/* The course of an edge in a figure. */
#pragma once

#include "core/export/sheet.h"

double spot_distance(Spot a, Spot b);
bool line_meets_frame(Spot a, Spot b, Frame frame);

/* Sets the path and the tip: from the source's rim by way of the nails (an array of Spot) to the
 * target's rim, with corners rounded over at most `radius`. Returns how many nails counted. */
int curve_through(const Sheet *sheet, SheetEdge *edge, const GArray *nails, double radius);
/* For an edge without nails, invents some that keep it off other nodes and off the others of the
 * `parallel` such edges between its nodes, of which `earlier` came before it. `headings` are the
 * directions, as angles, in which edges leave the source; a loop takes a free one and adds it. */
void curve_invent_nails(const Sheet *sheet, const SheetEdge *edge, int earlier, int parallel,
                        double spread, GArray *headings, GArray *nails);
/* The path and the arrowhead as straight lines. The caller frees the array of Spot. */
GArray *curve_flatten(const SheetEdge *edge);
/* The three corners of the arrowhead. */
void curve_arrowhead(const SheetEdge *edge, Spot corners[3]);
