/* Between a bundle of bytes and a document, in whichever format the bundle has. */
#pragma once

#include "core/format/reading.h"

/* The reading borrows the bundle. */
Reading *format_read(const Bundle *bundle, GError **error);
/* The members that the model now on disk uses; NULL if it does not open. */
Bundle *format_read_members(const char *path, Format format);
/* Fills `output` with the document. `original` is what the document was first read from, or NULL;
 * in the same format, it is spliced. Returns the output as read back, which proves that it opens.
 */
Reading *format_write(const Document *document, const Bundle *original, Bundle *output,
                      GPtrArray *notes, GError **error);
/* Adds a sentence for each kind of thing that a change of format drops. `notes` may be NULL. */
void format_note_losses(const Document *document, const Bundle *from, const Bundle *to,
                        GPtrArray *notes);
/* The element of `other` that stands for this one, where one document was saved and the other read
 * back from that; NULL if there is none. */
const Element *counterpart(const Document *other, const Element *element);
