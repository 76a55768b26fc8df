/* A run compares decoders to learn which values matter. A recheck has one decoder, so its inputs
 * must hold those values themselves. */
#include "gate/answers_run.h"

#include "base/error.h"
#include "base/hash_set.h"
#include "evidence/pipeline.h"
#include "explore/mutate.h"
#include "explore/outline.h"
#include "explore/probes.h"
#include "gate/detail_changes.h"
#include "text/format.h"

/* These keep a file near 1.5 MB, and near 5 MB where there are prefixes. */
enum { MOST_ANSWERS_OF_WORDS = 220000, MOST_ANSWERS_WITH_PREFIXES = 600000 };
enum { FORMS_AT_ONCE = 512, BATCH_SIZE = 32768 };

/* Where not all fit, the later ranks are thinned first. */
typedef enum { RANK_FORM, RANK_CORNER, RANK_FORMAT, RANK_FIELD, RANK_REST, RANK_BIT, RANKS } Rank;

/* The verdict of an answer that is still to be asked for. */
enum { UNJUDGED = VERDICT_COUNT };

typedef struct {
    Judge *judge;
    AnswerFile *file;
    size_t decoder;
    GArray *ranks[RANKS]; /* of StoredAnswer */
    HashSet met;
} Choosing;

static void offer(Choosing *choosing, Rank rank, StoredAnswer stored) {
    if (hash_set_add(&choosing->met, input_hash(&stored.input, 0)))
        g_array_append_val(choosing->ranks[rank], stored);
}

/* A rejection is told apart by what another decoder reads. */
static Rank rank_of(Choosing *choosing, const Record *record) {
    const Isa *isa = choosing->judge->setup->isa;
    const Decoding *own = &record->of[choosing->decoder];
    const char *text = own->text;
    for (size_t d = 0; !text && d < record->count; d++)
        text = record->of[d].text;
    uint64_t kind =
        hash_pair(own->cause && own->verdict != VERDICT_WRONG_DETAILS ? g_str_hash(own->cause) : 0,
                  record->input.address + bytes_hash(&record->input.after, !own->text));
    Outline outline = outline_of(isa, text ? text : "");
    bool is_correct = verdict_without_details(own->verdict) == VERDICT_CORRECT;
    bool is_right = own->text && is_correct;
    if (hash_set_add(&choosing->met, hash_pair(kind, is_right ? outline.whole : outline.family)))
        return RANK_FORM;
    return text && is_correct &&
                   hash_set_add(&choosing->met, hash_pair(~kind, format_hash(isa, text)))
               ? RANK_FORMAT
               : RANK_REST;
}

/* Each replay of a hang would cost the timeout. */
static void offer_record(const Record *record, void *context) {
    Choosing *choosing = context;
    const Decoding *own = &record->of[choosing->decoder];
    if (!record->count) {
        offer(choosing, RANK_REST, (StoredAnswer){record->input, .verdict = UNJUDGED});
    } else if (!own->is_absent && own->verdict != VERDICT_HANG) {
        Input input = own->is_unplaced ? (Input){record->input.bytes} : record->input;
        offer(choosing, rank_of(choosing, record),
              stored_answer_of(choosing->file, &input, &(Answer){own->text, own->length},
                               verdict_without_details(own->verdict)));
    }
}

static bool is_searched(const StoredAnswer *form) {
    return form->text && form->verdict == VERDICT_CORRECT && input_is_plain(&form->input);
}

static void offer_edge(Choosing *choosing, Rank rank, Bytes bytes) {
    offer(choosing, rank, (StoredAnswer){{bytes}, .verdict = UNJUDGED});
}

/* The least and the greatest value of a field that has a sign in its highest bit. */
static void offer_signed_edges(Choosing *choosing, const BitMap *map, Label field) {
    enum { NARROWEST = 6 };
    Bytes places = bit_map_field(map, field);
    if (bytes_count_ones(&places) < NARROWEST)
        return;
    bool is_big = choosing->judge->setup->isa->encoding.big_endian;
    unsigned highest = MAX_BITS;
    for (unsigned bit = 0; bit < 8 * map->length; bit++)
        if (bytes_bit(&places, bit) && (highest == MAX_BITS || (!is_big && bit / 8 > highest / 8)))
            highest = bit;
    for (unsigned fill = 0; fill < 2; fill++) {
        Bytes edge = map->input;
        for (unsigned bit = 0; bit < 8 * map->length; bit++)
            if (bytes_bit(&places, bit))
                bytes_set_bit(&edge, bit, fill == (bit != highest));
        offer_edge(choosing, RANK_FIELD, edge);
    }
}

