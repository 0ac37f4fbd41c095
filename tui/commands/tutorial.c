/* Following the user through the tutorial's script. */
#include "tui/commands/guide.h"
#include "tui/commands/private.h"

#include "tui/commands/tutorial_steps.h"
#include "tui/workspace/results.h"
#include "tui/workspace/stepper.h"

#include <string.h>

struct Tutorial {
    unsigned step;
    Model *model; /* it may have been closed */
};

static char *with_names(const Model *model, const char *text)
{
    static const ElementKind kinds[] = {ELEMENT_FORK, ELEMENT_JOIN};
    GString *named = g_string_new(text);
    for (size_t i = 0; model_component(model) && i < G_N_ELEMENTS(kinds); i++) {
        g_autoptr(GPtrArray) nodes = element_children(model_component(model), kinds[i]);
        g_autofree char *mark = g_strconcat("$", element_kind_name(kinds[i]), NULL);
        g_autofree char *name =
            nodes->len > 0 ? element_name(model_document(model), nodes->pdata[0]) : NULL;
        if (name)
            g_string_replace(named, mark, name, 0);
    }
    return g_string_free(named, FALSE);
}

static const Element *lookup(const Model *model, const char *name)
{
    g_autofree char *whole = with_names(model, name);
    g_autoptr(GPtrArray) found =
        document_lookup(model_document(model), model_component(model), whole);
    return found->len > 0 ? found->pdata[0] : NULL;
}

static bool holds(const Element *element, Field field, const char *wanted)
{
    g_autoptr(GString) text = g_string_new(element ? element_text(element, field) : "");
    g_string_replace(text, " ", "", 0);
    g_string_replace(text, ":=", "=", 0);
    const char *found = strstr(text->str, wanted);
    return found && !g_ascii_isalnum(found[strlen(wanted)]) &&
           (field != FIELD_DECLARATIONS || strchr(found, ';'));
}

static bool has_query(const Model *model, const char *wanted, bool answered)
{
    g_autoptr(GPtrArray) queries =
        element_children(element_of(model, MODEL_ELEMENT), ELEMENT_QUERY);
    for (unsigned i = 0; i < queries->len; i++) {
        const Element *query = queries->pdata[i];
        if (holds(query, FIELD_FORMULA, wanted) &&
            (!answered || model_query_result(model, query->id).state == QUERY_ANSWERED))
            return true;
    }
    return false;
}

static bool is_done(const Commands *commands, const Model *model, const TutorialStep *step)
{
    const Element *subject = step->subject ? lookup(model, step->subject) : NULL;
    const Stepper *stepper = model_stepper(model);
    switch (step->goal) {
    case GOAL_EXISTS:
        return subject != NULL;
    case GOAL_HAS:
        return holds(subject, step->field, step->wanted);
    case GOAL_LACKS:
        return !holds(subject, step->field, step->wanted);
    case GOAL_ASKED:
        return commands->last_run == commands_find(commands, step->line) && subject &&
               model_mark(model, subject->id).status == REACHABILITY_UNREACHABLE &&
               (!step->selection || model_selected(model) == subject);
    case GOAL_OPEN:
        return subject == model_component(model);
    case GOAL_QUERY:
        return has_query(model, step->wanted, false);
    case GOAL_ANSWERED:
        return has_query(model, step->wanted, true) && stepper;
    case GOAL_END_OF_TRACE:
        return stepper && stepper_position(stepper) == stepper_last(stepper);
    }
    return false;
}

static bool is_open(const Model *model, const TutorialStep *step)
{
    return model_component(model) && strcmp(element_text(model_component(model), FIELD_NAME),
                                            step->component ? step->component : "Main") == 0;
}

/* The earliest step in this model whose work has been undone or deleted; else the present one. */
static unsigned step_to_do(const Commands *commands)
{
    const Tutorial *tutorial = commands->tutorial;
    unsigned earliest = tutorial->step;
    const TutorialStep *present = &TUTORIAL_STEPS[earliest];
    for (unsigned i = earliest; !TUTORIAL_STEPS[i].stem;) {
        const TutorialStep *step = &TUTORIAL_STEPS[--i];
        /* The mistake is meant to be undone, and a trace may be closed, once they have served. */
        bool passing = step->field == FIELD_INVARIANT || step->goal == GOAL_ANSWERED;
        bool needed = passing ? present->goal == (step->field ? GOAL_ASKED : GOAL_END_OF_TRACE)
                              : step->goal == GOAL_EXISTS || step->goal == GOAL_HAS ||
                                    step->goal == GOAL_QUERY;
        if (needed && is_open(tutorial->model, step) && !is_done(commands, tutorial->model, step))
            earliest = i;
    }
    return earliest;
}

static void stop(Commands *commands)
{
    g_clear_pointer(&commands->tutorial, g_free);
}

