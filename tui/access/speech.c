#include "tui/access/speech.h"

#include "tui/workspace/model.h"

#include <string.h>

#define NAME_BYTES G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_"

struct Speech {
    GHashTable *channels, *operands; /* sets of names */
};

/* A sign comes before those that it starts with. */
static const struct {
    const char *sign, *words;
} SIGNS[] = {
    {"A[]", "always"},
    {"A<>", "eventually"},
    {"E<>", "possibly"},
    {"E[]", "potentially always"},
    {"-->", "leads to"},
    {"->", "to"},
    {"<<=", "is shifted left by"},
    {">>=", "is shifted right by"},
    {"<<", "shifted left by"},
    {">>", "shifted right by"},
    {"<?", "minimum with"},
    {">?", "maximum with"},
    {">=", "at least"},
    {"<=", "at most"},
    {"==", "equals"},
    {"!=", "is not"},
    {":=", "becomes"},
    {"+=", "grows by"},
    {"-=", "shrinks by"},
    {"*=", "is multiplied by"},
    {"/=", "is divided by"},
    {"++", "plus plus"},
    {"&&", "and"},
    {"||", "or"},
    {"<", "less than"},
    {">", "more than"},
};

/* These also occur in prose and in paths, so they count only between operands. */
static const char ARITHMETIC[] = "+-*/%&^";
static const char *const ARITHMETIC_WORDS[] = {"plus",   "minus",   "times",  "divided by",
                                               "modulo", "bit and", "bit xor"};

static void add_names(GHashTable *names, const char *text, bool only_first)
{
    while (*(text += strcspn(text, NAME_BYTES))) {
        size_t length = strspn(text, NAME_BYTES);
        g_hash_table_add(names, g_strndup(text, length));
        text += only_first ? strlen(text) : length;
    }
}

static void gather(Speech *speech, const Element *element)
{
    static const Field labels[] = {FIELD_INVARIANT, FIELD_GUARD, FIELD_SYNC, FIELD_UPDATE,
                                   FIELD_FORMULA};
    add_names(speech->channels, element_text(element, FIELD_SYNC), true);
    for (size_t i = 0; i < G_N_ELEMENTS(labels); i++)
        add_names(speech->operands, element_text(element, labels[i]), false);
    for (unsigned i = 0; i < element->children->len; i++)
        gather(speech, element->children->pdata[i]);
}

