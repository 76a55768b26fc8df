#include "cause/key.h"

#include "base/random.h"

#include <string.h>
#include <xxhash.h>

/* Six bytes make a clash in one run unlikely. */
CauseId cause_id(const CauseKey *key, uint64_t decoder) {
    CauseKey named;
    memcpy(&named, key, sizeof named);
    /* Within one mnemonic, a symptom's details are the same fault with other operands. */
    uint8_t kind = key->symptom.kind;
    bool is_of_shape = kind >= SYMPTOM_OPERAND_MISSING && kind <= SYMPTOM_TERM_EXTRA &&
                       kind != SYMPTOM_OPERANDS_SWAPPED;
    if (*key->scope)
        named.symptom = (Symptom){is_of_shape ? SYMPTOM_OPERAND_MISSING : kind};
    CauseId id;
    Bytes bytes = {0};
    random_pad(&(Random){.key = XXH3_64bits_withSeed(&named, sizeof named, decoder)}, &bytes,
               sizeof id.text / 2);
    memcpy(id.text, bytes_hex(&bytes).text, sizeof id.text);
    return id;
}
