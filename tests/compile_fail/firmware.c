// Firmware for check-freestanding: a blink task, and a supervised graph.
#include "core/waken.h"

static volatile uint32_t leds;

struct reading {
    uint16_t axes[3];
};

static wk_channel samples = WK_CHANNEL(struct reading, 8, WK_FULL_DROP_OLDEST);

struct blink {
    wk_frame frame;
    int led;
};

static WK_ASYNC(blink, self) {
    for (;;) {
        leds ^= 1U << self->led;
        WK_AWAIT(wk_sleep(wk_ms(500)));
    }
}
WK_END

static WK_TASK(blink) blinker;

#if UINTPTR_MAX == UINT32_MAX
_Static_assert(sizeof(wk_task) == 20, "a task's header must take 20 bytes");
_Static_assert(sizeof blinker <= 56, "the whole blink task must take at most 56 bytes");
#endif

struct sample {
    wk_frame frame;
    wk_ticker ticker;
    struct reading value;
};

static WK_ASYNC(sample, self) {
    wk_ticker_start(&self->ticker, wk_ms(10));
    wk_node_set_ready(wk_node_of(&self->frame), true);
    for (;; self->value.axes[0]++) {
        WK_AWAIT(wk_tick(&self->ticker));
        WK_AWAIT(wk_channel_send(&samples, &self->value));
    }
}
WK_END

struct show {
    wk_frame frame;
    struct reading value;
    WK_ARMS(2) arms;
};

static WK_ASYNC(show, self) {
    for (;;) {
        WK_AWAIT(wk_timeout(self->arms, wk_ms(50), wk_channel_recv(&samples, &self->value)));
        if (!wk_timed_out(self->arms)) leds = self->value.axes[0];
    }
}
WK_END

static wk_node sampler, display;
static const wk_node_spec rows[] = {
    {&sampler, "SAMPLER", WK_RUNS(sample), .ack_timeout = WK_MS(20)},
    {&display, "DISPLAY", WK_RUNS(show), WK_DEPS({&sampler, WK_NEED_READY})},
};
static const wk_graph graph = {WK_ROWS(rows)};
static wk_supervisor supervisor;

struct supervise {
    wk_frame frame;
    wk_fault fault;
};

static WK_ASYNC(supervise, self) {
    for (;;) {
        WK_AWAIT(wk_supervise(&supervisor, &self->fault));
        leds = self->fault.kind;
    }
}
WK_END

int main(void) {
    static wk_executor executor;
    static WK_TASK(supervise) supervising;
    if (wk_supervisor_init(&supervisor, &graph).flaw != WK_GRAPH_OK) return 1;
    wk_executor_init(&executor, 0);
    WK_SPAWN(&executor, &blinker, blink, .led = 3);
    WK_SPAWN(&executor, &supervising, supervise);
    wk_executor_run(&executor);
}
