#include "cause/leniency.h"

#include "text/instruction.h"

#include <string.h>

typedef struct {
    const Evidence *evidence;
    const DecoderEvidence *own;
    bool *is_lenient;
    size_t first; /* of the inputs or the questions that are asked about it */
    size_t end;
} Acceptance;

static bool is_forbidden(const Isa *isa, const Acceptance *acceptance, const char *text,
                         const Bytes *bytes, const char *by_rule) {
    const IsaRule *rule = isa_rule_after(isa, text, bytes, &acceptance->evidence->input.after);
    return rule && rule->kind == RULE_INVALID && (!by_rule || g_str_equal(rule->name, by_rule));
}

/* As in 8ec8, `mov %eax,%cs`. */
static bool gives_invalid_bytes(const Isa *isa, const Acceptance *acceptance) {
    const DecoderEvidence *own = acceptance->own;
    return round_trips(own) || (own->reassembled.size && is_forbidden(isa, acceptance, own->normal,
                                                                      &own->reassembled, NULL));
}

/* Whatever the bytes are, as with `swapgs` in 32-bit mode. A name among the operands may be junk.
 */
static bool rule_forbids_text(const Isa *isa, const Acceptance *acceptance) {
    const Input *input = &acceptance->evidence->input;
    const IsaRule *rule =
        isa_rule_after(isa, acceptance->own->normal, &input->bytes, &input->after);
    if (!rule || rule->kind != RULE_INVALID || !rule_reads_only_text(rule))
        return false;
    Instruction parsed;
    instruction_parse(isa, acceptance->own->normal, &parsed);
    bool is_clean = !parsed.is_malformed;
    for (size_t i = 0; i < parsed.operand_count; i++)
        is_clean &= parsed.operands[i].kind != OPERAND_NAME;
    return is_clean;
}

/* One assembler may take junk that the other refuses, such as `{d31,fpinst2}`. */
static bool text_is_invalid(const Isa *isa, const Acceptance *acceptance) {
    const DecoderEvidence *own = acceptance->own;
    return rule_forbids_text(isa, acceptance) ||
           own->claims[ORACLE_GNU_AS].kind == CLAIM_FORBIDDEN ||
           own->claims[ORACLE_LLVM_MC].kind == CLAIM_FORBIDDEN ||
           (gives_invalid_bytes(isa, acceptance) && !claimed(own, CLAIM_REFUSED));
}

static Span prefix_words(const Isa *isa, const char *text) {
    return (Span){text, (size_t)(mnemonic_of(isa, text).start - text)};
}

static Bytes without_prefix(const Encoding *encoding, Bytes bytes, uint8_t prefix) {
    for (unsigned i = encoding_prefix_count(encoding, &bytes); i-- > 0;)
        bytes = bytes.at[i] == prefix ? bytes_without(&bytes, i) : bytes;
    return bytes;
}

/* The ISA rule is broken only by prefixes that the text shows, as in 66c5f858c0, `data16 vaddps`.
 * A text shows a prefix if its first words change without it. */
static void find_shown_prefixes(Judge *judge, size_t decoder, Acceptance *all, size_t count) {
    const Isa *isa = judge->setup->isa;
    const Encoding *encoding = &isa->encoding;
    g_autoptr(GArray) inputs = input_array_new();
    for (Acceptance *one = all; one < all + count; one++) {
        const Input *input = &one->evidence->input;
        bool is_open = one->own->claims[ORACLE_RULES].kind == CLAIM_FORBIDDEN &&
                       prefix_words(isa, one->own->answer.text).size;
        one->first = inputs->len;
        for (unsigned i = 0; is_open && i < encoding_prefix_count(encoding, &input->bytes); i++) {
            Bytes shorter = without_prefix(encoding, input->bytes, input->bytes.at[i]);
            input_append(inputs, input_with(input, encoding_padded(encoding, shorter)));
        }
        one->end = inputs->len;
    }
    g_auto(Answers) answers = {0};
    worker_set_ask(&judge->workers, decoder, inputs, &answers);
    for (Acceptance *one = all; one < all + count; one++) {
        const DecoderEvidence *own = one->own;
        const Bytes *whole = &one->evidence->input.bytes;
        Bytes rest = bytes_cut(whole, own->answer.length);
        for (size_t i = one->first; i < one->end; i++)
            if (answers.at[i].length && !span_equal(prefix_words(isa, answers.at[i].text),
                                                    prefix_words(isa, own->answer.text)))
                rest = without_prefix(encoding, rest, whole->at[i - one->first]);
        *one->is_lenient = rest.size < own->answer.length &&
                           !is_forbidden(isa, one, mnemonic_of(isa, own->normal).start, &rest,
                                         own->claims[ORACLE_RULES].name);
    }
}

static void append_spliced(Question question, const char *start, const char *end, const char *with,
                           GStringChunk *texts, GArray *questions) {
    g_autofree char *text =
        g_strdup_printf("%.*s%s%s", (int)(start - question.text), question.text, with, end);
    question.text = g_string_chunk_insert_const(texts, text);
    question_append(questions, question);
}

/* With all registers distinct and even. Each comes from the first range of its set, as t{0-6}. */
static char *with_distinct_registers(const Isa *isa, const char *text, const Instruction *parsed) {
    GString *changed = g_string_new(NULL);
    unsigned number = 0;
    for (const Term *term = parsed->terms; term < parsed->terms + parsed->term_count; term++) {
        const char *set =
            term->kind != TERM_REGISTER
                ? NULL
                : ini_value(ini_section(isa->file, "registers", ""), term->name->register_set);
        const char *range = set ? strstr(set, "{0-") : NULL;
        if (!range || term->word.start < text)
            continue;
        const char *name = range;
        while (name > set && g_ascii_isalpha(name[-1]))
            name--;
        g_string_append_printf(changed, "%.*s%.*s%u", (int)(term->word.start - text), text,
                               (int)(range - name), name, number += 2);
        text = term->word.start + term->word.size;
    }
    return g_string_free(g_string_append(changed, text), FALSE);
}

