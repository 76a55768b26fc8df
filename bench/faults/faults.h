/* Plants the faults of a table in a sound decoder. bench/README.md describes the table. */
#ifndef BENCH_FAULTS_H
#define BENCH_FAULTS_H

#include "teasel/decoder.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MOST_BYTES = 32, PADDED_BYTES = 2 * MOST_BYTES };

typedef struct {
    size_t length; /* 0 for a rejection */
    char text[256];
    const char *fault; /* the one that changed the answer, or NULL */
    bool crashes;
} PlantedAnswer;

/* Returns how many bytes it wrote: at most MOST_BYTES. */
size_t parse_hex(const char *hex, uint8_t *bytes);

/* The decoder without faults, as teasel_decode() and teasel_decode_at(). */
size_t sound_decode(const uint8_t *bytes, size_t size, char *text, size_t capacity);
void sound_decode_at(const TeaselRequest *request, TeaselReply *reply);

/* `choice` is "all", "none" or a list of names. Returns NULL, or what is wrong. */
const char *faults_load(const char *path, const char *arch, const char *choice);

/* Only the first fault that changes the answer applies, so a finding has at most one fault. */
void faults_decode(const TeaselRequest *request, PlantedAnswer *answer);

#endif
