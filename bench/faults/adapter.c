/* libopcodes with planted faults. Its settings are those of the gnu adapter, and `table`, the path
 * of the faults, and `faults`, which chooses among them. */
#include "teasel/decoder.h"

/* `teasel add` compiles one file, so this one includes its parts. */
// NOLINTBEGIN(bugprone-suspicious-include)
#include "faults.c"

#define teasel_open sound_open
#define teasel_decode sound_decode
#include "../../adapters/gnu.c"
#undef teasel_open
#undef teasel_decode
// NOLINTEND(bugprone-suspicious-include)

#include <signal.h>

const char *teasel_open(void) {
    const char *problem = sound_open();
    const char *table = teasel_option("table", NULL);
    if (problem || !table)
        return problem;
    return faults_load(table, teasel_option("isa", ""), teasel_option("faults", "all"));
}

size_t teasel_decode(const uint8_t *bytes, size_t size, char *text, size_t capacity) {
    PlantedAnswer answer;
    faults_decode(bytes, size, &answer);
    if (answer.crashes)
        raise(SIGSEGV);
    *stpncpy(text, answer.text, strnlen(answer.text, capacity - 1)) = '\0';
    return answer.length;
}
