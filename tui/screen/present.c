/* Showing what commands answer, and keeping the views in step with the workspace. */
#include "tui/screen/state.h"

void screen_say(Screen *screen, Tone tone, const char *format, ...)
{
    g_ptr_array_set_size(screen->message, 0);
    va_list arguments;
    va_start(arguments, format);
    rows_add_valist(screen->message, tone, format, arguments);
    va_end(arguments);
}

/* The first row sums up, and bad news outlasts good. */
static unsigned least_needed(const GPtrArray *message)
{
    for (unsigned i = 1; i < message->len; i++) {
        Tone tone = ((const Row *)message->pdata[i])->tone;
        if (tone != TONE_BAD && tone != TONE_WARNING)
            return i;
    }
    return 1;
}

static void add_to_message(Screen *screen, const Row *row)
{
    enum { LONGEST_MESSAGE = 4 };
    for (unsigned i = 0; i < screen->message->len; i++)
        if (g_str_equal(((Row *)screen->message->pdata[i])->text, row->text))
            return;
    if (screen->message->len == LONGEST_MESSAGE)
        g_ptr_array_remove_index(screen->message, least_needed(screen->message));
    rows_add(screen->message, row->tone, "%s", row->text);
}

void screen_show_log(Screen *screen)
{
    const GPtrArray *log = workspace_log(screen->workspace);
    while (screen->log_rows_seen < log->len)
        add_to_message(screen, log->pdata[screen->log_rows_seen++]);
}

void screen_show_text(Screen *screen, ElementId element, Field field)
{
    screen->typed_last = false;
    for (unsigned i = 0; i < screen->texts->len; i++) {
        screen->text = screen->texts->pdata[i];
        if (screen->text->element == element && screen->text->field == field) {
            text_field_read(screen->text, screen->model);
            return;
        }
    }
    screen->text = text_field_new(screen->model, element, field);
    g_ptr_array_add(screen->texts, screen->text);
}

/* The canvas always has something under the cursor for keys to act on. */
static void select_something(Screen *screen)
{
    const Element *component = model_component(screen->model);
    if (!component || model_selected(screen->model) || screen->arrangement.focus != PANEL_CANVAS)
        return;
    ElementId initial = element_reference(component, FIELD_INITIAL);
    if (document_find(model_document(screen->model), initial))
        model_select(screen->model, initial);
    else if (component->children->len > 0)
        model_select(screen->model, ((Element *)component->children->pdata[0])->id);
}

void screen_focus(Screen *screen, PanelId panel)
{
    if (!screen_close_form(screen))
        return;
    screen->typing = false;
    screen->arrangement.focus = panel;
    screen->arrangement.folded[panel] = false;
    arrangement_raise(&screen->arrangement, panel);
    select_something(screen);
}

static void forget_model(Screen *screen)
{
    screen->model = workspace_current(screen->workspace);
    screen->component = MODEL_ELEMENT; /* unlike any component, and unlike none */
    screen->typing = false;
    g_clear_pointer(&screen->form, form_free);
    code_forget(screen->code);
    g_ptr_array_set_size(screen->texts, 0);
    g_clear_pointer(&screen->canvas, canvas_view_free);
    screen->canvas = canvas_view_new(screen->model);
    screen_show_text(screen, MODEL_ELEMENT, FIELD_DECLARATIONS);
}

static void follow_component(Screen *screen)
{
    const Element *component = model_component(screen->model);
    ElementId id = component ? component->id : NO_ELEMENT;
    bool gone = !text_field_read(screen->text, screen->model);
    if (id == screen->component && !gone)
        return;
    screen->component = id;
    screen->typing = screen->typing && screen->text->element == MODEL_ELEMENT;
    if (!screen->typing)
        screen_show_text(screen, component ? id : MODEL_ELEMENT, FIELD_DECLARATIONS);
    select_something(screen);
}

static void follow_trace(Screen *screen)
{
    const Stepper *stepper = model_stepper(screen->model);
    if (stepper && stepper != screen->stepper) {
        arrangement_raise(&screen->arrangement, PANEL_QUERIES);
        arrangement_raise(&screen->arrangement, PANEL_VALUES);
        arrangement_raise(&screen->arrangement, PANEL_TRACE);
    }
    screen->stepper = stepper;
    trace_links_follow(screen);
}

