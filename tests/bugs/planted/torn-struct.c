// A position is copied whole, but no chip copies three words in one step.
#include <wk_board.h>

typedef struct {
    int32_t x, y, z;
} vector;

static vector position;

void on_sample(void) {
    position = (vector){position.x + 1, position.y + 1, position.z + 1};
}

static vector read_position(void) {
#ifdef MENDED
    const wk_key key = wk_critical_enter();
    const vector copy = position;
    wk_critical_exit(key);
    return copy;
#else
    return position;
#endif
}

struct display {
    wk_frame frame;
    vector shown;
};

static WK_ASYNC(display, self) {
    for (;;) {
        WK_AWAIT(wk_sleep(wk_ms(4)));
        self->shown = read_position();
    }
}
WK_END
