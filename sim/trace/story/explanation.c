// What each finding and fault says: who did what, why it is wrong, and the cure.
#include "sim/trace/story/phrase.h"
#include "sim/trace/story/story.h"
#include "sim/trace/text.h"

static const char *const findings[] = {
    [WK_FINDING_RACE] =
        "$w read $o, $b then wrote it, and $w wrote back a result made from the old value, so the "
        "write by $b is lost. Do the read and the write in one critical section or under one "
        "mutex, or let one task own $o and send it messages.",
    [WK_FINDING_LOST_WAKE] =
        "$b woke $w from another core, and with no doorbell the interrupt of its executor $o was "
        "not pended. The queue of $o is no longer empty, so no later wake pends it, and all its "
        "tasks stall for good. Turn on machine.doorbell, or move $w to a thread executor.",
    [WK_FINDING_LOST_WAKER] =
        "$w returned pending without storing its waker anywhere. An executor polls only the tasks "
        "that are woken, so $w sleeps on even when what it waits for has happened. Store the "
        "waker with whatever will be ready (in a script, remove forget_waker).",
    [WK_FINDING_DEADLINE_MISS] =
        "A job of $w is $t past its deadline. Look at where the time since its tick went. If $w "
        "was queued or preempted, shorten what ran ahead of it or move $w to a more urgent tier; "
        "if it waited for a lock, shorten the hold; and otherwise shorten its own work.",
    [WK_FINDING_DEADLOCK] =
        "$w waits for the mutex $o, whose holder $b waits in turn for a mutex, in a cycle that "
        "leads back to $w. None of them can unlock until another does. Take mutexes in the same "
        "order in every task, or put a timeout around the inner lock.",
    [WK_FINDING_MASKED_HANG] =
        "$b fed the watchdog $o although $w has been inside one poll for $t, which is longer than "
        "its timeout. The feeding hides the hang, so the chip never resets. Feed $o from the "
        "executor that it should watch ($e), or only with if_fresh.",
    [WK_FINDING_WATCHDOG_RESET] =
        "The watchdog $w was last fed by $b, $t ago, so it resets the chip. The feeder has "
        "stopped, found a node stale, or was kept from the CPU. Mend what held it up: look first "
        "for a task that has been in one poll since then.",
    [WK_FINDING_LIVELOCK] =
        "$w is running after 1,000,000 polls or loop passes in which no time has passed, so the "
        "clock would never move. Give the loop a work step or something to wait for, or set "
        "machine.poll_cost.",
    [WK_FINDING_ASSERT] =
        "$w asserted $q, which is false, so the run ends here. Either the system or the assertion "
        "is wrong. Follow the last writes to its variables in the story, and mend the step that "
        "made the wrong one.",
    [WK_FINDING_CRASH] = "$w has crashed, so the run ends here.",
};

static const char *finding_phrase(const wk_scenario *scenario, const wk_event *event) {
    const wk_finding_kind kind = event->detail;
    if (kind == WK_FINDING_DEADLINE_MISS && scenario->symbols[event->who].role == WK_ROLE_SPAN) {
        return "The span $w is $t past its deadline: what it measures was queued or worked on for "
               "too long. Speed up the slowest task on its path, move that task to a more urgent "
               "tier, or send it less.";
    }
    if (kind == WK_FINDING_DEADLOCK && event->other == event->who) {
        return "$w waits for the mutex $o, which it holds itself. A mutex cannot be taken twice, "
               "so $w waits for ever. Remove the inner lock.";
    }
    if (kind == WK_FINDING_MASKED_HANG && event->other == event->who) {
        return "$w fed the watchdog $o from inside one poll that has lasted $t, which is longer "
               "than its timeout. The feeding hides that no other task on $e can run. Let $w "
               "yield, and feed $o from a task of its own.";
    }
    if (kind == WK_FINDING_WATCHDOG_RESET && event->other == WK_ID_NONE) {
        return "The watchdog $w was not fed in the $t since boot, so it resets the chip. Feed it "
               "from a task that starts in time and runs more often than that.";
    }
    return findings[kind];
}

static const char *const faults[] = {
    [WK_FAULT_EXECUTOR_SLOT_EMPTY] =
        "$w could not start: its executor $e had not booted by its slot_timeout, so there was "
        "nowhere to spawn it. It stays down, as do its dependents. Boot $e sooner, raise "
        "slot_timeout, or move $w to another executor.",
    [WK_FAULT_RESOURCE_MISSING] =
        "$w could not start: the slot of its resource $b was still empty at its slot_timeout. It "
        "stays down, as do its dependents. Provide $b sooner (and again after it is consumed), "
        "stop the node that has it, or raise slot_timeout.",
    [WK_FAULT_READY_DEP_TIMEOUT] =
        "$w could not start: its dependency $o was not ready by its slot_timeout. It stays down, "
        "as do its dependents. Have $o take the ready step sooner, or raise the slot_timeout of "
        "$w.",
    [WK_FAULT_SPAWN_FAILED] =
        "$w could not start: its last run was still stopping at its slot_timeout, and a task "
        "cannot be spawned while it is alive. Shorten its cleanup, or raise slot_timeout.",
    [WK_FAULT_SHUTDOWN_TIMEOUT] =
        "$w was asked to stop and did not acknowledge within its ack_timeout, so it may still be "
        "using its dependencies. Make sure that it is polled and that its cleanup ends, raise "
        "ack_timeout, or use teardown_continue to stop the rest regardless.",
    [WK_FAULT_RESTART_STORM] =
        "$w was to be restarted more often than its restart_budget allows, so this restart is "
        "refused: restarting is not mending it. Find why it keeps failing, wait between "
        "restarts, or raise the budget.",
};

void wk_story_append_explanation(const wk_scenario *scenario, const wk_event *event, GString *out) {
    if (event->has_text) {
        wk_put_text(out, event->text);
        return;
    }
    const bool is_fault = event->kind == WK_EVENT_FAULT;
    wk_phrase_append(scenario, event,
                     is_fault ? faults[event->detail] : finding_phrase(scenario, event), out);
}