void screen_catch_up(Screen *screen)
{
    bool other_model = screen->model != workspace_current(screen->workspace);
    if (other_model)
        forget_model(screen);
    follow_component(screen);
    ElementId heir = model_selected(screen->model) ? NO_ELEMENT : canvas_view_heir(screen->canvas);
    if (heir != NO_ELEMENT)
        model_select(screen->model, heir);
    if (other_model)
        screen_restore_view(screen);
    follow_trace(screen);
    screen_follow_chart(screen);
    if (screen->form && !form_read(screen->form, screen->model))
        g_clear_pointer(&screen->form, form_free);

    const TextField *field = screen_field(screen);
    if (!field)
        g_clear_pointer(&screen->suggestions, suggestions_free);
    if (!field && screen->arrangement.focus == PANEL_DECLARATIONS)
        field = screen->text;
    model_set_caret(screen->model, field ? text_field_caret(field) : place_of(NO_ELEMENT));
}

static void go_to_text(Screen *screen, const Element *element, Span place)
{
    if (place.field == FIELD_DECLARATIONS || place.field == FIELD_SYSTEM ||
        place.field == FIELD_INSTANTIATION) {
        screen_focus(screen, PANEL_DECLARATIONS);
        screen_show_text(screen, element->id, place.field);
        screen->typing = true;
    } else {
        screen->form = form_new(screen->model, element, place.field);
    }
    TextField *field = screen_field(screen);
    if (field->field == place.field)
        editor_select(field->editor, place.start, place.start);
    else
        g_clear_pointer(&screen->form, form_free);
}

void screen_go_to(Screen *screen, Span place)
{
    if (!document_find(model_document(screen->model), place.element))
        return;
    TextField *field = screen_field(screen);
    if (field && field->element == place.element && field->field == place.field) {
        editor_select(field->editor, place.start, place.start);
        return;
    }
    if (!screen_close_form(screen))
        return;
    const Element *element = document_find(model_document(screen->model), place.element);
    if (element->kind != ELEMENT_MODEL)
        screen_focus(screen, element->kind == ELEMENT_QUERY ? PANEL_QUERIES : PANEL_CANVAS);
    if (place.field != WHOLE_ELEMENT)
        go_to_text(screen, element, place);
}

static void open_menu(Screen *screen, const Reply *reply)
{
    g_clear_pointer(&screen->menu, menu_free);
    screen->menu = menu_new(reply);
}

void screen_present(Screen *screen, Reply *reply)
{

    screen_catch_up(screen);
    screen_go_to(screen, reply->focus);
    screen->quitting |= reply->kind == REPLY_QUIT;
    if (reply->kind == REPLY_QUESTION || (reply->kind == REPLY_LIST && !reply->shown_in_panels)) {
        open_menu(screen, reply);
    } else {
        for (unsigned i = 0; i < (reply->shown_in_panels ? reply->said_count : reply->rows->len);
             i++)
            add_to_message(screen, reply->rows->pdata[i]);
    }
    reply_free(reply);
    screen_catch_up(screen);
}

void screen_open_prompt(Screen *screen, const char *fixed, const char *suggestion)
{
    g_clear_pointer(&screen->prompt, prompt_free);
    Prompt setup = {.commands = screen->commands,
                    .keymap = screen->keymap,
                    .scope = screen_scope(screen),
                    .history = screen->history};
    screen->prompt = prompt_new(setup, fixed, suggestion);
}

/* A key that would ask for one label of the selection opens the form there instead, where the label
 * is highlighted and checked as it is typed. */
static bool open_form_for(Screen *screen, const char *line)
{
    static const Field labels[] = {FIELD_INVARIANT, FIELD_SELECT, FIELD_GUARD, FIELD_SYNC,
                                   FIELD_UPDATE};
    const Element *selected = model_selected(screen->model);
    if (!selected || screen->form || model_picked(screen->model)->len > 0)
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(labels); i++) {
        g_autofree char *asking = g_strdup_printf("set %s ", field_name(labels[i]));
        if (g_str_equal(line, asking))
            go_to_text(screen, selected, (Span){selected->id, labels[i], G_MAXUINT32, G_MAXUINT32});
    }
    return screen->form != NULL;
}

void screen_run_line(Screen *screen, const char *line)
{
    const Command *command = commands_find(screen->commands, line);
    bool enabled = command && !commands_why_disabled(screen->commands, command);
    g_autofree char *asked = enabled ? commands_prompt(screen->commands, line) : NULL;
    if (enabled && (g_str_equal(command->name, "copy") || g_str_equal(command->name, "cut")))
        screen_copy_elements(screen);
    if (!asked) {
        screen_present(screen, commands_run(screen->commands, line));
        /* After any other edit, as much as possible of the old picture stays. */
        if (enabled && g_str_equal(command->name, "arrange"))
            canvas_view_fit(screen->canvas);
        return;
    }
    if (open_form_for(screen, line))
        return;
    size_t given = g_str_has_prefix(asked, line) ? strlen(line) : strcspn(asked, " ");
    g_autofree char *fixed = g_strndup(asked, given + strspn(asked + given, " "));
    screen_open_prompt(screen, fixed, asked + strlen(fixed));
}
