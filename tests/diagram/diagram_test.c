/* What a diagram shows and answers: signs, marks, text, navigation and the printout. */
#include "core/diagram/printout.h"
#include "core/diagram/text.h"
#include "tests/diagram/sketch.h"
#include "tests/diagram/walk.h"
#include "tests/support/test.h"

static const DiagramLook ascii = {.ascii = true}, unicode = {0};

static char *picture(const Sketch *sketch, Detail detail, const DiagramLook *look)
{
    g_autoptr(Diagram) diagram = sketch_draw(sketch, detail, NULL);
    return diagram_text(diagram, look);
}

static char *printout(const Sketch *sketch, Detail detail, const DiagramLook *look)
{
    return printout_component(sketch->document, sketch_component(sketch), detail, look);
}

static void kinds_of_location_differ_by_shape_or_letter(void **state G_GNUC_UNUSED)
{
    g_auto(Sketch) sketch = sketch_new();
    ElementId a = sketch_location(&sketch, "A", 0, 0), b = sketch_location(&sketch, "B", 100, 0);
    ElementId branch = sketch_node(&sketch, ELEMENT_BRANCHPOINT, "", 200, 0);
    ElementId c = sketch_location(&sketch, "C", 300, 0);
    sketch_set(&sketch, a, FIELD_INVARIANT, "x<=5");
    sketch_set(&sketch, b, FIELD_URGENCY, "urgent");
    sketch_set(&sketch, c, FIELD_URGENCY, "committed");
    sketch_set(&sketch, c, FIELD_FORBIDDEN, "yes");
    sketch_set(&sketch, sketch_edge(&sketch, a, b, ""), FIELD_UNCONTROLLED, "yes");
    sketch_edge(&sketch, b, branch, "");
    sketch_edge(&sketch, branch, c, "");
    g_autofree char *names = picture(&sketch, DETAIL_NAMES, &ascii);
    assert_string_equal(names, "(( A ))~~~>( U:B )--->( + )--->{ !C:C }\n");
    g_autofree char *full = picture(&sketch, DETAIL_FULL, &unicode);
    assert_string_equal(full, "╔══════╗    ╭─────╮             ╭──────╮\n"
                              "║  A   ╟╌╌╌►│ U:B ├───►( + )───►{ !C:C }\n"
                              "║ x<=5 ║    ╰─────╯             ╰──────╯\n"
                              "╚══════╝\n");
}

static void hierarchical_nodes_say_what_they_are(void **state G_GNUC_UNUSED)
{
    g_auto(Sketch) sketch = sketch_new();
    ElementId oven =
        document_insert(sketch.document, NO_ELEMENT, ELEMENT_COMPONENT, MODEL_ELEMENT, AT_END);
    sketch_set(&sketch, oven, FIELD_NAME, "Oven");
    sketch_set(&sketch, oven, FIELD_COMMENT, "Bakes bread");
    sketch_location(&sketch, "In", 0, 0);
    sketch_node(&sketch, ELEMENT_FORK, "F0", 0, 100);
    ElementId instance = sketch_node(&sketch, ELEMENT_INSTANCE, "left", 0, 200);
    sketch_set(&sketch, instance, FIELD_COMPONENT, "Oven");
    sketch_set(&sketch, instance, FIELD_ARGUMENTS, "200");
    sketch_node(&sketch, ELEMENT_JOIN, "J1", 0, 300);
    document_set_reference(sketch.document, sketch.component, FIELD_FINAL,
                           sketch_location(&sketch, "Out", 0, 400));
    g_autofree char *full = picture(&sketch, DETAIL_FULL, &ascii);
    static const char *const parts[] = {
        "| initial |",     "=== fork F0 ===", "[    left     ]", "[  Oven(200)  ]",
        "[ Bakes bread ]", "=== join J1 ===", "{{  Out  }}",     "{{ final }}"};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        assert_contains(full, parts[i]);
    g_autofree char *brief = picture(&sketch, DETAIL_SYNC, &ascii);
    assert_contains(brief, "(( In ))");
    assert_contains(brief, "[ left: Oven(200) ]");
    assert_contains(brief, "{{ Out }}");
}

