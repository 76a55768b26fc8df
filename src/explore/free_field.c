#include "explore/free_field.h"

#include "text/fields.h"

#include <string.h>

enum { SAMPLES = 256, PROOF_SAMPLES = 4096, FEWEST_DECODED = 32 };

/* A change is free if it only respells the mnemonic of three samples in four. */
static bool is_nearly_all(size_t count, size_t all) {
    return all >= FEWEST_DECODED && 4 * count >= 3 * all;
}

/* The operands stay, and so does the mnemonic's start: addeq and addne, but not add and sub. */
static bool only_respells(const Isa *isa, const Answer *one, const Answer *other) {
    if (one->length != other->length)
        return false;
    Span first = mnemonic_of(isa, one->text);
    Span second = mnemonic_of(isa, other->text);
    return !span_equal(first, second) && *first.start == *second.start &&
           fields_difference(text_body(isa, one->text), text_body(isa, other->text)) == 0;
}

typedef struct {
    const Isa *isa;
    WorkerSet *workers;
    size_t decoder;
    GArray *samples;
    Answers answers;
} Sampling;

/* Of the samples with a change, how many are only respelt, or the same. Adds up their mnemonics. */
static bool is_free_change(const Sampling *sampling, const GArray *changed, size_t *letters) {
    g_auto(Answers) answers = {0};
    worker_set_ask_bytes(sampling->workers, sampling->decoder, changed, &answers);
    size_t decoded = 0;
    size_t respelt = 0;
    for (size_t i = 0; i < changed->len; i++) {
        const Answer *own = &sampling->answers.at[i];
        if (!own->length)
            continue;
        bool is_alike = bytes_equal(bytes_at(changed, i), bytes_at(sampling->samples, i)) ||
                        only_respells(sampling->isa, own, &answers.at[i]);
        decoded++;
        respelt += is_alike;
        *letters += mnemonic_of(sampling->isa, is_alike ? answers.at[i].text : own->text).size;
    }
    return is_nearly_all(respelt, decoded);
}

static Bytes find_places(const Sampling *sampling, const Mask *mask) {
    Bytes places = {.size = (uint8_t)sampling->isa->encoding.min_length};
    for (unsigned bit = 0; bit < 8U * places.size; bit++) {
        g_autoptr(GArray) changed = g_array_copy(sampling->samples);
        for (size_t i = 0; i < changed->len; i++)
            bytes_flip(bytes_at(changed, i), bit);
        if (!bytes_bit(&mask->fixed, bit) && is_free_change(sampling, changed, &(size_t){0}))
            bytes_flip(&places, bit);
    }
    return places;
}

static GArray *draw_samples(const Isa *isa, size_t count) {
    GArray *samples = g_array_set_size(bytes_array_new(), (guint)count);
    for (size_t i = 0; i < count; i++)
        *bytes_at(samples, i) = mask_draw(&(Mask){0}, 0, i, isa->encoding.max_length);
    return samples;
}

/* A bit of the opcode can respell most random words, as from lwz to lwzu, and still choose between
 * whole tables in the rest. Levelling it would lose those. */
static bool loses_instructions(const Isa *isa, const FreeField *field, WorkerSet *workers,
                               size_t decoder) {
    g_autoptr(GArray) samples = draw_samples(isa, PROOF_SAMPLES);
    g_auto(Answers) before = {0};
    g_auto(Answers) after = {0};
    worker_set_ask_bytes(workers, decoder, samples, &before);
    for (size_t i = 0; i < samples->len; i++)
        free_field_level(field, bytes_at(samples, i));
    worker_set_ask_bytes(workers, decoder, samples, &after);
    size_t decoded = 0;
    size_t lost = 0;
    for (size_t i = 0; i < samples->len; i++) {
        const Answer *own = &before.at[i];
        decoded += own->length > 0;
        lost += own->length && !g_str_equal(own->text, after.at[i].text) &&
                !only_respells(isa, own, &after.at[i]);
    }
    return 100 * lost > decoded;
}

FreeField free_field_find(const Isa *isa, const Mask *mask, WorkerSet *workers, size_t decoder) {
    g_autoptr(GArray) samples = draw_samples(isa, SAMPLES);
    Sampling sampling = {isa, workers, decoder, samples};
    worker_set_ask_bytes(workers, decoder, samples, &sampling.answers);
    FreeField field = {find_places(&sampling, mask)};
    unsigned width = bytes_count_ones(&field.places);
    size_t fewest = SIZE_MAX;
    for (unsigned value = 0; width && width <= WIDEST_FREE_FIELD && value >> width == 0; value++) {
        g_autoptr(GArray) changed = g_array_copy(samples);
        for (size_t i = 0; i < changed->len; i++)
            deposit_bits(&field.places, value, bytes_at(changed, i));
        size_t letters = 0;
        if (!is_free_change(&sampling, changed, &letters))
            continue;
        field.alike |= UINT64_C(1) << value;
        field.plain = letters < fewest ? value : field.plain;
        fewest = MIN(fewest, letters);
    }
    answers_clear(&sampling.answers);
    return field.alike && !loses_instructions(isa, &field, workers, decoder) ? field
                                                                             : (FreeField){0};
}

static bool has_alike_value(const FreeField *field, const Bytes *input) {
    if (!field->alike || input->size < field->places.size)
        return false;
    unsigned value = 0;
    for (unsigned bit = 0; bit < 8U * field->places.size; bit++)
        value = bytes_bit(&field->places, bit) ? value << 1 | bytes_bit(input, bit) : value;
    return field->alike >> value & 1;
}

void free_field_level(const FreeField *field, Bytes *input) {
    if (has_alike_value(field, input))
        deposit_bits(&field->places, field->plain, input);
}

void free_field_vary(const FreeField *field, const Bytes *input, bool takes_all, uint64_t choice,
                     GArray *inputs) {
    uint64_t others = field->alike & ~(UINT64_C(1) << field->plain);
    if (!others || !has_alike_value(field, input))
        return;
    uint64_t chosen = choice % (uint64_t)__builtin_popcountll(others);
    for (uint64_t turn = 0; others; others &= others - 1, turn++) {
        Bytes varied = *input;
        deposit_bits(&field->places, (uint64_t)__builtin_ctzll(others), &varied);
        if (takes_all || turn == chosen)
            g_array_append_val(inputs, varied);
    }
}
