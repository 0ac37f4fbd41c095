/* What may be typed next on a command line. */
#include "tui/commands/completion.h"
#include "tui/commands/private.h"

#include "core/pattern/requirement.h"
#include "core/pattern/words.h"
#include "tui/workspace/recent.h"

#include <string.h>

static Row *offer(GPtrArray *rows, const char *typed, const char *replacement, const char *note)
{
    if (g_ascii_strncasecmp(replacement, typed, strlen(typed)) != 0)
        return NULL;
    Row *row =
        rows_add(rows, TONE_PLAIN, "%s%s%s", replacement, note ? "  " : "", note ? note : "");
    row->command = g_strdup(replacement);
    return row;
}

static void offer_choices(GPtrArray *rows, const char *typed, const char *choices)
{
    g_auto(GStrv) words = g_strsplit(choices, "|", -1);
    for (char **word = words; *word; word++)
        offer(rows, typed, *word, NULL);
}

static void offer_commands(GPtrArray *rows, const char *typed, const Commands *commands)
{
    for (unsigned g = 0; g < commands->groups->len; g++) {
        const CommandGroup *group = &g_array_index(commands->groups, CommandGroup, g);
        for (unsigned i = 0; i < group->count; i++)
            offer(rows, typed, group->commands[i].name, group->commands[i].help);
    }
}

static void offer_elements(GPtrArray *rows, const char *typed, const Model *model,
                           ArgumentKind kind)
{
    const Element *parent =
        kind == ARGUMENT_COMPONENT ? element_of(model, MODEL_ELEMENT) : model_component(model);
    for (unsigned i = 0; parent && i < parent->children->len; i++) {
        const Element *child = parent->children->pdata[i];
        if (child->kind == ELEMENT_QUERY || (child->kind == ELEMENT_EDGE && kind == ARGUMENT_NODE))
            continue;
        g_autofree char *name = name_in(model, child->id);
        Row *row = offer(rows, typed, name, NULL);
        if (row)
            row->place = place_of(child->id);
    }
}

static void offer_anywhere(GPtrArray *rows, const char *typed, const Model *model)
{
    GPtrArray *found = search_names(model_document(model), typed);
    for (unsigned i = 0; i < found->len; i++)
        ((Row *)found->pdata[i])->command = g_strdup(((Row *)found->pdata[i])->text);
    g_ptr_array_extend_and_steal(rows, found);
}

static void offer_properties(GPtrArray *rows, const char *typed, const Model *model,
                             bool only_texts)
{
    g_autoptr(GPtrArray) names = property_names(model);
    for (unsigned i = 0; i < names->len; i++)
        if (!only_texts || property_is_text(names->pdata[i]))
            offer(rows, typed, names->pdata[i], NULL);
}

static int by_text(const void *a, const void *b)
{
    return strcmp((*(const Row *const *)a)->text, (*(const Row *const *)b)->text);
}

/* What is in the folder that has been typed; for a model, with nothing typed, recent files too. */
static void offer_paths(GPtrArray *rows, const char *typed, bool any_file)
{
    const char *slash = strrchr(typed, '/');
    g_autofree char *prefix = g_strndup(typed, slash ? slash + 1 - typed : 0);
    g_autofree char *folder = path_from_argument(*prefix ? prefix : ".");
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    g_autoptr(GRegex) model_name =
        g_regex_new("\\.(xml|x?ta)$", G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (name[0] == '.' && typed[strlen(prefix)] != '.')
            continue;
        bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
        g_autofree char *replacement = g_strconcat(prefix, name, is_folder ? "/" : "", NULL);
        if (is_folder || any_file || g_regex_match(model_name, name, 0, NULL))
            offer(rows, typed, replacement, NULL);
    }
    g_ptr_array_sort(rows, by_text);
    g_autoptr(GPtrArray) recent = *typed || any_file ? NULL : recent_paths();
    for (unsigned i = 0; recent && i < recent->len; i++)
        if (g_file_test(recent->pdata[i], G_FILE_TEST_EXISTS))
            offer(rows, typed, recent->pdata[i], "recent");
}

static void offer_models(GPtrArray *rows, const char *typed, const Workspace *workspace)
{
    const GPtrArray *models = workspace_models(workspace);
    for (unsigned i = 0; i < models->len; i++)
        offer(rows, typed, model_title(models->pdata[i]), NULL);
}

static size_t offer_value(GPtrArray *rows, const char *typed, Model *model, const char *property)
{
    Span field;
    if (property_choices(property))
        offer_choices(rows, typed, property_choices(property));
    else if (property_locate(model, property, &field))
        return symbols_complete(model, field, typed, rows);
    return 0;
}

