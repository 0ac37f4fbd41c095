/* Keys in a text or a form, and how what they change reaches the document. */
#include "tui/screen/state.h"

TextField *screen_field(const Screen *screen)
{
    if (screen->form)
        return form_field(screen->form);
    return screen->typing ? screen->text : NULL;
}

Editor *screen_editor(const Screen *screen)
{
    if (screen->prompt)
        return screen->prompt->editor;
    return screen_field(screen) ? screen_field(screen)->editor : NULL;
}

static bool store_form(Screen *screen, bool leaving)
{
    g_autoptr(GError) error = NULL;
    if (!screen->form || form_store(screen->form, screen->model, leaving, &error))
        return true;
    screen_say(screen, TONE_BAD, "%s%s", error->message,
               screen->form->name_refused ? " (the same key again keeps the old name)" : "");
    return false;
}

void screen_edited(Screen *screen, bool typed)
{
    g_autoptr(GError) error = NULL;
    if (screen->prompt)
        prompt_update(screen->prompt);
    else if (screen->form)
        store_form(screen, false);
    else if (text_field_differs(screen->text) &&
             !text_field_store(screen->text, screen->model, typed && screen->typed_last, &error))
        screen_say(screen, TONE_BAD, "%s", error->message);
    screen->typed_last = typed;
}

bool screen_advance_form(Screen *screen, int distance)
{
    bool stored = store_form(screen, true);
    if (stored && screen->form)
        form_advance(screen->form, distance);
    return stored;
}

bool screen_close_form(Screen *screen)
{
    if (!store_form(screen, true))
        return false;
    g_clear_pointer(&screen->form, form_free);
    return true;
}

static bool is_choosing(const Screen *screen)
{
    return !screen->prompt && screen->form && form_is_choosing(screen->form);
}

bool screen_suggest(Screen *screen, bool asked)
{
    g_clear_pointer(&screen->suggestions, suggestions_free);
    if (asked)
        code_refresh(screen->code, screen->model, false);
    screen->suggestions = suggestions_new(screen->code, screen_field(screen), asked);
    return screen->suggestions != NULL;
}

void screen_paste(Screen *screen, const char *text)
{
    g_clear_pointer(&screen->suggestions, suggestions_free);
    if (!screen_editor(screen) || screen->menu || is_choosing(screen)) {
        screen_say(screen, TONE_WARNING, "pasted text was ignored: open a text to paste into");
        return;
    }
    g_autofree char *pasted = g_strdup(text);
    if (screen->prompt || screen->form)
        g_strchomp(pasted);
    if (screen->prompt)
        g_strdelimit(pasted, "\r\n\t", ' ');
    editor_insert(screen_editor(screen), pasted);
    screen_edited(screen, false);
}

static void finish_form(Screen *screen)
{
    if (!store_form(screen, true))
        return;
    bool changed = screen->form->has_stored;
    screen_close_form(screen);
    g_autofree char *undo = keymap_key_for(screen->keymap, screen_scope(screen), "undo");
    if (changed && undo)
        screen_say(screen, TONE_QUIET, "changed; %s undoes it", undo);
}

static bool press_in_choice(Screen *screen, Key key)
{
    if (key == ' ' || key == K_RIGHT || key == K_LEFT) {
        form_cycle(screen->form, key == K_LEFT ? -1 : 1);
        screen_edited(screen, false);
    } else if (key_is_text(key)) {
        screen_say(screen, TONE_QUIET, "Space, Left and Right change this field");
    } else {
        return false;
    }
    return true;
}

static bool press_in_form(Screen *screen, Key key)
{
    if (key == K_ENTER || key == K_ESCAPE)
        finish_form(screen);
    else if (key == K_TAB || key == (K_TAB | WITH_SHIFT))
        screen_advance_form(screen, key == K_TAB ? 1 : -1);
    else
        return is_choosing(screen) && press_in_choice(screen, key);
    return true;
}

bool screen_type(Screen *screen, Key key)
{
    Editor *editor = screen_editor(screen);
    if (!editor)
        return false;
    if (key == K_ESCAPE && editor->marking) {
        editor_toggle_mark(editor);
        return true;
    }
    if (screen->form && press_in_form(screen, key))
        return true;
    if (key == K_ESCAPE) {
        screen->typing = screen->typed_last = false;
    } else if (key_is_text(key)) {
        editor_type(editor, key);
        screen_edited(screen, true);
        if (!screen->reader)
            screen_suggest(screen, false);
    } else {
        return false;
    }
    return true;
}
