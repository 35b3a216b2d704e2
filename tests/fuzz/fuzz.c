#include "tests/fuzz/fuzz.h"

#include <stdio.h>

#include "sim/trace/file/reader.h"

void wk_fuzz_check_text(const char *what, const GString *text) {
    if (!g_utf8_validate_len(text->str, text->len, nullptr)) g_error("%s is not UTF-8", what);
    for (const char *at = text->str; *at; at = g_utf8_next_char(at)) {
        if ((*at >= ' ' && *at <= '~') || *at == '\n') continue;
        if (g_unichar_iscntrl(g_utf8_get_char(at))) g_error("%s has a control: %.80s", what, at);
    }
}

void wk_fuzz_check_refusal(const GString *errors) {
    if (!errors->len) g_error("refused with no message");
    wk_fuzz_check_text("a message", errors);
}

const char *wk_fuzz_write(const char *suffix, const void *bytes, size_t size) {
    static char path[32];
    g_snprintf(path, sizeof path, "input%s", suffix);
    FILE *file = fopen(path, "wbe");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0) {
        g_error("cannot write %s", path);
    }
    return path;
}

static void ignore(void *, const wk_event *) {
}

void wk_fuzz_check_trace(const GString *trace) {
    g_autoptr(GString) errors = g_string_new(nullptr);
    wk_reader *reader = wk_reader_open(wk_fuzz_write(".jsonl", trace->str, trace->len), errors);
    if (!reader || wk_reader_read(reader, (wk_sink){ignore, nullptr}, errors) == WK_READ_BAD) {
        g_error("our own trace is refused: %s", errors->str);
    }
    wk_reader_free(reader);
}
