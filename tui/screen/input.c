/* Where a key goes. */
#include "tui/screen/state.h"
#include "tui/workspace/arguments.h"

KeyScope screen_scope(const Screen *screen)
{
    return screen_editor(screen) ? KEYS_TEXT : panel_of(screen->arrangement.focus)->scope;
}

const char *screen_refusal(Screen *screen, const Binding *binding)
{
    const Panel *panel = panel_of(screen->arrangement.focus);
    const char *reason = NULL;
    if (panel->refuses && binding->scope == panel->scope)
        reason = panel->refuses(screen, binding->command);
    return reason ? reason : commands_why_disabled(screen->commands, binding->command);
}

static void report_unbound(Screen *screen, Key key)
{
    g_autofree char *name = key_describe(key);
    g_autofree char *help = keymap_key_for(screen->keymap, screen_scope(screen), "keys");
    screen_say(screen, TONE_QUIET, "%s does nothing here%s%s%s", name, help ? "; " : "",
               help ? help : "", help ? " lists the keys that do" : "");
}

/* Where the canvas is a list, the keys for "the location above" mean the row above. */
static bool walks_the_list(const Screen *screen, const Binding *binding, Motion *motion)
{
    *motion = g_str_equal(binding->line, "go up") ? MOTION_UP : MOTION_DOWN;
    return (*motion == MOTION_UP || g_str_equal(binding->line, "go down")) &&
           canvas_view_is_list(screen->canvas);
}

static void run_binding(Screen *screen, Key key)
{
    Motion motion;
    const Binding *binding = keymap_find(screen->keymap, screen_scope(screen), key);
    const char *refusal = binding ? screen_refusal(screen, binding) : NULL;
    if (binding && screen->keys_since_shown == 1 && !screen_editor(screen))
        screen->only_line = g_strdup(binding->line);
    if (!binding)
        report_unbound(screen, key);
    else if (refusal)
        screen_say(screen, TONE_WARNING, "%s", refusal);
    else if (walks_the_list(screen, binding, &motion))
        screen_run_line(screen, motion == MOTION_UP ? "row up" : "row down");
    else if (screen->reader && g_str_equal(binding->command->name, "go"))
        screen_run_line(screen, g_str_equal(binding->line, "go left") ? "follow-back" : "follow");
    /* Other commands, such as save, must find a half-typed name in the model. */
    else if (is_editing_command(binding->command) || screen_advance_form(screen, 0))
        screen_run_line(screen, binding->line);
}

/* Whether the key moves through a list, as it does in a text. */
static bool list_motion(const Screen *screen, Key key, Motion *motion)
{
    const Binding *binding = keymap_find(screen->keymap, KEYS_TEXT, key);
    const char *argument = binding ? strchr(binding->line, ' ') : NULL;
    if (!argument || !g_str_equal(binding->command->name, "cursor"))
        return false;
    *motion = choice_index(motion_choices, argument + 1);
    return *motion >= MOTION_UP && *motion <= MOTION_PAGE_DOWN;
}

static bool backs_out(Key key)
{
    return key == K_ESCAPE || key == (WITH_CONTROL | 'c');
}

static void choose_from_menu(Screen *screen)
{
    Menu *menu = g_steal_pointer(&screen->menu);
    const Row *row = menu_row(menu);
    bool was_asking = screen->prompt;
    if (row && row->command)
        screen_run_line(screen, row->command);
    else if (row && row->place.element != NO_ELEMENT)
        screen_present(screen, commands_choose(screen->commands, row));
    if (screen->prompt && !was_asking && !menu->question)
        screen->prompt->origin = menu;
    else
        menu_free(menu);
}

static void press_in_menu(Screen *screen, Key key)
{
    Menu *menu = screen->menu;
    Motion motion;
    const Binding *binding = keymap_find(screen->keymap, screen_scope(screen), key);
    if (backs_out(key))
        g_clear_pointer(&screen->menu, menu_free);
    else if (binding && !key_is_text(key) && g_str_equal(binding->line, "copy-words"))
        screen_run_line(screen, binding->line);
    else if (list_motion(screen, key, &motion))
        list_move(&menu->view, motion, menu->shown->len);
    else if (key == K_HOME || key == K_END)
        list_move(&menu->view, key == K_HOME ? MOTION_TEXT_START : MOTION_TEXT_END,
                  menu->shown->len);
    else if (key == K_ENTER || ((key_is_text(key) || key == K_BACKSPACE) && menu_type(menu, key)))
        choose_from_menu(screen);
}

static void accept_prompt(Screen *screen)
{
    bool palette = !*screen->prompt->fixed;
    g_autofree char *line = prompt_accept(screen->prompt);
    if (!line)
        return;
    g_clear_pointer(&screen->prompt, prompt_free);
    /* The line is no longer a draft, and may lead to another model. */
    screen_keep_view(screen);
    if (!*g_strstrip(line))
        return;
    if (palette)
        screen_run_line(screen, line);
    else
        screen_present(screen, commands_run(screen->commands, line));
}

