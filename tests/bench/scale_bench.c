/* Reads, checks, draws and saves a flat model at several times its size, and prints processor time
 * and peak memory. Exits with 1 if a time grows over twice as fast as the model. */
#include "core/format/file.h"
#include "core/lint/lint.h"
#include "core/network/analysis.h"
#include "tests/bench/enlarge.h"
#include "tests/support/files.h"
#include "tui/workspace/drawing.h"

#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { ROUNDS = 3, TOLERATED_GROWTH = 2, LEAST_MILLISECONDS_JUDGED = 100 };

typedef struct {
    const char *xml, *xta;
    ModelFile *file; /* of `xml` */
} Subject;

static G_NORETURN void give_up(const char *message)
{
    fprintf(stderr, "%s\n", message);
    _exit(2);
}

static ModelFile *open_file(const char *path)
{
    GError *error = NULL;
    ModelFile *file = model_file_open(path, &error);
    if (!file)
        give_up(error->message);
    return file;
}

static void save_file(ModelFile *file, const char *path)
{
    GError *error = NULL;
    if (!model_file_save(file, path, SAVE_OVERWRITING, NULL, &error))
        give_up(error->message);
}

static void read_xml(const Subject *subject)
{
    model_file_free(open_file(subject->xml));
}

static void read_xta(const Subject *subject)
{
    model_file_free(open_file(subject->xta));
}

/* All that follows an edit: the editor's names and queries, the network, warnings and places. */
static void check(const Subject *subject)
{
    const Document *document = model_file_document(subject->file);
    g_autoptr(GPtrArray) diagnostics = diagnostics_new();
    analysis_free(analysis_new(document));
    g_autoptr(Network) network = network_new(document, NULL, diagnostics);
    if (!network)
        give_up(diagnostics_first_error(diagnostics)->message);
    lint_check(document, network, diagnostics);
    model_file_faults(subject->file, diagnostics);
    for (unsigned i = 0; i < diagnostics->len; i++)
        model_file_locate(subject->file, ((Diagnostic *)diagnostics->pdata[i])->span,
                          &(FilePosition){0});
}

static void draw(const Subject *subject, DrawingFormat format)
{
    const Document *document = model_file_document(subject->file);
    g_autoptr(GPtrArray) components = element_children(document_model(document), ELEMENT_COMPONENT);
    g_free(drawing_text(document, components, &(DrawingOptions){format, DETAIL_FULL}));
}

static void draw_text(const Subject *subject)
{
    draw(subject, DRAWING_TEXT);
}

static void draw_svg(const Subject *subject)
{
    draw(subject, DRAWING_SVG);
}

static void save_edit(ModelFile *file)
{
    Document *document = model_file_document(file);
    g_autofree char *text = g_strconcat(element_text(document_model(document), FIELD_DECLARATIONS),
                                        "\n// an edit", NULL);
    document_set(document, MODEL_ELEMENT, FIELD_DECLARATIONS, text);
    save_file(file, NULL);
}

static void save(const Subject *subject)
{
    save_edit(subject->file);
}

static void convert(const Subject *subject)
{
    save_file(subject->file, subject->xta);
}

static const struct {
    const char *name;
    void (*run)(const Subject *subject);
    bool needs_file;
} STAGES[] = {
    {"read XML", read_xml},       {"check", check, true}, {"draw text", draw_text, true},
    {"draw SVG", draw_svg, true}, {"save", save, true},   {"to XTA", convert, true},
    {"read XTA", read_xta},
};

static const struct {
    const char *name;
    Document *(*enlarge)(const Document *original, int factor);
} SHAPES[] = {{"copies", enlarge_by_copies}, {"automata", enlarge_automata}};

static double milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

/* Returns its peak memory in KiB. */
static long await_child(void)
{
    int status;
    struct rusage usage;
    if (wait3(&status, 0, &usage) < 0 || status != 0)
        give_up("no measurement");
    return usage.ru_maxrss;
}

/* The least of several rounds, each in a new process. */
static double measure(size_t stage, Subject subject, long *peak)
{
    double *least =
        mmap(NULL, sizeof *least, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    *least = G_MAXDOUBLE;
    for (int round = 0; round < ROUNDS; round++) {
        if (fork() == 0) {
            subject.file = STAGES[stage].needs_file ? open_file(subject.xml) : NULL;
            double start = milliseconds();
            STAGES[stage].run(&subject);
            double time = milliseconds() - start;
            *least = MIN(*least, time);
            _exit(0);
        }
        long used = await_child();
        *peak = MAX(*peak, used);
    }
    double result = *least;
    munmap(least, sizeof *least);
    return result;
}

/* In a child, so that its memory counts for no stage. Returns the size in KiB. */
static long write_enlarged(const char *model, size_t shape, int factor, const char *path)
{
    if (fork() == 0) {
        const Document *original = model_file_document(open_file(model));
        save_file(model_file_adopt(SHAPES[shape].enlarge(original, factor)), path);
        _exit(0);
    }
    await_child();
    struct stat status;
    return stat(path, &status) == 0 ? status.st_size >> 10 : 0;
}

static bool measure_shape(const char *model, size_t shape, char **factors)
{
    double before[G_N_ELEMENTS(STAGES)] = {0}; /* for one unit of the factor */
    bool proportionate = true;
    for (; *factors; factors++) {
        g_autoptr(Scratch) scratch = scratch_new();
        Subject subject = {scratch_path(scratch, "a.xml"), scratch_path(scratch, "b.xta")};
        int factor = (int)g_ascii_strtoll(*factors, NULL, 10);
        if (factor < 1)
            give_up("a factor is a whole number from 1 up");
        long size = write_enlarged(model, shape, factor, subject.xml), peak = 0;
        printf("%-9s%6d%8ld", SHAPES[shape].name, factor, size);
        for (size_t stage = 0; stage < G_N_ELEMENTS(STAGES); stage++) {
            double time = measure(stage, subject, &peak);
            bool steep = before[stage] > 0 && time > LEAST_MILLISECONDS_JUDGED &&
                         time > TOLERATED_GROWTH * factor * before[stage];
            printf("%10.1f%c", time, steep ? '!' : ' ');
            proportionate &= !steep;
            before[stage] = time / factor;
        }
        printf("%8ld\n", peak >> 10);
    }
    return proportionate;
}

int main(int argc, char **argv)
{
    if (argc < 3)
        give_up("usage: scale_bench MODEL FACTOR...");
    setvbuf(stdout, NULL, _IONBF, 0);
    printf("%-9s%6s%8s", "ms", "factor", "KiB");
    for (size_t stage = 0; stage < G_N_ELEMENTS(STAGES); stage++)
        printf("%10s ", STAGES[stage].name);
    puts("     MiB");
    bool proportionate = true;
    for (size_t shape = 0; shape < G_N_ELEMENTS(SHAPES); shape++)
        proportionate &= measure_shape(argv[1], shape, argv + 2);
    return !proportionate;
}
