/* Every drawing can be followed, keeps the author's arrangement, and survives edits. */
#include "core/diagram/arrange.h"
#include "core/diagram/geometry.h"
#include "tests/diagram/sketch.h"
#include "tests/diagram/walk.h"
#include "tests/support/files.h"
#include "tests/support/models.h"
#include "tests/support/test.h"

/* LAYOUT_SEEDS=5000 makes a longer run. */
static guint32 seed_count(guint32 usual)
{
    return number_from_environment("LAYOUT_SEEDS", (int)usual);
}

static WalkCounts assert_walks(const Document *document, const Diagram *diagram, const char *what)
{
    WalkCounts counts = {0};
    const char *fault = walk_diagram(document, diagram, &counts);
    if (!fault && diagram_undrawn(diagram)->len)
        fault = "an edge is not drawn";
    if (fault)
        fail_test("%s, %s: %s\n%s", what, detail_name(diagram_detail(diagram)), fault,
                  diagram_text(diagram, &(DiagramLook){.ascii = true}));
    return counts;
}

static Area area_of(const Diagram *diagram, ElementId element)
{
    Area area;
    assert_true(diagram_area(diagram, element, &area));
    return area;
}

static void examples_can_be_walked(void **state G_GNUC_UNUSED)
{
    g_autoptr(GDir) folder = g_dir_open(source_path("examples"), 0, NULL);
    int arrows = 0;
    for (const char *name; (name = g_dir_read_name(folder));) {
        g_autofree char *path = g_build_filename(source_path("examples"), name, NULL);
        if (!g_str_has_suffix(name, ".xml") && !g_str_has_suffix(name, ".xta") &&
            !g_file_test(path, G_FILE_TEST_IS_DIR))
            continue;
        g_autoptr(Document) document = document_from_file(path);
        g_autoptr(GPtrArray) components =
            element_children(document_model(document), ELEMENT_COMPONENT);
        for (guint i = 0; i < components->len * DETAIL_COUNT; i++) {
            DiagramRequest request = {.component =
                                          ((Element *)components->pdata[i / DETAIL_COUNT])->id,
                                      .detail = i % DETAIL_COUNT};
            g_autoptr(Diagram) diagram = diagram_new(document, &request);
            arrows += assert_walks(document, diagram, name).arrows;
        }
    }
    assert_true(arrows > 50);
}

static Sketch random_sketch(GRand *random, int most_nodes)
{
    Sketch sketch = sketch_new();
    int nodes = g_rand_int_range(random, 1, most_nodes + 1);
    for (int i = 0; i < nodes; i++)
        sketch_add_random_node(&sketch, random);
    for (int i = g_rand_int_range(random, 0, 2 * nodes + 6); i > 0; i--)
        sketch_add_random_edge(&sketch, random);
    return sketch;
}

static void random_graphs_can_be_walked(void **state G_GNUC_UNUSED)
{
    for (guint32 seed = 0; seed < seed_count(90); seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_auto(Sketch) sketch = random_sketch(random, 10);
        g_autoptr(Diagram) diagram = sketch_draw(&sketch, seed % DETAIL_COUNT, NULL);
        g_autofree char *what = g_strdup_printf("seed %u", seed);
        assert_walks(sketch.document, diagram, what);
    }
}

static void random_neighbourhoods_can_be_walked(void **state G_GNUC_UNUSED)
{
    for (guint32 seed = 0; seed < seed_count(60); seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_auto(Sketch) sketch = random_sketch(random, 5);
        DiagramRequest request = {sketch.component, seed % DETAIL_COUNT,
                                  .around = sketch.component + 1};
        g_autoptr(Diagram) diagram = diagram_new(sketch.document, &request);
        g_autofree char *what = g_strdup_printf("seed %u", seed);
        assert_walks(sketch.document, diagram, what);
    }
}

static void random_edits_can_be_walked(void **state G_GNUC_UNUSED)
{
    for (guint32 seed = 0; seed < seed_count(18); seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_auto(Sketch) sketch = random_sketch(random, 5);
        g_autoptr(Diagram) diagram = NULL;
        for (int edit = 0; edit < 12; edit++) {
            g_autoptr(Diagram) previous = diagram;
            diagram = sketch_draw(&sketch, seed % DETAIL_COUNT, previous);
            g_autofree char *what = g_strdup_printf("seed %u, edit %d", seed, edit);
            assert_walks(sketch.document, diagram, what);
            sketch_edit_at_random(&sketch, random);
        }
    }
}