static void press_in_prompt(Screen *screen, Key key)
{
    Prompt *prompt = screen->prompt;
    const Binding *binding = keymap_find(screen->keymap, KEYS_TEXT, key);
    Motion motion;
    if (backs_out(key)) {
        screen->menu = g_steal_pointer(&prompt->origin);
        g_clear_pointer(&screen->prompt, prompt_free);
    } else if (key == K_ENTER) {
        accept_prompt(screen);
    } else if (key == K_TAB) {
        if (!prompt_complete(prompt))
            screen_say(screen, TONE_QUIET, "there is nothing to complete that to");
    } else if (list_motion(screen, key, &motion)) {
        prompt_move(prompt, motion);
    } else if (key_is_text(key)) {
        editor_type(prompt->editor, key);
        prompt_update(prompt);
    } else if (binding && is_editing_command(binding->command)) {
        reply_free(commands_run(screen->commands, binding->line));
    }
}

/* Any key that the list does not take closes it, and then does what it always does. Esc is such a
 * key unless the user has turned to the list, which may have opened a moment before. */
static bool press_in_suggestions(Screen *screen, Key key)
{
    Suggestions *suggestions = screen->suggestions;
    Motion motion;
    if (list_motion(screen, key, &motion)) {
        list_move(&suggestions->view, motion, suggestions->completions->len);
        return suggestions->browsed = true;
    }
    bool accepts = key == K_TAB || (key == K_ENTER && suggestions->browsed);
    bool taken = accepts || (key == K_ESCAPE && suggestions->browsed);
    if (accepts) {
        suggestions_accept(suggestions, screen_editor(screen));
        screen_edited(screen, true);
    }
    g_clear_pointer(&screen->suggestions, suggestions_free);
    return taken;
}

static void inspect(Screen *screen, Key key)
{
    const Binding *binding = keymap_find(screen->keymap, screen_scope(screen), key);
    g_autofree char *name = key_describe(key);
    screen->inspecting = false;
    if (binding)
        screen_say(screen, TONE_PLAIN, "%s runs \"%s\": %s", name, binding->line,
                   binding->command->help);
    else
        screen_say(screen, TONE_PLAIN, "%s arrived, and runs no command here", name);
}

/* These belong to the terminal rather than to any panel, and work in a menu or the prompt too. */
static bool is_terminal_key(const Screen *screen, Key key)
{
    const Binding *binding = keymap_find(screen->keymap, KEYS_TEXT, key);
    return binding &&
           (g_str_equal(binding->line, "suspend") || g_str_equal(binding->line, "redraw"));
}

static void dispatch(Screen *screen, Key key)
{
    screen->keys_since_shown++;
    g_clear_pointer(&screen->only_line, g_free);
    if (screen->inspecting)
        inspect(screen, key);
    else if (is_terminal_key(screen, key))
        screen_run_line(screen, keymap_find(screen->keymap, KEYS_TEXT, key)->line);
    else if (screen->menu)
        press_in_menu(screen, key);
    else if (screen->prompt)
        press_in_prompt(screen, key);
    else if (!(screen->suggestions && press_in_suggestions(screen, key)) &&
             !screen_type(screen, key))
        run_binding(screen, key);
    screen_catch_up(screen);
}

/* Joins a pair of keys, and gives Esc for whatever else is bound to backing out. K_NONE if the key
 * only starts or drops a pair. */
static Key translate(Screen *screen, Key key)
{
    KeyScope scope = screen_scope(screen);
    const Binding *binding = keymap_find(screen->keymap, scope, key);
    Key prefix = screen->prefix;
    screen->prefix = K_NONE;
    if (binding && !key_is_text(key) && !screen->inspecting && g_str_equal(binding->line, "escape"))
        key = K_ESCAPE;
    if (prefix)
        return key == K_ESCAPE ? K_NONE : key_pair(prefix, key);
    if (screen->menu || !keymap_is_prefix(screen->keymap, scope, key))
        return key;
    screen->prefix = key;
    return K_NONE;
}

void screen_press(Screen *screen, Key key)
{
    g_ptr_array_set_size(screen->message, 0);
    /* tmux and slow links send Esc and the next key together, which looks like Alt. */
    if (key & WITH_ALT && !screen->inspecting &&
        !keymap_find(screen->keymap, screen_scope(screen), key_pair(screen->prefix, key)) &&
        !keymap_is_prefix(screen->keymap, screen_scope(screen), key)) {
        screen_press(screen, K_ESCAPE);
        key &= ~WITH_ALT;
    }
    key = translate(screen, key);
    if (key != K_NONE)
        dispatch(screen, key);
    screen_show_log(screen);
}
