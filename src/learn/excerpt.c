/* An entry never replaces a word or a number that the references know by another, and never moves
 * a register or a number past its like or to another operand. Those are what bugs do. */
#include "learn/excerpt.h"

#include "text/entry_match.h"

#include <string.h>

enum { OWN, TARGET, SIDES, UNPAIRED = UINT8_MAX, MOST_OF_A_SLOT = 9 };

/* One side's tokens within the excerpt. */
typedef struct {
    const Tokens *tokens;
    size_t first;
    size_t end;
    size_t gap_first;
    size_t gap_end;
    uint8_t partners[MOST_TOKENS];
    PieceKind slots[MOST_TOKENS];
    Span varying[MOST_TOKENS]; /* the part of the token for which its slot stands */
} Half;

typedef struct {
    const Comparison *comparison;
    Half sides[SIDES];
    bool has_move;
    int64_t origin; /* for SLOTS_ADDRESS, counted from the instruction */
} Draft;

static bool is_in_gap(const Half *side, size_t index) {
    return index >= side->gap_first && index < side->gap_end;
}

static bool is_unpaired(const Half *side, size_t index) {
    return side->partners[index] == UNPAIRED && !is_in_gap(side, index);
}

static PieceKind slot_of_value(const Isa *isa, const Tokens *tokens, size_t index) {
    if (!tokens->operands[index])
        return PIECE_LITERAL;
    if (token_kind(tokens->ids[index]) == TOKEN_NUMBER)
        return PIECE_NUMBER;
    Span word = tokens->at[index];
    return isa_register_set(isa, word.start, word.size) ? PIECE_REGISTER : PIECE_LITERAL;
}

static bool is_foreign(const Draft *draft, size_t index) {
    return !samples_know_there(draft->comparison->samples, &draft->comparison->own, index);
}

static void pair(Draft *draft, size_t own, size_t target, PieceKind slot, Span in_own,
                 Span in_target) {
    const size_t indexes[] = {own, target};
    for (size_t s = 0; s < SIDES; s++) {
        draft->sides[s].partners[indexes[s]] = (uint8_t)indexes[!s];
        draft->sides[s].slots[indexes[s]] = slot;
        draft->sides[s].varying[indexes[s]] = s == OWN ? in_own : in_target;
    }
}

static void pair_equals(Draft *draft, size_t own, size_t target) {
    const Comparison *both = draft->comparison;
    pair(draft, own, target, slot_of_value(both->samples->isa, &both->own, own), both->own.at[own],
         both->target.at[target]);
}

static void pair_all_equals(Draft *draft, const Excerpt *excerpt) {
    const Comparison *both = draft->comparison;
    const Half *own = &draft->sides[OWN];
    const Half *target = &draft->sides[TARGET];
    for (size_t step = excerpt->first; step < excerpt->end; step++)
        if (both->steps.is_same[step] && !is_in_gap(own, both->steps.own[step]))
            pair_equals(draft, both->steps.own[step], both->steps.other[step]);
    for (size_t i = own->first; i < own->end; i++) {
        for (size_t j = target->first; j < target->end && is_unpaired(own, i); j++) {
            if (!is_unpaired(target, j) || both->own.ids[i] != both->target.ids[j])
                continue;
            pair_equals(draft, i, j);
            draft->has_move |= *both->own.at[i].start != ' ';
        }
    }
}

/* Empty unless the word has one run of digits. */
static Span digits_of(Span word) {
    size_t start = 0;
    while (start < word.size && !g_ascii_isdigit(word.start[start]))
        start++;
    size_t end = start;
    while (end < word.size && g_ascii_isdigit(word.start[end]))
        end++;
    for (size_t i = end; i < word.size; i++)
        start = g_ascii_isdigit(word.start[i]) ? end : start;
    return (Span){word.start + start, end - start};
}

static Span part_within(Span part, Span whole) {
    const char *start =
        part.size > 1 ? memmem(whole.start, whole.size, part.start, part.size) : NULL;
    return (Span){start, start ? part.size : 0};
}

