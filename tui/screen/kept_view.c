/* What the screen shows of a model, in a form that its journal can hold. */
#include "tui/screen/state.h"
#include "tui/workspace/recovery.h"

static json_t *field_to_json(const TextField *field)
{
    return json_pack("[isI]", field->element, field_name(field->field),
                     (json_int_t)field->editor->cursor);
}

static bool field_from_json(const Screen *screen, json_t *json, Span *place)
{
    int element, caret;
    const char *name;
    if (json_unpack(json, "[isi]", &element, &name, &caret) != 0)
        return false;
    *place = (Span){.element = element, .start = caret, .end = caret};
    const Element *found = document_find(model_document(screen->model), place->element);
    if (!found || !field_from_name(name, &place->field))
        return false;
    const char *text = element_text(found, place->field);
    place->start = MIN(place->start, strlen(text));
    if (!g_utf8_validate(text, place->start, NULL))
        place->start = 0;
    return true;
}

/* A command's name alone is not worth keeping, nor a suggestion that is still selected. */
static bool has_typed_argument(const Prompt *prompt)
{
    const Editor *editor = prompt->editor;
    const char *argument = *prompt->fixed ? editor->text->str : strchr(editor->text->str, ' ');
    return argument && argument[strspn(argument, " ")] && editor->anchor == editor->cursor;
}

/* What has been typed but is not in the model yet; NULL if there is nothing. */
static json_t *draft_to_json(const Screen *screen)
{
    const Prompt *prompt = screen->prompt;
    const TextField *field = screen->form ? form_field(screen->form) : NULL;
    json_t *line = prompt && has_typed_argument(prompt)
                       ? json_pack("[ss]", prompt->fixed, prompt->editor->text->str)
                       : NULL;
    const char *name = field && text_field_differs(field) ? field->editor->text->str : NULL;
    return line || name ? json_pack("{so*ss*}", "line", line, "field", name) : NULL;
}

static void restore_draft(Screen *screen, json_t *draft)
{
    const char *typed = json_string_value(json_object_get(draft, "field")), *fixed;
    if (typed && screen->form) {
        editor_follow(form_field(screen->form)->editor, typed);
        editor_move(form_field(screen->form)->editor, MOTION_TEXT_END, false);
    }
    if (json_unpack(json_object_get(draft, "line"), "[ss]", &fixed, &typed) == 0 &&
        (!*fixed || commands_find(screen->commands, fixed))) {
        screen_open_prompt(screen, fixed, typed);
        editor_move(screen->prompt->editor, MOTION_TEXT_END, false);
    }
}

void screen_keep_view(Screen *screen)
{
    const Arrangement *arrangement = &screen->arrangement;
    json_t *folded = json_array(), *raised = json_object();
    for (PanelId panel = 0; panel < PANEL_COUNT; panel++) {
        if (arrangement->folded[panel])
            json_array_append_new(folded, json_string(panel_of(panel)->name));
        if (arrangement->shown_at[panel] > 0)
            json_object_set_new(raised, panel_of(panel)->name,
                                json_integer(arrangement->shown_at[panel]));
    }
    model_keep_view(screen->model,
                    json_pack("{sssbsososbsosbso*so*}", "focus", panel_of(arrangement->focus)->name,
                              "filled", arrangement->filled, "folded", folded, "raised", raised,
                              "outline", screen->canvas->listed, "text",
                              field_to_json(screen->text), "typing", screen->typing, "form",
                              screen->form ? field_to_json(form_field(screen->form)) : NULL,
                              "draft", draft_to_json(screen)));
}

static bool is_text(json_t *json, const char *text)
{
    return g_strcmp0(json_string_value(json), text) == 0;
}

static void restore_panels(Arrangement *arrangement, json_t *view)
{
    json_t *folded = json_object_get(view, "folded");
    arrangement->filled = json_is_true(json_object_get(view, "filled"));
    for (PanelId panel = 0; panel < PANEL_COUNT; panel++) {
        const char *name = panel_of(panel)->name;
        if (is_text(json_object_get(view, "focus"), name))
            arrangement->focus = panel;
        arrangement->folded[panel] = false;
        for (size_t i = 0; i < json_array_size(folded); i++)
            arrangement->folded[panel] |= is_text(json_array_get(folded, i), name);
        arrangement->shown_at[panel] =
            json_integer_value(json_object_get(json_object_get(view, "raised"), name));
        arrangement->clock = MAX(arrangement->clock, arrangement->shown_at[panel]);
    }
}

void screen_restore_view(Screen *screen)
{
    json_t *view = model_kept_view(screen->model);
    Span place;
    if (!view)
        return;
    restore_panels(&screen->arrangement, view);
    /* Traces and charts are not kept, so their panels would be empty. */
    if (panel_shows_a_run(screen->arrangement.focus))
        screen->arrangement.focus = PANEL_CANVAS;
    screen->canvas->listed |= json_is_true(json_object_get(view, "outline"));
    if (field_from_json(screen, json_object_get(view, "text"), &place)) {
        screen_show_text(screen, place.element, place.field);
        editor_select(screen->text->editor, place.start, place.start);
        screen->typing = json_is_true(json_object_get(view, "typing"));
    }
    if (field_from_json(screen, json_object_get(view, "form"), &place))
        screen_go_to(screen, place);
    restore_draft(screen, json_object_get(view, "draft"));
}

void screen_store_form(Screen *screen)
{
    screen_advance_form(screen, 0);
    screen_keep_view(screen);
}
