// Two locks are taken in opposite orders.
#include <wk_board.h>

static wk_mutex bus, flash;
WK_NAME(bus);
WK_NAME(flash);

struct with_both {
    wk_frame frame;
    wk_mutex *first, *second;
};

static WK_ASYNC(with_both, self) {
    WK_AWAIT(wk_mutex_lock(self->first));
    WK_AWAIT(wk_sleep(wk_us(20)));
    WK_AWAIT(wk_mutex_lock(self->second));
}
WK_END

struct job {
    wk_frame frame;
    struct with_both child;
};

static WK_ASYNC_ON(save, job, self) {
    WK_AWAIT(wk_call(&self->child, with_both, .first = &bus, .second = &flash));
}
WK_END

static WK_ASYNC_ON(erase, job, self) {
#ifdef MENDED
    WK_AWAIT(wk_call(&self->child, with_both, .first = &bus, .second = &flash));
#else
    WK_AWAIT(wk_call(&self->child, with_both, .first = &flash, .second = &bus));
#endif
}
WK_END
