#include "explore/brood.h"

#include "explore/mutate.h"
#include "explore/optional.h"
#include "explore/outline.h"
#include "explore/probes.h"
#include "explore/seeds.h"
#include "explore/tables.h"
#include "explore/values.h"
#include "text/fields.h"

#include <string.h>

/* What a stretch varies, where that is not one field. Corners count down from the first. */
enum { NO_FIELD = -1, FIRST_CORNER = -2 };

/* Inputs that are decoded together, with what was made of each. */
typedef struct {
    GArray *inputs;
    AnswerTable table;
    GArray *children; /* of Child */
    GArray *origins;  /* for each child, the index of its input */
} Litter;

Brood brood_begin(const Exploration *exploration, const HashSet *seen, Panel *panel) {
    return (Brood){exploration, seen, panel, {g_array_new(FALSE, FALSE, sizeof(Child))}};
}

Harvest brood_end(Brood *brood) {
    hash_set_clear(&brood->met);
    return brood->harvest;
}

static bool is_new(Brood *brood, uint64_t key) {
    return !hash_set_has(brood->seen, key) && hash_set_add(&brood->met, key);
}

/* Without prefixes there are few enough outlines to search each in depth. */
static bool is_thorough(const Isa *isa) {
    return !isa->prefix_bytes.size;
}

static Litter litter_decode(Brood *brood, GArray *inputs) {
    Litter litter = {.inputs = inputs,
                     .children = g_array_new(FALSE, FALSE, sizeof(Child)),
                     .origins = g_array_new(FALSE, FALSE, sizeof(size_t))};
    panel_ask_all(brood->panel, inputs, &litter.table);
    brood->harvest.generated += inputs->len;
    return litter;
}

static Novelty novelty_in(const Brood *brood, const Litter *litter, size_t index) {
    Novelty novelty;
    novelty_of(brood->exploration->isa, brood->exploration->decoders, &litter->table, index,
               bytes_at(litter->inputs, index), &novelty);
    return novelty;
}

/* One format may have encodings of several sizes, each read by other code. Returns the size without
 * prefixes, or 0 where it tells nothing: an address has many sizes in every instruction. */
static unsigned telling_size(const Brood *brood, const Litter *litter, size_t index,
                             const Bytes *instruction) {
    const Isa *isa = brood->exploration->isa;
    for (size_t d = 0; isa->min_length != isa->max_length && d < brood->exploration->decoders;
         d++) {
        const Answer *answer = &litter->table.of[d].at[index];
        if (answer->length == instruction->size)
            return strpbrk(answer->text, "([")
                       ? 0
                       : answer->length - isa_prefix_count(isa, instruction);
    }
    return 0;
}

static void keep(Brood *brood, Litter *litter, size_t index, const Novelty *novelty, uint64_t key) {
    const Exploration *exploration = brood->exploration;
    if (!novelty->decodes || !mask_allows(&exploration->mask, &novelty->input))
        return;
    unsigned size = telling_size(brood, litter, index, &novelty->input);
    key = size ? hash_pair(key, size) : key;
    if (!is_new(brood, key))
        return;
    Child child = {.admission = {novelty->input, novelty->joint}, .key = key};
    for (size_t d = 0; d < exploration->decoders; d++) {
        const Answer *answer = &litter->table.of[d].at[index];
        Outline outline = answer->length && answer->length <= exploration->isa->max_length
                              ? outline_of(exploration->isa, answer->text)
                              : (Outline){0};
        uint64_t outline_key = hash_pair(d + (uint64_t)size * MAX_DECODERS, outline.whole);
        if (!outline.whole || !is_new(brood, outline_key))
            continue;
        child.outlines[d] = outline_key;
        if (!child.outlined) {
            /* Where only first forms are searched in depth, each decoder gets its own. */
            child.family =
                hash_pair(is_thorough(exploration->isa) ? MAX_DECODERS : d, outline.family);
            child.parent =
                (Parent){.input = bytes_cut(&novelty->input, answer->length), .guide = (uint8_t)d};
        }
        child.outlined |= only_decoder(d);
    }
    g_array_append_val(litter->children, child);
    g_array_append_val(litter->origins, index);
}

/* A parent is mutated without its optional prefixes, unless the mask demands them. */
static void strip_parents(Brood *brood, Litter *litter, size_t guide) {
    g_autoptr(GArray) subjects = g_array_new(FALSE, FALSE, sizeof(OptionalBytes));
    g_autoptr(GPtrArray) parents = g_ptr_array_new();
    for (size_t i = 0; i < litter->children->len; i++) {
        Child *child = &g_array_index(litter->children, Child, i);
        if (!child->outlined || child->parent.guide != guide)
            continue;
        OptionalBytes subject = {
            child->parent.input,
            &litter->table.of[guide].at[g_array_index(litter->origins, size_t, i)]};
        g_array_append_val(subjects, subject);
        g_ptr_array_add(parents, &child->parent);
    }
    optional_bytes_find(brood->exploration->isa, brood->panel, guide,
                        (OptionalBytes *)subjects->data, subjects->len);
    for (size_t i = 0; i < subjects->len; i++) {
        const Bytes *core = &g_array_index(subjects, OptionalBytes, i).core;
        if (mask_allows(&brood->exploration->mask, core))
            ((Parent *)parents->pdata[i])->input = *core;
    }
}

