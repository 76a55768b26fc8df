/* What makes findings one cause. report/title.c puts a key into words. */
#pragma once

#include "cause/symptom.h"
#include "verdict/verdict.h"

typedef enum {
    TRIGGER_NONE,
    TRIGGER_END,            /* the input ends with the instruction */
    TRIGGER_ADDRESS,        /* it does not lie at 0 */
    TRIGGER_HIGH_ADDRESS,   /* it lies high, or where a target wraps */
    TRIGGER_CONTEXT,        /* another instruction comes before it */
    TRIGGER_PREFIXES,       /* a needless one; or, with no `name`, any several */
    TRIGGER_IGNORED_PREFIX, /* it changes the instruction, but not the wrong text */
    TRIGGER_OPCODE_PREFIX,  /* the same, for any that selects another instruction */
    TRIGGER_FIELD,          /* the value of a named field */
    TRIGGER_IDLE_FIELD,     /* the same, where the right text does not depend on it */
    TRIGGER_IGNORED_FIELD,  /* the same, where the wrong text does not */
    TRIGGER_VALUE, /* one register, name or number; the symptom's `how` is what shows instead */
    TRIGGER_MISREAD_PREFIX, /* the text is wrong about it, but only beside another */
    TRIGGER_OPERAND,        /* one of the instruction `name`, which decides the wrong mnemonic */
} TriggerKind;

/* Unused characters are zero, as in Symptom. */
typedef struct {
    uint8_t verdict;
    Symptom symptom; /* empty where the trigger says it all */
    struct {
        uint8_t kind;
        char name[2 * NAME_CAPACITY];
    } trigger;
    char scope[NAME_CAPACITY]; /* the first of one or two stems; empty if more have the fault */
    bool is_lenient;           /* see leniency.h */
} CauseKey;

typedef struct {
    char text[13];
} CauseId;

/* `decoder` is a hash of the decoder's name and its architecture. */
CauseId cause_id(const CauseKey *key, uint64_t decoder);
