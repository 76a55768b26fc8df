#include "faults.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_FAULTS = 256 };
enum { ARCH, NAME, KIND, SPREAD, HEX, TEXT, EFFECT, WITNESSES, COLUMNS };

typedef struct {
    const TeaselRequest *request;
    const uint8_t *bytes;
    size_t size;
    char hex[2 * MOST_BYTES + 1];
} Input;

typedef struct Fault Fault;
typedef void Effect(const Fault *fault, const Input *input, PlantedAnswer *answer);

struct Fault {
    const char *name;
    pcre2_code *hex, *text; /* the triggers; NULL matches everything */
    Effect *effect;
    const char *argument;
};

static Fault faults[MOST_FAULTS];
static size_t fault_count;
static pcre2_match_data *last_match;

static bool matches(const pcre2_code *pattern, const char *subject) {
    return !pattern ||
           pcre2_match(pattern, (PCRE2_SPTR)subject, strlen(subject), 0, 0, last_match, NULL) > 0;
}

static void substitute(const pcre2_code *pattern, const char *subject, const char *replacement,
                       char *out, size_t capacity) {
    if (pcre2_substitute(pattern, (PCRE2_SPTR)subject, strlen(subject), 0, PCRE2_SUBSTITUTE_GLOBAL,
                         last_match, NULL, (PCRE2_SPTR)replacement, strlen(replacement),
                         (PCRE2_UCHAR *)out, &capacity) < 0)
        abort(); /* a mistake in the table must not pass for a fault that is never met */
}

size_t parse_hex(const char *hex, uint8_t *bytes) {
    size_t size = 0;
    for (; hex[0] && hex[1] && size < MOST_BYTES; hex += 2)
        bytes[size++] = (uint8_t)strtoul((char[]){hex[0], hex[1], '\0'}, NULL, 16);
    return size;
}

static long amount(const Fault *fault) {
    return strtol(fault->argument, NULL, 10);
}

static void replace_text(const Fault *fault, const Input *input, PlantedAnswer *answer) {
    (void)input;
    PlantedAnswer sound = *answer;
    substitute(fault->text, sound.text, fault->argument, answer->text, sizeof answer->text);
}

/* The number is group 1 of the text's trigger. */
static long long matched_number(const PlantedAnswer *answer) {
    return (long long)strtoull(answer->text + pcre2_get_ovector_pointer(last_match)[2], NULL, 0);
}

static void replace_number(PlantedAnswer *answer, long long number) {
    const size_t *group = pcre2_get_ovector_pointer(last_match) + 2;
    PlantedAnswer sound = *answer;
    bool is_hex = strncmp(sound.text + group[0], "0x", 2) == 0;
    snprintf(answer->text, sizeof answer->text, is_hex ? "%.*s0x%llx%s" : "%.*s%lld%s",
             (int)group[0], sound.text, number, sound.text + group[1]);
}

static void lose_sign(const Fault *fault, const Input *input, PlantedAnswer *answer) {
    (void)input;
    replace_number(answer, matched_number(answer) & ((1LL << amount(fault)) - 1));
}

static void divide_number(const Fault *fault, const Input *input, PlantedAnswer *answer) {
    (void)input;
    replace_number(answer, matched_number(answer) / amount(fault));
}

static void decode_soundly(TeaselRequest request, PlantedAnswer *answer) {
    TeaselReply reply = {TEASEL_REQUEST_VERSION, 0, answer->text, sizeof answer->text};
    if (request.address || request.after_size)
        sound_decode_at(&request, &reply);
    else
        reply.length = sound_decode(request.bytes, request.size, reply.text, reply.capacity);
    answer->length = reply.length;
}

static void decode_instead(const Input *input, const uint8_t *bytes, size_t size,
                           PlantedAnswer *answer) {
    TeaselRequest request = *input->request;
    request.bytes = bytes;
    request.size = size;
    decode_soundly(request, answer);
}

static void mask_address(const Fault *fault, const Input *input, PlantedAnswer *answer) {
    TeaselRequest request = *input->request;
    request.address &= strtoull(fault->argument, NULL, 16);
    decode_soundly(request, answer);
}

static void flip_context(const Fault *fault, const Input *input, PlantedAnswer *answer) {
    TeaselRequest request = *input->request;
    uint8_t context[PADDED_BYTES] = {0};
    parse_hex(fault->argument, context);
    for (size_t i = 0; i < MOST_BYTES; i++)
        context[i] = i < request.after_size ? context[i] ^ request.after[i] : 0;
    request.after = context;
    decode_soundly(request, answer);
}

static void read_other_bytes(const Fault *fault, const Input *input, PlantedAnswer *answer) {
    char hex[2 * sizeof input->hex];
    substitute(fault->hex, input->hex, fault->argument, hex, sizeof hex);
    uint8_t bytes[PADDED_BYTES] = {0};
    size_t size = parse_hex(hex, bytes);
    decode_instead(input, bytes, size, answer);
    answer->length = answer->length ? answer->length + input->size - size : 0;
}

