/* Small helps for the JSON objects that a run stores. */
#pragma once

#include "store/store.h"

/* A member of an object; "" or 0 if it is absent. */
const char *json_text(const json_t *object, const char *key);
uint64_t json_count(const json_t *object, const char *key);

/* The first object of an array whose member `key` is `value`, or NULL. */
const json_t *json_find(const json_t *array, const char *key, const char *value);

/* A new object with only these members. `keys` has spaces between them. */
json_t *json_pick(const json_t *object, const char *keys);

/* The first `most` strings of an array, with `between` between them. */
char *json_join(const json_t *array, size_t most, const char *between);

/* Gives an object `at` and `after`, if the input has an address or a context. */
void json_set_placement(json_t *object, const Input *input);

/* The hex of the member `key`, with the object's `at` and `after`. What is absent is empty. */
Input json_input(const json_t *object, const char *key);

/* Prints a value on one line. */
void json_print_line(const json_t *value, FILE *out);
