#include "tui/plain/line_editor.h"

#include "tui/commands/completion.h"
#include "tui/workspace/recent.h"

#include <histedit.h>
#include <locale.h>
#include <string.h>
#include <wchar.h>

enum { HISTORY_LINES = 500, MOST_CANDIDATES = 20 };

struct LineEditor {
    Commands *commands;
    NextCharacter *next;
    void *data;
    EditLine *library;
    HistoryW *history;
    char *history_path;
    const char *prompt;
    bool interrupted;
};

static LineEditor *editor_of(EditLine *library)
{
    LineEditor *editor = NULL;
    el_wget(library, EL_CLIENTDATA, &editor);
    return editor;
}

static char *give_prompt(EditLine *library)
{
    return (char *)editor_of(library)->prompt;
}

static int give_character(EditLine *library, wchar_t *character)
{
    LineEditor *editor = editor_of(library);
    const LineInfoW *line = el_wline(library);
    int next = editor->next(editor->data, line->lastchar == line->buffer);
    editor->interrupted = next == INPUT_INTERRUPTED;
    *character = MAX(next, 0);
    return next >= 0;
}

static char *narrow(const wchar_t *text, long length)
{
    char *converted = g_ucs4_to_utf8((const gunichar *)text, length, NULL, NULL, NULL);
    return converted ? converted : g_strdup("");
}

static wchar_t *wide(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return (wchar_t *)g_utf8_to_ucs4_fast(valid, -1, NULL);
}

static void list_candidates(const GPtrArray *candidates)
{
    putchar('\n');
    for (unsigned i = 0; i < MIN(candidates->len, MOST_CANDIDATES); i++)
        puts(((const Row *)candidates->pdata[i])->text);
    if (candidates->len > MOST_CANDIDATES)
        printf("and %u more\n", candidates->len - MOST_CANDIDATES);
    if (candidates->len == 0)
        puts("there is nothing to complete that to");
}

/* Those that start with what was typed, if there are any; else all, which hold it somewhere. */
static void prefer_continuations(GPtrArray *candidates, const char *typed)
{
    bool any = false;
    for (unsigned i = 0; i < candidates->len; i++)
        any |= g_str_has_prefix(((const Row *)candidates->pdata[i])->command, typed);
    for (unsigned i = candidates->len; any && i-- > 0;)
        if (!g_str_has_prefix(((const Row *)candidates->pdata[i])->command, typed))
            g_ptr_array_remove_index(candidates, i);
}

static unsigned char complete(EditLine *library, G_GNUC_UNUSED wint_t key)
{
    const LineInfoW *info = el_wline(library);
    g_autofree char *line = narrow(info->buffer, info->cursor - info->buffer);
    size_t start = 0;
    g_autoptr(GPtrArray) candidates = commands_complete(editor_of(library)->commands, line, &start);
    const char *typed = line + start;
    prefer_continuations(candidates, typed);
    g_autofree char *common = completions_common_start(candidates);
    if (candidates->len != 1 && strlen(common) <= strlen(typed)) {
        list_candidates(candidates);
        el_wset(library, EL_REFRESH);
        return CC_NORM;
    }
    g_autofree wchar_t *replacement = wide(common);
    el_deletestr(library, (int)g_utf8_strlen(typed, -1));
    el_winsertstr(library, replacement);
    if (candidates->len == 1 && start == 0 && !g_str_has_suffix(common, " "))
        el_winsertstr(library, L" ");
    return CC_REFRESH;
}

static EditLine *start_library(void)
{
    g_autofree char *type = g_strdup(g_getenv("TERM"));
    /* Lines are UTF-8 in any locale, and libedit drops what its locale cannot print. */
    setlocale(LC_CTYPE, "C.UTF-8");
    g_setenv("TERM", "dumb", true);
    EditLine *library = el_init("tazone", stdin, stdout, stderr);
    g_setenv("TERM", type ? type : "dumb", true);
    return library;
}

LineEditor *line_editor_new(Commands *commands, NextCharacter *next, void *data)
{
    LineEditor *editor = g_new(LineEditor, 1);
    *editor = (LineEditor){
        commands, next, data, start_library(), history_winit(), state_path("typed-lines")};
    HistEventW event;
    history_w(editor->history, &event, H_SETSIZE, HISTORY_LINES);
    history_w(editor->history, &event, H_SETUNIQUE, 1);
    history_w(editor->history, &event, H_LOAD, editor->history_path);
    EditLine *library = editor->library;
    el_wset(library, EL_CLIENTDATA, editor);
    el_set(library, EL_PROMPT, give_prompt);
    el_wset(library, EL_EDITOR, L"emacs");
    el_wset(library, EL_SIGNAL, 1);
    el_wset(library, EL_HIST, history_w, editor->history);
    el_wset(library, EL_GETCFN, give_character);
    el_wset(library, EL_ADDFN, L"tazone-complete", L"Complete a command or a name", complete);
    el_wset(library, EL_BIND, L"^W", L"ed-delete-prev-word", NULL);
    el_wset(library, EL_BIND, L"\\e[3~", L"ed-delete-next-char", NULL);
    el_wset(library, EL_BIND, L"\\e[1~", L"ed-move-to-beg", NULL);
    el_wset(library, EL_BIND, L"\\e[4~", L"ed-move-to-end", NULL);
    el_source(library, NULL);
    el_wset(library, EL_BIND, L"^I", L"tazone-complete", NULL);
    return editor;
}

void line_editor_free(LineEditor *editor)
{
    HistEventW event;
    g_autofree char *folder = state_path(NULL);
    g_mkdir_with_parents(folder, 0700);
    history_w(editor->history, &event, H_SAVE, editor->history_path);
    el_end(editor->library);
    history_wend(editor->history);
    g_free(editor->history_path);
    g_free(editor);
}

char *line_editor_read(LineEditor *editor, const char *prompt, const char *typed)
{
    g_autofree wchar_t *start = wide(typed);
    int length = 0;
    editor->prompt = prompt;
    editor->interrupted = false;
    /* Before the prompt shows, or a quick answer would meet the terminal's own editing. */
    el_wset(editor->library, EL_PREP_TERM, 1);
    if (*start)
        el_wpush(editor->library, start);
    const wchar_t *line = el_wgets(editor->library, &length);
    if (editor->interrupted)
        return g_strdup("");
    return line && length > 0 && line[length - 1] == '\n' ? narrow(line, length - 1) : NULL;
}

void line_editor_remember(LineEditor *editor, const char *line)
{
    HistEventW event;
    g_autofree wchar_t *text = wide(line);
    if (*text)
        history_w(editor->history, &event, H_ENTER, text);
}
