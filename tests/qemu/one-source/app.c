// One source for the desk and the chip: an interrupt feeds an urgent task, which feeds a node.
#include <wk_board.h>

#include "finish.h"

static wk_board_executor thread = WK_EXECUTOR(WK_TIER_THREAD);
static wk_board_executor urgent = WK_EXECUTOR(2, .order = WK_ORDER_PRIORITY);
static wk_signal raw = WK_SIGNAL(int);
static wk_channel doubled = WK_CHANNEL(int, 1, WK_FULL_WAIT);
WK_NAME(thread);
WK_NAME(urgent);
WK_NAME(raw);
WK_NAME(doubled);

static void on_sample(void) {
    static int sample;
    sample++;
    wk_signal_send(&raw, &sample);
}
static wk_irq sampled = WK_IRQ(on_sample, 1);
WK_NAME(sampled);

struct filter {
    wk_frame frame;
    int sample;
};

static WK_ASYNC(filter, self) {
    for (;;) {
        WK_AWAIT(wk_signal_recv(&raw, &self->sample));
        self->sample *= 2;
        WK_AWAIT(wk_channel_send(&doubled, &self->sample));
    }
}
WK_END

struct add {
    wk_frame frame;
    int count, sample, sum;
};

// Each raise preempts it twice over, so the sample is there at once.
static WK_ASYNC(add, self) {
    for (; self->count < 3; self->count++) {
        WK_AWAIT(wk_sleep(wk_ms(1)));
        wk_irq_raise(&sampled);
        if (wk_channel_try_recv(&doubled, &self->sample)) self->sum += self->sample;
    }
    app_finish(self->sum == 2 + 4 + 6);
}
WK_END

static wk_node adder;
static const wk_node_spec rows[] = {{&adder, "ADDER", WK_RUNS(add), .executor = &thread.slot}};
static const wk_graph graph = {WK_ROWS(rows)};
static wk_supervisor supervisor;

struct supervise {
    wk_frame frame;
    wk_fault fault;
};

static WK_ASYNC(supervise, self) {
    WK_AWAIT(wk_supervise(&supervisor, &self->fault));
}
WK_END

static WK_TASK(filter) filtering;
static WK_TASK(supervise) supervising;
WK_NAME_TASK(filtering, filter, &urgent);
WK_NAME_GRAPH(graph, supervisor, supervising, &thread);

void wk_boot(void) {
    if (wk_supervisor_init(&supervisor, &graph).flaw) app_finish(false);
    WK_SPAWN(wk_executor_of(&urgent), &filtering, filter);
    WK_SPAWN(wk_executor_of(&thread), &supervising, supervise);
}
