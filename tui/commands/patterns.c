/* The pattern builder. It has no state but the query itself, so each choice is an edit that can be
 * undone, and a requirement that is half filled in can be saved. */
#include "tui/commands/private.h"

#include <string.h>

#include "core/pattern/named.h"
#include "core/pattern/phrase.h"
#include "core/pattern/words.h"
#include "tui/views/requirement.h"
#include "tui/workspace/search_options.h"

/* In the order of their numbers: 1 for zeno=ignore, plus 2 for fairness=weak. */
static const struct {
    const char *name, *settings, *words;
} RUNS[] = {
    {"all", "", "all, even where time stops or a process never gets its turn"},
    {"advancing", "zeno=ignore", "those on which time never stops"},
    {"fair", "fairness=weak", "those on which a process that stays able to move does move"},
    {"both", "zeno=ignore fairness=weak", "those that are fair, and on which time never stops"},
};

static unsigned runs_of(const Element *query)
{
    SearchSettings settings = {0};
    search_options_apply(&settings, element_text(query, FIELD_SETTINGS), NULL);
    return settings.ignores_zeno + 2U * settings.weakly_fair;
}

static bool read_query(const Element *query, Requirement *requirement)
{
    return requirement_read(query ? element_text(query, FIELD_FORMULA) : "", requirement);
}

static const char *needs_pattern(const Call *call)
{
    g_auto(Requirement) requirement;
    return read_query(model_query(call->model), &requirement)
               ? NULL
               : "the current query is no pattern; patterns starts one";
}

/* SLOT_COUNT if the place is in none. */
static PatternSlot slot_at(const Requirement *requirement, uint32_t place)
{
    PatternSlot slot = 0;
    while (slot < SLOT_COUNT &&
           (place < requirement->starts[slot] || place >= requirement->ends[slot]))
        slot++;
    return slot;
}

/* Returns whether there is any. */
static bool add_problems(GPtrArray *rows, Model *model, const Requirement *requirement,
                         PatternSlot slot)
{
    const GPtrArray *diagnostics = analysis_diagnostics(model_analysis(model));
    unsigned before = rows->len;
    for (unsigned i = 0; i < diagnostics->len; i++) {
        const Diagnostic *diagnostic = diagnostics->pdata[i];
        Span span = diagnostic->span;
        if (span.element == model_query(model)->id && span.field == FIELD_FORMULA &&
            slot_at(requirement, span.start) == slot)
            rows_add(rows, TONE_WARNING, "  problem: %s", diagnostic->message)->place = span;
    }
    return rows->len > before;
}

/* The reply starts on the first that needs work. */
static void add_slots(Reply *reply, Model *model, const Requirement *requirement)
{
    g_autofree char *phrase = shape_phrase(requirement->shape);
    for (const char *mark = phrase; (mark = strchr(mark, '{')); mark++) {
        PatternSlot slot = slot_of_letter(mark[1]);
        bool filled = requirement_is_filled(requirement, slot);
        unsigned row = reply->rows->len;
        const char *wanted = slot == SLOT_N
                                 ? "(to fill in: a number or a constant)"
                                 : "(to fill in: a condition, NAME: condition, or channel!)";
        rows_add(reply->rows, filled ? TONE_PLAIN : TONE_WARNING, "%c:       %s", mark[1],
                 filled ? requirement->slots[slot] : wanted)
            ->command = g_strdup_printf("set-slot %c ", mark[1]);
        if ((!filled || add_problems(reply->rows, model, requirement, slot)) && !reply->start)
            reply->start = row;
    }
    add_problems(reply->rows, model, requirement, SLOT_COUNT);
}

