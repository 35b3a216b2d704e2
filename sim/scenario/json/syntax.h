// cJSON lets through much that is not JSON, rounds numbers, and cannot say why it failed. So this
// pass over the text comes first, and leaves cJSON only what it reads rightly.
#ifndef WK_SYNTAX_H
#define WK_SYNTAX_H

#include <glib.h>

typedef struct {
    const char *cause; // with its fix; null if the text is sound
    const char *at;
} wk_syntax_fault;

// Finds the first fault in a text. Appends the start of each number in it to `numbers`.
wk_syntax_fault wk_syntax_check(const GString *text, GPtrArray *numbers);

#endif
