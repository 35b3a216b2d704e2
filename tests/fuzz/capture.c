// Decodes any bytes as a board's capture, into a trace that the trace reader must take.
#include <string.h>

#include "sim/capture/retell.h"
#include "sim/trace/file/writer.h"
#include "tests/fuzz/fuzz.h"

// Where the record that begins at `at` has its check byte, which may be past the end.
static size_t check_byte_of(const uint8_t *bytes, size_t size, size_t at) {
    const bool has_name = wk_record_is_description(bytes[at]);
    const unsigned flags = bytes[at + 1] & ((1U << WK_RECORD_CORE_SHIFT) - 1);
    at += 2;
    for (int numbers = 1 + __builtin_popcount(flags); numbers && at < size; at++) {
        numbers -= bytes[at] < 0x80;
    }
    return has_name ? at + strnlen((const char *)bytes + at, size - at) + 1 : at;
}

// Most mutations are given the right check bytes, or the reader would stop at the first.
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    size = LLVMFuzzerMutate(data, size, room);
    uint8_t check = WK_CAPTURE_VERSION;
    for (size_t at = sizeof WK_CAPTURE_MAGIC; seed % 16 && at + 2 < size; at++) {
        const size_t end = check_byte_of(data, size, at);
        if (end >= size) break;
        while (at < end) check = wk_capture_check(check, data[at++]);
        data[end] = check;
    }
    return size;
}

typedef struct {
    wk_writer *writer;
    GString *text;
} trace;

static void write_event(void *context, const wk_event *event) {
    const trace *out = context;
    wk_writer_append(out->writer, event, out->text);
}

static void judge_event(void *judge, const wk_event *event) {
    wk_judge_accept(judge, event);
}

static void retell(wk_records records, const wk_census *census, const wk_scenario *scenario) {
    g_autoptr(GString) text = g_string_new(nullptr);
    trace out = {wk_writer_new(&(wk_trace_header){.scenario = scenario}), text};
    wk_judge *judge = wk_judge_new(scenario, false, (wk_sink){write_event, &out});
    wk_retell(records, census, scenario, (wk_sink){judge_event, judge});
    wk_judge_free(judge);
    wk_writer_free(out.writer);
    wk_fuzz_check_text("the trace", text);
    wk_fuzz_check_trace(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(GString) errors = g_string_new(nullptr);
    wk_records records;
    if (!wk_records_open(&records, data, size, errors)) {
        wk_fuzz_check_refusal(errors);
        return 0;
    }
    wk_census census = wk_census_take(records);
    wk_scenario *scenario = wk_census_to_scenario(&census, "input", errors);
    if (scenario) {
        retell(records, &census, scenario);
        wk_scenario_free(scenario);
    } else {
        wk_fuzz_check_refusal(errors);
    }
    wk_census_clear(&census);
    return 0;
}