Speech *speech_new(Workspace *workspace)
{
    if (!workspace_settings(workspace)->speech)
        return NULL;
    Speech *speech = g_new(Speech, 1);
    *speech = (Speech){g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                       g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    gather(speech, document_model(model_document(workspace_current(workspace))));
    return speech;
}

void speech_free(Speech *speech)
{
    if (!speech)
        return;
    g_hash_table_unref(speech->channels);
    g_hash_table_unref(speech->operands);
    g_free(speech);
}

typedef struct {
    const Speech *speech;
    const char *text, *at;
    GString *said;
    bool after_operand; /* the last thing read, blanks aside, can stand left of an operator */
    bool assigning;     /* in an update, where = is no comparison */
} Reading;

static bool holds_name(GHashTable *names, const char *text, size_t length)
{
    g_autofree char *name = g_strndup(text, length);
    return g_hash_table_contains(names, name);
}

static void say(Reading *reading, const char *words, size_t taken)
{
    GString *said = reading->said;
    reading->at += taken;
    reading->at += strspn(reading->at, " ");
    bool apart = said->len == 0 || strchr(" ([", said->str[said->len - 1]);
    g_string_append_printf(said, "%s%s%s", apart ? "" : " ", words,
                           strchr(",;)]", *reading->at) ? "" : " ");
    reading->after_operand = false;
}

static void copy(Reading *reading, size_t length)
{
    g_string_append_len(reading->said, reading->at, (gssize)length);
    reading->at += length;
}

static const char *after_indices(const char *text)
{
    for (int depth = 0; *text == '[' || (depth > 0 && *text); text++)
        depth += (*text == '[') - (*text == ']');
    return text;
}

static bool read_synchronisation(Reading *reading, size_t length)
{
    const char *end = after_indices(reading->at + length), *sign = end + strspn(end, " ");
    if ((*sign != '?' && (*sign != '!' || sign[1] == '=')) ||
        !holds_name(reading->speech->channels, reading->at, length))
        return false;
    if (g_str_has_suffix(reading->said->str, "sync "))
        g_string_truncate(reading->said, reading->said->len - strlen("sync "));
    g_autofree char *channel = g_strndup(reading->at, end - reading->at);
    g_autofree char *words = speech_words(reading->speech, channel);
    g_string_append_printf(reading->said, "%s %s", *sign == '!' ? "sends" : "receives", words);
    reading->at = sign + 1;
    reading->after_operand = false;
    return true;
}

static bool is_operand(const Reading *reading, const char *text)
{
    size_t length = strspn(text, NAME_BYTES);
    return *text == '(' || (length > 0 && length == strspn(text, G_CSET_DIGITS)) ||
           holds_name(reading->speech->operands, text, length);
}

static void read_name(Reading *reading, size_t length)
{
    /* A date has the look of a difference. */
    if (length == 4 && g_regex_match_simple("^\\d{4}-\\d\\d-\\d\\d", reading->at, 0, 0))
        length = strlen("2000-01-01");
    if (read_synchronisation(reading, length))
        return;
    reading->assigning |= g_str_has_prefix(reading->at, "update");
    reading->after_operand = is_operand(reading, reading->at);
    copy(reading, length);
}

static bool read_sign(Reading *reading)
{
    for (size_t i = 0; i < G_N_ELEMENTS(SIGNS); i++)
        if (g_str_has_prefix(reading->at, SIGNS[i].sign)) {
            say(reading, SIGNS[i].words, strlen(SIGNS[i].sign));
            return true;
        }
    return false;
}

/* For a sign whose meaning depends on its neighbours; NULL where it has none. */
static const char *words_in_context(const Reading *reading)
{
    const char *at = reading->at, *next = at + 1 + strspn(at + 1, " ");
    const char *operation = strchr(ARITHMETIC, *at);
    bool starts_word = at == reading->text || strchr(" ([=<>,&|!", at[-1]);
    bool spaced = at > reading->text && at[-1] == ' ' && at[1] == ' ';
    if (*at == '=')
        return reading->assigning ? "becomes" : "is";
    if (*at == '!' && starts_word && (at[1] == '(' || at[1] == '!' || g_ascii_isalpha(at[1])))
        return "not";
    if (*at == '#' && g_ascii_isdigit(at[1]))
        return "number";
    if (*at == '|' && spaced && reading->after_operand && is_operand(reading, next))
        return "bit or";
    if (*at == '?' && spaced)
        return "then";
    if (*at == ':' && spaced && strstr(reading->said->str, " then "))
        return "else";
    if (*at == '-' && starts_word && is_operand(reading, at + 1))
        return "minus";
    if (operation && (spaced || (reading->after_operand && is_operand(reading, next))))
        return ARITHMETIC_WORDS[operation - ARITHMETIC];
    return NULL;
}

static void read_piece(Reading *reading)
{
    const char *at = reading->at, *quote_end = *at == '`' ? strchr(at + 1, '`') : NULL, *words;
    size_t name = strspn(at, NAME_BYTES);
    if (quote_end) {
        copy(reading, quote_end + 1 - at);
    } else if (read_sign(reading)) {
        return;
    } else if (name > 0) {
        read_name(reading, name);
    } else if (g_str_has_prefix(at, "--") &&
               (reading->after_operand || is_operand(reading, at + 2))) {
        say(reading, "minus minus", 2);
    } else if (g_str_has_prefix(at, "// ")) {
        say(reading, "comment:", 2);
    } else if ((words = words_in_context(reading))) {
        say(reading, words, 1);
    } else {
        reading->after_operand = *at == ' ' ? reading->after_operand : *at == ')' || *at == ']';
        copy(reading, 1);
    }
}

char *speech_words(const Speech *speech, const char *text)
{
    if (!speech)
        return g_strdup(text);
    Reading reading = {speech, text, text, g_string_new(NULL)};
    while (*reading.at)
        read_piece(&reading);
    g_string_replace(reading.said, " | ", "; ", 0);
    return g_string_free(reading.said, false);
}

char *speech_untagged(const Row *row, size_t start)
{
    GString *text = g_string_new(row->text + start);
    g_autofree char *tag = g_strconcat(row->identity.tag, " ", NULL);
    if (*row->identity.tag)
        g_string_replace(text, tag, "", 1);
    return g_string_free(text, false);
}