static bool pair_alike(Draft *draft, size_t i, size_t j, SlotChoice choice) {
    const Comparison *both = draft->comparison;
    Span own = both->own.at[i];
    Span target = both->target.at[j];
    uint64_t values[SIDES];
    if (choice == SLOTS_ADDRESS && *target.start != '-' && field_number(own, &values[OWN]) &&
        field_number(target, &values[TARGET])) {
        draft->origin = with_sign_at(values[OWN] - values[TARGET] - both->sample->input.address,
                                     isa_address_bits(both->samples->isa));
        pair(draft, i, j, PIECE_NUMBER, own, target);
    }
    if (token_kind(both->own.ids[i]) != TOKEN_WORD || !is_foreign(draft, i))
        return !is_unpaired(&draft->sides[OWN], i);
    if (choice == SLOTS_DIGITS && digits_of(own).size &&
        span_equal(digits_of(own), digits_of(target)))
        pair(draft, i, j, PIECE_NUMBER, digits_of(own), digits_of(target));
    else if (choice == SLOTS_STEM && part_within(target, own).size)
        pair(draft, i, j, PIECE_WORD, part_within(target, own), target);
    else if (choice == SLOTS_STEM && part_within(own, target).size)
        pair(draft, i, j, PIECE_WORD, own, part_within(own, target));
    return !is_unpaired(&draft->sides[OWN], i);
}

static bool make_slots(Draft *draft, SlotChoice choice) {
    const Comparison *both = draft->comparison;
    const Half *own = &draft->sides[OWN];
    const Half *target = &draft->sides[TARGET];
    bool has_slot = choice == SLOTS_PLAIN;
    for (size_t i = own->first; i < own->end; i++) {
        size_t partner = own->partners[i];
        if (choice == SLOTS_MNEMONIC && !has_slot && partner != UNPAIRED &&
            !both->own.operands[i] && token_kind(both->own.ids[i]) == TOKEN_WORD) {
            pair(draft, i, partner, PIECE_WORD, both->own.at[i], both->target.at[partner]);
            has_slot = true;
        }
        Span digits = digits_of(both->own.at[i]);
        if (choice == SLOTS_DIGITS && partner != UNPAIRED && !own->slots[i] &&
            both->own.operands[i] && digits.size && digits.start > both->own.at[i].start) {
            pair(draft, i, partner, PIECE_NUMBER, digits, digits_of(both->target.at[partner]));
            has_slot = true;
        }
        for (size_t j = target->first; j < target->end && is_unpaired(own, i); j++)
            has_slot |= is_unpaired(target, j) && pair_alike(draft, i, j, choice);
    }
    return has_slot;
}

static bool keeps_values_in_place(const Draft *draft) {
    const Comparison *both = draft->comparison;
    const Half *own = &draft->sides[OWN];
    bool have_same_operands =
        both->own.operands[both->own.count - 1] == both->target.operands[both->target.count - 1];
    size_t last[PIECE_KINDS] = {0};
    for (size_t i = own->first; i < own->end; i++) {
        size_t partner = own->partners[i];
        if (partner == UNPAIRED || !own->slots[i])
            continue;
        if (partner < last[own->slots[i]] ||
            (have_same_operands && both->own.operands[i] != both->target.operands[partner]))
            return false;
        last[own->slots[i]] = partner;
    }
    return true;
}

static bool is_word_at(const Tokens *tokens, size_t index) {
    return index < tokens->count && token_kind(tokens->ids[index]) != TOKEN_MARK;
}

/* Whether the replacement would run into the word before or after it. */
static bool joins_words(const Draft *draft) {
    const Half *own = &draft->sides[OWN];
    const Half *target = &draft->sides[TARGET];
    bool follows_word = is_word_at(own->tokens, own->first - 1);
    bool precedes_word =
        is_word_at(own->tokens, own->end) && *own->tokens->at[own->end].start != '-';
    if (target->first == target->end)
        return follows_word && precedes_word;
    return (follows_word && g_ascii_isalnum(*target->tokens->at[target->first].start)) ||
           (precedes_word && is_word_at(target->tokens, target->end - 1));
}

static int open_brackets(const Half *side) {
    int open = 0;
    for (size_t i = side->first; i < side->end; i++)
        open += (strchr("([{<", *side->tokens->at[i].start) != NULL) -
                (strchr(")]}>", *side->tokens->at[i].start) != NULL);
    return open;
}

/* What a side has that the other has not. */
typedef struct {
    bool foreign;
    bool words; /* that the references know; numbers count too */
    bool values;
    bool registers;
    bool in_operands;
    bool numbers;
    bool digits;    /* in a foreign word; a number for that is a table of numbers, not a spelling */
    bool fractions; /* the 5000e of 1.5000e+00 is no name */
} Surplus;

