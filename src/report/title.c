#include "report/title.h"

#include "base/words.h"
#include "report/details_title.h"

#include <string.h>

static const char lacks[] = "lacks instructions";
static const char that_need[] = " that need ";
static const char before_mnemonics[] = ", in ";

static const char *const dispute_subjects[] = {
    [GROUND_UNPREDICTABLE] = "encodings whose result is unpredictable",
    [GROUND_SOFT_FAILURE] = "encodings that a decoder calls unpredictable",
    [GROUND_LENGTHS_UNDECIDED] = "the length",
    [GROUND_TEXTS_UNDECIDED] = "texts that reassembly cannot tell apart",
    [GROUND_UNASSEMBLED] = "texts that no assembler takes",
    [GROUND_NOT_CANONICAL] = "encodings that no assembler produces",
    [GROUND_ONE_FAMILY] = "forms that only one family of tools accepts",
    [GROUND_STRICT_REJECTION] = "forms that a strict decoder rejects",
    [GROUND_READERS_UNDECIDED] = "inputs whose validity nothing shows",
};

static char *word_ground(const Symptom *symptom) {
    const char *what = symptom->what;
    switch (symptom->ground) {
    case GROUND_FORBIDDEN:
        return g_strconcat(*symptom->how ? "accepts what an assembler forbids: "
                                         : "accepts what is invalid: ",
                           *what ? what : "no such operands", NULL);
    case GROUND_NOBODY_ASSEMBLES:
        return g_strdup_printf("accepts forms that do not exist (%s)", what);
    case GROUND_WRONG_BY_RULE:
        return g_strconcat("shows what cannot be: ", what, NULL);
    case GROUND_STOPS_AT_PREFIX:
        return g_strdup("returns a prefix as an instruction of its own");
    case GROUND_NEEDLESS_SOFT_FAILURE:
        return g_strdup("calls valid instructions unpredictable");
    case GROUND_TRUNCATED:
        return g_strdup("accepts an instruction that is cut short");
    case GROUND_IMPOSSIBLE_LENGTH:
        return g_strdup("accepts an instruction of a length that none has");
    case GROUND_OTHER_VARIANT:
        return g_strconcat("reads another variant: ", what, NULL);
    case GROUND_AMBIGUOUS:
        return g_strconcat("differs where the ISA does not decide: ", what, NULL);
    case GROUND_LACKS_INSTRUCTION:
        return g_strconcat(lacks, *what ? that_need : "", what, NULL);
    default:
        return g_strconcat("differs from other decoders on ", dispute_subjects[symptom->ground],
                           NULL);
    }
}

/* "an immediate", "the index of an address", "a vector register". */
static char *word_term(Role role, const char *class) {
    static const char *const places[] = {
        [ROLE_TARGET] = "a branch target",
        [ROLE_SEGMENT] = "the segment of an address",
        [ROLE_BASE] = "the base of an address",
        [ROLE_INDEX] = "the index of an address",
        [ROLE_SCALE] = "the factor or shift of an index",
        [ROLE_DISPLACEMENT] = "the displacement of an address",
        [ROLE_ELEMENT] = "the number of an element",
        [ROLE_QUALIFIER] = "a register's qualifier",
    };
    if (role == ROLE_DECORATION || role == ROLE_MARK)
        return g_strdup_printf("the `%s` %s", class, role == ROLE_MARK ? "mark" : "decoration");
    if (role != ROLE_OPERAND)
        return g_strdup(places[role]);
    if (g_str_equal(class, "number"))
        return g_strdup("an immediate");
    bool is_plain = words_include("register name address list decoration", class) ||
                    g_str_equal(class, "branch target");
    return is_plain ? g_strconcat(*class == 'a' ? "an " : "a ", class, NULL)
                    : g_strdup_printf("a `%s` register", class);
}

static char *word_mnemonic(const CauseKey *key) {
    const char *right = key->symptom.what;
    const char *seen = key->symptom.how;
    if (*key->scope)
        return g_strdup_printf("shows `%s` for", seen);
    if (!*seen)
        return g_strdup_printf("drops the mnemonic's `%s`", right);
    return *right ? g_strdup_printf("has `%s` for `%s` in the mnemonic", seen, right)
                  : g_strdup_printf("adds `%s` to the mnemonic", seen);
}

