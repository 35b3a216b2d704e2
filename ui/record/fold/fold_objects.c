// What each object holds, who holds it and who waits for it; also spans and problems.
#include "ui/record/fold/fold.h"

static bool untie(wk_state *state, wk_id owner, wk_tie_kind kind, wk_id object) {
    return wk_fold_untie(state, owner, kind, object, INT64_MIN, INT64_MAX);
}

static void set_value(wk_state *state, wk_id object, wk_time now, int64_t value) {
    state->actors[object].value = value;
    wk_fold_phase(state, object, now, WK_PHASE_LEVEL, (int32_t)value);
}

static void set_first_values(wk_state *state, wk_time now) {
    for (uint32_t i = 0; i < state->scenario->object_count; i++) {
        const wk_object_decl *object = &state->scenario->objects[i];
        if (object->kind == WK_OBJECT_VAR || object->kind == WK_OBJECT_PIN) {
            set_value(state, object->id, now, object->value);
        } else if (object->kind == WK_OBJECT_RESOURCE) {
            state->actors[object->id].slots = 1;
            set_value(state, object->id, now, object->provided);
        }
    }
    for (uint32_t i = 0; i < state->scenario->group_count; i++) {
        const wk_group_decl *group = &state->scenario->groups[i];
        for (uint32_t j = 0; j < group->resource_count; j++) {
            const wk_object_decl *object = &state->scenario->objects[group->resources[j]];
            wk_actor *resource = &state->actors[object->id];
            if (object->use != WK_USE_SHARED) resource->slots = MAX(resource->slots, group->max);
        }
    }
}

// A resource has a slot for each member of a pool, and a tie for each that is not as it began.
static void change_slot(wk_state *state, const wk_event *event) {
    const wk_object_decl *object = wk_object_of(state->scenario, event->object);
    if (!object) return;
    wk_actor *resource = &state->actors[object->id];
    resource->length -=
        wk_fold_untie(state, object->id, WK_TIE_SLOT, WK_ID_NONE, event->other, event->other);
    if ((event->detail != 0) != object->provided) {
        wk_fold_tie(state, object->id, (wk_tie){.kind = WK_TIE_SLOT, .value = event->other});
        resource->length++;
    }
    set_value(state, object->id, event->t, wk_slots_filled(object, resource) == resource->slots);
}

// Messages leave from the front, whether they are received, dropped or overwritten.
static void keep_newest(wk_state *state, const wk_event *event, uint32_t length) {
    wk_actor *queue = &state->actors[event->object];
    while (queue->length > length && untie(state, event->object, WK_TIE_MESSAGE, WK_ID_NONE)) {
        queue->length--;
    }
    wk_fold_phase(state, event->object, event->t, WK_PHASE_LEVEL, (int32_t)queue->length);
}

static void pass_message(wk_state *state, const wk_event *event) {
    const wk_object_decl *object = wk_object_of(state->scenario, event->object);
    const bool sent = event->kind == WK_EVENT_SEND;
    if (!object) return;
    if (object->kind == WK_OBJECT_WATCH && sent) {
        state->actors[object->id].length = 1;
        set_value(state, object->id, event->t, event->value);
    }
    if (object->kind == WK_OBJECT_WATCH || object->kind == WK_OBJECT_PIN) return;
    if (sent) {
        wk_fold_tie(state, object->id, (wk_tie){.kind = WK_TIE_MESSAGE, .value = event->value});
        state->actors[object->id].length++;
    }
    keep_newest(state, event, object->kind == WK_OBJECT_SIGNAL ? sent : event->other);
}

static void lock(wk_state *state, const wk_event *event) {
    wk_fold_tie(state, event->who,
                (wk_tie){WK_TIE_HOLDS, event->object, .value = (int64_t)state->seen});
    state->actors[event->object].length++;
    wk_fold_phase(state, event->object, event->t, WK_PHASE_HELD, (int32_t)event->who);
}

static void unlock(wk_state *state, const wk_event *event) {
    if (!untie(state, event->who, WK_TIE_HOLDS, event->object)) return;
    if (--state->actors[event->object].length == 0) {
        wk_fold_phase(state, event->object, event->t, WK_PHASE_NONE, 0);
    }
}