static Surplus surplus_of(const Draft *draft, size_t s, Proposal *proposal) {
    const Half *side = &draft->sides[s];
    const Tokens *other = draft->sides[!s].tokens;
    Surplus surplus = {0};
    size_t noted = 0;
    for (size_t i = side->first; i < side->end; i++) {
        TokenId id = side->tokens->ids[i];
        bool is_respelt = side->partners[i] != UNPAIRED && other->ids[side->partners[i]] != id;
        if (!is_unpaired(side, i) && (!is_respelt || token_kind(id) == TOKEN_NUMBER))
            continue;
        bool is_new = s == OWN && is_foreign(draft, i);
        PieceKind value = slot_of_value(draft->comparison->samples->isa, side->tokens, i);
        surplus.foreign |= is_new;
        surplus.words |= !is_new && token_kind(id) != TOKEN_MARK;
        surplus.values |= !is_new && value;
        surplus.fractions |=
            token_kind(id) == TOKEN_WORD && strspn(side->tokens->at[i].start, G_CSET_DIGITS) > 3;
        surplus.numbers |= value == PIECE_NUMBER;
        surplus.digits |=
            is_new && strcspn(side->tokens->at[i].start, G_CSET_DIGITS) < side->tokens->at[i].size;
        surplus.registers |= value == PIECE_REGISTER;
        surplus.in_operands |= side->tokens->operands[i] && *side->tokens->at[i].start != ' ';
        if (s == TARGET && noted < MOST_NOTED_TOKENS)
            proposal->added[noted++] = id;
    }
    proposal->size += (unsigned)noted;
    return surplus;
}

static bool could_mend_bug(const Surplus *dropped, const Surplus *added, bool is_one_piece) {
    return (dropped->values && (added->words || dropped->foreign)) || added->fractions ||
           (added->numbers && dropped->digits) ||
           (dropped->words && added->words && !(dropped->foreign && is_one_piece));
}

static SpellingChange change_of(const Surplus *dropped, const Surplus *added, bool is_in_mnemonic) {
    bool keeps_words = !dropped->words && !added->words;
    if (is_in_mnemonic && (dropped->foreign || keeps_words))
        return CHANGE_OF_MNEMONIC;
    if (keeps_words)
        return dropped->foreign ? CHANGE_OF_NOTATION : CHANGE_OF_MARKS;
    if (dropped->foreign && added->words)
        return added->values ? CHANGE_OF_REGISTER : CHANGE_OF_NAME;
    return added->words ? CHANGE_BY_ADDING : CHANGE_BY_DROPPING;
}

static bool classify(const Draft *draft, SlotChoice choice, Proposal *proposal) {
    const Half *own = &draft->sides[OWN];
    Surplus dropped = surplus_of(draft, OWN, proposal);
    Surplus added = surplus_of(draft, TARGET, proposal);
    bool has_gap = own->gap_first < own->gap_end;
    const uint8_t *operands = own->tokens->operands;
    bool is_one_piece = proposal->parts == 1 || (own->first < own->end && operands[own->first] &&
                                                 operands[own->first] == operands[own->end - 1]);
    bool is_address = choice == SLOTS_ADDRESS;
    if (could_mend_bug(&dropped, &added, is_one_piece) || (dropped.words && has_gap) ||
        (is_address ? !added.registers : added.values && !dropped.in_operands))
        return false;
    bool is_in_mnemonic = !dropped.in_operands && !added.in_operands && own->first < own->end &&
                          !own->tokens->operands[own->first];
    proposal->change =
        is_address ? CHANGE_OF_NOTATION : change_of(&dropped, &added, is_in_mnemonic);
    proposal->is_harmless =
        is_in_mnemonic && draft->has_move && !dropped.words && !added.words && !dropped.foreign;
    if (draft->has_move || (dropped.foreign && added.words && has_gap))
        proposal->parts = 1;
    return proposal->change != CHANGE_BY_ADDING || (added.in_operands && !added.values);
}

/* Counted on the left. It is 0 for the only slot of its kind. */
static unsigned slot_number(const Half *own, size_t index) {
    unsigned before = 0;
    unsigned all = 0;
    for (size_t i = own->first; i < own->end; i++) {
        bool is_alike = own->partners[i] != UNPAIRED && own->slots[i] == own->slots[index];
        all += is_alike;
        before += is_alike && i <= index;
    }
    return all > 1 ? before : 0;
}