static Reply *show_builder(const Call *call, ElementId id)
{
    const Element *query = element_of(call->model, id);
    const WorkspaceSettings *settings = workspace_settings(call->workspace);
    g_autofree char *name = name_in(call->model, id);
    g_auto(Requirement) requirement;
    read_query(query, &requirement);
    g_autofree char *kind = without_marks(requirement.shape.kind->phrase);
    g_autofree char *scope = without_marks(requirement.shape.scope->phrase);
    model_select(call->model, id);

    Reply *reply = reply_list("Pattern of %s", name);
    reply->focus = place_of(id);
    rows_add(reply->rows, TONE_PLAIN, "kind:    %s (%s)", kind, requirement.shape.kind->name)
        ->command = g_strdup("set-kind");
    rows_add(reply->rows, TONE_PLAIN, "scope:   %s", *scope ? scope : requirement.shape.scope->name)
        ->command = g_strdup("set-scope");
    add_slots(reply, call->model, &requirement);
    g_autofree char *plain = pattern_as_plain(element_text(query, FIELD_FORMULA));
    if (!plain || !g_str_has_prefix(plain, "A[]"))
        rows_add(reply->rows, TONE_PLAIN, "runs:    %s", RUNS[runs_of(query)].words)->command =
            g_strdup("set-runs");
    if (!reply->start) {
        reply->start = reply->rows->len;
        reply_offer(reply, "run it", "run-current", NULL);
    }
    rows_add(reply->rows, TONE_PLAIN, "edit its text, comment and settings")->place =
        (Span){id, FIELD_FORMULA, 0, 0};
    g_autofree char *fault = requirement_fault(&requirement);
    if (fault)
        rows_add(reply->rows, TONE_WARNING, "This cannot be checked: %s.", fault);
    else
        requirement_add_rows(reply->rows, &requirement, settings->speech || settings->reader);
    return reply;
}

static Reply *list_patterns(G_GNUC_UNUSED const Call *call)
{
    Reply *reply = reply_list("Patterns; add-pattern KIND starts one");
    requirement_add_kinds(reply->rows, "add-pattern");
    rows_add(reply->rows, TONE_QUIET,
             "Each then takes a scope: before, after, between or after-until.");
    return reply;
}

static Reply *add_pattern(const Call *call)
{
    g_autofree char *typed = pattern_query_from(call->arguments[0]);
    g_autofree char *formula = spell_out_names(model_document(call->model), typed);
    g_auto(Requirement) requirement;
    if (!requirement_read(formula, &requirement)) {
        g_autofree char *complaint = requirement_complaint(formula);
        return reply_failed("%s; patterns lists the kinds", complaint);
    }
    ElementId added = edit_add_query(model_begin(call->model, "add query"), formula);
    model_commit(call->model);
    return show_builder(call, added);
}

static Reply *open_pattern(const Call *call)
{
    Reply *failure = NULL;
    const Element *query = find_query(call->model, call->arguments[0], &failure);
    g_auto(Requirement) requirement;
    if (read_query(query, &requirement))
        return show_builder(call, query->id);
    return failure ? failure : reply_failed("that query is no pattern; patterns starts one");
}

/* Needs an open step. Returns how many queries other than `own` it changed. */
static unsigned define_everywhere(Model *model, History *history, const char *name,
                                  const char *condition, ElementId own)
{
    g_autoptr(GPtrArray) queries =
        element_children(element_of(model, MODEL_ELEMENT), ELEMENT_QUERY);
    unsigned changed = 0;
    for (unsigned i = 0; i < queries->len; i++) {
        const Element *query = queries->pdata[i];
        g_autofree char *formula =
            with_definition(element_text(query, FIELD_FORMULA), name, condition);
        if (g_str_equal(formula, element_text(query, FIELD_FORMULA)))
            continue;
        changed += query->id != own;
        history_set(history, query->id, FIELD_FORMULA, formula);
    }
    return changed;
}

static void tell_left_out(const Call *call, const Requirement *requirement)
{
    g_autoptr(GString) lost = g_string_new(NULL);
    for (PatternSlot slot = 0; slot < SLOT_COUNT; slot++)
        if (requirement_is_filled(requirement, slot) && !shape_has_slot(requirement->shape, slot))
            g_string_append_printf(lost, "%s%c (%s)", lost->len ? " and " : "", SLOT_LETTERS[slot],
                                   requirement->slots[slot]);
    if (lost->len)
        workspace_say(call->workspace, TONE_WARNING,
                      "this pattern has no place for %s; undo goes back", lost->str);
}

/* `defined` is what a slot has just been given, or NULL. */
static Reply *store(const Call *call, const Requirement *requirement, const char *defined)
{
    const Element *query = model_query(call->model);
    ElementId id = query->id;
    g_autofree char *typed = requirement_query(requirement);
    g_autofree char *formula = spell_out_names(model_document(call->model), typed);
    g_autofree char *name = defined ? content_name(defined) : NULL;
    History *history = model_begin(call->model, "change pattern");
    history_set(history, id, FIELD_FORMULA, formula);
    unsigned others =
        name ? define_everywhere(call->model, history, name, content_condition(defined), id) : 0;
    model_commit(call->model);
    if (others)
        workspace_say(call->workspace, TONE_PLAIN, "%s is now %s in %u other %s too", name,
                      content_condition(defined), others, others == 1 ? "query" : "queries");
    tell_left_out(call, requirement);
    return show_builder(call, id);
}

