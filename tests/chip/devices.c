// Pins, DMA and the watchdog.
#include "hal_sim/devices/dma.h"
#include "hal_sim/devices/pin.h"
#include "hal_sim/devices/watchdog.h"
#include "tests/core/actors.h"

static wk_pin pin;
static wk_dma dma;
static wk_watchdog dog;
static WK_TASK(errand) x, y;

struct pin_waiter {
    wk_frame frame;
    wk_pin_event event;
};

static WK_ASYNC(pin_waiter, self) {
    WK_AWAIT(wk_pin_wait(&pin, self->event));
}
WK_END

static void spawn_one_for_each_event(wk_executor *executor) {
    static const char *const names[] = {WK_PIN_EVENTS(WK_WORD_TEXT)};
    static WK_TASK(pin_waiter) waiters[WK_COUNT_OF(names)];
    for (size_t event = 0; event < WK_COUNT_OF(names); event++) {
        wk_rig_name(&waiters[event], names[event]);
        WK_SPAWN(executor, &waiters[event], pin_waiter, .event = (wk_pin_event)event);
    }
}

START_TEST(a_level_is_seen_at_once_and_an_edge_only_when_it_comes) {
    wk_executor *const thread = wk_rig_simple("exit");
    wk_pin_set(&pin, _i);
    spawn_one_for_each_event(thread);
    WK_ASSERT_RUN(_i ? "exit high" : "exit low");
    wk_pin_set(&pin, _i);
    WK_ASSERT_RUN("");
    wk_pin_toggle(&pin);
    ck_assert(wk_pin_get(&pin) == !_i);
    WK_ASSERT_RUN(_i ? "exit low, exit falling, exit any" : "exit high, exit rising, exit any");
    wk_pin_toggle(&pin);
    WK_ASSERT_RUN(_i ? "exit rising" : "exit falling");
}
END_TEST

START_TEST(a_pulse_that_is_over_before_the_poll_still_ends_the_wait) {
    spawn_one_for_each_event(wk_rig_simple("exit"));
    WK_ASSERT_RUN("exit low");
    wk_pin_set(&pin, true);
    wk_pin_set(&pin, false);
    WK_ASSERT_RUN("exit high, exit rising, exit any, exit falling");
    ck_assert(wk_pin_poll_wait(nullptr, &pin, WK_PIN_LOW) == WK_READY);
    ck_assert(wk_pin_poll_wait(nullptr, &pin, WK_PIN_FALLING) == WK_PENDING);
}
END_TEST

struct copier {
    wk_frame frame;
    uint32_t bytes;
};

static WK_ASYNC(copier, self) {
    WK_AWAIT(wk_dma_transfer(&dma, self->bytes));
}
WK_END

static WK_TASK(copier) a, b, c;

static wk_executor *start_dma(wk_time irq_cost, const char *shown) {
    wk_dma_init(&dma, wk_rig_new((wk_chip_config){.irq_cost = irq_cost}), 0, 5, 2);
    WK_RIG_NAME(dma);
    wk_rig_show(shown);
    return wk_rig_executor("main", 0, WK_TIER_THREAD);
}

START_TEST(a_transfer_leaves_its_waker_for_the_interrupt) {
    WK_RIG_SPAWN(start_dma(0, "transfer wait still enter wake transferred"), a, copier, .bytes = 5);
    wk_rig_run(4);
    wake_task(&a.task);
    WK_ASSERT_RUN("transfer dma 5, wait a dma, @4 wake a, still a, @10 enter dma, wake a, "
                  "transferred dma 5");
}
END_TEST

static void spawn_copiers(wk_executor *executor) {
    WK_RIG_SPAWN(executor, a, copier, .bytes = 5);
    WK_RIG_SPAWN(executor, b, copier, .bytes = 0);
    WK_RIG_SPAWN(executor, c, copier, .bytes = 3);
}

START_TEST(transfers_take_turns) {
    spawn_copiers(start_dma(0, "exit"));
    WK_ASSERT_RUN("@10 exit a, exit b, @16 exit c");
}
END_TEST

START_TEST(cancelling_aborts_only_that_transfer) {
    spawn_copiers(start_dma(0, "enter exit"));
    wk_rig_run(4);
    wk_task_cancel(&b.task);
    if (_i) wk_task_cancel(&a.task);
    WK_ASSERT_RUN(_i ? "@10 enter dma, exit c" : "@10 enter dma, exit a, @16 enter dma, exit c");
}
END_TEST

static void cancel_a(void) {
    wk_task_cancel(&a.task);
}

// The cancellation runs above the DMA's tier: while its interrupt is pending, or just entered.
START_TEST(the_interrupt_of_a_cancelled_transfer_ends_no_other) {
    wk_executor *const thread = start_dma(_i ? 2 : 0, "");
    wk_executor *const high = wk_rig_executor("high", 0, 1);
    WK_RIG_SPAWN(high, a, copier, .bytes = 5);
    WK_RIG_SPAWN(thread, c, copier, .bytes = 30);
    WK_RIG_SPAWN(high, x, errand, .at = _i ? 13 : 9, .work = _i ? 0 : 2, .action = cancel_a);
    wk_rig_run(_i ? 5 : 9);
    wk_rig_show("enter transferred cancelled");
    WK_ASSERT_RUN(_i ? "@12 enter dma, @13 enter alarm, @15 enter high, @17 cancelled a, "
                       "@77 enter dma, @79 transferred dma 30"
                     : "@11 cancelled a, @71 enter dma, transferred dma 30");
}
END_TEST

static void feed(void) {
    wk_watchdog_feed(&dog);
}

START_TEST(a_watchdog_counts_from_each_feed_and_stops_even_a_hung_chip) {
    wk_chip *const chip = wk_rig_new((wk_chip_config){});
    wk_executor *const thread = wk_rig_executor("main", 0, WK_TIER_THREAD);
    wk_rig_show("feed bite");
    WK_RIG_NAME(dog);
    wk_watchdog_start(&dog, 10);
    WK_RIG_SPAWN(thread, x, errand, .at = 9, .action = feed);
    WK_RIG_SPAWN(thread, y, errand, .at = 18, .action = feed, .work_after = WK_NEVER);
    ck_assert(!wk_chip_advance(chip, 1000));
    WK_ASSERT_TRACE("@9 feed dog, @18 feed dog, @28 bite dog");
    ck_assert_uint_eq(wk_chip_now(chip), 28);
}
END_TEST

START_TEST(a_feed_at_the_very_instant_of_expiry_is_too_late) {
    WK_RIG_SPAWN(wk_rig_simple("feed bite"), x, errand, .work = 10, .action = feed);
    WK_RIG_NAME(dog);
    wk_watchdog_start(&dog, 10);
    WK_ASSERT_RUN("@10 bite dog");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_level_is_seen_at_once_and_an_edge_only_when_it_comes, 0, 2);
    tcase_add_test(tests, a_pulse_that_is_over_before_the_poll_still_ends_the_wait);
    tcase_add_test(tests, a_transfer_leaves_its_waker_for_the_interrupt);
    tcase_add_test(tests, transfers_take_turns);
    tcase_add_loop_test(tests, cancelling_aborts_only_that_transfer, 0, 2);
    tcase_add_loop_test(tests, the_interrupt_of_a_cancelled_transfer_ends_no_other, 0, 2);
    tcase_add_test(tests, a_watchdog_counts_from_each_feed_and_stops_even_a_hung_chip);
    tcase_add_test(tests, a_feed_at_the_very_instant_of_expiry_is_too_late);
}
