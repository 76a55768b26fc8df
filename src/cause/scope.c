#include "cause/scope.h"

#include "base/words.h"
#include "text/format.h"

#include <string.h>

enum { MOST_VOTES = 4, FIRST_PROBES = 4, MOST_PROBES = 16 };

/* A named field means the same in every instruction. An encoding may be invalid for two. */
static void append_field_changes(const Step *step, const Isa *isa, const Finding *finding,
                                 GArray *inputs) {
    const Outcome *own = own_outcome(finding);
    const Symptom *symptom = &finding->key.symptom;
    bool is_of_validity =
        own->verdict == VERDICT_ACCEPTS_INVALID || symptom->kind == SYMPTOM_REJECTION;
    bool is_of_text = own->verdict == VERDICT_WRONG_TEXT && step->move == MOVE_FIELD &&
                      !symptom_is_of_address_form(symptom) &&
                      (!own->is_canonical || symptom->kind == SYMPTOM_MNEMONIC);
    if (!finding->key.trigger.kind && own->reference != own->rival &&
        (is_of_validity || is_of_text))
        append_moved(isa, finding, step->move, inputs);
}

typedef enum { OTHER_INSTRUCTION, SAME_STEM, SAME_FORMAT, SAME_TEXT } Likeness;

/* What stands before the mnemonic may only choose the encoding. */
static Likeness likeness_of(Diagnoser *diagnoser, const Answer *answers, size_t index) {
    const Isa *isa = diagnoser->isa;
    if (!answers[index].length || answers[index].length != answers->length)
        return OTHER_INSTRUCTION;
    const char *before = mnemonic_of(isa, answers->text).start;
    const char *after = mnemonic_of(isa, answers[index].text).start;
    if (g_str_equal(before, after))
        return SAME_TEXT;
    if (format_hash(isa, before) == format_hash(isa, after))
        return SAME_FORMAT;
    return g_str_equal(stem_of(diagnoser, before), stem_of(diagnoser, after)) ? SAME_STEM
                                                                              : OTHER_INSTRUCTION;
}

static bool are_of_one_stem(Diagnoser *diagnoser, const char *one, const char *other) {
    return texts_resemble(diagnoser->isa, one, other) ||
           g_str_equal(stem_of(diagnoser, one), stem_of(diagnoser, other));
}

/* How well a change of a field explains the fault, or 0. It must end a dispute about validity and
 * keep the instruction, or mend a text while one of the two texts stays as it is. */
static unsigned merit_of_change(Diagnoser *diagnoser, const Finding *finding,
                                const Answered *answered, size_t index, TriggerKind *trigger) {
    Likeness likeness = likeness_of(diagnoser, answered->reference, index);
    *trigger = likeness == SAME_TEXT ? TRIGGER_IDLE_FIELD : TRIGGER_FIELD;
    if (answered->rival[index].length != answered->reference[index].length)
        return 0;
    /* A rival that reads another instruction there has not given up its objection. */
    if (finding->key.verdict == VERDICT_ACCEPTS_INVALID &&
        !are_of_one_stem(diagnoser, answered->rival[index].text, answered->reference[index].text))
        return 0;
    if (finding->key.verdict == VERDICT_REJECTS_VALID && likeness == SAME_FORMAT)
        return 0; /* it is about the register */
    if (finding->key.verdict != VERDICT_WRONG_TEXT)
        return likeness;
    if (likeness != SAME_TEXT) {
        *trigger = TRIGGER_IGNORED_FIELD;
        if (finding->key.symptom.kind != SYMPTOM_MNEMONIC ||
            likeness_of(diagnoser, answered->rival, index) != SAME_TEXT)
            return 0;
    }
    Difference before;
    Difference after;
    answers_compare(diagnoser, finding, answered, 0, &before);
    answers_compare(diagnoser, finding, answered, index, &after);
    return after.symptom.kind == SYMPTOM_MNEMONIC ? 0 : before.cost - MIN(before.cost, after.cost);
}