/* Each field at its edges and at a random value; all fields so together; pairs of equal fields; and
 * each bit flipped. */
static void offer_edges(Choosing *choosing, const BitMap *map) {
    if (!map->length)
        return;
    g_autoptr(GArray) mutants = bytes_array_new();
    mutate_fields(map, &(Random){.key = bytes_hash(&map->input, 0)}, mutants);
    offer_edge(choosing, RANK_CORNER, bit_map_at_corner(map, 0).input);
    offer_edge(choosing, RANK_CORNER, bit_map_at_corner(map, bit_map_corner_count(map) - 1).input);
    for (size_t i = mutants->len; i-- > 0;)
        offer_edge(choosing, i + 1 == mutants->len ? RANK_CORNER : RANK_FIELD,
                   *bytes_at(mutants, i));
    for (Label field = 0; field <= bit_map_last_field(map); field++)
        offer_signed_edges(choosing, map, field);
    g_array_set_size(mutants, 0);
    probe_equal_fields(map, mutants);
    for (unsigned bit = 0; bit < 8 * map->length; bit++) {
        Bytes flipped = bytes_flipped(map->input, bit);
        if (map->labels[bit] != LABEL_RESERVED && !map->is_inner[bit])
            g_array_append_val(mutants, flipped);
    }
    for (size_t i = 0; i < mutants->len; i++)
        offer_edge(choosing, RANK_BIT, *bytes_at(mutants, i));
}

static void offer_edge_values(Choosing *choosing) {
    const Isa *isa = choosing->judge->setup->isa;
    Labeller labeller = {isa, &choosing->judge->workers, choosing->decoder, .finds_form_bits = true,
                         .shortcut = true};
    const GArray *forms = choosing->ranks[RANK_FORM];
    g_autofree BitMap *maps = g_new(BitMap, FORMS_AT_ONCE);
    for (size_t next = 0; next < forms->len;) {
        size_t count = 0;
        for (; next < forms->len && count < FORMS_AT_ONCE; next++)
            if (is_searched(stored_at(forms, next)))
                maps[count++].input =
                    encoding_padded(&isa->encoding, stored_at(forms, next)->input.bytes);
        label_bits(&labeller, maps, count);
        for (size_t i = 0; i < count; i++)
            offer_edges(choosing, &maps[i]);
    }
}

/* Clears the flips that a decoder does not reject. */
static void narrow_flips(Judge *judge, size_t decoder, StoredAnswer *forms, size_t count) {
    g_autoptr(GArray) inputs = input_array_new();
    for (size_t i = 0; i < count; i++)
        for (uint64_t rest = forms[i].rejected_flips; rest; rest &= rest - 1)
            input_append(inputs, stored_flip(&judge->setup->isa->encoding, &forms[i].input,
                                             (unsigned)__builtin_ctzll(rest)));
    g_auto(Answers) answers = {0};
    worker_set_ask(&judge->workers, decoder, inputs, &answers);
    const Answer *answer = answers.at;
    for (size_t i = 0; i < count; i++)
        for (uint64_t rest = forms[i].rejected_flips; rest; rest &= rest - 1)
            if ((answer++)->kind != ANSWER_REJECTED)
                forms[i].rejected_flips &= ~(rest & -rest);
}

static void find_rejected_flips(Choosing *choosing) {
    const GArray *forms = choosing->ranks[RANK_FORM];
    for (size_t i = 0; i < forms->len; i++) {
        StoredAnswer *form = stored_at(forms, i);
        unsigned bits = MIN(8U * MIN(form->length, form->input.bytes.size), MOST_FLIPPED_BITS);
        form->rejected_flips = is_searched(form) ? UINT64_MAX >> (MOST_FLIPPED_BITS - bits) : 0;
    }
    for (size_t first = 0; first < forms->len; first += FORMS_AT_ONCE)
        for (size_t d = 0; d < choosing->judge->setup->roster.count; d++)
            narrow_flips(choosing->judge, d, stored_at(forms, first),
                         MIN(forms->len - first, FORMS_AT_ONCE));
}

