/* --strategy corpus: the user's own inputs, each just as it was given. */
#include "base/error.h"
#include "explore/numbered.h"

static Input corpus_input(const Exploration *exploration, uint64_t number) {
    return *input_at(exploration->corpus, number);
}

Strategy *corpus_strategy_new(const Exploration *exploration, GError **error) {
    if (!exploration->corpus) {
        fail(error,
             "--strategy corpus has no inputs. Name a hex list or an ELF file with --corpus.");
        return NULL;
    }
    return numbered_strategy_new(exploration, (Numbering){.count = exploration->corpus->len,
                                                          .input = corpus_input,
                                                          .judges_everything = true,
                                                          .keeps_whole = true});
}
