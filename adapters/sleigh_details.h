/* What an instruction does, read from its p-code, for sleigh.cpp. */
#include "teasel/details.h"

#include <algorithm>
#include <sleigh.hh>
#include <vector>

class Description : public ghidra::PcodeEmit {
  public:
    bool has_opaque_step = false;
    bool may_branch = false;

    Description(const ghidra::Sleigh &translator, uint64_t start, uint64_t next)
        : sleigh(translator), start(start), next(next) {
    }

    void dump(const ghidra::Address & /* at */, ghidra::OpCode code, ghidra::VarnodeData *output,
              ghidra::VarnodeData *inputs, ghidra::int4 count) override {
        const bool is_direct = code == ghidra::CPUI_BRANCH || code == ghidra::CPUI_CBRANCH ||
                               code == ghidra::CPUI_CALL;
        for (ghidra::int4 i = is_direct ? 1 : 0; i < count; i++)
            if (std::none_of(written.begin(), written.end(),
                             [&](const auto &known) { return known.contains(inputs[i]); }))
                use(inputs[i], TEASEL_READS);
        if (output != nullptr)
            use(*output, TEASEL_WRITES);
        if (output != nullptr && !may_skip)
            written.push_back(*output);
        if (code == ghidra::CPUI_LOAD || code == ghidra::CPUI_STORE)
            add_access(*inputs[0].getSpaceFromConst(),
                       code == ghidra::CPUI_LOAD ? *output : inputs[2],
                       code == ghidra::CPUI_LOAD ? TEASEL_READS : TEASEL_WRITES);
        has_opaque_step |= code == ghidra::CPUI_CALLOTHER;
        add_flow(code, is_direct ? inputs : nullptr);
    }

    /* P-code loads only the bytes that it needs, and may store in pieces or in a loop. */
    void finish() const {
        if (loads)
            teasel_add_memory(TEASEL_READS, 0);
        if (!stores.empty())
            teasel_add_memory(TEASEL_WRITES,
                              stores.size() == 1 && !has_inner_branch ? stores[0] : 0);
    }

  private:
    const ghidra::Sleigh &sleigh;
    uint64_t start;
    uint64_t next;
    bool may_skip = false; /* a branch has come, so a later write may not happen */
    bool has_inner_branch = false;
    std::vector<ghidra::VarnodeData> written;
    std::vector<std::pair<std::string, unsigned>> told;
    bool loads = false;
    std::vector<size_t> stores; /* their sizes */

    void add_access(const ghidra::AddrSpace &space, const ghidra::VarnodeData &value,
                    unsigned access) {
        if (&space != sleigh.getDefaultDataSpace())
            has_opaque_step = true;
        else if (access == TEASEL_READS)
            loads = true;
        else
            stores.push_back(value.size);
    }

    void use(const ghidra::VarnodeData &place, unsigned access) {
        if (place.space == sleigh.getDefaultDataSpace())
            add_access(*place.space, place, access);
        if (place.space->getName() != "register")
            return;
        const std::pair<std::string, unsigned> item(
            sleigh.getRegisterName(place.space, place.offset, static_cast<int>(place.size)),
            access);
        if (std::find(told.begin(), told.end(), item) == told.end()) {
            teasel_add_register(item.first.c_str(), access);
            told.push_back(item);
        }
    }

    void add_flow(ghidra::OpCode code, const ghidra::VarnodeData *target) {
        may_skip |= code == ghidra::CPUI_BRANCH || code == ghidra::CPUI_CBRANCH;
        has_inner_branch |= target != nullptr && target->space != sleigh.getDefaultCodeSpace();
        /* A branch within the p-code is a condition or a loop, and one to either end may be. */
        const bool is_to_end =
            target != nullptr && (target->offset == start || target->offset == next);
        may_branch |= is_to_end;
        if (target != nullptr && code != ghidra::CPUI_CALL &&
            (target->space != sleigh.getDefaultCodeSpace() || is_to_end))
            return;
        if (target != nullptr)
            teasel_set_target(target->offset);
        if (code == ghidra::CPUI_CALL || code == ghidra::CPUI_CALLIND)
            teasel_add_flow("call");
        else if (code == ghidra::CPUI_RETURN)
            teasel_add_flow("return");
        else if (target != nullptr || code == ghidra::CPUI_BRANCHIND)
            teasel_add_flow("jump");
    }
};

/* P-code also moves values that no result depends on, and leaves some steps to named operations. */
inline void describe_instruction(const ghidra::Sleigh &sleigh, uint64_t address, size_t length) {
    ghidra::AddrSpace *space = sleigh.getDefaultCodeSpace();
    Description description(sleigh, space->wrapOffset(address),
                            space->wrapOffset(address + length));
    try {
        sleigh.oneInstruction(description, ghidra::Address(space, space->wrapOffset(address)));
    } catch (const ghidra::LowlevelError &) {
        return; /* it has no p-code for this instruction */
    }
    description.finish();
    const unsigned promise = description.has_opaque_step ? TEASEL_MAY_OMIT : TEASEL_EXACT;
    teasel_provide(TEASEL_READS | TEASEL_WRITES, promise | TEASEL_MAY_EXCEED);
    teasel_provide(TEASEL_MEMORY, promise);
    teasel_provide(TEASEL_FLOW, description.may_branch ? unsigned{TEASEL_MAY_OMIT} : promise);
}
