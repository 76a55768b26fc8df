#include "details/values.h"

#include "details/votes.h"

#include <inttypes.h>

static const Claims *own_claims(const Review *review) {
    return &review->known->claims[review->decoder];
}

static bool is_judged(const Review *review, Aspect aspect) {
    return has_aspect(own_claims(review)->provided, aspect) &&
           !has_units(review->known->conventions.ignored[aspect]);
}

static uint64_t value_of(const Review *review, size_t decoder, Aspect aspect) {
    const Claims *claims = &review->known->claims[decoder];
    unsigned spare = 64 - isa_address_bits(review->known->isa);
    return aspect == ASPECT_TARGET ? claims->target << spare >> spare : claims->size;
}

static DecoderSet giving(const Review *review, Aspect aspect, uint64_t value) {
    DecoderSet found = 0;
    FOR_EACH_DECODER (d, other_providers(review, aspect)) {
        found |= value_of(review, d, aspect) == value ? only_decoder(d) : 0;
    }
    return found;
}

/* The value of all the others; returns false if they have none or differ. */
static bool find_consensus(const Review *review, Aspect aspect, uint64_t *value) {
    DecoderSet others = other_providers(review, aspect);
    *value = others ? value_of(review, first_decoder(others), aspect) : 0;
    return others && giving(review, aspect, *value) == others;
}

/* Execution gives only a least size: punpcklbw uses half of the 16 bytes that it reads. */
static void weigh_size(const Review *review) {
    unsigned own = own_claims(review)->size;
    unsigned least = review->known->effects->least_size;
    uint64_t right = 0;
    bool is_agreed = find_consensus(review, ASPECT_MEMORY_SIZE, &right) && right >= least;
    if (own >= least && (!is_agreed || right == own))
        return;
    right = is_agreed ? right : 1ULL << g_bit_storage(least - 1);
    DecoderSet backers = giving(review, ASPECT_MEMORY_SIZE, right);
    bool is_seen = own < least || (least && right < own && 2ULL * least > right);
    g_autoptr(GString) reason = g_string_new(NULL);
    g_string_printf(reason, "it gives the size %u", own);
    if (is_seen)
        g_string_append_printf(reason, "; on %s, it uses %u byte%s", review->known->runner, least,
                               least == 1 ? "" : "s");
    g_autofree char *item = g_strdup_printf("%" PRIu64, right);
    append_voices(reason, review, backers, "give", item);
    fault_add(review, ASPECT_MEMORY_SIZE, SHOULD_BE_EQUAL, span_of(item),
              own < right ? "too small" : "too large", reason->str)
        ->is_doubt = !is_seen && count_voices(review, backers) < 2;
}

static uint64_t wrapped(const DetailCase *known, uint64_t address) {
    unsigned spare = 64 - isa_address_bits(known->isa);
    return address << spare >> spare;
}

/* Where it would jump from its own address. It ran at another. */
static uint64_t reached_target(const DetailCase *known) {
    uint64_t target = known->address + (uint64_t)known->effects->offset;
    return known->effects->wraps_at_16_bits ? (uint16_t)target : wrapped(known, target);
}

/* By the right text; or else by execution with one decoder, or by all the decoders. */
static bool find_target(const Review *review, uint64_t *right) {
    const DetailCase *known = review->known;
    *right = known->has_target ? wrapped(known, known->target) : reached_target(known);
    return known->has_target ||
           (known->effects->has_offset && giving(review, ASPECT_TARGET, *right)) ||
           (own_claims(review)->has_target && find_consensus(review, ASPECT_TARGET, right));
}

void find_target_fault(const Review *review) {
    const DetailCase *known = review->known;
    bool has_own = own_claims(review)->has_target;
    uint64_t own = value_of(review, review->decoder, ASPECT_TARGET);
    bool is_reached = known->effects->has_offset;
    uint64_t right = 0;
    if (!is_judged(review, ASPECT_TARGET) || !find_target(review, &right) ||
        (has_own && own == right) ||
        (has_own && !known->has_target && is_reached && own == reached_target(known)))
        return;
    DecoderSet backers = giving(review, ASPECT_TARGET, right);
    is_reached &= reached_target(known) == right;
    bool is_shared = has_own ? giving(review, ASPECT_TARGET, own) && !is_reached : !backers;
    g_autofree char *item = g_strdup_printf("0x%" PRIx64, right);
    g_autoptr(GString) reason = g_string_new("it gives no target");
    if (has_own)
        g_string_printf(reason, "it gives the target 0x%" PRIx64, own);
    if (known->has_target)
        g_string_append_printf(reason, "; the right text has %s", item);
    if (is_reached)
        g_string_append_printf(reason, "; on %s, it jumps to %s", known->runner, item);
    append_voices(reason, review, backers, "give", item);
    fault_add(review, ASPECT_TARGET, SHOULD_BE_EQUAL, span_of(item), "", reason->str)->is_doubt =
        is_shared || (!known->has_target && count_voices(review, backers) + is_reached < 2);
}

