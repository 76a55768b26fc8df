/* A rejecter knows an instruction if it accepts a neighbour: an encoding one bit away, with the
 * same mnemonic, that needs the same extensions. The best reader guides the search. */
#include "base/random.h"
#include "text/format.h"
#include "verdict/extensions.h"
#include "verdict/gather.h"

enum { NEIGHBOURS_KEPT = 4, CACHE_LIMIT = 1 << 18 };

/* What is cached of an inquiry. */
typedef struct {
    Acquaintance acquaintance;
    char neighbour_text[96];
} Conclusion;

typedef struct {
    Bytes input;
    const char *text; /* normalised */
} Neighbour;

typedef struct {
    Bytes base;
    size_t guide;
    size_t rejecter;
    const Testimony *model;
    Conclusion *result;
    const char *text; /* the guide's for the base, normalised */
    Neighbour neighbours[NEIGHBOURS_KEPT];
    size_t count;
    bool has_twin; /* its one neighbour has the base's format, and so its extensions */
} Inquiry;

typedef struct {
    Judge *judge;
    Docket *docket;
    GArray *inquiries;
} Search;

void append_neighbours(const Isa *isa, const Bytes *base, GArray *neighbours) {
    Bytes padded = *base;
    random_pad(&(Random){0}, &padded, isa->max_length);
    for (unsigned bit = 0; bit < 8U * base->size; bit++) {
        Bytes neighbour = padded;
        bytes_flip(&neighbour, bit);
        g_array_append_val(neighbours, neighbour);
    }
}

/* Prefixed variants of one instruction share their rebuilt bytes, and so their inquiry. */
static Conclusion *inquire(Search *search, const Evidence *evidence, size_t guide,
                           size_t rejecter) {
    const Testimony *model = &evidence->of[guide];
    Inquiry inquiry = {
        .guide = guide, .rejecter = rejecter, .model = model, .base = model->rebuilt};
    if (took_trip(model, TRIP_EXACT) || !model->rebuilt.size || falls_under(model, RULE_EXTENSION))
        inquiry.base = bytes_cut(&evidence->input, model->answer.length);
    uint64_t about = (guide * MAX_DECODERS + rejecter) * 4 + (model->rebuilt.size > 0) +
                     2 * falls_under(model, RULE_EXTENSION);
    void *key = GSIZE_TO_POINTER(bytes_hash(&inquiry.base, about));
    Conclusion *known = g_hash_table_lookup(search->judge->acquaintances, key);
    if (known)
        return known;
    inquiry.result = g_new(Conclusion, 1);
    *inquiry.result = (Conclusion){.acquaintance.kind = LACKS_INSTRUCTION};
    g_hash_table_insert(search->judge->acquaintances, key, inquiry.result);
    g_array_append_val(search->inquiries, inquiry);
    return inquiry.result;
}

static const char *keep_text(Search *search, size_t decoder, const Answer *answer) {
    return g_string_chunk_insert(search->docket->strings,
                                 judge_normalise(search->judge, decoder, answer));
}

/* Both decoders must see the instruction in the neighbour, and in the same extension's encoding. */
static bool is_form_of_it(Search *search, const Inquiry *inquiry, const Bytes *neighbour,
                          const Answer *guides, const Answer *rejecters) {
    const Isa *isa = search->judge->setup->isa;
    char text[TEXT_CAPACITY];
    g_strlcpy(text, judge_normalise(search->judge, inquiry->guide, guides), sizeof text);
    Bytes instruction = bytes_cut(neighbour, guides->length);
    if (falls_under(inquiry->model, RULE_EXTENSION) &&
        isa_rule_for(isa, text, bytes_hex(&instruction).text) != inquiry->model->rule)
        return false;
    return texts_resemble(isa, text, judge_normalise(search->judge, inquiry->rejecter, rejecters));
}

