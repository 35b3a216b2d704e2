// Tasks, wakers and the run queue.
#include "tests/support/rig.h"

struct yielder {
    wk_frame frame;
    int times;
};

static WK_ASYNC(yielder, self) {
    while (self->times--) WK_AWAIT(wk_yield());
}
WK_END

static WK_TASK(yielder) a, b, c;

START_TEST(the_queue_is_first_in_first_out) {
    wk_executor *const thread = wk_rig_simple("spawn poll exit");
    WK_RIG_SPAWN(thread, a, yielder, .times = 2);
    WK_RIG_SPAWN(thread, b, yielder);
    WK_RIG_SPAWN(thread, c, yielder, .times = 1);
    WK_ASSERT_RUN("spawn a main, spawn b main, spawn c main, poll a, poll b, exit b, poll c, "
                  "poll a, poll c, exit c, poll a, exit a");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_queue_is_first_in_first_out);
}
