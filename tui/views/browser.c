#include "tui/views/browser.h"

#include "tui/views/lanes.h"
#include "tui/workspace/words.h"

enum { MOST_BEFORE = 6, MOST_GRANDCHILDREN = 4, MOST_UNFOLDED = 20, MOST_COUNTERPARTS = 12 };

static void unfold_around(Browser *browser)
{
    Atlas *atlas = browser->atlas;
    StatesView view = browser->focus.view;
    atlas_unfold(atlas, browser->focus);
    for (unsigned i = 0; i < MOST_UNFOLDED; i++) {
        const GArray *out = atlas_facts(atlas, browser->focus).links_out;
        if (i == out->len)
            break;
        AtlasNode next = {view, atlas_link(atlas, view, g_array_index(out, uint32_t, i)).target};
        if (atlas_facts(atlas, next).covered_by == NO_STATE)
            atlas_unfold(atlas, next);
    }
}

Browser *browser_new(Atlas *atlas)
{
    Browser *browser = g_new(Browser, 1);
    *browser = (Browser){atlas, .current = NO_STATE};
    unfold_around(browser);
    return browser;
}

void browser_free(Browser *browser)
{
    atlas_free(browser->atlas);
    g_free(browser);
}

void browser_go(Browser *browser, AtlasNode node)
{
    browser->focus = browser->marked = node;
    unfold_around(browser);
}

void browser_follow(Browser *browser, unsigned position)
{
    browser->position = position;
    browser->current = state_graph_state_at(browser->atlas->graph, position);
    if (browser->current == NO_STATE)
        return;
    browser->marked = (AtlasNode){STATES_ALL, browser->current};
    browser_show(browser, browser->focus.view);
}

static bool is_current(const Browser *browser, AtlasNode node)
{
    return browser->current != NO_STATE &&
           atlas_node_of(browser->atlas, node.view, browser->current).number == node.number;
}

static uint32_t typical_state(const Browser *browser, AtlasNode node)
{
    return is_current(browser, node) ? browser->current : atlas_member(browser->atlas, node, 0);
}

void browser_show(Browser *browser, StatesView view)
{
    browser->focus = atlas_node_of(browser->atlas, view, typical_state(browser, browser->marked));
    unfold_around(browser);
}

bool browser_define(Browser *browser, StatesView view, const char *names, GError **error)
{
    AtlasNode state = {STATES_ALL, typical_state(browser, browser->marked)};
    if (!atlas_define(browser->atlas, view, names, error))
        return false;
    if (browser->marked.view == view)
        browser->marked = state;
    browser_show(browser, view);
    return true;
}

char *browser_title(const Browser *browser)
{
    const Atlas *atlas = browser->atlas;
    StatesView view = browser->focus.view;
    g_autofree char *raw = atlas_view_title(atlas, view), *title = printable(raw);
    g_autofree char *states = words_count(state_graph_size(atlas->graph), "state");
    g_autofree char *groups = words_count(atlas_size(atlas, view), "group");
    uint32_t folded = state_graph_frontier(atlas->graph);
    g_autofree char *rest =
        folded ? g_strdup_printf("%u folded%s", folded,
                                 state_graph_is_full(atlas->graph) ? ", no room for more" : "")
               : g_strdup("complete");
    return view == STATES_ALL ? g_strdup_printf("%s, %s", states, rest)
                              : g_strdup_printf("%s: %s of %s, %s", title, groups, states, rest);
}

typedef struct {
    const Browser *browser;
    const Atlas *atlas;
    Branches branches;
    GPtrArray *rows;
} Page;

static char *remarks_on(const Page *page, AtlasNode node)
{
    const Browser *browser = page->browser;
    g_autofree char *status = atlas_node_status(page->atlas, node, page->branches != BRANCHES_NONE);
    g_autoptr(GPtrArray) remarks = g_ptr_array_new_null_terminated(3, g_free, TRUE);
    if (!page->branches && is_current(browser, node))
        g_ptr_array_add(remarks, g_strdup("current"));
    if (*status)
        g_ptr_array_add(remarks, g_steal_pointer(&status));
    if (browser->marked.view != node.view &&
        atlas_are_counterparts(page->atlas, browser->marked, node)) {
        g_autofree char *name = atlas_node_name(browser->marked);
        g_ptr_array_add(remarks, g_strconcat("counterpart of ", name, NULL));
    }
    g_autofree char *all = g_strjoinv(", ", (char **)remarks->pdata);
    return *all ? g_strconcat(" (", all, ")", NULL) : g_strdup("");
}

/* The signs are the canvas's. */
static void add_node_row(const Page *page, const char *lead, AtlasNode node, const char *text)
{
    NodeFacts facts = atlas_facts(page->atlas, node);
    bool on_path = facts.position != NO_STATE, current = is_current(page->browser, node);
    g_autofree char *name = atlas_node_name(node), *remarks = remarks_on(page, node);
    const char *sign = !page->branches ? "" : current ? "@" : on_path ? "*" : "";
    Tone tone = facts.fault                    ? TONE_BAD
                : on_path                      ? TONE_WARNING
                : facts.covered_by != NO_STATE ? TONE_QUIET
                                               : TONE_PLAIN;
    Row *row = rows_add(page->rows, tone, "%s%s%s%s: %s", lead, sign, name, remarks, text);
    row->command = g_strconcat("state ", name, NULL);
}

