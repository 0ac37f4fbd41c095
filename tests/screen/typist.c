#include "tests/screen/typist.h"

#include "core/model/behaviour.h"

static const char *not_in_this_test(const Call *call G_GNUC_UNUSED)
{
    return "not in this test";
}

static bool reaches_out(const Command *command)
{
    for (int i = 0; i < MOST_ARGUMENTS; i++)
        if (command->arguments[i].name && command->arguments[i].kind == ARGUMENT_PATH)
            return true;
    return g_regex_match_simple("^(suspend|edit-outside|tutorial|example|start|recover|"
                                "save|close|reload|quit|run|reach|why)",
                                command->name, 0, 0);
}

/* Hides the commands that reach beyond the open model behind disabled ones of the same names, which
 * the caller frees. */
static GArray *confine(Screen *screen)
{
    Commands *commands = screen->commands;
    GArray *confined = g_array_new(false, false, sizeof(Command));
    const GArray *groups = commands_groups(commands);
    for (unsigned i = 0; i < groups->len; i++) {
        const CommandGroup *group = &g_array_index(groups, CommandGroup, i);
        for (unsigned j = 0; j < group->count; j++) {
            Command command = {group->commands[j].name, "is disabled",
                               .disabled = not_in_this_test};
            if (reaches_out(&group->commands[j]))
                g_array_append_val(confined, command);
        }
    }
    commands_add_group(
        commands, &(CommandGroup){"Confined", (Command *)confined->data, confined->len, screen});
    return confined;
}

Typist *typist_new(Terminal *terminal, const char *path, unsigned manner)
{
    static const char *const key_maps[] = {"emacs", NULL, NULL, "vi"};
    Typist *typist = g_new0(Typist, 1);
    typist->workspace = workspace_new();
    if (!workspace_open(typist->workspace, path, NULL))
        g_error("%s did not open", path);
    typist->commands = commands_new(typist->workspace);
    screen_start(&typist->screen, typist->commands, terminal,
                 &(ScreenOptions){
                     .ascii = manner % 2, .reader = manner % 4 == 3, .keys = key_maps[manner % 4]});
    typist->confined = confine(&typist->screen);
    typist->original = document_behaviour_hash(model_document(typist->screen.model));
    return typist;
}

void typist_free(Typist *typist)
{
    screen_finish(&typist->screen);
    g_array_unref(typist->confined);
    commands_free(typist->commands);
    workspace_free(typist->workspace);
    g_free(typist);
}

static bool shows_what_is_stored(const Screen *screen)
{
    const TextField *field = screen_field(screen);
    if (!field || field->field == FIELD_NAME)
        return true;
    const Element *element = document_find(model_document(screen->model), field->element);
    return g_str_equal(field->editor->text->str, element_text(element, field->field));
}

const char *typist_press(Typist *typist, Key key)
{
    screen_press(&typist->screen, key);
    return shows_what_is_stored(&typist->screen) ? NULL : "a text differs from the document";
}

const char *typist_undo(Typist *typist, unsigned most_steps)
{
    Screen *screen = &typist->screen;
    for (unsigned i = 0; i < most_steps && model_is_modified(screen->model); i++)
        screen_run_line(screen, "undo");
    bool restored = document_behaviour_hash(model_document(screen->model)) == typist->original;
    return restored && !model_is_modified(screen->model) ? NULL : "undo did not restore the model";
}
