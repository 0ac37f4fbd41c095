/* Waiting for lines while the checks run. */
#include "tui/plain/dialogue.h"
#include "tui/workspace/results.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/signalfd.h>
#include <unistd.h>

static void take_signal(Dialogue *dialogue)
{
    struct signalfd_siginfo signal;
    if (read(dialogue->signals, &signal, sizeof signal) != sizeof signal)
        return;
    if (signal.ssi_signo != SIGINT || !dialogue->terminal) {
        dialogue->hung_up = true;
    } else if (commands_are_waiting(dialogue->commands)) {
        model_cancel(workspace_current(dialogue->workspace));
        putchar('\n');
    } else {
        g_string_truncate(dialogue->input, 0);
        dialogue->interrupted = true;
    }
}

static void take_input(Dialogue *dialogue)
{
    char bytes[4096];
    ssize_t count = read(STDIN_FILENO, bytes, sizeof bytes);
    if (count > 0)
        g_string_append_len(dialogue->input, bytes, count);
    else if (count == 0 || (errno != EINTR && errno != EAGAIN))
        dialogue->input_ended = true;
}

void input_turn(Dialogue *dialogue, bool wants_input, int most_ms)
{
    struct pollfd fds[2 + WORKSPACE_MOST_DESCRIPTORS] = {
        {.fd = wants_input || dialogue->terminal ? STDIN_FILENO : -1,
         .events = wants_input ? POLLIN : 0},
        {.fd = dialogue->signals, .events = POLLIN}};
    unsigned count =
        workspace_descriptors(dialogue->workspace, fds + 2, WORKSPACE_MOST_DESCRIPTORS);
    int timeout = workspace_timeout(dialogue->workspace);
    fflush(stdout);
    poll(fds, count + 2, timeout < 0 || (most_ms >= 0 && most_ms < timeout) ? most_ms : timeout);
    if (fds[1].revents)
        take_signal(dialogue);
    if (fds[0].revents && wants_input)
        take_input(dialogue);
    dialogue->hung_up |= dialogue->terminal && fds[0].revents & (POLLHUP | POLLERR);
    workspace_dispatch(dialogue->workspace);
}

bool input_gather_news(Dialogue *dialogue)
{
    g_ptr_array_extend_and_steal(dialogue->unsaid,
                                 news_take(dialogue->news, workspace_current(dialogue->workspace)));
    return dialogue->unsaid->len > 0 ||
           dialogue->log_said < workspace_log(dialogue->workspace)->len;
}

static bool has_stopped(const Dialogue *dialogue)
{
    return dialogue->input_ended || dialogue->hung_up || dialogue->interrupted;
}

static int next_character(void *data, bool line_is_empty)
{
    Dialogue *dialogue = data;
    GString *input = dialogue->input;
    for (;;) {
        gunichar character = g_utf8_get_char_validated(input->str, (gssize)input->len);
        if (g_unichar_validate(character)) {
            g_string_erase(input, 0, g_unichar_to_utf8(character, NULL));
            return (int)character;
        }
        if (input->len > 0 && (character == (gunichar)-1 || memchr(input->str, 0, input->len))) {
            g_string_erase(input, 0, 1);
            continue;
        }
        dialogue->interrupted |=
            line_is_empty && dialogue->at_prompt && input_gather_news(dialogue);
        if (has_stopped(dialogue))
            return dialogue->interrupted ? INPUT_INTERRUPTED : INPUT_ENDED;
        input_turn(dialogue, true, -1);
    }
}

static char *read_unedited(Dialogue *dialogue, const char *prompt, const char *typed)
{
    GString *input = dialogue->input;
    if (dialogue->terminal)
        printf("%s%s", prompt, typed);
    while (!memchr(input->str, '\n', input->len) && !has_stopped(dialogue))
        input_turn(dialogue, true, -1);
    if (input->len == 0)
        return dialogue->interrupted ? g_strdup("") : NULL;
    const char *end = memchr(input->str, '\n', input->len);
    size_t length = end ? (size_t)(end - input->str) : input->len;
    char *line = g_strdup_printf(
        "%s%.*s", typed, (int)length - (length && input->str[length - 1] == '\r'), input->str);
    g_string_erase(input, 0, (gssize)(length + (end != NULL)));
    return line;
}

char *input_read_line(Dialogue *dialogue, const char *prompt, const char *typed)
{
    dialogue->interrupted = false;
    dialogue->input_ended &= !dialogue->terminal;
    fflush(stdout);
    g_autofree char *line = dialogue->editor ? line_editor_read(dialogue->editor, prompt, typed)
                                             : read_unedited(dialogue, prompt, typed);
    /* libedit gives up on a dead terminal without having asked for a character. */
    if (dialogue->editor && !line)
        input_turn(dialogue, false, 0);
    if (dialogue->terminal && (dialogue->interrupted || !line))
        putchar('\n');
    return dialogue->hung_up ? NULL : g_steal_pointer(&line);
}

/* The signals stay blocked: the program ends when the dialogue does. */
void input_open(Dialogue *dialogue, bool line_editing)
{
    sigset_t watched;
    sigemptyset(&watched);
    sigaddset(&watched, SIGINT);
    sigaddset(&watched, SIGHUP);
    sigaddset(&watched, SIGTERM);
    sigprocmask(SIG_BLOCK, &watched, NULL);
    dialogue->signals = signalfd(-1, &watched, SFD_CLOEXEC | SFD_NONBLOCK);
    dialogue->input = g_string_new(NULL);
    dialogue->terminal = isatty(STDIN_FILENO);
    if (line_editing && dialogue->terminal && isatty(STDOUT_FILENO))
        dialogue->editor = line_editor_new(dialogue->commands, next_character, dialogue);
}

void input_close(Dialogue *dialogue)
{
    g_clear_pointer(&dialogue->editor, line_editor_free);
    close(dialogue->signals);
    g_string_free(dialogue->input, TRUE);
}
