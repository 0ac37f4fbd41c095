/* Lays out every component of the given models at each level, walks each drawing, and prints
 * processor times and sizes. Exits with 1 if a drawing is wrong or the target is missed. */
#include "core/diagram/diagram.h"
#include "core/format/file.h"
#include "tests/diagram/walk.h"

#include <stdio.h>
#include <time.h>

enum { TARGET_PERCENTILE = 90, VIEW_WIDTH = 78, VIEW_HEIGHT = 20 };
/* Fitting a component to a small screen follows a key, so it has a key's time. */
enum { LAYOUT_MICROSECONDS = 100000, FITTING_MICROSECONDS = 16000 };

/* One row of the table: a level of detail, or one of the two below. */
enum { ROW_FITTING = DETAIL_COUNT, ROW_EDIT, ROW_COUNT };

typedef struct {
    GArray *times, *widths, *heights; /* of int */
    WalkCounts counts;
    int fitting, undrawn, faults;
} Row;

typedef struct {
    Row rows[ROW_COUNT];
    int edits_in_place;
    gboolean verbose;
} Bench;

static int microseconds(void)
{
    static const gint64 wrap = G_MAXINT;
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (int)((now.tv_sec * G_USEC_PER_SEC + now.tv_nsec / 1000) % wrap);
}

static const char *row_name(int row)
{
    return row == ROW_FITTING ? "fitting" : row == ROW_EDIT ? "edit" : detail_name(row);
}

static void record(Bench *bench, int index, const ModelFile *file, const Diagram *diagram, int time)
{
    Row *row = &bench->rows[index];
    const Document *document = model_file_document(file);
    const char *name =
        element_text(document_find(document, diagram_component(diagram)), FIELD_NAME);
    int width = diagram_width(diagram), height = diagram_height(diagram);
    int undrawn = diagram_around(diagram) ? 0 : (int)diagram_undrawn(diagram)->len;
    g_array_append_val(row->times, time);
    g_array_append_val(row->widths, width);
    g_array_append_val(row->heights, height);
    row->fitting += width <= VIEW_WIDTH && height <= VIEW_HEIGHT;
    row->undrawn += undrawn;
    WalkCounts before = row->counts;
    g_autofree char *fault = walk_diagram(document, diagram, &row->counts);
    row->faults += fault != NULL;
    if (fault || bench->verbose)
        printf("%s\t%s\t%s\t%d us\t%dx%d\t%d edges\t%d crossings\t%d undrawn\t%s\n",
               model_file_path(file), name, row_name(index), time, width, height,
               row->counts.arrows - before.arrows, row->counts.crossings - before.crossings,
               undrawn, fault ? fault : "");
}

/* Whether all nodes keep their distances from each other. */
static bool nodes_stayed(const GPtrArray *nodes, const Diagram *before, const Diagram *after)
{
    Point shift = {0};
    for (guint i = 0; i < nodes->len; i++) {
        Area old = {0}, new = {0};
        diagram_area(before, ((Element *)nodes->pdata[i])->id, &old);
        diagram_area(after, ((Element *)nodes->pdata[i])->id, &new);
        if (i && (new.x - old.x != shift.x || new.y - old.y != shift.y))
            return false;
        shift = (Point){new.x - old.x, new.y - old.y};
    }
    return true;
}

/* Adds a labelled edge from the first location to the middle one. */
static void measure_edit(Bench *bench, const ModelFile *file, const Diagram *before)
{
    Document *document = model_file_document(file);
    ElementId component = diagram_component(before);
    g_autoptr(GPtrArray) nodes =
        element_children(document_find(document, component), ELEMENT_LOCATION);
    if (!nodes->len || diagram_around(before))
        return;
    ElementId edge = document_insert(document, NO_ELEMENT, ELEMENT_EDGE, component, AT_END);
    document_set_reference(document, edge, FIELD_SOURCE, ((Element *)nodes->pdata[0])->id);
    document_set_reference(document, edge, FIELD_TARGET,
                           ((Element *)nodes->pdata[nodes->len / 2])->id);
    document_set(document, edge, FIELD_SYNC, "added!");
    int start = microseconds();
    g_autoptr(Diagram) after =
        diagram_new(document, &(DiagramRequest){component, DETAIL_FULL, .previous = before});
    record(bench, ROW_EDIT, file, after, microseconds() - start);
    bench->edits_in_place += nodes_stayed(nodes, before, after);
}

