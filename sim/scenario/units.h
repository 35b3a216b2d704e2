// Numbers and times as people write them, read and written exactly: no floating point is involved.
#ifndef WK_UNITS_H
#define WK_UNITS_H

#include <glib.h>

#include "core/base.h"

typedef enum {
    WK_AMOUNT_OK,
    WK_AMOUNT_MALFORMED,
    WK_AMOUNT_TOO_FINE, // not a whole number of the smallest unit
    WK_AMOUNT_TOO_LARGE,
    WK_AMOUNT_NEGATIVE, // from here on, only of times
    WK_AMOUNT_COMMA,
    WK_AMOUNT_NO_UNIT,
    WK_AMOUNT_BAD_UNIT,
} wk_amount_status;

typedef struct {
    uint64_t magnitude;
    bool negative;
} wk_amount;

// Reads a decimal number such as "4.0" or "-1e3", multiplied by 10 to the power `places`.
wk_amount_status wk_amount_parse(const char *text, int places, wk_amount *amount);

// Reads a time such as "1.5 ms", of at most WK_MAX_TIME.
wk_amount_status wk_time_parse(const char *text, wk_time *time);

// The units of time in turn, and then null.
const char *wk_time_unit_name(size_t index);

// Says what is wrong with a time, and the fix; made to follow the quoted text.
const char *wk_time_problem(wk_amount_status status);

// Appends `amount` divided by 10 to the power `places`, with no trailing zeros.
void wk_amount_append(uint64_t amount, int places, GString *out);

#endif
