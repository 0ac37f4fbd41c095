/* The vector figures: where things stand, and that users' text stays text in each format. */
#include "core/export/curves.h"
#include "core/export/figure.h"
#include "tests/diagram/sketch.h"
#include "tests/support/files.h"
#include "tests/support/models.h"
#include "tests/support/test.h"

#include <libxml/parser.h>
#include <math.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sheet, sheet_free)

static char *figure(const Sketch *sketch, FigureFormat format, bool declarations)
{
    return figure_export(sketch->document, sketch_component(sketch),
                         &(FigureOptions){format, declarations});
}

/* All the text of a well-formed SVG. */
static char *svg_text(const char *svg)
{
    xmlDoc *tree = xmlReadMemory(svg, (int)strlen(svg), NULL, NULL, XML_PARSE_NONET);
    assert_non_null(tree);
    xmlChar *content = xmlNodeGetContent(xmlDocGetRootElement(tree));
    char *text = g_strdup((const char *)content);
    xmlFree(content);
    xmlFreeDoc(tree);
    return text;
}

static void assert_clear_of_others(const Sheet *sheet, const SheetText *text)
{
    Frame frame = text->frame;
    assert_true(frame.left >= 0 && frame.top >= 0);
    assert_true(frame.right <= sheet->width && frame.bottom <= sheet->height);
    if (!text->block.height)
        return;
    for (const SheetNode *node = sheet->nodes; node < sheet->nodes + sheet->node_count; node++)
        assert_false(&node->text != text && (frames_overlap(frame, node->frame) ||
                                             frames_overlap(frame, node->text.frame)));
    for (const SheetEdge *edge = sheet->edges; edge < sheet->edges + sheet->edge_count; edge++) {
        if (&edge->text == text)
            continue;
        assert_false(edge->text.block.height && frames_overlap(frame, edge->text.frame));
        g_autoptr(GArray) line = curve_flatten(edge);
        for (guint i = 1; i < line->len; i++)
            assert_false(line_meets_frame(g_array_index(line, Spot, i - 1),
                                          g_array_index(line, Spot, i), frame));
    }
}

static void assert_legible(const Document *document, const Element *component)
{
    g_autoptr(Sheet) sheet = sheet_new(document, component, true);
    for (int i = 0; i < sheet->node_count; i++)
        assert_clear_of_others(sheet, &sheet->nodes[i].text);
    for (int i = 0; i < sheet->edge_count; i++)
        assert_clear_of_others(sheet, &sheet->edges[i].text);
    assert_clear_of_others(sheet, &sheet->title);
    assert_clear_of_others(sheet, &sheet->footer);
}

static void no_text_of_an_example_touches_anything(void **state G_GNUC_UNUSED)
{
    static const char *const paths[] = {"examples/train-gate.xml", "examples/fischer.xml",
                                        "examples/bridge.xml", "examples/lamp.xml"};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        g_autoptr(Document) document = document_from_file(source_path(paths[i]));
        g_autoptr(GPtrArray) components =
            element_children(document_model(document), ELEMENT_COMPONENT);
        for (guint k = 0; k < components->len; k++)
            assert_legible(document, components->pdata[k]);
    }
}