static void measure_component(Bench *bench, const ModelFile *file, ElementId component)
{
    const Document *document = model_file_document(file);
    for (int row = ROW_FITTING; row >= 0; row--) {
        int level = row == ROW_FITTING ? DETAIL_FULL : DETAIL_FULL - row;
        DiagramRequest request = {.component = component, .detail = level};
        int start = microseconds();
        g_autoptr(Diagram) diagram =
            row == ROW_FITTING ? diagram_new_fitting(document, &request, VIEW_WIDTH, VIEW_HEIGHT)
                               : diagram_new(document, &request);
        record(bench, row == ROW_FITTING ? row : level, file, diagram, microseconds() - start);
        if (row == 0)
            measure_edit(bench, file, diagram);
    }
}

static void measure_model(Bench *bench, const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(ModelFile) file = model_file_open(path, &error);
    if (!file) {
        fprintf(stderr, "%s\n", error->message);
        return;
    }
    g_autoptr(GPtrArray) components =
        element_children(document_model(model_file_document(file)), ELEMENT_COMPONENT);
    for (guint i = 0; i < components->len; i++)
        measure_component(bench, file, ((Element *)components->pdata[i])->id);
}

static int compare_ints(gconstpointer a, gconstpointer b)
{
    return *(const int *)a - *(const int *)b;
}

static int percentile(GArray *values, int percent)
{
    g_array_sort(values, compare_ints);
    return values->len ? g_array_index(values, int, (values->len - 1) * percent / 100) : 0;
}

static bool report(Row *row, const char *name, int target)
{
    printf("%-8s%6u%7.2f%7.2f%7.1f%7.1f%5dx%-3d%5dx%-3d%6d%7d%7d%7d%8d%8d%7d\n", name,
           row->times->len, percentile(row->times, 50) / 1000.0,
           percentile(row->times, 90) / 1000.0, percentile(row->times, 99) / 1000.0,
           percentile(row->times, 100) / 1000.0, percentile(row->widths, 50),
           percentile(row->heights, 50), percentile(row->widths, 90), percentile(row->heights, 90),
           row->fitting, row->counts.arrows, row->counts.bends, row->counts.crossings,
           row->counts.length, row->undrawn, row->faults);
    bool good =
        row->times->len && !row->faults && percentile(row->times, TARGET_PERCENTILE) < target;
    g_array_unref(row->times);
    g_array_unref(row->widths);
    g_array_unref(row->heights);
    return good;
}

int main(int argc, char **argv)
{
    Bench bench = {0};
    GOptionEntry entries[] = {
        {"verbose", 'v', 0, G_OPTION_ARG_NONE, &bench.verbose, "Print every layout", NULL}, {0}};
    g_autoptr(GOptionContext) context = g_option_context_new("MODEL...");
    g_option_context_add_main_entries(context, entries, NULL);
    if (!g_option_context_parse(context, &argc, &argv, NULL) || argc < 2) {
        fputs("usage: layout_bench [--verbose] MODEL...\n", stderr);
        return 2;
    }
    for (Row *row = bench.rows; row < bench.rows + ROW_COUNT; row++) {
        row->times = g_array_new(FALSE, FALSE, sizeof(int));
        row->widths = g_array_new(FALSE, FALSE, sizeof(int));
        row->heights = g_array_new(FALSE, FALSE, sizeof(int));
    }
    for (int i = 1; i < argc; i++)
        measure_model(&bench, argv[i]);
    puts("         count ms:50%    90%    99%    max size:50%      90% 78x20  edges  bends  cross"
         "  length undrawn faults");
    bool good = true;
    for (int row = 0; row < ROW_COUNT; row++)
        good &= report(&bench.rows[row], row_name(row),
                       row == ROW_FITTING ? FITTING_MICROSECONDS : LAYOUT_MICROSECONDS);
    printf("%d edits moved no node\n", bench.edits_in_place);
    return good ? 0 : 1;
}