static void marks_change_glyphs_and_move_nothing(void **state G_GNUC_UNUSED)
{
    g_auto(Sketch) sketch = sketch_new();
    ElementId first = sketch_ring(&sketch, 4);
    document_remove(sketch.document, first + 7);
    g_autoptr(Diagram) diagram = sketch_draw(&sketch, DETAIL_NAMES, NULL);
    g_autoptr(GHashTable) marks = diagram_marks_new();
    static const unsigned bits[] = {MARK_ON_PATH,     MARK_CURRENT, MARK_UNKNOWN,
                                    MARK_UNREACHABLE, MARK_ON_PATH, MARK_SELECTED};
    for (size_t i = 0; i < G_N_ELEMENTS(bits); i++)
        diagram_marks_add(marks, first + i, bits[i]);
    diagram_marks_add(marks, first + 3, MARK_SELECTED);
    g_autofree char *plain = diagram_text(diagram, &ascii);
    g_autofree char *marked = diagram_text(diagram, &(DiagramLook){true, marks});
    g_autofree char *fancy = diagram_text(diagram, &(DiagramLook){false, marks});
    assert_string_equal(plain, "(( S0 ))--->( S1 )--->( S2 )--->{ S3 }\n");
    assert_string_equal(marked, "((*S0 ))***>(@S1 )===>( S2?)--->{>S3#}\n");
    assert_string_equal(fancy, "((*S0 ))━━━►(●S1 )═══►( S2?)───►{>S3×}\n");
}

static void cells_know_their_element_and_role(void **state G_GNUC_UNUSED)
{
    g_auto(Sketch) sketch = sketch_new();
    ElementId first = sketch_ring(&sketch, 2), edge = first + 2;
    sketch_set(&sketch, edge, FIELD_GUARD, "x > 1");
    g_autoptr(Diagram) diagram = sketch_draw(&sketch, DETAIL_FULL, NULL);
    Point at;
    assert_true(diagram_cursor(diagram, edge, &at));
    DiagramCell cell = diagram_cell(diagram, &unicode, at.x, at.y);
    assert_string_equal(cell.text, "[");
    assert_true(cell.role == CELL_GUARD && cell.element == edge);
    assert_int_equal(diagram_cell(diagram, &unicode, at.x + 2, at.y + 1).role, CELL_SYNC);
    assert_true(diagram_cursor(diagram, first, &at));
    cell = diagram_cell(diagram, &unicode, at.x, at.y);
    assert_true(cell.text[0] == 'S' && cell.role == CELL_NAME && cell.element == first);
    assert_int_equal(diagram_cell(diagram, &unicode, -1, 1000).element, NO_ELEMENT);
    assert_false(diagram_cursor(diagram, sketch.component, &at));
}

static void wide_and_combining_characters_are_measured(void **state G_GNUC_UNUSED)
{
    g_auto(Sketch) sketch = sketch_new();
    sketch_location(&sketch, "温度e\u0301", 0, 0);
    g_autofree char *text = picture(&sketch, DETAIL_FULL, &unicode);
    assert_string_equal(text, "╔═══════╗\n{ 温度e\u0301 }\n╚═══════╝\n");
    g_autofree char *plain = printout(&sketch, DETAIL_FULL, &ascii);
    assert_true(g_str_is_ascii(plain));
    assert_contains(plain, "{ ????? }");
    assert_contains(plain, "\\u6e29\\u5ea6e\\u0301");
}

static void a_pile_of_combining_marks_stays_valid_text(void **state G_GNUC_UNUSED)
{
    g_auto(Sketch) sketch = sketch_new();
    g_autoptr(GString) name = g_string_new("\u0301 é");
    for (int i = 0; i < 100; i++)
        g_string_append(name, "\u0301");
    sketch_location(&sketch, name->str, 0, 0);
    g_autofree char *text = picture(&sketch, DETAIL_NAMES, &unicode);
    assert_true(g_utf8_validate(text, -1, NULL));
    assert_contains(text, "\\u0301 é");
}

static void control_characters_never_reach_the_output(void **state G_GNUC_UNUSED)
{
    static const char nasty[] = "a\033[2J\a\x7f\xc2\x9b\xe2\x80\xaez";
    g_auto(Sketch) sketch = sketch_new();
    ElementId first = sketch_ring(&sketch, 2);
    sketch_set(&sketch, sketch.component, FIELD_NAME, nasty);
    sketch_set(&sketch, first, FIELD_NAME, nasty);
    sketch_set(&sketch, first, FIELD_INVARIANT, nasty);
    sketch_set(&sketch, first + 2, FIELD_UPDATE, nasty);
    for (Detail detail = 0; detail < DETAIL_COUNT; detail++) {
        g_autofree char *text = printout(&sketch, detail, &unicode);
        for (const char *at = text; *at; at = g_utf8_next_char(at))
            assert_true(*at == '\n' || g_unichar_isprint(g_utf8_get_char(at)));
        assert_contains(text, "a\\u001b[2J\\u0007\\u007f\\u009b\\u202ez");
    }
}

