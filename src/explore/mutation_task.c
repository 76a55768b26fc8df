#include "explore/mutation_task.h"

#include "explore/mutate.h"
#include "explore/optional.h"
#include "explore/outline.h"
#include "explore/placements.h"
#include "explore/probes.h"
#include "explore/seeds.h"
#include "explore/tables.h"
#include "explore/values.h"
#include "text/instruction.h"

#include <string.h>

/* What a stretch varies, where that is not one field. Corners count down from the first. */
enum { NO_FIELD = -1, FIRST_CORNER = -2 };

typedef enum {
    SOURCE_SEARCH,
    SOURCE_USER,       /* each new format is judged */
    SOURCE_FREE_FIELD, /* the same, but none becomes a parent */
} Source;

/* Inputs that are decoded together, with what was made of each. */
typedef struct {
    GArray *inputs;
    AnswerTable table;
    GArray *children; /* of Child */
    Source source;
} DecodedBatch;

MutationTask mutation_task_begin(const Exploration *exploration, const HashSet *seen,
                                 const FreeField *free_field, WorkerSet *workers) {
    return (MutationTask){
        exploration, seen, free_field, workers, {g_array_new(FALSE, FALSE, sizeof(Child))}};
}

Harvest mutation_task_end(MutationTask *mutation) {
    hash_set_clear(&mutation->met);
    return mutation->harvest;
}

static bool is_new(MutationTask *mutation, uint64_t key) {
    return !hash_set_has(mutation->seen, key) && hash_set_add(&mutation->met, key);
}

/* Without prefixes or shared operands there are few enough formats to search each in depth. */
static bool is_thorough(const Isa *isa) {
    return isa->encoding.shape == SHAPE_WORDS && !isa->shared_operand;
}

static DecodedBatch decode_batch(MutationTask *mutation, GArray *inputs, Source source) {
    DecodedBatch batch = {
        .inputs = inputs, .children = g_array_new(FALSE, FALSE, sizeof(Child)), .source = source};
    for (size_t i = 0; source == SOURCE_SEARCH && i < inputs->len; i++)
        free_field_level(mutation->free_field, bytes_at(inputs, i));
    worker_set_ask_all_bytes(mutation->workers, inputs, &batch.table);
    mutation->harvest.generated += inputs->len;
    return batch;
}

static Novelty novelty_in(const MutationTask *mutation, const DecodedBatch *batch, size_t index) {
    Novelty novelty;
    novelty_of(mutation->exploration->isa, mutation->exploration->decoders, &batch->table, index,
               bytes_at(batch->inputs, index), &novelty);
    return novelty;
}

/* One format may have encodings of several sizes, each read by other code. Returns the size without
 * prefixes, or 0 where it tells nothing: an address has many sizes in every instruction. */
static unsigned telling_size(const MutationTask *mutation, const DecodedBatch *batch, size_t index,
                             const Bytes *instruction) {
    const Encoding *encoding = &mutation->exploration->isa->encoding;
    if (encoding->min_length == encoding->max_length)
        return 0;
    for (size_t d = 0; d < mutation->exploration->decoders; d++) {
        const Answer *answer = &batch->table.of[d].at[index];
        if (answer->length == instruction->size)
            return text_has_brackets_of_address(answer->text)
                       ? 0
                       : answer->length - encoding_prefix_count(encoding, instruction);
    }
    return 0;
}

static void note_outlines(MutationTask *mutation, const DecodedBatch *batch, unsigned size,
                          Outline *outlines, Child *child) {
    const Isa *isa = mutation->exploration->isa;
    for (size_t d = 0; d < mutation->exploration->decoders; d++) {
        const Answer *answer = &batch->table.of[d].at[child->origin];
        outlines[d] = answer->length && answer->length <= isa->encoding.max_length
                          ? outline_of(isa, answer->text)
                          : (Outline){0};
        uint64_t outline_key = hash_pair(d + (uint64_t)size * MAX_DECODERS, outlines[d].whole);
        child->readers |= outlines[d].whole ? only_decoder(d) : 0;
        if (!outlines[d].whole)
            continue;
        if (!is_new(mutation, outline_key)) {
            child->anchor = hash_pair(child->anchor, outline_key);
            continue;
        }
        child->outlines[d] = outline_key;
        if (!child->outlined) {
            /* Where only first forms are searched in depth, each decoder gets its own. */
            child->family = hash_pair(is_thorough(isa) ? MAX_DECODERS : d, outlines[d].family);
            child->has_address = outlines[d].address;
            child->parent =
                (Parent){.input = bytes_cut(&child->admission.input.bytes, answer->length),
                         .reference = (uint8_t)d};
        }
        child->outlined |= only_decoder(d);
    }
}