/* A digit after a slot would read as its number. */
static bool append_slot(const Draft *draft, size_t s, size_t index, GString *source) {
    const Half *side = &draft->sides[s];
    Span token = side->tokens->at[index];
    unsigned number = slot_number(&draft->sides[OWN], s == OWN ? index : side->partners[index]);
    const char *rest = side->varying[index].start + side->varying[index].size;
    if (number > MOST_OF_A_SLOT || (rest < token.start + token.size && g_ascii_isdigit(*rest)))
        return false;
    g_string_append_len(source, token.start, side->varying[index].start - token.start);
    g_string_append(source, piece_names[side->slots[index]]);
    if (number)
        g_string_append_c(source, (char)('0' + number));
    g_string_append_len(source, rest, token.start + token.size - rest);
    return true;
}

static bool append_side(const Draft *draft, size_t s, GString *source, Proposal *proposal) {
    const Half *side = &draft->sides[s];
    for (size_t i = side->first; i < side->end; i++) {
        Span token = side->tokens->at[i];
        bool follows_slot = g_ascii_isupper(source->str[source->len - 1]);
        if (is_in_gap(side, i)) {
            g_string_append(source, i == side->gap_first ? piece_names[PIECE_ANY] : "");
        } else if (side->partners[i] != UNPAIRED && side->slots[i]) {
            if (!append_slot(draft, s, i, source))
                return false;
        } else if (*token.start == '`' || (follows_slot && g_ascii_isdigit(*token.start))) {
            return false;
        } else {
            g_string_append_len(source, token.start, (gssize)token.size);
            if (s == OWN && token_kind(side->tokens->ids[i]) == TOKEN_WORD && !proposal->word)
                proposal->word = side->tokens->ids[i];
        }
    }
    return true;
}

static void propose_origins(const Draft *draft, const Proposal *plain, GHashTable *proposals) {
    const Sample *sample = draft->comparison->sample;
    Site site = sample_site(sample);
    unsigned past = 2 * draft->comparison->samples->isa->encoding.min_length;
    const Origin origins[] = {{true}, {true, true}, {true, false, past}, {true, false, past, true}};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(origins); i++) {
        const Origin *origin = &origins[i / 2];
        if (origin_address(origin, &site) != site.address + (uint64_t)draft->origin)
            continue;
        g_autofree char *from = origin_text(origin);
        g_autofree char *source =
            g_strdup_printf("%s from=%s%s", plain->source, from, i % 2 ? " if-encoded" : "");
        Proposal proposal = *plain;
        proposal.source = source;
        proposals_add(proposals, sample, &proposal);
    }
}

bool propose_excerpt(const Comparison *comparison, const Excerpt *excerpt, SlotChoice choice,
                     GHashTable *proposals) {
    Draft draft;
    draft.comparison = comparison;
    draft.has_move = false;
    for (size_t s = 0; s < SIDES; s++) {
        const uint8_t *before = s == OWN ? comparison->steps.own : comparison->steps.other;
        Half *side = &draft.sides[s];
        side->tokens = s == OWN ? &comparison->own : &comparison->target;
        side->first = before[excerpt->first];
        side->end = before[excerpt->end];
        side->gap_first = before[excerpt->gap_first];
        side->gap_end = before[excerpt->gap_end];
        memset(side->partners, UNPAIRED, sizeof side->partners);
    }
    const Half *own = &draft.sides[OWN];
    Proposal proposal = {.parts = excerpt->parts,
                         .size = (unsigned)(own->end - own->first) + excerpt->is_at_end};
    if (open_brackets(own) != open_brackets(&draft.sides[TARGET]) || joins_words(&draft))
        return false;
    pair_all_equals(&draft, excerpt);
    if (!make_slots(&draft, choice) || !keeps_values_in_place(&draft) ||
        !classify(&draft, choice, &proposal) || proposal.parts > 2)
        return false;
    g_autoptr(GString) source = g_string_new(excerpt->is_at_start ? "^`" : "`");
    if (own->first == own->end || !append_side(&draft, OWN, source, &proposal) ||
        !append_side(&draft, TARGET,
                     g_string_append(source, excerpt->is_at_end ? "`$ => `" : "` => `"), &proposal))
        return false;
    proposal.source = g_string_append_c(source, '`')->str;
    if (choice == SLOTS_ADDRESS)
        propose_origins(&draft, &proposal, proposals);
    else
        proposals_add(proposals, comparison->sample, &proposal);
    return true;
}
