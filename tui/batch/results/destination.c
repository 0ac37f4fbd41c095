#include "tui/batch/results/destination.h"

#include "tui/batch/results/results_file.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    const char *option;
    size_t offset;    /* of its path in Options */
    const char *mark; /* found near the start of an earlier one */
} Kind;

static const Kind KINDS[] = {
    {"--results", offsetof(Options, results), RESULTS_FORMAT},
    {"--csv", offsetof(Options, csv), ",result,passed,seconds,"},
    {"--junit", offsetof(Options, junit), "<testsuite"},
    {0},
};

static const char *path_of(const Options *options, const Kind *kind)
{
    return G_STRUCT_MEMBER(const char *, options, kind->offset);
}

static bool is_stdout(const char *path)
{
    return path && (g_str_equal(path, "-") || g_str_equal(path, "/dev/stdout"));
}

static bool is_same_file(const char *a, const char *b)
{
    struct stat first, second;
    if (!a || !b || is_stdout(a) || is_stdout(b))
        return false;
    if (stat(a, &first) == 0 && stat(b, &second) == 0)
        return S_ISREG(first.st_mode) && first.st_dev == second.st_dev &&
               first.st_ino == second.st_ino;
    g_autofree char *one = g_canonicalize_filename(a, NULL);
    g_autofree char *other = g_canonicalize_filename(b, NULL);
    return g_str_equal(one, other);
}

static bool refuse_writing(const char *path)
{
    print_failure("tazone", "cannot write %s: %s", path, g_strerror(errno));
    return false;
}

static bool starts_with_mark(const char *path, const char *mark)
{
    char start[4096];
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    size_t size = fread(start, 1, sizeof start, file);
    fclose(file);
    return memmem(start, size, mark, strlen(mark)) != NULL;
}

static bool check_one(const Kind *kind, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        g_autofree char *folder = g_path_get_dirname(path);
        return (errno == ENOENT && *path && access(folder, W_OK) == 0) || refuse_writing(path);
    }
    errno = EISDIR;
    if (S_ISDIR(status.st_mode) || access(path, W_OK) != 0)
        return refuse_writing(path);
    if (!S_ISREG(status.st_mode) || status.st_size == 0 || starts_with_mark(path, kind->mark))
        return true;
    print_failure("tazone", "%s would overwrite %s, which it did not write; name another file",
                  kind->option, path);
    return false;
}

unsigned destinations_on_stdout(const Options *options)
{
    unsigned count = options->json;
    for (const Kind *kind = KINDS; kind->option; kind++)
        count += is_stdout(path_of(options, kind));
    return count;
}

bool destinations_check(const Options *options)
{
    if (destinations_on_stdout(options) > 1) {
        print_failure("tazone", "only one of --json, --results, --csv and --junit can take the "
                                "standard output");
        return false;
    }
    for (const Kind *kind = KINDS; kind->option; kind++) {
        const char *path = path_of(options, kind);
        if (path && !is_stdout(path) && !check_one(kind, path))
            return false;
        const char *rival = is_same_file(path, options->expect) ? "--expect" : NULL;
        for (const Kind *other = KINDS; other < kind; other++)
            if (is_same_file(path, path_of(options, other)))
                rival = other->option;
        if (rival) {
            print_failure("tazone", "%s and %s both name %s", rival, kind->option, path);
            return false;
        }
    }
    return true;
}

bool destinations_include(const Options *options, const char *path)
{
    for (const Kind *kind = KINDS; kind->option; kind++)
        if (is_same_file(path_of(options, kind), path))
            return true;
    return false;
}

FILE *destination_open(const char *path)
{
    FILE *stream = is_stdout(path) ? stdout : fopen(path, "we");
    if (!stream)
        refuse_writing(path);
    return stream;
}

bool destination_close(const char *path, FILE *stream)
{
    if (stream == stdout)
        return true;
    bool failed = ferror(stream);
    return (fclose(stream) == 0 && !failed) || refuse_writing(path);
}