static void labels_that_find_no_place_become_footnotes(void **state G_GNUC_UNUSED)
{
    enum { EDGES = 60 };
    g_auto(Sketch) sketch = sketch_new();
    ElementId a = sketch_location(&sketch, "A", 0, 0), b = sketch_location(&sketch, "B", 60, 0);
    for (int i = 0; i < EDGES; i++) {
        g_autofree char *guard = g_strdup_printf("a_rather_long_name == %d_", i);
        ElementId edge = sketch_edge(&sketch, a, b, "");
        sketch_set(&sketch, edge, FIELD_GUARD, guard);
        sketch_set(&sketch, edge, FIELD_NAILS, "30 30");
    }
    g_autoptr(Sheet) sheet = sheet_new(sketch.document, sketch_component(&sketch), false);
    for (const SheetEdge *edge = sheet->edges; edge < sheet->edges + EDGES; edge++)
        for (const SheetEdge *other = sheet->edges; other < edge; other++)
            assert_false(edge->text.block.height && other->text.block.height &&
                         frames_overlap(edge->text.frame, other->text.frame));
    g_autofree char *svg = figure(&sketch, FIGURE_SVG, false), *text = svg_text(svg);
    assert_contains(text, "(60) A -> B #60: [a_rather_long_name == 59_]");
    for (int i = 0; i < EDGES; i++) {
        g_autofree char *part = g_strdup_printf("== %d_", i);
        assert_contains(text, part);
    }
}

static void edges_without_nails_keep_apart(void **state G_GNUC_UNUSED)
{
    g_auto(Sketch) sketch = sketch_new();
    ElementId first = sketch_ring(&sketch, 3);
    sketch_edge(&sketch, first + 1, first, "a_long_way_back?");
    for (int i = 0; i < 3; i++)
        sketch_edge(&sketch, first + 2, first + 2, "loop!");
    assert_legible(sketch.document, sketch_component(&sketch));
}

static void the_authors_coordinates_and_nails_are_kept(void **state G_GNUC_UNUSED)
{
    g_auto(Sketch) sketch = sketch_new();
    ElementId a = sketch_location(&sketch, "A", -50, 20);
    ElementId edge = sketch_edge(&sketch, a, sketch_location(&sketch, "B", 250, 220), "go!");
    sketch_set(&sketch, edge, FIELD_NAILS, "250 20");
    g_autoptr(Sheet) sheet = sheet_new(sketch.document, sketch_component(&sketch), false);
    Spot from = frame_centre(sheet->nodes[0].frame), to = frame_centre(sheet->nodes[1].frame);
    assert_int_equal(lround(to.x - from.x), 300);
    assert_int_equal(lround(to.y - from.y), 200);
    assert_true(spot_distance(sheet->edges[0].tip, (Spot){to.x, to.y - LOCATION_RADIUS}) < 0.01);
}

static void clocks_are_underlined(void **state G_GNUC_UNUSED)
{
    g_auto(Sketch) sketch = sketch_new();
    ElementId edge = sketch_ring(&sketch, 1) + 1;
    sketch_set(&sketch, MODEL_ELEMENT, FIELD_DECLARATIONS,
               "clock g, hid; typedef clock timer; struct { clock c; int g; } r;");
    sketch_set(&sketch, sketch.component, FIELD_PARAMETERS, "clock &p");
    sketch_set(&sketch, sketch.component, FIELD_DECLARATIONS, "timer t[2]; int hid, gg;");
    sketch_set(&sketch, edge, FIELD_GUARD, "g+p+t[0]+r.c+r.g+gg+hid");
    g_autofree char *dot = figure(&sketch, FIGURE_DOT, false);
    assert_contains(dot, "[<U>g</U>+<U>p</U>+<U>t</U>[0&#93;+r.<U>c</U>+r.g+gg+hid");
    g_autofree char *svg = figure(&sketch, FIGURE_SVG, false);
    assert_contains(svg, "[<tspan text-decoration=\"underline\">g</tspan>+");
    g_autofree char *tikz = figure(&sketch, FIGURE_TIKZ, false);
    assert_contains(tikz, "[\\underline{g}+");
}

static void declarations_come_on_request(void **state G_GNUC_UNUSED)
{
    g_auto(Sketch) sketch = sketch_new();
    sketch_set(&sketch, sketch.component, FIELD_DECLARATIONS, "void f() {\n\n\tcounter++;\n}\n");
    for (int i = 0; i < 6; i++) {
        g_autofree char *text = figure(&sketch, i / 2, i % 2);
        assert_int_equal(strstr(text, "counter++") != NULL, i % 2);
    }
    g_autofree char *svg = figure(&sketch, FIGURE_SVG, true);
    assert_contains(svg, ">    counter++;<");
}