static void the_walk_notices_a_wrong_drawing(void **state G_GNUC_UNUSED)
{
    g_auto(Sketch) sketch = sketch_new();
    ElementId first = sketch_ring(&sketch, 3), edge = first + 3;
    g_autoptr(Diagram) diagram = sketch_draw(&sketch, DETAIL_FULL, NULL);
    sketch_set(&sketch, edge, FIELD_SYNC, "other!");
    g_autofree char *label = walk_diagram(sketch.document, diagram, &(WalkCounts){0});
    assert_contains(label, "wrong label");
    document_set_reference(sketch.document, edge, FIELD_SOURCE, first + 2);
    g_autofree char *source = walk_diagram(sketch.document, diagram, &(WalkCounts){0});
    assert_contains(source, "wrong source");
}

static void crowded_nodes_get_every_edge(void **state G_GNUC_UNUSED)
{
    g_auto(Sketch) sketch = sketch_new();
    ElementId hub = sketch_location(&sketch, "Hub", 0, 0);
    ElementId beside = sketch_location(&sketch, "Beside", 200, 0);
    ElementId below = sketch_location(&sketch, "Below", 0, 200);
    for (int i = 0; i < 36; i++) {
        g_autofree char *sync = g_strdup_printf("message%d?", i);
        sketch_edge(&sketch, hub, (ElementId[]){hub, beside, below}[i % 3], sync);
    }
    for (Detail detail = 0; detail < DETAIL_COUNT; detail++) {
        g_autoptr(Diagram) diagram = sketch_draw(&sketch, detail, NULL);
        assert_int_equal(assert_walks(sketch.document, diagram, "hub").arrows, 36);
    }
}

static void a_tangle_is_drawn_rightly_as_far_as_it_goes(void **state G_GNUC_UNUSED)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_auto(Sketch) sketch = sketch_new();
    for (int i = 0; i < 125; i++)
        (i < 25 ? sketch_add_random_node : sketch_add_random_edge)(&sketch, random);
    assert_false(diagram_is_huge(sketch_component(&sketch)));
    g_autoptr(Diagram) diagram = sketch_draw(&sketch, DETAIL_FULL, NULL);
    WalkCounts counts = {0};
    assert_null(walk_diagram(sketch.document, diagram, &counts));
    assert_int_equal(counts.arrows + diagram_undrawn(diagram)->len, 100);
    for (int i = 0; i < 40; i++)
        sketch_add_random_edge(&sketch, random);
    assert_true(diagram_is_huge(sketch_component(&sketch)));
}

static void the_authors_arrangement_is_kept(void **state G_GNUC_UNUSED)
{
    g_auto(Sketch) sketch = sketch_new();
    ElementId a = sketch_location(&sketch, "A", 0, 0), b = sketch_location(&sketch, "B", 200, 12);
    ElementId c = sketch_location(&sketch, "C", 190, 150);
    sketch_edge(&sketch, a, b, "go!");
    sketch_edge(&sketch, b, c, "on?");
    sketch_edge(&sketch, c, a, "");
    g_autoptr(Diagram) diagram = sketch_draw(&sketch, DETAIL_SYNC, NULL);
    g_autofree char *text = diagram_text(diagram, &(DiagramLook){.ascii = true});
    assert_string_equal(text, "(( A ))- go! ->( B )\n"
                              "   ^             |\n"
                              "   |            on?\n"
                              "   |             v\n"
                              "   +-----------( C )\n");
}

static void far_coordinates_make_no_large_picture(void **state G_GNUC_UNUSED)
{
    g_auto(Sketch) sketch = sketch_new();
    ElementId a = sketch_location(&sketch, "A", G_MININT, G_MAXINT);
    ElementId edge = sketch_edge(&sketch, a, sketch_location(&sketch, "B", G_MAXINT, G_MININT), "");
    sketch_set(&sketch, edge, FIELD_NAILS, "2147483647 2147483647");
    g_autoptr(Diagram) diagram = sketch_draw(&sketch, DETAIL_FULL, NULL);
    assert_walks(sketch.document, diagram, "far");
    assert_in_range(diagram_width(diagram) + diagram_height(diagram), 10, 30);
}

