// Opens any bytes as a trace in the lab, and draws it at a few places.
#include "tests/fuzz/fuzz.h"
#include "ui/view/frame.h"

// Small, so that the recording also drops its oldest events.
constexpr int EVENT_LIMIT = 128;

static wk_fit fit_all(void *, wk_font, const char *, size_t length, float room) {
    return (wk_fit){length, MIN(room, (float)length)};
}

static void look_around(wk_lab *lab) {
    static const wk_control tour[][3] = {
        {WK_DO_NEXT_POLL, WK_DO_NEXT_PROBLEM, WK_DO_NEXT_SPAN},
        {WK_DO_END, WK_DO_FIT, WK_DO_SWITCH_GRAPH},
        {WK_DO_SWITCH_AXIS, WK_DO_PREVIOUS_POLL, WK_DO_SELECT_NEXT},
    };
    wk_frame frame;
    wk_frame_init(&frame, (wk_measurer){fit_all, nullptr});
    for (size_t stop = 0; stop < WK_COUNT_OF(tour); stop++) {
        for (size_t i = 0; i < WK_COUNT_OF(*tour); i++) wk_lab_do(lab, tour[stop][i], 0);
        wk_lab_settle(lab);
        wk_frame_draw(&frame, lab, WK_LEAST_WIDTH, WK_LEAST_HEIGHT, wk_nowhere);
    }
    wk_frame_clear(&frame);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    wk_lab *lab = wk_lab_new("no-library", &(wk_session_options){.event_limit = EVENT_LIMIT});
    if (wk_lab_open(lab, wk_fuzz_write(".jsonl", data, size))) {
        wk_fuzz_check_text("the account of the damage", lab->session->damage);
        look_around(lab);
    } else {
        wk_fuzz_check_refusal(lab->error);
    }
    wk_lab_free(lab);
    return 0;
}
