#include "evidence/details.h"

#include "details/access.h"
#include "details/operands.h"
#include "details/values.h"
#include "evidence/extension_of.h"

typedef struct {
    Judge *judge;
    const JudgedBatch *judged;
    DetailBatch *batch;
} Gathering;

static DecoderDetails *details_at(const Gathering *gathering, size_t index, size_t decoder) {
    return &gathering->batch->of[index * gathering->judged->decoders + decoder];
}

static Verdict verdict_at(const JudgedBatch *judged, size_t index, size_t decoder) {
    return ruling_verdict(&judged_rulings(judged, index)[decoder]);
}

static void note_failure(const Gathering *gathering, const Answer *answer, DecoderDetails *own) {
    g_autofree char *reason = g_strconcat("when it was asked for details, ", answer->text, NULL);
    own->first = gathering->batch->faults->len;
    own->count = 1;
    own->is_blamed = true;
    fault_add(&(Review){.faults = gathering->batch->faults, .strings = gathering->batch->strings},
              ASPECT_OPERANDS, SHOULD_BE_PRESENT, span_of("details"),
              answer->kind == ANSWER_HUNG ? "hangs" : "crashes", reason)
        ->pattern = PATTERN_FAILURE;
}

static void ask_decoder(const Gathering *gathering, size_t decoder) {
    const JudgedBatch *judged = gathering->judged;
    g_autoptr(GArray) inputs = input_array_new();
    for (size_t i = 0; i < judged->count; i++)
        if (has_decoder(judged->evidence[i].readers, decoder))
            input_append(inputs, judged->evidence[i].input);
    g_auto(Answers) answers = {0};
    worker_set_ask_details(&gathering->judge->workers, decoder, inputs, &answers);
    for (size_t i = 0, next = 0; i < judged->count; i++) {
        if (!has_decoder(judged->evidence[i].readers, decoder))
            continue;
        const Answer *answer = &answers.at[next++];
        DecoderDetails *own = details_at(gathering, i, decoder);
        if (answer_is_failure(answer))
            note_failure(gathering, answer, own);
        else if (answer->length)
            own->line = g_string_chunk_insert(gathering->batch->strings, answer->text);
    }
}

/* The right readers of the reference's length that nothing calls unpredictable. */
static DecoderSet trusted_readers(const JudgedBatch *judged, size_t index) {
    const Evidence *evidence = &judged->evidence[index];
    DecoderSet right = judged_correct_readers(judged, index);
    if (!right || evidence->marking || evidence_claiming(evidence, right, CLAIM_UNPREDICTABLE))
        return 0;
    unsigned length = evidence->of[evidence_best_reader(evidence, right)].answer.length;
    FOR_EACH_DECODER (d, right) {
        right &= evidence->of[d].answer.length == length ? right : ~only_decoder(d);
    }
    return right;
}

/* Texts may be in dispute only because they have no common way to write a target. */
static DecoderSet readers_without_notation(const Setup *setup, const JudgedBatch *judged,
                                           size_t index) {
    const Evidence *evidence = &judged->evidence[index];
    DecoderSet readers = 0;
    FOR_EACH_DECODER (d, evidence->readers) {
        const DecoderEvidence *own = &evidence->of[d];
        if (judged_rulings(judged, index)[d].ground == GROUND_AMBIGUOUS &&
            is_dispute_of_notation(setup->details, own->claims[ORACLE_RULES].name))
            readers |= only_decoder(d);
    }
    return readers;
}

