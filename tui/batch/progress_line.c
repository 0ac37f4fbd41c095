#include "tui/batch/progress_line.h"

#include "core/diagram/text.h"
#include "tui/batch/output.h"
#include "tui/workspace/row.h"

#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

/* There is one terminal, and whatever prints must be able to make way. */
static int64_t due; /* monotonic microseconds; 0 is never */
static int columns_drawn;

static bool output_is_piped(void)
{
    struct stat status;
    return fstat(STDOUT_FILENO, &status) == 0 &&
           (S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode));
}

void progress_line_allow(void)
{
    /* Whoever reads the pipe may be writing to the same terminal. */
    if (isatty(STDERR_FILENO) && !output_is_piped() && g_strcmp0(g_getenv("TERM"), "dumb") != 0)
        due = g_get_monotonic_time() + G_USEC_PER_SEC;
}

bool progress_line_is_due(void)
{
    return due && g_get_monotonic_time() >= due && tcgetpgrp(STDERR_FILENO) == getpgrp();
}

/* A line that wrapped could not be erased, and the terminal echoes ^C after it. */
static int room(void)
{
    struct winsize size = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
    return (size.ws_col ? size.ws_col : 80) - 3;
}

void progress_line_draw(const char *text)
{
    g_autofree char *safe = printable(text);
    const char *shown = safe, *cut = "";
    int columns = text_columns(safe), most = room();
    if (columns > most) {
        cut = "...";
        while (*shown && (columns = 3 + text_columns(shown)) > most)
            shown = g_utf8_next_char(shown);
    }
    fflush(stdout);
    fprintf(stderr, "\r%s%s%*s", cut, shown, MAX(MIN(columns_drawn, most) - columns, 0), "");
    columns_drawn = MAX(columns, MIN(columns_drawn, most));
    due = g_get_monotonic_time() + G_USEC_PER_SEC;
}

void progress_line_erase(void)
{
    if (columns_drawn && tcgetpgrp(STDERR_FILENO) == getpgrp())
        fprintf(stderr, "\r%*s\r", MIN(columns_drawn, room()) + 2, "");
    columns_drawn = 0;
}
