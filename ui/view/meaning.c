// The sentence under the current event: not what happened, but what it means.
#include "ui/view/wording.h"

static const char *const meanings[WK_EVENT_KIND_COUNT] = {
    [WK_EVENT_SCENARIO] = "Nothing has run yet. Press Space to play, or → to take one step.",
    [WK_EVENT_END] = "Press ← to step back, Home to start over, or Esc for the menu.",
    [WK_EVENT_LOST] = "States may be wrong from here until each task next runs.",
    [WK_EVENT_BOOT] = "Its slot is filled, so tasks can now be spawned on it.",
    [WK_EVENT_SPAWN] = "A new task does not run yet: it joins the run queue for its first poll.",
    [WK_EVENT_SPAWN_REFUSED] =
        "A task can be spawned only when it is not alive and its executor is up.",
    [WK_EVENT_WAKE] = "A wake runs nothing: it only puts the task in its executor's run queue.",
    [WK_EVENT_POLL] = "The task leaves the queue, and runs until it must wait or it ends.",
    [WK_EVENT_PENDING] = "It returns Pending to the executor, and costs no CPU until it is woken.",
    [WK_EVENT_EXIT] = "It returns Ready. It is never polled again, and its storage can be reused.",
    [WK_EVENT_CANCEL] = "It is not polled again: its timers, waits and locks are cleaned up.",
    [WK_EVENT_PEND] = "The interrupt runs as soon as nothing on its core is as urgent.",
    [WK_EVENT_IRQ_ENTER] = "It takes the core at once from anything less urgent.",
    [WK_EVENT_IRQ_EXIT] = "The core goes back to whatever this interrupt preempted.",
    [WK_EVENT_CORE_SLEEP] = "There is no tick: only an interrupt or a wake ends the sleep.",
    [WK_EVENT_CORE_WAKE] = "An interrupt or a wake has given the core something to do.",
    [WK_EVENT_JOB] = "That is its response time: from the tick to the end of one pass.",
    [WK_EVENT_SPAN] = "A span measures the time between two events, across tasks.",
    [WK_EVENT_SEND] = "The value waits in the object, and a task waiting for one is woken.",
    [WK_EVENT_RECV] = "A value is taken only inside a poll, so cancelling never loses one.",
    [WK_EVENT_DROP] = "The sender does not wait for room, so something is lost.",
    [WK_EVENT_SET] = "Whoever reads it from now on sees the new value.",
    [WK_EVENT_CLEAR] = "What it held is gone, but its waiters keep their places.",
    [WK_EVENT_LAG] = "The oldest messages were dropped before this subscriber read them.",
    [WK_EVENT_SUBSCRIBE] = "It will get each message that is sent from now on.",
    [WK_EVENT_UNSUBSCRIBE] = "Messages are no longer kept for it.",
    [WK_EVENT_LOCK] = "It may hold this across waits; others who need it sleep in line.",
    [WK_EVENT_UNLOCK] = "The first task in line, if there is one, gets it next.",
    [WK_EVENT_FEED] = "The watchdog starts counting again.",
    [WK_EVENT_TRANSFER] = "The hardware moves the bytes by itself, and interrupts when it is done.",
    [WK_EVENT_TRANSFERRED] = "Polled again, it finds the transfer done, and goes on past its wait.",
    [WK_EVENT_TRANSMIT] = "The UART shifts each byte out by itself, at its baud rate.",
    [WK_EVENT_TIMEOUT] = "The timer won the race, so the steps that it guarded are cancelled.",
    [WK_EVENT_LOG] = "A message from its script.",
    [WK_EVENT_WAKER_STORED] = "The waker is how the object will get this task polled again.",
    [WK_EVENT_WAKER_DROPPED] = "The wait is cancelled, so the object will not wake it.",
    [WK_EVENT_TIMER_ARMED] = "The core's one alarm is always set for the earliest armed timer.",
    [WK_EVENT_TIMER_DISARMED] = "A cancelled timer wakes nobody.",
    [WK_EVENT_CRITICAL_ENTER] = "Every interrupt on this core is held back until it leaves.",
    [WK_EVENT_CRITICAL_EXIT] = "Once it is out of every section, held-back interrupts run.",
    [WK_EVENT_REQUEST] = "The request waits its turn in the supervisor's mailbox.",
    [WK_EVENT_OPERATION] = "The supervisor does one operation at a time, in dependency order.",
    [WK_EVENT_GATE] = "The node waits at this gate, and faults if it stays shut too long.",
    [WK_EVENT_FAULT] = "The supervisor reports a fault, and goes on with the other nodes.",
    [WK_EVENT_DEFERRED] = "A bound dependency is no fault: the node starts when it is ready.",
    [WK_EVENT_STARTED] = "Started means spawned. It is ready only when it says so itself.",
    [WK_EVENT_RESUMED] = "The same task goes on, with the resources that it kept.",
    [WK_EVENT_STOPPING] = "It must clean up and acknowledge before its dependencies are stopped.",
    [WK_EVENT_STOPPED] = "It has acknowledged, so its dependencies may now be stopped.",
    [WK_EVENT_EXITED] = "The supervisor only reports this; the node's on_exit steps may react.",
    [WK_EVENT_STALE] = "The supervisor only reports this; the node's on_stale steps may react.",
    [WK_EVENT_RECOVERED] = "A beat from a stale node makes it healthy again.",
    [WK_EVENT_READY] = "Nodes that were waiting for it to be ready can start.",
    [WK_EVENT_UNREADY] = "Nodes that are bound to it are stopped until it is ready again.",
    [WK_EVENT_BEAT] = "A beat tells the supervisor that the node is making progress.",
    [WK_EVENT_BUSY] = "When no member of a pool is idle, the pool grows.",
    [WK_EVENT_IDLE] = "When several members stay idle, a pool shrinks.",
    [WK_EVENT_DETACHED] = "From now on, every operation of the supervisor skips it.",
    [WK_EVENT_MARKS] = "No wave starts a node that is disabled or held.",
    [WK_EVENT_STATUS] = "The node's own word on what it is doing.",
    [WK_EVENT_INJECT] = "An injected fault shows how the rest of the system copes.",
    [WK_EVENT_PROVIDE] = "Nodes that need this resource can start.",
    [WK_EVENT_SLOT] = "A node can start only while the slots of its resources are filled.",
    [WK_EVENT_FINDING] = "Something went wrong that would be a bug on a real chip.",
};