/* Drafts decide, so a level that only just fits may be missed now and then. */
static void fitting_picks_the_richest_level(void **state G_GNUC_UNUSED)
{
    guint32 missed = 0;
    for (guint32 seed = 0; seed < seed_count(20); seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_auto(Sketch) sketch = random_sketch(random, 4);
        g_autoptr(Diagram) wanted = sketch_draw(&sketch, seed % DETAIL_COUNT, NULL);
        DiagramRequest request = {.component = sketch.component, .detail = DETAIL_FULL};
        int width = diagram_width(wanted), height = diagram_height(wanted);
        g_autoptr(Diagram) fitted = diagram_new_fitting(sketch.document, &request, width, height);
        missed += diagram_detail(fitted) < diagram_detail(wanted) ||
                  diagram_width(fitted) > width || diagram_height(fitted) > height;
        g_autoptr(Diagram) roomy =
            diagram_new_fitting(sketch.document, &request, 2 * width, 2 * height);
        assert_in_range(diagram_detail(roomy), diagram_detail(wanted), DETAIL_FULL);
        assert_true(diagram_width(roomy) <= 2 * width && diagram_height(roomy) <= 2 * height);
        g_autoptr(Diagram) scrolled = diagram_new_fitting(sketch.document, &request, 1, 1);
        assert_int_equal(diagram_detail(scrolled), DETAIL_SYNC);
    }
    assert_in_range(missed, 0, seed_count(20) / 5);
}

/* Edits */

static void assert_nodes_stayed(const Diagram *before, const Diagram *after, ElementId first,
                                int count)
{
    Area old = area_of(before, first), new = area_of(after, first);
    for (ElementId id = first; id < first + count; id++) {
        assert_int_equal(area_of(after, id).x - new.x, area_of(before, id).x - old.x);
        assert_int_equal(area_of(after, id).y - new.y, area_of(before, id).y - old.y);
    }
}

static void an_unchanged_component_keeps_its_picture(void **state G_GNUC_UNUSED)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    g_auto(Sketch) sketch = random_sketch(random, 8);
    g_autoptr(Diagram) before = sketch_draw(&sketch, DETAIL_FULL, NULL);
    g_autoptr(Diagram) after = sketch_draw(&sketch, DETAIL_FULL, before);
    g_autofree char *old = diagram_text(before, &(DiagramLook){0});
    g_autofree char *new = diagram_text(after, &(DiagramLook){0});
    assert_string_equal(old, new);
}

static void additions_and_deletions_move_nothing(void **state G_GNUC_UNUSED)
{
    g_auto(Sketch) sketch = sketch_new();
    ElementId first = sketch_ring(&sketch, 4);
    g_autoptr(Diagram) before = sketch_draw(&sketch, DETAIL_FULL, NULL);
    sketch_edge(&sketch, first + 1, first + 2, "again!");
    ElementId added = sketch_location(&sketch, "New", 400, 0);
    sketch_edge(&sketch, first + 3, added, "on!");
    document_remove(sketch.document, first + 4);
    g_autoptr(Diagram) after = sketch_draw(&sketch, DETAIL_FULL, before);
    assert_walks(sketch.document, after, "edited");
    assert_nodes_stayed(before, after, first, 4);
    assert_int_equal(area_of(after, added).y, area_of(after, first).y);
    assert_true(area_of(after, added).x > area_of(after, first + 3).x);
}

static void a_growing_label_stays_on_its_straight_line(void **state G_GNUC_UNUSED)
{
    g_auto(Sketch) sketch = sketch_new();
    ElementId a = sketch_location(&sketch, "A", 0, 0);
    ElementId edge = sketch_edge(&sketch, a, sketch_location(&sketch, "B", 100, 0), "");
    g_autoptr(Diagram) diagram = sketch_draw(&sketch, DETAIL_FULL, NULL);
    for (g_autoptr(GString) typed = g_string_new(NULL); typed->len < 20;) {
        sketch_set(&sketch, edge, FIELD_SYNC, g_string_append_c(typed, 'a')->str);
        g_autoptr(Diagram) previous = diagram;
        diagram = sketch_draw(&sketch, DETAIL_FULL, previous);
        assert_int_equal(assert_walks(sketch.document, diagram, typed->str).bends, 0);
    }
}

