// From a place in the firmware's globals to the variable there, by its debugging information.
#ifndef WK_VARIABLES_H
#define WK_VARIABLES_H

#include <stddef.h>
#include <stdint.h>

typedef struct wk_variables wk_variables;

typedef struct {
    bool is_wide; // a number that takes two words on a 32-bit chip too, as a pointer does not
    char name[];  // such as "ring.items[3]"
} wk_variable;

// The object is not read before the first question.
wk_variables *wk_variables_new(const char *path);
void wk_variables_free(wk_variables *variables);

// The smallest thing that holds all of these bytes. It lasts as long as `variables`.
const wk_variable *wk_variables_describe(wk_variables *variables, uintptr_t offset, size_t size);

#endif
