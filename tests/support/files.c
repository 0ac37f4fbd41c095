#include "tests/support/files.h"

#include <ftw.h>
#include <stdio.h>

#include "tests/support/test.h"

struct Scratch {
    char *folder;
    GStringChunk *paths;
};

const char *source_path(const char *relative)
{
    const char *root = g_getenv("TAZONE_SOURCE");
    if (!root)
        fail_test("TAZONE_SOURCE must name the source tree");
    g_autofree char *path = g_build_filename(root, relative, NULL);
    return g_intern_string(path);
}

char *read_text(const char *path)
{
    char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        fail_test("cannot read %s", path);
    return text;
}

Scratch *scratch_new(void)
{
    char *folder = g_dir_make_tmp("tazone-test-XXXXXX", NULL);
    if (!folder)
        fail_test("cannot make a temporary folder");
    Scratch *scratch = g_new(Scratch, 1);
    *scratch = (Scratch){folder, g_string_chunk_new(256)};
    return scratch;
}

static int remove_entry(const char *path, const struct stat *status G_GNUC_UNUSED,
                        int type G_GNUC_UNUSED, struct FTW *position G_GNUC_UNUSED)
{
    return remove(path);
}

void scratch_free(Scratch *scratch)
{
    enum { OPEN_FOLDERS = 16 };
    if (!scratch)
        return;
    nftw(scratch->folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    g_string_chunk_free(scratch->paths);
    g_free(scratch->folder);
    g_free(scratch);
}

const char *scratch_path(Scratch *scratch, const char *name)
{
    g_autofree char *path = g_build_filename(scratch->folder, name, NULL);
    return g_string_chunk_insert_const(scratch->paths, path);
}

const char *scratch_write(Scratch *scratch, const char *name, const char *text)
{
    const char *path = scratch_path(scratch, name);
    g_autofree char *folder = g_path_get_dirname(path);
    /* Writing in place does not truncate, and writing beside it is slowed by a sync. */
    remove(path);
    if (g_mkdir_with_parents(folder, 0700) != 0 ||
        !g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0644, NULL))
        fail_test("cannot write %s", path);
    return path;
}

const char *scratch_copy(Scratch *scratch, const char *relative)
{
    g_autofree char *text = read_text(source_path(relative));
    g_autofree char *name = g_path_get_basename(relative);
    return scratch_write(scratch, name, text);
}
