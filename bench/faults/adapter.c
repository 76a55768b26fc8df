/* libopcodes with planted faults. Its settings are those of the gnu adapter, and `table`, the path
 * of the faults, and `faults`, which chooses among them. With `placed = yes` it takes addresses
 * and contexts. `spelling` respells its texts. */
#include "teasel/decoder.h"

/* `teasel add` compiles one file, so this one includes its parts. */
// NOLINTBEGIN(bugprone-suspicious-include)
#include "faults.c"
#include "respell.c"

#define teasel_open sound_open
#define teasel_decode sound_decode
#define teasel_decode_at sound_decode_at
#include "../../adapters/gnu.c"
#undef teasel_open
#undef teasel_decode
#undef teasel_decode_at
// NOLINTEND(bugprone-suspicious-include)

#include <signal.h>

const char *teasel_open(void) {
    const char *problem = sound_open();
    const char *table = teasel_option("table", NULL);
    if (problem || !table)
        return problem;
    return faults_load(table, teasel_option("isa", ""), teasel_option("faults", "all"));
}

unsigned teasel_abilities(void) {
    return teasel_option_has("placed", "yes") ? TEASEL_TAKES_ADDRESS | TEASEL_TAKES_CONTEXT : 0;
}

void teasel_decode_at(const TeaselRequest *request, TeaselReply *reply) {
    PlantedAnswer answer;
    faults_decode(request, &answer);
    if (answer.crashes)
        raise(SIGSEGV);
    *stpncpy(reply->text, answer.text, strnlen(answer.text, reply->capacity - 1)) = '\0';
    reply->length = answer.length;
    if (answer.length && teasel_option("spelling", NULL))
        respell(reply->text, reply->capacity);
    if (answer.length && teasel_option_has("spelling", "junk"))
        add_junk(request->bytes, answer.length, reply->text, reply->capacity);
}

size_t teasel_decode(const uint8_t *bytes, size_t size, char *text, size_t capacity) {
    TeaselReply reply = {TEASEL_REQUEST_VERSION, .capacity = capacity};
    reply.text = text;
    teasel_decode_at(&(TeaselRequest){TEASEL_REQUEST_VERSION, bytes, size}, &reply);
    return reply.length;
}