static size_t offer_in_query(GPtrArray *rows, const char *typed, Model *model, const char *opening)
{
    g_autofree char *query = g_strconcat(opening, typed, NULL);
    return symbols_complete(model, (Span){.field = FIELD_FORMULA}, query, rows) - strlen(opening);
}

/* Only a pattern that UPPAAL has a query for does; the others take what LTL takes. A condition
 * that is being named may be in either. */
static bool slot_takes_clocks(Model *model, const ParsedLine *parsed)
{
    const Element *query = model_query(model);
    g_auto(Requirement) requirement = {0};
    if (!g_str_equal(parsed->command->name, "set-slot") || !query || !parsed->arguments[0] ||
        !requirement_read(element_text(query, FIELD_FORMULA), &requirement))
        return true;
    for (PatternSlot slot = 0; slot < SLOT_N; slot++)
        if (SLOT_LETTERS[slot] != *parsed->arguments[0] && requirement.slots[slot] &&
            content_is_event(requirement.slots[slot]))
            return false;
    return requirement.shape.kind->plain && requirement.shape.scope == PATTERN_SCOPES;
}

/* Returns where in `typed` the replacements start. */
static size_t offer_argument(GPtrArray *rows, const char *typed, const Commands *commands,
                             const ParsedLine *parsed, const Argument *argument)
{
    Model *model = workspace_current(commands->workspace);
    const Element *component = model_component(model);
    const char *last;
    switch (argument->kind) {
    case ARGUMENT_CHOICE:
        offer_choices(rows, typed, argument->choices);
        break;
    case ARGUMENT_TEXT_NAME:
        offer_choices(rows, typed, "globals|system|declarations");
        offer_properties(rows, typed, model, true);
        break;
    case ARGUMENT_PROPERTY:
        offer_properties(rows, typed, model, false);
        break;
    case ARGUMENT_VALUE:
        return offer_value(rows, typed, model, parsed->arguments[0]);
    case ARGUMENT_NODE:
    case ARGUMENT_ELEMENT:
    case ARGUMENT_COMPONENT:
        offer_elements(rows, typed, model, argument->kind);
        break;
    case ARGUMENT_ANYWHERE:
        offer_anywhere(rows, typed, model);
        break;
    case ARGUMENT_SYMBOL:
        return symbols_complete(
            model, (Span){component ? component->id : MODEL_ELEMENT, FIELD_DECLARATIONS}, typed,
            rows);
    case ARGUMENT_FORMULA:
        return offer_in_query(rows, typed, model, "");
    case ARGUMENT_CONDITION:
        return offer_in_query(rows, typed, model,
                              slot_takes_clocks(model, parsed) ? "pattern: {" : "ltl: {");
    case ARGUMENT_PATTERN:
        offer_choices(rows, typed, PATTERN_KIND_NAMES);
        return rows->len && strchr(typed, '-') ? 0
                                               : offer_in_query(rows, typed, model, "pattern: ");
    case ARGUMENT_PATH:
        offer_paths(rows, typed, false);
        break;
    case ARGUMENT_FILE:
        /* Settings may stand before it. */
        last = strchr(typed, '=') && strchr(typed, ' ') ? strrchr(typed, ' ') + 1 : typed;
        offer_paths(rows, last, true);
        return last - typed;
    case ARGUMENT_PROCESSES:
        last = strchr(typed, ',') ? strrchr(typed, ',') + 1 : typed;
        last += strspn(last, " ");
        offer_elements(rows, last, model, ARGUMENT_COMPONENT);
        return last - typed;
    case ARGUMENT_MODEL:
        offer_models(rows, typed, commands->workspace);
        break;
    case ARGUMENT_COMMAND:
        offer_commands(rows, typed, commands);
        break;
    default:
        break;
    }
    return 0;
}

GPtrArray *commands_complete(Commands *commands, const char *line, size_t *start)
{
    g_auto(ParsedLine) parsed = line_parse(commands, line);
    const Argument *argument = commands_argument_at_end(commands, line);
    GPtrArray *rows = rows_new();
    *start = parsed.last_start;
    if (parsed.last < 0)
        offer_commands(rows, parsed.name, commands);
    else if (argument)
        *start += offer_argument(rows, line + parsed.last_start, commands, &parsed, argument);
    return rows;
}

char *completions_common_start(const GPtrArray *rows)
{
    char *common = g_strdup(rows->len > 0 ? ((const Row *)rows->pdata[0])->command : "");
    for (unsigned i = 1; i < rows->len; i++)
        while (!g_str_has_prefix(((const Row *)rows->pdata[i])->command, common)) {
            /* A file's name need not be UTF-8, and may have no character left to drop. */
            char *last = g_utf8_find_prev_char(common, common + strlen(common));
            *(last ? last : common) = '\0';
        }
    return common;
}
