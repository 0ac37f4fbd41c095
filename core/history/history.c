#include "core/history/history.h"

#include <assert.h>
#include <string.h>

struct History {
    Document *document;
    GPtrArray *revisions; /* those from `applied` on have been undone */
    unsigned applied;
    uint64_t last_serial, saved_serial;
    Revision *open;
    GArray *pair_starts; /* for each open pair, how many changes came before it */
    HistoryWatcher *watcher;
    void *watcher_data;
};

void history_watch(History *history, HistoryWatcher *watcher, void *data)
{
    history->watcher = watcher;
    history->watcher_data = data;
}

static const Revision *tell(const History *history, HistoryStep step)
{
    if (history->watcher)
        history->watcher(history->watcher_data, &step);
    return step.revision;
}

static Revision *revision_new(const char *label)
{
    Revision *revision = g_new0(Revision, 1);
    revision->label = g_strdup(label);
    revision->changes = g_array_new(FALSE, FALSE, sizeof(Change));
    g_array_set_clear_func(revision->changes, (GDestroyNotify)change_clear);
    return revision;
}

static void revision_free(void *item)
{
    Revision *revision = item;
    g_free(revision->label);
    g_array_unref(revision->changes);
    g_free(revision);
}

History *history_new(Document *document)
{
    History *history = g_new0(History, 1);
    history->document = document;
    history->revisions = g_ptr_array_new_with_free_func(revision_free);
    history->pair_starts = g_array_new(FALSE, FALSE, sizeof(unsigned));
    return history;
}

void history_free(History *history)
{
    if (!history)
        return;
    g_clear_pointer(&history->open, revision_free);
    g_ptr_array_unref(history->revisions);
    g_array_unref(history->pair_starts);
    g_free(history);
}

const Document *history_document(const History *history)
{
    return history->document;
}

void history_begin(History *history, const char *label)
{
    if (!history->open)
        history->open = revision_new(label);
    g_array_append_val(history->pair_starts, history->open->changes->len);
}

/* Returns the revision once its outermost pair has ended, unless it is empty. */
static Revision *end_pair(History *history)
{
    assert(history->open);
    g_array_set_size(history->pair_starts, history->pair_starts->len - 1);
    if (history->pair_starts->len > 0)
        return NULL;
    if (history->open->changes->len == 0)
        g_clear_pointer(&history->open, revision_free);
    return g_steal_pointer(&history->open);
}

/* Takes the change's text. Typing sets one field over and over, and only the ends matter. */
static void append_squashed(Revision *revision, Change *change)
{
    Change *last = &g_array_index(revision->changes, Change, revision->changes->len - 1);
    if (last->kind == CHANGE_SET && change->kind == CHANGE_SET &&
        last->element == change->element && last->field == change->field) {
        g_free(last->after);
        last->after = g_steal_pointer(&change->after);
        return;
    }
    g_array_append_val(revision->changes, *change);
    change->before = change->after = NULL;
}

const Revision *history_commit_into(History *history, uint64_t serial)
{
    Revision *revision = end_pair(history);
    if (!revision)
        return NULL;
    g_ptr_array_set_size(history->revisions, (int)history->applied);
    Revision *latest = (Revision *)history_latest(history);
    if (latest && latest->serial == serial && serial != history->saved_serial) {
        tell(history, (HistoryStep){revision, .joins = true});
        for (unsigned i = 0; i < revision->changes->len; i++)
            append_squashed(latest, &g_array_index(revision->changes, Change, i));
        revision_free(revision);
        return latest;
    }
    revision->serial = ++history->last_serial;
    g_ptr_array_add(history->revisions, revision);
    history->applied++;
    return tell(history, (HistoryStep){revision});
}

const Revision *history_commit(History *history)
{
    return history_commit_into(history, 0);
}

static void revert_from(const Revision *revision, unsigned start, Document *document)
{
    for (unsigned i = revision->changes->len; i > start; i--)
        change_revert(&g_array_index(revision->changes, Change, i - 1), document);
}

void history_abandon(History *history)
{
    assert(history->open);
    unsigned start = g_array_index(history->pair_starts, unsigned, history->pair_starts->len - 1);
    revert_from(history->open, start, history->document);
    g_array_set_size(history->open->changes, start);
    history_commit(history);
}