static void read_field_changes(const Step *step G_GNUC_UNUSED, Diagnoser *diagnoser,
                               Finding *finding, const Answered *answered,
                               GArray *probes G_GNUC_UNUSED) {
    size_t chosen = 0;
    TriggerKind chosen_trigger = TRIGGER_NONE;
    for (size_t i = 1, best = 0; i < answered->count; i++) {
        TriggerKind trigger = TRIGGER_NONE;
        unsigned merit = merit_of_change(diagnoser, finding, answered, i, &trigger);
        if (merit > best) {
            best = merit;
            chosen = i;
            chosen_trigger = trigger;
        }
    }
    if (chosen)
        finding_settle(finding,
                       finding->key.verdict == VERDICT_ACCEPTS_INVALID ? TRIGGER_FIELD
                                                                       : chosen_trigger,
                       encoding_changed_field(&diagnoser->isa->encoding, &finding->input.bytes,
                                              &answered->inputs[chosen].bytes));
}

static bool may_be_of_one_value(const Finding *finding) {
    SymptomKind kind = finding->key.symptom.kind;
    return !finding->key.trigger.kind && (kind == SYMPTOM_REGISTER || kind == SYMPTOM_NAME ||
                                          kind == SYMPTOM_NUMBER || kind == SYMPTOM_SIGN);
}

/* Two bits are for an alias that stands for one register in two fields. */
static void append_other_values(const Step *step, const Isa *isa, const Finding *finding,
                                GArray *inputs) {
    bool is_open = step->move == MOVE_ANY_BIT || (may_be_of_one_value(finding) && !finding->varies);
    if (own_outcome(finding)->difference.operand && is_open)
        append_moved(isa, finding, step->move, inputs);
}

static bool are_of_one_class(const Symptom *one, const Symptom *other) {
    return one->kind == other->kind && one->role == other->role &&
           g_str_equal(one->what, other->what) && g_str_equal(one->how, other->how);
}

/* Takes the commonest. A direction stays only if all have it: 6 for 12 is a wrong scale, but not
 * beside 7 for 13. */
static void elect(const Symptom *votes, size_t count, Symptom *symptom) {
    for (size_t i = 0, most = 0; i < count; i++) {
        size_t alike = 0;
        bool have_one_direction = true;
        for (size_t j = 0; j < count; j++) {
            bool is_alike = are_of_one_class(&votes[i], &votes[j]);
            alike += is_alike;
            have_one_direction &= !is_alike || votes[i].direction == votes[j].direction;
        }
        if (alike > most) {
            most = alike;
            *symptom = votes[i];
            symptom->direction = have_one_direction ? symptom->direction : OFF_NO_WAY;
        }
    }
}

/* A term that is missing or of another kind may be so by its value, but a wrong value is its own.
 */
static bool is_other_value(const Difference *other, const Difference *base) {
    SymptomKind kinds[] = {other->symptom.kind, base->symptom.kind};
    bool is_akin = are_of_one_class(&other->symptom, &base->symptom) ||
                   MAX(kinds[0], kinds[1]) <= SYMPTOM_TERM_EXTRA ||
                   (kinds[0] == SYMPTOM_NUMBER && kinds[1] == SYMPTOM_SIGN);
    return is_akin && other->operand == base->operand &&
           other->symptom.role == base->symptom.role &&
           !(g_str_equal(other->right, base->right) && g_str_equal(other->seen, base->seen));
}

static void read_other_values(const Step *step G_GNUC_UNUSED, Diagnoser *diagnoser,
                              Finding *finding, const Answered *answered, GArray *probes) {
    Difference base;
    answers_compare(diagnoser, finding, answered, 0, &base);
    /* Under an alias, the decoder's own words do not show the term, and nothing is learnt. */
    finding->varies = !are_of_one_class(&base.symptom, &own_outcome(finding)->difference.symptom);
    for (size_t i = 1, count = 0; !finding->varies && i < answered->count && count < MOST_VOTES;
         i++) {
        Difference other;
        answers_compare(diagnoser, finding, answered, i, &other);
        if (is_other_value(&other, &base)) {
            input_append(probes, answered->inputs[i]);
            count++;
        }
    }
}

