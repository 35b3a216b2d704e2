// Child frames, deferred actions, and poll functions written by hand.
#include "tests/core/actors.h"

struct inner {
    wk_frame frame;
    int argument, result;
    wk_deferred first, second;
};

static WK_ASYNC(inner, self) {
    wk_rig_note("inner %d %d", self->argument, self->result);
    wk_defer(&self->frame, &self->first, note_text, "undo inner 1");
    if (self->argument == 0) WK_RETURN;
    wk_defer(&self->frame, &self->second, note_text, "undo inner 2");
    WK_AWAIT(wk_sleep(10));
    self->result = 2 * self->argument;
}
WK_END

struct outer {
    wk_frame frame;
    int count;
    struct inner child;
    wk_deferred deferred;
};

static WK_ASYNC(outer, self) {
    wk_defer(&self->frame, &self->deferred, note_text, "undo outer");
    while (self->count >= 0) {
        WK_AWAIT(wk_call(&self->child, inner, .argument = self->count--));
        wk_rig_note("got %d", self->child.result);
    }
}
WK_END

static WK_TASK(outer) o;

START_TEST(a_child_takes_its_arguments_once_and_starts_afresh_at_each_call) {
    WK_RIG_SPAWN(wk_rig_simple("poll exit"), o, outer, .count = 1);
    wk_rig_run(4);
    wake_task(&o.task);
    WK_ASSERT_RUN("poll o, inner 1 0, @4 poll o, @10 poll o, undo inner 2, undo inner 1, got 2, "
                  "inner 0 0, undo inner 1, got 0, undo outer, exit o");
}
END_TEST

START_TEST(cancelling_cleans_up_innermost_first) {
    WK_RIG_SPAWN(wk_rig_simple("cancel disarm cancelled"), o, outer, .count = 3);
    wk_rig_run(4);
    wk_task_cancel(&o.task);
    WK_ASSERT_RUN("inner 3 0, @4 cancel o, disarm o 10, undo inner 2, undo inner 1, undo outer, "
                  "cancelled o");
}
END_TEST

struct juggler {
    wk_frame frame;
    wk_deferred a, b, c, d;
    wk_mutex mutex;
};

static WK_ASYNC(juggler, self) {
    wk_rig_name(&self->mutex, "mutex");
    wk_defer(&self->frame, &self->a, note_text, "a");
    WK_AWAIT(wk_mutex_lock(&self->mutex));
    wk_defer(&self->frame, &self->b, note_text, "b");
    wk_defer(&self->frame, &self->c, note_text, "c");
    wk_defer(&self->frame, &self->d, note_text, "d");
    wk_cleanup_run(&self->b.cleanup);
    wk_cleanup_run(&self->b.cleanup);
    wk_cleanup_dismiss(&self->d.cleanup);
    wk_cleanup_dismiss(&self->d.cleanup);
    wk_defer(&self->frame, &self->b, note_text, "b again");
}
WK_END

START_TEST(a_deferred_action_can_be_run_early_dismissed_and_used_again) {
    static WK_TASK(juggler) j;
    WK_RIG_SPAWN(wk_rig_simple("unlock exit"), j, juggler);
    WK_ASSERT_RUN("b, b again, c, unlock mutex, a, exit j");
}
END_TEST

struct switcher {
    wk_frame frame;
    int step;
};

static WK_ASYNC(switcher, self) {
    for (;; self->step++) {
        WK_AWAIT(wk_yield());
        switch (self->step) {
        case 0: continue;
        case 1: wk_rig_note("one"); break;
        default: wk_rig_note("more"); break;
        }
        if (self->step == 2) break;
    }
    WK_AWAIT(wk_sleep(1));
}
WK_END

START_TEST(break_continue_and_a_switch_between_awaits_mean_what_they_say) {
    static WK_TASK(switcher) s;
    WK_RIG_SPAWN(wk_rig_simple("exit"), s, switcher);
    WK_ASSERT_RUN("one, more, @1 exit s");
}
END_TEST