static const char *meaning_of_entry(const wk_scenario *scenario, wk_id who) {
    if (who == WK_ID_ALARM)
        return "The earliest timer is due: this wakes every task whose time has come.";
    if (who == WK_ID_DOORBELL) return "Another core has woken a task that lives on this one.";
    if (!wk_has_role(scenario, who, WK_ROLE_EXECUTOR)) return meanings[WK_EVENT_IRQ_ENTER];
    return "This executor polls its tasks inside an interrupt, so they preempt lower tiers.";
}

const char *wk_say_meaning(const wk_scenario *scenario, const wk_event *event) {
    if (event->kind == WK_EVENT_IRQ_ENTER) return meaning_of_entry(scenario, event->who);
    if (event->kind == WK_EVENT_WAKE && event->detail) {
        return "A task is queued at most once, so one poll answers both wakes.";
    }
    if (event->kind == WK_EVENT_PEND && event->detail) {
        return "An interrupt that is pended twice before it starts runs once.";
    }
    if (event->kind == WK_EVENT_PENDING && event->object == WK_ID_NOTHING) {
        return "Nothing can wake it, so it will never be polled again.";
    }
    if (event->kind == WK_EVENT_PENDING && event->object == WK_ID_YIELD) {
        return "It is already back in the queue, behind the tasks that were waiting.";
    }
    return meanings[event->kind];
}