/* Neighbours that have the same term wrong with other values vote on the symptom: a vector index
 * read as a general one is missing altogether if it is number 4. If there are none, the fault is
 * that of one value, whatever the instruction. */
static void count_votes(const Step *step, Diagnoser *diagnoser, Finding *finding,
                        const Input *probes, size_t count) {
    const Difference *own = &own_outcome(finding)->difference;
    Symptom votes[MOST_VOTES + 1] = {own->symptom};
    size_t cast = 1;
    for (size_t i = 0; i < count; i++) {
        const Outcome *outcome = &outcomes_of(diagnoser, &probes[i])[finding->decoder];
        finding->varies |= outcome->verdict == VERDICT_DISPUTED;
        if (outcome->verdict == VERDICT_WRONG_TEXT && is_other_value(&outcome->difference, own))
            votes[cast++] = outcome->difference.symptom;
    }
    elect(votes, cast, &finding->key.symptom);
    finding->varies |= cast > 1;
    if (finding->varies || step->move == MOVE_ANY_BIT)
        return;
    Symptom symptom = own->symptom;
    symptom.role = symptom.kind == SYMPTOM_REGISTER ? ROLE_OPERAND : symptom.role;
    memcpy(symptom.how, own->seen, sizeof symptom.how);
    finding_settle(finding, TRIGGER_VALUE, own->right);
    finding->key.symptom = symptom;
}

/* Far away, two faults of validity meet by chance. */
static void append_other_opcodes(const Step *step, const Isa *isa, const Finding *finding,
                                 GArray *inputs) {
    const Outcome *own = own_outcome(finding);
    bool is_misread = own->verdict == VERDICT_WRONG_TEXT || own->verdict == VERDICT_WRONG_LENGTH;
    if (step->move == MOVE_BIT)
        append_moved(isa, finding, MOVE_PREFIX_BIT, inputs);
    if (*own->stem && (step->move != MOVE_OPCODE || (is_misread && own->right)))
        append_moved(isa, finding, step->move, inputs);
}

/* That of the key, or the finding's own before the vote. */
static bool has_symptom(const Symptom *symptom, const Finding *finding) {
    const Symptom *wanted = &finding->key.symptom;
    if (!are_of_one_class(symptom, wanted))
        return are_of_one_class(symptom, &own_outcome(finding)->difference.symptom);
    return !wanted->direction || symptom->direction == wanted->direction;
}

/* By the two answers alone. `base` is how they differ for the finding itself. */
static bool seems_to_share(Diagnoser *diagnoser, const Finding *finding, const Answered *answered,
                           size_t index, const Difference *base) {
    const Answer *rival = answered->rival;
    const Answer *reference = answered->reference;
    if (finding->reference == own_outcome(finding)->rival)
        return true;
    if (!rival->length || !rival[index].length)
        return rival[index].kind == rival->kind;
    if (rival[index].length - reference[index].length != rival->length - reference->length)
        return false;
    if (finding->key.verdict != VERDICT_WRONG_TEXT)
        return true;
    Difference difference;
    answers_compare(diagnoser, finding, answered, index, &difference);
    return has_symptom(&difference.symptom, finding) ||
           (base->kinds && are_of_one_class(&difference.symptom, &base->symptom));
}

/* Those most like the finding go first, and each stem gets two tries. */
static void read_other_opcodes(const Step *step, Diagnoser *diagnoser, Finding *finding,
                               const Answered *answered, GArray *probes) {
    Difference base;
    answers_compare(diagnoser, finding, answered, 0, &base);
    const char *stems[MOST_PROBES];
    size_t count = 0;
    size_t most = step->move == MOVE_BIT ? FIRST_PROBES : MOST_PROBES;
    for (size_t turn = 0; turn < (FARTHEST_ANSWER + 1) * answered->count && count < most; turn++) {
        size_t i = turn % answered->count;
        const Answer *answer = &answered->reference[i];
        if (!i ||
            answer_distance(diagnoser->isa, answered->reference, answer) != turn / answered->count)
            continue;
        stems[count] = stem_of(diagnoser, answer->text);
        size_t tries = 0;
        for (size_t j = 0; j < count; j++)
            tries += g_str_equal(stems[j], stems[count]);
        if (tries < 2 && seems_to_share(diagnoser, finding, answered, i, &base)) {
            input_append(probes, answered->inputs[i]);
            count++;
        }
    }
}

