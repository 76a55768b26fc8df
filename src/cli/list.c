#include "base/error.h"
#include "base/words.h"
#include "cli/options.h"
#include "decode/catalogue.h"
#include "oracle/find_assemblers.h"
#include "report/decoder_names.h"
#include "report/terminal.h"

static bool as_json;

static const Option options[] = {
    {"json", NULL, "print one JSON object", .flag = &as_json},
    {0},
};

static json_t *describe_architecture(const Isa *isa) {
    json_t *aliases = json_array();
    g_auto(GStrv) names = split_words(isa_value(isa, "aliases"));
    for (char **name = names; *name; name++)
        json_array_append_new(aliases, json_string(*name));
    return json_pack("{ss ss so}", "name", isa->name, "title", isa->title, "aliases", aliases);
}

/* An architecture is listed only if the decoder really starts on it. */
static json_t *describe_decoder(const CatalogueEntry *entry, const GPtrArray *isas) {
    json_t *architectures = json_array();
    g_autofree char *version = NULL;
    g_autoptr(GError) problem = NULL;
    bool is_fresh = catalogue_refresh(entry, &problem);
    for (size_t i = 0; is_fresh && i < isas->len; i++) {
        const Isa *isa = isas->pdata[i];
        Decoder decoder;
        if (!catalogue_prepare(entry, isa, &decoder, NULL))
            continue;
        json_array_append_new(architectures, json_string(isa->name));
        if (!version)
            version = g_steal_pointer(&decoder.version);
        decoder_clear(&decoder);
    }
    const char *advice = entry->worker ? "its worker does not start; build it again"
                                       : ini_value(entry->adapter, "get");
    g_autofree char *remedy = g_utf8_make_valid(problem ? problem->message : advice, -1);
    const Recipe *recipe = entry->recipe;
    const char *origin = recipe && recipe->prefix ? recipe->prefix : NULL;
    g_autofree char *added_from =
        recipe ? g_utf8_make_valid(origin ? origin : recipe->source, -1) : NULL;
    return json_pack("{ss ss ss sb sb ss? so ss? ss?}", "name", entry->name, "adapter",
                     entry->adapter_name, "family", entry->family, "available", version != NULL,
                     "default", entry->is_default, "version", version, "architectures",
                     architectures, "added_from", added_from, "get", version ? NULL : remedy);
}

static json_t *describe_assembler(const Isa *isa, AssemblerKind kind) {
    g_autofree char *path = assembler_locate(isa, kind);
    g_autofree char *version = path ? assembler_version(path) : NULL;
    g_autofree char *advice = path ? NULL : assembler_advice(isa, kind);
    return json_pack("{ss ss sb ss? ss? ss?}", "name", assembler_title(kind), "arch", isa->name,
                     "available", path != NULL, "path", path, "version", version, "get", advice);
}

static json_t *take_inventory(void) {
    json_t *architectures = json_array();
    json_t *assemblers = json_array();
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) names = isa_shipped_names();
    g_autoptr(GPtrArray) isas = g_ptr_array_new_with_free_func((GDestroyNotify)isa_free);
    for (size_t i = 0; i < names->len; i++) {
        Isa *isa = isa_load(names->pdata[i], NULL, &error);
        die_on(error);
        g_ptr_array_add(isas, isa);
        json_array_append_new(architectures, describe_architecture(isa));
        for (AssemblerKind kind = 0; kind < ASSEMBLER_KINDS; kind++)
            json_array_append_new(assemblers, describe_assembler(isa, kind));
    }
    g_autoptr(Catalogue) catalogue = catalogue_load(&error);
    die_on(error);
    json_t *decoders = json_array();
    for (size_t i = 0; i < catalogue->entries->len; i++)
        json_array_append_new(decoders, describe_decoder(catalogue->entries->pdata[i], isas));
    return json_pack("{ss so so so}", "version", TEASEL_VERSION, "architectures", architectures,
                     "decoders", decoders, "assemblers", assemblers);
}

static void print_words(const char *start, const json_t *words) {
    for (size_t i = 0; i < json_array_size(words); i++)
        printf("%s%s", i ? " " : start, json_string_value(json_array_get(words, i)));
    putchar('\n');
}

static void print_architecture(const json_t *architecture) {
    printf("  %-11s %-30s", json_text(architecture, "name"), json_text(architecture, "title"));
    print_words(" also: ", json_object_get(architecture, "aliases"));
}

static void print_decoder(const json_t *decoder) {
    printf("  %-11s ", json_text(decoder, "name"));
    if (!json_is_true(json_object_get(decoder, "available"))) {
        printf("absent: %s\n", json_text(decoder, "get"));
        return;
    }
    printf("%-11s %-8s", json_text(decoder, "version"),
           json_is_true(json_object_get(decoder, "default")) ? "default" : "");
    print_words(" ", json_object_get(decoder, "architectures"));
    if (*json_text(decoder, "added_from"))
        printf("  %-11s added from %s\n", "", json_text(decoder, "added_from"));
}

static void print_assembler(const json_t *assembler) {
    printf("  %-11s %-8s ", json_text(assembler, "arch"), json_text(assembler, "name"));
    if (json_is_true(json_object_get(assembler, "available")))
        printf("%s: %s\n", json_text(assembler, "path"), json_text(assembler, "version"));
    else
        printf("absent: %s\n", json_text(assembler, "get"));
}

static void print_section(const char *title, const json_t *items, void (*print)(const json_t *)) {
    printf("%s%s%s\n", style(STYLE_BOLD), title, style(STYLE_PLAIN));
    for (size_t i = 0; i < json_array_size(items); i++)
        print(json_array_get(items, i));
}

static int list(int argc, char **argv) {
    options_parse(&list_command, (const Option *[]){options, NULL}, argc, argv, 0, 0);
    g_autoptr(json_t) inventory = take_inventory();
    if (as_json) {
        json_print_line(inventory, stdout);
        return 0;
    }
    print_section("Architectures", json_object_get(inventory, "architectures"), print_architecture);
    print_section("\nDecoders", json_object_get(inventory, "decoders"), print_decoder);
    print_section("\nAssemblers", json_object_get(inventory, "assemblers"), print_assembler);
    return 0;
}

const Command list_command = {
    .name = "list",
    .usage = "[--json]",
    .about = "List the architectures, decoders and assemblers. For each that is absent, say how to "
             "get it.",
    .examples = "  teasel list\n"
                "  teasel list --json\n",
    .run = list,
};
