/* The first things that a user is offered: the start menu, and the examples, which are compiled in.
 */
#include "tui/commands/guide.h"
#include "tui/commands/private.h"

#include "tui/workspace/recent.h"

#include <string.h>

/* A project has an entry for each of its files, one after the other. */
static const struct {
    const char *path, *text;
} EXAMPLE_FILES[] = {
#include "examples/built_in.inc"
};

static const char *const DESCRIPTIONS[][2] = {
    {"bridge.xml", "crossing a bridge at night with one torch"},
    {"coffee.xml", "a machine to generate tests for"},
    {"door.xml", "a sliding door, with requirements as patterns"},
    {"fischer.xml", "mutual exclusion by timing"},
    {"gossip.xml", "the fastest way to share secrets by telephone"},
    {"job-shop.xml", "the fastest schedule for jobs on machines"},
    {"lamp.xml", "a lamp and its user; the smallest"},
    {"peterson.xml", "mutual exclusion, with LTL and fairness"},
    {"train-gate.xml", "trains that share one crossing"},
};

static char *example_name(size_t file)
{
    return g_strndup(EXAMPLE_FILES[file].path, strcspn(EXAMPLE_FILES[file].path, "/"));
}

static Reply *list_examples(void)
{
    Reply *reply = reply_list("Examples");
    g_autofree char *last = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(EXAMPLE_FILES); i++) {
        g_autofree char *before = last;
        last = example_name(i);
        const char *about = strchr(last, '.') ? "a model" : "a project with subcomponents";
        for (size_t j = 0; j < G_N_ELEMENTS(DESCRIPTIONS); j++)
            about = strcmp(DESCRIPTIONS[j][0], last) == 0 ? DESCRIPTIONS[j][1] : about;
        g_autofree char *text = g_strdup_printf("%s: %s", last, about);
        if (g_strcmp0(before, last) != 0)
            reply_offer(reply, text, "example", last);
    }
    return reply;
}

static bool write_example(const char *name, const char *folder, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(EXAMPLE_FILES); i++) {
        g_autofree char *owner = example_name(i);
        if (strcmp(owner, name) != 0)
            continue;
        g_autofree char *path = g_build_filename(folder, EXAMPLE_FILES[i].path, NULL);
        g_autofree char *parent = g_path_get_dirname(path);
        g_mkdir_with_parents(parent, 0700);
        if (!g_file_set_contents(path, EXAMPLE_FILES[i].text, -1, error))
            return false;
    }
    return true;
}

static char *find_example(const char *wanted)
{
    for (size_t i = 0; i < G_N_ELEMENTS(EXAMPLE_FILES); i++) {
        g_autofree char *name = example_name(i);
        if (g_str_has_prefix(name, wanted) && strchr(".", name[strlen(wanted)]))
            return g_steal_pointer(&name);
    }
    return NULL;
}

/* A copy that is there already is the user's, with whatever they have saved in it. */
static Reply *example(const Call *call)
{
    if (!call->arguments[0])
        return list_examples();
    g_autofree char *name = find_example(call->arguments[0]);
    if (!name)
        return reply_failed("there is no example \"%s\"; example lists them", call->arguments[0]);
    g_autofree char *folder = state_path("examples"), *path = g_build_filename(folder, name, NULL);
    GError *error = NULL;
    if (!g_file_test(path, G_FILE_TEST_EXISTS) && !write_example(name, folder, &error))
        return reply_error(error);
    return files_open(call, path, "opened your own copy of");
}

char *unused_path(const Workspace *workspace, const char *stem, const char *extension)
{
    char *path = g_strconcat(stem, extension, NULL);
    for (unsigned n = 2; g_file_test(path, G_FILE_TEST_EXISTS) || workspace_find(workspace, path);
         n++) {
        g_free(path);
        path = g_strdup_printf("%s-%u%s", stem, n, extension);
    }
    return path;
}

static Reply *start_menu(const Workspace *workspace)
{
    enum { MOST_RECENT = 9 };
    Reply *reply = reply_list("Start");
    g_autofree char *project = unused_path(workspace, "project", "");
    recovery_add_rows(reply->rows);
    reply_offer(reply, "tutorial: learn tazone by building a lamp", "tutorial", NULL);
    reply_offer(reply, "examples", "example", NULL);
    reply_offer(reply, "new model", "new", NULL);
    reply_offer(reply, "new project, with subcomponents", "new", project);
    reply_offer(reply, "open a file", "open-file", NULL);
    g_autoptr(GPtrArray) paths = recent_paths();
    for (unsigned i = 0, shown = 0; i < paths->len && shown < MOST_RECENT; i++) {
        g_autofree char *name = g_path_get_basename(paths->pdata[i]);
        g_autofree char *folder = g_path_get_dirname(paths->pdata[i]);
        g_autofree char *text = g_strdup_printf("recent: %s, in %s", name, folder);
        if (g_file_test(paths->pdata[i], G_FILE_TEST_EXISTS)) {
            reply_offer(reply, text, "open-file", paths->pdata[i]);
            shown++;
        }
    }
    return reply;
}

Reply *commands_greeting(Commands *commands)
{
    const Model *model = workspace_current(commands->workspace);
    return model_path(model) ? recovery_question(model) : start_menu(commands->workspace);
}

static Reply *start(const Call *call)
{
    return start_menu(call->workspace);
}

static Reply *speech(const Call *call)
{
    bool *on = &workspace_settings(call->workspace)->speech;
    *on = call->arguments[0] ? strcmp(call->arguments[0], "on") == 0 : !*on;
    return reply_done(*on ? "signs are said in words" : "signs are shown as they are");
}

static const Command COMMANDS[] = {
    {"start", "offer the tutorial, the examples, recent files and a new model", .run = start},
    {"tutorial",
     "start the tutorial; skip does its step for you, and stop ends it",
     {{"ACTION", ARGUMENT_CHOICE, .optional = true, .choices = "start|skip|stop"}},
     .run = tutorial_run},
    {"example",
     "list the examples, or open your own copy of one",
     {{"NAME", ARGUMENT_TEXT, .optional = true}},
     .run = example},
    {"speech",
     "say signs in words, for a screen reader that skips punctuation",
     {{"SWITCH", ARGUMENT_CHOICE, .optional = true, .choices = "on|off"}},
     .run = speech},
};
DEFINE_GROUP(START_COMMANDS, "Getting started", COMMANDS);
