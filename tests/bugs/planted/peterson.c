// Peterson's lock between two cores, with its two writes in the wrong order.
#include <assert.h>
#include <stdatomic.h>
#include <wk_board.h>

static atomic_bool wants[2];
static atomic_int turn, inside;

static void use_bus(int me) {
    const int other = 1 - me;
#ifdef MENDED
    wants[me] = true;
    turn = other;
#else
    turn = other;
    wants[me] = true;
#endif
    while (wants[other] && turn == other) continue;
    inside++;
    assert(inside == 1);
    inside--;
    wants[me] = false;
}

struct user {
    wk_frame frame;
};

static WK_ASYNC_ON(left, user, self) {
    use_bus(0);
}
WK_END

static WK_ASYNC_ON(right, user, self) {
    use_bus(1);
}
WK_END
