#include "explore/labels.h"

#include "explore/immediates.h"

/* One decoded text, as labelling compares it. */
typedef struct {
    Span body;
    unsigned length;
} Shape;

typedef struct {
    BitMap *map;
    Shape base;
    Shape flipped[MAX_BITS];
    bool is_flipped[MAX_BITS];
    bool is_immediate[MAX_BITS];
    Immediates immediates;
} Subject;

/* A batch of questions. They are asked in one order and read back in the same. */
typedef struct {
    const Labeller *labeller;
    GArray *inputs;
    Answers answers;
    size_t read;
} Round;

static void round_add(Round *round, Bytes input) {
    g_array_append_val(round->inputs, input);
}

static void round_ask(Round *round) {
    const Labeller *labeller = round->labeller;
    worker_set_ask_bytes(labeller->workers, labeller->decoder, round->inputs, &round->answers);
    for (size_t i = 0; labeller->failures && i < round->inputs->len; i++)
        if (answer_is_failure(&round->answers.at[i]))
            g_array_append_vals(labeller->failures, bytes_at(round->inputs, i), 1);
}

static Shape round_next(Round *round) {
    const Answer *answer = &round->answers.at[round->read++];
    return (Shape){text_body(round->labeller->isa, answer->text), answer->length};
}

static Label label_of_change(Shape before, Shape after) {
    if (!after.length)
        return LABEL_RESERVED;
    int field = fields_difference(before.body, after.body);
    if (field == FIELDS_RESHAPED || after.length != before.length)
        return LABEL_STRUCTURAL;
    return (Label)(field == FIELDS_SAME ? LABEL_UNUSED : field);
}

/* The length is that of the shortest prefix with the same text, whatever the decoder claims. */
static void detect_lengths(Round *round, Subject *subjects, size_t count) {
    const Isa *isa = round->labeller->isa;
    for (size_t i = 0; i < count; i++) {
        const Bytes *input = &subjects[i].map->input;
        for (unsigned size = input->size; size > 0; size--)
            if (size == input->size || encoding_allows_length(&isa->encoding, size))
                round_add(round, bytes_cut(input, size));
    }
    round_ask(round);
    for (size_t i = 0; i < count; i++) {
        BitMap *map = subjects[i].map;
        Shape base = subjects[i].base = round_next(round);
        map->length = base.length ? map->input.size : 0;
        for (unsigned size = map->input.size - 1U; size > 0; size--) {
            Shape cut =
                encoding_allows_length(&isa->encoding, size) ? round_next(round) : (Shape){0};
            if (base.length && cut.length && span_equal(cut.body, base.body))
                map->length = size;
        }
    }
}

static bool awaits_flip(const Subject *subject, unsigned bit) {
    return !subject->is_flipped[bit] && !subject->is_immediate[bit];
}

/* Flips each bit that is neither flipped yet nor taken for part of an immediate. */
static void flip_single_bits(Round *round, Subject *subjects, size_t count) {
    for (size_t i = 0; i < count; i++)
        for (unsigned bit = 0; bit < 8 * subjects[i].map->length; bit++)
            if (awaits_flip(&subjects[i], bit))
                round_add(round, bytes_flipped(subjects[i].map->input, bit));
    round_ask(round);
    for (size_t i = 0; i < count; i++) {
        Subject *subject = &subjects[i];
        for (unsigned bit = 0; bit < 8 * subject->map->length; bit++) {
            if (!awaits_flip(subject, bit))
                continue;
            subject->is_flipped[bit] = true;
            subject->flipped[bit] = round_next(round);
            subject->map->labels[bit] = label_of_change(subject->base, subject->flipped[bit]);
        }
    }
}

static void mark_immediate(Subject *subject, const Immediate *immediate, bool holds) {
    for (unsigned bit = 8 * immediate->offset; bit < 8 * (immediate->offset + immediate->size);
         bit++) {
        subject->is_immediate[bit] = holds;
        if (holds)
            subject->map->labels[bit] = (Label)immediate->field;
    }
}

/* Leaves only the highest and lowest bit of each likely immediate to be flipped. */
static void guess_immediates(const Isa *isa, Subject *subject) {
    immediates_find(isa, &subject->map->input, subject->map->length, subject->base.body,
                    &subject->immediates);
    for (size_t i = 0; i < subject->immediates.count; i++) {
        const Immediate *immediate = &subject->immediates.at[i];
        mark_immediate(subject, immediate, true);
        subject->is_immediate[immediate->highest_bit] = false;
        subject->is_immediate[immediate->lowest_bit] = false;
    }
}

static bool flip_confirms(const Isa *isa, const Subject *subject, const Immediate *immediate,
                          unsigned bit) {
    Bytes flipped = bytes_flipped(subject->map->input, bit);
    return label_of_change(subject->base, subject->flipped[bit]) == (Label)immediate->field &&
           immediate_is_shown(isa, immediate, &flipped, subject->flipped[bit].body);
}

/* A guess that fails gives its bits back, to be flipped one by one. */
static void confirm_immediates(const Isa *isa, Subject *subject) {
    for (size_t i = 0; i < subject->immediates.count; i++) {
        const Immediate *immediate = &subject->immediates.at[i];
        mark_immediate(subject, immediate,
                       flip_confirms(isa, subject, immediate, immediate->highest_bit) &&
                           flip_confirms(isa, subject, immediate, immediate->lowest_bit));
    }
}