/* Returns whether it is new. */
static bool add_stem(const Diagnoser *diagnoser, Finding *finding, const char *stem, bool names) {
    Match match;
    const Pattern *mark = diagnoser->judge->setup->encoding_mark;
    if (mark && pattern_find(mark, stem, strlen(stem), 0, &match) && stem[match.end[0]])
        stem += match.end[0];
    size_t place = 0;
    while (finding->stems[place] && !g_str_equal(finding->stems[place], stem))
        place++;
    bool is_new = !finding->stems[place];
    finding->stems[place] = stem;
    finding->is_settled = place + 1 == WIDE_STEMS;
    if (finding->is_settled ||
        (names && (!*finding->key.scope || strcmp(stem, finding->key.scope) < 0)))
        strncpy(finding->key.scope, finding->is_settled ? "" : stem, NAME_CAPACITY - 1);
    return is_new;
}

/* Two stems are one cause, named after the first, only if they lie near each other. A neighbour
 * that is disputed for its own reasons still shows a wrong operand. */
static void count_stems(const Step *step, Diagnoser *diagnoser, Finding *finding,
                        const Input *probes, size_t count) {
    /* Far away, two faults meet by chance, so the stems there must be enough by themselves. */
    if (step->move == MOVE_OPCODE)
        memset(finding->stems, 0, sizeof finding->stems);
    for (size_t i = 0; i < count && !finding->is_settled; i++) {
        const Outcome *outcome = &outcomes_of(diagnoser, &probes[i])[finding->decoder];
        bool is_blamed = outcome->verdict == finding->key.verdict &&
                         has_symptom(&outcome->difference.symptom, finding);
        bool is_disputed = outcome->verdict == VERDICT_DISPUTED && outcome->own_stem &&
                           own_outcome(finding)->right &&
                           finding->key.symptom.kind < SYMPTOM_VARIANT;
        if ((is_blamed || is_disputed) &&
            add_stem(diagnoser, finding, outcome->own_stem,
                     is_blamed && step->move != MOVE_OPCODE) &&
            is_blamed)
            finding->second = probes[i];
    }
}

/* These symptoms say enough by themselves: an assembler's message, a missing suffix, a register of
 * another file, and a part of an operand that all instructions share. */
static void settle_by_symptom(Diagnoser *diagnoser, Finding *finding) {
    static const char no_files[] = "register number name address list decoration";
    const Symptom *symptom = &finding->key.symptom;
    bool is_of_two_files = symptom->kind == SYMPTOM_KIND &&
                           !words_include(no_files, symptom->what) &&
                           !words_include(no_files, symptom->how);
    bool is_shared = diagnoser->isa->shared_operand && role_is_in_address(symptom->role);
    finding->is_settled = is_shared || symptom->kind == SYMPTOM_OF_GROUND ||
                          symptom->kind == SYMPTOM_SUFFIX_MISSING || is_of_two_files;
}

static void start_counting(Diagnoser *diagnoser, Finding *finding) {
    add_stem(diagnoser, finding, own_outcome(finding)->own_stem, true);
}

/* The members of a small family agree if each also looks from its neighbour. Without one, another
 * reference may know more of the neighbours. */
static void look_again(Diagnoser *diagnoser, Finding *finding) {
    const Roster *roster = &diagnoser->judge->setup->roster;
    size_t first = finding->reference;
    FOR_EACH_DECODER (d, own_outcome(finding)->right & ~only_decoder(first)) {
        if (finding->reference == first ||
            strcmp(roster->at[d].name, roster->at[finding->reference].name) > 0)
            finding->reference = d;
    }
    if (finding->second.bytes.size)
        finding_move(finding, &finding->second, outcomes_of(diagnoser, &finding->second));
}

