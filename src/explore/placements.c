#include "explore/placements.h"

#include "base/random.h"
#include "explore/outline.h"
#include "text/instruction.h"
#include "text/plain.h"

enum { ORDINARY_ADDRESS = 0x401230 };

static bool wants_addresses(const Exploration *exploration) {
    bool are_understood = false;
    for (size_t d = 0; d < exploration->decoders; d++)
        are_understood |= dialect_subtracts_addresses(exploration->dialects[d]);
    return exploration->takes_address && exploration->isa->encoding.address_bits && are_understood;
}

static uint64_t within_width(const Encoding *encoding, uint64_t address) {
    return address & UINT64_MAX >> (64 - encoding->address_bits);
}

/* It has its top bit set at each usual width, and is no shorter number extended. It is as badly
 * aligned as may be, since Thumb's blx, 00f000e8, counts from a whole word. */
static uint64_t high_address(const Encoding *encoding) {
    return within_width(encoding, 0xffff8000c0dec230 + encoding->min_length);
}

static bool find_target(const Isa *isa, const char *normalised, int64_t *offset) {
    Instruction instruction;
    instruction_parse(isa, normalised, &instruction);
    for (size_t i = 0; i < instruction.term_count; i++) {
        *offset = instruction.terms[i].value;
        if (instruction.terms[i].role == ROLE_TARGET)
            return true;
    }
    return false;
}

static bool has_moved(const Isa *isa, const Answer *plain, const Answer *moved) {
    if (moved->kind != plain->kind)
        return moved->kind != ANSWER_NOT_ASKED;
    return plain->length && !span_equal(text_body(isa, plain->text), text_body(isa, moved->text));
}

/* A decoder whose text stands for an ordinary instruction; -1 if the input has a run of prefixes,
 * most decoders reject it, or one crashes or hangs. */
static int reference_for(const Exploration *exploration, const AnswerTable *plain,
                         const Placements *subject) {
    const Bytes *bytes = &subject->original.input.bytes;
    DecoderSet accepters = 0;
    for (size_t d = 0; d < exploration->decoders; d++) {
        if (answer_is_failure(&plain->of[d].at[subject->index]))
            return -1;
        accepters |= plain->of[d].at[subject->index].length == bytes->size ? only_decoder(d) : 0;
    }
    bool is_ordinary = (size_t)__builtin_popcount(accepters) * 2 >= exploration->decoders &&
                       encoding_prefix_count(&exploration->isa->encoding, bytes) <= 1;
    return is_ordinary ? (int)first_decoder(accepters) : -1;
}

static void add(Placements *subject, uint64_t form, uint64_t address, Bytes context) {
    Input input = {subject->original.input.bytes, context, address};
    subject->at[subject->count++] =
        (Admission){input, subject->original.format, .key = hash_pair(form, address)};
}

/* A form is an outline, a length and a class of prefix. An instruction that falls under an ISA
 * rule, as 66e94310 does, would be a poor one to stand for it. */
static void place(const Exploration *exploration, const char *text, bool at_addresses,
                  bool some_text_moves, Placements *subject) {
    const Isa *isa = exploration->isa;
    const Encoding *encoding = &isa->encoding;
    const Bytes *bytes = &subject->original.input.bytes;
    int64_t offset = 0;
    bool has_target = at_addresses && find_target(isa, text, &offset);
    bool in_context = exploration->takes_context && isa->contexts->len;
    if (!(has_target || some_text_moves || in_context) || isa_rule_for(isa, text, bytes))
        return;
    uint64_t form = hash_pair(outline_of(isa, text).whole + bytes->size,
                              encoding->prefixes[bytes->at[0]].plainest);
    if (has_target || some_text_moves) {
        add(subject, form, within_width(encoding, ORDINARY_ADDRESS), (Bytes){0});
        add(subject, form, high_address(encoding), (Bytes){0});
    }
    /* A target behind wraps near 0, and one ahead at the end, as that of eb10 at 0xfffffffe. */
    if (has_target && offset < -(int64_t)encoding->min_length)
        add(subject, form, encoding->min_length, (Bytes){0});
    else if (has_target ? offset >= bytes->size : some_text_moves)
        add(subject, form, within_width(encoding, -(uint64_t)bytes->size), (Bytes){0});
    size_t choice = in_context ? hash_pair(form, exploration->seed) % isa->contexts->len : 0;
    if (in_context && !isa_rule_after(isa, text, bytes, bytes_at(isa->contexts, choice)))
        add(subject, form, 0, *bytes_at(isa->contexts, choice));
}

void placements_find(const Exploration *exploration, WorkerSet *workers, const AnswerTable *plain,
                     Placements *subjects, size_t count) {
    const Isa *isa = exploration->isa;
    bool at_addresses = wants_addresses(exploration);
    if (!at_addresses && !(exploration->takes_context && isa->contexts->len))
        return;
    g_autoptr(GArray) probes = input_array_new();
    for (size_t i = 0; at_addresses && i < count; i++)
        if (reference_for(exploration, plain, &subjects[i]) >= 0)
            input_append(probes, (Input){subjects[i].original.input.bytes,
                                         .address = high_address(&isa->encoding)});
    g_auto(AnswerTable) moved = {0};
    worker_set_ask_all(workers, probes, &moved);
    g_autoptr(GString) text = g_string_new(NULL);
    size_t probe = 0;
    for (Placements *subject = subjects; subject < subjects + count; subject++) {
        int reference = reference_for(exploration, plain, subject);
        if (reference < 0)
            continue;
        bool some_text_moves = false;
        for (size_t d = 0; at_addresses && d < exploration->decoders; d++)
            some_text_moves |=
                has_moved(isa, &plain->of[d].at[subject->index], &moved.of[d].at[probe]);
        probe++;
        const Answer *answer = &plain->of[reference].at[subject->index];
        text_make_plain(isa, answer->text, text);
        dialect_respell(exploration->dialects[reference], text, answer->length, 0);
        place(exploration, text->str, at_addresses, some_text_moves, subject);
    }
}