/* A wrong text does not keep its decoder's details from being judged, but gives them no voice. */
static DecoderSet take_claims(const Gathering *gathering, size_t index, DecoderSet trusted,
                              DetailCase *known) {
    const Evidence *evidence = &gathering->judged->evidence[index];
    DecoderSet judged = 0;
    FOR_EACH_DECODER (d, evidence->readers) {
        const char *line = details_at(gathering, index, d)->line;
        if (!line || (!has_decoder(trusted, d) &&
                      verdict_at(gathering->judged, index, d) != VERDICT_WRONG_TEXT))
            continue;
        judged |= only_decoder(d);
        claims_parse(detail_rules_units(known->rules), line, &known->claims[d]);
        if (g_strcmp0(decoder_setting(&known->roster->at[d], "targets"), "offsets") == 0)
            known->claims[d].target += evidence->input.address;
    }
    known->voices = judged & trusted;
    return judged & gathering->judge->setup->under_test;
}

/* Execution can only confirm a size on which several decoders agree. */
static bool is_size_open(const DetailCase *known, DecoderSet judged) {
    unsigned size = 0;
    size_t agreeing = 0;
    FOR_EACH_DECODER (d, judged | known->voices) {
        unsigned own = known->claims[d].size;
        if (own && size && own != size)
            return true;
        size = own ? own : size;
        agreeing += own != 0;
    }
    return agreeing == 1;
}

/* Whether decoders of several families give details, and all give the same. */
static bool is_settled(const DetailCase *known, DecoderSet judged) {
    const Claims *first = &known->claims[first_decoder(judged)];
    const char *family = NULL;
    bool has_two = false;
    FOR_EACH_DECODER (d, judged | known->voices) {
        const Claims *claims = &known->claims[d];
        for (Aspect aspect = 0; aspect <= ASPECT_FLOW; aspect++)
            if (has_units(units_without(
                    units_or(units_without(claims->items[aspect], first->items[aspect]),
                             units_without(first->items[aspect], claims->items[aspect])),
                    known->conventions.ignored[aspect])))
                return false;
        const char *own = known->roster->at[d].family;
        has_two |= family && !g_str_equal(family, own);
        family = own;
    }
    return has_two;
}

static void execute(Judge *judge, const DetailCase *known, DecoderSet judged, Bytes instruction,
                    Effects *effects) {
    UnitSet likely = {{0}};
    UnitSet agreed;
    memset(&agreed, UINT8_MAX, sizeof agreed);
    FOR_EACH_DECODER (d, judged | known->voices) {
        const Claims *claims = &known->claims[d];
        likely = units_or(likely, claims->items[ASPECT_READS]);
        if (has_aspect(claims->provided, ASPECT_READS))
            agreed = units_and(agreed, claims->items[ASPECT_READS]);
    }
    executor_observe(
        judge->executor, &instruction,
        &(Hints){likely, agreed, is_size_open(known, judged), is_settled(known, judged)}, effects);
}

static void find_faults(const Gathering *gathering, size_t index, const DetailCase *known,
                        size_t decoder) {
    const Evidence *evidence = &gathering->judged->evidence[index];
    GArray *faults = gathering->batch->faults;
    DecoderDetails *own = details_at(gathering, index, decoder);
    Shown shown;
    shown_parse(known->isa, detail_rules_units(known->rules),
                answer_as_given(&evidence->of[decoder].answer), &shown);
    Review review = {known, decoder, &shown, faults, gathering->batch->strings};
    own->first = faults->len;
    find_range_faults(&review);
    /* What a context changes, no two libraries tell alike. */
    if (!evidence->input.after.size) {
        find_access_faults(&review);
        find_size_and_flow_faults(&review);
        find_target_fault(&review);
    }
    if (verdict_at(gathering->judged, index, decoder) == VERDICT_CORRECT)
        find_operand_faults(&review);
    own->count = faults->len - own->first;
    own->is_blamed = false;
    for (size_t i = 0; i < own->count; i++)
        own->is_blamed |= !details_fault(gathering->batch, own, i)->is_doubt;
}

/* An emulator does as it likes with an encoding that no assembler produces. An assembler may only
 * prefer a shorter one, though. */
