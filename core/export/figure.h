/* A component as a figure for a paper or a thesis, at its author's coordinates. */
#pragma once

#include "core/model/document.h"

typedef enum { FIGURE_SVG, FIGURE_DOT, FIGURE_TIKZ } FigureFormat;

typedef struct {
    FigureFormat format;
    bool declarations; /* print the component's declarations below the automaton */
    bool tagged;       /* SVG: each shape is in a group with its element's id, for a script */
} FigureOptions;

/* One whole file: an SVG document, a digraph or a tikzpicture. The caller frees the text. */
char *figure_export(const Document *document, const Element *component,
                    const FigureOptions *options);
/* Several components (an array of Element) as one file, in order. */
char *figure_export_all(const Document *document, const GPtrArray *components,
                        const FigureOptions *options);
/* A file for each, with the globals read only once. The caller frees them with g_strfreev. */
char **figure_export_each(const Document *document, const GPtrArray *components,
                          const FigureOptions *options);
/* "svg", "dot" or "tex". */
const char *figure_extension(FigureFormat format);