static bool is_in_focus(const Exploration *exploration, const DecodedBatch *batch, size_t index) {
    for (size_t d = 0; exploration->focus && d < exploration->decoders; d++) {
        const Answer *answer = &batch->table.of[d].at[index];
        if (answer->length && focus_has(exploration->focus, exploration->isa, answer->text))
            return true;
    }
    return !exploration->focus;
}

/* `probe` is not 0 for an input that is kept for its values. `parent` may be NULL. */
static void keep(MutationTask *mutation, DecodedBatch *batch, size_t index, const Novelty *novelty,
                 uint64_t probe, const Bytes *parent) {
    const Exploration *exploration = mutation->exploration;
    if (!novelty->decodes || !mask_allows(&exploration->mask, &novelty->input))
        return;
    unsigned size = telling_size(mutation, batch, index, &novelty->input);
    uint64_t key = probe ? hash_pair(novelty->joint, probe) : novelty->joint;
    key = size ? hash_pair(key, size) : key;
    if (!is_new(mutation, key) || !is_in_focus(exploration, batch, index))
        return;
    Child child = {.admission = {{novelty->input}, novelty->joint}, .key = key, .origin = index};
    Outline outlines[MAX_DECODERS];
    if (batch->source != SOURCE_FREE_FIELD)
        note_outlines(mutation, batch, size, outlines, &child);
    /* Within a focus there is time for every format. */
    child.needs_trait =
        exploration->surveys ||
        (!is_thorough(exploration->isa) && batch->source == SOURCE_SEARCH && !exploration->focus);
    if (child.needs_trait && !exploration->surveys) {
        const char *changed = parent ? encoding_changed_field(&exploration->isa->encoding, parent,
                                                              bytes_at(batch->inputs, index))
                                     : NULL;
        uint64_t variation = changed ? g_str_hash(changed) : 0;
        Traits all = traits_of(exploration->isa, exploration->decoders, &batch->table, index,
                               &novelty->input, outlines, probe ? probe : variation);
        for (size_t i = 0; i < all.count; i++)
            if (is_new(mutation, all.at[i]))
                child.traits.at[child.traits.count++] = all.at[i];
    }
    g_array_append_val(batch->children, child);
}

/* A parent is mutated without its optional prefixes, unless the mask demands them. */
static void strip_parents(MutationTask *mutation, DecodedBatch *batch, size_t reference) {
    g_autoptr(GArray) subjects = g_array_new(FALSE, FALSE, sizeof(OptionalBytes));
    g_autoptr(GPtrArray) parents = g_ptr_array_new();
    for (size_t i = 0; i < batch->children->len; i++) {
        Child *child = &g_array_index(batch->children, Child, i);
        if (!child->outlined || child->parent.reference != reference)
            continue;
        OptionalBytes subject = {child->parent.input,
                                 &batch->table.of[reference].at[child->origin]};
        g_array_append_val(subjects, subject);
        g_ptr_array_add(parents, &child->parent);
    }
    optional_bytes_find(mutation->exploration->isa, mutation->workers, reference,
                        (OptionalBytes *)subjects->data, subjects->len);
    for (size_t i = 0; i < subjects->len; i++) {
        const Bytes *core = &g_array_index(subjects, OptionalBytes, i).core;
        if (mask_allows(&mutation->exploration->mask, core))
            ((Parent *)parents->pdata[i])->input = *core;
    }
}

static bool may_be_judged(const Child *child) {
    return !child->needs_trait || child->traits.count || child->outlined;
}

/* A child's placements follow it at once, so that a run which is cut short has its share. */
static void finish_batch(MutationTask *mutation, DecodedBatch *batch) {
    for (size_t d = 0; d < mutation->exploration->decoders; d++)
        strip_parents(mutation, batch, d);
    const Child *children = (const Child *)batch->children->data;
    size_t count = batch->children->len;
    g_autofree Placements *placements = g_new(Placements, count);
    size_t placed = 0;
    for (size_t i = 0; i < count; i++)
        if (may_be_judged(&children[i]))
            placements[placed++] = (Placements){children[i].admission, children[i].origin};
    placements_find(mutation->exploration, mutation->workers, &batch->table, placements, placed);
    Placements *next = placements;
    for (size_t i = 0; i < count; i++) {
        g_array_append_val(mutation->harvest.candidates, children[i]);
        Placements *own = may_be_judged(&children[i]) ? next++ : &(Placements){0};
        for (Admission *one = own->at; one < own->at + own->count; one++)
            if (is_new(mutation, one->key))
                g_array_append_vals(mutation->harvest.candidates, &(Child){*one, one->key}, 1);
    }
    g_array_unref(batch->children);
    answer_table_clear(&batch->table);
}

