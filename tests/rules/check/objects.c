// Sync objects: what each holds, and who waits for it.
#include "tests/rules/check/checker.h"

typedef struct {
    checker *c;
    uint32_t index;
    const wk_object_decl *decl;
    object_state *state;
} object;

static object object_at(checker *c, uint32_t index) {
    return (object){c, index, &c->scenario->objects[index], &c->objects[index]};
}

static bool is_lock(object it) {
    return it.decl->kind == WK_OBJECT_MUTEX || it.decl->kind == WK_OBJECT_SEMAPHORE;
}

static bool is_channel(object it) {
    return it.decl->kind == WK_OBJECT_CHANNEL || it.decl->kind == WK_OBJECT_SIGNAL;
}

static bool is_broadcast(object it) {
    return it.decl->kind == WK_OBJECT_WATCH || it.decl->kind == WK_OBJECT_PUBSUB;
}

static bool is_queue(object it) {
    return is_channel(it) || it.decl->kind == WK_OBJECT_PUBSUB;
}

static bool is_full(object it) {
    return it.state->values.length >= MAX(it.decl->capacity, 1);
}

static int64_t *cursor_of(object it, wk_id reader) {
    return &it.c->actors[reader].cursors[it.index];
}

static bool is_next(const list *waiters, wk_id who) {
    return !waiters->length || waiters->at[0].who == who;
}

static bool can_send(object it, wk_id who) {
    return is_queue(it) && !is_full(it) && is_next(&it.state->senders, who);
}

static bool can_receive(object it, wk_id who) {
    const object_state *state = it.state;
    const uint32_t place = find(&state->receivers, who);
    if (is_lock(it)) {
        return place < state->receivers.length ? state->receivers.at[place].value
                                               : state->taken < it.decl->permits;
    }
    if (is_channel(it)) return state->values.length && is_next(&state->receivers, who);
    return is_broadcast(it) && state->values.length && *cursor_of(it, who) < state->sent;
}

static void end_wait(list *waiters, wk_id who) {
    take_out(waiters, find(waiters, who));
}

static void on_wait(object it, wk_id who) {
    const bool receives = is_lock(it) || it.c->actors[who].receives_from >> it.index & 1;
    require(it.c, WAITS_FOR_CAUSE, !(receives ? can_receive : can_send)(it, who));
    push(receives ? &it.state->receivers : &it.state->senders, who, false);
}

static void pass_permit_on(object it) {
    list *const waiters = &it.state->receivers;
    uint32_t next = 0;
    while (next < waiters->length && waiters->at[next].value) next++;
    if (next < waiters->length) {
        waiters->at[next].value = true;
    } else {
        it.state->taken--;
    }
}

static void on_wait_cancelled(object it, wk_id who) {
    const bool passes_on = is_lock(it) && has(&it.state->receivers, who) && can_receive(it, who);
    // The transfer in progress takes its interrupt with it.
    if (it.decl->kind == WK_OBJECT_DMA && has(&it.state->senders, who)) {
        it.c->actors[it.decl->id].may_be_withdrawn = true;
    }
    end_wait(&it.state->receivers, who);
    end_wait(&it.state->senders, who);
    if (passes_on) pass_permit_on(it);
}

static void on_lock(object it, wk_id who) {
    const bool has_waited = has(&it.state->receivers, who);
    require(it.c, has_waited ? SERVED_IN_ORDER : PERMITS_ADD_UP, can_receive(it, who));
    it.state->taken += !has_waited;
    end_wait(&it.state->receivers, who);
    push(&it.c->actors[who].locks, it.decl->id, 0);
}

static void on_unlock(object it, wk_id who) {
    actor_state *const holder = &it.c->actors[who];
    uint32_t place = holder->locks.length - 1;
    while (place < holder->locks.length && holder->locks.at[place].who != it.decl->id) place--;
    if (!require(it.c, PERMITS_ADD_UP, take_out(&holder->locks, place))) return;
    const bool is_several = holder->has_arms || who == WK_ID_WORLD; // all events go by one name
    require(it.c, INNERMOST_FIRST, is_several || place == holder->locks.length);
    pass_permit_on(it);
}

static int64_t oldest_number(object it) {
    return it.state->sent - it.state->values.length;
}

static void free_unneeded(object it) {
    int64_t needed = it.state->sent;
    for (uint32_t i = 0; i < it.state->subscribers.length; i++) {
        needed = MIN(needed, *cursor_of(it, it.state->subscribers.at[i].who));
    }
    while (oldest_number(it) < needed) take_out(&it.state->values, 0);
}

static void take_oldest(object it, int64_t value) {
    list *const values = &it.state->values;
    require(it.c, VALUES_KEEP_ORDER, values->length && values->at[0].value == value);
    take_out(values, 0);
}