static char *word_difference(const CauseKey *key) {
    const Symptom *symptom = &key->symptom;
    bool is_high = symptom->direction == OFF_TOO_HIGH;
    g_autofree char *term = word_term(symptom->role, symptom->what);
    g_autofree char *seen = word_term(ROLE_OPERAND, symptom->how);
    g_autofree char *right = word_term(ROLE_OPERAND, symptom->what);
    switch (symptom->kind) {
    case SYMPTOM_OPERAND_MISSING:
        return *symptom->how ? g_strdup("shows an alias where it does not apply")
                             : g_strconcat("drops ", term, NULL);
    case SYMPTOM_TERM_MISSING:
        return g_strconcat("drops ", term, NULL);
    case SYMPTOM_OPERAND_EXTRA:
        return g_strdup_printf("shows %s too many", term);
    case SYMPTOM_TERM_EXTRA:
        return g_strdup_printf("shows %s where there is none", term);
    case SYMPTOM_KIND:
        return g_strconcat("shows ", seen, " for ", right, symptom->role ? " as " : NULL, term,
                           NULL);
    case SYMPTOM_REGISTER_SIZE:
        return g_strdup_printf("shows %s %s", term,
                               symptom->direction ? (is_high ? "too wide" : "too narrow")
                                                  : "in a wrong size");
    case SYMPTOM_REGISTER:
        return g_strconcat("shows the wrong register", symptom->role ? " as " : NULL, term, NULL);
    case SYMPTOM_NAME:
        return g_strconcat("shows the wrong name for ", symptom->role ? term : "an operand", NULL);
    case SYMPTOM_SIGN:
        return g_strdup_printf("shows %s %s", term,
                               symptom->direction ? (is_high ? "as positive when it is negative"
                                                             : "as negative when it is not")
                                                  : "with the wrong sign");
    default:
        return symptom->direction
                   ? g_strdup_printf("scales %s too far %s", term, is_high ? "up" : "down")
                   : g_strconcat("shows a wrong value for ", term, NULL);
    }
}

static char *word_symptom(const CauseKey *key) {
    const Symptom *symptom = &key->symptom;
    switch (symptom->kind) {
    case SYMPTOM_MALFORMED:
        return g_strdup("shows a malformed text");
    case SYMPTOM_MNEMONIC:
        return word_mnemonic(key);
    case SYMPTOM_OPERANDS_SWAPPED:
        return g_strdup("swaps operands");
    case SYMPTOM_VARIANT:
        return g_strdup("picks the wrong variant of a mnemonic");
    case SYMPTOM_SUFFIX_MISSING:
        return g_strdup("drops the mnemonic's suffix");
    case SYMPTOM_PREFIX:
        return g_strdup(symptom->direction ? "drops a prefix" : "shows a wrong prefix");
    case SYMPTOM_SPELLING:
        return g_strdup(*symptom->what ? "shows a text that no assembler takes"
                                       : "spells an operand in a way that means something else");
    case SYMPTOM_LENGTH:
        return g_strdup(symptom->direction == OFF_TOO_HIGH ? "takes too many bytes"
                                                           : "takes too few bytes");
    case SYMPTOM_REJECTION:
        return *symptom->what
                   ? g_strconcat("rejects valid forms with certain ", symptom->what, NULL)
                   : g_strdup("rejects a redundant encoding");
    case SYMPTOM_ACCEPTANCE:
        return g_strdup(symptom->ground == GROUND_NOBODY_ASSEMBLES
                            ? "accepts operands that do not exist"
                            : "ignores bits that make the encoding invalid");
    case SYMPTOM_FAILURE:
        return g_strconcat(key->verdict == VERDICT_HANG ? "hangs" : "crashes", symptom->what, NULL);
    case SYMPTOM_OF_GROUND:
        return word_ground(symptom);
    case SYMPTOM_DETAIL:
        return word_details(key);
    case SYMPTOM_WORDED:
        return g_strdup(symptom->what);
    default:
        return word_difference(key);
    }
}

static char *word_prefixes(const CauseKey *key, const char *verb) {
    const char *name = key->trigger.name;
    if (!*name)
        return g_strconcat(verb, " instructions after several prefixes", NULL);
    if (key->verdict == VERDICT_ACCEPTS_INVALID)
        return g_strdup_printf("ignores the prefix `%s` where it is invalid", name);
    return g_strdup_printf("%s instructions after the needless prefix `%s`", verb, name);
}

static char *word_value(const CauseKey *key) {
    const Symptom *symptom = &key->symptom;
    g_autofree char *term = word_term(symptom->role, symptom->what);
    if (symptom->kind != SYMPTOM_REGISTER)
        return g_strdup_printf("shows %s for %s as %s", symptom->how, key->trigger.name, term);
    return g_strdup_printf("shows `%s` register %s for %s", symptom->what, symptom->how,
                           key->trigger.name);
}

