#include "core/lint/silence.h"

#include "core/lang/syntax.h"
#include "core/lint/private.h"

#include <string.h>

#define MARKER "tazone-ignore"

static void silence_free(void *item)
{
    Silence *silence = item;
    g_free(silence->name);
    g_free(silence->subject);
    g_free(silence);
}

static const char *back_over_blanks(const char *text, const char *at)
{
    while (at > text && (at[-1] == ' ' || at[-1] == '\t'))
        at--;
    return at;
}

static void add_silence(GPtrArray *silences, Silence silence, const char *subject)
{
    silence.name = g_strdup(silence.name);
    silence.subject = g_strdup(subject);
    g_ptr_array_add(silences, g_memdup2(&silence, sizeof silence));
}

/* `marker` points at MARKER in the text of `span`. */
static void read_comment(GPtrArray *silences, Span span, const char *text, const char *marker)
{
    const char *opening = back_over_blanks(text, marker), *words = marker + strlen(MARKER);
    if (opening - text < 2 || opening[-2] != '/' || !strchr("/*", opening[-1]))
        return;
    opening -= 2;
    const char *end = words + strcspn(words, "\n");
    const char *closing = opening[1] == '*' ? g_strstr_len(words, end - words, "*/") : NULL;
    if (opening[1] == '*' && !closing)
        return;
    words += strspn(words, ": \t");
    g_autofree char *said = g_strndup(words, (closing ? closing : end) - words);
    char *reason = strstr(said, "--");
    if (reason)
        *reason = '\0';
    char *subjects = said + strcspn(said, ": \t");
    if (*subjects)
        *subjects++ = '\0';

    const char *before = back_over_blanks(text, opening);
    span.start = opening - text;
    span.end = (closing ? closing + 2 : end) - text;
    Silence silence = {span, said,
                       .trailing = span.field != FIELD_DECLARATIONS ||
                                   (before > text && before[-1] != '\n')};
    subjects += strspn(subjects, ": \t");
    g_auto(GStrv) list = g_strsplit(g_strchomp(subjects), ",", -1);
    if (!*list)
        add_silence(silences, silence, NULL);
    const char *at = words + (subjects - said);
    for (char **subject = list; *subject; subject++) {
        at = strstr(at, g_strstrip(*subject));
        silence.subject_start = at - text;
        at += strlen(*subject);
        if (**subject)
            add_silence(silences, silence, *subject);
    }
}

static void find_in(GPtrArray *silences, const Element *element)
{
    for (Field field = 0; field < FIELD_COUNT; field++) {
        const char *text = entry_of_field(field) == ENTRY_NONE ? "" : element_text(element, field);
        for (const char *at = text; (at = strstr(at, MARKER)); at++)
            read_comment(silences, (Span){element->id, field, 0, 0}, text, at);
    }
    for (guint i = 0; i < element->children->len; i++)
        find_in(silences, element->children->pdata[i]);
}

GPtrArray *silences_find(const Document *document)
{
    GPtrArray *silences = g_ptr_array_new_with_free_func(silence_free);
    find_in(silences, document_model(document));
    return silences;
}

static bool is_on_line_of(const Document *document, Span comment, Span span)
{
    if (span.element != comment.element)
        return false;
    if (entry_of_field(comment.field) != ENTRY_DECLARATIONS)
        return span.field == comment.field || span.field == FIELD_COUNT;
    const char *text = element_text(document_find(document, span.element), comment.field);
    return span.field == comment.field && span.start <= comment.start &&
           !memchr(text + span.start, '\n', comment.start - span.start);
}

bool silence_covers(const Document *document, const Silence *silence, const Warning *warning)
{
    ElementId holder = silence->span.element;
    if (!g_str_equal(silence->name, rule_name(warning->rule)) ||
        (silence->subject && !g_str_equal(silence->subject, warning->subject)))
        return false;
    if (silence->trailing)
        return is_on_line_of(document, silence->span, warning->span) ||
               is_on_line_of(document, silence->span, warning->declaration);
    return holder == warning->owner || (!silence->subject && holder == MODEL_ELEMENT) ||
           holder == owner_of(document, warning->span.element)->id;
}

