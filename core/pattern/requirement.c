#include "core/pattern/requirement.h"

#include <string.h>

#include "core/model/names.h"
#include "core/pattern/meaning.h"
#include "core/pattern/phrase.h"
#include "core/pattern/words.h"

enum { MOST_WORDS = 16 };

bool requirement_read(const char *query, Requirement *requirement)
{
    *requirement = (Requirement){0};
    const char *at = after_opening(query, PATTERN_OPENING);
    if (!at)
        return false;
    Piece pieces[MOST_WORDS];
    g_autoptr(GPtrArray) words = g_ptr_array_new_null_terminated(MOST_WORDS, g_free, TRUE);
    for (Piece piece; words->len < MOST_WORDS && (piece = next_piece(at)).start; at = piece.end) {
        if (piece_is_open(piece) || !strchr(IDENTIFIER_CHARACTERS "{", *piece.start))
            return false;
        pieces[words->len] = piece;
        g_ptr_array_add(words, g_strndup(piece.start, piece.end - piece.start));
    }
    int places[SLOT_COUNT];
    if (!shape_match((const char *const *)words->pdata, &requirement->shape, places))
        return false;
    for (unsigned slot = 0; slot < SLOT_COUNT; slot++) {
        if (places[slot] < 0)
            continue;
        Piece piece = pieces[places[slot]];
        requirement->slots[slot] = piece_content(piece);
        requirement->starts[slot] = (uint32_t)(piece.start - query);
        requirement->ends[slot] = (uint32_t)(piece.end - query);
    }
    requirement->comments = comments_in(query);
    return true;
}

static bool consists_of(const char *text, const char *characters)
{
    return *text && !text[strspn(text, characters)];
}

char *requirement_complaint(const char *query)
{
    g_autofree char *given = g_strstrip(g_strdup(after_opening(query, PATTERN_OPENING)));
    if (consists_of(given, IDENTIFIER_CHARACTERS "-"))
        return g_strdup_printf("'%s' is neither a kind nor a whole pattern", given);
    g_auto(GStrv) words = pieces_of(given);
    unsigned fitting;
    g_autofree char *complaint = shape_complaint((const char *const *)words, &fitting);
    for (char **word = words; *word; word++) {
        if (**word == '{' && !g_str_has_suffix(*word, "}"))
            return g_strdup_printf("expected '}' after '%s'", *word);
        if (!strchr(IDENTIFIER_CHARACTERS "{", **word))
            return g_strdup_printf(
                "'%s' can only be inside braces, which go round each condition and sum", *word);
    }
    return words[fitting] ? g_strdup_printf("%s, but found '%s'", complaint, words[fitting])
                          : g_steal_pointer(&complaint);
}

void requirement_clear(Requirement *requirement)
{
    for (unsigned slot = 0; slot < SLOT_COUNT; slot++)
        g_clear_pointer(&requirement->slots[slot], g_free);
    g_clear_pointer(&requirement->comments, g_free);
}

bool requirement_is_filled(const Requirement *requirement, PatternSlot slot)
{
    return requirement->slots[slot] && *requirement->slots[slot];
}

static bool starts_with_event(const Requirement *requirement)
{
    return requirement->slots[SLOT_P] && content_is_event(requirement->slots[SLOT_P]);
}

char *requirement_fault(const Requirement *requirement)
{
    PatternShape shape = requirement->shape;
    shape.of_event = starts_with_event(requirement);
    if (shape_needs_duration(shape))
        return g_strdup(NO_DURATION);
    const char *amount = requirement->slots[SLOT_N];
    int32_t least = kind_least_amount(shape.kind), most = kind_most_amount(shape.kind);
    if (amount && consists_of(amount, G_CSET_DIGITS) &&
        !g_ascii_string_to_signed(amount, 10, least, most, NULL, NULL))
        return g_strdup_printf("expected a number from %d to %d, but this is %s", least, most,
                               amount);
    return NULL;
}

/* `content` is "" for an empty slot. */
typedef void SlotWriter(GString *text, PatternSlot slot, const char *content);

static GString *fill_marks(const Requirement *requirement, const char *marked, SlotWriter *write)
{
    GString *text = g_string_new(NULL);
    for (const char *at = marked; *at; at += *at == '{' ? strlen("{P}") : 1) {
        PatternSlot slot = *at == '{' ? slot_of_letter(at[1]) : SLOT_COUNT;
        if (slot == SLOT_COUNT)
            g_string_append_c(text, *at);
        else
            write(text, slot, requirement->slots[slot] ? requirement->slots[slot] : "");
    }
    return text;
}