static void append_other_operands(const Step *step, const Isa *isa, const Finding *finding,
                                  GArray *inputs) {
    if (finding->key.symptom.kind == SYMPTOM_MNEMONIC && !finding->key.trigger.kind)
        append_moved(isa, finding, step->move, inputs);
}

/* One probe for each further stem that the decoder shows for the same instruction. */
static void read_other_operands(const Step *step G_GNUC_UNUSED, Diagnoser *diagnoser,
                                Finding *finding, const Answered *answered, GArray *probes) {
    const char *stems[MOST_VOTES + 2] = {own_outcome(finding)->stem,
                                         stem_of(diagnoser, answered->rival->text)};
    for (size_t i = 1, count = 2; i < answered->count && count < G_N_ELEMENTS(stems); i++) {
        if (!answered->rival[i].length)
            continue;
        stems[count] = stem_of(diagnoser, answered->rival[i].text);
        size_t first = 0;
        while (!g_str_equal(stems[first], stems[count]))
            first++;
        if (first == count) {
            input_append(probes, answered->inputs[i]);
            count++;
        }
    }
}

/* A scope is the stem that is shown, so this fault would get a cause for each. */
static void count_shown_stems(const Step *step G_GNUC_UNUSED, Diagnoser *diagnoser,
                              Finding *finding, const Input *probes, size_t count) {
    size_t stems = 1;
    for (size_t i = 0; i < count; i++) {
        const Outcome *outcome = &outcomes_of(diagnoser, &probes[i])[finding->decoder];
        stems += outcome->verdict == VERDICT_WRONG_TEXT &&
                 outcome->difference.symptom.kind == SYMPTOM_MNEMONIC;
    }
    if (stems >= WIDE_STEMS)
        finding_settle(finding, TRIGGER_OPERAND, own_outcome(finding)->stem);
}

void scope_findings(Diagnoser *diagnoser, const GPtrArray *findings) {
    static const struct {
        void (*prepare)(Diagnoser *diagnoser, Finding *finding);
        Step step;
    } stages[] = {
        {NULL, {append_field_changes, MOVE_FIELD, KEEP_ALL, read_field_changes}},
        {NULL, {append_field_changes, MOVE_TWO_FIELD_BITS, KEEP_ALL, read_field_changes}},
        {settle_by_symptom,
         {append_other_values, MOVE_ANY_BIT, KEEP_SAME_MNEMONIC, read_other_values, count_votes}},
        {NULL,
         {append_other_values, MOVE_TWO_BITS, KEEP_SAME_MNEMONIC, read_other_values, count_votes}},
        {NULL,
         {append_other_operands, MOVE_ANY_BIT, KEEP_SAME_MNEMONIC, read_other_operands,
          count_shown_stems}},
        {start_counting,
         {append_other_opcodes, MOVE_BIT, KEEP_OTHER_STEMS, read_other_opcodes, count_stems}},
        {NULL,
         {append_other_opcodes, MOVE_TWO_BITS, KEEP_OTHER_STEMS, read_other_opcodes, count_stems}},
        {look_again,
         {append_other_opcodes, MOVE_TWO_BITS, KEEP_OTHER_STEMS, read_other_opcodes, count_stems}},
        {NULL,
         {append_other_opcodes, MOVE_OPCODE, KEEP_OTHER_STEMS, read_other_opcodes, count_stems}},
    };
    for (size_t stage = 0; stage < G_N_ELEMENTS(stages); stage++) {
        for (size_t i = 0; stages[stage].prepare && i < findings->len; i++)
            if (!((Finding *)findings->pdata[i])->is_settled)
                stages[stage].prepare(diagnoser, findings->pdata[i]);
        search_step(diagnoser, &stages[stage].step, findings);
    }
}
