/* Intel XED. Settings: mode (32 or 64), and chip (default ALL). */
#include "teasel/decoder.h"

#include <stdbool.h>
#include <xed/xed-interface.h>

static xed_state_t state;
static xed_chip_enum_t chip;
static xed_syntax_enum_t syntax;

const char *teasel_open(void) {
    bool wide = teasel_option_has("mode", "64");
    xed_tables_init();
    xed_state_init2(&state, wide ? XED_MACHINE_MODE_LONG_64 : XED_MACHINE_MODE_LEGACY_32,
                    wide ? XED_ADDRESS_WIDTH_64b : XED_ADDRESS_WIDTH_32b);
    syntax = teasel_option_has("syntax", "intel") ? XED_SYNTAX_INTEL : XED_SYNTAX_ATT;
    /* With no chip, XED reads instructions that reuse an older encoding as the older ones. */
    chip = str2xed_chip_enum_t(teasel_option("chip", "ALL"));
    return chip == XED_CHIP_INVALID ? "this XED has no such chip; `xed -chip-check-list` names them"
                                    : NULL;
}

const char *teasel_version(void) {
    return xed_get_version();
}

static void teasel_decode_next(uint64_t address, const uint8_t *bytes, size_t size,
                               TeaselReply *reply) {
    xed_decoded_inst_t instruction;
    xed_decoded_inst_zero_set_mode(&instruction, &state);
    xed_decoded_inst_set_input_chip(&instruction, chip);
    size = size < XED_MAX_INSTRUCTION_BYTES ? size : XED_MAX_INSTRUCTION_BYTES;
    if (xed_decode(&instruction, bytes, (unsigned)size) != XED_ERROR_NONE)
        return;
    xed_format_context(syntax, &instruction, reply->text, (int)reply->capacity, address, NULL,
                       NULL);
    reply->extension = xed_isa_set_enum_t2str(xed_decoded_inst_get_isa_set(&instruction));
    reply->length = xed_decoded_inst_get_length(&instruction);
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