static Reply *set_kind(const Call *call)
{
    g_auto(Requirement) requirement;
    read_query(model_query(call->model), &requirement);
    if (call->arguments[0]) {
        requirement.shape.kind = pattern_kind_named(call->arguments[0]);
        return store(call, &requirement, NULL);
    }
    Reply *reply = reply_list("Kinds; set-kind KIND picks one");
    requirement_add_kinds(reply->rows, "set-kind");
    reply->start = (unsigned)(requirement.shape.kind - PATTERN_KINDS);
    return reply;
}

static Reply *set_scope(const Call *call)
{
    g_auto(Requirement) requirement;
    read_query(model_query(call->model), &requirement);
    if (call->arguments[0]) {
        requirement.shape.scope = pattern_scope_named(call->arguments[0]);
        return store(call, &requirement, NULL);
    }
    Reply *reply = reply_list("Scopes; set-scope SCOPE picks one");
    requirement_add_scopes(reply->rows, "set-scope");
    reply->start = (unsigned)(requirement.shape.scope - PATTERN_SCOPES);
    return reply;
}

static Reply *list_runs(const Element *query)
{
    Reply *reply = reply_list("Runs that count; set-runs RUNS picks them");
    for (size_t i = 0; i < G_N_ELEMENTS(RUNS); i++)
        rows_add(reply->rows, TONE_PLAIN, "%-11s%s", RUNS[i].name, RUNS[i].words)->command =
            g_strconcat("set-runs ", RUNS[i].name, NULL);
    reply->start = runs_of(query);
    return reply;
}

static Reply *set_runs(const Call *call)
{
    const Element *query = model_query(call->model);
    if (!call->arguments[0])
        return list_runs(query);
    size_t runs = 0;
    while (!g_str_equal(RUNS[runs].name, call->arguments[0]))
        runs++;
    g_autoptr(GString) settings = g_string_new(NULL);
    g_auto(GStrv) words = g_strsplit_set(element_text(query, FIELD_SETTINGS), " \t\n", -1);
    for (char **word = words; *word; word++)
        if (**word && !g_str_has_prefix(*word, "zeno=") && !g_str_has_prefix(*word, "fairness="))
            g_string_append_printf(settings, "%s ", *word);
    g_string_append(settings, RUNS[runs].settings);
    ElementId id = query->id;
    history_set(model_begin(call->model, "set runs"), id, FIELD_SETTINGS,
                g_strchomp(settings->str));
    model_commit(call->model);
    return needs_pattern(call) ? reply_done("runs that count: %s", RUNS[runs].words)
                               : show_builder(call, id);
}

/* With or without its braces. NULL if braces or a comment in it would break up the query. */
static char *content_from(const char *typed)
{
    g_autofree char *braced = *typed == '{' ? g_strdup(typed) : g_strdup_printf("{%s}", typed);
    Piece piece = next_piece(braced);
    g_autofree char *comments = comments_in(braced);
    return piece_is_open(piece) || *piece.end || *comments || strchr(braced + 1, '{')
               ? NULL
               : piece_content(piece);
}

#define NO_CONTENT "a condition has no braces or comments inside it"

/* Defining such a name would replace what the model declares in every query. `name` may be NULL. */
static Reply *refuse_declared(const Call *call, const char *name)
{
    return name && analysis_find(model_analysis(call->model), NO_ELEMENT, name)
               ? reply_failed("the model declares %s; give the condition another name", name)
               : NULL;
}

static Reply *set_slot(const Call *call)
{
    g_auto(Requirement) requirement;
    read_query(model_query(call->model), &requirement);
    PatternSlot slot = slot_of_letter(*call->arguments[0]);
    g_autofree char *phrase = shape_phrase(requirement.shape), *words = without_marks(phrase);
    if (!shape_has_slot(requirement.shape, slot))
        return reply_failed("there is no %s in \"%s\"", call->arguments[0], words);
    char *content = content_from(call->arguments[1]);
    if (!content)
        return reply_failed(NO_CONTENT);
    g_free(requirement.slots[slot]);
    requirement.slots[slot] = content;
    g_autofree char *name = content_name(content);
    Reply *refusal = refuse_declared(call, name);
    return refusal ? refusal : store(call, &requirement, slot == SLOT_N ? NULL : content);
}

static char *suggest_content(const Call *call)
{
    g_auto(Requirement) requirement;
    read_query(model_query(call->model), &requirement);
    PatternSlot slot = call->arguments[0] ? slot_of_letter(*call->arguments[0]) : SLOT_COUNT;
    return slot < SLOT_COUNT ? g_strdup(requirement.slots[slot]) : NULL;
}

