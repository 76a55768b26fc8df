/* Dyninst 13's InstructionAPI. Setting: arch. */
#include "teasel/helpers.h"

#include <InstructionDecoder.h>
#include <algorithm>
#include <array>
#include <cstdio>
#include <map>
#include <string>

using Dyninst::InstructionAPI::Instruction;
using Dyninst::InstructionAPI::InstructionDecoder;

static Dyninst::Architecture architecture;
static bool swaps_words;

const char *teasel_open() {
    const std::map<std::string, Dyninst::Architecture> choices = {
        {"x86", Dyninst::Arch_x86},         {"x86_64", Dyninst::Arch_x86_64},
        {"aarch64", Dyninst::Arch_aarch64}, {"ppc32", Dyninst::Arch_ppc32},
        {"ppc64", Dyninst::Arch_ppc64},
    };
    auto choice = choices.find(teasel_option("arch", ""));
    if (choice == choices.end())
        return "Dyninst has no such arch";
    if (teasel_option_has("syntax", "intel") != 0)
        return "Dyninst prints only AT&T syntax. Leave out --syntax intel, or this decoder.";
    architecture = choice->second;
    /* It reads a PowerPC word in the host's byte order. */
    const char *host_order = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? "big" : "little";
    swaps_words =
        choice->first.rfind("ppc", 0) == 0 && teasel_option_has("byte-order", host_order) == 0;
    return nullptr;
}

const char *teasel_version() {
    return TEASEL_LIBRARY_VERSION;
}

size_t teasel_decode(const uint8_t *bytes, size_t size, char *text, size_t capacity) {
    std::array<uint8_t, 32> copy{};
    std::copy_n(bytes, copy.size(), copy.begin());
    if (swaps_words)
        std::reverse(copy.begin(), copy.begin() + 4);
    /* A decoder keeps state from one instruction to the next, so each input gets a new one. */
    const Instruction instruction = InstructionDecoder(copy.data(), size, architecture).decode();
    /* It leaves it to the caller to notice that the instruction runs past the buffer. */
    if (!instruction.isValid() || !instruction.isLegalInsn() || instruction.size() > size)
        return 0;
    const std::string formatted = instruction.format();
    if (formatted.rfind("INVALID", 0) == 0)
        return 0;
    std::snprintf(text, capacity, "%s", formatted.c_str());
    return instruction.size();
}