static DecodedBatch keep_new_formats(MutationTask *mutation, GArray *inputs, Source source) {
    DecodedBatch batch = decode_batch(mutation, inputs, source);
    for (size_t i = 0; i < inputs->len; i++) {
        Novelty novelty = novelty_in(mutation, &batch, i);
        keep(mutation, &batch, i, &novelty, 0, NULL);
    }
    return batch;
}

void mutation_task_try(MutationTask *mutation, GArray *inputs, bool are_given) {
    DecodedBatch batch =
        keep_new_formats(mutation, inputs, are_given ? SOURCE_USER : SOURCE_SEARCH);
    finish_batch(mutation, &batch);
}

/* A stretch of a decoded batch's inputs that vary one field of one parent. */
typedef struct {
    size_t parent; /* the index of the parent's own input */
    size_t end;
    int field;
} Stretch;

/* What the mask forbids is dropped before it costs a decode, and so is a mutant that the task has
 * had already. The parent itself stays. */
static void end_stretch(MutationTask *mutation, GArray *stretches, size_t parent, GArray *inputs,
                        int field) {
    size_t start = stretches->len ? g_array_index(stretches, Stretch, stretches->len - 1).end : 0;
    size_t kept = MAX(start, parent + 1);
    for (size_t i = kept; i < inputs->len; i++)
        if (mask_allows(&mutation->exploration->mask, bytes_at(inputs, i)) &&
            (field != NO_FIELD || hash_set_add(&mutation->met, bytes_hash(bytes_at(inputs, i), 0))))
            *bytes_at(inputs, kept++) = *bytes_at(inputs, i);
    g_array_set_size(inputs, (guint)kept);
    g_array_append_vals(stretches, &(Stretch){parent, kept, field}, 1);
}

/* A field of more than a register's bits that holds no number: a system register, say. */
static bool holds_names(const Isa *isa, const char *text, const BitMap *map, Label field) {
    enum { REGISTER_BITS = 6, BITS_CHEAP_TO_SWEEP = 10 };
    Bytes places = bit_map_field(map, field);
    unsigned width = bytes_count_ones(&places);
    /* A wide part of a shared operand is a number or a list, in whatever notation. */
    if (width <= BITS_CHEAP_TO_SWEEP || isa->shared_operand)
        return width > REGISTER_BITS && width <= BITS_CHEAP_TO_SWEEP;
    return !text_field_number(text_body(isa, text), (size_t)field, &(uint64_t){0});
}

/* A neighbouring opcode with fewer operands fixes the spare bits: mostly to all zeros or all ones,
 * and else to one value of one field. */
static void add_rare_neighbours(const BitMap *map, GArray *inputs) {
    BitMap zeros = bit_map_at_corner(map, 0);
    BitMap ones = bit_map_at_corner(map, bit_map_corner_count(map) - 1);
    mutate_widely(&zeros, inputs);
    mutate_widely(&ones, inputs);
    probe_reserved_bits(&zeros, inputs);
    probe_small_fields_together(map, inputs);
}

static void add_mutants(MutationTask *mutation, const Parent *parent, BitMap *map, const char *text,
                        GArray *inputs, GArray *stretches) {
    const Isa *isa = mutation->exploration->isa;
    size_t own = inputs->len;
    g_array_append_val(inputs, map->input);
    bool in_depth = parent->is_first || is_thorough(isa);
    bool takes_every_corner = parent->is_first && is_thorough(isa);
    bool probes = !mutation->exploration->surveys;
    Label last_field = (Label)(probes ? bit_map_last_field(map) : 0);
    for (Label field = 0; field <= last_field; field++) {
        if (parent->is_first && holds_names(isa, text, map, field))
            probe_every_value(map, field, inputs);
        if (in_depth)
            probe_field(map, field, inputs);
        end_stretch(mutation, stretches, own, inputs, field);
    }
    unsigned corners = in_depth && probes ? bit_map_corner_count(map) : 0;
    for (unsigned corner = 0; corner < corners; corner++) {
        if (!takes_every_corner && corner != 0 && corner + 1 != corners)
            continue;
        BitMap cornered = bit_map_at_corner(map, corner);
        g_array_append_val(inputs, cornered.input);
        end_stretch(mutation, stretches, own, inputs, FIRST_CORNER - (int)corner);
    }
    probe_equal_fields(map, inputs);
    if (in_depth) {
        Bytes instruction = bytes_cut(&map->input, map->length);
        encoding_neighbours(&isa->encoding, &instruction, MOVE_CUT, inputs);
        mutate_widely(map, inputs);
    }
    Random random = random_for(mutation->exploration, &map->input);
    if (is_thorough(isa))
        add_rare_neighbours(map, inputs);
    else if (parent->is_first)
        probe_tables(map, &random, inputs);
    mutate_singly(map, inputs);
    mutate_fields(map, &random, inputs);
    end_stretch(mutation, stretches, own, inputs, NO_FIELD);
}

