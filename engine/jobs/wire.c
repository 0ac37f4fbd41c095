#include "engine/jobs/wire.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    uint64_t kind, size;
} Header;

GString *wire_begin(MessageKind kind)
{
    Header header = {.kind = kind};
    return wire_put(g_string_new(NULL), header);
}

bool wire_send(GString *message, int descriptor)
{
    uint64_t size = message->len - sizeof(Header);
    memcpy(message->str + offsetof(Header, size), &size, sizeof size);
    size_t sent = 0;
    while (sent < message->len) {
        ssize_t count = write(descriptor, message->str + sent, message->len - sent);
        if (count < 0 && errno != EINTR)
            break;
        sent += MAX(count, 0);
    }
    bool whole = sent == message->len;
    g_string_free(message, TRUE);
    return whole;
}

bool wire_next(const GString *arrived, size_t *offset, Message *message)
{
    Header header;
    if (arrived->len - *offset < sizeof header)
        return false;
    memcpy(&header, arrived->str + *offset, sizeof header);
    size_t start = *offset + sizeof header;
    if (arrived->len - start < header.size)
        return false;
    *offset = start + header.size;
    *message = (Message){header.kind, arrived->str + start, arrived->str + *offset};
    return true;
}

static const char *take(Message *message, size_t size)
{
    g_assert(size <= (size_t)(message->end - message->at));
    message->at += size;
    return message->at - size;
}

void wire_get_bytes(Message *message, void *to, size_t size)
{
    memcpy(to, take(message, size), size);
}

static unsigned get_count(Message *message)
{
    unsigned count;
    wire_get(message, count);
    return count;
}

void wire_put_text(GString *message, const char *text)
{
    unsigned size = text ? strlen(text) + 1 : 0;
    wire_put(message, size);
    g_string_append_len(message, text ? text : "", size);
}

char *wire_get_text(Message *message)
{
    unsigned size = get_count(message);
    return size ? g_strndup(take(message, size), size - 1) : NULL;
}

void wire_put_array(GString *message, GArray *plain_items)
{
    wire_put(message, plain_items->len);
    if (plain_items->len)
        g_string_append_len(message, plain_items->data,
                            (gssize)plain_items->len * g_array_get_element_size(plain_items));
}

void wire_get_array(Message *message, GArray *to)
{
    unsigned count = get_count(message);
    g_array_append_vals(to, take(message, (size_t)count * g_array_get_element_size(to)), count);
}

void wire_put_items_with_text(GString *message, GArray *items, size_t offset)
{
    wire_put_array(message, items);
    for (size_t i = 0; i < items->len; i++)
        wire_put_text(message, G_STRUCT_MEMBER(char *, items->data,
                                               i *g_array_get_element_size(items) + offset));
}

void wire_get_items_with_text(Message *message, GArray *items, size_t offset)
{
    wire_get_array(message, items);
    for (size_t i = 0; i < items->len; i++)
        G_STRUCT_MEMBER(char *, items->data, i *g_array_get_element_size(items) + offset) =
            wire_get_text(message);
}

void wire_put_diagnostics(GString *message, const GPtrArray *diagnostics)
{
    wire_put(message, diagnostics->len);
    for (unsigned i = 0; i < diagnostics->len; i++) {
        const Diagnostic *diagnostic = diagnostics->pdata[i];
        wire_put(message, *diagnostic);
        wire_put_text(message, diagnostic->message);
    }
}

GPtrArray *wire_get_diagnostics(Message *message)
{
    GPtrArray *diagnostics = diagnostics_new();
    for (unsigned left = get_count(message); left > 0; left--) {
        Diagnostic *diagnostic = g_new(Diagnostic, 1);
        wire_get(message, *diagnostic);
        diagnostic->message = wire_get_text(message);
        g_ptr_array_add(diagnostics, diagnostic);
    }
    return diagnostics;
}

void wire_put_trace(GString *message, const Trace *trace)
{
    wire_put(message, trace->ticks_per_unit);
    wire_put(message, trace->ending);
    wire_put(message, trace->cycle_start);
    wire_put(message, trace->verdict);
    wire_put_items_with_text(message, trace->processes, offsetof(TraceProcess, name));
    wire_put_items_with_text(message, trace->values, offsetof(TraceValue, name));
    wire_put(message, trace->steps->len);
    for (unsigned i = 0; i < trace->steps->len; i++) {
        const TraceStep *step = &g_array_index(trace->steps, TraceStep, i);
        wire_put(message, step->delay);
        wire_put_text(message, step->channel);
        wire_put_items_with_text(message, step->moves, offsetof(TraceMove, selected));
        wire_put_array(message, step->changes);
    }
}

Trace *wire_get_trace(Message *message)
{
    Trace *trace = trace_new();
    wire_get(message, trace->ticks_per_unit);
    wire_get(message, trace->ending);
    wire_get(message, trace->cycle_start);
    wire_get(message, trace->verdict);
    wire_get_items_with_text(message, trace->processes, offsetof(TraceProcess, name));
    wire_get_items_with_text(message, trace->values, offsetof(TraceValue, name));
    for (unsigned left = get_count(message); left > 0; left--) {
        TraceStep *step = trace_add_step(trace, 0);
        wire_get(message, step->delay);
        step->channel = wire_get_text(message);
        wire_get_items_with_text(message, step->moves, offsetof(TraceMove, selected));
        wire_get_array(message, step->changes);
    }
    return trace;
}

void wire_put_answer(GString *message, const Answer *answer)
{
    unsigned count = answer != NULL;
    wire_put(message, count);
    if (!answer)
        return;
    wire_put(message, *answer);
    wire_put_text(message, answer->value);
    wire_put_text(message, answer->message);
    if (answer->trace)
        wire_put_trace(message, answer->trace);
}

Answer *wire_get_answer(Message *message)
{
    if (!get_count(message))
        return NULL;
    Answer *answer = g_new(Answer, 1);
    wire_get(message, *answer);
    answer->value = wire_get_text(message);
    answer->message = wire_get_text(message);
    answer->trace = answer->trace ? wire_get_trace(message) : NULL;
    return answer;
}

void wire_put_halt(GString *message, const Halt *halt)
{
    wire_put(message, halt->kind);
    wire_put_items_with_text(message, halt->blocks, offsetof(Block, text));
}

Halt *wire_get_halt(Message *message)
{
    HaltKind kind;
    wire_get(message, kind);
    Halt *halt = halt_new(kind);
    wire_get_items_with_text(message, halt->blocks, offsetof(Block, text));
    return halt;
}
