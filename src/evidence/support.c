/* A rejecter knows an instruction if it accepts a neighbour: an encoding one bit or one small field
 * away, with the same mnemonic, that needs the same extensions. The best reader is the reference.
 */
#include "base/random.h"
#include "evidence/gather.h"
#include "oracle/extensions.h"
#include "text/format.h"

enum { NEIGHBOURS_KEPT = 4, CACHE_LIMIT = 1 << 20 };

/* What is cached of an inquiry. */
typedef struct {
    Support support;
    char neighbour_text[];
} Conclusion;

typedef struct {
    Bytes input;
    const char *text;  /* normalised */
    const char *shown; /* the same; or the rejecter's, if that has another mnemonic */
} Neighbour;

typedef struct {
    Bytes base;
    bool is_assembled; /* an assembler gives the base */
    size_t reference;
    size_t rejecter;
    const DecoderEvidence *reading; /* the reference's */
    DecoderEvidence *asker;         /* the rejecter's */
    void *key;                      /* in the cache */
    const char *text;               /* the reference's for the base, normalised */
    Neighbour neighbours[NEIGHBOURS_KEPT];
    size_t count;
    bool has_twin; /* its one neighbour has the base's format, and so its extensions */
} Inquiry;

typedef struct {
    Judge *judge;
    JudgedBatch *judged;
} Search;

void append_flips(const Encoding *encoding, const Bytes *instruction, GArray *neighbours) {
    size_t first = neighbours->len;
    Bytes padded = encoding_padded(encoding, *instruction);
    encoding_neighbours(encoding, instruction, MOVE_PREFIX_BIT, neighbours);
    encoding_neighbours(encoding, instruction, MOVE_BIT, neighbours);
    encoding_neighbours(encoding, instruction, MOVE_SMALL_FIELD, neighbours);
    for (size_t i = first; i < neighbours->len; i++) {
        memcpy(padded.at, bytes_at(neighbours, i)->at, instruction->size);
        *bytes_at(neighbours, i) = padded;
    }
}

/* The ISA rule that names the extension which an encoding needs; or NULL. */
static const char *extension_by_rule(const DecoderEvidence *own) {
    return claimed(own, CLAIM_EXTENSION) ? own->claims[ORACLE_RULES].name : NULL;
}

/* Whether a text's reassembly can stand for the input. That of d50094, 94, needs no extension. */
static bool reassembly_stands_in(const Isa *isa, const DecoderEvidence *reading) {
    const char *extension = extension_by_rule(reading);
    if (!reading->reassembled.size || !extension)
        return reading->reassembled.size;
    const IsaRule *rule = isa_rule_for(isa, reading->normal, &reading->reassembled);
    return rule && rule->name == extension;
}

static Inquiry inquiry_for(const Isa *isa, const Evidence *evidence, size_t rejecter) {
    size_t reference = evidence_best_reader(evidence, evidence->readers);
    const DecoderEvidence *reading = &evidence->of[reference];
    Inquiry inquiry = {.reference = reference,
                       .rejecter = rejecter,
                       .reading = reading,
                       .asker = &evidence->of[rejecter],
                       .base = bytes_cut(&evidence->input.bytes, reading->answer.length),
                       .is_assembled = round_trips(reading) || reassembly_stands_in(isa, reading)};
    if (inquiry.is_assembled && !round_trips(reading))
        inquiry.base = reading->reassembled;
    return inquiry;
}

/* Prefixes go from a base if the reference sees the same instruction without them, and the rejecter
 * rejects that too. So the many prefixed variants of an instruction share one inquiry. */
static void drop_needless_prefixes(Judge *judge, Inquiry *inquiries, size_t count) {
    const Isa *isa = judge->setup->isa;
    g_autoptr(GArray) cores = bytes_array_new();
    g_autoptr(GPtrArray) prefixed = g_ptr_array_new();
    for (size_t i = 0; i < count; i++) {
        Bytes core = encoding_without_prefixes(&isa->encoding, inquiries[i].base);
        if (core.size < inquiries[i].base.size) {
            g_array_append_val(cores, core);
            g_ptr_array_add(prefixed, &inquiries[i]);
        }
    }
    g_auto(Answers) readings = {0};
    g_auto(Answers) rejections = {0};
    worker_set_ask_bytes(&judge->workers, inquiries->reference, cores, &readings);
    worker_set_ask_bytes(&judge->workers, inquiries->rejecter, cores, &rejections);
    for (size_t i = 0; i < cores->len; i++) {
        Inquiry *inquiry = prefixed->pdata[i];
        if (rejections.at[i].kind == ANSWER_REJECTED &&
            readings.at[i].length == bytes_at(cores, i)->size &&
            span_equal(mnemonic_of(isa, readings.at[i].text),
                       mnemonic_of(isa, inquiry->reading->answer.text)))
            inquiry->base = *bytes_at(cores, i);
    }
}

