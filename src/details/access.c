#include "details/access.h"

#include "details/votes.h"

/* One register or the memory, as read or as written. */
typedef struct {
    Aspect aspect;
    Aspect opposite;
    size_t unit;
    UnitSet set; /* all that its name covers */
    Span name;
    bool is_watched; /* by execution */
    bool is_seen;
    bool is_shown; /* by the text */
} Item;

static bool is_of_memory(Aspect aspect) {
    return aspect >= ASPECT_MEMORY_READ;
}

static bool is_reading(Aspect aspect) {
    return aspect == ASPECT_READS || aspect == ASPECT_MEMORY_READ;
}

static UnitSet seen_items(const Effects *effects, Aspect aspect) {
    if (!is_of_memory(aspect))
        return is_reading(aspect) ? effects->reads : effects->writes;
    bool is_seen = is_reading(aspect) ? effects->reads_memory : effects->writes_memory;
    return is_seen ? only_unit(0) : (UnitSet){{0}};
}

/* A name that a decoder uses may be of the right width, as xmm0 is for the unit zmm0. */
static Span claimed_name(const Review *review, size_t unit) {
    const DetailCase *known = review->known;
    const Units *units = detail_rules_units(known->rules);
    Span own = span_of(units->names[unit]);
    Span best = {0};
    FOR_EACH_DECODER (d, isa_register_set(known->isa, own.start, own.size) ? known->voices : 0) {
        DetailWord word;
        for (const char *rest = known->claims[d].line; detail_word_next(&rest, &word);) {
            if (word.letter != 'r' ||
                !isa_register_set(known->isa, word.name.start, word.name.size) ||
                !has_unit(units_named(units, word.name.start, word.name.size), unit))
                continue;
            if (span_equal(word.name, own))
                return own;
            if (!best.size || strncmp(word.name.start, best.start, word.name.size) > 0)
                best = word.name;
        }
    }
    return best.size ? best : own;
}

static Span name_of(const Review *review, size_t unit) {
    const Term *term = shown_term(review->shown, unit);
    return term ? term->word : claimed_name(review, unit);
}

static Item item_of(const Review *review, Aspect aspect, size_t unit) {
    const Effects *effects = review->known->effects;
    Item item = {aspect,
                 aspect_opposite(aspect),
                 unit,
                 only_unit(unit),
                 span_of("memory"),
                 effects->execution == EXECUTION_RAN,
                 .is_shown = review->shown->has_address};
    if (!is_of_memory(aspect)) {
        item.name = name_of(review, unit);
        item.set = units_or(item.set, units_named(detail_rules_units(review->known->rules),
                                                  item.name.start, item.name.size));
        item.is_watched &= has_unit(effects->watched, unit);
        item.is_shown = has_unit(review->shown->units, unit);
    }
    item.is_seen = has_unit(seen_items(effects, aspect), unit);
    return item;
}

static bool lists(const Review *review, Aspect aspect, UnitSet set) {
    return has_units(units_and(review->known->claims[review->decoder].items[aspect], set));
}

static char *role_of(const Review *review, const Item *item) {
    const Units *units = detail_rules_units(review->known->rules);
    if (is_of_memory(item->aspect))
        return g_strdup("memory");
    const char *kind = units->kinds[item->unit];
    const Term *term = shown_term(review->shown, item->unit);
    if (term && (term->role == ROLE_BASE || term->role == ROLE_INDEX))
        return g_strdup("a register of an address");
    if (term && term->role == ROLE_DECORATION)
        return g_strdup("a mask");
    if (has_unit(review->shown->units, item->unit))
        return g_strdup("a register operand");
    return g_strdup_printf("an implicit `%s` register", kind);
}

static void append_proof(GString *reason, const Review *review, const Item *item) {
    static const char *const results[] = {"a status register changes", "what it stores changes",
                                          "it goes elsewhere", "it uses another address",
                                          "it faults"};
    const char *runner = review->known->runner;
    int size = (int)item->name.size;
    if (is_of_memory(item->aspect) || !is_reading(item->aspect)) {
        g_string_printf(reason, "on %s, it %s %.*s", runner,
                        is_reading(item->aspect) ? "reads" : "changes", size, item->name.start);
        return;
    }
    size_t place = review->known->effects->shows_in[item->unit];
    g_string_printf(reason, "on %s, with %.*s changed, ", runner, size, item->name.start);
    Span changed = place < MAX_UNITS ? name_of(review, place) : (Span){0};
    if (place >= MAX_UNITS)
        g_string_append(reason, results[place - SHOWS_IN_STATUS]);
    else if (has_unit(item->set, place))
        g_string_append(reason, "its new value changes");
    else
        g_string_append_printf(reason, "%.*s changes", (int)changed.size, changed.start);
}

