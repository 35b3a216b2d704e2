// The steps that use sync objects.
#include "sim/run/script/steps.h"

enum { BEGIN, AT_THE_OBJECT, IN_BODY, IN_ELSE };

static wk_object *target_of(const wk_level *level, const wk_step *step) {
    return wk_object_named(level->actor->run, step->target);
}

static wk_flow run_else(wk_level *level, const wk_step *step) {
    level->phase = IN_ELSE;
    return wk_run_block(level, step->otherwise);
}

// With no frame, it only tries.
static wk_poll poll_send(wk_frame *frame, wk_object *object, const int32_t *value) {
    if (object->kind == WK_OBJECT_UART)
        return wk_uart_poll_send(frame, object->uart, (uint8_t)*value);
    if (object->kind == WK_OBJECT_WATCH) {
        wk_watch_send(object->watch, value);
        return WK_READY;
    }
    if (object->kind == WK_OBJECT_PUBSUB) {
        return wk_pubsub_poll_send(frame, object->pubsub, WK_ITEM(value));
    }
    return wk_channel_poll_send(frame, object->channel, WK_ITEM(value));
}

static void post(wk_object *object, const int32_t *value) {
    if (object->kind == WK_OBJECT_WATCH) {
        wk_watch_send(object->watch, value);
    } else if (object->kind == WK_OBJECT_PUBSUB) {
        wk_pubsub_post(object->pubsub, value);
    } else if (object->kind != WK_OBJECT_UART) {
        wk_channel_post(object->channel, value);
    } else if (poll_send(nullptr, object, value) == WK_PENDING) {
        wk_port_trace(WK_TRACE_DROP, object->uart, &(uint8_t){(uint8_t)*value},
                      wk_channel_length(&object->uart->received));
    }
}

// The world is at the far end of the wire.
static wk_flow feed_uart(const wk_level *level, const wk_step *step, wk_uart *uart) {
    if (!step->into) wk_uart_feed(uart, (uint8_t)level->value);
    for (const char *at = wk_name(level->actor->run->scenario, step->into); *at; at++) {
        wk_uart_feed(uart, (uint8_t)*at);
    }
    return WK_FLOW_NEXT;
}

wk_flow wk_step_send(wk_level *level, const wk_step *step) {
    if (level->phase == IN_ELSE) return run_else(level, step);
    wk_actor *const actor = level->actor;
    wk_object *const object = target_of(level, step);
    if (level->phase == BEGIN) level->value = wk_evaluate(actor, step->value);
    level->phase = AT_THE_OBJECT;

    if (object->kind == WK_OBJECT_UART && actor->id == WK_ID_WORLD) {
        return feed_uart(level, step, object->uart);
    }
    if (step->has_else) {
        if (poll_send(nullptr, object, &level->value) == WK_READY) return WK_FLOW_NEXT;
        return run_else(level, step);
    }
    // The world waits only for room in the mailbox.
    if (actor->may_wait && actor->id != WK_ID_WORLD) {
        return wk_flow_of(poll_send(&level->frame, object, &level->value));
    }
    post(object, &level->value);
    return WK_FLOW_NEXT;
}

// With no frame, it only tries.
static wk_poll poll_recv(wk_frame *frame, wk_level *level, const wk_step *step) {
    wk_object *const object = target_of(level, step);
    int32_t *const value = &level->value;
    switch (object->kind) {
    case WK_OBJECT_WATCH:
        return wk_watch_poll_recv(frame, object->watch,
                                  &wk_local_of(level->actor, step->target)->reader, WK_ITEM(value));
    case WK_OBJECT_PUBSUB:
        return wk_pubsub_poll_recv(frame, &wk_local_of(level->actor, step->target)->subscriber,
                                   WK_ITEM(value));
    case WK_OBJECT_PIN:
        *value = wk_pin_get(object->pin);
        return wk_pin_poll_wait(frame, object->pin, step->until);
    case WK_OBJECT_UART: {
        uint8_t byte = 0;
        const wk_poll result = wk_uart_poll_recv(frame, object->uart, &byte);
        *value = byte;
        return result;
    }
    default: return wk_channel_poll_recv(frame, object->channel, WK_ITEM(value));
    }
}

wk_flow wk_step_recv(wk_level *level, const wk_step *step) {
    if (level->phase == IN_ELSE) return run_else(level, step);
    wk_frame *const frame = step->has_else || step->forget_waker ? nullptr : &level->frame;
    if (poll_recv(frame, level, step) == WK_PENDING) {
        return step->has_else ? run_else(level, step) : WK_FLOW_WAIT;
    }
    if (step->into) wk_write(level->actor, step->into, level->value);
    return WK_FLOW_NEXT;
}

wk_flow wk_step_clear(wk_level *level, const wk_step *step) {
    wk_object *const object = target_of(level, step);
    if (object->kind == WK_OBJECT_WATCH) {
        wk_watch_clear(object->watch);
    } else if (object->kind == WK_OBJECT_PUBSUB) {
        wk_pubsub_clear(object->pubsub);
    } else {
        wk_channel_clear(object->channel);
    }
    return WK_FLOW_NEXT;
}

wk_flow wk_step_lock(wk_level *level, const wk_step *step) {
    if (level->phase == IN_ELSE) return run_else(level, step);
    if (level->phase != IN_BODY) {
        wk_semaphore *const semaphore = target_of(level, step)->semaphore;
        level->permit = (wk_permit){};
        if (step->has_else) {
            if (!wk_semaphore_try_acquire(&level->frame, semaphore, &level->permit)) {
                return run_else(level, step);
            }
        } else if (wk_semaphore_poll_acquire(&level->frame, semaphore, &level->permit) !=
                   WK_READY) {
            return WK_FLOW_WAIT;
        }
        level->phase = IN_BODY;
    }
    const wk_flow flow = wk_run_block(level, step->body);
    if (flow != WK_FLOW_WAIT) wk_permit_release(&level->permit);
    return flow;
}
