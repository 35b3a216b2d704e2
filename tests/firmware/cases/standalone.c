// A firmware that declares all of itself: two cores, devices, a handler, tasks and a graph.
#include <assert.h>
#include <stdio.h>
#include <wk_board.h>

static wk_board_executor fast = WK_EXECUTOR(2);
static wk_board_executor far = WK_EXECUTOR(WK_TIER_THREAD, .core = 1);
static wk_channel edges = WK_CHANNEL(uint8_t, 2, WK_FULL_DROP);
static wk_pin clock_out;
static wk_watchdog dog = WK_WATCHDOG(WK_MS(3));
WK_NAME(fast);
WK_NAME(far);
WK_NAME(edges);
WK_NAME(clock_out);
WK_NAME(dog);

static void on_edge(void) {
    static uint8_t count;
    count++;
    wk_channel_post(&edges, &count);
}
static wk_irq edge = WK_IRQ(on_edge, 1);
WK_NAME(edge);

struct drive {
    wk_frame frame;
    wk_time period;
};

static WK_ASYNC(drive, self) {
    for (;;) {
        WK_AWAIT(wk_sleep(self->period));
        wk_pin_toggle(&clock_out);
        wk_watchdog_feed(&dog);
    }
}
WK_END

struct count {
    wk_frame frame;
    uint8_t edge;
};

static WK_ASYNC(count, self) {
    do {
        WK_AWAIT(wk_channel_recv(&edges, &self->edge));
    } while (self->edge < 3);
    printf("saw edge %d\n", self->edge);
}
WK_END

static wk_node counter, spares[2];
static wk_pool pool = {.min = 0, .max = 2};
static const wk_node_spec rows[] = {
    {&counter, "COUNTER", WK_RUNS(count), .executor = &far.slot},
    {spares, "SPARE", WK_POOL_RUNS(count, 2), .pool = &pool, .disabled = true,
     WK_DEPS({&counter, WK_NEED_READY})},
};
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

static WK_TASK(drive) driver;
static WK_TASK(supervise) supervising;
WK_NAME_TASK(driver, drive, &fast);
WK_NAME_GRAPH(graph, supervisor, supervising, &fast);

void wk_boot(void) {
    const wk_graph_verdict verdict = wk_supervisor_init(&supervisor, &graph);
    assert(verdict.flaw == WK_GRAPH_OK);
    wk_pin_interrupt(&clock_out, &edge, WK_PIN_RISING);
    WK_SPAWN(wk_executor_of(&fast), &supervising, supervise);
    WK_SPAWN(wk_executor_of(&fast), &driver, drive, .period = wk_ms(1));
}