static bool may_run(const Setup *setup, const Evidence *evidence, const DecoderEvidence *reference,
                    const Conventions *conventions) {
    bool is_regular =
        round_trips(reference) ||
        (reference->reassembled.size && reference->reassembled.size < reference->answer.length);
    return setup->platform && !conventions->is_not_run && !evidence->input.after.size &&
           (setup->platform->is_native || is_regular);
}

static void judge_input(const Gathering *gathering, size_t index) {
    const Setup *setup = gathering->judge->setup;
    const Evidence *evidence = &gathering->judged->evidence[index];
    DecoderSet unwritten = readers_without_notation(setup, gathering->judged, index);
    DecoderSet trusted = unwritten ? unwritten : trusted_readers(gathering->judged, index);
    Effects effects = {EXECUTION_NONE};
    DetailCase known = {setup->isa,          setup->details,
                        &setup->roster,      setup_runner(setup),
                        .effects = &effects, .address = evidence->input.address};
    DecoderSet judged = trusted ? take_claims(gathering, index, trusted, &known) : 0;
    if (!judged)
        return;
    const DecoderEvidence *reference = &evidence->of[evidence_best_reader(evidence, trusted)];
    /* An older decoder may lack the name that a convention matches, as with `msr svcr`. */
    FOR_EACH_DECODER (d, trusted) {
        conventions_add(setup->details, evidence->of[d].normal, &known.conventions);
    }
    int64_t offset = 0;
    known.has_target = text_target_offset(reference->normal, &offset);
    known.target = known.address + (uint64_t)offset;
    bool enters_itself = known.has_target && offset >= 0 && offset < reference->answer.length;
    if (!enters_itself && may_run(setup, evidence, reference, &known.conventions))
        execute(gathering->judge, &known, judged,
                bytes_cut(&evidence->input.bytes, reference->answer.length), &effects);
    known.has_target &= !unwritten;
    FOR_EACH_DECODER (d, judged) {
        find_faults(gathering, index, &known, d);
    }
}

static void name_extensions(const Gathering *gathering, size_t decoder) {
    const JudgedBatch *judged = gathering->judged;
    g_autoptr(GArray) inputs = input_array_new();
    g_autoptr(GPtrArray) named = g_ptr_array_new();
    g_auto(Answers) answers = {0};
    answers_reset(&answers, judged->count);
    for (size_t i = 0; i < judged->count; i++) {
        DecoderDetails *own = details_at(gathering, i, decoder);
        if (!own->is_blamed)
            continue;
        answers.at[inputs->len] = judged->evidence[i].of[decoder].answer;
        input_append(inputs, judged->evidence[i].input);
        g_ptr_array_add(named, own);
    }
    g_autofree const char **names = extensions_of(gathering->judge, decoder, inputs, &answers);
    for (size_t i = 0; i < named->len; i++)
        ((DecoderDetails *)named->pdata[i])->extension =
            extension_group(gathering->judge->setup->details, names[i]);
}

DetailBatch *details_judge(Judge *judge, const JudgedBatch *judged, const FormerDetails *former) {
    const Setup *setup = judge->setup;
    DetailBatch *batch = g_new(DetailBatch, 1);
    *batch =
        (DetailBatch){g_new0(DecoderDetails, judged->count * judged->decoders + 1),
                      g_array_new(FALSE, FALSE, sizeof(DetailFault)), g_string_chunk_new(1 << 16)};
    Gathering gathering = {judge, judged, batch};
    for (size_t d = 0; d < judged->decoders; d++)
        if (setup->roster.at[d].gives_details && (!former || d != former->decoder))
            ask_decoder(&gathering, d);
    for (size_t i = 0; i < judged->count; i++) {
        if (former)
            details_at(&gathering, i, former->decoder)->line = former->lines[i];
        judge_input(&gathering, i);
    }
    FOR_EACH_DECODER (d, former ? 0 : setup->under_test) {
        name_extensions(&gathering, d);
    }
    return batch;
}