static void record(History *history, Change change)
{
    assert(history->open);
    g_array_append_val(history->open->changes, change);
}

static void make(History *history, Change change)
{
    record(history, change);
    change_apply(&change, history->document);
}

static Change structural_change(ChangeKind kind, const Element *element)
{
    return (Change){.kind = kind,
                    .element = element->id,
                    .element_kind = element->kind,
                    .parent = element->parent->id,
                    .index = element_index(element)};
}

ElementId history_insert(History *history, ElementKind kind, ElementId parent, int index)
{
    ElementId id = document_insert(history->document, NO_ELEMENT, kind, parent, index);
    record(history, structural_change(CHANGE_INSERT, document_find(history->document, id)));
    return id;
}

void history_remove(History *history, ElementId id)
{
    const Element *element = document_find(history->document, id);
    while (element->children->len > 0) {
        const Element *last = element->children->pdata[element->children->len - 1];
        history_remove(history, last->id);
    }
    for (Field field = 0; field < FIELD_COUNT; field++)
        if (element_flag(element, field))
            history_set(history, id, field, "");
    make(history, structural_change(CHANGE_REMOVE, element));
}

static char *as_stored(Field field, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *stored = g_string_new(valid);
    g_string_replace(stored, "\r\n", "\n", 0);
    g_strdelimit(stored->str, "\r", '\n');
    if (field == FIELD_NAME)
        g_strstrip(stored->str);
    return g_string_free(stored, FALSE);
}

void history_set(History *history, ElementId id, Field field, const char *text)
{
    const char *before = element_text(document_find(history->document, id), field);
    g_autofree char *after = as_stored(field, text);
    if (strcmp(before, after) == 0)
        return;
    make(history, (Change){.kind = CHANGE_SET,
                           .element = id,
                           .field = field,
                           .before = g_strdup(before),
                           .after = g_steal_pointer(&after)});
}

void history_set_flag(History *history, ElementId id, Field field, bool on)
{
    history_set(history, id, field, on ? "yes" : "");
}

void history_set_reference(History *history, ElementId id, Field field, ElementId target)
{
    g_autofree char *text = g_strdup_printf("%u", target);
    history_set(history, id, field, target == NO_ELEMENT ? "" : text);
}

bool history_replay(History *history, const Change *change)
{
    if (!change_fits(change, history->document))
        return false;
    Change copy = *change;
    copy.before = g_strdup(change->before);
    copy.after = g_strdup(change->after);
    make(history, copy);
    return true;
}

const Revision *history_latest(const History *history)
{
    return history->applied ? history->revisions->pdata[history->applied - 1] : NULL;
}

const Revision *history_undo(History *history)
{
    assert(!history->open);
    const Revision *revision = history_latest(history);
    if (!revision)
        return NULL;
    revert_from(revision, 0, history->document);
    history->applied--;
    return tell(history, (HistoryStep){revision, .undone = true});
}

const Revision *history_redo(History *history)
{
    assert(!history->open);
    if (history->applied == history->revisions->len)
        return NULL;
    const Revision *revision = history->revisions->pdata[history->applied++];
    for (unsigned i = 0; i < revision->changes->len; i++)
        change_apply(&g_array_index(revision->changes, Change, i), history->document);
    return tell(history, (HistoryStep){revision});
}

/* What came or went matters most, and of that the largest part; then what was set first. */
static int prominence(const Change *change, const Element *element)
{
    return change->kind == CHANGE_SET ? 1 : 2 + ELEMENT_KIND_COUNT - (int)element->kind;
}

ElementId revision_subject(const Revision *revision, const Document *document)
{
    ElementId subject = MODEL_ELEMENT;
    int best = 0;
    for (unsigned i = 0; i < revision->changes->len; i++) {
        const Change *change = &g_array_index(revision->changes, Change, i);
        const Element *element = document_find(document, change->element);
        if (element && prominence(change, element) > best) {
            subject = element->id;
            best = prominence(change, element);
        } else if (best == 0 && document_find(document, change->parent)) {
            subject = change->parent;
        }
    }
    return subject;
}

static uint64_t current_serial(const History *history)
{
    return history->applied ? history_latest(history)->serial : 0;
}

bool history_modified(const History *history)
{
    return current_serial(history) != history->saved_serial;
}

void history_mark_saved(History *history)
{
    history->saved_serial = current_serial(history);
}