/* `answers` has the guide's for the base, then for `count` inputs that the rejecter accepted. */
static void keep_neighbours(Search *search, Inquiry *inquiry, const Bytes *inputs,
                            const Answer *answers, const Answer *accepted, size_t count) {
    const Isa *isa = search->judge->setup->isa;
    Span mnemonic = text_mnemonic(isa, text_body(isa, answers[0].text));
    uint64_t formats[NEIGHBOURS_KEPT] = {0};
    uint64_t base_format = format_hash(isa, answers[0].text);
    inquiry->text = keep_text(search, inquiry->guide, &answers[0]);
    for (size_t i = 1; answers[0].length && i <= count && !inquiry->has_twin; i++) {
        if (answers[i].length != accepted[i].length ||
            !span_equal(mnemonic, text_mnemonic(isa, text_body(isa, answers[i].text))))
            continue;
        uint64_t format = format_hash(isa, answers[i].text);
        size_t slot = 0;
        while (slot < inquiry->count && formats[slot] != format)
            slot++;
        bool has_room = slot == inquiry->count && slot < NEIGHBOURS_KEPT;
        if ((!has_room && format != base_format) ||
            !is_form_of_it(search, inquiry, &inputs[i], &answers[i], &accepted[i]))
            continue;
        inquiry->has_twin = format == base_format;
        slot = inquiry->has_twin ? 0 : slot;
        formats[slot] = format;
        inquiry->neighbours[slot] = (Neighbour){bytes_cut(&inputs[i], answers[i].length),
                                                keep_text(search, inquiry->guide, &answers[i])};
        inquiry->count = slot + 1;
    }
}

/* The rejecter is asked first, since it mostly rejects, and fast. */
static void find_neighbours(Search *search, Inquiry *inquiries, size_t count) {
    Panel *panel = &search->judge->panel;
    g_autoptr(GArray) flipped = bytes_array_new();
    for (size_t i = 0; i < count; i++)
        append_neighbours(search->judge->setup->isa, &inquiries[i].base, flipped);
    g_auto(Answers) answers = {0};
    panel_ask(panel, inquiries->rejecter, flipped, &answers);

    g_autoptr(GArray) accepted = bytes_array_new();
    g_autofree Answer *acceptances = g_new(Answer, flipped->len + count);
    g_autofree size_t *starts = g_new(size_t, count + 1);
    for (size_t i = 0, next = 0; i < count; i++) {
        starts[i] = accepted->len;
        g_array_append_val(accepted, inquiries[i].base);
        for (size_t end = next + (size_t)8 * inquiries[i].base.size; next < end; next++) {
            acceptances[accepted->len] = answers.at[next];
            if (answers.at[next].length)
                g_array_append_vals(accepted, bytes_at(flipped, next), 1);
        }
    }
    starts[count] = accepted->len;
    g_auto(Answers) guidance = {0};
    panel_ask(panel, inquiries->guide, accepted, &guidance);
    for (size_t i = 0; i < count; i++)
        keep_neighbours(search, &inquiries[i], bytes_at(accepted, starts[i]),
                        &guidance.at[starts[i]], &acceptances[starts[i]],
                        starts[i + 1] - starts[i] - 1);
}

/* A text that does not assemble needs no extension that could be named. */
static bool turns_on_extensions(const Inquiry *inquiry) {
    return inquiry->model->rebuilt.size && !inquiry->has_twin;
}

