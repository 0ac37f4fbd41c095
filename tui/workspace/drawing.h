/* Components as files, in any of the formats. `tazone draw` and the export command share this. */
#pragma once

#include "core/diagram/diagram.h"

#define DRAWING_DETAILS "names|sync|full"
#define DRAWING_FORMATS "text|svg|dot|tikz"
typedef enum { DRAWING_TEXT, DRAWING_SVG, DRAWING_DOT, DRAWING_TIKZ } DrawingFormat;

typedef struct {
    DrawingFormat format;
    Detail detail; /* this and the next: text only */
    DiagramLook look;
    bool declarations;
} DrawingOptions;

/* One file that holds all these components (of Element). The caller frees the text. */
char *drawing_text(const Document *document, const GPtrArray *components,
                   const DrawingOptions *options);
/* Writes a file for each component into the folder, which is made if need be. */
bool drawing_write_folder(const Document *document, const GPtrArray *components,
                          const DrawingOptions *options, const char *folder, GError **error);
