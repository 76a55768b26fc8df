/* What a regression test for a cause should assert, whichever project's format it takes. */
#pragma once

#include "report/cause_view.h"
#include "report/export.h"

typedef enum {
    EXPECT_TEXT,       /* `text`, which a release of this very decoder prints */
    EXPECT_OTHER_TEXT, /* an instruction, and not `seen`; its spelling is unknown */
    EXPECT_REJECTION,
    EXPECT_SURVIVAL, /* any answer */
    EXPECT_DETAILS,  /* `text`, without the faults of the view */
} Expectation;

typedef struct {
    json_t *view;
    const json_t *decoder; /* in the summary */
    Expectation expectation;
    Input input;
    const char *seen;      /* the wrong text, or NULL */
    const char *text;      /* the right text that is spelt most like the decoder's, or NULL */
    const char *text_from; /* who printed it */
} TestCase;

/* The TestCases for the cause that was asked for, or else for all that blame the adapter's
 * decoders. Tells the user if there is none. */
GArray *test_cases_for(const Export *request, const char *adapter);

/* Lines for a comment above the test. They may hold a decoder's text. */
char **test_case_remarks(const TestCase *test);
