/* The queries panel: each formula after a word for its result. */
#include "core/model/names.h"
#include "core/pattern/requirement.h"
#include "tui/screen/panels/picture.h"
#include "tui/screen/state.h"

typedef struct {
    const Model *model;
    GPtrArray *queries;
    int word_width;
} Queries;

/* Also brings the cursor up to date. */
static GPtrArray *list_queries(Screen *screen)
{
    GPtrArray *queries =
        element_children(document_model(model_document(screen->model)), ELEMENT_QUERY);
    g_ptr_array_find(queries, model_query(screen->model), &screen->lists[PANEL_QUERIES].cursor);
    return queries;
}

static QueryResult result_of(const Model *model, const Element *query)
{
    QueryResult result = model_query_result(model, query->id);
    const Diagnostic *problem = element_problem(model, query->id);
    if (problem && result.state == QUERY_NOT_RUN)
        return (QueryResult){.word = "invalid", .tone = TONE_WARNING};
    return result;
}

/* A pattern goes by `wording`. The caller frees the text. */
static char *formula_in_words(const Element *query, char *(*wording)(const Requirement *))
{
    const char *formula = element_text(query, FIELD_FORMULA);
    g_auto(Requirement) requirement;
    return requirement_read(formula, &requirement) ? wording(&requirement) : one_line(formula);
}

static GPtrArray *query_item(void *data, unsigned index)
{
    const Queries *queries = data;
    const Element *query = queries->queries->pdata[index];
    QueryResult result = result_of(queries->model, query);
    g_autofree char *formula = formula_in_words(query, requirement_summary);
    g_autofree char *comment = one_line(element_text(query, FIELD_COMMENT));
    GPtrArray *rows = rows_new();
    rows_add(rows, result.tone, "%-*s%s%s%s", queries->word_width, result.word,
             element_flag(query, FIELD_PERIODIC) ? "* " : "",
             *formula   ? ""
             : *comment ? "// "
                        : "(empty)",
             *formula ? formula : comment);
    return rows;
}

static void draw(Screen *screen, Pen *box, bool focused)
{
    g_autoptr(GPtrArray) elements = list_queries(screen);
    Queries queries = {screen->model, elements, 0};
    for (unsigned i = 0; i < elements->len; i++) {
        int length = strlen(result_of(screen->model, elements->pdata[i]).word);
        queries.word_width = MAX(queries.word_width, length > 0 ? length + 1 : 0);
    }
    panel_box(box, PANEL_QUERIES, focused, "Queries");
    g_autofree char *key =
        keymap_key_for(screen->keymap, focused ? KEYS_QUERIES : KEYS_ANYWHERE, "add-query");
    g_autofree char *invitation =
        g_strdup_printf("None yet. %s adds one, such as A[] not deadlock", key ? key : "add-query");
    List list = {.count = elements->len,
                 .item = query_item,
                 .data = &queries,
                 .lead = queries.word_width,
                 .empty = invitation};
    list_draw(&list, &screen->lists[PANEL_QUERIES], box, focused);
}

static int rows_wanted(Screen *screen, int width G_GNUC_UNUSED)
{
    g_autoptr(GPtrArray) queries = list_queries(screen);
    return MAX(queries->len, 3);
}

static bool move(Screen *screen, Motion motion)
{
    g_autoptr(GPtrArray) queries = list_queries(screen);
    ListView *view = &screen->lists[PANEL_QUERIES];
    if (queries->len == 0 || !list_move(view, motion, queries->len))
        return false;
    model_select(screen->model, ((Element *)queries->pdata[view->cursor])->id);
    return true;
}

static void choose(Screen *screen)
{
    const Element *query = model_query(screen->model);
    g_auto(Requirement) requirement = {0};
    if (query && requirement_read(element_text(query, FIELD_FORMULA), &requirement))
        screen_run_line(screen, "pattern");
    else if (query)
        screen->form = form_new(screen->model, query, FIELD_FORMULA);
    else
        screen_run_line(screen, "add-query");
}

static void describe(Screen *screen, GPtrArray *rows)
{
    const Element *query = model_query(screen->model);
    if (!query)
        return;
    g_autofree char *name = element_name(model_document(screen->model), query);
    g_autofree char *formula = formula_in_words(query, requirement_sentence);
    g_autofree char *comment = one_line(element_text(query, FIELD_COMMENT));
    rows_add(rows, TONE_PLAIN, "%s%s: %s%s%s", name,
             element_flag(query, FIELD_PERIODIC) ? " (periodic)" : "", formula,
             *comment ? "  // " : "", comment);
    QueryResult result = model_query_result(screen->model, query->id);
    const Diagnostic *problem = element_problem(screen->model, query->id);
    g_autofree char *detail = model_query_detail(screen->model, query->id);
    if (problem)
        describe_problem(problem, rows);
    else if (result.state != QUERY_NOT_RUN)
        rows_add(rows, result.tone, "%s", detail);
}

const Panel queries_panel = {.name = "queries",
                             .scope = KEYS_QUERIES,
                             .choice = "edit",
                             .draw = draw,
                             .rows_wanted = rows_wanted,
                             .move = move,
                             .choose = choose,
                             .describe = describe};
