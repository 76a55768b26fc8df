/* Writing a learnt dialect, and telling the user's edits of one from what was learnt. The file ends
 * with a digest of each line that `learn` wrote. Any other line is the user's, and an entry whose
 * line is gone was refused. */
#pragma once

#include "learn/lesson.h"

typedef struct {
    GString *lines;  /* the user's, under their headings */
    OwnDialect *own; /* those lines without their entries */
    IniFile *file;   /* which `own` holds */
    char *syntax;    /* if the user has set it */
} Edits;

/* The file need not exist. Puts the user's entries and refusals in the lesson. */
bool edits_read(const char *path, Edits *edits, Lesson *lesson, GError **error);

/* Once the syntax is known. */
bool edits_load(const Isa *isa, Edits *edits, Lesson *lesson, GError **error);

void edits_clear(Edits *edits);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Edits, edits_clear)

/* Whether the user has set this key of [dialect]. */
bool edits_set(const Edits *edits, const char *key);

bool taught_is_doubtful(const Taught *taught);

char *dialect_file_text(const Lesson *lesson, const Samples *samples, const Edits *edits);