/* Arrangement */

static void forget_positions(const Sketch *sketch, ElementId first, int count)
{
    for (int i = 0; i < count; i++)
        sketch_set(sketch, first + i, FIELD_POSITION, "");
}

static void a_ring_without_coordinates_has_straight_edges(void **state G_GNUC_UNUSED)
{
    g_auto(Sketch) sketch = sketch_new();
    forget_positions(&sketch, sketch_ring(&sketch, 8), 8);
    g_autoptr(Diagram) diagram = sketch_draw(&sketch, DETAIL_SYNC, NULL);
    WalkCounts counts = assert_walks(sketch.document, diagram, "ring");
    assert_int_equal(counts.bends + counts.crossings, 0);
}

static void assert_all_apart(const GArray *placements, guint count)
{
    assert_int_equal(placements->len, count);
    for (guint i = 0; i < count; i++)
        for (guint k = 0; k < i; k++)
            assert_false(point_equal(g_array_index(placements, Placement, i).position,
                                     g_array_index(placements, Placement, k).position));
}

static void arranged_nodes_are_apart(void **state G_GNUC_UNUSED)
{
    for (int count = 1; count < 400; count *= 3) {
        g_auto(Sketch) sketch = sketch_new();
        ElementId first = sketch_ring(&sketch, count);
        g_autoptr(GArray) all = arrange_component(sketch_component(&sketch));
        assert_all_apart(all, count);
        for (int missing = count / 3; missing < count; missing += count / 2 + 1) {
            forget_positions(&sketch, first, missing);
            g_autoptr(GArray) some = arrange_missing(sketch_component(&sketch));
            assert_all_apart(some, count);
            assert_int_equal(g_array_index(some, Placement, count - 1).position.x,
                             (count - 1) % 20 * 100);
        }
    }
}

static void a_new_node_leaves_unplaced_ones_where_they_were(void **state G_GNUC_UNUSED)
{
    g_auto(Sketch) sketch = sketch_new();
    ElementId first = sketch_ring(&sketch, 5);
    forget_positions(&sketch, first, 5);
    g_autoptr(GArray) before = arrange_missing(sketch_component(&sketch));
    Point spot = arrange_new_node(sketch_component(&sketch), document_find(sketch.document, first));
    sketch_edge(&sketch, first, sketch_location(&sketch, "New", spot.x, spot.y), "");
    g_autoptr(GArray) after = arrange_missing(sketch_component(&sketch));
    assert_all_apart(after, 6);
    assert_memory_equal(before->data, after->data, 5 * sizeof(Placement));
}

static void nodes_piled_on_one_point_are_arranged(void **state G_GNUC_UNUSED)
{
    g_auto(Sketch) sketch = sketch_new();
    ElementId first = sketch_ring(&sketch, 6);
    for (ElementId node = first + 2; node < first + 6; node++)
        sketch_set(&sketch, node, FIELD_POSITION, "7 7");
    g_autoptr(GArray) placements = arrange_missing(sketch_component(&sketch));
    assert_all_apart(placements, 6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(examples_can_be_walked),
        cmocka_unit_test(random_graphs_can_be_walked),
        cmocka_unit_test(random_neighbourhoods_can_be_walked),
        cmocka_unit_test(random_edits_can_be_walked),
        cmocka_unit_test(the_walk_notices_a_wrong_drawing),
        cmocka_unit_test(crowded_nodes_get_every_edge),
        cmocka_unit_test(a_tangle_is_drawn_rightly_as_far_as_it_goes),
        cmocka_unit_test(the_authors_arrangement_is_kept),
        cmocka_unit_test(far_coordinates_make_no_large_picture),
        cmocka_unit_test(fitting_picks_the_richest_level),
        cmocka_unit_test(an_unchanged_component_keeps_its_picture),
        cmocka_unit_test(additions_and_deletions_move_nothing),
        cmocka_unit_test(a_growing_label_stays_on_its_straight_line),
        cmocka_unit_test(a_ring_without_coordinates_has_straight_edges),
        cmocka_unit_test(arranged_nodes_are_apart),
        cmocka_unit_test(nodes_piled_on_one_point_are_arranged),
        cmocka_unit_test(a_new_node_leaves_unplaced_ones_where_they_were),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