/* Whether the item is omitted because the decoder has no data on this instruction's operands. It
 * may still know the registers of an address, and some implicit ones. */
static bool lacks_all_operands(const Review *review, const Item *item) {
    const Claims *own = &review->known->claims[review->decoder];
    const Shown *shown = review->shown;
    UnitSet listed = units_without(claimed_registers(own), shown->in_address);
    UnitSet operands = units_without(shown->units, shown->in_address);
    return has_aspect(own->provided, ASPECT_READS) && has_aspect(own->provided, ASPECT_WRITES) &&
           has_units(shown->units) && !claims_memory(own) &&
           !has_units(units_and(listed, operands)) && (item->is_shown || !has_units(listed)) &&
           (has_units(operands) || !has_units(own->items[ASPECT_READS]));
}

/* Whether the evidence has the item one way only, and the decoder has it the other way only. */
static bool is_reversed(const Review *review, const Item *item, Aspect right) {
    Aspect wrong = right == item->aspect ? item->opposite : item->aspect;
    const Effects *effects = review->known->effects;
    return lists(review, wrong, item->set) && !lists(review, right, item->set) &&
           !has_units(units_and(seen_items(effects, wrong), item->set)) &&
           !votes_on(review, wrong, item->set).claiming &&
           (has_units(units_and(seen_items(effects, right), item->set)) ||
            votes_on(review, right, item->set).claiming);
}

static void add_fault(const Review *review, const Item *item, Should should, bool is_proven,
                      const GString *reason) {
    g_autofree char *role = role_of(review, item);
    DetailFault *fault = fault_add(review, item->aspect, should, item->name, role, reason->str);
    fault->is_doubt = !is_proven;
    if (should == SHOULD_BE_PRESENT && lacks_all_operands(review, item))
        fault->pattern = PATTERN_NO_REGISTERS;
    else if (is_reversed(review, item, should == SHOULD_BE_PRESENT ? item->aspect : item->opposite))
        fault->pattern = PATTERN_REVERSED;
}

static void weigh_omission(const Review *review, const Item *item) {
    Votes votes = votes_on(review, item->aspect, only_unit(item->unit));
    bool is_unlisted = item->is_shown && !lists(review, item->opposite, item->set);
    /* Libraries differ on whether a write that keeps a part, or may not happen, reads. */
    bool may_merge = item->aspect == ASPECT_READS && lists(review, ASPECT_WRITES, item->set);
    DecoderSet backers = is_unlisted ? votes.allowing : votes.claiming;
    /* One that lacks the register too says nothing against it. */
    if (is_unlisted && !is_of_memory(item->aspect))
        votes.denying &= votes_on(review, item->opposite, item->set).allowing;
    if (!item->is_seen && (!backers || votes.denying))
        return;
    /* Kin take the direction of an operand from the same tables, and err together on vmwrite. */
    bool is_turned = item->is_shown && !is_unlisted;
    size_t voices =
        is_turned ? count_families(review, votes.allowing) : count_voices(review, votes.allowing);
    bool is_outvoted = votes.claiming && voices > 1 && !item->is_watched && !may_merge;
    /* A list that may exceed does not tell a read from a write, unless it has only one of them. */
    bool is_named =
        is_unlisted && (votes.claiming || !votes_on(review, item->opposite, item->set).allowing);
    g_autoptr(GString) reason = g_string_new(NULL);
    if (item->is_seen)
        append_proof(reason, review, item);
    else if (is_named)
        g_string_printf(reason, "its text shows %s, which it lists neither as read nor as written",
                        is_of_memory(item->aspect) ? "an address" : "the register");
    const Claims *own = &review->known->claims[review->decoder];
    if (is_of_memory(item->aspect) && item->is_shown && !own->has_address &&
        has_aspect(own->provided, ASPECT_OPERANDS))
        g_string_append_printf(reason, "%sits operands have no address", reason->len ? "; " : "");
    append_voices(reason, review, votes.allowing, "list", "it");
    add_fault(review, item, SHOULD_BE_PRESENT, item->is_seen || is_outvoted || is_named, reason);
}

/* Whether a decoder's silence on the item means something. It does not if the decoder lists
 * nothing, omits what is shown or seen, or has the item the other way with no more support. */