/* Evenly, so that every part of the run keeps its share. */
static void take_ranks(const Choosing *choosing, size_t most, GArray *list) {
    for (Rank rank = 0; rank < RANKS; rank++) {
        const GArray *offered = choosing->ranks[rank];
        size_t taken = MIN(offered->len, most - list->len);
        for (size_t i = 0; i < taken; i++)
            g_array_append_vals(list, stored_at(offered, i * offered->len / taken), 1);
    }
}

static void require_same_answers(Judge *judge, size_t decoder, const StoredAnswer *stored,
                                 const Answers *answers, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (stored[i].verdict != UNJUDGED && !stored_answer_is(&stored[i], &answers->at[i]))
            die("%s has changed since the run: for %s it gave '%s', and now gives '%s'. Export the "
                "answers before you build it again, or make a new run.",
                judge->setup->roster.at[decoder].name, input_text(&stored[i].input).text,
                stored[i].text ? stored[i].text : "invalid",
                answers->at[i].length ? answer_as_given(&answers->at[i]) : "invalid");
}

/* An edge value is cut to its instruction before it is judged. */
static void complete_answers(const Choosing *choosing, StoredAnswer *stored, size_t count) {
    Judge *judge = choosing->judge;
    g_autoptr(GArray) inputs = input_array_new();
    for (size_t i = 0; i < count; i++)
        input_append(inputs, stored[i].input);
    g_auto(Answers) answers = {0};
    worker_set_ask(&judge->workers, choosing->decoder, inputs, &answers);
    require_same_answers(judge, choosing->decoder, stored, &answers, count);
    g_array_set_size(inputs, 0);
    for (size_t i = 0; i < count; i++) {
        const Input *input = &stored[i].input;
        unsigned length = answers.at[i].length;
        if (stored[i].verdict == UNJUDGED)
            input_append(inputs,
                         length ? input_with(input, bytes_cut(&input->bytes, length)) : *input);
    }
    if (!inputs->len)
        return;
    g_autoptr(JudgedBatch) judged = judge_inputs(judge, inputs);
    for (size_t i = 0, next = 0; i < count; i++) {
        if (stored[i].verdict != UNJUDGED)
            continue;
        const Evidence *evidence = &judged->evidence[next];
        stored[i] = stored_answer_of(
            choosing->file, &evidence->input, &evidence->of[choosing->decoder].answer,
            ruling_verdict(&judged_rulings(judged, next++)[choosing->decoder]));
    }
}

static void drop_repeats_and_hangs(GArray *list) {
    HashSet met = {0};
    size_t kept = 0;
    for (size_t i = 0; i < list->len; i++)
        if (stored_at(list, i)->verdict != VERDICT_HANG &&
            hash_set_add(&met, input_hash(&stored_at(list, i)->input, 0)))
            *stored_at(list, kept++) = *stored_at(list, i);
    g_array_set_size(list, (guint)kept);
    hash_set_clear(&met);
}

AnswerFile *answers_from_run(const Setup *setup, Store *store) {
    AnswerFile *file = answer_file_new(setup->isa->name, setup->isa->syntax);
    file->has_details = setup->details;
    g_auto(Judge) judge = judge_new(setup);
    size_t most = setup->isa->encoding.shape == SHAPE_WORDS ? MOST_ANSWERS_OF_WORDS
                                                            : MOST_ANSWERS_WITH_PREFIXES;
    FOR_EACH_DECODER (d, setup->under_test) {
        GArray *list =
            answer_file_add_decoder(file, answer_file_describe(file, &setup->roster.at[d]));
        Choosing choosing = {&judge, file, d};
        for (Rank rank = 0; rank < RANKS; rank++)
            choosing.ranks[rank] = g_array_new(FALSE, FALSE, sizeof(StoredAnswer));
        store_visit_records(store, offer_record, &choosing);
        offer_edge_values(&choosing);
        find_rejected_flips(&choosing);
        take_ranks(&choosing, most / (size_t)__builtin_popcount(setup->under_test), list);
        for (Rank rank = 0; rank < RANKS; rank++)
            g_array_unref(choosing.ranks[rank]);
        hash_set_clear(&choosing.met);
        for (size_t first = 0; first < list->len; first += BATCH_SIZE)
            complete_answers(&choosing, stored_at(list, first), MIN(list->len - first, BATCH_SIZE));
        drop_repeats_and_hangs(list);
        store_details(&judge, d, file, stored_at(list, 0), list->len);
    }
    return file;
}