static void enter_step(Commands *commands, unsigned number)
{
    Workspace *workspace = commands->workspace;
    if (number == TUTORIAL_STEP_COUNT) {
        stop(commands);
        workspace_say(workspace, TONE_GOOD,
                      "The tutorial is complete. save keeps a model, example opens more of them, "
                      "and help explains the language.");
        return;
    }
    const TutorialStep *step = &TUTORIAL_STEPS[number];
    commands->tutorial->step = number;
    if (step->stem) {
        g_autofree char *path = unused_path(workspace, step->stem, step->extension);
        Call call = {commands, workspace, workspace_current(workspace)};
        reply_free(files_open(&call, path, "started"));
        commands->tutorial->model = workspace_current(workspace);
    }
}

/* What has to happen before the step's own line can: the right model, component and selection. */
static char *next_line(const Commands *commands)
{
    const Model *model = commands->tutorial->model;
    const TutorialStep *step = &TUTORIAL_STEPS[commands->tutorial->step];
    if (workspace_current(commands->workspace) != model)
        return g_strconcat("switch ", model_title(model), NULL);
    if (!is_open(model, step))
        return g_strconcat("open ", step->component ? step->component : "Main", NULL);
    if (!step->selection ||
        (model_selected(model) && model_selected(model) == lookup(model, step->selection)))
        return with_names(model, step->line);
    g_autofree char *name = with_names(model, step->selection);
    if (!lookup(model, name) && model_component(model)) {
        /* The first location has been given another name than the one asked for. */
        g_free(name);
        name = name_in(model, element_reference(model_component(model), FIELD_INITIAL));
        if (model_selected(model) && model_selected(model) == lookup(model, name))
            return with_names(model, step->line);
    }
    return g_strconcat("select ", name, NULL);
}

/* The last step of the lamp stays until the user has seen it and goes on. */
static bool waits_to_go_on(const Commands *commands)
{
    unsigned next = commands->tutorial->step + 1;
    return next < TUTORIAL_STEP_COUNT && TUTORIAL_STEPS[next].stem &&
           is_done(commands, commands->tutorial->model, &TUTORIAL_STEPS[next - 1]);
}

Lesson tutorial_follow(Commands *commands)
{
    Tutorial *tutorial = commands->tutorial;
    if (tutorial && !g_ptr_array_find((GPtrArray *)workspace_models(commands->workspace),
                                      tutorial->model, NULL))
        stop(commands);
    if (!commands->tutorial)
        return (Lesson){0};
    tutorial->step = step_to_do(commands);
    /* An answer that is still to come belongs to this step. */
    while (!commands_are_waiting(commands) &&
           is_done(commands, tutorial->model, &TUTORIAL_STEPS[tutorial->step])) {
        if (waits_to_go_on(commands))
            return (Lesson){g_strdup("Tutorial: the lamp is bright at time 10, which refutes the "
                                     "claim. Go on to subcomponents when you are ready."),
                            g_strdup("tutorial skip")};
        enter_step(commands, tutorial->step + 1);
        if (!commands->tutorial)
            return (Lesson){0};
    }
    return (Lesson){g_strdup_printf("Tutorial, %u of %u: %s", tutorial->step + 1,
                                    TUTORIAL_STEP_COUNT, TUTORIAL_STEPS[tutorial->step].text),
                    next_line(commands)};
}

void lesson_clear(Lesson *lesson)
{
    g_clear_pointer(&lesson->text, g_free);
    g_clear_pointer(&lesson->line, g_free);
}

static Reply *skip(Commands *commands)
{
    if (waits_to_go_on(commands)) {
        enter_step(commands, commands->tutorial->step + 1);
        return reply_done("started %s; the lamp stays open beside it",
                          model_title(commands->tutorial->model));
    }
    enum { MOST_PREPARATIONS = 3 };
    for (int i = 0;; i++) {
        g_autofree char *line = next_line(commands);
        Reply *reply = commands_run(commands, line);
        if (i == MOST_PREPARATIONS ||
            commands_find(commands, line) ==
                commands_find(commands, TUTORIAL_STEPS[commands->tutorial->step].line))
            return reply;
        reply_free(reply);
    }
}

Reply *tutorial_run(const Call *call)
{
    Commands *commands = call->commands;
    const char *action = call->arguments[0] ? call->arguments[0] : "start";
    if (strcmp(action, "start") == 0) {
        stop(commands);
        commands->tutorial = g_new0(Tutorial, 1);
        enter_step(commands, 0);
        return reply_done("\"tutorial skip\" does a step for you, and \"tutorial stop\" ends it");
    }
    g_auto(Lesson) lesson = tutorial_follow(commands);
    if (!lesson.line)
        return reply_failed("the tutorial is not running; tutorial starts it");
    if (strcmp(action, "skip") == 0)
        return skip(commands);
    stop(commands);
    return reply_done("the tutorial has ended");
}
