#include "verdict/ruling.h"

#include "text/fields.h"
#include "text/plain.h"

#include <string.h>

static const struct {
    Verdict verdict;
    const char *reason;
} grounds[] = {
#define X(name, verdict, reason) {VERDICT_##verdict, reason},
    GROUNDS(X)
#undef X
};

Verdict ruling_verdict(const Ruling *ruling) {
    return grounds[ruling->ground].verdict;
}

static void append_names(GString *reason, const Roster *roster, DecoderSet decoders) {
    FOR_EACH_DECODER (d, decoders) {
        decoders &= ~only_decoder(d);
        g_string_append(reason, roster->at[d].name);
        if (decoders)
            g_string_append(reason, decoders & (decoders - 1) ? ", " : " and ");
    }
}

/* By the ISA's rule, or else by the assembler that says most. */
static void append_refusal(const DecoderEvidence *own, GString *reason) {
    if (falls_under(own, RULE_INVALID)) {
        g_string_append(reason, own->rule->why);
        return;
    }
    AssemblerKind kind = ASSEMBLER_GNU;
    const char *message = decoder_evidence_objection(own, &kind);
    g_string_append(reason, assembler_title(kind));
    g_string_append(reason, " says \"");
    g_string_append(reason, message);
    g_string_append_c(reason, '"');
}

typedef struct {
    const Ruling *ruling;
    const DecoderEvidence *own;
    const DecoderEvidence *cited;
    const Evidence *evidence;
    const Roster *roster;
} Facts;

static bool is_named(Span name, const char *word) {
    return span_equal(name, (Span){word, strlen(word)});
}

static void append_fact(const Facts *facts, Span name, GString *reason) {
    const DecoderEvidence *cited = facts->cited;
    if (is_named(name, "rebuilt")) {
        g_string_append(reason, bytes_hex(&cited->rebuilt).text);
    } else if (is_named(name, "who")) {
        append_names(reason, facts->roster, facts->ruling->witnesses);
    } else if (is_named(name, "text") || is_named(name, "answer")) {
        g_string_append(reason, cited->answer.text);
    } else if (is_named(name, "refusal")) {
        append_refusal(cited, reason);
    } else if (is_named(name, "rejected_by") && facts->ruling->witnesses) {
        g_string_append(reason, "; it is rejected by ");
        append_names(reason, facts->roster, facts->ruling->witnesses);
    } else if (is_named(name, "bytes_or_equal")) {
        g_string_append(reason,
                        took_trip(cited, TRIP_EXACT) ? "these bytes" : "an equivalent encoding");
    } else if (is_named(name, "neighbour")) {
        g_string_append(reason, bytes_hex(&facts->own->acquaintance.neighbour).text);
    } else if (is_named(name, "extension")) {
        g_string_append(reason, facts->own->acquaintance.extension);
    } else if (is_named(name, "rule")) {
        g_string_append(reason, cited->rule->why);
    } else if (is_named(name, "length")) {
        append_decimal(reason, cited->answer.length, false);
    } else if (is_named(name, "cpu_length")) {
        append_decimal(reason, facts->evidence->cpu_length, false);
    }
}

void ruling_explain(const Ruling *ruling, size_t decoder, const Evidence *evidence,
                    const Roster *roster, GString *reason) {
    Facts facts = {ruling, &evidence->of[decoder], &evidence->of[ruling->cited], evidence, roster};
    for (const char *next = grounds[ruling->ground].reason; *next;) {
        size_t plain = strcspn(next, "{");
        g_string_append_len(reason, next, (gssize)plain);
        next += plain;
        if (*next) {
            Span name = {next + 1, strcspn(next + 1, "}")};
            append_fact(&facts, name, reason);
            next += name.size + 2;
        }
    }
}