static void no_label_is_cut(void **state G_GNUC_UNUSED)
{
    g_auto(Sketch) sketch = sketch_new();
    ElementId first = sketch_ring(&sketch, 1);
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < 90; i++)
        g_string_append_printf(text, "v%d,", i);
    sketch_set(&sketch, first, FIELD_INVARIANT, text->str);
    sketch_set(&sketch, first + 1, FIELD_UPDATE, text->str);
    sketch_edge(&sketch, first, NO_ELEMENT, "lost!");
    g_autofree char *svg = figure(&sketch, FIGURE_SVG, false);
    g_autofree char *lines = svg_text(svg);
    g_autoptr(GString) shown = g_string_new(lines);
    g_string_replace(shown, "\n", "", 0);
    assert_int_equal(g_string_replace(shown, text->str, "", 0), 2);
    assert_contains(shown->str, "lost!");
}

static void users_text_stays_text(void **state G_GNUC_UNUSED)
{
    static const char nasty[] = "<b>&\"\\N]]>%$_{}\033";
    g_auto(Sketch) sketch = sketch_new();
    ElementId first = sketch_ring(&sketch, 1);
    sketch_set(&sketch, sketch.component, FIELD_NAME, nasty);
    sketch_set(&sketch, first, FIELD_NAME, "é温");
    sketch_set(&sketch, first, FIELD_COLOUR, "#\"/><x");
    sketch_set(&sketch, first + 1, FIELD_SYNC, nasty);
    g_autofree char *svg = figure(&sketch, FIGURE_SVG, false);
    g_autofree char *text = svg_text(svg);
    assert_contains(text, "<b>&\"\\N]]>%$_{}\\u001b");
    g_autofree char *dot = figure(&sketch, FIGURE_DOT, false);
    assert_contains(dot, "label=<&lt;b&gt;&amp;&quot;\\\\N&#93;&#93;&gt;%$_{}\\\\u001b>");
    g_autofree char *tikz = figure(&sketch, FIGURE_TIKZ, false);
    assert_contains(tikz, "{<{}b>{}\\symbol{38}\\symbol{34}\\symbol{92}N]]>{}\\symbol{37}"
                          "\\symbol{36}\\symbol{95}\\symbol{123}\\symbol{125}\\symbol{92}u001b}");
    assert_contains(tikz, "{é\\tazonechar{6E29}}");
    assert_contains(tikz, "\\providecommand\\tazonechar");
}

static void random_graphs_give_finite_figures(void **state G_GNUC_UNUSED)
{
    for (guint32 seed = 0; seed < 12; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_auto(Sketch) sketch = sketch_new();
        sketch_location(&sketch, "Twin", seed ? 0 : G_MAXINT, 0);
        sketch_location(&sketch, "Twin2", seed ? 0 : G_MININT, 0);
        for (int i = 0; i < 12; i++)
            (i < 3 ? sketch_add_random_node : sketch_add_random_edge)(&sketch, random);
        g_autofree char *svg = figure(&sketch, FIGURE_SVG, false);
        g_autofree char *text = svg_text(svg);
        assert_contains(text, "Twin2");
        assert_lacks(svg, "nan");
        assert_lacks(svg, "inf");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_text_of_an_example_touches_anything),
        cmocka_unit_test(labels_that_find_no_place_become_footnotes),
        cmocka_unit_test(edges_without_nails_keep_apart),
        cmocka_unit_test(the_authors_coordinates_and_nails_are_kept),
        cmocka_unit_test(clocks_are_underlined),
        cmocka_unit_test(declarations_come_on_request),
        cmocka_unit_test(no_label_is_cut),
        cmocka_unit_test(users_text_stays_text),
        cmocka_unit_test(random_graphs_give_finite_figures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
