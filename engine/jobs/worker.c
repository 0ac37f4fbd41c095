#include "engine/jobs/worker.h"

#include "core/lint/lint.h"
#include "core/network/portability.h"
#include "engine/explain/vacuity.h"
#include "engine/jobs/budget.h"
#include "engine/jobs/exhaustion.h"
#include "engine/jobs/wire.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

enum { PIPE_TO_PARENT = 3, SURVEY_NICENESS = 10, BACKGROUND_NICENESS = 15 };
/* The four kinds of background search share a quarter of the memory; the user's have the rest. */
static const double BACKGROUND_SHARE = 1.0 / 16, ASKED_SHARE = 3.0 / 4;
static const double LEAST_VACUITY_SECONDS = 1;
static const uint64_t MOST_BACKGROUND_BYTES = (uint64_t)2 << 30;

static void send_message(GString *message)
{
    if (!wire_send(message, PIPE_TO_PARENT))
        _exit(1);
}

static void send_progress(const Statistics *so_far, G_GNUC_UNUSED void *data)
{
    send_message(wire_put(wire_begin(MESSAGE_PROGRESS), *so_far));
}

static const Watcher WATCHER = {.progress = send_progress};

static void send_finding(const Finding *finding, G_GNUC_UNUSED void *data)
{
    GString *message = wire_begin(MESSAGE_FINDING);
    wire_put(message, finding->element);
    wire_put(message, finding->reach);
    wire_put_text(message, finding->why);
    send_message(message);
}

static void send_witness(const char *witness, G_GNUC_UNUSED void *data)
{
    GString *message = wire_begin(MESSAGE_WITNESS);
    wire_put_text(message, witness);
    send_message(message);
}

static void send_halt(const Halt *halt, const Trace *trace, G_GNUC_UNUSED void *data)
{
    GString *message = wire_begin(MESSAGE_HALT);
    wire_put_halt(message, halt);
    wire_put_answer(message, &(Answer){STATUS_SATISFIED, .trace = (Trace *)trace});
    send_message(message);
}

static void send_answer(const Answer *answer, const GPtrArray *diagnostics)
{
    GString *message = wire_begin(MESSAGE_ANSWER);
    wire_put_answer(message, answer);
    wire_put_diagnostics(message, diagnostics);
    send_message(message);
}

static void send_processes(const Network *network)
{
    for (uint32_t i = 0; i < network->process_count; i++) {
        const Process *process = &network->processes[i];
        bool called = process->parent != NO_PROCESS;
        GString *message = wire_put(wire_begin(MESSAGE_PROCESS), process->component);
        wire_put(message, called);
        wire_put_text(message, process->name);
        send_message(message);
    }
}

static void send_checked(const Network *network, const GPtrArray *diagnostics)
{
    g_autoptr(GArray) used = g_array_new(FALSE, FALSE, sizeof(ElementId));
    for (uint32_t i = 0; network && i < network->process_count; i++)
        g_array_append_val(used, network->processes[i].component);
    bool valid = network != NULL;
    GString *message = wire_put(wire_begin(MESSAGE_CHECKED), valid);
    wire_put_diagnostics(message, diagnostics);
    wire_put_array(message, used);
    send_message(message);
}

static void set_severity(GPtrArray *diagnostics, unsigned first, Severity severity)
{
    for (unsigned i = first; i < diagnostics->len; i++)
        ((Diagnostic *)diagnostics->pdata[i])->severity = severity;
}

/* A broken query does not spoil the model, so here it is only a warning. */
static void check_queries(const JobRequest *request, const Network *network, GPtrArray *diagnostics)
{
    unsigned first = diagnostics->len;
    g_autoptr(GPtrArray) queries =
        element_children(document_model(request->document), ELEMENT_QUERY);
    for (unsigned i = 0; i < queries->len; i++) {
        const Element *query = queries->pdata[i];
        property_free(
            property_new(network, element_text(query, FIELD_FORMULA), query->id, diagnostics));
    }
    set_severity(diagnostics, first, SEVERITY_WARNING);
}

