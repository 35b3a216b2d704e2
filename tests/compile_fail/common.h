// What the files in misuse/ share.
#ifndef WK_TEST_COMPILE_FAIL_H
#define WK_TEST_COMPILE_FAIL_H

#include "core/waken.h"

struct other {
    wk_frame frame;
};

struct demo {
    wk_frame frame;
    int count;
    wk_order order;
    struct other child;
    WK_ARMS(2) arms;
};

wk_poll_fn demo, other;

extern wk_executor executor;
extern wk_channel channel;

int produce(void);
void consume(int value);

#endif