static void write_as_typed(GString *text, PatternSlot slot, const char *content)
{
    bool bare = slot == SLOT_N && consists_of(content, IDENTIFIER_CHARACTERS);
    g_string_append_printf(text, bare ? "%s" : "{%s}", content);
}

static void write_as_operand(GString *text, G_GNUC_UNUSED PatternSlot slot, const char *content)
{
    const char *condition = content_condition(content);
    bool simple = consists_of(condition, IDENTIFIER_CHARACTERS ".()[]");
    g_string_append_printf(text, simple || content_is_event(condition) ? "%s" : "(%s)", condition);
}

static void write_in_words(GString *text, PatternSlot slot, const char *content)
{
    g_autofree char *name = content_name(content);
    if (!*content)
        g_string_append_c(text, SLOT_LETTERS[slot]);
    else
        write_as_operand(text, slot, name ? name : content);
}

static void write_as_atom(GString *text, PatternSlot slot, const char *content)
{
    g_autofree char *name = content_name(content);
    if (slot == SLOT_N || !*content)
        write_in_words(text, slot, content);
    else
        write_as_typed(text, slot, name ? name : content);
}

char *requirement_query(const Requirement *requirement)
{
    g_autofree char *phrase = shape_phrase(requirement->shape);
    g_autoptr(GString) words = fill_marks(requirement, phrase, write_as_typed);
    return g_strchomp(
        g_strconcat(PATTERN_OPENING ": ", words->str, " ", requirement->comments, NULL));
}

char *requirement_summary(const Requirement *requirement)
{
    g_autofree char *phrase = shape_phrase(requirement->shape);
    return g_string_free(fill_marks(requirement, phrase, write_in_words), FALSE);
}

/* A synchronisation happens, where a condition holds. */
static void suit_verbs(GString *marked, PatternSlot slot)
{
    static const char *const VERBS[][2] = {
        {" holds in at most {N} separate stretches", " happens at most {N} times"},
        {" holds all the time", " happens at every step"},
        {" holds", " happens"},
        {" never holds", " never happens"},
        {" does not hold", " does not happen"},
        {" has held", " has happened"},
        {" have held", " have happened"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(VERBS); i++) {
        g_autofree char *of_state = g_strdup_printf("{%c}%s", SLOT_LETTERS[slot], VERBS[i][0]);
        g_autofree char *of_event = g_strdup_printf("{%c}%s", SLOT_LETTERS[slot], VERBS[i][1]);
        g_string_replace(marked, of_state, of_event, 0);
    }
}

char *requirement_sentence(const Requirement *requirement)
{
    g_autoptr(GString) marked = g_string_new(NULL);
    g_string_printf(marked, "%s, %s.", requirement->shape.scope->sentence,
                    requirement->shape.kind->sentence);
    for (unsigned slot = 0; slot < SLOT_N; slot++)
        if (requirement->slots[slot] && content_is_event(requirement->slots[slot]))
            suit_verbs(marked, slot);
    if (g_strcmp0(requirement->slots[SLOT_N], "1") == 0) {
        g_string_replace(marked, "time units", "time unit", 0);
        g_string_replace(marked, "{N} times", "once", 0);
        g_string_replace(marked, "separate stretches", "stretch", 0);
    }
    return g_string_free(fill_marks(requirement, marked->str, write_in_words), FALSE);
}

char *requirement_formula(const Requirement *requirement)
{
    PatternShape shape = requirement->shape;
    const char *amount = requirement->slots[SLOT_N];
    guint64 count = 0;
    if (!shape.kind->formula &&
        !(amount && g_ascii_string_to_unsigned(amount, 10, 0, MOST_OCCURRENCES, &count, NULL)))
        return NULL;
    shape.count = (unsigned)count;
    shape.of_event = starts_with_event(requirement);
    g_autofree char *marked = shape_formula(shape);
    return g_string_free(fill_marks(requirement, marked, write_as_atom), FALSE);
}

char *pattern_as_plain(const char *query)
{
    g_auto(Requirement) requirement;
    if (!requirement_read(query, &requirement) || !requirement.shape.kind->plain ||
        requirement.shape.scope != PATTERN_SCOPES)
        return NULL;
    for (unsigned slot = 0; slot < SLOT_COUNT; slot++)
        if (requirement.slots[slot] &&
            (!*requirement.slots[slot] || content_is_event(requirement.slots[slot])))
            return NULL;
    return g_string_free(fill_marks(&requirement, requirement.shape.kind->plain, write_as_operand),
                         FALSE);
}

char *without_marks(const char *marked)
{
    return g_string_free(fill_marks(&(Requirement){0}, marked, write_in_words), FALSE);
}