static bool is_credible(const Review *review, size_t decoder, const Item *item) {
    const DetailCase *known = review->known;
    const Claims *claims = &known->claims[decoder];
    UnitSet shown =
        units_and(review->shown->units, claimed_registers(&known->claims[review->decoder]));
    if (has_aspect(claims->provided, ASPECT_READS) &&
        (has_units(units_without(shown, claimed_registers(claims))) ||
         (!has_units(claimed_registers(claims)) && !claims_memory(claims))))
        return false;
    for (Aspect aspect = ASPECT_READS; aspect <= ASPECT_MEMORY_WRITE; aspect++) {
        UnitSet seen =
            units_without(seen_items(known->effects, aspect), known->conventions.ignored[aspect]);
        if (has_aspect(claims->provided & ~claims->may_omit, aspect) &&
            has_units(units_without(seen, claims->items[aspect])))
            return false;
    }
    return !item->is_watched || !has_units(units_and(claims->items[item->opposite], item->set)) ||
           lists(review, item->opposite, item->set) ||
           has_units(units_and(seen_items(known->effects, item->opposite), item->set));
}

static void weigh_excess(const Review *review, const Item *item) {
    const Effects *effects = review->known->effects;
    Votes votes = votes_on(review, item->aspect, item->set);
    DecoderSet credible = 0;
    FOR_EACH_DECODER (d, votes.denying) {
        credible |= is_credible(review, d, item) ? only_decoder(d) : 0;
    }
    if (votes.allowing || !votes.denying ||
        has_units(units_and(seen_items(effects, item->aspect), item->set)))
        return;
    /* As it does in `xor %eax,%eax` and `orr r0,r0,r0`. */
    bool may_cancel = !is_of_memory(item->aspect) && has_unit(review->shown->repeated, item->unit);
    bool is_written = has_units(units_and(effects->writes, item->set)) ||
                      votes_on(review, ASPECT_WRITES, item->set).allowing;
    bool merges = item->aspect == ASPECT_READS && is_written &&
                  has_units(units_and(effects->kept, item->set));
    g_autoptr(GString) reason = g_string_new(NULL);
    if (item->is_watched && item->aspect == ASPECT_READS)
        g_string_printf(reason, "on %s, no value of %.*s changes a result", review->known->runner,
                        (int)item->name.size, item->name.start);
    else if (item->is_watched)
        g_string_printf(reason, "on %s, it never %s %.*s", review->known->runner,
                        is_reading(item->aspect) ? "reads" : "changes", (int)item->name.size,
                        item->name.start);
    append_voices(reason, review, votes.denying, "leave", "it out");
    add_fault(review, item, SHOULD_BE_ABSENT,
              item->is_watched && has_any_effect(effects) && credible && !merges && !may_cancel &&
                  !review->known->conventions.hides_effects,
              reason);
}

static void find_in_aspect(const Review *review, Aspect aspect) {
    const DetailCase *known = review->known;
    const Claims *own = &known->claims[review->decoder];
    UnitSet seen = seen_items(known->effects, aspect);
    UnitSet others = {{0}};
    FOR_EACH_DECODER (d, other_providers(review, aspect)) {
        others = units_or(others, known->claims[d].items[aspect]);
    }
    UnitSet open = {{0}};
    /* A library that tells only of memory in its operands must have that operand. */
    bool lacks_address = is_of_memory(aspect) && review->shown->has_address && !own->has_address &&
                         has_aspect(own->provided & ~own->may_omit, ASPECT_OPERANDS);
    if (!has_aspect(own->may_omit, aspect) || lacks_address)
        open = units_without(units_or(seen, others), own->items[aspect]);
    if (!has_aspect(own->may_exceed, aspect))
        open = units_or(open, units_without(own->items[aspect], units_or(seen, others)));
    open = units_without(open, known->conventions.ignored[aspect]);
    FOR_EACH_UNIT (unit, open) {
        Item item = item_of(review, aspect, unit);
        guint before = review->faults->len;
        if (has_unit(own->items[aspect], unit))
            weigh_excess(review, &item);
        else
            weigh_omission(review, &item);
        open = review->faults->len > before ? units_without(open, item.set) : open;
    }
}

void find_access_faults(const Review *review) {
    for (Aspect aspect = ASPECT_READS; aspect <= ASPECT_MEMORY_WRITE; aspect++)
        if (has_aspect(review->known->claims[review->decoder].provided, aspect))
            find_in_aspect(review, aspect);
}
