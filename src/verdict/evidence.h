/* All that is known about one input. Gathering fills it in; the verdicts are a pure function of it.
 *
 * A "reader" is a decoder that gave an instruction's text. A text's "rebuilt" bytes are those that
 * it reassembles to. */
#pragma once

#include "decode/answer.h"
#include "decode/decoder.h"
#include "oracle/assembler.h"
#include "oracle/assembly.h"

/* What one assembler made of a text. */
typedef enum {
    TRIP_NOT_ASKED,
    TRIP_EXACT,     /* the bytes that were decoded */
    TRIP_OTHER,     /* other bytes */
    TRIP_LACKED,    /* it does not know the mnemonic or a name, so it cannot say */
    TRIP_REFUSED,   /* it knows the mnemonic, and refuses or warns about these operands */
    TRIP_DOUBTED,   /* it says that the ISA leaves the result open */
    TRIP_FORBIDDEN, /* it names a rule of the ISA that the text breaks */
} Trip;

/* Whether a decoder that rejected the input knows the instruction that others see in it. */
typedef enum {
    ACQUAINTANCE_NOT_ASKED,
    LACKS_INSTRUCTION,
    LACKS_EXTENSION,
    KNOWS_INSTRUCTION,
} AcquaintanceKind;

typedef struct {
    AcquaintanceKind kind;
    const char
        *extension;  /* one that the instruction needs; for LACKS_INSTRUCTION it may be NULL */
    Bytes neighbour; /* for KNOWS_INSTRUCTION: a form of it that the decoder accepts */
    const char *neighbour_text; /* normalised; NULL if it is the rejected text's own encoding */
} Acquaintance;

typedef struct {
    Answer answer;
    const char *normal; /* the normalised text; NULL unless it is a reader */
    const IsaRule *rule;
    const Assembly *assemblies; /* one for each AssemblerKind */
    Trip trips[ASSEMBLER_KINDS];
    bool lone_prefix;          /* its text is only prefixes, which says "no instruction here" */
    bool may_join;             /* others may join this instruction to the next, by convention */
    bool takes_more;           /* it reads on if bytes follow the input */
    Bytes rebuilt;             /* from the first clean assembly; empty if there is none */
    bool keeps_opcode;         /* those are the input's, but for the prefixes */
    DecoderSet agreeing;       /* readers with its length, and its text or its rebuilt bytes */
    DecoderSet accept_rebuilt; /* decoders that read the rebuilt bytes as this instruction */
    DecoderSet
        misread_rebuilt;      /* decoders that read them as something else, or under another name */
    DecoderSet tell_rebuilt;  /* readers that give those bytes another text than the input */
    DecoderSet doubt_rebuilt; /* readers that do so with a text which does not give them back */
    const char *const *echoes; /* each decoder's normalised text for them; NULL if not asked */
    Acquaintance acquaintance;
} DecoderEvidence;

typedef enum { CPU_SILENT, CPU_RUNS, CPU_REFUSES } CpuFinding;

typedef struct {
    Bytes input;
    DecoderEvidence *of; /* one for each decoder */
    CpuFinding cpu;
    unsigned cpu_length; /* for CPU_RUNS */
} Evidence;

/* What the verdicts need to know about the witnesses themselves. */
typedef struct {
    size_t decoders;
    DecoderSet kin[MAX_DECODERS];              /* each decoder's family, itself included */
    DecoderSet assembler_kin[ASSEMBLER_KINDS]; /* the decoders that share its tables */
    DecoderSet strict;
    uint64_t lengths;      /* as in Isa */
    bool spare_bits_count; /* the ISA lets a decoder reject bits that no assembler sets */
} Witnesses;

static inline bool took_trip(const DecoderEvidence *own, Trip trip) {
    return own->trips[ASSEMBLER_GNU] == trip || own->trips[ASSEMBLER_LLVM] == trip;
}

static inline bool falls_under(const DecoderEvidence *own, IsaRuleKind kind) {
    return own->rule && own->rule->kind == kind;
}

/* The message of the assembler that objects most to a text, and which that is; `kind` may be NULL.
 */
const char *decoder_evidence_objection(const DecoderEvidence *own, AssemblerKind *kind);

DecoderSet evidence_readers(const Evidence *evidence, size_t decoders);

/* Decoders that rejected the input, or gave only a prefix. */
DecoderSet evidence_rejecters(const Evidence *evidence, size_t decoders);

/* Of some readers, the one whose text is best supported. The set must not be empty. */
size_t evidence_best_reader(const Evidence *evidence, DecoderSet readers);

unsigned count_families(const Witnesses *witnesses, DecoderSet decoders);
