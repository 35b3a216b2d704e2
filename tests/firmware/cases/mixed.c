// C nodes, a C pool and a C handler, among scripts, on the scenario's objects.
#include <stdio.h>
#include <wk_board.h>

WK_EXTERN(wk_channel, samples);
WK_EXTERN(wk_channel, jobs);
WK_EXTERN(wk_mutex, bus);
WK_EXTERN(wk_var, total);
WK_EXTERN(wk_supervisor, supervisor);
WK_EXTERN_AS(wk_node, filter_node, "FILTER");

void on_adc(void) {
    static int32_t sample;
    sample++;
    wk_channel_post(&samples, &sample);
}

struct filter {
    wk_frame frame;
    int32_t sample, count;
};

static WK_ASYNC(filter, self) {
    wk_node_set_ready(wk_this_node(), true);
    for (;; self->count++) {
        WK_AWAIT(wk_channel_recv(&samples, &self->sample));
        self->sample *= 10;
        WK_AWAIT(wk_channel_send(&jobs, &self->sample));
    }
}
WK_END

static WK_ASYNC_ON(filter_cleanup, filter, self) {
    WK_AWAIT(wk_sleep(wk_us(100)));
    printf("filtered %d\n", self->count);
}
WK_END

struct store {
    wk_frame frame;
    int32_t job;
};

static WK_ASYNC(store, self) {
    for (;;) {
        WK_AWAIT(wk_channel_recv(&jobs, &self->job));
        wk_node_set_busy(wk_this_node(), true);
        WK_AWAIT(wk_mutex_lock(&bus));
        wk_var_set(&total, wk_var_get(&total) + self->job);
        wk_mutex_unlock(&bus);
        wk_node_set_busy(wk_this_node(), false);
    }
}
WK_END

struct operate {
    wk_frame frame;
};

static WK_ASYNC(operate, self) {
    WK_AWAIT(wk_ask(&supervisor, WK_OP_RESTART, &filter_node));
}
WK_END
