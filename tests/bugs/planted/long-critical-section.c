// A rare flash write masks interrupts for longer than the control loop can spare.
#include <wk_board.h>

struct save {
    wk_frame frame;
    int word;
};

static void write_words(int count) {
    const wk_key key = wk_critical_enter();
    wk_work(wk_us(30) * (wk_time)count);
    wk_critical_exit(key);
}

static WK_ASYNC(save, self) {
#ifdef MENDED
    for (; self->word < 4; self->word++) write_words(1);
#else
    write_words(4);
#endif
}
WK_END
