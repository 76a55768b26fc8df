#include "settings.h"

#include "teasel/decoder.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char **settings;

const char *teasel_option(const char *key, const char *fallback) {
    size_t size = strlen(key);
    const char *value = fallback;
    for (char **word = settings; *word; word++)
        if (strncmp(*word, key, size) == 0 && (*word)[size] == '=')
            value = *word + size + 1;
    return value;
}

int teasel_option_has(const char *key, const char *word) {
    for (const char *next = teasel_option(key, ""); *next; next += strspn(next, " ,")) {
        size_t size = strcspn(next, " ,");
        if (size == strlen(word) && memcmp(next, word, size) == 0)
            return 1;
        next += size;
    }
    return 0;
}

void open_adapter(char **words) {
    settings = words;
    const char *problem = teasel_open();
    if (problem) {
        fprintf(stderr, "%s\n", problem);
        exit(2);
    }
}
