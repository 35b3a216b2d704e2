#include "sim/judge/report/unfinished.h"

#include "sim/trace/story/phrase.h"

constexpr int HOLDERS_NAMED = 3;

typedef struct {
    uint32_t count;
    wk_id first[HOLDERS_NAMED];
} holders;

// By symbol.
static holders *find_holders(const wk_ledger *ledger) {
    holders *all = g_new0(holders, ledger->scenario->symbol_count);
    for (wk_id id = 0; id < ledger->scenario->symbol_count; id++) {
        const wk_actor_account *actor = &ledger->actors[id];
        for (uint32_t i = 0; i < actor->claim_count; i++) {
            if (!actor->claims[i].held) continue;
            holders *of_object = &all[actor->claims[i].object];
            if (of_object->count < HOLDERS_NAMED) of_object->first[of_object->count] = id;
            of_object->count++;
        }
    }
    return all;
}

static void put_object(const wk_scenario *scenario, wk_id id, const holders *held, GString *out) {
    wk_put_awaited(out, scenario, id);
    for (uint32_t i = 0; i < MIN(held->count, HOLDERS_NAMED); i++) {
        wk_put(out, i == 0 ? " (held by " : ", ");
        wk_put_text(out, wk_name(scenario, held->first[i]));
    }
    if (held->count > HOLDERS_NAMED) {
        g_string_append_printf(out, " and %u more", held->count - HOLDERS_NAMED);
    }
    if (held->count > 0) wk_put(out, ")");
}

// For a task that is on no wait list and has no timer that will fire.
static const char *idle_phrase(wk_id pending_on) {
    switch (pending_on) {
    case WK_ID_PARK: return " waits for ever";
    case WK_ID_TIMER: return " waits for a timer that is never due";
    case WK_ID_NOTHING: return " waits, but has left its waker nowhere";
    case WK_ID_NONE:
    case WK_ID_YIELD:
    case WK_ID_WAKER: return " waits for a wake";
    default: return nullptr;
    }
}

static void put_waits(const wk_scenario *scenario, const wk_actor_account *task,
                      const holders *held, GString *out) {
    uint32_t waits = 0;
    for (uint32_t i = 0; i < task->claim_count; i++) {
        if (task->claims[i].held) continue;
        wk_put(out, waits++ == 0 ? " waits for " : " and ");
        put_object(scenario, task->claims[i].object, &held[task->claims[i].object], out);
    }
    const char *idle = idle_phrase(task->pending_on);
    if (waits == 0 && !idle) {
        wk_put(out, " waits for ");
        put_object(scenario, task->pending_on, &held[task->pending_on], out);
        waits++;
    }
    if (task->timers > 0) {
        wk_put(out, waits == 0 ? " waits for its timer" : " and its timer");
    } else if (waits == 0) {
        wk_put(out, idle);
    }
    if (task->pending_step != 0) {
        wk_put(out, ", at ");
        wk_step_append_path(scenario, task->pending_step, out);
    }
}

static void put_task(const wk_ledger *ledger, wk_id id, const holders *held, GString *out) {
    const wk_scenario *scenario = ledger->scenario;
    const wk_actor_account *task = &ledger->actors[id];
    wk_put(out, "  ");
    wk_put_text(out, wk_name(scenario, id));
    const wk_open_run *poll = wk_ledger_open_poll(ledger, id);
    if (poll) {
        wk_put(out, " has been in one poll since ");
        wk_put_time(out, poll->began);
    } else if (task->queued) {
        wk_put(out, " has been queued on ");
        wk_put_text(out, wk_name(scenario, task->executor));
        wk_put(out, " since ");
        wk_put_time(out, task->queued_at);
    } else if (task->pending_on == WK_ID_MAILBOX && wk_is_supervisor(scenario, id)) {
        wk_put(out, " waits for a request");
    } else {
        put_waits(scenario, task, held, out);
    }
    wk_put(out, "\n");
}

void wk_unfinished_append(const wk_ledger *ledger, wk_style style, GString *out) {
    holders *held = find_holders(ledger);
    bool is_first = true;
    for (uint32_t i = 0; i < ledger->scenario->task_count; i++) {
        const wk_id id = ledger->scenario->tasks[i].id;
        if (!ledger->actors[id].alive) continue;
        if (is_first) {
            wk_put(out, "\n");
            wk_put_ink(out, style, WK_INK_BOLD);
            wk_put(out, "When the run ends:");
            wk_put_ink(out, style, WK_INK_OFF);
            wk_put(out, "\n");
        }
        is_first = false;
        put_task(ledger, id, held, out);
    }
    g_free(held);
}
