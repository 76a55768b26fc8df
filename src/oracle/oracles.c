#include "oracle/oracles.h"

#include "decode/link.h"
#include "oracle/assembly_cache.h"
#include "worker/cpu_replies.h"

enum { PROCESSOR_TIMEOUT_SECONDS = 10 };

static Claim claim_of_assembly(const Assembler *assembler, const Assembly *assembly,
                               GStringChunk *store) {
    const MessageClasses *classes = &assembler->messages;
    const char *message = assembly->message;
    Claim claim = {CLAIM_REFUSED, AUTHORITY_TABLES, .name = assembler_title(assembler->kind),
                   .why = message};
    if (assembly->status != ASSEMBLY_REFUSED)
        claim.bytes = (const Bytes *)g_string_chunk_insert_len(
            store, (const char *)&assembly->bytes, sizeof assembly->bytes);
    if (assembly_is_clean(assembler, assembly))
        claim.kind = CLAIM_OTHER_BYTES;
    else if (pattern_matches(classes->doubts, message))
        claim.kind = CLAIM_UNPREDICTABLE;
    else if (pattern_matches(classes->forbids, message))
        claim.kind = CLAIM_FORBIDDEN;
    else if (pattern_matches(classes->lacks, message) || g_str_equal(message, MESSAGE_BROKE))
        claim.kind = CLAIM_UNKNOWN;
    return claim;
}

/* Each distinct text is assembled once, for the first question that has it. */
static void ask_assembler(const void *source, const GArray *questions, GStringChunk *store) {
    g_autoptr(GHashTable) by_text = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) jobs = g_array_new(FALSE, FALSE, sizeof(AssemblyJob));
    g_autofree const Question **firsts = g_new(const Question *, questions->len);
    g_autofree Assembly *results = g_new(Assembly, questions->len);
    for (size_t i = 0; i < questions->len; i++) {
        Question *question = question_at(questions, i);
        firsts[i] = g_hash_table_lookup(by_text, question->text);
        if (firsts[i] && firsts[i]->context == question->context)
            continue;
        firsts[i] = NULL;
        g_hash_table_insert(by_text, (void *)question->text, question);
        g_array_append_vals(jobs, &(AssemblyJob){question->text, &results[i], question->context},
                            1);
    }
    assemble_through_cache(source, NULL, jobs, store);
    for (size_t i = 0; i < questions->len; i++) {
        const Question *question = question_at(questions, i);
        Claim *claim = question->claim;
        *claim = firsts[i] ? *firsts[i]->claim : claim_of_assembly(source, &results[i], store);
        if (claim->kind > CLAIM_OTHER_BYTES)
            continue;
        bool is_same = claim->bytes->size == question->length &&
                       bytes_start_with(&question->input->bytes, claim->bytes);
        claim->kind = is_same ? CLAIM_SAME_BYTES : CLAIM_OTHER_BYTES;
    }
}

Oracle oracle_of_assembler(const Assembler *assembler) {
    return (Oracle){ask_assembler, assembler->path ? assembler : NULL};
}

static Claim claim_of_rule(const IsaRule *rule) {
    static const ClaimKind kinds[] = {
        [RULE_INVALID] = CLAIM_FORBIDDEN,   [RULE_AMBIGUOUS] = CLAIM_AMBIGUOUS,
        [RULE_VARIANT] = CLAIM_VARIANT,     [RULE_FALLBACK] = CLAIM_FALLBACK,
        [RULE_EXTENSION] = CLAIM_EXTENSION, [RULE_WRONG] = CLAIM_WRONG,
        [RULE_VALID] = CLAIM_VALID};
    return rule ? (Claim){kinds[rule->kind], AUTHORITY_MANUAL, 0, rule->yields, rule->name,
                          rule->why,         &rule->example}
                : (Claim){0};
}

/* The decoders of one input often ask the same. */
static const Question *same_before(const GArray *questions, size_t index) {
    const Question *question = question_at(questions, index);
    for (const Question *other = question; index-- && (--other)->input == question->input;)
        if (other->text == question->text && other->length == question->length)
            return other;
    return NULL;
}

static void ask_rules(const void *source, const GArray *questions,
                      GStringChunk *store G_GNUC_UNUSED) {
    for (size_t i = 0; i < questions->len; i++) {
        const Question *question = question_at(questions, i);
        const Question *same = same_before(questions, i);
        Bytes instruction = bytes_cut(&question->input->bytes, question->length);
        *question->claim = same ? *same->claim
                                : claim_of_rule(isa_rule_after(source, question->text, &instruction,
                                                               &question->input->after));
    }
}

Oracle oracle_of_rules(const Isa *isa) {
    return (Oracle){ask_rules, isa};
}

static void ask_processor(const void *source, const GArray *questions,
                          GStringChunk *store G_GNUC_UNUSED) {
    g_autofree Bytes *inputs = g_new(Bytes, questions->len);
    for (size_t i = 0; i < questions->len; i++)
        inputs[i] = question_at(questions, i)->input->bytes;
    g_auto(Answers) answers = {0};
    Link *link = link_open(source, PROCESSOR_TIMEOUT_SECONDS);
    link_decode(link, inputs, questions->len, &answers);
    link_close(link);
    for (size_t i = 0; i < questions->len; i++) {
        const Answer *reply = &answers.at[i];
        Claim *claim = question_at(questions, i)->claim;
        *claim = (Claim){CLAIM_NONE, AUTHORITY_EXECUTION, (uint8_t)reply->length,
                         .name = "this processor"};
        if (reply->length && g_str_equal(reply->text, CPU_REPLY_RUNS))
            claim->kind = CLAIM_RUNS;
        else if (reply->length && g_str_equal(reply->text, CPU_REPLY_UNDEFINED))
            claim->kind = CLAIM_TRAPS;
    }
}

Oracle oracle_of_processor(const Decoder *worker) {
    return (Oracle){ask_processor, worker->command ? worker : NULL};
}
