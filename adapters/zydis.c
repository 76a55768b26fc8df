/* Zydis 4. Setting: mode (16, 32 or 64). */
#include "teasel/details.h"

#include <Zydis/Zydis.h>
#include <stdbool.h>
#include <stdio.h>

static ZydisDecoder decoder;
static ZydisFormatter formatter;

static ZyanStatus start_decoder(void) {
    if (teasel_option_has("mode", "64"))
        return ZydisDecoderInit(&decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
    if (teasel_option_has("mode", "16"))
        return ZydisDecoderInit(&decoder, ZYDIS_MACHINE_MODE_LEGACY_16, ZYDIS_STACK_WIDTH_16);
    return ZydisDecoderInit(&decoder, ZYDIS_MACHINE_MODE_LEGACY_32, ZYDIS_STACK_WIDTH_32);
}

const char *teasel_open(void) {
    bool intel = teasel_option_has("syntax", "intel");
    if (!ZYAN_SUCCESS(start_decoder()) ||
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

static const char *register_name(ZydisRegister id) {
    if (id > ZYDIS_REGISTER_MAX_VALUE)
        teasel_add_out_of_range("register", id);
    return id ? ZydisRegisterGetString(id) : NULL;
}

static void describe_access(const ZydisDecodedOperand *operand) {
    unsigned access = (operand->actions & ZYDIS_OPERAND_ACTION_MASK_READ ? TEASEL_READS : 0) |
                      (operand->actions & ZYDIS_OPERAND_ACTION_MASK_WRITE ? TEASEL_WRITES : 0);
    if (operand->type == ZYDIS_OPERAND_TYPE_REGISTER)
        teasel_add_register(register_name(operand->reg.value), access);
    if (operand->type != ZYDIS_OPERAND_TYPE_MEMORY)
        return;
    teasel_add_register(register_name(operand->mem.base), TEASEL_READS);
    teasel_add_register(register_name(operand->mem.index), TEASEL_READS);
    if (operand->mem.type != ZYDIS_MEMOP_TYPE_AGEN)
        teasel_add_memory(access, operand->size / 8);
}

static void describe_operand(const ZydisDecodedInstruction *instruction,
                             const ZydisDecodedOperand *operand, uint64_t address) {
    ZyanU64 target = 0;
    teasel_add_operand();
    if (operand->type == ZYDIS_OPERAND_TYPE_REGISTER) {
        teasel_add_name(TEASEL_OPERAND, register_name(operand->reg.value));
    } else if (operand->type == ZYDIS_OPERAND_TYPE_MEMORY) {
        teasel_add_name(TEASEL_SEGMENT, register_name(operand->mem.segment));
        teasel_add_name(TEASEL_BASE, register_name(operand->mem.base));
        teasel_add_name(TEASEL_INDEX, register_name(operand->mem.index));
        teasel_add_number(TEASEL_SCALE, operand->mem.scale);
        teasel_add_number(TEASEL_DISPLACEMENT, operand->mem.disp.value);
    } else if (operand->type == ZYDIS_OPERAND_TYPE_POINTER) {
        teasel_add_number(TEASEL_OPERAND, operand->ptr.segment);
        teasel_add_operand();
        teasel_add_number(TEASEL_OPERAND, operand->ptr.offset);
    } else if (!operand->imm.is_relative) {
        teasel_add_number(TEASEL_OPERAND, operand->imm.value.s);
    } else if (ZYAN_SUCCESS(ZydisCalcAbsoluteAddress(instruction, operand, address, &target))) {
        teasel_add_number(TEASEL_OPERAND, (int64_t)target);
        teasel_set_target(target);
    }
}

static void describe(const ZydisDecodedInstruction *instruction,
                     const ZydisDecodedOperand *operands, uint64_t address) {
    teasel_provide(TEASEL_READS | TEASEL_WRITES | TEASEL_MEMORY | TEASEL_FLOW | TEASEL_OPERANDS,
                   TEASEL_EXACT);
    for (size_t i = 0; i < instruction->operand_count; i++) {
        describe_access(&operands[i]);
        if (i < instruction->operand_count_visible)
            describe_operand(instruction, &operands[i], address);
    }
    ZydisInstructionCategory category = instruction->meta.category;
    if (category == ZYDIS_CATEGORY_COND_BR || category == ZYDIS_CATEGORY_UNCOND_BR)
        teasel_add_flow("jump");
    else if (category == ZYDIS_CATEGORY_CALL)
        teasel_add_flow("call");
    else if (category == ZYDIS_CATEGORY_RET || category == ZYDIS_CATEGORY_SYSRET)
        teasel_add_flow("return");
}

static void teasel_decode_next(uint64_t address, const uint8_t *bytes, size_t size,
                               bool wants_details, TeaselReply *reply) {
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
    if (wants_details)
        describe(&instruction, operands, address);
}

size_t teasel_decode(const uint8_t *bytes, size_t size, char *text, size_t capacity) {
    TeaselReply reply = {.capacity = capacity};
    reply.text = text;
    teasel_decode_next(0, bytes, size, false, &reply);
    return reply.length;
}

/* The library keeps no state, so a context changes nothing. */
void teasel_decode_at(const TeaselRequest *request, TeaselReply *reply) {
    teasel_decode_next(request->address, request->bytes, request->size, request->wants_details,
                       reply);
}

#ifndef teasel_decode /* see decoder.h */
unsigned teasel_abilities(void) {
    return TEASEL_TAKES_ADDRESS | TEASEL_TAKES_CONTEXT | TEASEL_NAMES_EXTENSIONS |
           TEASEL_GIVES_DETAILS;
}
#endif
