/* The tutorial's step above the panels, with the keys that do it from where the user is. */
#include "tui/screen/state.h"

/* What is left to type after the binding's key; NULL if that key cannot give this line. */
static const char *rest_after(Screen *screen, const Binding *binding, const char *line)
{
    g_autofree char *start = g_strchomp(g_strdup(binding->line));
    if (!g_str_has_prefix(line, start) || !strchr(" ", line[strlen(start)]))
        return NULL;
    const char *rest = line + strlen(start) + (line[strlen(start)] == ' ');
    g_autofree char *asked = commands_prompt(screen->commands, binding->line);
    return (asked != NULL) == (*rest != '\0') ? rest : NULL;
}

static char *key_in_scope(Screen *screen, KeyScope scope, const char *line, const char **rest)
{
    for (unsigned i = 0; i < screen->keymap->len; i++) {
        const Binding *binding = &g_array_index(screen->keymap, Binding, i);
        if (keymap_applies(screen->keymap, scope, binding) &&
            (*rest = rest_after(screen, binding, line)))
            return key_describe(binding->key);
    }
    return NULL;
}

static char *instruction(Screen *screen, const char *line)
{
    if (screen->menu || screen->typing)
        return g_strdup("Press Esc to go on.");
    KeyScope scope = screen_scope(screen);
    if (commands_are_waiting(screen->commands))
        return g_strdup("The checker is working.");
    const char *rest = NULL;
    g_autofree char *key = key_in_scope(screen, scope, line, &rest);
    g_autofree char *on_canvas = key ? NULL : key_in_scope(screen, KEYS_CANVAS, line, &rest);
    if (!key)
        key = keymap_key_for(screen->keymap, scope, on_canvas ? "panel canvas" : "palette");
    if (on_canvas)
        return g_strdup_printf("Press %s for the canvas.", key ? key : "Esc");
    if (rest && !*rest)
        return g_strdup_printf("Press %s.", key);
    g_autofree char *by_moving =
        g_str_has_prefix(line, "select ")
            ? g_strdup_printf(" Or move there with %s.",
                              strstr(line, "->") && !screen->reader ? "]" : "the arrows")
            : g_strdup("");
    return g_strdup_printf("Press %s, type `%s`, press Enter.%s", key ? key : ":",
                           rest ? rest : line, by_moving);
}

void screen_follow_tutorial(Screen *screen)
{
    /* What is being typed stays in view until it is finished. */
    if (screen->form || screen->prompt)
        return;
    g_auto(Lesson) lesson = tutorial_follow(screen->commands);
    g_ptr_array_set_size(screen->lesson, 0);
    if (!lesson.line)
        return;
    g_autofree char *keys = instruction(screen, lesson.line);
    rows_add(screen->lesson, TONE_HEADING, "%s", lesson.text);
    rows_add(screen->lesson, TONE_GOOD, "%s", keys);
}

int draw_lesson(const Screen *screen, Pen *pen)
{
    enum { USUAL_ROWS = 3 }; /* so that the panels do not jump from step to step */
    for (unsigned i = 0; i < screen->lesson->len; i++) {
        const Row *row = screen->lesson->pdata[i];
        draw_paragraph(pen, look_of_tone(row->tone), row->text);
    }
    return screen->lesson->len > 0 ? MIN(MAX(pen->y, USUAL_ROWS), pen->area.height) : 0;
}
