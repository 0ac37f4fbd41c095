/* The messages that a job's child sends. Both ends are the same program, so values cross the pipe
 * as they lie in memory. A message that is cut off by the child's death is never delivered. */
#pragma once

#include "engine/jobs/jobs.h"

typedef enum {
    MESSAGE_CHECKED,  /* bool valid, diagnostics, array of ElementId */
    MESSAGE_PROGRESS, /* Statistics */
    MESSAGE_FINDING,  /* ElementId, Reach, text */
    MESSAGE_ANSWER,   /* answer, diagnostics */
    MESSAGE_RETURN,   /* whatever a task wrote */
    MESSAGE_PROCESS,  /* ElementId of the component, bool called, text */
    MESSAGE_WITNESS,  /* text */
    MESSAGE_HALT,     /* halt, answer */
    MESSAGE_DONE,     /* text: why the work is incomplete, or NULL */
} MessageKind;

GString *wire_begin(MessageKind kind);
/* Writes the message and frees it. False if nobody listens any more. */
bool wire_send(GString *message, int descriptor);

#define wire_put(message, value) g_string_append_len(message, (const char *)&(value), sizeof(value))
/* Texts and answers may be NULL. */
void wire_put_text(GString *message, const char *text);
void wire_put_array(GString *message, GArray *plain_items);
/* For items that own one text, whose pointer lies at `offset` in each. */
void wire_put_items_with_text(GString *message, GArray *items, size_t offset);
void wire_put_diagnostics(GString *message, const GPtrArray *diagnostics);
void wire_put_trace(GString *message, const Trace *trace);
void wire_put_answer(GString *message, const Answer *answer);
void wire_put_halt(GString *message, const Halt *halt);

typedef struct Message {
    MessageKind kind;
    const char *at, *end;
} Message;

/* Finds the message that starts at *offset of what has arrived, and moves the offset past it.
 * False if it is not complete yet. */
bool wire_next(const GString *arrived, size_t *offset, Message *message);

/* The caller owns what these return. */
#define wire_get(message, value) wire_get_bytes(message, &(value), sizeof(value))
void wire_get_bytes(Message *message, void *to, size_t size);
char *wire_get_text(Message *message);
void wire_get_array(Message *message, GArray *to);
void wire_get_items_with_text(Message *message, GArray *items, size_t offset);
GPtrArray *wire_get_diagnostics(Message *message);
Trace *wire_get_trace(Message *message);
Answer *wire_get_answer(Message *message);
Halt *wire_get_halt(Message *message);
