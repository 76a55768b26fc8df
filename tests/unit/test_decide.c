/* The verdicts as a pure function: each row gives the evidence and the ground expected for every
 * decoder. No decoder or assembler runs. */
#include "unit.h"

#include "verdict/decide.h"

/* The first two families have an assembler each. STRICT checks more than the assemblers do. */
typedef enum { NOBODY, GNU, LLVM, STRICT, OTHER } Family;

enum { A = 1, B = 2, C = 4, INPUT_SIZE = 4, MOST = 4 };

typedef struct {
    Family family;
    Ground expected;
    char text; /* equal letters are equal texts; 0 for a rejection */
    Trip trips[ASSEMBLER_KINDS];
    unsigned length; /* 0 for the whole input */
    DecoderSet told_by;
    DecoderSet doubted_by;
    DecoderSet rebuilt_accepted_by;
    AcquaintanceKind acquaintance;
    AnswerKind failure;
    const IsaRule *rule;
    bool lone_prefix;
    bool may_join;
} Party;

typedef struct {
    const char *name;
    Party parties[MOST];
    CpuFinding cpu;
    bool spare_bits_count;
} Row;

#define READS(family, ground, text, gnu, llvm, ...)                                                \
    { family, GROUND_##ground, text, {TRIP_##gnu, TRIP_##llvm}, __VA_ARGS__ }
#define REJECTS(family, ground, knowledge)                                                         \
    { family, GROUND_##ground, .acquaintance = (knowledge) }
#define KNOWS KNOWS_INSTRUCTION

static const IsaRule invalid = {.kind = RULE_INVALID};
static const IsaRule ambiguous = {.kind = RULE_AMBIGUOUS};
static const IsaRule variant = {.kind = RULE_VARIANT};
static const IsaRule fallback = {.kind = RULE_FALLBACK};

// clang-format off
static const Row rows[] = {
    {"all reject", {REJECTS(GNU, NOBODY_READS, 0), REJECTS(LLVM, NOBODY_READS, 0)}},
    {"a crash and a hang", {{GNU, GROUND_CRASHED, .failure = ANSWER_CRASHED},
        {LLVM, GROUND_HUNG, .failure = ANSWER_HUNG}, READS(OTHER, ROUND_TRIP, 'a', EXACT, EXACT)}},
    {"two aliases", {READS(GNU, ROUND_TRIP, 'a', EXACT, EXACT), READS(LLVM, ROUND_TRIP, 'b', EXACT, EXACT)}},
    {"another encoding that nobody tells apart",
        {READS(GNU, EQUIVALENT, 'a', OTHER, OTHER), READS(LLVM, ROUND_TRIP, 'b', EXACT, EXACT)}},
    {"a lost operand, although the majority loses it",
        {READS(GNU, ROUND_TRIP, 'a', EXACT, EXACT), READS(LLVM, TEXT_OF_OTHER_BYTES, 'b', OTHER, OTHER, .told_by = A),
         READS(STRICT, TEXT_OF_OTHER_BYTES, 'b', OTHER, OTHER, .told_by = A)}},
    {"a text that no assembler takes",
        {READS(GNU, EQUIVALENT, 'a', OTHER, OTHER, .told_by = B), READS(LLVM, TEXT_REFUSED, 'b', REFUSED, REFUSED)}},
    {"nonsense that one assembler takes",
        {READS(GNU, EQUIVALENT, 'a', OTHER, OTHER, .told_by = C), READS(LLVM, EQUIVALENT, 'a', OTHER, OTHER, .told_by = C),
         READS(LLVM, TEXT_REFUSED, 'b', REFUSED, EXACT)}},
    {"a text that is newer than both assemblers",
        {READS(GNU, ROUND_TRIP, 'a', EXACT, EXACT), READS(STRICT, UNASSEMBLED, 'b', LACKED, LACKED)}},
    {"a refusal while the decoder's own assembler is absent",
        {READS(GNU, ROUND_TRIP, 'a', EXACT, NOT_ASKED), READS(LLVM, UNASSEMBLED, 'b', REFUSED, NOT_ASKED)}},
    {"a unanimous text that both assemblers refuse",
        {READS(GNU, UNASSEMBLED, 'a', REFUSED, REFUSED), READS(LLVM, UNASSEMBLED, 'a', REFUSED, REFUSED)}},
    {"one family's text that both assemblers refuse",
        {READS(LLVM, TEXT_REFUSED_ALONE, 'a', REFUSED, REFUSED), READS(LLVM, TEXT_REFUSED_ALONE, 'a', REFUSED, REFUSED)}},
    {"a unanimous text that no assembler knows",
        {READS(GNU, UNCONTRADICTED, 'a', LACKED, LACKED), READS(STRICT, UNCONTRADICTED, 'a', LACKED, LACKED)}},
    {"a unanimous text that breaks a rule",
        {READS(GNU, FORBIDDEN, 'a', FORBIDDEN, EXACT), READS(LLVM, FORBIDDEN, 'a', FORBIDDEN, EXACT)}},
    {"a reader that hides what is forbidden",
        {READS(GNU, FORBIDDEN, 'a', EXACT, EXACT, .rule = &invalid), READS(LLVM, FORBIDDEN, 'b', OTHER, OTHER, .told_by = A),
         REJECTS(STRICT, RIGHT_REJECTION, KNOWS)}},
    {"a forbidden text for a valid encoding",
        {READS(GNU, ROUND_TRIP, 'a', EXACT, EXACT), READS(LLVM, TEXT_REFUSED, 'b', FORBIDDEN, OTHER)}},
    {"a standoff of one family against one",
        {READS(GNU, TEXTS_UNDECIDED, 'a', OTHER, OTHER, .told_by = B | C), READS(LLVM, TEXTS_UNDECIDED, 'b', OTHER, OTHER, .told_by = A),
         READS(LLVM, TEXTS_UNDECIDED, 'b', OTHER, OTHER, .told_by = A)}},
    {"one family's word against an objection that is unproven",
        {READS(LLVM, TEXTS_UNDECIDED, 'a', OTHER, OTHER, .doubted_by = B), READS(STRICT, TEXTS_UNDECIDED, 'b', OTHER, OTHER, .told_by = A)}},
    {"two families' word against an objection that is unproven",
        {READS(GNU, EQUIVALENT, 'a', OTHER, OTHER, .doubted_by = C), READS(LLVM, EQUIVALENT, 'a', OTHER, OTHER, .doubted_by = C),
         READS(STRICT, TEXT_OF_OTHER_BYTES, 'b', OTHER, OTHER, .told_by = A | B)}},
    {"a standoff in which a relative takes the other side",
        {READS(GNU, EQUIVALENT, 'a', OTHER, OTHER, .told_by = C), READS(LLVM, EQUIVALENT, 'a', OTHER, OTHER, .told_by = C),
         READS(LLVM, TEXT_OF_OTHER_BYTES, 'b', OTHER, OTHER, .told_by = A | B)}},
    {"two families do not outvote a strict decoder",
        {READS(GNU, TEXTS_UNDECIDED, 'a', OTHER, OTHER, .told_by = C), READS(LLVM, TEXTS_UNDECIDED, 'a', OTHER, OTHER, .told_by = C),
         READS(STRICT, TEXTS_UNDECIDED, 'b', OTHER, OTHER, .told_by = A | B)}},
    {"each family's assembler backs its own decoder",
        {READS(GNU, ROUND_TRIP, 'a', EXACT, OTHER), READS(LLVM, TEXTS_UNDECIDED, 'b', OTHER, EXACT, .told_by = A | B)}},
    {"too short", {READS(GNU, ROUND_TRIP, 'a', EXACT, EXACT), READS(LLVM, LENGTH_DIFFERS, 'b', REFUSED, REFUSED, .length = 2)}},
    {"two lengths that both round trip",
        {READS(GNU, LENGTHS_UNDECIDED, 'a', EXACT, EXACT), READS(LLVM, LENGTHS_UNDECIDED, 'b', EXACT, EXACT, .length = 2)}},
    {"two instructions joined by convention",
        {READS(GNU, ROUND_TRIP, 'a', EXACT, EXACT), READS(LLVM, ROUND_TRIP, 'b', EXACT, EXACT, .length = 1, .may_join = true)}},
    {"longer than the input", {READS(LLVM, TRUNCATED, 'a', OTHER, OTHER, .length = 5), REJECTS(GNU, RIGHT_REJECTION, KNOWS)}},
    {"a length that no instruction has",
        {READS(LLVM, IMPOSSIBLE_LENGTH, 'a', OTHER, OTHER, .length = 3), REJECTS(GNU, RIGHT_REJECTION, KNOWS)}},
    {"a lone prefix before a valid instruction",
        {{GNU, GROUND_STOPS_AT_PREFIX, .lone_prefix = true, .acquaintance = KNOWS}, READS(LLVM, EQUIVALENT, 'a', OTHER, OTHER)}},
    {"a lone prefix does not get a rejecter blamed",
        {{GNU, GROUND_NOBODY_READS, .lone_prefix = true}, REJECTS(STRICT, NOBODY_READS, 0)}},
    {"an instruction and an extension that a decoder lacks",
        {READS(LLVM, ROUND_TRIP, 'a', LACKED, EXACT), REJECTS(GNU, LACKS_INSTRUCTION, LACKS_INSTRUCTION),
         REJECTS(LLVM, LACKS_EXTENSION, LACKS_EXTENSION)}},
    {"a rejection of what both assemblers produce",
        {READS(GNU, ROUND_TRIP, 'a', EXACT, EXACT), REJECTS(LLVM, REJECTS_ASSEMBLED, KNOWS)}},
    {"a rejection of what only one family produces",
        {READS(LLVM, ONE_FAMILY, 'a', REFUSED, EXACT), READS(LLVM, ONE_FAMILY, 'a', REFUSED, EXACT), REJECTS(GNU, ONE_FAMILY, KNOWS)}},
    {"a lone strict rejecter",
        {READS(GNU, STRICT_REJECTION, 'a', EXACT, EXACT), READS(LLVM, STRICT_REJECTION, 'a', EXACT, EXACT),
         REJECTS(STRICT, STRICT_REJECTION, KNOWS)}},
    {"an unpredictable encoding",
        {READS(GNU, UNPREDICTABLE, 'a', DOUBTED, DOUBTED), REJECTS(LLVM, UNPREDICTABLE, KNOWS)}},
    {"ignored bits, one family against one",
        {READS(GNU, NOT_CANONICAL, 'a', OTHER, OTHER, .rebuilt_accepted_by = A | B), REJECTS(LLVM, NOT_CANONICAL, KNOWS)}},
    {"ignored bits, rejected against a relative and another family",
        {READS(GNU, EQUIVALENT, 'a', OTHER, OTHER, .rebuilt_accepted_by = A | B | C),
         READS(LLVM, EQUIVALENT, 'a', OTHER, OTHER, .rebuilt_accepted_by = A | B | C), REJECTS(LLVM, REJECTS_ALONE, KNOWS)}},
    {"the same where the ISA makes stray bits invalid",
        {READS(GNU, NOT_CANONICAL, 'a', OTHER, OTHER, .rebuilt_accepted_by = A | B | C),
         READS(LLVM, NOT_CANONICAL, 'a', OTHER, OTHER, .rebuilt_accepted_by = A | B | C), REJECTS(LLVM, NOT_CANONICAL, KNOWS)},
        .spare_bits_count = true},
    {"ignored bits, accepted against a strict decoder and a third family",
        {READS(GNU, ACCEPTS_ALONE, 'a', OTHER, OTHER, .rebuilt_accepted_by = A | B | C),
         REJECTS(LLVM, RIGHT_REJECTION, KNOWS), REJECTS(STRICT, RIGHT_REJECTION, KNOWS)}},
    {"a strict decoder may accept alone",
        {READS(STRICT, NOT_CANONICAL, 'a', OTHER, OTHER, .rebuilt_accepted_by = A | B | C),
         REJECTS(LLVM, NOT_CANONICAL, KNOWS), REJECTS(GNU, NOT_CANONICAL, KNOWS)}},
    {"a form that its own assembler refuses and others reject",
        {READS(GNU, NOBODY_ASSEMBLES, 'a', REFUSED, REFUSED), REJECTS(LLVM, RIGHT_REJECTION, KNOWS)}},
    {"the processor runs it",
        {READS(STRICT, EQUIVALENT, 'a', OTHER, OTHER, .rebuilt_accepted_by = A | B), REJECTS(GNU, RUNS_ON_CPU, KNOWS)}, CPU_RUNS},
    {"the processor takes another length",
        {READS(GNU, ROUND_TRIP, 'a', EXACT, EXACT), READS(LLVM, LENGTH_ON_CPU, 'b', EXACT, EXACT, .length = 2)}, CPU_RUNS},
    {"the processor refuses it",
        {READS(GNU, REFUSED_BY_CPU, 'a', OTHER, OTHER), REJECTS(LLVM, RIGHT_REJECTION, KNOWS)}, CPU_REFUSES},
    {"another variant's instruction",
        {READS(GNU, OTHER_VARIANT, 'a', EXACT, LACKED, .rule = &variant), READS(LLVM, ROUND_TRIP, 'b', EXACT, EXACT)}},
    {"the meaning without an extension",
        {READS(GNU, ROUND_TRIP, 'a', EXACT, EXACT), READS(LLVM, OTHER_VARIANT, 'b', OTHER, OTHER, .told_by = A, .rule = &fallback)}},
    {"processors differ",
        {READS(GNU, AMBIGUOUS, 'a', EXACT, EXACT, .rule = &ambiguous), READS(LLVM, AMBIGUOUS, 'b', OTHER, OTHER, .length = 2)}},
    {"a text that leaves out what the ISA leaves open",
        {READS(GNU, AMBIGUOUS, 'a', OTHER, OTHER, .told_by = B, .rule = &ambiguous), READS(LLVM, ROUND_TRIP, 'b', EXACT, EXACT)}},
    {"processors differ, but the decoders do not",
        {READS(GNU, ROUND_TRIP, 'a', EXACT, EXACT, .rule = &ambiguous), READS(LLVM, ROUND_TRIP, 'a', EXACT, EXACT, .rule = &ambiguous)}},
};
// clang-format on

static const Bytes input = {INPUT_SIZE, {1, 2, 3, 4}};

static unsigned length_of(const Party *party) {
    return party->length ? party->length : INPUT_SIZE;
}

static DecoderEvidence decoder_evidence_of(const Row *row, size_t index, size_t count) {
    const Party *party = &row->parties[index];
    DecoderEvidence own = {.answer.kind = party->failure,
                           .lone_prefix = party->lone_prefix,
                           .may_join = party->may_join,
                           .rule = party->rule,
                           .trips = {party->trips[0], party->trips[1]},
                           .tell_rebuilt = party->told_by,
                           .doubt_rebuilt = party->doubted_by,
                           .accept_rebuilt = party->rebuilt_accepted_by,
                           .acquaintance.kind = party->acquaintance};
    if (party->text || party->lone_prefix)
        own.answer = (Answer){"", party->text ? length_of(party) : 1, ANSWER_DECODED};
    own.normal = party->text ? &party->text : NULL;
    for (size_t kind = ASSEMBLER_KINDS; kind-- > 0;)
        if (party->trips[kind] == TRIP_EXACT || party->trips[kind] == TRIP_OTHER)
            own.rebuilt = party->trips[kind] == TRIP_EXACT ? bytes_cut(&input, length_of(party))
                                                           : (Bytes){1, {(uint8_t)party->text}};
    for (size_t other = 0; party->text && other < count; other++)
        if (row->parties[other].text == party->text &&
            length_of(&row->parties[other]) == length_of(party))
            own.agreeing |= only_decoder(other);
    return own;
}

static Witnesses witnesses_of(const Row *row) {
    Witnesses witnesses = {.lengths = 1 << 1 | 1 << 2 | 1 << 4 | 1 << 5,
                           .spare_bits_count = row->spare_bits_count};
    while (witnesses.decoders < MOST && row->parties[witnesses.decoders].family)
        witnesses.decoders++;
    DecoderSet members[OTHER + 1] = {0};
    for (size_t d = 0; d < witnesses.decoders; d++)
        members[row->parties[d].family] |= only_decoder(d);
    for (size_t d = 0; d < witnesses.decoders; d++)
        witnesses.kin[d] = members[row->parties[d].family];
    witnesses.assembler_kin[ASSEMBLER_GNU] = members[GNU];
    witnesses.assembler_kin[ASSEMBLER_LLVM] = members[LLVM];
    witnesses.strict = members[STRICT];
    return witnesses;
}

static const char *const ground_names[] = {
#define X(name, verdict, reason) #name,
    GROUNDS(X)
#undef X
};

TEST(each_row_gets_its_rulings) {
    unsigned wrong = 0;
    for (const Row *row = rows; row < rows + G_N_ELEMENTS(rows); row++) {
        Witnesses witnesses = witnesses_of(row);
        DecoderEvidence decoder_evidence[MOST];
        for (size_t d = 0; d < witnesses.decoders; d++)
            decoder_evidence[d] = decoder_evidence_of(row, d, witnesses.decoders);
        Ruling rulings[MOST];
        decide(&witnesses, &(Evidence){input, decoder_evidence, row->cpu, INPUT_SIZE}, rulings);
        for (size_t d = 0; d < witnesses.decoders; d++) {
            if (rulings[d].ground == row->parties[d].expected)
                continue;
            print_error("%s: decoder %zu gets %s, not %s\n", row->name, d,
                        ground_names[rulings[d].ground], ground_names[row->parties[d].expected]);
            wrong++;
        }
    }
    assert_int_equal(wrong, 0);
}

RUN_TESTS(cmocka_unit_test(each_row_gets_its_rulings))