static void litter_finish(Brood *brood, Litter *litter) {
    for (size_t d = 0; d < brood->exploration->decoders; d++)
        strip_parents(brood, litter, d);
    g_array_append_vals(brood->harvest.candidates, litter->children->data, litter->children->len);
    g_array_unref(litter->children);
    g_array_unref(litter->origins);
    answer_table_clear(&litter->table);
}

void brood_try(Brood *brood, GArray *inputs) {
    Litter litter = litter_decode(brood, inputs);
    for (size_t i = 0; i < inputs->len; i++) {
        Novelty novelty = novelty_in(brood, &litter, i);
        keep(brood, &litter, i, &novelty, novelty.joint);
    }
    litter_finish(brood, &litter);
}

/* A stretch of a litter's inputs that vary one field of one parent. */
typedef struct {
    size_t parent; /* the index of the parent's own input */
    size_t end;
    int field;
} Stretch;

/* What the mask forbids is dropped before it costs a decode, and so is a mutant that the task has
 * had already. The parent itself stays. */
static void end_stretch(Brood *brood, GArray *stretches, size_t parent, GArray *inputs, int field) {
    size_t start = stretches->len ? g_array_index(stretches, Stretch, stretches->len - 1).end : 0;
    size_t kept = MAX(start, parent + 1);
    for (size_t i = kept; i < inputs->len; i++)
        if (mask_allows(&brood->exploration->mask, bytes_at(inputs, i)) &&
            (field != NO_FIELD || hash_set_add(&brood->met, bytes_hash(bytes_at(inputs, i), 0))))
            *bytes_at(inputs, kept++) = *bytes_at(inputs, i);
    g_array_set_size(inputs, (guint)kept);
    g_array_append_vals(stretches, &(Stretch){parent, kept, field}, 1);
}