static void assert_wraps(const char *text, const char *expected)
{
    TextBlock block = {0};
    block_add_wrapped(&block, text, CELL_GUARD, 22);
    g_autoptr(GString) lines = g_string_new(NULL);
    for (int i = 0; i < block.height; i++)
        g_string_append_printf(lines, "%s\n", block.lines[i].text);
    block_clear(&block);
    assert_string_equal(lines->str, expected);
}

static void labels_wrap_where_a_reader_would(void **state G_GNUC_UNUSED)
{
    assert_wraps("[count >= limit && waiting == 0]", "[count >= limit\n&& waiting == 0]\n");
    assert_wraps("/total = sum(a, b), ready = true", "/total = sum(a, b),\nready = true\n");
    assert_wraps("[x >= PEDESTRIAN_CROSS_TIME]", "[x >= PEDESTRIAN_CROSS_TIME]\n");
    assert_wraps("abcdefghijklmnopqrstuvwxyz0123456789",
                 "abcdefghijklmnopqrstuvwxyz0123\n456789\n");
    g_autofree char *code = text_clean_code("a = 1, // why\n\tb = 2 // last\n");
    assert_string_equal(code, "a = 1, /* why */ b = 2 // last");
}

static void what_is_shortened_is_in_the_legend_and_the_printout(void **state G_GNUC_UNUSED)
{
    static const char name[] = "A_location_whose_name_is_far_too_long_for_a_box";
    g_auto(Sketch) sketch = sketch_new();
    ElementId first = sketch_ring(&sketch, 2);
    g_autoptr(GString) update = g_string_new("v = 0");
    for (int i = 0; i < 40; i++)
        g_string_append_printf(update, ", v%d = %d", i, i);
    sketch_set(&sketch, first, FIELD_NAME, name);
    sketch_set(&sketch, first + 3, FIELD_UPDATE, update->str);
    g_autoptr(Diagram) diagram = sketch_draw(&sketch, DETAIL_FULL, NULL);
    const GArray *legend = diagram_legend(diagram);
    assert_int_equal(legend->len, 2);
    assert_int_equal(g_array_index(legend, LegendEntry, 0).tag, 2);
    assert_contains(g_array_index(legend, LegendEntry, 0).text, update->str);
    assert_string_equal(g_array_index(legend, LegendEntry, 1).text, name);
    for (Detail detail = 0; detail < DETAIL_COUNT; detail++) {
        g_autofree char *text = printout(&sketch, detail, &ascii);
        assert_contains(text, name);
        assert_contains(text, update->str);
        assert_contains(text, "step0!");
        assert_int_equal(strstr(text, "...#2") != NULL, detail == DETAIL_FULL);
    }
}

static void broken_components_still_draw(void **state G_GNUC_UNUSED)
{
    g_auto(Sketch) sketch = sketch_new();
    g_autofree char *empty = printout(&sketch, DETAIL_FULL, &ascii);
    assert_string_equal(empty, "P\n\nNo locations.\n");
    ElementId a = sketch_location(&sketch, "A", 0, 0);
    ElementId edge = sketch_edge(&sketch, a, NO_ELEMENT, "lost!");
    g_autoptr(Diagram) diagram = sketch_draw(&sketch, DETAIL_FULL, NULL);
    assert_int_equal(g_array_index(diagram_undrawn(diagram), ElementId, 0), edge);
    g_autoptr(GArray) edges = diagram_edges_around(diagram, a);
    assert_int_equal(edges->len, 1);
    g_autofree char *text = printout(&sketch, DETAIL_FULL, &ascii);
    assert_contains(text, "lost! (not drawn)");
}

