/* Zydis 4. Setting: mode (32 or 64). */
#include "teasel/decoder.h"

#include <Zydis/Zydis.h>
#include <stdbool.h>
#include <stdio.h>

static ZydisDecoder decoder;
static ZydisFormatter formatter;

const char *teasel_open(void) {
    bool wide = teasel_option_has("mode", "64");
    bool intel = teasel_option_has("syntax", "intel");
    if (!ZYAN_SUCCESS(ZydisDecoderInit(
            &decoder, wide ? ZYDIS_MACHINE_MODE_LONG_64 : ZYDIS_MACHINE_MODE_LEGACY_32,
            wide ? ZYDIS_STACK_WIDTH_64 : ZYDIS_STACK_WIDTH_32)) ||
        !ZYAN_SUCCESS(ZydisFormatterInit(&formatter, intel ? ZYDIS_FORMATTER_STYLE_INTEL
                                                           : ZYDIS_FORMATTER_STYLE_ATT)))
        return "this Zydis was built without its decoder or formatter";
    /* The one extension that is off by default, although 4.0 and 4.1 have no name for it. The other
     * such modes are variants of the ISA. */
    ZydisDecoderEnableMode(&decoder, ZYDIS_DECODER_MODE_WBNOINVD, ZYAN_TRUE);
    /* By default the Intel style leaves out a size that it thinks is implied. */
    if (intel)
        ZydisFormatterSetProperty(&formatter, ZYDIS_FORMATTER_PROP_FORCE_SIZE, ZYAN_TRUE);
    ZydisFormatterSetProperty(&formatter, ZYDIS_FORMATTER_PROP_FORCE_RELATIVE_RIPREL, ZYAN_TRUE);
    return NULL;
}

const char *teasel_version(void) {
    static char text[32];
    ZyanU64 version = ZydisGetVersion();
    snprintf(text, sizeof text, "%u.%u.%u", (unsigned)ZYDIS_VERSION_MAJOR(version),
             (unsigned)ZYDIS_VERSION_MINOR(version), (unsigned)ZYDIS_VERSION_PATCH(version));
    return text;
}

static void teasel_decode_next(uint64_t address, const uint8_t *bytes, size_t size,
                               TeaselReply *reply) {
    ZydisDecodedInstruction instruction;
    ZydisDecodedOperand operands[ZYDIS_MAX_OPERAND_COUNT];
    if (!ZYAN_SUCCESS(ZydisDecoderDecodeFull(&decoder, bytes, size, &instruction, operands)))
        return;
    /* With no runtime address, a branch's target stays relative. */
    ZydisFormatterFormatInstruction(&formatter, &instruction, operands,
                                    instruction.operand_count_visible, reply->text, reply->capacity,
                                    address ? address : ZYDIS_RUNTIME_ADDRESS_NONE, NULL);
    reply->extension = ZydisISASetGetString(instruction.meta.isa_set);
    reply->length = instruction.length;
}

size_t teasel_decode(const uint8_t *bytes, size_t size, char *text, size_t capacity) {
    TeaselReply reply = {.capacity = capacity};
    reply.text = text;
    teasel_decode_next(0, bytes, size, &reply);
    return reply.length;
}

/* The library keeps no state, so a context changes nothing. */
void teasel_decode_at(const TeaselRequest *request, TeaselReply *reply) {
    teasel_decode_next(request->address, request->bytes, request->size, reply);
}

#ifndef teasel_decode /* see decoder.h */
unsigned teasel_abilities(void) {
    return TEASEL_TAKES_ADDRESS | TEASEL_TAKES_CONTEXT | TEASEL_NAMES_EXTENSIONS;
}
#endif
