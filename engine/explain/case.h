/* One suspect, while its obstacle is put into words. This header joins the files that do so. Each
 * function returns NULL if it has nothing to say; the caller frees the text. */
#pragma once

#include "engine/explain/inquiry.h"

typedef struct {
    const Document *document;
    const Inquiry *inquiry;
    const Suspect *suspect;
    const Process *process;
} Case;

/* guard_obstacle.c */

char *guard_from_ranges(const Case *c);
char *guard_from_evidence(const Case *c);

/* partner_obstacle.c */

char *partner_from_ranges(const Case *c);
char *partner_from_evidence(const Case *c);
/* One of the partners, if all of them start in unreachable locations. It is borrowed. */
const Action *partner_cut_off(const Case *c);
