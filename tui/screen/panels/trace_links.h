/* How the canvas and the declarations follow the stepper. */
#pragma once

#include "tui/screen/terminal/pen.h"
#include "tui/screen/widgets/text_field.h"

struct Screen;
typedef struct TraceLinks TraceLinks;

TraceLinks *trace_links_new(void);
void trace_links_free(TraceLinks *links);

/* After a step, centres it on the canvas, and shows the text that it ran or changed something in.
 */
void trace_links_follow(struct Screen *screen);
/* Of uint32_t: where in that text the current step has a mark. The caller frees the array. */
GArray *trace_links_marks(const struct Screen *screen, const TextField *text);
/* The process whose step the canvas shows, if the component's name does not say it; else NULL. */
const char *trace_links_process(const struct Screen *screen);
/* Fills the canvas panel with the processes that are shown side by side. False if there are none.
 */
bool trace_links_draw_beside(struct Screen *screen, Pen *box, bool focused);