/* Gives the inquiry its place in the cache. Returns whether that is still to be filled. */
static bool is_new_inquiry(Judge *judge, Inquiry *inquiry) {
    const DecoderEvidence *reading = inquiry->reading;
    uint64_t about =
        (inquiry->reference * MAX_DECODERS + inquiry->rejecter) * 2 + !reading->reassembled.size;
    uintptr_t extension = (uintptr_t)extension_by_rule(reading);
    inquiry->key = GSIZE_TO_POINTER(bytes_hash(&inquiry->base, hash_pair(about, extension)));
    return !g_hash_table_contains(judge->supports, inquiry->key) &&
           g_hash_table_insert(judge->supports, inquiry->key, NULL);
}

static const char *keep_text(Search *search, size_t decoder, const Answer *answer) {
    return g_string_chunk_insert(search->judged->strings,
                                 judge_normalise(search->judge, decoder, answer, 0));
}

/* Both decoders must see the instruction in the neighbour, in the same extension's encoding
 * and the same variant of the ISA. */
static bool is_form_of_it(Search *search, const Inquiry *inquiry, const Bytes *neighbour,
                          const Answer *references, const Answer *rejecters) {
    const Isa *isa = search->judge->setup->isa;
    char text[TEXT_CAPACITY];
    g_strlcpy(text, judge_normalise(search->judge, inquiry->reference, references, 0), sizeof text);
    Bytes instruction = bytes_cut(neighbour, references->length);
    const char *extension = extension_by_rule(inquiry->reading);
    const IsaRule *rule = extension ? isa_rule_for(isa, text, &instruction) : NULL;
    if (extension != (rule ? rule->name : NULL))
        return false;
    const char *its_text = judge_normalise(search->judge, inquiry->rejecter, rejecters, 0);
    if (!texts_resemble(isa, text, its_text))
        return false;
    const IsaRule *its_rule =
        g_str_equal(text, its_text) ? NULL : isa_rule_for(isa, its_text, &instruction);
    return !its_rule || its_rule->kind != RULE_VARIANT;
}

/* `answers` has the reference's for the base, then for `count` inputs that the rejecter accepted.
 */
static void keep_neighbours(Search *search, Inquiry *inquiry, const Bytes *inputs,
                            const Answer *answers, const Answer *accepted, size_t count) {
    const Isa *isa = search->judge->setup->isa;
    Span mnemonic = mnemonic_of(isa, answers[0].text);
    uint64_t formats[NEIGHBOURS_KEPT] = {0};
    uint64_t base_format = format_hash(isa, answers[0].text);
    inquiry->text = keep_text(search, inquiry->reference, &answers[0]);
    for (size_t i = 1; answers[0].length && i <= count && !inquiry->has_twin; i++) {
        if (answers[i].length != accepted[i].length ||
            !span_equal(mnemonic, mnemonic_of(isa, answers[i].text)))
            continue;
        uint64_t format = format_hash(isa, answers[i].text);
        size_t slot = 0;
        while (slot < inquiry->count && formats[slot] != format)
            slot++;
        bool has_room = slot == inquiry->count && slot < NEIGHBOURS_KEPT;
        if ((!has_room && format != base_format) ||
            !is_form_of_it(search, inquiry, &inputs[i], &answers[i], &accepted[i]))
            continue;
        const char *text = keep_text(search, inquiry->reference, &answers[i]);
        const char *shown = keep_text(search, inquiry->rejecter, &accepted[i]);
        /* Another mnemonic may be an alias, or an older instruction: slli for RISC-V's bset. */
        bool is_renamed = !mnemonics_resemble(isa, text, shown);
        inquiry->has_twin = format == base_format && !is_renamed;
        if (!has_room && !inquiry->has_twin)
            continue;
        slot = inquiry->has_twin ? 0 : slot;
        formats[slot] = format;
        inquiry->neighbours[slot] =
            (Neighbour){bytes_cut(&inputs[i], answers[i].length), text, is_renamed ? shown : text};
        inquiry->count = slot + 1;
    }
}

