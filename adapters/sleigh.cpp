/* Ghidra's Sleigh. Settings: processor, a compiled file's name without .sla; processors, a folder
 * below which it lies; and context, the variables that the processor's .pspec file sets. */
#include "sleigh_details.h"
#include "teasel/helpers.h"

#include <algorithm>
#include <filesystem>
#include <loadimage.hh>
#include <memory>
#include <sleigh.hh>
#include <sstream>
#include <string>

namespace {

/* Sleigh reads ahead, so all other addresses hold zeros. */
class Window : public ghidra::LoadImage {
  public:
    Window() : LoadImage("input") {
    }

    void show(const uint8_t *new_bytes, size_t new_size, uint64_t new_start) {
        bytes = new_bytes;
        size = new_size;
        start = new_start;
    }

    void loadFill(ghidra::uint1 *out, ghidra::int4 count, const ghidra::Address &from) override {
        for (ghidra::int4 i = 0; i < count; i++) {
            const uint64_t offset = from.getOffset() + i - start;
            out[i] = offset < size ? bytes[offset] : 0;
        }
    }

    std::string getArchType() const override {
        return "input";
    }
    void adjustVma(long /* by */) override {
    }

  private:
    const uint8_t *bytes = nullptr;
    size_t size = 0;
    uint64_t start = 0;
};

class Text : public ghidra::AssemblyEmit {
  public:
    std::string whole;

    void dump(const ghidra::Address & /* at */, const std::string &mnemonic,
              const std::string &operands) override {
        whole = operands.empty() ? mnemonic : mnemonic + " " + operands;
    }
};

class Translator : public ghidra::Sleigh {
  public:
    using Sleigh::Sleigh;

    /* Sleigh keeps what it has parsed by address. */
    void forget(const ghidra::Address &at) const {
        obtainContext(at, ghidra::ParserContext::uninitialized)
            ->setParserState(ghidra::ParserContext::uninitialized);
    }

    /* Lets the instruction change how later ones read, as Thumb's `it` does. */
    void commit(const ghidra::Address &at) const {
        obtainContext(at, ghidra::ParserContext::pcode)->applyCommits();
    }
};

Window window;
ghidra::DocumentStorage documents;
std::unique_ptr<ghidra::ContextInternal> context;
std::unique_ptr<Translator> translator;
bool commits;

/* The processor's file is read only the first time. */
void start_afresh() {
    auto fresh = std::make_unique<ghidra::ContextInternal>();
    if (translator)
        translator->reset(&window, fresh.get());
    else
        translator = std::make_unique<Translator>(&window, fresh.get());
    context = std::move(fresh);
    translator->initialize(documents);
    std::string settings = teasel_option("context", "");
    std::replace_if(
        settings.begin(), settings.end(), [](char next) { return next == '=' || next == ','; },
        ' ');
    std::istringstream words(settings);
    std::string name;
    for (ghidra::uintm value = 0; words >> name >> value;)
        translator->setContextDefault(name, value);
}

std::string find_below(const std::filesystem::path &folder, const std::string &name) {
    std::error_code ignored;
    std::string first;
    for (const auto &entry : std::filesystem::recursive_directory_iterator(
             folder, std::filesystem::directory_options::skip_permission_denied, ignored))
        if (entry.path().filename() == name && (first.empty() || entry.path() < first))
            first = entry.path();
    return first;
}

/* Ghidra keeps its processors in a folder beside one of the library's parents. */
std::string find_processor(const std::filesystem::path &folder, const std::string &name) {
    std::string found = find_below(folder, name);
    for (auto above = folder; found.empty() && above.has_relative_path();) {
        above = above.parent_path();
        for (const char *usual : {"Processors", "processors"})
            found = found.empty() ? find_below(above / usual, name) : found;
    }
    return found;
}

size_t decode_next(uint64_t address, const uint8_t *bytes, size_t size, char *text,
                   size_t capacity) {
    ghidra::AddrSpace *space = translator->getDefaultCodeSpace();
    const ghidra::Address at(space, space->wrapOffset(address));
    window.show(bytes, size, at.getOffset());
    Text shown;
    size_t length = 0;
    try {
        translator->forget(at);
        length = translator->printAssembly(shown, at);
        if (commits)
            translator->commit(at);
    } catch (const ghidra::BadDataError &) {
        return 0;
    }
    std::snprintf(text, capacity, "%s", shown.whole.c_str());
    return length <= size ? length : 0;
}

} // namespace

const char *teasel_open() {
    static std::string problem;
    if (teasel_option_has("syntax", "att") != 0)
        return "Sleigh prints only Intel syntax. Leave out --syntax att, or this decoder.";
    const std::string name = std::string(teasel_option("processor", "")) + ".sla";
    const std::string path = find_processor(teasel_option("processors", "."), name);
    problem = "there is no " + name + ". Compile its .slaspec, and name the folder with " +
              "`add --processors`";
    if (path.empty())
        return problem.c_str();
    static ghidra::Element location(nullptr);
    location.setName("sleigh");
    location.addContent(path.c_str(), 0, static_cast<ghidra::int4>(path.size()));
    documents.registerTag(&location);
    try {
        ghidra::AttributeId::initialize();
        ghidra::ElementId::initialize();
        start_afresh();
        return nullptr;
    } catch (const ghidra::LowlevelError &error) {
        problem = path + ": " + error.explain;
    } catch (const ghidra::DecoderError &error) {
        problem = path + ": " + error.explain;
    }
    return problem.c_str();
}

const char *teasel_version() {
    return TEASEL_LIBRARY_VERSION;
}

size_t teasel_decode(const uint8_t *bytes, size_t size, char *text, size_t capacity) {
    return decode_next(0, bytes, size, text, capacity);
}

unsigned teasel_abilities() {
    return TEASEL_TAKES_ADDRESS | TEASEL_TAKES_CONTEXT | TEASEL_GIVES_DETAILS;
}

void teasel_decode_at(const TeaselRequest *request, TeaselReply *reply) {
    commits = request->after_size != 0;
    teasel_decode_in_turn(request, reply, decode_next);
    if (request->wants_details != 0 && reply->length != 0) {
        /* Else its p-code would change how later inputs read. */
        translator->allowContextSet(false);
        describe_instruction(*translator, request->address, reply->length);
        translator->allowContextSet(true);
    }
    if (commits)
        start_afresh();
    commits = false;
}
