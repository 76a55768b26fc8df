#include "cause/simplify.h"

#include <string.h>

/* A longer run of prefixes is not made plainer. */
enum { SHORT_RUN = 3, ORDINARY_ADDRESS = 0x401000 };

static unsigned prefix_count(const Isa *isa, const Finding *finding) {
    return encoding_prefix_count(&isa->encoding, &finding->input.bytes);
}

static Input padded(const Isa *isa, const Finding *finding, Bytes bytes) {
    return input_with(&finding->input, encoding_padded(&isa->encoding, bytes));
}

static void append_longer(const Step *step G_GNUC_UNUSED, const Isa *isa, const Finding *finding,
                          GArray *inputs) {
    bool gives_no_text = !own_outcome(finding)->reading;
    if (gives_no_text && finding->input.bytes.size < isa->encoding.max_length)
        input_append(inputs, padded(isa, finding, finding->input.bytes));
}

/* A decoder may look past the instruction: it rejects 6200, and decodes that in 620090. */
static void read_longer(const Step *step G_GNUC_UNUSED, Diagnoser *diagnoser G_GNUC_UNUSED,
                        Finding *finding, const Answered *answered, GArray *probes G_GNUC_UNUSED) {
    if (answered->count > 1 && answered->rival[1].length)
        finding_settle(finding, TRIGGER_END, "");
}

/* The simplest come first. */
static void append_simpler(const Step *step G_GNUC_UNUSED, const Isa *isa, const Finding *finding,
                           GArray *inputs) {
    const Input *input = &finding->input;
    if (finding->has_rested) {
        if (prefix_count(isa, finding) <= SHORT_RUN)
            append_moved(isa, finding, MOVE_PLAINER_PREFIX, inputs);
        return;
    }
    if (input->address)
        input_append(inputs, (Input){input->bytes, input->after});
    if (input->address && input->address != ORDINARY_ADDRESS)
        input_append(inputs, (Input){input->bytes, input->after, ORDINARY_ADDRESS});
    if (input->after.size)
        input_append(inputs, (Input){input->bytes, .address = input->address});
    append_moved(isa, finding, MOVE_FEWER_PREFIXES, inputs);
}

/* The simpler input fails in one of the finding's ways. The same wrong text is the same fault, even
 * if other decoders' texts now give it another symptom. So are the same bytes, wherever they lie.
 */
static bool fault_stays(const Diagnoser *diagnoser, const Finding *finding, const Input *input) {
    const Outcome *simpler = &outcomes_of(diagnoser, input)[finding->decoder];
    const Outcome *before = own_outcome(finding);
    const Symptom *symptom = &simpler->difference.symptom;
    const Symptom *old = &before->difference.symptom;
    if (simpler->verdict != before->verdict)
        return false;
    if (bytes_equal(&input->bytes, &finding->input.bytes) ||
        (simpler->verdict == VERDICT_WRONG_TEXT && simpler->reading == before->reading))
        return true;
    if (symptom->kind == SYMPTOM_OF_GROUND && symptom->ground != GROUND_NOBODY_ASSEMBLES)
        return false;
    return symptom->kind == old->kind ? symptom->role == old->role
                                      : before->difference.kinds >> symptom->kind & 1;
}

/* Where several prefixes meet on an instruction that is right without them, each further one gives
 * the symptom another shape. There any wrong text of the same stem will do. */
static bool is_same_confusion(const Diagnoser *diagnoser, const Finding *finding,
                              const Input *simpler) {
    const Encoding *encoding = &diagnoser->isa->encoding;
    const Outcome *outcome = &outcomes_of(diagnoser, simpler)[finding->decoder];
    if (finding->key.verdict != VERDICT_WRONG_TEXT || outcome->verdict != VERDICT_WRONG_TEXT ||
        !g_str_equal(outcome->own_stem, own_outcome(finding)->own_stem) || finding->has_rested ||
        encoding_prefix_count(encoding, &simpler->bytes) < 2)
        return false;
    Input bare =
        padded(diagnoser->isa, finding, encoding_without_prefixes(encoding, finding->input.bytes));
    return outcomes_of(diagnoser, &bare)[finding->decoder].verdict != VERDICT_WRONG_TEXT;
}