/* The rejecter is asked first, since it mostly rejects, and fast. */
static void find_neighbours(Search *search, Inquiry *inquiries, size_t count) {
    WorkerSet *workers = &search->judge->workers;
    g_autoptr(GArray) flipped = bytes_array_new();
    g_autofree size_t *ends = g_new(size_t, count);
    for (size_t i = 0; i < count; i++) {
        append_flips(&search->judge->setup->isa->encoding, &inquiries[i].base, flipped);
        ends[i] = flipped->len;
    }
    g_auto(Answers) answers = {0};
    worker_set_ask_bytes(workers, inquiries->rejecter, flipped, &answers);

    g_autoptr(GArray) accepted = bytes_array_new();
    g_autofree Answer *acceptances = g_new(Answer, flipped->len + count);
    g_autofree size_t *starts = g_new(size_t, count + 1);
    for (size_t i = 0, next = 0; i < count; i++) {
        starts[i] = accepted->len;
        g_array_append_val(accepted, inquiries[i].base);
        for (; next < ends[i]; next++) {
            acceptances[accepted->len] = answers.at[next];
            if (answers.at[next].length)
                g_array_append_vals(accepted, bytes_at(flipped, next), 1);
        }
    }
    starts[count] = accepted->len;
    g_auto(Answers) readings = {0};
    worker_set_ask_bytes(workers, inquiries->reference, accepted, &readings);
    for (size_t i = 0; i < count; i++)
        keep_neighbours(search, &inquiries[i], bytes_at(accepted, starts[i]),
                        &readings.at[starts[i]], &acceptances[starts[i]],
                        starts[i + 1] - starts[i] - 1);
}

/* A text that does not assemble needs no extension that could be named. */
static bool turns_on_extensions(const Inquiry *inquiry) {
    return inquiry->reading->reassembled.size && !inquiry->has_twin;
}

static Support support_from(const Inquiry *inquiry, const Needs *needs) {
    Support gap = {.kind = LACKS_INSTRUCTION};
    if (claimed(inquiry->reading, CLAIM_EXTENSION))
        gap = (Support){.kind = LACKS_EXTENSION, .extension = extension_by_rule(inquiry->reading)};
    else if (turns_on_extensions(inquiry))
        gap.extension = needs_beyond(needs, inquiry->text, NULL);
    for (size_t i = 0; i < inquiry->count; i++) {
        const Neighbour *neighbour = &inquiry->neighbours[i];
        const char *extension = turns_on_extensions(inquiry)
                                    ? needs_beyond(needs, inquiry->text, neighbour->shown)
                                    : NULL;
        if (!extension)
            return (Support){KNOWS_INSTRUCTION, NULL, neighbour->input, neighbour->text};
        gap = (Support){.kind = LACKS_EXTENSION, .extension = extension};
    }
    return gap;
}

static void conclude(Judge *judge, const Inquiry *inquiry, const Needs *needs) {
    Support support = support_from(inquiry, needs);
    size_t size = support.neighbour_text ? strlen(support.neighbour_text) + 1 : 0;
    Conclusion *conclusion = g_malloc(sizeof *conclusion + size);
    if (size)
        support.neighbour_text = memcpy(conclusion->neighbour_text, support.neighbour_text, size);
    conclusion->support = support;
    g_hash_table_insert(judge->supports, inquiry->key, conclusion);
}

static void ask_needs(const Inquiry *inquiry, Needs *needs) {
    if (!turns_on_extensions(inquiry) ||
        (!inquiry->count && claimed(inquiry->reading, CLAIM_EXTENSION)))
        return;
    needs_ask(needs, inquiry->text, inquiry->count > 0);
    for (size_t i = 0; i < inquiry->count; i++)
        needs_ask(needs, inquiry->neighbours[i].shown, true);
}

static int compare_decoders(const void *a, const void *b) {
    const Inquiry *left = a;
    const Inquiry *right = b;
    return left->reference != right->reference ? (int)left->reference - (int)right->reference
                                               : (int)left->rejecter - (int)right->rejecter;
}

/* The end of the group from `first` on that has one reference and one rejecter. */
static size_t group_end(const GArray *inquiries, size_t first, size_t most) {
    const Inquiry *all = (const Inquiry *)inquiries->data;
    size_t end = first;
    while (end < MIN(inquiries->len, first + most) && compare_decoders(&all[first], &all[end]) == 0)
        end++;
    return end;
}