static char *without_decorations(const char *text, const Instruction *parsed) {
    GString *changed = g_string_new(text);
    size_t done = changed->len;
    for (const Term *term = parsed->terms + parsed->term_count; term-- > parsed->terms;) {
        const char *start = memrchr(text, '{', (size_t)(term->word.start - text));
        const char *end = strchr(term->word.start, '}');
        if (term->role != ROLE_DECORATION || !start || !end || start == text || end >= text + done)
            continue;
        /* One that is an operand takes a comma with it. */
        end += start[-1] == ' ' && end[1] == ',';
        start -= start[-1] == ',';
        done = (size_t)(start - text);
        g_string_erase(changed, start - text, end + 1 - start);
    }
    return g_string_free(changed, FALSE);
}

/* The text itself, and then with other values: of its registers, its decorations or an immediate.
 */
static void append_changed(const Isa *isa, const Acceptance *acceptance, GStringChunk *texts,
                           GArray *questions) {
    const char *text = acceptance->own->normal;
    Question question = {&acceptance->evidence->input, acceptance->own->answer.length, text,
                         acceptance->evidence->context};
    question_append(questions, question);
    Instruction parsed;
    instruction_parse(isa, text, &parsed);
    if (parsed.is_malformed)
        return;
    g_autofree char *distinct = with_distinct_registers(isa, text, &parsed);
    append_spliced(question, text, "", distinct, texts, questions);
    g_autofree char *plain = without_decorations(text, &parsed);
    append_spliced(question, text, "", plain, texts, questions);
    for (size_t i = 0; i < parsed.term_count; i++) {
        const Term *term = &parsed.terms[i];
        const char *start = term->word.start + term->word.size;
        const char *end = start;
        while (start > term->word.start && g_ascii_isdigit(start[-1]))
            start--;
        /* Both are even, and not both can be zero, or equal to another operand. */
        if (start < end && (term->kind == TERM_REGISTER || term->role == ROLE_OPERAND)) {
            append_spliced(question, start, end, "0", texts, questions);
            append_spliced(question, start, end, "2", texts, questions);
        }
    }
}

/* The one that knows the mnemonic. */
static OracleKind assembler_for(const Setup *setup, const DecoderEvidence *own) {
    return own->claims[ORACLE_GNU_AS].kind == CLAIM_REFUSED ||
                   !setup->oracles[ORACLE_LLVM_MC].source
               ? ORACLE_GNU_AS
               : ORACLE_LLVM_MC;
}

static bool assembles(const Claim *claim) {
    return claim->kind == CLAIM_SAME_BYTES || claim->kind == CLAIM_OTHER_BYTES;
}

/* An assembler refuses the text only for a value in it, as in 01903ff8, `st64b x1,[x0]`. */
static void find_refused_fields(const Setup *setup, OracleKind kind, Acceptance *all,
                                size_t count) {
    g_autoptr(GStringChunk) texts = g_string_chunk_new(1 << 12);
    g_autoptr(GArray) questions = question_array_new();
    for (Acceptance *one = all; one < all + count; one++) {
        one->first = questions->len;
        if (!*one->is_lenient &&
            (!one->own->reassembled.size || gives_invalid_bytes(setup->isa, one)) &&
            assembler_for(setup, one->own) == kind)
            append_changed(setup->isa, one, texts, questions);
        one->end = questions->len;
    }
    g_autofree Claim *claims = g_new0(Claim, questions->len + 1);
    for (size_t i = 0; i < questions->len; i++)
        question_at(questions, i)->claim = &claims[i];
    oracle_ask(&setup->oracles[kind], questions, texts);
    for (Acceptance *one = all; one < all + count; one++) {
        const Claim *own = &claims[one->first];
        for (const Claim *other = own + 1; other < &claims[one->end]; other++)
            *one->is_lenient |= assembles(other);
        /* This assembler may not have been asked before. */
        if (one->first < one->end && assembles(own))
            *one->is_lenient = is_forbidden(setup->isa, one, one->own->normal, own->bytes, NULL);
    }
}

bool *find_lenient(Judge *judge, const JudgedBatch *judged) {
    bool *flags = g_new0(bool, judged->count * judged->decoders);
    const Setup *setup = judge->setup;
    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(Acceptance));
    FOR_EACH_DECODER (d, setup->under_test) {
        guint first = open->len;
        for (size_t i = 0; i < judged->count; i++) {
            const Ruling *ruling = &judged_rulings(judged, i)[d];
            Acceptance one = {&judged->evidence[i], &judged->evidence[i].of[d],
                              &flags[i * judged->decoders + d]};
            /* No text shows that bytes are missing, or too many. */
            if (ruling_verdict(ruling) != VERDICT_ACCEPTS_INVALID ||
                ruling->ground == GROUND_TRUNCATED || ruling->ground == GROUND_IMPOSSIBLE_LENGTH)
                continue;
            *one.is_lenient = text_is_invalid(setup->isa, &one);
            if (!*one.is_lenient)
                g_array_append_val(open, one);
        }
        if (open->len > first)
            find_shown_prefixes(judge, d, &g_array_index(open, Acceptance, first),
                                open->len - first);
    }
    for (OracleKind kind = ORACLE_GNU_AS; open->len && kind <= ORACLE_LLVM_MC; kind++)
        find_refused_fields(setup, kind, (Acceptance *)open->data, open->len);
    return flags;
}