static void transfer(wk_state *state, const wk_event *event) {
    wk_actor *dma = &state->actors[event->object];
    dma->value = event->value;
    dma->on = event->who;
    if (dma->phase == WK_PHASE_NONE) {
        wk_fold_phase(state, event->object, event->t, WK_PHASE_WAITING, 0);
    }
}

static void drop_waker(wk_state *state, const wk_event *event) {
    untie(state, event->who, WK_TIE_WAITS, event->object);
    const wk_actor *dma = &state->actors[event->object];
    if (wk_object_of(state->scenario, event->object) && dma->phase == WK_PHASE_WAITING &&
        dma->on == event->who) {
        wk_fold_phase(state, event->object, event->t, WK_PHASE_NONE, 0);
    }
}

// A wake does not name the object behind it, but it follows that object's change, or comes from it.
static void follow_wakers(wk_state *state, const wk_event *event) {
    const bool wakes = event->kind == WK_EVENT_WAKE;
    if (wakes || event->kind == WK_EVENT_PENDING) {
        for (wk_tie *tie = wk_state_tie(state, state->actors[event->who].ties); tie;
             tie = wk_state_tie(state, tie->next)) {
            const bool cause = tie->object == state->touched || tie->object == event->other;
            tie->woken =
                wakes ? tie->woken || cause : tie->woken && state->actors[event->who].queued;
        }
    }
    const bool aside = event->kind == WK_EVENT_PEND || event->kind == WK_EVENT_SPAN ||
                       event->kind == WK_EVENT_FINDING;
    if (!wakes && !aside) state->touched = event->object;
}

void wk_fold_objects(wk_state *state, const wk_event *event) {
    follow_wakers(state, event);
    switch (event->kind) {
    case WK_EVENT_SCENARIO: set_first_values(state, event->t); break;
    case WK_EVENT_WAKER_STORED:
        wk_fold_tie(state, event->who,
                    (wk_tie){WK_TIE_WAITS, event->object, .value = (int64_t)state->seen});
        break;
    case WK_EVENT_WAKER_DROPPED: drop_waker(state, event); break;
    case WK_EVENT_TRANSFERRED: untie(state, event->who, WK_TIE_WAITS, event->object); break;
    case WK_EVENT_REQUEST: untie(state, event->who, WK_TIE_WAITS, WK_ID_MAILBOX); break;
    case WK_EVENT_SEND:
    case WK_EVENT_RECV:
        untie(state, event->who, WK_TIE_WAITS, event->object);
        pass_message(state, event);
        break;
    case WK_EVENT_DROP:
    case WK_EVENT_UNSUBSCRIBE: pass_message(state, event); break;
    case WK_EVENT_CLEAR: keep_newest(state, event, 0); break;
    case WK_EVENT_SET: set_value(state, event->object, event->t, event->value); break;
    case WK_EVENT_LOCK:
        untie(state, event->who, WK_TIE_WAITS, event->object);
        lock(state, event);
        break;
    case WK_EVENT_UNLOCK: unlock(state, event); break;
    case WK_EVENT_TRANSFER: transfer(state, event); break;
    case WK_EVENT_FEED:
        state->actors[event->object].value = (int64_t)event->t;
        wk_fold_phase(state, event->object, event->t, WK_PHASE_MARKED, 0);
        break;
    case WK_EVENT_SLOT: change_slot(state, event); break;
    case WK_EVENT_SPAN:
        state->actors[event->who].value = event->value;
        state->actors[event->who].length++;
        state->actors[event->who].worst_latency =
            MAX(state->actors[event->who].worst_latency, (wk_time)event->value);
        wk_fold_phase(state, event->who, event->t, WK_PHASE_MARKED, 0);
        break;
    case WK_EVENT_FAULT:
    case WK_EVENT_FINDING:
    case WK_EVENT_LOST: wk_fold_phase(state, WK_LANE_PROBLEMS, event->t, WK_PHASE_MARKED, 0); break;
    default: break;
    }
}