/* Whoever asks for this wants a script to fail on it. */
static void check_portability(const Document *document, GPtrArray *diagnostics)
{
    g_autoptr(GPtrArray) found = diagnostics_new();
    portability_check(document, found);
    set_severity(found, 0, SEVERITY_ERROR);
    g_ptr_array_extend_and_steal(diagnostics, g_steal_pointer(&found));
}

static Answer *answer_invalid(const GPtrArray *diagnostics)
{
    const Diagnostic *error = diagnostics_first_error(diagnostics);
    Answer *answer =
        answer_new(STATUS_INVALID, error ? error->message : "the formula is not valid");
    if (error)
        answer->span = error->span;
    return answer;
}

static SearchSettings within_budget(SearchSettings settings, uint64_t default_bytes)
{
    if (!settings.bytes)
        settings.bytes = default_bytes;
    return settings;
}

/* The verdict waits for this search, so it gets no longer than the query took, within the limit. */
static void check_premise(const Network *network, const Property *property, const JobQuery *query,
                          SearchSettings settings, const Answer *answer, GPtrArray *diagnostics)
{
    double left =
        settings.seconds > 0 ? settings.seconds - answer->statistics.seconds : G_MAXDOUBLE;
    settings.seconds = MIN(left, MAX(answer->statistics.seconds, LEAST_VACUITY_SECONDS));
    if (answer->status == STATUS_SATISFIED && settings.seconds > 0)
        warn_if_vacuous(network, property, query->formula, &settings, NULL, diagnostics);
}

static void run_query(const JobRequest *request, const Network *network, const JobQuery *query,
                      uint64_t default_bytes)
{
    g_autoptr(GPtrArray) diagnostics = diagnostics_new();
    g_autoptr(Property) property =
        property_new(network, query->formula, query->element, diagnostics);
    lint_sift(request->document, diagnostics);
    SearchSettings settings = within_budget(query->settings, default_bytes);
    g_autoptr(Answer) answer = NULL;
    if (!property)
        answer = answer_invalid(diagnostics);
    else if (property->kind != PROPERTY_EMPTY)
        answer = query_run(network, property, &settings, &WATCHER);
    if (answer && answer->trace)
        answer->trace->verdict = answer->status == STATUS_SATISFIED       ? SHOWS_HOLDING
                                 : answer->status == STATUS_NOT_SATISFIED ? SHOWS_FAILING
                                                                          : SHOWS_NO_VERDICT;
    if (property && answer && request->vacuity)
        check_premise(network, property, query, settings, answer, diagnostics);
    send_answer(answer, diagnostics);
}

static void run_survey(const JobRequest *request, const Network *network,
                       const SearchSettings *settings)
{
    SurveyRequest survey = {.first_component = request->first_component,
                            .edges = request->edges,
                            .found = send_finding,
                            .instances = request->instances,
                            .witnesses = request->witnesses,
                            .witnessed = request->witnesses ? send_witness : NULL};
    Statistics total = survey_run(request->document, network, &survey, settings, &WATCHER);
    send_progress(&total, NULL);
}

static void run_path(const JobRequest *request, const Network *network,
                     const SearchSettings *settings)
{
    g_autoptr(GPtrArray) none = diagnostics_new();
    g_autoptr(Answer) answer = survey_path(request->document, network, request->goal,
                                           request->witnesses, settings, &WATCHER);
    send_answer(answer, none);
}

static void run_task(const JobRequest *request, const Network *network,
                     const SearchSettings *settings)
{
    GString *message = wire_begin(MESSAGE_RETURN);
    request->task(network, settings, request->input, message);
    send_message(message);
}

