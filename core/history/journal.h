/* A history written to a file as it is made, one JSON object on each line, so that no way of ending
 * the program loses an edit. docs/recovery.md describes the format.
 *
 * The writer holds a lock on its file, by which readers tell a journal in use from one that was
 * left behind. */
#pragma once

#include "core/history/history.h"

typedef struct Journal Journal;

/* Takes `heading` and `base`, which are the first two lines. The file, which only the user can
 * read, is made by the first flush, under a fresh name that starts with `stem`. */
Journal *journal_new(const char *stem, json_t *heading, json_t *base);
/* Leaves the file behind, on the disk itself. */
void journal_keep(Journal *journal);
/* Closes the file and returns its path, which the caller frees; NULL if it could not be made. */
char *journal_release(Journal *journal);
/* Removes the file. */
void journal_discard(Journal *journal);

void journal_add_step(Journal *journal, const HistoryStep *step);
/* Takes the view. Of all that are added, the last one counts. */
void journal_add_view(Journal *journal, json_t *view);
/* Writes what has been added. On failure, with errno set, it is tried again next time. */
bool journal_flush(Journal *journal);

typedef struct JournalReader JournalReader;

/* NULL if the file is no journal, or is in use. Until it is closed, nobody else can open it. */
JournalReader *journal_open(const char *path);
void journal_close(JournalReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(JournalReader, journal_close)
/* Borrowed. */
json_t *journal_heading(const JournalReader *reader);
/* Whether a later release wrote it, in a format that this one cannot read. */
bool journal_is_too_new(const JournalReader *reader);
/* Call once, before journal_replay. NULL if it is damaged; the caller frees it. */
json_t *journal_read_base(JournalReader *reader);

typedef struct {
    unsigned steps;
    bool damaged; /* it stopped at a whole line that made no sense */
    json_t *view; /* or NULL; the caller frees it */
} Replay;

/* Makes the journal's steps in a history whose document is the base. */
Replay journal_replay(JournalReader *reader, History *history);