static void add_link_row(const Page *page, const char *lead, GroupLink link, uint32_t end)
{
    AtlasNode node = {page->browser->focus.view, end};
    g_autofree char *words = atlas_arc_text(page->atlas, link.arc);
    g_autofree char *label = node.view == STATES_ALL
                                 ? NULL
                                 : atlas_link_label(page->atlas, node.view, end,
                                                    end == link.source ? link.target : link.source);
    g_autofree char *text =
        label ? g_strconcat(label, link.count > 1 ? "; such as by " : "; by ", words, NULL) : NULL;
    add_node_row(page, lead, node, text ? text : words);
}

static void add_predecessors(const Page *page)
{
    AtlasNode focus = page->browser->focus;
    const GArray *in = atlas_facts(page->atlas, focus).links_in;
    for (unsigned i = 0; i < MIN(in->len, MOST_BEFORE); i++) {
        GroupLink link = atlas_link(page->atlas, focus.view, g_array_index(in, uint32_t, i));
        add_link_row(page, "from ", link, link.source);
    }
    if (in->len > MOST_BEFORE)
        rows_add(page->rows, TONE_QUIET, "from %u more", in->len - MOST_BEFORE);
}

static void add_successors(const Page *page, AtlasNode node, const char *indent)
{
    /* A branch, the last branch, and what stands below each. */
    static const char *const lines[][4] = {
        [BRANCHES_NONE] = {"to ", "to ", "  then ", "  then "},
        [BRANCHES_ASCII] = {"|-> ", "`-> ", "|   ", "    "},
        [BRANCHES_UNICODE] = {"├─> ", "└─> ", "│   ", "    "},
    };
    const char *const *line = lines[page->branches];
    const GArray *out = atlas_facts(page->atlas, node).links_out;
    unsigned shown = *indent && out->len > MOST_GRANDCHILDREN + 1 ? MOST_GRANDCHILDREN : out->len;
    for (unsigned i = 0; i < shown; i++) {
        GroupLink link = atlas_link(page->atlas, node.view, g_array_index(out, uint32_t, i));
        bool last = i + 1 == out->len;
        g_autofree char *lead = g_strconcat(indent, line[last], NULL);
        add_link_row(page, lead, link, link.target);
        if (!*indent && link.target != node.number)
            add_successors(page, (AtlasNode){node.view, link.target}, line[2 + last]);
    }
    if (shown < out->len) {
        g_autofree char *name = atlas_node_name(node);
        rows_add(page->rows, TONE_QUIET, "%s%s%u more", indent, line[1], out->len - shown)
            ->command = g_strconcat("state ", name, NULL);
    }
}

static void add_values(const Page *page, uint32_t state)
{
    const Trace *legend = state_graph_legend(page->atlas->graph);
    g_autoptr(GString) values = g_string_new(NULL);
    for (uint32_t cell = legend->processes->len; cell < cell_count(legend); cell++) {
        if (cell_is_clock(legend, cell))
            continue;
        g_autofree char *text = atlas_cell_text(page->atlas, state, cell);
        g_string_append_printf(values, "%s%s", values->len ? ", " : "", text);
    }
    if (values->len)
        rows_add(page->rows, TONE_PLAIN, "values: %s", values->str);
    g_autoptr(GArray) zone = state_graph_zone(page->atlas->graph, state);
    g_autoptr(GString) clocks = g_string_new(zone->len ? "" : "none matters here");
    for (unsigned i = 0; i < zone->len; i++)
        g_string_append_printf(clocks, "%s%s", i ? ", " : "", g_array_index(zone, Remark, i).text);
    rows_add(page->rows, TONE_PLAIN, "clocks: %s", clocks->str);
}

static void add_counterparts(const Page *page, StatesView view)
{
    AtlasNode focus = page->browser->focus;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autofree char *title = atlas_view_title(page->atlas, view);
    Row *heading = rows_add(page->rows, TONE_HEADING,
                            "counterparts in %s%s:", view == STATES_ALL ? "" : "the ", title);
    heading->command = g_strdup(view == STATES_ALL         ? "states all"
                                : view == STATES_PROJECTED ? "states projected"
                                                           : "states merged");
    for (uint32_t i = 0; i < atlas_member_count(page->atlas, focus); i++) {
        AtlasNode other = atlas_node_of(page->atlas, view, atlas_member(page->atlas, focus, i));
        if (!g_hash_table_add(seen, GUINT_TO_POINTER(other.number)) ||
            g_hash_table_size(seen) > MOST_COUNTERPARTS)
            continue;
        g_autofree char *label = atlas_node_label(page->atlas, other, ", ");
        add_node_row(page, "  ", other, label);
    }
    if (g_hash_table_size(seen) > MOST_COUNTERPARTS)
        rows_add(page->rows, TONE_QUIET, "  and %u more",
                 g_hash_table_size(seen) - MOST_COUNTERPARTS);
}

GPtrArray *browser_rows(const Browser *browser, Branches branches, unsigned *focus_row)
{
    Page page = {browser, browser->atlas, branches, rows_new()};
    AtlasNode focus = browser->focus;
    add_predecessors(&page);
    if (focus_row)
        *focus_row = page.rows->len;
    g_autofree char *label = atlas_node_label(page.atlas, focus, ", ");
    add_node_row(&page, branches ? "" : "at ", focus, label);
    if (focus.view == STATES_ALL)
        add_values(&page, focus.number);
    uint32_t cover = atlas_facts(page.atlas, focus).covered_by;
    if (cover != NO_STATE)
        add_node_row(&page, "covered by ", (AtlasNode){STATES_ALL, cover},
                     "it can do all that this state can");
    add_successors(&page, focus, "");
    for (StatesView view = 0; view < STATES_VIEW_COUNT; view++)
        if (view != focus.view && atlas_has_view(page.atlas, view))
            add_counterparts(&page, view);
    return page.rows;
}
