/* The dialect file of one decoder, as `learn` writes it. It turns that decoder's texts into the
 * spelling that its adapter is expected to have. That happens as soon as they arrive, so that
 * exploring and judging see only the result. */
#pragma once

#include "text/dialect.h"

typedef enum { ORDER_AS_IS, ORDER_REVERSED, ORDER_DESTINATION_LAST, ORDERS } OperandOrder;

/* What holds for every text. */
typedef struct {
    bool has_no_comments; /* the architecture's mark of a comment means something else */
    OperandOrder order;
    Origin targets; /* unset if they are addresses */
} Habits;

typedef struct {
    const Isa *isa;
    Habits habits;
    Dialect *steps;
    char *checksum;
} OwnDialect;

extern const char *const order_names[ORDERS];

/* Whether the value of a `dialect` setting names a file, and not another decoder. */
bool own_dialect_is_named(const char *value);

/* The syntax for which a file was made. NULL if it does not say, or cannot be read. */
char *own_dialect_syntax(const char *path);

OwnDialect *own_dialect_load(const Isa *isa, const char *path, GError **error);

/* Takes the file over. */
OwnDialect *own_dialect_of_file(const Isa *isa, IniFile *file, GError **error);

void own_dialect_free(OwnDialect *own);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OwnDialect, own_dialect_free)

/* Makes a decoder's text plain, and puts its operands in order. Replaces the contents of `text`. */
void habits_apply(const Habits *habits, const Isa *isa, const char *own_text, GString *text);

/* The same, followed by the steps. An empty result is a rejection. `trace` is as for
 * dialect_apply(). */
void own_dialect_apply(const OwnDialect *own, const char *own_text, const Site *site, GString *text,
                       GString *trace);