/* A field of more than a register's bits that holds no number: a system register, say. */
static bool holds_names(const Isa *isa, const char *text, const BitMap *map, Label field) {
    enum { REGISTER_BITS = 6, BITS_CHEAP_TO_SWEEP = 10 };
    Bytes places = bit_map_field(map, field);
    unsigned width = bytes_count_ones(&places);
    return width > REGISTER_BITS &&
           (width <= BITS_CHEAP_TO_SWEEP ||
            !text_field_number(text_body(isa, text), (size_t)field, &(uint64_t){0}));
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

static void add_offspring(Brood *brood, const Parent *parent, BitMap *map, const char *text,
                          GArray *inputs, GArray *stretches) {
    const Isa *isa = brood->exploration->isa;
    size_t own = inputs->len;
    g_array_append_val(inputs, map->input);
    bool in_depth = parent->is_first || is_thorough(isa);
    bool takes_every_corner = parent->is_first && is_thorough(isa);
    for (Label field = 0; field <= bit_map_last_field(map); field++) {
        if (parent->is_first && holds_names(isa, text, map, field))
            probe_every_value(map, field, inputs);
        if (in_depth)
            probe_field(map, field, inputs);
        end_stretch(brood, stretches, own, inputs, field);
    }
    unsigned corners = in_depth ? bit_map_corner_count(map) : 0;
    for (unsigned corner = 0; corner < corners; corner++) {
        if (!takes_every_corner && corner != 0 && corner + 1 != corners)
            continue;
        BitMap cornered = bit_map_at_corner(map, corner);
        g_array_append_val(inputs, cornered.input);
        end_stretch(brood, stretches, own, inputs, FIRST_CORNER - (int)corner);
    }
    probe_equal_fields(map, inputs);
    if (in_depth) {
        probe_truncation(isa, map, inputs);
        mutate_widely(map, inputs);
    }
    Random random = random_for(brood->exploration, &map->input);
    if (is_thorough(isa))
        add_rare_neighbours(map, inputs);
    else if (parent->is_first)
        probe_tables(map, &random, inputs);
    mutate_singly(map, inputs);
    mutate_fields(map, &random, inputs);
    end_stretch(brood, stretches, own, inputs, NO_FIELD);
}

/* An input with its parent's format is judged only if the decoders part ways on its values, or if
 * it is a corner: there the decoders may all be wrong, whatever the seed. */
static void read_offspring(Brood *brood, Litter *litter, const GArray *stretches) {
    const Exploration *exploration = brood->exploration;
    uint64_t sums[MAX_DECODERS] = {0};
    uint64_t parents_format = 0;
    for (size_t s = 0, i = 0; s < stretches->len; s++) {
        for (const Stretch *stretch = &g_array_index(stretches, Stretch, s); i < stretch->end;
             i++) {
            Novelty novelty = novelty_in(brood, litter, i);
            for (size_t d = 0; i == stretch->parent && d < exploration->decoders; d++)
                sums[d] = value_sum(exploration->isa, &litter->table.of[d].at[i]);
            parents_format = i == stretch->parent ? novelty.joint : parents_format;
            uint64_t split =
                novelty.joint == parents_format
                    ? value_split(exploration->isa, exploration->decoders, &litter->table, i, sums)
                    : 0;
            keep(brood, litter, i, &novelty,
                 split || stretch->field <= FIRST_CORNER
                     ? hash_pair(novelty.joint + (uint64_t)stretch->field, split)
                     : novelty.joint);
        }
    }
}

static void add_families_of(Brood *brood, const Parent *parents, size_t count, size_t guide,
                            GArray *inputs, GArray *stretches) {
    g_autofree BitMap *maps = g_new(BitMap, count);
    g_autoptr(GPtrArray) guided = g_ptr_array_new();
    g_autoptr(GArray) own = bytes_array_new();
    for (size_t i = 0; i < count; i++) {
        if (parents[i].guide != guide)
            continue;
        maps[guided->len].input = padded_for(brood->exploration, parents[i].input);
        g_array_append_val(own, maps[guided->len].input);
        g_ptr_array_add(guided, (void *)&parents[i]);
    }
    Labeller labeller = {.isa = brood->exploration->isa,
                         .panel = brood->panel,
                         .decoder = guide,
                         .finds_form_bits = true,
                         .shortcut = true};
    label_bits(&labeller, maps, guided->len);
    g_auto(Answers) texts = {0};
    panel_ask(brood->panel, guide, own, &texts);
    for (size_t i = 0; i < guided->len; i++)
        add_offspring(brood, guided->pdata[i], &maps[i], texts.at[i].text, inputs, stretches);
}

void brood_mutate(Brood *brood, const Parent *parents, size_t count) {
    g_autoptr(GArray) inputs = bytes_array_new();
    g_autoptr(GArray) stretches = g_array_new(FALSE, FALSE, sizeof(Stretch));
    for (size_t guide = 0; guide < brood->exploration->decoders; guide++)
        add_families_of(brood, parents, count, guide, inputs, stretches);
    Litter litter = litter_decode(brood, inputs);
    read_offspring(brood, &litter, stretches);
    litter_finish(brood, &litter);
}

static DecoderSet accepters_of(const Brood *brood, const Litter *litter, size_t index) {
    return answer_table_accepters(&litter->table, brood->exploration->decoders, index);
}

/* `first` is the parent's own place among the singles. Prefixes that give it the same format stand
 * for each other in pairs. One that a decoder refuses alone is not paired: the result would only
 * be invalid twice over. */
static void add_prefix_pairs(const Brood *brood, const Litter *singles, size_t first,
                             GArray *runs) {
    const Isa *isa = brood->exploration->isa;
    uint64_t formats[MAX_BYTES];
    size_t distinct[MAX_BYTES];
    size_t count = 0;
    DecoderSet accepters = accepters_of(brood, singles, first++);
    for (size_t p = 0; p < isa->prefix_bytes.size; p++) {
        if (accepters & ~accepters_of(brood, singles, first + p))
            continue;
        formats[count] = novelty_in(brood, singles, first + p).joint;
        distinct[count] = p;
        size_t twin = 0;
        while (formats[twin] != formats[count])
            twin++;
        count += twin == count;
    }
    for (size_t inner = 0; inner < count; inner++) {
        for (size_t outer = 0; outer < count; outer++) {
            Bytes run = bytes_prepend(bytes_at(singles->inputs, first + distinct[inner]),
                                      isa->prefix_bytes.at[distinct[outer]], isa->max_length);
            g_array_append_val(runs, run);
        }
    }
}

void brood_prefix(Brood *brood, const Parent *parents, size_t count, bool in_runs) {
    const Isa *isa = brood->exploration->isa;
    g_autoptr(GArray) inputs = bytes_array_new();
    for (size_t i = 0; i < count; i++) {
        Bytes input = padded_for(brood->exploration, parents[i].input);
        g_array_append_val(inputs, input);
        mutate_prefixes(isa, &input, inputs);
    }
    Litter litter = litter_decode(brood, inputs);
    for (size_t i = 0; i < inputs->len; i++) {
        Novelty novelty = novelty_in(brood, &litter, i);
        keep(brood, &litter, i, &novelty, novelty.joint);
    }
    g_autoptr(GArray) runs = bytes_array_new();
    for (size_t i = 0; in_runs && i < count; i++) {
        add_prefix_pairs(brood, &litter, i * (isa->prefix_bytes.size + 1U), runs);
        Random random = random_for(brood->exploration, &parents[i].input);
        probe_prefix_runs(isa, &parents[i].input, &random, runs);
    }
    litter_finish(brood, &litter);
    brood_try(brood, runs);
}
