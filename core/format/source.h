/* One file as text, the messages that point into it, and the splices that change it. */
#pragma once

#include "core/format/file.h"

typedef struct {
    size_t start, end;
} Range;

typedef struct {
    char *path;
    GBytes *bytes;  /* as on disk */
    char *encoding; /* NULL for UTF-8 */
    bool marked;    /* `bytes` start with a byte order mark; `text` is without it */
    char *text;     /* UTF-8, with the file's own line ends */
    size_t length;
    const char *newline; /* what its first line ends with */
    GArray *line_starts;
    GArray *splices;
} Source;

/* Refuses what is no text, or holds a merge conflict. */
Source *source_new(const char *path, GBytes *bytes, GError **error);
void source_free(Source *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Source, source_free)
FilePosition source_position(const Source *source, size_t offset);
/* Whether the encoding has the character that `text` starts with. */
bool source_can_hold(const Source *source, const char *text);
/* A copy of the range with \n line ends. */
char *source_slice(const Source *source, Range range);
/* The blanks that the line at `offset` starts with. The caller frees them. */
char *source_indentation(const Source *source, size_t offset);
/* The line end and indentation before `offset`; "" if no line starts there. The caller frees it. */
char *source_line_before(const Source *source, size_t offset);
/* Where the white space before `offset` starts. */
size_t source_skip_space_back(const Source *source, size_t offset);

/* Notes a replacement, whose \n become the file's line ends. Ranges must not overlap; insertions at
 * one offset keep their order, and come before a replacement that starts there. */
void source_splice(Source *source, Range range, const char *text);
void source_insert(Source *source, size_t offset, const char *text);
/* Removes the range with the blanks that set it off, and with its line if it is alone there. */
void source_remove(Source *source, Range range);
/* The bytes with all splices made. Fails if the encoding lacks a character. */
GBytes *source_spliced(Source *source, GError **error);

/* A copy of `text` in which \r\n and \r are \n. */
char *text_with_unix_lines(const char *text, size_t length);

/* These set `error` in the form that file.h promises, and return false. */
bool fail_in(GError **error, FormatError code, const char *path, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
bool fail_at(GError **error, const Source *source, size_t offset, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
