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
    ClaimKind by_assembler[2];
    unsigned length; /* 0 for the whole input */
    DecoderSet told_by;
    DecoderSet doubted_by;
    DecoderSet accepted_by;
    SupportKind support;
    AnswerKind failure;
    ClaimKind rule;
    bool lone_prefix;
    bool may_join;
    bool marks;       /* it calls the instruction unpredictable */
    bool is_unproven; /* of its support */
    bool discerns;
    int release;   /* 1 if it is that of its family's assembler, 2 if it is later */
    uint8_t keeps; /* how many of the input's bytes its other bytes have */
} Party;

typedef struct {
    const char *name;
    Party parties[MOST];
    ClaimKind execution;
    bool spare_bits_count;
} Row;

#define READS(family, ground, text, gnu, llvm, ...)                                                \
    { family, GROUND_##ground, text, {CLAIM_##gnu, CLAIM_##llvm}, __VA_ARGS__ }
#define REJECTS(family, ground, knowledge)                                                         \
    { family, GROUND_##ground, .support = (knowledge) }
#define KNOWS KNOWS_INSTRUCTION

// clang-format off
static const Row rows[] = {
    {"all reject", {REJECTS(GNU, NOBODY_READS, 0), REJECTS(LLVM, NOBODY_READS, 0)}},
    {"a crash and a hang", {{GNU, GROUND_CRASHED, .failure = ANSWER_CRASHED},
        {LLVM, GROUND_HUNG, .failure = ANSWER_HUNG}, READS(OTHER, ROUND_TRIP, 'a', SAME_BYTES, SAME_BYTES)}},
    {"a decoder that cannot be told the address",
        {{GNU, GROUND_NOT_ASKED, .failure = ANSWER_NOT_ASKED}, READS(LLVM, ROUND_TRIP, 'a', SAME_BYTES, SAME_BYTES)}},
    {"a rejection of a text that is itself in doubt",
        {READS(GNU, UNASSEMBLED, 'a', UNKNOWN, UNKNOWN), REJECTS(LLVM, READERS_UNDECIDED, KNOWS)}},
    {"two aliases", {READS(GNU, ROUND_TRIP, 'a', SAME_BYTES, SAME_BYTES), READS(LLVM, ROUND_TRIP, 'b', SAME_BYTES, SAME_BYTES)}},
    {"another encoding that nobody tells apart",
        {READS(GNU, EQUIVALENT, 'a', OTHER_BYTES, OTHER_BYTES), READS(LLVM, ROUND_TRIP, 'b', SAME_BYTES, SAME_BYTES)}},
    {"a lost operand, although the majority loses it",
        {READS(GNU, ROUND_TRIP, 'a', SAME_BYTES, SAME_BYTES), READS(LLVM, TEXT_OF_OTHER_BYTES, 'b', OTHER_BYTES, OTHER_BYTES, .told_by = A),
         READS(STRICT, TEXT_OF_OTHER_BYTES, 'b', OTHER_BYTES, OTHER_BYTES, .told_by = A)}},
    {"two families against one that only its own assembler backs",
        {READS(LLVM, TEXTS_UNDECIDED, 'a', UNKNOWN, SAME_BYTES), READS(GNU, TEXTS_UNDECIDED, 'b', UNKNOWN, OTHER_BYTES, .told_by = A),
         READS(STRICT, TEXTS_UNDECIDED, 'b', UNKNOWN, OTHER_BYTES, .told_by = A)}},
    {"one family against such a one",
        {READS(LLVM, ROUND_TRIP, 'a', UNKNOWN, SAME_BYTES), READS(GNU, TEXT_OF_OTHER_BYTES, 'b', UNKNOWN, OTHER_BYTES, .told_by = A)}},
    {"a text that no assembler takes",
        {READS(GNU, EQUIVALENT, 'a', OTHER_BYTES, OTHER_BYTES, .told_by = B), READS(LLVM, TEXT_REFUSED, 'b', REFUSED, REFUSED)}},
    {"nonsense that one assembler takes",
        {READS(GNU, EQUIVALENT, 'a', OTHER_BYTES, OTHER_BYTES, .told_by = C), READS(LLVM, EQUIVALENT, 'a', OTHER_BYTES, OTHER_BYTES, .told_by = C),
         READS(LLVM, TEXT_REFUSED, 'b', REFUSED, SAME_BYTES)}},
    {"a text that is newer than both assemblers",
        {READS(GNU, ROUND_TRIP, 'a', SAME_BYTES, SAME_BYTES), READS(STRICT, UNASSEMBLED, 'b', UNKNOWN, UNKNOWN)}},
    {"a refusal while the decoder's own assembler is absent",
        {READS(GNU, ROUND_TRIP, 'a', SAME_BYTES, NONE), READS(LLVM, UNASSEMBLED, 'b', REFUSED, NONE)}},
    {"a unanimous text that both assemblers refuse",
        {READS(GNU, UNASSEMBLED, 'a', REFUSED, REFUSED), READS(LLVM, UNASSEMBLED, 'a', REFUSED, REFUSED)}},
    {"one family's text that both assemblers refuse",
        {READS(LLVM, TEXT_REFUSED_ALONE, 'a', REFUSED, REFUSED), READS(LLVM, TEXT_REFUSED_ALONE, 'a', REFUSED, REFUSED)}},
    {"a unanimous text that no assembler knows",
        {READS(GNU, UNCONTRADICTED, 'a', UNKNOWN, UNKNOWN), READS(STRICT, UNCONTRADICTED, 'a', UNKNOWN, UNKNOWN)}},
    {"a unanimous text that breaks a rule",
        {READS(GNU, FORBIDDEN, 'a', FORBIDDEN, SAME_BYTES), READS(LLVM, FORBIDDEN, 'a', FORBIDDEN, SAME_BYTES)}},
    {"a reader that hides what is forbidden",
        {READS(GNU, FORBIDDEN, 'a', SAME_BYTES, SAME_BYTES, .rule = CLAIM_FORBIDDEN), READS(LLVM, FORBIDDEN, 'b', OTHER_BYTES, OTHER_BYTES, .told_by = A),
         REJECTS(STRICT, RIGHT_REJECTION, KNOWS)}},
    {"a forbidden text for a valid encoding",
        {READS(GNU, ROUND_TRIP, 'a', SAME_BYTES, SAME_BYTES), READS(LLVM, TEXT_REFUSED, 'b', FORBIDDEN, OTHER_BYTES)}},
    {"a standoff of one family against one",
        {READS(GNU, TEXTS_UNDECIDED, 'a', OTHER_BYTES, OTHER_BYTES, .told_by = B | C), READS(LLVM, TEXTS_UNDECIDED, 'b', OTHER_BYTES, OTHER_BYTES, .told_by = A),
         READS(LLVM, TEXTS_UNDECIDED, 'b', OTHER_BYTES, OTHER_BYTES, .told_by = A)}},
    {"one family's word against an objection that is unproven",
        {READS(LLVM, TEXTS_UNDECIDED, 'a', OTHER_BYTES, OTHER_BYTES, .doubted_by = B), READS(STRICT, TEXTS_UNDECIDED, 'b', OTHER_BYTES, OTHER_BYTES, .told_by = A)}},
    {"two families' word against an objection that is unproven",
        {READS(GNU, EQUIVALENT, 'a', OTHER_BYTES, OTHER_BYTES, .doubted_by = C), READS(LLVM, EQUIVALENT, 'a', OTHER_BYTES, OTHER_BYTES, .doubted_by = C),
         READS(STRICT, TEXT_OF_OTHER_BYTES, 'b', OTHER_BYTES, OTHER_BYTES, .told_by = A | B)}},
    {"a standoff in which a relative takes the other side",
        {READS(GNU, EQUIVALENT, 'a', OTHER_BYTES, OTHER_BYTES, .told_by = C), READS(LLVM, EQUIVALENT, 'a', OTHER_BYTES, OTHER_BYTES, .told_by = C),
         READS(LLVM, TEXT_OF_OTHER_BYTES, 'b', OTHER_BYTES, OTHER_BYTES, .told_by = A | B)}},
    {"two families do not outvote a strict decoder",
        {READS(GNU, TEXTS_UNDECIDED, 'a', OTHER_BYTES, OTHER_BYTES, .told_by = C), READS(LLVM, TEXTS_UNDECIDED, 'a', OTHER_BYTES, OTHER_BYTES, .told_by = C),
         READS(STRICT, TEXTS_UNDECIDED, 'b', OTHER_BYTES, OTHER_BYTES, .told_by = A | B)}},
    {"each family's assembler backs its own decoder",
        {READS(GNU, ROUND_TRIP, 'a', SAME_BYTES, OTHER_BYTES), READS(LLVM, TEXTS_UNDECIDED, 'b', OTHER_BYTES, SAME_BYTES, .told_by = A | B)}},
    {"too short", {READS(GNU, ROUND_TRIP, 'a', SAME_BYTES, SAME_BYTES), READS(LLVM, LENGTH_DIFFERS, 'b', REFUSED, REFUSED, .length = 2)}},
    {"two lengths that both round trip",
        {READS(GNU, LENGTHS_UNDECIDED, 'a', SAME_BYTES, SAME_BYTES), READS(LLVM, LENGTHS_UNDECIDED, 'b', SAME_BYTES, SAME_BYTES, .length = 2)}},
    {"two instructions joined by convention",
        {READS(GNU, ROUND_TRIP, 'a', SAME_BYTES, SAME_BYTES), READS(LLVM, ROUND_TRIP, 'b', SAME_BYTES, SAME_BYTES, .length = 1, .may_join = true)}},
    {"longer than the input", {READS(LLVM, TRUNCATED, 'a', OTHER_BYTES, OTHER_BYTES, .length = 5), REJECTS(GNU, RIGHT_REJECTION, KNOWS)}},
    {"a length that no instruction has",
        {READS(LLVM, IMPOSSIBLE_LENGTH, 'a', OTHER_BYTES, OTHER_BYTES, .length = 3), REJECTS(GNU, RIGHT_REJECTION, KNOWS)}},
    {"a lone prefix before a valid instruction",
        {{GNU, GROUND_STOPS_AT_PREFIX, .lone_prefix = true, .support = KNOWS}, READS(LLVM, EQUIVALENT, 'a', OTHER_BYTES, OTHER_BYTES)}},
    {"a lone prefix does not get a rejecter blamed",
        {{GNU, GROUND_NOBODY_READS, .lone_prefix = true}, REJECTS(STRICT, NOBODY_READS, 0)}},
    {"an instruction and an extension that a decoder lacks",
        {READS(LLVM, ROUND_TRIP, 'a', UNKNOWN, SAME_BYTES), REJECTS(GNU, LACKS_INSTRUCTION, LACKS_INSTRUCTION),
         REJECTS(LLVM, LACKS_EXTENSION, LACKS_EXTENSION)}},
    {"a rejection of what both assemblers produce",
        {READS(GNU, ROUND_TRIP, 'a', SAME_BYTES, SAME_BYTES), REJECTS(LLVM, REJECTS_ASSEMBLED, KNOWS)}},
    {"a rejection of what only one family produces",
        {READS(LLVM, ONE_FAMILY, 'a', REFUSED, SAME_BYTES), READS(LLVM, ONE_FAMILY, 'a', REFUSED, SAME_BYTES), REJECTS(GNU, ONE_FAMILY, KNOWS)}},
    {"a lone strict rejecter",
        {READS(GNU, STRICT_REJECTION, 'a', SAME_BYTES, SAME_BYTES), READS(LLVM, STRICT_REJECTION, 'a', SAME_BYTES, SAME_BYTES),
         REJECTS(STRICT, STRICT_REJECTION, KNOWS)}},
    {"an unpredictable encoding",
        {READS(GNU, UNPREDICTABLE, 'a', UNPREDICTABLE, UNPREDICTABLE), REJECTS(LLVM, UNPREDICTABLE, KNOWS)}},
    {"ignored bits, one family against one",
        {READS(GNU, NOT_CANONICAL, 'a', OTHER_BYTES, OTHER_BYTES, .accepted_by = A | B), REJECTS(LLVM, NOT_CANONICAL, KNOWS)}},
    {"ignored bits, rejected against a relative and another family",
        {READS(GNU, EQUIVALENT, 'a', OTHER_BYTES, OTHER_BYTES, .accepted_by = A | B | C),
         READS(LLVM, EQUIVALENT, 'a', OTHER_BYTES, OTHER_BYTES, .accepted_by = A | B | C), REJECTS(LLVM, REJECTS_ALONE, KNOWS)}},
    {"the same where the ISA makes stray bits invalid",
        {READS(GNU, NOT_CANONICAL, 'a', OTHER_BYTES, OTHER_BYTES, .accepted_by = A | B | C),
         READS(LLVM, NOT_CANONICAL, 'a', OTHER_BYTES, OTHER_BYTES, .accepted_by = A | B | C), REJECTS(LLVM, NOT_CANONICAL, KNOWS)},
        .spare_bits_count = true},
    {"invalid stray bits in a form that is rejected without them too",
        {READS(GNU, NOT_CANONICAL, 'a', OTHER_BYTES, OTHER_BYTES, .accepted_by = A), REJECTS(LLVM, NOT_CANONICAL, KNOWS)},
        .spare_bits_count = true},
    {"ignored bits, accepted against a strict decoder and a third family",
        {READS(GNU, ACCEPTS_ALONE, 'a', OTHER_BYTES, OTHER_BYTES, .accepted_by = A | B | C),
         REJECTS(LLVM, RIGHT_REJECTION, KNOWS), REJECTS(STRICT, RIGHT_REJECTION, KNOWS)}},
    {"a strict decoder may accept alone",
        {READS(STRICT, NOT_CANONICAL, 'a', OTHER_BYTES, OTHER_BYTES, .accepted_by = A | B | C),
         REJECTS(LLVM, NOT_CANONICAL, KNOWS), REJECTS(GNU, NOT_CANONICAL, KNOWS)}},
    {"a form that its own assembler refuses and others reject",
        {READS(GNU, NOBODY_ASSEMBLES, 'a', REFUSED, REFUSED), REJECTS(LLVM, RIGHT_REJECTION, KNOWS)}},
    {"the processor runs it",
        {READS(STRICT, EQUIVALENT, 'a', OTHER_BYTES, OTHER_BYTES, .accepted_by = A | B), REJECTS(GNU, RUNS_ON_CPU, KNOWS)}, CLAIM_RUNS},
    {"the processor takes another length",
        {READS(GNU, ROUND_TRIP, 'a', SAME_BYTES, SAME_BYTES), READS(LLVM, LENGTH_ON_CPU, 'b', SAME_BYTES, SAME_BYTES, .length = 2)}, CLAIM_RUNS},
    {"the processor refuses it",
        {READS(GNU, REFUSED_BY_CPU, 'a', OTHER_BYTES, OTHER_BYTES), REJECTS(LLVM, RIGHT_REJECTION, KNOWS)}, CLAIM_TRAPS},
    {"another variant's instruction",
        {READS(GNU, OTHER_VARIANT, 'a', SAME_BYTES, UNKNOWN, .rule = CLAIM_VARIANT), READS(LLVM, ROUND_TRIP, 'b', SAME_BYTES, SAME_BYTES)}},
    {"the meaning without an extension",
        {READS(GNU, ROUND_TRIP, 'a', SAME_BYTES, SAME_BYTES), READS(LLVM, OTHER_VARIANT, 'b', OTHER_BYTES, OTHER_BYTES, .told_by = A, .rule = CLAIM_FALLBACK)}},
    {"processors differ",
        {READS(GNU, AMBIGUOUS, 'a', SAME_BYTES, SAME_BYTES, .rule = CLAIM_AMBIGUOUS), READS(LLVM, AMBIGUOUS, 'b', OTHER_BYTES, OTHER_BYTES, .length = 2)}},
    {"a text that leaves out what the ISA leaves open",
        {READS(GNU, AMBIGUOUS, 'a', OTHER_BYTES, OTHER_BYTES, .told_by = B, .rule = CLAIM_AMBIGUOUS), READS(LLVM, ROUND_TRIP, 'b', SAME_BYTES, SAME_BYTES)}},
    {"processors differ, but the decoders do not",
        {READS(GNU, ROUND_TRIP, 'a', SAME_BYTES, SAME_BYTES, .rule = CLAIM_AMBIGUOUS), READS(LLVM, ROUND_TRIP, 'a', SAME_BYTES, SAME_BYTES, .rule = CLAIM_AMBIGUOUS)}},
    {"a text that an ISA rule excludes, although it round trips",
        {READS(GNU, EQUIVALENT, 'a', OTHER_BYTES, OTHER_BYTES, .told_by = B), READS(LLVM, WRONG_BY_RULE, 'b', SAME_BYTES, SAME_BYTES, .rule = CLAIM_WRONG)}},
    {"a wrong text for what the ISA leaves open",
        {READS(GNU, AMBIGUOUS, 'a', REFUSED, REFUSED, .rule = CLAIM_AMBIGUOUS), READS(LLVM, WRONG_BY_RULE, 'b', REFUSED, REFUSED, .rule = CLAIM_WRONG)}},
    {"ignored bits that an ISA rule allows",
        {READS(LLVM, EQUIVALENT, 'a', OTHER_BYTES, OTHER_BYTES, .accepted_by = A | B, .rule = CLAIM_VALID), REJECTS(GNU, VALID_BY_RULE, KNOWS)}},
    {"ignored bits, rejected against a strict decoder and another family",
        {READS(GNU, EQUIVALENT, 'a', OTHER_BYTES, OTHER_BYTES, .accepted_by = A | B | C),
         READS(STRICT, EQUIVALENT, 'a', OTHER_BYTES, OTHER_BYTES, .accepted_by = A | B | C), REJECTS(LLVM, REJECTS_ALONE, KNOWS)}},
    {"ignored bits that are undefined to a decoder which tells that from unpredictable",
        {READS(GNU, ACCEPTS_ALONE, 'a', OTHER_BYTES, OTHER_BYTES, .accepted_by = A | B), {LLVM, GROUND_RIGHT_REJECTION, .support = KNOWS, .discerns = true}}},
    {"one family's two texts for bytes that a strict decoder and another family refuse",
        {READS(LLVM, ACCEPTS_ALONE, 'a', OTHER_BYTES, OTHER_BYTES, .told_by = B, .accepted_by = 15), READS(LLVM, ACCEPTS_ALONE, 'b', OTHER_BYTES, OTHER_BYTES, .told_by = A, .accepted_by = 15),
         REJECTS(GNU, RIGHT_REJECTION, KNOWS), REJECTS(STRICT, RIGHT_REJECTION, KNOWS)}},
    {"a soft failure spares the rejecter",
        {READS(LLVM, ROUND_TRIP, 'a', REFUSED, SAME_BYTES, .marks = true), READS(GNU, ROUND_TRIP, 'a', REFUSED, SAME_BYTES), REJECTS(OTHER, SOFT_FAILURE, KNOWS)}},
    {"a soft failure on what both assemblers produce",
        {READS(LLVM, NEEDLESS_SOFT_FAILURE, 'a', SAME_BYTES, SAME_BYTES, .marks = true), REJECTS(OTHER, REJECTS_ASSEMBLED, KNOWS)}},
    {"nobody lacks what may not exist",
        {READS(GNU, UNCONTRADICTED, 'a', UNKNOWN, UNKNOWN), {LLVM, GROUND_READERS_UNDECIDED, .support = LACKS_INSTRUCTION, .is_unproven = true}}},
    {"a strict decoder shows that it exists",
        {READS(STRICT, UNCONTRADICTED, 'a', UNKNOWN, UNKNOWN), {LLVM, GROUND_LACKS_INSTRUCTION, .support = LACKS_INSTRUCTION, .is_unproven = true}}},
    {"a text that the assembler of its own release refuses",
        {READS(LLVM, TEXT_REFUSED_ALONE, 'a', UNKNOWN, REFUSED, .release = 1), REJECTS(GNU, NOBODY_READS, LACKS_EXTENSION)}},
    {"a text that only older assemblers refuse",
        {READS(LLVM, UNASSEMBLED, 'a', REFUSED, REFUSED, .release = 2), REJECTS(GNU, READERS_UNDECIDED, KNOWS)}},
    {"two families outvote a strict decoder whose text keeps less of the input",
        {READS(GNU, EQUIVALENT, 'a', OTHER_BYTES, OTHER_BYTES, .told_by = C, .keeps = 3), READS(LLVM, EQUIVALENT, 'a', OTHER_BYTES, OTHER_BYTES, .told_by = C, .keeps = 3),
         READS(STRICT, TEXT_OF_OTHER_BYTES, 'b', OTHER_BYTES, OTHER_BYTES, .told_by = A | B, .keeps = 1)}},
    {"a text that one assembler dislikes keeps what the majority drops",
        {READS(GNU, EQUIVALENT, 'a', OTHER_BYTES, REFUSED, .keeps = 2), READS(LLVM, TEXT_OF_OTHER_BYTES, 'b', OTHER_BYTES, OTHER_BYTES, .told_by = A, .keeps = 1),
         READS(STRICT, TEXT_OF_OTHER_BYTES, 'b', OTHER_BYTES, OTHER_BYTES, .told_by = A, .keeps = 1)}},
};
// clang-format on

static const Bytes input = {INPUT_SIZE, {1, 2, 3, 4}};

static unsigned length_of(const Party *party) {
    return party->length ? party->length : INPUT_SIZE;
}

/* The row's decoders in one order: `at[d]` is the party that is decoder d. */
typedef struct {
    const Row *row;
    size_t count;
    size_t at[MOST];
} Order;

static DecoderSet reordered(const Order *order, DecoderSet parties) {
    DecoderSet decoders = 0;
    for (size_t d = 0; d < order->count; d++)
        decoders |= has_decoder(parties, order->at[d]) ? only_decoder(d) : 0;
    return decoders;
}

static DecoderEvidence decoder_evidence_of(const Order *order, size_t decoder) {
    static const char *const names[] = {"first", "second", "third", "fourth"};
    const Party *party = &order->row->parties[order->at[decoder]];
    DecoderEvidence own = {.name = names[order->at[decoder]],
                           .answer.kind = party->failure,
                           .lone_prefix = party->lone_prefix,
                           .may_join = party->may_join,
                           .claims = {{party->by_assembler[0], AUTHORITY_TABLES},
                                      {party->by_assembler[1], AUTHORITY_TABLES},
                                      {party->rule, AUTHORITY_MANUAL},
                                      {order->row->execution, AUTHORITY_EXECUTION, INPUT_SIZE}},
                           .redecode = {.objecting = reordered(order, party->told_by),
                                        .doubting = reordered(order, party->doubted_by),
                                        .accepting = reordered(order, party->accepted_by)},
                           .support = {party->support, .is_unproven = party->is_unproven}};
    if (party->text || party->lone_prefix)
        own.answer = (Answer){"", party->text ? length_of(party) : 1, ANSWER_DECODED, party->marks};
    own.normal = party->text ? g_intern_string((char[]){party->text, '\0'}) : NULL;
    for (size_t kind = G_N_ELEMENTS(party->by_assembler); kind-- > 0;) {
        if (party->by_assembler[kind] == CLAIM_SAME_BYTES)
            own.reassembled = bytes_cut(&input, length_of(party));
        else if (party->by_assembler[kind] == CLAIM_OTHER_BYTES)
            own.reassembled = (Bytes){1 + party->keeps, {(uint8_t)party->text, 1, 2, 3}};
    }
    for (size_t d = 0; party->text && d < order->count; d++) {
        const Party *other = &order->row->parties[order->at[d]];
        if (other->text == party->text && length_of(other) == length_of(party))
            own.agreeing |= only_decoder(d);
    }
    return own;
}

static Families families_of(const Order *order) {
    Families families = {.decoders = order->count,
                         .lengths = 1 << 1 | 1 << 2 | 1 << 4 | 1 << 5,
                         .spare_bits_count = order->row->spare_bits_count};
    DecoderSet members[OTHER + 1] = {0};
    for (size_t d = 0; d < order->count; d++)
        members[order->row->parties[order->at[d]].family] |= only_decoder(d);
    for (size_t d = 0; d < order->count; d++) {
        const Party *party = &order->row->parties[order->at[d]];
        OracleKind own = party->family == GNU ? ORACLE_GNU_AS : ORACLE_LLVM_MC;
        families.kin[d] = members[party->family];
        families.discerning |= party->discerns ? only_decoder(d) : 0;
        families.oracle_peers[own] |= party->release == 1 ? only_decoder(d) : 0;
        families.oracle_heirs[own] |= party->release == 2 ? only_decoder(d) : 0;
    }
    families.oracle_kin[ORACLE_GNU_AS] = members[GNU];
    families.oracle_kin[ORACLE_LLVM_MC] = members[LLVM];
    families.strict = members[STRICT];
    return families;
}

static const char *const ground_names[] = {
#define X(name, verdict, reason) #name,
    GROUNDS(X)
#undef X
};

/* Returns how many rulings are not the expected ones. */
static unsigned count_wrong(const Order *order) {
    Families families = families_of(order);
    DecoderEvidence of[MOST];
    Evidence evidence = {{input}, of, all_decoders(order->count)};
    for (size_t d = 0; d < order->count; d++) {
        of[d] = decoder_evidence_of(order, d);
        evidence.readers |= of[d].normal ? only_decoder(d) : 0;
        evidence.marking |= of[d].answer.is_unpredictable ? only_decoder(d) : 0;
        if (of[d].answer.kind == ANSWER_REJECTED || of[d].lone_prefix)
            evidence.rejecters |= only_decoder(d);
    }
    Ruling rulings[MOST];
    decide(&families, &evidence, rulings);
    unsigned wrong = 0;
    for (size_t d = 0; d < order->count; d++) {
        Ground expected = order->row->parties[order->at[d]].expected;
        if (rulings[d].ground != expected)
            print_error("%s: party %zu, as decoder %zu, gets %s, not %s\n", order->row->name,
                        order->at[d], d, ground_names[rulings[d].ground], ground_names[expected]);
        wrong += rulings[d].ground != expected;
    }
    return wrong;
}

TEST(each_row_gets_its_rulings_in_every_order_of_the_decoders) {
    unsigned wrong = 0;
    for (const Row *row = rows; row < rows + G_N_ELEMENTS(rows); row++) {
        Order order = {row};
        while (order.count < MOST && row->parties[order.count].family)
            order.count++;
        for (unsigned code = 0; code < MOST * MOST * MOST * MOST; code++) {
            DecoderSet placed = 0;
            for (size_t d = 0, rest = code; d < order.count; d++, rest /= MOST) {
                order.at[d] = rest % MOST;
                placed |= only_decoder(order.at[d]);
            }
            wrong += placed == all_decoders(order.count) ? count_wrong(&order) : 0;
        }
    }
    assert_int_equal(wrong, 0);
}

TEST(every_ground_has_a_row) {
    bool is_expected[G_N_ELEMENTS(ground_names)] = {false};
    for (const Row *row = rows; row < rows + G_N_ELEMENTS(rows); row++)
        for (size_t d = 0; d < MOST && row->parties[d].family; d++)
            is_expected[row->parties[d].expected] = true;
    /* The first is what is left if no rule decides, which must not happen. */
    for (size_t ground = GROUND_UNDECIDED + 1; ground < G_N_ELEMENTS(ground_names); ground++)
        if (!is_expected[ground])
            fail_msg("no row expects %s", ground_names[ground]);
}

RUN_TESTS(cmocka_unit_test(each_row_gets_its_rulings_in_every_order_of_the_decoders),
          cmocka_unit_test(every_ground_has_a_row))
