#include "core/history/journal.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    JOURNAL_VERSION = 1,
    /* A longer text is not written twice over for each key that is typed into it. */
    LONGEST_WHOLE_TEXT = 80,
};
G_STATIC_ASSERT((int)CHANGE_FORMAT_VERSION == JOURNAL_VERSION);

struct Journal {
    char *stem, *path;
    int descriptor;
    GString *unwritten;
};

/* A file system without locks, as NFS can be, must not keep edits from being journalled. */
static bool claim(int descriptor)
{
    return fcntl(descriptor, F_OFD_SETLK, &(struct flock){.l_type = F_WRLCK}) == 0 ||
           (errno != EAGAIN && errno != EACCES);
}

static void add_line(Journal *journal, json_t *record)
{
    char *line = json_dumps(record, JSON_COMPACT);
    g_string_append(journal->unwritten, line ? line : "");
    g_string_append_c(journal->unwritten, '\n');
    free(line);
    json_decref(record);
}

Journal *journal_new(const char *stem, json_t *heading, json_t *base)
{
    Journal *journal = g_new(Journal, 1);
    *journal = (Journal){g_strdup(stem), NULL, -1, g_string_new(NULL)};
    json_t *first = json_pack("{sssi}", "tazone", "journal", "version", JOURNAL_VERSION);
    json_object_update_new(first, heading);
    add_line(journal, first);
    add_line(journal, base);
    return journal;
}

static void journal_free(Journal *journal)
{
    g_string_free(journal->unwritten, true);
    g_free(journal->stem);
    g_free(journal->path);
    g_free(journal);
}

void journal_keep(Journal *journal)
{
    journal_flush(journal);
    if (journal->path) {
        fsync(journal->descriptor);
        close(journal->descriptor);
    }
    journal_free(journal);
}

char *journal_release(Journal *journal)
{
    journal_flush(journal);
    char *path = g_steal_pointer(&journal->path);
    if (path)
        close(journal->descriptor);
    journal_free(journal);
    return path;
}

void journal_discard(Journal *journal)
{
    if (journal->path) {
        unlink(journal->path);
        close(journal->descriptor);
    }
    journal_free(journal);
}

static bool create(Journal *journal)
{
    g_autofree char *folder = g_path_get_dirname(journal->stem);
    g_autofree char *path = g_strconcat(journal->stem, "XXXXXX", NULL);
    if (g_mkdir_with_parents(folder, 0700) != 0 ||
        (journal->descriptor = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600)) < 0)
        return false;
    /* Whoever lists the journals holds an empty one only for a moment. */
    fcntl(journal->descriptor, F_OFD_SETLKW, &(struct flock){.l_type = F_WRLCK});
    journal->path = g_steal_pointer(&path);
    return true;
}

bool journal_flush(Journal *journal)
{
    if (!journal->path && !create(journal))
        return false;
    while (journal->unwritten->len > 0) {
        ssize_t count =
            write(journal->descriptor, journal->unwritten->str, journal->unwritten->len);
        if (count < 0 && errno != EINTR)
            return false;
        g_string_erase(journal->unwritten, 0, MAX(count, 0));
    }
    return true;
}

static bool continues_character(char byte)
{
    return (byte & 0xc0) == 0x80;
}

static json_t *patch_to_json(const Change *change)
{
    const char *before = change->before, *after = change->after;
    size_t start = 0, old_end = strlen(before), new_end = strlen(after);
    while (before[start] && before[start] == after[start])
        start++;
    while (continues_character(before[start]))
        start--;
    while (old_end > start && new_end > start && before[old_end - 1] == after[new_end - 1])
        old_end--, new_end--;
    while (continues_character(before[old_end]))
        old_end++, new_end++;
    return json_pack("[sisIs%s%]", "patch", change->element, field_name(change->field),
                     (json_int_t)start, before + start, old_end - start, after + start,
                     new_end - start);
}

static bool patch_from_json(json_t *json, const Document *document, Change *change)
{
    const char *verb, *name, *removed, *added;
    json_int_t id, start;
    *change = (Change){.kind = CHANGE_SET};
    if (json_unpack(json, "[sIsIss!]", &verb, &id, &name, &start, &removed, &added) != 0 ||
        strcmp(verb, "patch") != 0 || !field_from_name(name, &change->field))
        return false;
    const Element *element = id > 0 && id <= G_MAXUINT32 ? document_find(document, id) : NULL;
    const char *text = element ? element_text(element, change->field) : "";
    if (!element || start < 0 || (size_t)start > strlen(text) || continues_character(text[start]) ||
        !g_str_has_prefix(text + start, removed))
        return false;
    change->element = element->id;
    change->before = g_strdup(text);
    change->after =
        g_strdup_printf("%.*s%s%s", (int)start, text, added, text + start + strlen(removed));
    return true;
}

