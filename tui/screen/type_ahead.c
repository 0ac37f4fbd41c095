/* Keys that come while the simulator is still on the last one wait for it, so none is lost. */
#include "tui/screen/state.h"

typedef struct {
    Key key;
    char *pasted;
} Typed;

static void typed_free(void *item)
{
    g_free(((Typed *)item)->pasted);
    g_free(item);
}

void screen_drop_keys(Screen *screen)
{
    g_queue_clear_full(&screen->typed_ahead, typed_free);
}

static void deliver(Screen *screen, Typed typed)
{
    if (typed.key == K_PASTE) {
        screen_paste(screen, typed.pasted);
        screen_catch_up(screen);
    } else if (typed.key == K_CLICK) {
        screen_click(screen);
    } else {
        screen_press(screen, typed.key);
    }
}

static bool is_holding(const Screen *screen)
{
    return commands_hold_milliseconds(screen->commands) > 0;
}

static bool cancels(const Screen *screen, Key key)
{
    const Binding *binding = keymap_find(screen->keymap, screen_scope(screen), key);
    return binding && !key_is_text(key) && g_str_equal(binding->line, "cancel");
}

bool screen_take_keys(Screen *screen)
{
    bool any = false;
    while (!screen->quitting) {
        if (screen->typed_ahead.length && !is_holding(screen)) {
            Typed *next = g_queue_pop_head(&screen->typed_ahead);
            deliver(screen, *next);
            typed_free(next);
            any = true;
            continue;
        }
        Typed typed = {0};
        typed.key = terminal_next_key(screen->terminal, &typed.pasted);
        if (typed.key == K_NONE)
            break;
        if (cancels(screen, typed.key)) {
            screen_drop_keys(screen);
        } else if (typed.key != K_CLICK && (screen->typed_ahead.length || is_holding(screen))) {
            /* A click cannot wait: it means what is on the screen now. */
            g_queue_push_tail(&screen->typed_ahead, g_memdup2(&typed, sizeof typed));
            continue;
        }
        deliver(screen, typed);
        g_free(typed.pasted);
        any = true;
    }
    return any;
}
