/* Intel XED. Settings: mode (16, 32 or 64), and chip (default ALL). */
#include "teasel/details.h"

#include <stdbool.h>
#include <xed/xed-interface.h>

static xed_state_t state;
static xed_chip_enum_t chip;
static xed_syntax_enum_t syntax;

const char *teasel_open(void) {
    xed_tables_init();
    if (teasel_option_has("mode", "64"))
        xed_state_init2(&state, XED_MACHINE_MODE_LONG_64, XED_ADDRESS_WIDTH_64b);
    else if (teasel_option_has("mode", "16"))
        xed_state_init2(&state, XED_MACHINE_MODE_LEGACY_16, XED_ADDRESS_WIDTH_16b);
    else
        xed_state_init2(&state, XED_MACHINE_MODE_LEGACY_32, XED_ADDRESS_WIDTH_32b);
    syntax = teasel_option_has("syntax", "intel") ? XED_SYNTAX_INTEL : XED_SYNTAX_ATT;
    /* With no chip, XED reads instructions that reuse an older encoding as the older ones. */
    chip = str2xed_chip_enum_t(teasel_option("chip", "ALL"));
    return chip == XED_CHIP_INVALID ? "this XED has no such chip; `xed -chip-check-list` names them"
                                    : NULL;
}

const char *teasel_version(void) {
    return xed_get_version();
}

static const char *register_name(xed_reg_enum_t id) {
    if (id >= XED_REG_LAST)
        teasel_add_out_of_range("register", id);
    return id && id < XED_REG_LAST ? xed_reg_enum_t2str(id) : NULL;
}

static void describe_memory(const xed_decoded_inst_t *instruction, unsigned index) {
    teasel_add_register(register_name(xed_decoded_inst_get_base_reg(instruction, index)),
                        TEASEL_READS);
    teasel_add_register(register_name(xed_decoded_inst_get_index_reg(instruction, index)),
                        TEASEL_READS);
    teasel_add_memory((xed_decoded_inst_mem_read(instruction, index) ? TEASEL_READS : 0) |
                          (xed_decoded_inst_mem_written(instruction, index) ? TEASEL_WRITES : 0),
                      xed_decoded_inst_get_memory_operand_length(instruction, index));
}

static void describe_address(const xed_decoded_inst_t *instruction, unsigned index) {
    teasel_add_name(TEASEL_SEGMENT,
                    register_name(xed_decoded_inst_get_seg_reg(instruction, index)));
    teasel_add_name(TEASEL_BASE, register_name(xed_decoded_inst_get_base_reg(instruction, index)));
    xed_reg_enum_t scaled = xed_decoded_inst_get_index_reg(instruction, index);
    teasel_add_name(TEASEL_INDEX, register_name(scaled));
    teasel_add_number(TEASEL_SCALE, scaled ? xed_decoded_inst_get_scale(instruction, index) : 1);
    teasel_add_number(TEASEL_DISPLACEMENT,
                      xed_decoded_inst_get_memory_displacement(instruction, index));
}

static void describe_number(const xed_decoded_inst_t *instruction, xed_operand_enum_t name,
                            uint64_t address) {
    int64_t value = xed_decoded_inst_get_branch_displacement(instruction);
    if (name == XED_OPERAND_IMM0)
        value = xed_decoded_inst_get_immediate_is_signed(instruction)
                    ? xed_decoded_inst_get_signed_immediate(instruction)
                    : (int64_t)xed_decoded_inst_get_unsigned_immediate(instruction);
    else if (name == XED_OPERAND_IMM1)
        value = xed_decoded_inst_get_second_immediate(instruction);
    /* XED gives the displacement, and leaves the sum to its user. */
    else if (name == XED_OPERAND_RELBR)
        value = (int64_t)(address + xed_decoded_inst_get_length(instruction) + (uint64_t)value);
    teasel_add_number(TEASEL_OPERAND, value);
    if (name == XED_OPERAND_RELBR && xed_decoded_inst_get_operand_width(instruction) > 16)
        teasel_set_target((uint64_t)value);
}

static void describe_operand(const xed_decoded_inst_t *instruction, unsigned index,
                             uint64_t address) {
    const xed_operand_t *operand = xed_inst_operand(xed_decoded_inst_inst(instruction), index);
    xed_operand_enum_t name = xed_operand_name(operand);
    bool is_shown = xed_operand_operand_visibility(operand) != XED_OPVIS_SUPPRESSED;
    if (is_shown)
        teasel_add_operand();
    if (xed_operand_is_register(name) || xed_operand_is_memory_addressing_register(name)) {
        xed_operand_action_enum_t action = xed_decoded_inst_operand_action(instruction, index);
        const char *own = register_name(xed_decoded_inst_get_reg(instruction, name));
        teasel_add_register(own, (xed_operand_action_read(action) ? TEASEL_READS : 0) |
                                     (xed_operand_action_written(action) ? TEASEL_WRITES : 0));
        teasel_add_name(TEASEL_OPERAND, is_shown ? own : NULL);
    } else if (name == XED_OPERAND_MEM0 || name == XED_OPERAND_MEM1 || name == XED_OPERAND_AGEN) {
        describe_memory(instruction, name == XED_OPERAND_MEM1);
        if (is_shown)
            describe_address(instruction, name == XED_OPERAND_MEM1);
        else /* its formatter shows some hidden ones, as for movsb */
            teasel_provide(TEASEL_OPERANDS, TEASEL_MAY_OMIT);
    } else if (is_shown) {
        describe_number(instruction, name, address);
    }
}

static void describe(const xed_decoded_inst_t *instruction, uint64_t address) {
    teasel_provide(TEASEL_READS | TEASEL_WRITES | TEASEL_MEMORY | TEASEL_FLOW | TEASEL_OPERANDS,
                   TEASEL_EXACT);
    for (unsigned i = 0; i < xed_decoded_inst_noperands(instruction); i++)
        describe_operand(instruction, i, address);
    xed_category_enum_t category = xed_decoded_inst_get_category(instruction);
    if (category == XED_CATEGORY_COND_BR || category == XED_CATEGORY_UNCOND_BR)
        teasel_add_flow("jump");
    else if (category == XED_CATEGORY_CALL)
        teasel_add_flow("call");
    else if (category == XED_CATEGORY_RET || category == XED_CATEGORY_SYSRET)
        teasel_add_flow("return");
}

static void teasel_decode_next(uint64_t address, const uint8_t *bytes, size_t size,
                               bool wants_details, TeaselReply *reply) {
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
    if (wants_details)
        describe(&instruction, address);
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
