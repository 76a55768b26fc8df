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

DecoderSet rulings_with(const Ruling *rulings, DecoderSet decoders, Verdict verdict) {
    DecoderSet found = 0;
    FOR_EACH_DECODER (d, decoders) {
        found |= ruling_verdict(&rulings[d]) == verdict ? only_decoder(d) : 0;
    }
    return found;
}

static void append_refusal(const Claim *objection, GString *reason) {
    if (objection->authority == AUTHORITY_MANUAL) {
        g_string_append(reason, objection->why);
        return;
    }
    g_string_append(g_string_append(reason, objection->name), " says \"");
    g_string_append_c(g_string_append(reason, objection->why), '"');
}

typedef struct {
    const Ruling *ruling;
    const DecoderEvidence *own;
    const DecoderEvidence *cited;
    const Roster *roster;
} Parts;

static bool is_named(Span name, const char *word) {
    return span_equal(name, (Span){word, strlen(word)});
}

static void append_part(const Parts *parts, Span name, GString *reason) {
    const DecoderEvidence *cited = parts->cited;
    if (is_named(name, "reassembled")) {
        g_string_append(reason, bytes_hex(&cited->reassembled).text);
    } else if (is_named(name, "who")) {
        roster_append_names(parts->roster, parts->ruling->references, reason);
    } else if (is_named(name, "text") || is_named(name, "answer")) {
        g_string_append(reason, answer_as_given(&cited->answer));
    } else if (is_named(name, "refusal")) {
        append_refusal(gravest_objection(cited), reason);
    } else if (is_named(name, "rejected_by") && parts->ruling->references) {
        g_string_append(reason, "; it is rejected by ");
        roster_append_names(parts->roster, parts->ruling->references, reason);
    } else if (is_named(name, "bytes_or_equal")) {
        g_string_append(reason, round_trips(cited) ? "these bytes" : "an equivalent encoding");
    } else if (is_named(name, "neighbour")) {
        g_string_append(reason, bytes_hex(&parts->own->support.neighbour).text);
    } else if (is_named(name, "extension")) {
        g_string_append(reason, parts->own->support.extension);
    } else if (is_named(name, "rule")) {
        g_string_append(reason, cited->claims[ORACLE_RULES].why);
    } else if (is_named(name, "length")) {
        append_decimal(reason, cited->answer.length, false);
    } else if (is_named(name, "runner")) {
        g_string_append(reason, cited->claims[ORACLE_PROCESSOR].name);
    } else if (is_named(name, "cpu_length")) {
        append_decimal(reason, cited->claims[ORACLE_PROCESSOR].length, false);
    }
}

void ruling_explain(const Ruling *ruling, size_t decoder, const Evidence *evidence,
                    const Roster *roster, GString *reason) {
    Parts parts = {ruling, &evidence->of[decoder], &evidence->of[ruling->cited], roster};
    for (const char *next = grounds[ruling->ground].reason; *next;) {
        size_t plain = strcspn(next, "{");
        g_string_append_len(reason, next, (gssize)plain);
        next += plain;
        if (*next) {
            Span name = {next + 1, strcspn(next + 1, "}")};
            append_part(&parts, name, reason);
            next += name.size + 2;
        }
    }
}