/* Returns why it is incomplete, where no other message says so; else NULL. */
static char *search(const JobRequest *request, const Network *network, unsigned first_query,
                    unsigned sharers)
{
    uint64_t bytes = budget_share(request->background ? BACKGROUND_SHARE : ASKED_SHARE / sharers);
    if (request->background)
        bytes = MIN(bytes, MOST_BACKGROUND_BYTES);
    SearchSettings settings = within_budget(request->settings, bytes);
    if (request->kind == JOB_HALTS)
        return halt_search(request->document, network, &settings, &WATCHER, send_halt, NULL);
    if (request->kind == JOB_SURVEY)
        run_survey(request, network, &settings);
    if (request->kind == JOB_PATH)
        run_path(request, network, &settings);
    if (request->kind == JOB_TASK)
        run_task(request, network, &settings);
    for (unsigned i = first_query; i < request->query_count; i++)
        run_query(request, network, &request->queries[i], bytes);
    return NULL;
}

/* Nothing is freed at the end: leaving is quicker. */
G_NORETURN static void finish(const char *incomplete)
{
    GString *done = wire_begin(MESSAGE_DONE);
    wire_put_text(done, incomplete);
    send_message(done);
    _exit(0);
}

G_NORETURN static void work(const JobRequest *request, unsigned first_query, unsigned sharers)
{
    if (!request->document) {
        run_task(request, NULL, &request->settings);
        finish(NULL);
    }
    GPtrArray *diagnostics = diagnostics_new();
    const Network *network = network_new(request->document, request->overrides, diagnostics);
    if (network && request->kind == JOB_CHECK)
        check_queries(request, network, diagnostics);
    lint_sift(request->document, diagnostics);
    if (network && request->kind == JOB_CHECK)
        lint_check(request->document, network, diagnostics);
    if (network && request->only_uppaal)
        check_portability(request->document, diagnostics);
    if (network && request->kind == JOB_CHECK)
        send_processes(network);
    send_checked(network, diagnostics);
    bool searches = network && request->kind != JOB_CHECK;
    finish(searches ? search(request, network, first_query, sharers) : NULL);
}

/* A new process group rather than a new session, which the scheduler would give a full share of
 * the processor whatever its niceness. Standard error stays if it goes to a file or a pipe. */
static void leave_terminal(int pipe_end)
{
    setpgid(0, 0);
    dup2(pipe_end, PIPE_TO_PARENT);
    int nothing = open("/dev/null", O_RDWR);
    dup2(nothing, STDIN_FILENO);
    dup2(nothing, STDOUT_FILENO);
    if (isatty(STDERR_FILENO))
        dup2(nothing, STDERR_FILENO);
    closefrom(PIPE_TO_PARENT + 1);
}

static void forget_signal_handlers(void)
{
    static const int handled[] = {SIGHUP, SIGINT, SIGTERM, SIGTSTP, SIGCONT, SIGWINCH, SIGABRT};
    for (size_t i = 0; i < G_N_ELEMENTS(handled); i++)
        signal(handled[i], SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
}

/* When the machine runs out of memory, the kernel should take the search and not an editor. */
static void volunteer_for_oom_killer(void)
{
    FILE *score = fopen("/proc/self/oom_score_adj", "w");
    if (score) {
        fputs("1000", score);
        fclose(score);
    }
}

pid_t worker_start(const JobRequest *request, unsigned first_query, unsigned sharers,
                   int *descriptor)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return -1;
    pid_t parent = getpid(), child = fork();
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        if (getppid() != parent)
            _exit(1);
        forget_signal_handlers();
        exhaustion_guard("", WORKER_OUT_OF_MEMORY);
        leave_terminal(ends[1]);
        volunteer_for_oom_killer();
        if (request->background)
            setpriority(PRIO_PROCESS, 0,
                        request->kind == JOB_SURVEY ? SURVEY_NICENESS : BACKGROUND_NICENESS);
        work(request, first_query, sharers);
    }
    int cause = errno;
    close(ends[1]);
    if (child < 0) {
        close(ends[0]);
        errno = cause;
        return -1;
    }
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    *descriptor = ends[0];
    return child;
}
