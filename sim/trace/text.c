#include "sim/trace/text.h"

constexpr int CLOCK_WIDTH = 13;
constexpr int NUMBER_ROOM = 32;

// Numbers are written backwards into a buffer: each function takes the end, and returns the start.
static char *digits_before(char *end, uint64_t number) {
    do *--end = (char)('0' + number % 10);
    while (number /= 10);
    return end;
}

// In the largest unit up to seconds that leaves a whole part. Trailing zeros go in threes from a
// clock, which keeps three decimals, and otherwise all go.
static char *time_before(char *end, wk_time time, bool is_clock) {
    int decimals = time >= 1000 || is_clock ? 3 : 0;
    if (time >= 1'000'000) decimals = time >= 1'000'000'000 ? 9 : 6;
    *--end = 's';
    if (decimals < 9) *--end = "num"[decimals / 3];
    for (; is_clock && decimals > 3 && time % 1000 == 0; decimals -= 3) time /= 1000;
    for (; !is_clock && decimals > 0 && time % 10 == 0; decimals--) time /= 10;
    for (int i = 0; i < decimals; i++, time /= 10) *--end = (char)('0' + time % 10);
    if (decimals > 0) *--end = '.';
    return digits_before(end, time);
}

void wk_put_number(GString *out, int64_t number) {
    char buffer[NUMBER_ROOM];
    char *const end = buffer + sizeof buffer;
    char *start = digits_before(end, number < 0 ? -(uint64_t)number : (uint64_t)number);
    if (number < 0) *--start = '-';
    wk_put_bytes(out, start, (size_t)(end - start));
}

void wk_put_time(GString *out, wk_time time) {
    if (time == 0 || time >= INT64_MAX) {
        wk_put(out, time == 0 ? "0" : "never");
        return;
    }
    char buffer[NUMBER_ROOM];
    char *const end = buffer + sizeof buffer;
    const char *start = time_before(end, time, false);
    wk_put_bytes(out, start, (size_t)(end - start));
}

void wk_put_clock(GString *out, wk_time time) {
    char buffer[NUMBER_ROOM];
    memset(buffer, ' ', sizeof buffer);
    char *const end = buffer + sizeof buffer;
    const ptrdiff_t length = end - time_before(end, time, true);
    const size_t width = (size_t)MAX(length, CLOCK_WIDTH);
    wk_put_bytes(out, end - width, width);
}

// How many bytes at `at` must be escaped: C0 controls and DEL take one, and C1 controls two.
static size_t special_length(const unsigned char *at, bool in_quotes) {
    if (*at < 0x20 || *at == 0x7f || (in_quotes && (*at == '"' || *at == '\\'))) return 1;
    return *at == 0xc2 && at[1] >= 0x80 && at[1] < 0xa0 ? 2 : 0;
}

static void put_escape(GString *out, unsigned char code) {
    switch (code) {
    case '\n': wk_put(out, "\\n"); break;
    case '\t': wk_put(out, "\\t"); break;
    case '"': wk_put(out, "\\\""); break;
    case '\\': wk_put(out, "\\\\"); break;
    default: g_string_append_printf(out, "\\u%04x", code);
    }
}

static inline void put_escaped(GString *out, const char *text, bool in_quotes) {
    for (;;) {
        const unsigned char *bytes = (const unsigned char *)text;
        size_t plain = 0;
        while (special_length(bytes + plain, in_quotes) == 0) plain++;
        wk_put_bytes(out, text, plain);
        if (bytes[plain] == '\0') return;
        const size_t done = plain + special_length(bytes + plain, in_quotes);
        put_escape(out, bytes[done - 1]);
        text += done;
    }
}

void wk_put_text(GString *out, const char *text) {
    put_escaped(out, text, false);
}

void wk_put_quoted(GString *out, const char *text) {
    wk_put(out, "\"");
    put_escaped(out, text, true);
    wk_put(out, "\"");
}

void wk_put_count(GString *out, uint64_t count, const char *noun) {
    g_string_append_printf(out, "%" G_GUINT64_FORMAT " %s%s", count, noun, count == 1 ? "" : "s");
}