static char *word_key(const CauseKey *key) {
    static const char *const verbs[VERDICT_COUNT] = {[VERDICT_WRONG_TEXT] = "misreads",
                                                     [VERDICT_WRONG_LENGTH] = "misreads",
                                                     [VERDICT_ACCEPTS_INVALID] = "accepts invalid",
                                                     [VERDICT_REJECTS_VALID] = "rejects",
                                                     [VERDICT_CRASH] = "crashes on"};
    static const char *const conditions[] = {[TRIGGER_NONE] = "",
                                             [TRIGGER_ADDRESS] = "away from address 0, ",
                                             [TRIGGER_HIGH_ADDRESS] = "at a high address, ",
                                             [TRIGGER_CONTEXT] = "in another's context, "};
    const char *name = key->trigger.name;
    switch (key->trigger.kind) {
    case TRIGGER_END:
        return g_strconcat(verbs[key->verdict], " an instruction unless more bytes follow it",
                           NULL);
    case TRIGGER_PREFIXES:
        return word_prefixes(key, verbs[key->verdict]);
    case TRIGGER_IGNORED_PREFIX:
        return g_strdup_printf("ignores the prefix `%s`", name);
    case TRIGGER_MISREAD_PREFIX:
        return g_strdup_printf("misreads the prefix `%s` beside another", name);
    case TRIGGER_OPCODE_PREFIX:
        return g_strdup("ignores a prefix that selects another instruction");
    case TRIGGER_FIELD:
        return g_strdup_printf(key->verdict == VERDICT_REJECTS_VALID
                                   ? "rejects valid forms with certain values of %s"
                                   : "accepts values of %s that make the encoding invalid",
                               name);
    case TRIGGER_IDLE_FIELD:
        return g_strdup_printf("%s values of %s that the instruction ignores",
                               key->verdict == VERDICT_REJECTS_VALID ? "rejects" : "is misled by",
                               name);
    case TRIGGER_IGNORED_FIELD:
        return g_strdup_printf("ignores %s where it selects the instruction", name);
    case TRIGGER_OPERAND:
        return g_strdup("takes an operand for a part of the opcode");
    case TRIGGER_VALUE:
        return word_value(key);
    default: {
        g_autofree char *symptom = word_symptom(key);
        return g_strconcat(conditions[key->trigger.kind], symptom, NULL);
    }
    }
}

Phrase key_phrase(const CauseKey *key) {
    Phrase phrase;
    g_autofree char *words = word_key(key);
    g_strlcpy(phrase.text, words, sizeof phrase.text);
    return phrase;
}

CauseKey key_of_phrase(Verdict verdict, const char *phrase) {
    return (CauseKey){(uint8_t)verdict, symptom_new(SYMPTOM_WORDED, phrase)};
}

/* The witness's mnemonic comes first, then others spread over the alphabet. */
char *cause_title(const Cause *cause) {
    enum { MOST_NAMED = 3 };
    g_autoptr(GPtrArray) stems = cause_stems(cause);
    guint own = 0;
    if (g_ptr_array_find_with_equal_func(stems, cause->best.stem, g_str_equal, &own))
        g_ptr_array_insert(stems, 0, g_ptr_array_remove_index(stems, own));
    GString *title = g_string_new(key_phrase(&cause->best.key).text);
    size_t named = MIN(stems->len, MOST_NAMED);
    const char *opening = g_str_has_suffix(title->str, " for") ? " " : before_mnemonics;
    for (size_t i = 0; i < named; i++) {
        const char *joint = i + 1 == stems->len ? " and " : ", ";
        g_string_append_printf(title, "%s`%s`", i ? joint : opening,
                               (char *)stems->pdata[i * stems->len / named]);
    }
    if (stems->len > named)
        g_string_append_printf(title, " and %zu more", stems->len - named);
    return g_string_free(title, FALSE);
}

char *title_phrase(const char *title) {
    g_autofree char *opening = g_strconcat(before_mnemonics, "`", NULL);
    const char *end = strstr(title, opening);
    return end ? g_strndup(title, (size_t)(end - title)) : g_strdup(title);
}

char *title_extension(const char *title) {
    if (!g_str_has_prefix(title, lacks))
        return NULL;
    const char *rest = title + strlen(lacks);
    return title_phrase(g_str_has_prefix(rest, that_need) ? rest + strlen(that_need) : rest);
}
