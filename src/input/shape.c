#include "input/shape.h"

#include <string.h>

bool shape_fits(Shape *shape, const char *text, Match *match) {
    if (g_once_init_enter(&shape->compiled))
        g_once_init_leave(&shape->compiled, pattern_new(shape->source, NULL));
    return pattern_find(shape->compiled, text, strlen(text), 0, match);
}
