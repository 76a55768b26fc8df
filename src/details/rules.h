/* What an architecture's file says about details. docs/architectures.md explains the sections. */
#pragma once

#include "base/pattern.h"
#include "details/claims.h"

typedef struct DetailRules DetailRules;

/* What they say of one instruction. */
typedef struct {
    UnitSet ignored[ASPECTS]; /* items on which libraries differ by convention */
    bool hides_effects;       /* so no claim is proven to be in excess */
    bool is_not_run;
    unsigned stated_flows; /* a bit for each Flow that the file has a pattern for */
    unsigned flows;        /* and for each whose pattern matches */
} Conventions;

/* NULL after an error. */
DetailRules *detail_rules_load(const Isa *isa, GError **error);
void detail_rules_free(DetailRules *rules);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DetailRules, detail_rules_free)

const Units *detail_rules_units(const DetailRules *rules);

/* `text` is normalised. */
void conventions_add(const DetailRules *rules, const char *text, Conventions *conventions);

/* Whether a plain text shows that its base is written back. */
bool shows_write_back(const DetailRules *rules, const char *text);

/* Whether the [ambiguous] rule of this name is only about how a text is written. */
bool is_dispute_of_notation(const DetailRules *rules, const char *name);

/* The name under which causes group an extension. NULL stays NULL. */
const char *extension_group(const DetailRules *rules, const char *extension);