/* An input with its parent's format is judged only if the decoders part ways on its values, or if
 * it is a corner: there the decoders may all be wrong, whatever the seed. */
static void read_mutants(MutationTask *mutation, DecodedBatch *batch, const GArray *stretches) {
    const Exploration *exploration = mutation->exploration;
    uint64_t sums[MAX_DECODERS] = {0};
    uint64_t parents_format = 0;
    for (size_t s = 0, i = 0; s < stretches->len; s++) {
        for (const Stretch *stretch = &g_array_index(stretches, Stretch, s); i < stretch->end;
             i++) {
            Novelty novelty = novelty_in(mutation, batch, i);
            for (size_t d = 0; i == stretch->parent && d < exploration->decoders; d++)
                sums[d] = value_sum(exploration->isa, &batch->table.of[d].at[i]);
            parents_format = i == stretch->parent ? novelty.joint : parents_format;
            uint64_t split =
                novelty.joint == parents_format
                    ? value_split(exploration->isa, exploration->decoders, &batch->table, i, sums)
                    : 0;
            if (exploration->focus && exploration->focus->is_narrow && stretch->field >= 0)
                split = bytes_hash(&novelty.input, 0);
            bool is_probe = split || stretch->field <= FIRST_CORNER;
            keep(mutation, batch, i, &novelty,
                 is_probe ? hash_pair((uint64_t)stretch->field, split + 1) : 0,
                 bytes_at(batch->inputs, stretch->parent));
        }
    }
}

/* The instruction's fields are probed in its leading forms, so this one needs no labels. */
static void add_flips(MutationTask *mutation, const Parent *parent, GArray *inputs,
                      GArray *stretches) {
    size_t own = inputs->len;
    Bytes padded = padded_for(mutation->exploration, parent->input);
    g_array_append_val(inputs, padded);
    encoding_neighbours(&mutation->exploration->isa->encoding, &parent->input, MOVE_BIT, inputs);
    for (size_t i = own + 1; i < inputs->len; i++) {
        memcpy(padded.at, bytes_at(inputs, i)->at, parent->input.size);
        *bytes_at(inputs, i) = padded;
    }
    end_stretch(mutation, stretches, own, inputs, NO_FIELD);
}

static void add_mutants_of(MutationTask *mutation, const Parent *parents, size_t count,
                           size_t reference, GArray *inputs, GArray *stretches) {
    g_autofree BitMap *maps = g_new(BitMap, count);
    g_autoptr(GPtrArray) labelled = g_ptr_array_new();
    g_autoptr(GArray) own = bytes_array_new();
    for (size_t i = 0; i < count; i++) {
        if (parents[i].reference != reference)
            continue;
        if (!parents[i].is_leading && !is_thorough(mutation->exploration->isa) &&
            !mutation->exploration->focus) {
            add_flips(mutation, &parents[i], inputs, stretches);
            continue;
        }
        maps[labelled->len].input = padded_for(mutation->exploration, parents[i].input);
        g_array_append_val(own, maps[labelled->len].input);
        g_ptr_array_add(labelled, (void *)&parents[i]);
    }
    Labeller labeller = {.isa = mutation->exploration->isa,
                         .workers = mutation->workers,
                         .decoder = reference,
                         .finds_form_bits = true,
                         .shortcut = true};
    label_bits(&labeller, maps, labelled->len);
    g_auto(Answers) texts = {0};
    worker_set_ask_bytes(mutation->workers, reference, own, &texts);
    for (size_t i = 0; i < labelled->len; i++)
        add_mutants(mutation, labelled->pdata[i], &maps[i], texts.at[i].text, inputs, stretches);
}

