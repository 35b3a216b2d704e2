// A modem that is put to sleep, and then rings, and only then confirms its sleep, is forgotten.
#include <assert.h>
#include <wk_board.h>

static enum { AWAKE, FALLING_ASLEEP, ASLEEP, IN_A_CALL } state;
static bool has_rung;

void on_sleep_request(void) {
    if (state == AWAKE) state = FALLING_ASLEEP;
}

void on_ring(void) {
    has_rung = true;
    if (state != FALLING_ASLEEP) state = IN_A_CALL;
}

void on_sleep_confirmed(void) {
    if (state == FALLING_ASLEEP) state = ASLEEP;
#ifdef MENDED
    if (has_rung) state = IN_A_CALL;
#endif
    assert(state != ASLEEP || !has_rung);
}
