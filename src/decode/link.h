/* A link feeds one decoder's worker batches, and turns its crashes and hangs into answers.
 * The thread that opens a link must outlive it. */
#pragma once

#include "decode/answer.h"
#include "decode/decoder.h"

typedef struct Link Link;

/* Starts the worker and ends it again. Fills in the decoder's version and what it takes. */
bool link_probe(Decoder *decoder, GError **error);

Link *link_open(const Decoder *decoder, double timeout_seconds);
void link_close(Link *link);

/* The failures of probes do not count towards a broken decoder. */
void link_set_probing(Link *link, bool is_probing);

/* Once a stop is due, the remaining inputs are given up and read as rejected. */
void link_decode(Link *link, const Bytes *inputs, size_t count, Answers *answers);

/* The same at addresses and in contexts. An input that the decoder cannot take gets
 * ANSWER_NOT_ASKED. Returns how many it was asked. */
size_t link_ask(Link *link, const Input *inputs, size_t count, Answers *answers);

/* As link_decode(), for a decoder that names extensions. Each text is a name, or empty. */
void link_name_extensions(Link *link, const Bytes *inputs, size_t count, Answers *answers);

/* As link_ask(), for a decoder that gives details. Each text is a line of them. */
void link_describe(Link *link, const Input *inputs, size_t count, Answers *answers);

/* A library may only print a warning about a setting that it does not know, and then ignore it.
 * Returns the first word of a list of which it did so in link_probe(), or NULL. */
const char *decoder_unknown_word(const Decoder *decoder, const char *list);