static Reply *list_conditions(const Call *call)
{
    g_autoptr(GArray) all = named_conditions(model_document(call->model));
    g_autoptr(GHashTable) first = g_hash_table_new(g_str_hash, g_str_equal);
    Reply *reply = reply_list("Named conditions; name-condition NAME CONDITION changes one");
    for (unsigned i = 0; i < all->len; i++) {
        const NamedCondition *named = &g_array_index(all, NamedCondition, i);
        const char *known = g_hash_table_lookup(first, named->name);
        if (g_strcmp0(known, named->condition) == 0)
            continue;
        g_autofree char *query = name_in(call->model, named->query);
        rows_add(reply->rows, known ? TONE_WARNING : TONE_PLAIN, "%s: %s%s%s", named->name,
                 named->condition, known ? "; it differs like this in " : "", known ? query : "")
            ->command = g_strdup_printf("name-condition %s ", named->name);
        if (!known)
            g_hash_table_insert(first, named->name, named->condition);
    }
    return reply;
}

static char *suggest_condition(const Call *call)
{
    g_autoptr(GArray) all = named_conditions(model_document(call->model));
    for (unsigned i = 0; i < all->len; i++)
        if (g_strcmp0(g_array_index(all, NamedCondition, i).name, call->arguments[0]) == 0)
            return g_strdup(g_array_index(all, NamedCondition, i).condition);
    return NULL;
}

static Reply *name_condition(const Call *call)
{
    const char *name = call->arguments[0];
    g_autofree char *condition = content_from(call->arguments[1]), *known = suggest_condition(call);
    if (name_fault(name))
        return reply_failed("%s", name_fault(name));
    if (!condition || !*condition)
        return reply_failed(NO_CONTENT);
    Reply *refusal = refuse_declared(call, name);
    if (refusal)
        return refusal;
    unsigned changed = define_everywhere(call->model, model_begin(call->model, "name condition"),
                                         name, content_condition(condition), NO_ELEMENT);
    model_commit(call->model);
    if (!changed && !known)
        return reply_failed("no pattern or LTL query has that condition; a name lives in the "
                            "queries that use it, so fill a slot with %s: %s",
                            name, condition);
    return reply_done("%s is %s; changed %u %s", name, condition, changed,
                      changed == 1 ? "query" : "queries");
}

static const Command COMMANDS[] = {
    {"patterns", "list the patterns of requirement, to start one in the builder",
     .keys = {{"f", KEYS_QUERIES, .hint = "pattern"}}, .run = list_patterns},
    {"add-pattern",
     "add a requirement by the name of its kind or by its words, and show it in the builder",
     {{"PATTERN", ARGUMENT_PATTERN}},
     .run = add_pattern},
    {"pattern",
     "show query N, or the current one, in the builder",
     {{"N", ARGUMENT_NUMBER, .optional = true}},
     .disabled = needs_query,
     .run = open_pattern},
    {"set-kind",
     "give the current pattern another kind, or list the kinds",
     {{"KIND", ARGUMENT_CHOICE, .optional = true, .choices = PATTERN_KIND_NAMES}},
     .disabled = needs_pattern,
     .run = set_kind},
    {"set-scope",
     "give the current pattern another scope, or list the scopes",
     {{"SCOPE", ARGUMENT_CHOICE, .optional = true, .choices = PATTERN_SCOPE_NAMES}},
     .disabled = needs_pattern,
     .run = set_scope},
    {"set-slot",
     "fill in a slot of the current pattern; NAME: before a condition names it",
     {{"SLOT", ARGUMENT_CHOICE, .choices = "P|S|T|Q|R|N"}, {"CONDITION", ARGUMENT_CONDITION}},
     .disabled = needs_pattern,
     .run = set_slot,
     .suggest = suggest_content},
    {"set-runs",
     "choose the runs that the current query speaks of, or list the choices",
     {{"RUNS", ARGUMENT_CHOICE, .optional = true, .choices = "all|advancing|fair|both"}},
     .disabled = needs_query,
     .run = set_runs},
    {"conditions", "list the conditions that patterns and LTL queries have named",
     .run = list_conditions},
    {"name-condition",
     "name a condition, or change what a name means, in every pattern and LTL query",
     {{"NAME", ARGUMENT_TEXT}, {"CONDITION", ARGUMENT_CONDITION}},
     .run = name_condition,
     .suggest = suggest_condition},
};
DEFINE_GROUP(PATTERN_COMMANDS, "Requirement patterns", COMMANDS);