/* Whether a prefix leaves the instruction as it is to a decoder that is right about it. The inert
 * one may show as a segment, but among others it only stands in for any prefix. */
static bool is_needless(const Isa *isa, const Finding *finding, unsigned place,
                        const Outcome *without) {
    const Outcome *own = own_outcome(finding);
    bool is_acceptance = own->verdict == VERDICT_ACCEPTS_INVALID;
    FOR_EACH_DECODER (d, is_acceptance ? only_decoder(finding->decoder) : own->right) {
        if (without[d].reading == finding->outcomes[d].reading)
            return true;
    }
    return prefix_count(isa, finding) > 1 && without[finding->decoder].reading != own->reading &&
           bytes_equal(&isa->encoding.inert_prefix, &(Bytes){1, {finding->input.bytes.at[place]}});
}

/* Whether the wrong text is that of the input without a prefix: 64a5 shown as a5. */
static bool is_ignored(const Finding *finding, const Outcome *without) {
    const Outcome *own = own_outcome(finding);
    DecoderSet readers = own->right | only_decoder(finding->decoder);
    FOR_EACH_DECODER (d, own->verdict == VERDICT_WRONG_TEXT ? readers : 0) {
        if (!verdict_blames(without[d].verdict) && without[d].reading == own->reading)
            return true;
    }
    return false;
}

/* An old decoder ignores those that select new instructions: f30fc7f8, rdpid, as rdseed. But a
 * prefix that picks a register does so for one operand. */
static void settle_ignored(Finding *finding, const Prefix *prefix) {
    const Symptom *symptom = &finding->key.symptom;
    if (symptom->kind == SYMPTOM_MNEMONIC && prefix->selects)
        finding_settle(finding, TRIGGER_OPCODE_PREFIX, "");
    else if (symptom->kind >= SYMPTOM_NAME || symptom->role == ROLE_SEGMENT ||
             (symptom->kind == SYMPTOM_REGISTER_SIZE && symptom->role != ROLE_OPERAND))
        finding_settle(finding, TRIGGER_IGNORED_PREFIX, prefix->class);
}

/* A prefix is part of the opcode, and no trigger, if there is no instruction without it. Nor is one
 * that only keeps another decoder from objecting. */
static bool may_be_trigger(const Finding *finding, const Outcome *without) {
    const Outcome *own = own_outcome(finding);
    const Outcome *after = &without[finding->decoder];
    if (own->verdict == VERDICT_ACCEPTS_INVALID)
        return after->verdict == VERDICT_CORRECT;
    return (after->reading || without[own->reference].reading) &&
           (after->verdict == VERDICT_CORRECT || after->format != own->format);
}

/* The decoder answers alike without it, so it only keeps another decoder from objecting. */
static bool is_bystander(const Finding *finding, const Outcome *without) {
    const Outcome *own = own_outcome(finding);
    return without[finding->decoder].format == own->format && without[own->reference].reading &&
           !is_ignored(finding, without);
}

/* What leaving out each prefix in turn has shown. */
typedef struct {
    const Prefix *suspect;    /* the first that may be the trigger */
    const Prefix *ignored;    /* the first that is */
    const Prefix *meaningful; /* the last that is not needless */
    unsigned involved;
    bool confuses;
} PrefixParts;

