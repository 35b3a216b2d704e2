// Appending to a GString at the speed of a trace. Nothing here depends on the locale.
#ifndef WK_TEXT_H
#define WK_TEXT_H

#include <glib.h>
#include <string.h>

#include "core/base.h"

typedef enum { WK_STYLE_PLAIN, WK_STYLE_COLOUR } wk_style;

// A terminal's colours.
#define WK_INK_DIM "\033[2m"
#define WK_INK_BOLD "\033[1m"
#define WK_INK_RED "\033[1;31m"
#define WK_INK_GREEN "\033[32m"
#define WK_INK_YELLOW "\033[33m"
#define WK_INK_MAGENTA "\033[35m"
#define WK_INK_CYAN "\033[36m"
#define WK_INK_OFF "\033[0m"

static inline void wk_put_bytes(GString *out, const char *bytes, size_t length) {
    if (WK_RARELY(out->len + length >= out->allocated_len)) {
        g_string_append_len(out, bytes, (gssize)length);
        return;
    }
    char *end = mempcpy(out->str + out->len, bytes, length);
    out->len += length;
    *end = '\0';
}

static inline void wk_put(GString *out, const char *text) {
    wk_put_bytes(out, text, strlen(text));
}

static inline void wk_put_ink(GString *out, wk_style style, const char *ink) {
    if (style == WK_STYLE_COLOUR) wk_put(out, ink);
}

void wk_put_number(GString *out, int64_t number);

// Exact, and as short as it can be: "0", "1.5ms", "never".
void wk_put_time(GString *out, wk_time time);

// Exact, with decimals in threes, and padded on the left to fill a column: "     1.500ms".
void wk_put_clock(GString *out, wk_time time);

// Users' text, with each control character as JSON would escape it.
void wk_put_text(GString *out, const char *text);

// The same as a JSON string.
void wk_put_quoted(GString *out, const char *text);

// "1 poll", "2 polls"; `noun` has a regular plural.
void wk_put_count(GString *out, uint64_t count, const char *noun);

#endif
