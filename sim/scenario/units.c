#include "sim/scenario/units.h"

#include <stdckdint.h>

#include "sim/scenario/scenario.h"

// digits × 10^exponent, where `digits` ends in no zero.
typedef struct {
    uint64_t digits;
    int64_t exponent;
    bool negative, overflowed;
} decimal;

// A unit is factor × 10^places nanoseconds.
typedef struct {
    const char *name;
    uint64_t factor;
    int places;
} time_unit;

// After the ASCII names come the micro sign, the Greek mu, and the capital of both.
static const time_unit time_units[] = {
    {"ms", 1, 6},  {"us", 1, 3},      {"s", 1, 9},       {"ns", 1, 0},      {"min", 6, 10},
    {"h", 36, 11}, {"\u00b5s", 1, 3}, {"\u03bcs", 1, 3}, {"\u039cs", 1, 3},
};

static void push_digit(decimal *number, unsigned digit) {
    number->overflowed |= ckd_mul(&number->digits, number->digits, 10U);
    number->overflowed |= ckd_add(&number->digits, number->digits, digit);
}

static const char *scan_exponent(const char *text, decimal *number) {
    if (*text != 'e' && *text != 'E') return text;
    const char *digits = text + 1 + (text[1] == '-' || text[1] == '+');
    if (!g_ascii_isdigit(*digits)) return text;
    char *end = nullptr;
    const int64_t exponent = g_ascii_strtoll(text + 1, &end, 10);
    number->exponent += CLAMP(exponent, INT32_MIN, INT32_MAX);
    return end;
}

// Returns the end of the number at the start of `text`, or null if none is there.
static const char *scan_decimal(const char *text, decimal *number) {
    *number = (decimal){.negative = *text == '-'};
    text += *text == '-' || *text == '+';
    bool has_digits = false;
    bool in_fraction = false;
    int64_t zeros = 0; // held back until another digit follows
    for (; g_ascii_isdigit(*text) || (*text == '.' && !in_fraction); text++) {
        if (*text == '.') {
            in_fraction = true;
            continue;
        }
        has_digits = true;
        number->exponent -= in_fraction;
        if (*text == '0') {
            zeros++;
            continue;
        }
        for (; zeros > 0; zeros--) push_digit(number, 0);
        push_digit(number, (unsigned)(*text - '0'));
    }
    number->exponent += zeros;
    return has_digits ? scan_exponent(text, number) : nullptr;
}

static wk_amount_status scale(decimal number, uint64_t factor, int places, uint64_t *result) {
    *result = 0;
    if (number.digits == 0 && !number.overflowed) return WK_AMOUNT_OK;
    int64_t exponent = number.exponent + places;
    uint64_t value = 0;
    if (number.overflowed || ckd_mul(&value, number.digits, factor))
        return exponent < 0 ? WK_AMOUNT_TOO_FINE : WK_AMOUNT_TOO_LARGE;
    for (; exponent < 0; exponent++, value /= 10)
        if (value % 10 != 0) return WK_AMOUNT_TOO_FINE;
    for (; exponent > 0; exponent--)
        if (ckd_mul(&value, value, 10U)) return WK_AMOUNT_TOO_LARGE;
    *result = value;
    return WK_AMOUNT_OK;
}

wk_amount_status wk_amount_parse(const char *text, int places, wk_amount *amount) {
    decimal number;
    const char *end = scan_decimal(text, &number);
    *amount = (wk_amount){};
    if (!end || *end) return WK_AMOUNT_MALFORMED;
    amount->negative = number.negative && (number.digits != 0 || number.overflowed);
    return scale(number, 1, places, &amount->magnitude);
}

static wk_amount_status parse_spaceless_time(const char *text, wk_time *time) {
    decimal number;
    const char *unit = scan_decimal(text, &number);
    if (!unit || *unit == '.') return WK_AMOUNT_MALFORMED;
    if (*unit == ',') return WK_AMOUNT_COMMA;
    const bool zero = number.digits == 0 && !number.overflowed;
    if (number.negative && !zero) return WK_AMOUNT_NEGATIVE;
    if (!*unit) return zero ? WK_AMOUNT_OK : WK_AMOUNT_NO_UNIT;
    for (const time_unit *known = time_units; known < time_units + WK_COUNT_OF(time_units);
         known++) {
        if (g_ascii_strcasecmp(unit, known->name) != 0) continue;
        const wk_amount_status status = scale(number, known->factor, known->places, time);
        return *time > WK_MAX_TIME ? WK_AMOUNT_TOO_LARGE : status;
    }
    return WK_AMOUNT_BAD_UNIT;
}

wk_amount_status wk_time_parse(const char *text, wk_time *time) {
    *time = 0;
    const wk_amount_status plain = parse_spaceless_time(text, time);
    if (plain == WK_AMOUNT_OK || !g_utf8_validate(text, -1, nullptr)) return plain;

    g_autoptr(GString) spaceless = g_string_new(nullptr);
    for (; *text; text = g_utf8_next_char(text)) {
        const gunichar letter = g_utf8_get_char(text);
        if (!g_unichar_isspace(letter)) g_string_append_unichar(spaceless, letter);
    }
    return parse_spaceless_time(spaceless->str, time);
}

const char *wk_time_unit_name(size_t index) {
    return index < WK_COUNT_OF(time_units) ? time_units[index].name : nullptr;
}

const char *wk_time_problem(wk_amount_status status) {
    switch (status) {
    case WK_AMOUNT_TOO_FINE: return "is not a whole number of nanoseconds, the clock's tick";
    case WK_AMOUNT_TOO_LARGE: return "is past the limit of 100 days for any time";
    case WK_AMOUNT_NEGATIVE: return "is negative; a time is 0 or more";
    case WK_AMOUNT_COMMA:
        return "has a comma, which could be a decimal comma or mark thousands; write a decimal "
               "point, as in \"1.5ms\", and leave thousands unmarked";
    case WK_AMOUNT_NO_UNIT: return "has no unit; add ns, us, ms, s, min or h";
    case WK_AMOUNT_BAD_UNIT: return "has an unknown unit; use one of ns, us, ms, s, min or h";
    default: return "is not a time; write a number and a unit, such as \"1.5ms\"";
    }
}

void wk_amount_append(uint64_t amount, int places, GString *out) {
    for (; places > 0 && amount % 10 == 0; places--) amount /= 10;
    g_string_append_printf(out, "%0*" G_GUINT64_FORMAT, places + 1, amount);
    if (places > 0) g_string_insert_c(out, (gssize)out->len - places, '.');
}