/* Among three, the first that may select an opcode is no suspect. */
static PrefixParts find_prefix_parts(const Diagnoser *diagnoser, const Finding *finding) {
    const Isa *isa = diagnoser->isa;
    unsigned count = prefix_count(isa, finding);
    PrefixParts parts = {0};
    bool may_pass_over = count == SHORT_RUN;
    for (unsigned i = 0; i < count; i++) {
        const Prefix *prefix = &isa->encoding.prefixes[finding->input.bytes.at[i]];
        Input shorter = padded(isa, finding, bytes_without(&finding->input.bytes, i));
        const Outcome *without = outcomes_of(diagnoser, &shorter);
        bool is_suspect = may_be_trigger(finding, without);
        bool is_idle = is_needless(isa, finding, i, without);
        parts.ignored = !parts.ignored && is_ignored(finding, without) ? prefix : parts.ignored;
        parts.meaningful = is_idle ? parts.meaningful : prefix;
        parts.involved += is_suspect || !is_bystander(finding, without);
        if (may_pass_over && prefix->selects) {
            may_pass_over = false;
        } else if (is_suspect) {
            parts.confuses |= count > SHORT_RUN || is_idle;
            parts.suspect = parts.suspect ? parts.suspect : prefix;
        }
    }
    return parts;
}

/* The fault needs each prefix that is left. They are its trigger if one is needless, as the f2 in
 * 66f250. One mistake in combining prefixes shows with many combinations, and only a wrong text
 * tells which mistake it is: 66f294 and 66f2f00900 both have their 66 misread. */
static void find_prefix_trigger(const Diagnoser *diagnoser, Finding *finding) {
    PrefixParts parts = find_prefix_parts(diagnoser, finding);
    const Prefix *misread = parts.meaningful ? parts.meaningful : parts.suspect;
    bool are_several = parts.involved > 1 && parts.suspect;
    if (are_several && finding->key.verdict != VERDICT_WRONG_TEXT)
        finding_settle(finding, TRIGGER_PREFIXES, "");
    else if (are_several && parts.confuses)
        finding_settle(finding, TRIGGER_MISREAD_PREFIX,
                       (parts.ignored ? parts.ignored : misread)->class);
    else if (parts.suspect && parts.confuses)
        finding_settle(finding, TRIGGER_PREFIXES, parts.suspect->class);
    else if (parts.ignored)
        settle_ignored(finding, parts.ignored);
}

static void find_trigger(const Diagnoser *diagnoser, Finding *finding) {
    const Input *input = &finding->input;
    if (input->address)
        finding->key.trigger.kind =
            input->address == ORDINARY_ADDRESS ? TRIGGER_ADDRESS : TRIGGER_HIGH_ADDRESS;
    if (input->after.size)
        finding->key.trigger.kind = TRIGGER_CONTEXT;
    if (!symptom_is_of_address_form(&finding->key.symptom))
        find_prefix_trigger(diagnoser, finding);
}

/* It ends when neither a shorter input nor a plainer one has the fault. */
static void take_simpler(const Step *step G_GNUC_UNUSED, Diagnoser *diagnoser, Finding *finding,
                         const Input *probes, size_t count) {
    const Input *simpler = NULL;
    for (size_t i = 0; i < count && !simpler; i++)
        if (fault_stays(diagnoser, finding, &probes[i]))
            simpler = &probes[i];
    for (size_t i = 0; i < count && !simpler; i++)
        if (is_same_confusion(diagnoser, finding, &probes[i]))
            simpler = &probes[i];
    finding->is_simplest = !simpler && finding->has_rested;
    finding->has_rested = !simpler;
    if (simpler)
        finding_move(finding, simpler, outcomes_of(diagnoser, simpler));
    finding->key.symptom = own_outcome(finding)->difference.symptom;
    if (finding->is_simplest)
        find_trigger(diagnoser, finding);
}

void simplify_findings(Diagnoser *diagnoser, const GPtrArray *findings) {
    static const Step longer = {append_longer, .read = read_longer};
    static const Step simpler = {append_simpler, .conclude = take_simpler};
    search_step(diagnoser, &longer, findings);
    g_autoptr(GPtrArray) active = g_ptr_array_new();
    g_ptr_array_extend(active, (GPtrArray *)findings, NULL, NULL);
    while (active->len) {
        search_step(diagnoser, &simpler, active);
        for (guint i = active->len; i-- > 0;) {
            const Finding *finding = active->pdata[i];
            if (finding->is_settled || finding->is_simplest)
                g_ptr_array_remove_index_fast(active, i);
        }
    }
}