static void neighbours_are_found_by_direction_and_clockwise(void **state G_GNUC_UNUSED)
{
    g_auto(Sketch) sketch = sketch_new();
    ElementId centre = sketch_location(&sketch, "Centre", 0, 0), nodes[4], edges[4];
    static const Point places[] = {{100, 0}, {0, 100}, {-100, 0}, {0, -100}};
    for (Heading way = HEADING_RIGHT; way <= HEADING_UP; way++) {
        nodes[way] = sketch_location(&sketch, "N", places[way].x, places[way].y);
        edges[way] = way % 2 ? sketch_edge(&sketch, centre, nodes[way], "out!")
                             : sketch_edge(&sketch, nodes[way], centre, "in?");
    }
    g_autoptr(Diagram) diagram = sketch_draw(&sketch, DETAIL_FULL, NULL);
    g_autoptr(GArray) around = diagram_edges_around(diagram, centre);
    assert_int_equal(around->len, 4);
    for (Heading way = HEADING_RIGHT; way <= HEADING_UP; way++) {
        assert_int_equal(diagram_node_towards(diagram, centre, way), nodes[way]);
        assert_int_equal(diagram_node_towards(diagram, edges[way], way), nodes[way]);
        assert_int_equal(diagram_node_towards(diagram, nodes[way], way), NO_ELEMENT);
        assert_int_equal(diagram_node_towards(diagram, nodes[way], way ^ 2), centre);
        assert_int_equal(g_array_index(around, ElementId, (way + 1) % 4), edges[way]);
    }
    Area box;
    diagram_area(diagram, centre, &box);
    Offscreen beyond = diagram_offscreen(diagram, box);
    assert_memory_equal(&beyond, (&(Offscreen){1, 1, 1, 1}), sizeof beyond);
}

static void a_huge_component_shows_a_neighbourhood_and_prints_a_list(void **state G_GNUC_UNUSED)
{
    g_auto(Sketch) sketch = sketch_new();
    ElementId first = sketch_ring(&sketch, 300);
    g_autoptr(Diagram) start = sketch_draw(&sketch, DETAIL_SYNC, NULL);
    assert_int_equal(diagram_around(start), first);
    g_autofree char *near = diagram_text(start, &ascii);
    assert_string_equal(near, "( S299 )- step299! ->(( S0 ))- step0! ->( S1 )\n");
    g_autofree char *text = printout(&sketch, DETAIL_FULL, &ascii);
    assert_contains(text, "  S0 (initial)\n");
    assert_contains(text, "  S150 -> S151: step150!\n");
}

static void every_edge_of_a_hub_can_be_brought_into_view(void **state G_GNUC_UNUSED)
{
    g_auto(Sketch) sketch = sketch_new();
    ElementId hub = sketch_ring(&sketch, 200), last = NO_ELEMENT;
    for (int i = 2; i < 60; i++)
        last = i % 3 ? sketch_edge(&sketch, hub, hub + i, "out!")
                     : sketch_edge(&sketch, hub + i, hub, "in?");
    for (int i = 0; i < 2; i++) {
        ElementId asked = i ? last : last - 2;
        DiagramRequest request = {sketch.component, DETAIL_FULL, .around = i ? asked : hub};
        g_autoptr(Diagram) diagram = diagram_new(sketch.document, &request);
        assert_int_equal(diagram_area(diagram, asked, &(Area){0}), i);
        WalkCounts counts = {0};
        assert_null(walk_diagram(sketch.document, diagram, &counts));
        assert_int_equal(counts.crossings + counts.bends, 0);
        assert_int_equal(counts.arrows + diagram_undrawn(diagram)->len, 60);
        g_autoptr(GArray) edges = diagram_edges_around(diagram, hub);
        assert_int_equal(edges->len, 60);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(kinds_of_location_differ_by_shape_or_letter),
        cmocka_unit_test(hierarchical_nodes_say_what_they_are),
        cmocka_unit_test(marks_change_glyphs_and_move_nothing),
        cmocka_unit_test(cells_know_their_element_and_role),
        cmocka_unit_test(wide_and_combining_characters_are_measured),
        cmocka_unit_test(a_pile_of_combining_marks_stays_valid_text),
        cmocka_unit_test(control_characters_never_reach_the_output),
        cmocka_unit_test(labels_wrap_where_a_reader_would),
        cmocka_unit_test(what_is_shortened_is_in_the_legend_and_the_printout),
        cmocka_unit_test(broken_components_still_draw),
        cmocka_unit_test(neighbours_are_found_by_direction_and_clockwise),
        cmocka_unit_test(a_huge_component_shows_a_neighbourhood_and_prints_a_list),
        cmocka_unit_test(every_edge_of_a_hub_can_be_brought_into_view),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