static Change inverse_of(const Change *change)
{
    Change inverse = *change;
    inverse.before = change->after;
    inverse.after = change->before;
    if (change->kind != CHANGE_SET)
        inverse.kind = change->kind == CHANGE_INSERT ? CHANGE_REMOVE : CHANGE_INSERT;
    return inverse;
}

void journal_add_step(Journal *journal, const HistoryStep *step)
{
    const GArray *made = step->revision->changes;
    json_t *changes = json_array();
    for (unsigned i = 0; i < made->len; i++) {
        Change change = step->undone ? inverse_of(&g_array_index(made, Change, made->len - 1 - i))
                                     : g_array_index(made, Change, i);
        bool is_long = change.kind == CHANGE_SET && strlen(change.before) > LONGEST_WHOLE_TEXT;
        json_array_append_new(changes, is_long ? patch_to_json(&change) : change_to_json(&change));
    }
    g_autofree char *label = g_strconcat(step->undone ? "undo " : "", step->revision->label, NULL);
    add_line(journal,
             json_pack("{sssbso}", "label", label, "joins", step->joins, "changes", changes));
}

void journal_add_view(Journal *journal, json_t *view)
{
    add_line(journal, json_pack("{so}", "view", view));
}

struct JournalReader {
    FILE *stream;
    json_t *heading;
};

/* False at the end, where a line without its line break was cut short by the program's death.
 * *record is NULL for a line that is no JSON. */
static bool read_line(JournalReader *reader, json_t **record)
{
    char *line = NULL;
    size_t room = 0;
    ssize_t length = getline(&line, &room, reader->stream);
    *record = length > 0 ? json_loadb(line, length, 0, NULL) : NULL;
    bool whole = *record || (length > 0 && line[length - 1] == '\n');
    free(line);
    return whole;
}

JournalReader *journal_open(const char *path)
{
    FILE *stream = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "r+e") : NULL;
    if (!stream)
        return NULL;
    JournalReader *reader = g_new0(JournalReader, 1);
    reader->stream = stream;
    if (claim(fileno(stream)) && read_line(reader, &reader->heading) &&
        g_strcmp0(json_string_value(json_object_get(reader->heading, "tazone")), "journal") == 0)
        return reader;
    journal_close(reader);
    return NULL;
}

void journal_close(JournalReader *reader)
{
    fclose(reader->stream);
    json_decref(reader->heading);
    g_free(reader);
}

json_t *journal_heading(const JournalReader *reader)
{
    return reader->heading;
}

bool journal_is_too_new(const JournalReader *reader)
{
    return json_integer_value(json_object_get(reader->heading, "version")) > JOURNAL_VERSION;
}

json_t *journal_read_base(JournalReader *reader)
{
    json_t *base;
    read_line(reader, &base);
    return base;
}

static bool replay_step(json_t *record, History *history)
{
    const char *label;
    int joins;
    json_t *changes;
    if (json_unpack(record, "{sssbso}", "label", &label, "joins", &joins, "changes", &changes) != 0)
        return false;
    const Revision *latest = history_latest(history);
    history_begin(history, label);
    bool made = true, links = false;
    for (size_t i = 0; made && i < json_array_size(changes); i++) {
        Change change;
        json_t *json = json_array_get(changes, i);
        made = (patch_from_json(json, history_document(history), &change) ||
                change_from_json(json, &change)) &&
               history_replay(history, &change);
        links |= change.kind != CHANGE_SET || field_is_reference(change.field);
        change_clear(&change);
    }
    if (!made || (links && !references_fit(history_document(history)))) {
        history_abandon(history);
        return false;
    }
    return history_commit_into(history, joins && latest ? latest->serial : 0) != NULL;
}

Replay journal_replay(JournalReader *reader, History *history)
{
    Replay replay = {0};
    for (json_t *record; !replay.damaged && read_line(reader, &record); json_decref(record)) {
        json_t *view = json_object_get(record, "view");
        if (view) {
            json_decref(replay.view);
            replay.view = json_incref(view);
        } else if (replay_step(record, history)) {
            replay.steps += !json_is_true(json_object_get(record, "joins"));
        } else {
            replay.damaged = true;
        }
    }
    return replay;
}