static void on_send(object it, const wk_event *event) {
    if (it.decl->kind == WK_OBJECT_SIGNAL || it.decl->kind == WK_OBJECT_WATCH) {
        it.state->values.length = 0;
    }
    require(it.c, SERVED_IN_ORDER, is_next(&it.state->senders, event->who));
    if (!require(it.c, VALUES_KEEP_ORDER, !is_full(it))) return;
    end_wait(&it.state->senders, event->who);
    push(&it.state->values, event->who, event->value);
    it.state->sent++;
}

static void on_drop(object it, const wk_event *event) {
    require(it.c, DROPS_WHEN_FULL,
            (is_full(it) || it.state->senders.length) &&
                event->detail == (it.decl->full == WK_FULL_DROP_OLDEST));
    if (event->detail) take_oldest(it, event->value);
}

static void on_broadcast_received(object it, const wk_event *event) {
    const bool is_watch = it.decl->kind == WK_OBJECT_WATCH;
    const rule which = is_watch ? EACH_CHANGE_ONCE : EACH_MESSAGE_ONCE;
    int64_t *const cursor = cursor_of(it, event->who);
    // Each of the world's events has a reader of its own, under the one name.
    if (event->who == WK_ID_WORLD) *cursor = 0;
    if (!require(it.c, which, can_receive(it, event->who))) return;
    const int64_t number = MAX(*cursor, oldest_number(it));
    const int64_t missed = is_watch ? 0 : number - MAX(*cursor, it.state->cleared);
    require(it.c, which,
            it.state->values.at[number - oldest_number(it)].value == event->value &&
                it.c->actors[event->who].missed == missed);
    it.c->actors[event->who].missed = 0;
    *cursor = number + 1;
}

static void on_receive(object it, const wk_event *event) {
    if (is_broadcast(it)) on_broadcast_received(it, event);
    if (is_channel(it)) {
        require(it.c, SERVED_IN_ORDER, is_next(&it.state->receivers, event->who));
        take_oldest(it, event->value);
    }
    end_wait(&it.state->receivers, event->who);
}

static void follow_object(object it, const wk_event *event) {
    const bool holds_values = is_channel(it) || is_broadcast(it);
    switch (event->kind) {
    case WK_EVENT_WAKER_STORED: on_wait(it, event->who); return;
    case WK_EVENT_WAKER_DROPPED: on_wait_cancelled(it, event->who); return;
    case WK_EVENT_TRANSFERRED: end_wait(&it.state->senders, event->who); return;
    case WK_EVENT_LOCK: on_lock(it, event->who); return;
    case WK_EVENT_UNLOCK: on_unlock(it, event->who); return;
    case WK_EVENT_LAG: it.c->actors[event->who].missed = event->value; return;
    case WK_EVENT_RECV: on_receive(it, event); break;
    case WK_EVENT_SEND:
        if (holds_values) on_send(it, event);
        break;
    case WK_EVENT_DROP:
        if (holds_values) on_drop(it, event);
        break;
    case WK_EVENT_CLEAR:
        it.state->values.length = 0;
        it.state->cleared = it.state->sent;
        break;
    case WK_EVENT_SUBSCRIBE:
        push(&it.state->subscribers, event->who, 0);
        *cursor_of(it, event->who) = it.state->sent;
        break;
    case WK_EVENT_UNSUBSCRIBE: end_wait(&it.state->subscribers, event->who); break;
    default: return;
    }
    if (it.decl->kind == WK_OBJECT_PUBSUB) free_unneeded(it);
    if (holds_values) require(it.c, VALUES_KEEP_ORDER, event->other == it.state->values.length);
}

void wk_objects_follow(checker *c, const wk_event *event) {
    if (role_of(c, event->object) == WK_ROLE_OBJECT) {
        follow_object(object_at(c, wk_index(c->scenario, event->object)), event);
    }
    for (uint32_t i = 0; event->kind == WK_EVENT_SPAWN && i < c->scenario->object_count; i++) {
        const object it = object_at(c, i);
        if (it.decl->kind == WK_OBJECT_WATCH) *cursor_of(it, event->who) = 0;
    }
}

bool wk_task_is_at_objects(const checker *c, wk_id task) {
    for (uint32_t i = 0; i < c->scenario->object_count; i++) {
        const object_state *it = &c->objects[i];
        if (has(&it->senders, task) || has(&it->receivers, task) || has(&it->subscribers, task)) {
            return true;
        }
    }
    return c->actors[task].locks.length;
}

// One that is running may have been woken before its poll, and not have come to that arm yet.
static void require_awake(object it, const list *waiters, bool (*can_be_served)(object, wk_id)) {
    for (uint32_t i = 0; i < waiters->length; i++) {
        const wk_id id = waiters->at[i].who;
        const actor_state *task = &it.c->actors[id];
        if (task->queued || task->is_ailing || has(&it.c->cores[task->core].stack, id)) continue;
        require(it.c, WAITERS_ARE_WOKEN, !can_be_served(it, id));
    }
}

void wk_objects_settle(checker *c) {
    for (uint32_t i = 0; i < c->scenario->object_count; i++) {
        const object it = object_at(c, i);
        require_awake(it, &it.state->senders, can_send);
        require_awake(it, &it.state->receivers, can_receive);
    }
}