static void conclude(const Inquiry *inquiry, const Needs *needs) {
    Conclusion *result = inquiry->result;
    if (falls_under(inquiry->model, RULE_EXTENSION))
        result->acquaintance =
            (Acquaintance){.kind = LACKS_EXTENSION, .extension = inquiry->model->rule->name};
    else if (turns_on_extensions(inquiry))
        result->acquaintance.extension = needs_beyond(needs, inquiry->text, NULL);
    for (size_t i = 0; i < inquiry->count; i++) {
        const Neighbour *neighbour = &inquiry->neighbours[i];
        const char *extension = turns_on_extensions(inquiry)
                                    ? needs_beyond(needs, inquiry->text, neighbour->text)
                                    : NULL;
        if (!extension) {
            g_strlcpy(result->neighbour_text, neighbour->text, sizeof result->neighbour_text);
            result->acquaintance =
                (Acquaintance){.kind = KNOWS_INSTRUCTION, .neighbour = neighbour->input};
            return;
        }
        result->acquaintance = (Acquaintance){.kind = LACKS_EXTENSION, .extension = extension};
    }
}

static void ask_needs(const Inquiry *inquiry, Needs *needs) {
    if (!turns_on_extensions(inquiry) ||
        (!inquiry->count && falls_under(inquiry->model, RULE_EXTENSION)))
        return;
    needs_ask(needs, inquiry->text, inquiry->count > 0);
    for (size_t i = 0; i < inquiry->count; i++)
        needs_ask(needs, inquiry->neighbours[i].text, true);
}

static int compare_decoders(const void *a, const void *b) {
    const Inquiry *left = a;
    const Inquiry *right = b;
    return left->guide != right->guide ? (int)left->guide - (int)right->guide
                                       : (int)left->rejecter - (int)right->rejecter;
}

static void answer_inquiries(Search *search) {
    enum { INQUIRIES_AT_ONCE = 512 };
    g_array_sort(search->inquiries, compare_decoders);
    Inquiry *inquiries = (Inquiry *)search->inquiries->data;
    size_t count = search->inquiries->len;
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < MIN(count, first + INQUIRIES_AT_ONCE) &&
               compare_decoders(&inquiries[first], &inquiries[end]) == 0)
            end++;
        find_neighbours(search, &inquiries[first], end - first);
    }
    g_autoptr(Needs) needs = needs_new(search->judge->setup);
    for (size_t i = 0; i < count; i++)
        ask_needs(&inquiries[i], needs);
    needs_find(needs);
    for (size_t i = 0; i < count; i++)
        conclude(&inquiries[i], needs);
}

void gather_acquaintances(Judge *judge, Docket *docket) {
    if (g_hash_table_size(judge->acquaintances) > CACHE_LIMIT)
        g_hash_table_remove_all(judge->acquaintances);
    g_autoptr(GArray) inquiries = g_array_new(FALSE, FALSE, sizeof(Inquiry));
    Search search = {judge, docket, inquiries};
    g_autofree Conclusion **pending = g_new0(Conclusion *, docket->count * docket->decoders);
    for (size_t i = 0; i < docket->count; i++) {
        const Evidence *evidence = &docket->evidence[i];
        DecoderSet readers = is_plainly_invalid(judge->setup, evidence)
                                 ? 0
                                 : evidence_readers(evidence, docket->decoders);
        FOR_EACH_DECODER (d, readers ? evidence_rejecters(evidence, docket->decoders) : 0) {
            size_t guide = evidence_best_reader(evidence, readers);
            const Testimony *model = &evidence->of[guide];
            if (has_decoder(model->accept_rebuilt, d) && !falls_under(model, RULE_EXTENSION))
                evidence->of[d].acquaintance =
                    (Acquaintance){.kind = KNOWS_INSTRUCTION, .neighbour = model->rebuilt};
            else
                pending[i * docket->decoders + d] = inquire(&search, evidence, guide, d);
        }
    }
    answer_inquiries(&search);
    for (size_t i = 0; i < docket->count * docket->decoders; i++) {
        if (!pending[i])
            continue;
        Acquaintance *acquaintance = &docket->testimonies[i].acquaintance;
        *acquaintance = pending[i]->acquaintance;
        if (acquaintance->kind == KNOWS_INSTRUCTION)
            acquaintance->neighbour_text =
                g_string_chunk_insert(docket->strings, pending[i]->neighbour_text);
    }
}
