/* The parts of a cause view that the terminal and Markdown both show as plain text. */
#pragma once

#include "report/cause_view.h"

/* These give aligned lines, each with its line end. */

/* Each decoder's release, verdict, length and text. */
char *evidence_answers(const json_t *view, const json_t *summary);

/* Each sample's bytes, its text seen and its text expected. */
char *evidence_samples(const json_t *view);

/* The witness's bits, and under them the trigger; empty if that is unknown. */
char *evidence_trigger(const json_t *view);

/* The decoder's settings, on one line with no end. */
char *evidence_settings(const json_t *view, const json_t *summary);

/* The decoders' details, for a cause that is about them. */
char *evidence_claims(const json_t *view);
