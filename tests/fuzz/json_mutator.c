// Few changes of a byte leave JSON whole, so most mutations here change a whole value instead.
#include <cjson/cJSON.h>
#include <string.h>

#include "tests/fuzz/fuzz.h"

// clang-format off
static const char *const edge_values[] = {
    "0", "1", "-1", "2", "7", "8", "64", "255", "256", "4096", "1000000", "2147483647", "-2147483648",
    "4294967295", "8640000000000000", "9223372036854775807", "18446744073709551615", "0.5", "1e400",
    "true", "false", "null", "[]", "{}", "[[]]", "[0,3]", "[0,\"2400h\"]", "\"\"", "\"1ns\"", "\"1ms\"",
    "\"2400h\"", "\"forever\"", "\"never\"", "\"thread\"", "\"P0\"", "\"P15\"", "\"world\"", "\"timer\"",
    "\"supervisor\"", "\"main\"", "\"core0\"", "\"alarm\"", "\"yield\"", "\"break\"", "\"exit\"",
    "\"park\"", "\"detach\"", "\"teardown\"", "\"start\"", "\"\\u001b[2J\\u009b\"", "\"<&\\\"\\\\%s\"",
};
// clang-format on

typedef struct {
    size_t start, length;
} extent;

static size_t below(GRand *random, size_t count) {
    return (size_t)g_rand_int_range(random, 0, (gint32)count);
}

// The first value or key that follows a random place; its length is 0 if there is none.
static extent pick_value(const GString *text, GRand *random) {
    const char *start = strpbrk(text->str + below(random, text->len + 1), ":,[{\n");
    const char *end = nullptr;
    cJSON *value = start ? cJSON_ParseWithOpts(++start, &end, false) : nullptr;
    if (!value) return (extent){};
    cJSON_Delete(value);
    return (extent){(size_t)(start - text->str), (size_t)(end - start)};
}

// Another value of the text: if it can be found, one that begins alike, and so may be of the kind.
static char *pick_like(const GString *text, extent old, GRand *random) {
    const char *model = text->str + old.start;
    extent other = {};
    for (int tries = 0; tries < 16; tries++) {
        other = pick_value(text, random);
        const char *found = text->str + other.start;
        if (found[strspn(found, " \n")] == model[strspn(model, " \n")]) break;
    }
    return g_strndup(text->str + other.start, other.length);
}

static void change_a_value(GString *text, GRand *random) {
    const extent old = pick_value(text, random);
    g_autofree char *value = below(random, 3)
                                 ? pick_like(text, old, random)
                                 : g_strdup(edge_values[below(random, WK_COUNT_OF(edge_values))]);
    const bool on_own_line = old.start && text->str[old.start - 1] == '\n';
    if (below(random, 3)) {
        g_string_erase(text, (gssize)old.start, (gssize)old.length);
    } else {
        g_string_insert_c(text, (gssize)old.start, on_own_line && *value == '{' ? '\n' : ',');
    }
    g_string_insert(text, (gssize)old.start, value);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    if (seed % 4 == 0) return LLVMFuzzerMutate(data, size, room);
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GString) text = g_string_new_len((const char *)data, (gssize)size);
    change_a_value(text, random);
    if (text->len > room) return LLVMFuzzerMutate(data, size, room);
    memcpy(data, text->str, text->len);
    return text->len;
}
