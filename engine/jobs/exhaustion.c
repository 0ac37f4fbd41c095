#include "engine/jobs/exhaustion.h"

#include <glib.h>
#include <jansson.h>
#include <libxml/xmlmemory.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <tree_sitter/api.h>
#include <unistd.h>

static struct {
    const char *message;
    int status;
    volatile sig_atomic_t reported; /* by GLib */
} guard;

static void on_glib_error(const char *domain, GLogLevelFlags level, const char *message, void *data)
{
    guard.reported = strstr(message, "failed to allocate") != NULL;
    if (!guard.reported)
        g_log_default_handler(domain, level, message, data);
    abort();
}

/* GLib aborts without a report when a slice fails, and overflows the stack when it lacks the
 * memory for a report. */
static bool is_nearly_exhausted(void)
{
    enum { PROBE_BYTES = 2 << 20 };
    return mmap(NULL, PROBE_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) ==
           MAP_FAILED;
}

static void on_fatal_signal(int number)
{
    if (guard.reported || is_nearly_exhausted()) {
        G_GNUC_UNUSED ssize_t sent = write(STDERR_FILENO, guard.message, strlen(guard.message));
        _exit(guard.status);
    }
    signal(number, SIG_DFL);
    raise(number);
}

static bool is_limited(int resource)
{
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
}

bool exhaustion_is_possible(void)
{
    return is_limited(RLIMIT_AS) || is_limited(RLIMIT_DATA);
}

void exhaustion_guard(const char *message, int status)
{
    guard.message = message;
    guard.status = status;
    /* Left to themselves, libxml2 and Jansson return NULL, which would read as an absent label. */
    xmlMemSetup(g_free, g_malloc, g_realloc, g_strdup);
    json_set_alloc_funcs(g_malloc, g_free);
    ts_set_allocator(g_malloc, g_malloc0_n, g_realloc, g_free);
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, on_glib_error, NULL);
    struct sigaction action = {.sa_handler = on_fatal_signal, .sa_flags = SA_ONSTACK};
    sigaction(SIGABRT, &action, NULL);
    /* Otherwise faults are left to a sanitizer. */
    if (exhaustion_is_possible()) {
        static char spare_stack[1 << 16];
        sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, NULL);
        sigaction(SIGSEGV, &action, NULL);
    }
}