static bool is_refinable(const Subject *subject, unsigned bit) {
    Label label = subject->map->labels[bit];
    return !subject->is_immediate[bit] && (label >= 0 || label == LABEL_UNUSED);
}

/* Two refinable bits give the same input in either order, so it is decoded once. */
static bool is_pair_to_flip(const Subject *subject, unsigned first, unsigned second) {
    return !subject->is_immediate[second] && (second > first || !is_refinable(subject, second));
}

/* Reserved and structural count as one label here. Otherwise a register bit would turn structural
 * whenever some other opcode happens to forbid that register, against the paper's Figure 3. */
static bool alters_label(const Subject *subject, unsigned bit, unsigned other, Shape both) {
    Label before = subject->map->labels[other];
    Label after = label_of_change(subject->flipped[bit], both);
    return (before == LABEL_RESERVED ? LABEL_STRUCTURAL : before) !=
           (after == LABEL_RESERVED ? LABEL_STRUCTURAL : after);
}

static void add_pairs(Round *round, const Subject *subject) {
    unsigned bits = 8 * subject->map->length;
    for (unsigned first = 0; first < bits; first++)
        for (unsigned second = 0; is_refinable(subject, first) && second < bits; second++)
            if (is_pair_to_flip(subject, first, second))
                round_add(round, bytes_flipped(bytes_flipped(subject->map->input, first), second));
}

static void read_pairs(Round *round, Subject *subject) {
    unsigned bits = 8 * subject->map->length;
    bool is_structural[MAX_BITS] = {false};
    for (unsigned first = 0; first < bits; first++) {
        for (unsigned second = 0; is_refinable(subject, first) && second < bits; second++) {
            if (!is_pair_to_flip(subject, first, second))
                continue;
            Shape both = round_next(round);
            is_structural[first] =
                is_structural[first] || alters_label(subject, first, second, both);
            if (is_refinable(subject, second) && !is_structural[second])
                is_structural[second] = alters_label(subject, second, first, both);
        }
    }
    for (unsigned bit = 0; bit < bits; bit++)
        if (is_structural[bit])
            subject->map->labels[bit] = LABEL_STRUCTURAL;
}

/* A field or unused bit is structural if flipping it changes another bit's label. */
static void refine_labels(Round *round, Subject *subjects, size_t count) {
    for (size_t i = 0; i < count; i++)
        add_pairs(round, &subjects[i]);
    round_ask(round);
    for (size_t i = 0; i < count; i++)
        read_pairs(round, &subjects[i]);
}

static bool holds_number(Span text, Label field) {
    return text_field_number(text, (size_t)field, &(uint64_t){0});
}

/* The refinement's commonest result, without its decodes: a bit that turns a number into a name
 * chooses the form, and is no part of the value. */
static void find_form_bits(Subject *subject) {
    for (unsigned bit = 0; bit < 8 * subject->map->length; bit++) {
        Label field = subject->map->labels[bit];
        if (field > 0 && subject->is_flipped[bit] &&
            holds_number(subject->base.body, field) !=
                holds_number(subject->flipped[bit].body, field))
            subject->map->labels[bit] = LABEL_STRUCTURAL;
    }
}

void label_bits(const Labeller *labeller, BitMap *maps, size_t count) {
    g_autofree Subject *subjects = g_new0(Subject, count);
    for (size_t i = 0; i < count; i++)
        subjects[i].map = &maps[i];
    enum { LENGTHS, FLIPS, LATE_FLIPS, PAIRS, ROUNDS };
    Round rounds[ROUNDS];
    for (size_t i = 0; i < ROUNDS; i++)
        rounds[i] = (Round){.labeller = labeller, .inputs = bytes_array_new()};

    detect_lengths(&rounds[LENGTHS], subjects, count);
    for (size_t i = 0; labeller->shortcut && i < count; i++)
        guess_immediates(labeller->isa, &subjects[i]);
    flip_single_bits(&rounds[FLIPS], subjects, count);
    for (size_t i = 0; i < count; i++)
        confirm_immediates(labeller->isa, &subjects[i]);
    flip_single_bits(&rounds[LATE_FLIPS], subjects, count);
    for (size_t i = 0; i < count; i++)
        for (unsigned bit = 0; bit < 8 * maps[i].length; bit++)
            maps[i].is_inner[bit] = !subjects[i].is_flipped[bit];
    if (labeller->refine)
        refine_labels(&rounds[PAIRS], subjects, count);
    for (size_t i = 0; labeller->finds_form_bits && i < count; i++)
        find_form_bits(&subjects[i]);

    for (size_t i = 0; i < ROUNDS; i++) {
        g_array_unref(rounds[i].inputs);
        answers_clear(&rounds[i].answers);
    }
}

Bytes bit_map_field(const BitMap *map, Label field) {
    Bytes places = {.size = (uint8_t)map->length};
    for (unsigned bit = 0; bit < 8 * map->length; bit++)
        if (map->labels[bit] == field)
            bytes_flip(&places, bit);
    return places;
}

Label bit_map_last_field(const BitMap *map) {
    Label last = LABEL_UNUSED;
    for (unsigned bit = 0; bit < 8 * map->length; bit++)
        last = (Label)MAX(last, map->labels[bit]);
    return last;
}
