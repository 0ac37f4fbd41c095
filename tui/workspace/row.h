/* A line of text for the user that may refer to a place in the model. Commands, the message log
 * and the stepper all speak in rows, and each front end presents them in its own way. */
#pragma once

#include "core/hierarchy/identity.h"

/* What the words already say, for a front end that can repeat it in colour. */
typedef enum { TONE_PLAIN, TONE_HEADING, TONE_GOOD, TONE_BAD, TONE_WARNING, TONE_QUIET } Tone;

/* A Span with this field stands for its whole element rather than for a piece of text. */
#define WHOLE_ELEMENT FIELD_COUNT

typedef struct {
    char *text; /* one line of valid UTF-8 without control characters */
    Tone tone;
    Span place;         /* where choosing the row jumps to, unless its element is NO_ELEMENT */
    char *command;      /* a command line that choosing the row runs instead, or NULL */
    Identity identity;  /* of the component whose tag is in the text, if any */
    ElementId pictured; /* what it stands for in the picture of its reply, if that has one */
} Row;

/* A GPtrArray that owns its Row items. */
GPtrArray *rows_new(void);
/* Appends a row and returns it. Line breaks become blanks. */
Row *rows_add(GPtrArray *rows, Tone tone, const char *format, ...) G_GNUC_PRINTF(3, 4);
Row *rows_add_valist(GPtrArray *rows, Tone tone, const char *format, va_list arguments)
    G_GNUC_PRINTF(3, 0);
/* Takes the rows, and returns a line for each, for the caller to free. */
char *rows_into_text(GPtrArray *rows);

/* In a project, puts the tag of the element's component into the text at byte `at`, and a front end
 * with colours shows it in that component's. For a flat model it does nothing. */
void row_add_identity(Row *row, size_t at, const Element *element);

Span place_of(ElementId element);

/* Text from a file made safe for a terminal: a line break or tab becomes one blank, any other
 * control character a visible sign such as ^[. The caller frees it. */
char *printable(const char *text);
/* As printable, with each run of blanks and line breaks reduced to one blank, and trimmed. */
char *one_line(const char *text);
