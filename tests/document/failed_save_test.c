/* Each step of a save fails in turn, in each way. The files then hold the old model or the new one,
 * never a mixture, and the edit can still be saved. */
#include "tests/document/mishaps.h"
#include "tests/document/opened.h"
#include "tests/document/samples.h"
#include "tests/shell/desk.h"

#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    const char *name;
    const char *(*write_sample)(Scratch *scratch);
    const char *edits;
    const char *target; /* NULL to save in place */
} Story;

#define EDITS "open Lamp\nadd-location Added\nadd-query E<> 7 > 6"

static const Story STORIES[] = {
    {"one file", write_sample_xml, EDITS},
    {"a file with its companions", write_sample_xta, EDITS},
    {"a conversion to three files", write_sample_xml, EDITS, "model/copy.xta"},
    {"a project, with a file renamed", write_sample_project, EDITS "\nrename-symbol Lamp Light"},
    {"a project in a new folder", write_sample_project, EDITS, "copy"},
};

typedef struct {
    const Story *story;
    char *old, *new; /* outlines */
    Mishap mishap;
    int step;
    Desk *desk;
    const char *target;
} Trial;

/* NULL if it does not open. */
static char *outline_on_disk(const char *path)
{
    g_autoptr(ModelFile) file = model_file_open(path, NULL);
    return file ? model_outline(&(Opened){file, model_file_document(file)}, true) : NULL;
}

static void set_up(Trial *trial)
{
    trial->desk = desk_new(NULL);
    trial->desk->path = trial->story->write_sample(trial->desk->scratch);
    trial->target = trial->story->target ? scratch_path(trial->desk->scratch, trial->story->target)
                                         : trial->desk->path;
}

static void open_sample(const Trial *trial)
{
    desk_do_format(trial->desk, "open-file %s", trial->desk->path);
}

static bool save(const Trial *trial)
{
    return desk_try(trial->desk, "save %s", trial->story->target ? trial->target : "") ==
           REPLY_DONE;
}

static void expect(const Trial *trial, bool holds, const char *what)
{
    if (!holds)
        fail_test("mishap %d at step %d: %s\n%s", trial->mishap, trial->step, what,
                  trial->desk->said->str);
}

static bool holds_new(const Trial *trial)
{
    g_autofree char *found = outline_on_disk(trial->target);
    bool is_new = !g_strcmp0(found, trial->new);
    expect(trial, is_new || !g_strcmp0(found, trial->story->target ? NULL : trial->old),
           "the files hold neither the old model nor the new");
    g_autofree char *source = trial->story->target ? outline_on_disk(trial->desk->path) : NULL;
    expect(trial, !trial->story->target || !g_strcmp0(source, trial->old), "the source changed");
    return is_new;
}

static void save_again(const Trial *trial)
{
    expect(trial, model_is_modified(desk_model(trial->desk)), "the edit counts as saved");
    expect(trial, save(trial), "the second save failed");
    expect(trial, holds_new(trial), "the second save did not write the edit");
}

/* These two return whether the save had that many steps. Opening the files completes a save that
 * was cut short, so the second save is tried both with and without that. */
static bool try_failure(const Trial *trial, bool look_first)
{
    open_sample(trial);
    desk_do(trial->desk, trial->story->edits);
    g_autofree char *folder = g_strdup(scratch_path(trial->desk->scratch, "model"));
    g_autoptr(GBytes) before = folder_contents(folder);
    mishap_start(trial->mishap, trial->step);
    bool saved = save(trial);
    const char *call = mishap_stop();
    if (saved) {
        expect(trial, holds_new(trial), "it said that it saved");
        return call;
    }
    g_autoptr(GBytes) after = folder_contents(folder);
    expect(trial, trial->mishap != MISHAP_ONCE || g_bytes_equal(before, after),
           "one failure changed the folder");
    if (strstr(trial->desk->said->str, "Nothing was overwritten"))
        expect(trial, !holds_new(trial), "it said that nothing was overwritten");
    if (look_first)
        holds_new(trial);
    save_again(trial);
    return true;
}

static bool try_crash(const Trial *trial)
{
    pid_t child = fork();
    if (child == 0) {
        open_sample(trial);
        desk_do(trial->desk, trial->story->edits);
        mishap_start(MISHAP_CRASH, trial->step);
        _exit(!save(trial));
    }
    int status;
    waitpid(child, &status, 0);
    expect(trial, status == 0 || WEXITSTATUS(status) == CRASHED, "the child failed");
    if (!holds_new(trial)) {
        open_sample(trial);
        desk_do(trial->desk, "recover");
        save_again(trial);
    }
    return status != 0;
}

static void loses_nothing(void **state)
{
    Trial trial = {*state};
    set_up(&trial);
    trial.old = outline_on_disk(trial.desk->path);
    open_sample(&trial);
    desk_do(trial.desk, trial.story->edits);
    assert_true(save(&trial));
    trial.new = outline_on_disk(trial.target);
    assert_contains(trial.new, "Added");
    desk_free(trial.desk);
    for (trial.mishap = 0; trial.mishap < MISHAP_COUNT; trial.mishap++) {
        bool lasting = trial.mishap == MISHAP_DISK_FULL || trial.mishap == MISHAP_DISK_GONE;
        for (int look_first = 0; look_first <= lasting; look_first++) {
            bool reached = true;
            for (trial.step = 0; reached; trial.step++) {
                set_up(&trial);
                reached = trial.mishap == MISHAP_CRASH ? try_crash(&trial)
                                                       : try_failure(&trial, look_first);
                desk_free(trial.desk);
            }
            assert_true(trial.step > 10);
        }
    }
    print_message("%s: %d steps\n", trial.story->name, trial.step - 1);
    g_free(trial.old);
    g_free(trial.new);
}

int main(void)
{
    /* Some 1,400 folders are made and removed, which takes a disk a minute. */
    if (access("/dev/shm", W_OK) == 0)
        g_setenv("TMPDIR", "/dev/shm", TRUE);
    g_autoptr(Scratch) home = desk_isolate();
    struct CMUnitTest tests[G_N_ELEMENTS(STORIES)];
    for (size_t i = 0; i < G_N_ELEMENTS(STORIES); i++)
        tests[i] = (struct CMUnitTest){.name = STORIES[i].name,
                                       .test_func = loses_nothing,
                                       .initial_state = (void *)&STORIES[i]};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