/* A call or a return is also a jump, whether or not a library says so. */
static UnitSet kinds_of(Flow flow) {
    return flow == FLOW_JUMP ? (UnitSet){{(1U << FLOWS) - 1}} : only_unit(flow);
}

typedef struct {
    bool is_stated; /* by the architecture's file, or by a target in the text */
    bool is_seen;
    bool is_ruled_out;
    bool is_unseen;
} FlowSigns;

static FlowSigns signs_of(const DetailCase *known, Flow flow) {
    const Effects *effects = known->effects;
    const Conventions *conventions = &known->conventions;
    bool is_stated = flow == FLOW_JUMP ? conventions->flows : conventions->flows >> flow & 1;
    bool has_rule = conventions->stated_flows >> flow & 1;
    /* Only a convention tells a return from another jump. */
    bool is_seen =
        flow == FLOW_CALL ? effects->links : effects->jumps && (flow == FLOW_JUMP || is_stated);
    bool has_run = has_any_effect(effects);
    return (FlowSigns){is_stated, is_seen && (is_stated || !has_rule), has_rule && !is_stated,
                       has_run && (flow == FLOW_CALL ? effects->jumps && !effects->links
                                                     : !effects->jumps || (flow == FLOW_RETURN &&
                                                                           effects->links))};
}

static void weigh_omitted_flow(const Review *review, Flow flow) {
    const DetailCase *known = review->known;
    FlowSigns signs = signs_of(known, flow);
    Votes votes = votes_on(review, ASPECT_FLOW, kinds_of(flow));
    if (!signs.is_seen &&
        (!votes.claiming || signs.is_ruled_out || (votes.denying && !signs.is_stated)))
        return;
    g_autoptr(GString) reason = g_string_new(NULL);
    if (signs.is_seen)
        g_string_printf(reason, "on %s, it jumps%s", known->runner,
                        flow == FLOW_CALL ? " and saves the next address" : "");
    if (signs.is_stated && flow != FLOW_JUMP)
        g_string_append_printf(reason, "%sits text is that of a %s", reason->len ? "; " : "",
                               flow_name(flow));
    append_voices(reason, review, votes.claiming, "say", "so");
    /* One mistake leaves a call both no call and no jump. */
    Flow kind = flow;
    for (Flow other = FLOW_CALL; flow == FLOW_JUMP && other < FLOWS; other++)
        kind = signs_of(known, other).is_stated || signs_of(known, other).is_seen ? other : kind;
    size_t voices = count_voices(review, votes.claiming) +
                    (signs.is_stated || (flow == FLOW_JUMP && known->has_target));
    fault_add(review, ASPECT_FLOW, SHOULD_BE_PRESENT, span_of(flow_name(flow)), flow_name(kind),
              reason->str)
        ->is_doubt = !signs.is_seen && voices < 2;
}

static void weigh_excess_flow(const Review *review, Flow flow) {
    FlowSigns signs = signs_of(review->known, flow);
    Votes votes = votes_on(review, ASPECT_FLOW, kinds_of(flow));
    if (signs.is_seen || signs.is_stated || votes.allowing || !votes.denying)
        return;
    g_autoptr(GString) reason = g_string_new(NULL);
    if (signs.is_unseen)
        g_string_printf(reason, "on %s, it never does so", review->known->runner);
    else if (signs.is_ruled_out)
        g_string_printf(reason, "its text is not that of a %s", flow_name(flow));
    append_voices(reason, review, votes.denying, "leave", "that out");
    fault_add(review, ASPECT_FLOW, SHOULD_BE_ABSENT, span_of(flow_name(flow)), flow_name(flow),
              reason->str)
        ->is_doubt = !signs.is_unseen && !signs.is_ruled_out;
}

void find_size_and_flow_faults(const Review *review) {
    const Claims *own = own_claims(review);
    if (is_judged(review, ASPECT_MEMORY_SIZE))
        weigh_size(review);
    for (Flow flow = 0; is_judged(review, ASPECT_FLOW) && flow < FLOWS; flow++) {
        if (has_unit(own->items[ASPECT_FLOW], flow) && !has_aspect(own->may_exceed, ASPECT_FLOW))
            weigh_excess_flow(review, flow);
        else if (!has_units(units_and(own->items[ASPECT_FLOW], kinds_of(flow))) &&
                 !has_aspect(own->may_omit, ASPECT_FLOW))
            weigh_omitted_flow(review, flow);
    }
}
