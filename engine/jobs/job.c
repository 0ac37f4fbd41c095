#include "engine/jobs/job.h"

#include "engine/jobs/wire.h"

#include <errno.h>
#include <unistd.h>

enum { READ_SIZE = 1 << 16, READS_PER_DISPATCH = 16 };

pid_t job_process(const Job *job)
{
    return job->child;
}

const Statistics *job_progress(const Job *job)
{
    return &job->progress;
}

bool job_has_query_left(const Job *job)
{
    return job->request.kind == JOB_QUERIES && job->next_query < job->request.query_count;
}

void job_set_deadline(Job *job)
{
    double seconds = job_has_query_left(job)
                         ? job->request.queries[job->next_query].settings.seconds
                         : job->request.settings.seconds;
    job->deadline =
        seconds > 0 ? g_get_monotonic_time() + (int64_t)((seconds * 1.2 + 3) * G_USEC_PER_SEC) : 0;
}

void job_deliver_answer(Job *job, Answer *answer, GPtrArray *diagnostics)
{
    unsigned index = job->next_query++;
    job->progress = (Statistics){0};
    if (job->listener.answered)
        job->listener.answered(index, answer, diagnostics, job->listener.data);
    else
        answer_free(answer);
}

static void receive_checked(Job *job, Message *message)
{
    bool valid;
    wire_get(message, valid);
    g_autoptr(GPtrArray) diagnostics = wire_get_diagnostics(message);
    g_autoptr(GArray) used = g_array_new(FALSE, FALSE, sizeof(ElementId));
    wire_get_array(message, used);
    if (!job->checked && job->listener.checked)
        job->listener.checked(diagnostics, valid, used, job->listener.data);
    job->checked = job->searching = true;
    job_set_deadline(job);
}

static void receive_finding(const Job *job, Message *message)
{
    Finding finding;
    wire_get(message, finding.element);
    wire_get(message, finding.reach);
    g_autofree char *why = wire_get_text(message);
    finding.why = why;
    if (job->listener.found)
        job->listener.found(&finding, job->listener.data);
}

static void receive_answer(Job *job, Message *message)
{
    Answer *answer = wire_get_answer(message);
    g_autoptr(GPtrArray) diagnostics = wire_get_diagnostics(message);
    job_deliver_answer(job, answer, diagnostics);
    job_set_deadline(job);
}

static void receive_process(const Job *job, Message *message)
{
    ElementId component;
    bool called;
    wire_get(message, component);
    wire_get(message, called);
    g_autofree char *name = wire_get_text(message);
    if (job->listener.instantiated)
        job->listener.instantiated(component, name, called, job->listener.data);
}

static void receive_witness(const Job *job, Message *message)
{
    g_autofree char *witness = wire_get_text(message);
    if (job->listener.witnessed)
        job->listener.witnessed(witness, job->listener.data);
}

static void receive_halt(const Job *job, Message *message)
{
    g_autoptr(Halt) halt = wire_get_halt(message);
    g_autoptr(Answer) answer = wire_get_answer(message);
    if (job->listener.halted)
        job->listener.halted(g_steal_pointer(&halt), g_steal_pointer(&answer), job->listener.data);
}

static void receive(Job *job, Message *message)
{
    switch (message->kind) {
    case MESSAGE_CHECKED:
        receive_checked(job, message);
        break;
    case MESSAGE_PROGRESS:
        wire_get(message, job->progress);
        if (job->listener.progress)
            job->listener.progress(&job->progress, job->listener.data);
        break;
    case MESSAGE_FINDING:
        receive_finding(job, message);
        break;
    case MESSAGE_ANSWER:
        receive_answer(job, message);
        break;
    case MESSAGE_RETURN:
        if (job->listener.returned)
            job->listener.returned(message, job->listener.data);
        break;
    case MESSAGE_PROCESS:
        receive_process(job, message);
        break;
    case MESSAGE_WITNESS:
        receive_witness(job, message);
        break;
    case MESSAGE_HALT:
        receive_halt(job, message);
        break;
    case MESSAGE_DONE:
        job->incomplete = wire_get_text(message);
        job->done = true;
        break;
    }
}

/* Takes a bounded amount, so that a flood does not hold up the keys. False at the pipe's end. */
static bool read_some(Job *job)
{
    for (int reads = 0; reads < READS_PER_DISPATCH; reads++) {
        char bytes[READ_SIZE];
        ssize_t count = read(job->descriptor, bytes, sizeof bytes);
        if (count <= 0)
            return count < 0 && (errno == EAGAIN || errno == EINTR);
        g_string_append_len(job->arrived, bytes, count);
    }
    return true;
}

bool job_hear(Job *job)
{
    bool alive = read_some(job);
    size_t offset = 0;
    for (Message message; wire_next(job->arrived, &offset, &message);)
        receive(job, &message);
    if (offset)
        g_string_erase(job->arrived, 0, (gssize)offset);
    return alive;
}