static void vary_free_field(MutationTask *mutation, const Parent *parents, size_t count) {
    g_autoptr(GArray) inputs = bytes_array_new();
    for (const Parent *parent = parents; parent < parents + count; parent++) {
        Bytes input = padded_for(mutation->exploration, parent->input);
        free_field_vary(mutation->free_field, &input, parent->is_first,
                        bytes_hash(&input, mutation->exploration->seed), inputs);
    }
    DecodedBatch batch = keep_new_formats(mutation, inputs, SOURCE_FREE_FIELD);
    finish_batch(mutation, &batch);
}

void mutation_task_mutate(MutationTask *mutation, const Parent *parents, size_t count) {
    g_autoptr(GArray) inputs = bytes_array_new();
    g_autoptr(GArray) stretches = g_array_new(FALSE, FALSE, sizeof(Stretch));
    for (size_t reference = 0; reference < mutation->exploration->decoders; reference++)
        add_mutants_of(mutation, parents, count, reference, inputs, stretches);
    DecodedBatch batch = decode_batch(mutation, inputs, SOURCE_SEARCH);
    read_mutants(mutation, &batch, stretches);
    finish_batch(mutation, &batch);
    if (mutation->free_field->alike)
        vary_free_field(mutation, parents, count);
}

/* `first` is the parent's own place among the singles. Prefixes that give it the same format stand
 * for each other in pairs. One that a decoder refuses alone is not paired: the result would only
 * be invalid twice over. */
static void add_prefix_pairs(const MutationTask *mutation, const DecodedBatch *singles,
                             size_t first, GArray *runs) {
    const Encoding *encoding = &mutation->exploration->isa->encoding;
    size_t decoders = mutation->exploration->decoders;
    uint64_t formats[MAX_BYTES];
    size_t distinct[MAX_BYTES];
    size_t count = 0;
    DecoderSet accepters = answer_table_accepters(&singles->table, decoders, first++);
    for (size_t p = 0; p < encoding->prefix_bytes.size; p++) {
        if (accepters & ~answer_table_accepters(&singles->table, decoders, first + p))
            continue;
        formats[count] = novelty_in(mutation, singles, first + p).joint;
        distinct[count] = p;
        size_t twin = 0;
        while (formats[twin] != formats[count])
            twin++;
        count += twin == count;
    }
    for (size_t inner = 0; inner < count; inner++) {
        for (size_t outer = 0; outer < count; outer++) {
            Bytes run =
                bytes_prepend(bytes_at(singles->inputs, first + distinct[inner]),
                              encoding->prefix_bytes.at[distinct[outer]], encoding->max_length);
            g_array_append_val(runs, run);
        }
    }
}

/* One prefix of each class does for a form whose instruction has had them all. */
static void add_prefixed(const Encoding *encoding, const Bytes *input, bool takes_all,
                         GArray *inputs) {
    for (size_t p = 0; p < encoding->prefix_bytes.size; p++) {
        uint8_t byte = encoding->prefix_bytes.at[p];
        const Prefix *prefix = &encoding->prefixes[byte];
        Bytes longer = bytes_prepend(input, byte, encoding->max_length);
        if (takes_all || prefix->selects || prefix->plainest == byte)
            g_array_append_val(inputs, longer);
    }
}

void mutation_task_prefix(MutationTask *mutation, const Parent *parents, size_t count) {
    const Encoding *encoding = &mutation->exploration->isa->encoding;
    g_autoptr(GArray) inputs = bytes_array_new();
    g_autofree size_t *starts = g_new(size_t, count);
    bool surveys = mutation->exploration->surveys;
    for (size_t i = 0; i < count; i++) {
        Bytes input = padded_for(mutation->exploration, parents[i].input);
        starts[i] = inputs->len;
        g_array_append_val(inputs, input);
        add_prefixed(encoding, &input, parents[i].is_leading && !surveys, inputs);
    }
    DecodedBatch batch = keep_new_formats(mutation, inputs, SOURCE_SEARCH);
    g_autoptr(GArray) runs = bytes_array_new();
    for (size_t i = 0; i < count; i++) {
        if (!parents[i].is_leading || surveys)
            continue;
        add_prefix_pairs(mutation, &batch, starts[i], runs);
        Random random = random_for(mutation->exploration, &parents[i].input);
        encoding_prefix_runs(encoding, &parents[i].input, &random, runs);
    }
    finish_batch(mutation, &batch);
    mutation_task_try(mutation, runs, false);
}