// A driver as it is taught: a flag, and a waker for its interrupt handler.
static struct {
    bool pressed;
    wk_waker waker;
} button;

static void on_button(wk_line *) {
    button.pressed = true;
    wk_wake(button.waker);
}

static void forget_waker(wk_frame *) {
    button.waker = (wk_waker){};
}

static wk_poll poll_button(wk_frame *frame) {
    const wk_key key = wk_critical_enter();
    const bool pressed = button.pressed;
    button.pressed = false;
    if (!pressed) {
        button.waker = wk_waker_of(frame);
        wk_frame_wait_on(frame, &button, forget_waker);
    }
    wk_critical_exit(key);
    return pressed ? wk_frame_end_wait(frame) : WK_PENDING;
}

struct presses {
    wk_frame frame;
    WK_ARMS(2) arms;
};

static WK_ASYNC(presses, self) {
    WK_AWAIT(poll_button(WK_HERE));
    wk_rig_note("pressed");
    WK_AWAIT(wk_timeout(self->arms, 5, poll_button(WK_HERE)));
    WK_AWAIT(wk_park());
}
WK_END

START_TEST(an_awaitable_written_by_hand_is_woken_and_cancelled_like_any_other) {
    static WK_TASK(presses) t;
    WK_RIG_SPAWN(wk_rig_simple("waker wake poll timeout"), t, presses);
    wk_line *const line = wk_rig_handler("button", 0, 1, on_button);
    WK_ASSERT_RUN_TO(3, "poll t, waker t");
    wk_line_raise(line);
    WK_ASSERT_RUN("@3 wake t, poll t, pressed, waker t, @8 wake t, poll t, waker t, timeout t");
    wk_line_raise(line);
    WK_ASSERT_RUN("");
}
END_TEST

struct blink_by_hand {
    wk_frame frame;
    int blinks;
};

static wk_poll blink_by_hand(wk_frame *frame) {
    struct blink_by_hand *const self = (struct blink_by_hand *)frame;
    while (wk_poll_sleep(frame, 5) == WK_READY) {
        wk_rig_note("blink");
        if (--self->blinks == 0) return WK_READY;
    }
    return WK_PENDING;
}

START_TEST(a_task_may_be_a_poll_function_written_by_hand) {
    static WK_TASK(blink_by_hand) t;
    WK_RIG_SPAWN(wk_rig_simple("still exit"), t, blink_by_hand, .blinks = 2);
    wk_rig_run(3);
    wake_task(&t.task);
    WK_ASSERT_RUN("@3 still t, @5 blink, @10 blink, exit t");
}
END_TEST

struct quitter {
    wk_frame frame;
};

static wk_poll quitter(wk_frame *frame) {
    ck_assert(wk_poll_sleep(frame, 5) == WK_PENDING);
    return WK_READY;
}

struct employer {
    wk_frame frame;
    struct quitter child;
};

static WK_ASYNC(employer, self) {
    WK_AWAIT(wk_call(&self->child, quitter));
}
WK_END

START_TEST(a_poll_function_that_ends_in_mid_wait_leaves_nothing_armed) {
    static WK_TASK(quitter) q;
    static WK_TASK(employer) e;
    wk_executor *const thread = wk_rig_simple("disarm exit enter");
    WK_RIG_SPAWN(thread, q, quitter);
    WK_RIG_SPAWN(thread, e, employer);
    WK_ASSERT_RUN("disarm q 5, exit q, disarm e 5, exit e");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_child_takes_its_arguments_once_and_starts_afresh_at_each_call);
    tcase_add_test(tests, cancelling_cleans_up_innermost_first);
    tcase_add_test(tests, a_deferred_action_can_be_run_early_dismissed_and_used_again);
    tcase_add_test(tests, break_continue_and_a_switch_between_awaits_mean_what_they_say);
    tcase_add_test(tests, an_awaitable_written_by_hand_is_woken_and_cancelled_like_any_other);
    tcase_add_test(tests, a_task_may_be_a_poll_function_written_by_hand);
    tcase_add_test(tests, a_poll_function_that_ends_in_mid_wait_leaves_nothing_armed);
}