static void ignore_bits(const Fault *fault, const Input *input, PlantedAnswer *answer) {
    uint8_t bytes[PADDED_BYTES] = {0};
    parse_hex(fault->argument, bytes);
    for (size_t i = 0; i < MOST_BYTES; i++)
        bytes[i] = i < input->size ? input->bytes[i] & ~bytes[i] : 0;
    decode_instead(input, bytes, input->size, answer);
}

/* A decoder that wants more bytes than there are rejects them. */
static void lengthen(const Fault *fault, const Input *input, PlantedAnswer *answer) {
    size_t length = answer->length + (size_t)amount(fault);
    answer->length = answer->length && length <= input->size ? length : 0;
}

static void reject(const Fault *fault, const Input *input, PlantedAnswer *answer) {
    (void)fault, (void)input;
    answer->length = 0;
}

static void crash(const Fault *fault, const Input *input, PlantedAnswer *answer) {
    (void)fault, (void)input;
    answer->crashes = true;
}

static Effect *find_effect(const char *name, const Fault *fault) {
    const struct {
        const char *name;
        Effect *effect;
        bool is_possible;
    } effects[] = {
        {"replace", replace_text, fault->text != NULL},
        {"unsign", lose_sign, fault->text && amount(fault) > 0 && amount(fault) < 63},
        {"divide", divide_number, fault->text && amount(fault)},
        {"read", read_other_bytes, fault->hex != NULL},
        {"clear", ignore_bits, true},
        {"address", mask_address, true},
        {"context", flip_context, true},
        {"lengthen", lengthen, true},
        {"reject", reject, true},
        {"crash", crash, true},
    };
    for (size_t i = 0; i < sizeof effects / sizeof *effects; i++)
        if (strcmp(effects[i].name, name) == 0 && effects[i].is_possible)
            return effects[i].effect;
    return NULL;
}

static bool compile_trigger(const char *source, pcre2_code **pattern) {
    if (strcmp(source, "-") == 0)
        return true;
    int error = 0;
    size_t offset = 0;
    *pattern = pcre2_compile((PCRE2_SPTR)source, strlen(source), 0, &error, &offset, NULL);
    if (*pattern)
        pcre2_jit_compile(*pattern, PCRE2_JIT_COMPLETE);
    return *pattern != NULL;
}

static bool add_fault(char **columns) {
    if (fault_count == MOST_FAULTS)
        return false;
    Fault *fault = &faults[fault_count++];
    char *argument = columns[EFFECT];
    const char *effect = strsep(&argument, " ");
    fault->name = strdup(columns[NAME]);
    fault->argument = strdup(argument ? argument : "");
    if (compile_trigger(columns[HEX], &fault->hex) && compile_trigger(columns[TEXT], &fault->text))
        fault->effect = find_effect(effect, fault);
    return fault->effect != NULL;
}

static bool is_chosen(const char *name, const char *choice) {
    size_t size = strlen(name);
    for (const char *at = choice; size && (at = strstr(at, name)); at++)
        if ((at == choice || at[-1] == ',') && (at[size] == ',' || at[size] == '\0'))
            return true;
    return strcmp(choice, "all") == 0;
}

const char *faults_load(const char *path, const char *arch, const char *choice) {
    static char problem[512];
    FILE *table = fopen(path, "re");
    if (!table) {
        snprintf(problem, sizeof problem, "cannot read the table of faults '%s'", path);
        return problem;
    }
    last_match = pcre2_match_data_create(16, NULL);
    char line[1024];
    for (int number = 1; !*problem && fgets(line, sizeof line, table); number++) {
        char *columns[COLUMNS];
        char *rest = line;
        for (size_t i = 0; i < COLUMNS; i++)
            columns[i] = strsep(&rest, "\t\n");
        if (!columns[WITNESSES] || (strcmp(columns[ARCH], arch) == 0 &&
                                    is_chosen(columns[NAME], choice) && !add_fault(columns)))
            snprintf(problem, sizeof problem, "%s:%d: not a fault", path, number);
    }
    fclose(table);
    return *problem ? problem : NULL;
}

static bool differs(const PlantedAnswer *planted, const PlantedAnswer *sound) {
    return planted->crashes || planted->length != sound->length ||
           (planted->length && strcmp(planted->text, sound->text) != 0);
}

void faults_decode(const TeaselRequest *request, PlantedAnswer *answer) {
    const uint8_t *bytes = request->bytes;
    Input input = {request, bytes, request->size < MOST_BYTES ? request->size : MOST_BYTES, ""};
    for (size_t i = 0; i < 2 * input.size; i++)
        input.hex[i] = "0123456789abcdef"[bytes[i / 2] >> (i % 2 ? 0 : 4) & 15];
    *answer = (PlantedAnswer){0};
    decode_soundly(*request, answer);
    for (const Fault *fault = faults; fault < faults + fault_count; fault++) {
        if ((fault->text && !answer->length) || !matches(fault->hex, input.hex) ||
            !matches(fault->text, answer->text))
            continue;
        PlantedAnswer planted = *answer;
        fault->effect(fault, &input, &planted);
        if (differs(&planted, answer)) {
            *answer = planted;
            answer->fault = fault->name;
            return;
        }
    }
}
