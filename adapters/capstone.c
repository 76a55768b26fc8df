/* Capstone 4, 5 and 6. Settings: arch, and modes (a list), by the names in its header. */
#include "capstone_details.h"
#include "teasel/helpers.h"

#include <capstone/capstone.h>
#include <strings.h>

#define TEASEL_CONSTANT(name) {#name, (unsigned)(name)},

/* The build lists the header's architectures and modes; see `constants` in adapters.ini. An adapter
 * that includes this file gets the usual ones. */
static const struct {
    const char *name;
    unsigned value;
} constants[] = {
#ifdef TEASEL_CONSTANTS
    TEASEL_CONSTANTS
#else
    {"CS_ARCH_X86", CS_ARCH_X86},     {"CS_ARCH_ARM64", CS_ARCH_ARM64},
    {"CS_ARCH_PPC", CS_ARCH_PPC},     {"CS_ARCH_ARM", CS_ARCH_ARM},
    {"CS_MODE_32", CS_MODE_32},       {"CS_MODE_64", CS_MODE_64},
    {"CS_MODE_THUMB", CS_MODE_THUMB}, {"CS_MODE_V8", CS_MODE_V8},
#endif
};

/* Words whose constants have another name in some versions. */
static const char *const other_names[][2] = {
    {"aarch64", "arm64"}, {"systemz", "sysz"}, {"riscvc", "riscv_c"}};

/* F and D, V, Zicfiss, A, T-Head's, and the seven for bit manipulation. They go by their bits,
 * since the alphas of 6 differ in the names that they have. */
enum { RISCV_EXTENSIONS = 1 << 3 | 1 << 4 | 1 << 7 | 1 << 9 | 1 << 11 | 0x7f << 14 };

static unsigned arch = CS_ARCH_MAX;
static unsigned mode;
static csh handle;
static cs_insn *instruction;
static bool gives_details;

static const char *open_handle(void) {
    cs_err problem = cs_open((cs_arch)arch, (cs_mode)mode, &handle);
    if (problem != CS_ERR_OK)
        return cs_strerror(problem);
    if (teasel_option_has("syntax", "att"))
        cs_option(handle, CS_OPT_SYNTAX, CS_OPT_SYNTAX_ATT);
    cs_option(handle, CS_OPT_DETAIL, gives_details ? CS_OPT_ON : CS_OPT_OFF);
    instruction = cs_malloc(handle);
    return NULL;
}

static void renew_handle(void) {
    cs_free(instruction, 1);
    cs_close(&handle);
    open_handle();
}

static void want_details(bool wants) {
    if (wants != gives_details) {
        gives_details = wants;
        renew_handle();
    }
}

/* Adds each of the bits that this version takes for the architecture. */
static void add_known_modes(unsigned bits) {
    for (unsigned bit = 1; bit; bit <<= 1) {
        if ((bits & bit) && cs_open((cs_arch)arch, (cs_mode)(mode | bit), &handle) == CS_ERR_OK) {
            mode |= bit;
            cs_close(&handle);
        }
    }
}

static bool find_named(const char *start, const char *word, unsigned *value) {
    size_t size = strlen(start);
    for (size_t i = 0; i < sizeof constants / sizeof *constants; i++) {
        if (!strncmp(constants[i].name, start, size) &&
            !strcasecmp(constants[i].name + size, word)) {
            *value = constants[i].value;
            return true;
        }
    }
    return false;
}

static bool find_constant(const char *start, const char *word, unsigned *value) {
    for (size_t i = 0; i < sizeof other_names / sizeof *other_names; i++)
        if (!strcmp(word, other_names[i][0]) && find_named(start, other_names[i][1], value))
            return true;
    return find_named(start, word, value);
}

/* A file may name the modes of several versions. Teasel reads the complaint, and tells the user if
 * the word is the user's own. */
static void add_named_modes(void) {
    char *list = strdup(teasel_option("modes", ""));
    char *rest = NULL;
    for (char *word = strtok_r(list, " ,", &rest); word; word = strtok_r(NULL, " ,", &rest)) {
        unsigned value = 0;
        if (!find_constant("CS_MODE_", word, &value))
            fprintf(stderr, "this Capstone has no mode '%s'\n", word);
        mode |= value;
    }
    free(list);
}

const char *teasel_open(void) {
    if (cs_version(NULL, NULL) >> 8 != CS_API_MAJOR)
        return "its headers and its library are of different versions";
    if (!find_constant("CS_ARCH_", teasel_option("arch", ""), &arch))
        return "this Capstone has no such architecture";
    add_named_modes();
    mode |= teasel_option_has("byte-order", "big") ? (unsigned)CS_MODE_BIG_ENDIAN : 0;
#if CS_API_MAJOR >= 6
    /* Book E only adds instructions. QPX and paired singles replace others, so they are opt-in. */
    mode |= arch == CS_ARCH_PPC ? CS_MODE_BOOKE : 0;
#endif
    cs_option(0, CS_OPT_MEM,
              (size_t) & (cs_opt_mem){malloc, calloc, realloc, free, teasel_vsnprintf});
    if (teasel_option_has("arch", "riscv"))
        add_known_modes(RISCV_EXTENSIONS);
    return open_handle();
}

const char *teasel_version(void) {
    static char version[32];
    snprintf(version, sizeof version, "%d.%d.%d", CS_API_MAJOR, CS_API_MINOR, CS_VERSION_EXTRA);
    return version;
}

static size_t teasel_decode_next(uint64_t address, const uint8_t *bytes, size_t size, char *text,
                                 size_t capacity) {
    size_t length =
        cs_disasm_iter(handle, &bytes, &size, &address, instruction) ? instruction->size : 0;
    TeaselText output = {text, text + capacity - 1};
    if (length)
        teasel_text_printf(&output, "%s %s", instruction->mnemonic, instruction->op_str);
    text[output.next - text] = '\0';
    return length;
}

/* Thumb's it, vpt and vpst put conditions on what follows, and only a new handle forgets them. */
static void forget_conditions(bool had_context, const uint8_t *bytes, const char *text) {
    if (arch == CS_ARCH_ARM && (had_context || memchr(bytes, 0xbf, 2) || !strncmp(text, "vpt", 3) ||
                                !strncmp(text, "vpst", 4)))
        renew_handle();
}

size_t teasel_decode(const uint8_t *bytes, size_t size, char *text, size_t capacity) {
    want_details(false);
    size_t length = teasel_decode_next(0, bytes, size, text, capacity);
    forget_conditions(false, bytes, text);
    return length;
}

void teasel_decode_at(const TeaselRequest *request, TeaselReply *reply) {
    want_details(request->wants_details);
    teasel_decode_in_turn(request, reply, teasel_decode_next);
    if (gives_details && reply->length)
        describe_instruction(handle, arch, instruction);
    forget_conditions(request->after_size > 0, request->bytes, reply->text);
}

#ifndef teasel_decode /* see decoder.h */
unsigned teasel_abilities(void) {
    return TEASEL_TAKES_ADDRESS | TEASEL_TAKES_CONTEXT | TEASEL_GIVES_DETAILS;
}
#endif