static void answer_inquiries(Search *search, const GArray *unanswered) {
    enum { INQUIRIES_AT_ONCE = 512 };
    Inquiry *inquiries = (Inquiry *)unanswered->data;
    for (size_t first = 0, end = 0; first < unanswered->len; first = end) {
        end = group_end(unanswered, first, INQUIRIES_AT_ONCE);
        find_neighbours(search, &inquiries[first], end - first);
    }
    g_autoptr(Needs) needs = needs_new(&search->judge->setup->assemblers);
    for (size_t i = 0; i < unanswered->len; i++)
        ask_needs(&inquiries[i], needs);
    needs_find(needs);
    for (size_t i = 0; i < unanswered->len; i++)
        conclude(search->judge, &inquiries[i], needs);
}

/* Where one assembler gives the input, the other's bytes may be a macro's: GNU as makes a nop of
 * MIPS's `balign $2,$3,0`. */
static bool accepts_reassembly(const Isa *isa, const Inquiry *inquiry) {
    const DecoderEvidence *reading = inquiry->reading;
    return inquiry->is_assembled && has_decoder(reading->redecode.accepting, inquiry->rejecter) &&
           (!round_trips(reading) ||
            mnemonics_resemble(isa, reading->normal, reading->redecode.texts[inquiry->rejecter]));
}

/* Sorted by their decoders. A rejecter that accepts the reassembled bytes needs none. */
static GArray *open_inquiries(const Judge *judge, const JudgedBatch *judged) {
    GArray *inquiries = g_array_new(FALSE, FALSE, sizeof(Inquiry));
    for (size_t i = 0; i < judged->count; i++) {
        const Evidence *evidence = &judged->evidence[i];
        bool is_open = evidence->readers && !is_plainly_invalid(judge->setup, evidence);
        FOR_EACH_DECODER (d, is_open ? evidence->rejecters : 0) {
            Inquiry inquiry = inquiry_for(judge->setup->isa, evidence, d);
            if (accepts_reassembly(judge->setup->isa, &inquiry))
                evidence->of[d].support =
                    (Support){.kind = KNOWS_INSTRUCTION, .neighbour = inquiry.reading->reassembled};
            else
                g_array_append_val(inquiries, inquiry);
        }
    }
    g_array_sort(inquiries, compare_decoders);
    return inquiries;
}

/* Whether a rejecter also rejects the example of the ISA rule that names the extension. It then
 * lacks that, whether or not this input is one of its instructions. */
static bool lacks_whole_extension(Judge *judge, const Inquiry *inquiry) {
    const char *extension = extension_by_rule(inquiry->reading);
    if (!extension)
        return false;
    void *key = GSIZE_TO_POINTER(hash_pair(inquiry->rejecter, (uintptr_t)extension));
    Conclusion *known = g_hash_table_lookup(judge->supports, key);
    if (!known) {
        g_autoptr(GArray) examples = bytes_array_new();
        g_array_append_vals(examples, inquiry->reading->claims[ORACLE_RULES].bytes, 1);
        g_auto(Answers) answers = {0};
        worker_set_ask_bytes(&judge->workers, inquiry->rejecter, examples, &answers);
        known = g_new0(Conclusion, 1);
        known->support.kind = answers.at->length ? KNOWS_INSTRUCTION : LACKS_EXTENSION;
        g_hash_table_insert(judge->supports, key, known);
    }
    return known->support.kind == LACKS_EXTENSION;
}

void gather_support(Judge *judge, JudgedBatch *judged) {
    if (g_hash_table_size(judge->supports) > CACHE_LIMIT)
        g_hash_table_remove_all(judge->supports);
    g_autoptr(GArray) all = open_inquiries(judge, judged);
    Inquiry *inquiries = (Inquiry *)all->data;
    for (size_t first = 0, end = 0; first < all->len; first = end) {
        end = group_end(all, first, all->len);
        drop_needless_prefixes(judge, &inquiries[first], end - first);
    }
    g_autoptr(GArray) unanswered = g_array_new(FALSE, FALSE, sizeof(Inquiry));
    for (size_t i = 0; i < all->len; i++)
        if (is_new_inquiry(judge, &inquiries[i]))
            g_array_append_val(unanswered, inquiries[i]);
    answer_inquiries(&(Search){judge, judged}, unanswered);
    for (size_t i = 0; i < all->len; i++) {
        Support *support = &inquiries[i].asker->support;
        const Conclusion *conclusion = g_hash_table_lookup(judge->supports, inquiries[i].key);
        *support = conclusion->support;
        if (support->kind == KNOWS_INSTRUCTION)
            support->neighbour_text =
                g_string_chunk_insert(judged->strings, conclusion->neighbour_text);
        else if (!inquiries[i].is_assembled)
            support->is_unproven = !lacks_whole_extension(judge, &inquiries[i]);
    }
}
