#include "base/error.h"
#include "cli/input_options.h"
#include "cli/leftovers.h"
#include "cli/options.h"
#include "cli/setup_options.h"
#include "report/bit_map.h"

static struct {
    const char *decoder;
    bool json;
} given;

static const Option options[] = {
    {"decoder", "D", "the decoder whose text is watched", .text = &given.decoder},
    {"json", NULL, "print one JSON object", .flag = &given.json},
    {0},
};

/* Asks about the bytes as given, since padding could complete a truncated instruction. */
static void require_instruction(WorkerSet *workers, const Bytes *input) {
    g_autoptr(GArray) inputs = g_array_append_vals(bytes_array_new(), input, 1);
    g_auto(Answers) answers = {0};
    worker_set_ask_bytes(workers, 0, inputs, &answers);
    if (!answers.at[0].length)
        die("%s does not decode %s%s%s. Give a whole instruction that it accepts.", given.decoder,
            bytes_hex(input).text, *answers.at[0].text ? ": " : "", answers.at[0].text);
}

static int map_bits(int argc, char **argv) {
    const Option *tables[] = {decoding_options, input_options, options, NULL};
    char **operands = options_parse(&map_command, tables, argc, argv, 1, 1);
    option_require(&map_command, "decoder", given.decoder);
    g_auto(Setup) setup = {0};
    setup_for_decoding(&map_command, given.decoder, &setup);
    if (setup.roster.count > 1)
        die("map watches one decoder. Name one with --decoder.");
    g_autoptr(Corpus) corpus = inputs_from_arguments(&setup, operands);
    if (corpus->inputs->len > 1)
        die("map labels one instruction. Give one line.");
    BitMap map = {.input = input_at(corpus->inputs, 0)->bytes};
    g_auto(WorkerSet) workers = {.roster = &setup.roster};
    require_instruction(&workers, &map.input);
    Bytes as_given = map.input;
    map.input = encoding_padded(&setup.isa->encoding, map.input);
    label_bits(&(Labeller){.isa = setup.isa, .workers = &workers, .refine = true, .shortcut = true},
               &map, 1);

    g_autoptr(GArray) flips = g_array_append_vals(bytes_array_new(), &map.input, 1);
    for (unsigned bit = 0; bit < 8 * map.length; bit++)
        bytes_flip(bytes_at(g_array_append_vals(flips, &map.input, 1), bit + 1), bit);
    g_auto(Answers) answers = {0};
    worker_set_ask_bytes(&workers, 0, flips, &answers);
    g_autoptr(json_t) object =
        given.json ? bit_map_json(setup.isa, &as_given, &map, answers.at[0].text) : NULL;
    if (object)
        json_print_line(object, stdout);
    else
        bit_map_print(setup.isa, &map, answers.at);
    Leftovers leftovers = {0};
    leftovers_add(&leftovers, &as_given, map.length);
    leftovers_tell(&leftovers);
    return 0;
}

const Command map_command = {
    .name = "map",
    .usage = "--arch A --decoder D [--json] HEX",
    .about = "Label every bit of an instruction. A bit is structural, reserved, unused, or part of "
             "one field, by what flipping it does to the decoder's text.",
    .examples = "  teasel map --arch ARCH --decoder gnu HEX\n",
    .run = map_bits,
};