void silence_add(History *history, ElementId owner, Rule rule, const char *subject)
{
    const char *old =
        element_text(document_find(history_document(history), owner), FIELD_DECLARATIONS);
    bool ends_line = !*old || g_str_has_suffix(old, "\n");
    g_autofree char *text = g_strconcat(
        old, ends_line ? "" : "\n", "// " MARKER " ", rule_name(rule), subject ? ": " : "",
        subject ? subject : "", *old && ends_line ? "\n" : "", NULL);
    history_set(history, owner, FIELD_DECLARATIONS, text);
}

/* The comment as it would be without this subject; "" if it has no other. */
static char *comment_without(const Document *document, const Silence *gone, bool block)
{
    g_autoptr(GPtrArray) all = silences_find(document);
    GString *comment = g_string_new(NULL);
    for (guint i = 0; i < all->len; i++) {
        const Silence *other = all->pdata[i];
        if (!span_equal(&other->span, &gone->span) || !g_strcmp0(other->subject, gone->subject))
            continue;
        if (comment->len == 0)
            g_string_printf(comment, "%s " MARKER " %s: ", block ? "/*" : "//", gone->name);
        else
            g_string_append(comment, ", ");
        g_string_append(comment, other->subject);
    }
    if (block && comment->len > 0)
        g_string_append(comment, " */");
    return g_string_free(comment, FALSE);
}

void silence_remove(History *history, const Silence *silence)
{
    const Document *document = history_document(history);
    Span span = silence->span;
    const char *old = element_text(document_find(document, span.element), span.field);
    bool block = old[span.start + 1] == '*';
    g_autofree char *rest = comment_without(document, silence, block);
    g_autoptr(GString) text = g_string_new(old);
    if (!*rest) {
        span.start = back_over_blanks(old, old + span.start) - old;
        bool starts_line = span.start == 0 || old[span.start - 1] == '\n';
        if (starts_line && old[span.end] == '\n')
            span.end++;
        else if (starts_line && !old[span.end] && span.start > 0)
            span.start--;
    }
    g_string_erase(text, span.start, span.end - span.start);
    g_string_insert(text, span.start, rest);
    history_set(history, span.element, span.field, text->str);
}

static bool names_elements(const Silence *silence)
{
    Rule rule = RULE_COUNT;
    rule_from_name(silence->name, &rule);
    return strstr(silence->subject, " -> ") || (rule >= RULE_NAME_CLASH && rule < RULE_COUNT);
}

void silences_rename(History *history, ElementId owner, bool is_node, const char *old_name,
                     const char *name)
{
    const Document *document = history_document(history);
    g_autoptr(GPtrArray) silences = silences_find(document);
    /* From the last, so that the places of the others stay right. */
    for (guint i = silences->len; i-- > 0;) {
        const Silence *silence = silences->pdata[i];
        Span span = silence->span;
        if (!silence->subject || owner_of(document, span.element)->id != owner ||
            names_elements(silence) != is_node)
            continue;
        g_auto(GStrv) words = g_strsplit(silence->subject, " ", -1);
        for (char **word = words; *word; word++)
            if (g_str_equal(*word, old_name)) {
                g_free(*word);
                *word = g_strdup(name);
            }
        g_autofree char *subject = g_strjoinv(" ", words);
        if (g_str_equal(subject, silence->subject))
            continue;
        g_autoptr(GString) text =
            g_string_new(element_text(document_find(document, span.element), span.field));
        g_string_erase(text, silence->subject_start, (gssize)strlen(silence->subject));
        g_string_insert(text, silence->subject_start, subject);
        history_set(history, span.element, span.field, text->str);
    }
}
