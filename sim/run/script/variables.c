// Reading and writing vars and pins. Each single access is atomic, as that of a word is on a chip.
#include "sim/run/script/steps.h"

static int32_t *storage_of(wk_actor *actor, wk_object *object) {
    return object->var.per_task ? &wk_local_of(actor, object->id)->value : &object->var.value;
}

int32_t wk_evaluate(wk_actor *actor, wk_value value) {
    if (!value.variable) {
        return (int32_t)wk_draw_number(actor,
                                       (wk_range){(uint64_t)value.least, (uint64_t)value.most});
    }
    wk_object *const object = wk_object_named(actor->run, value.variable);
    if (object->kind == WK_OBJECT_PIN) return wk_pin_get(object->pin);
    const wk_key key = wk_port_lock();
    const int32_t result = *storage_of(actor, object);
    wk_port_unlock(key);
    return result;
}

bool wk_holds(wk_actor *actor, const wk_condition *condition) {
    const int32_t left = wk_evaluate(actor, condition->left);
    return wk_compare(left, condition->comparison, wk_evaluate(actor, condition->right));
}

void wk_write(wk_actor *actor, wk_id variable, int32_t value) {
    wk_object *const object = wk_object_named(actor->run, variable);
    if (object->kind == WK_OBJECT_PIN) {
        wk_pin_set(object->pin, value != 0);
        return;
    }
    const wk_key key = wk_port_lock();
    *storage_of(actor, object) = value;
    object->var.writes++;
    object->last_user = actor->id;
    wk_emit(wk_this_scene(),
            (wk_event){.kind = WK_EVENT_SET, .who = actor->id, .object = variable, .value = value});
    wk_port_unlock(key);
}

wk_flow wk_step_set(wk_level *level, const wk_step *step) {
    wk_write(level->actor, step->target, wk_evaluate(level->actor, step->value));
    return WK_FLOW_NEXT;
}

wk_flow wk_step_add(wk_level *level, const wk_step *step) {
    wk_actor *const actor = level->actor;
    wk_object *const object = wk_object_named(actor->run, step->target);
    const wk_time takes = wk_draw_time(actor, step->time);

    const wk_key key = wk_port_lock();
    const uint64_t writes_seen = object->var.writes;
    // It wraps round, as a chip's addition does.
    const uint32_t sum =
        (uint32_t)*storage_of(actor, object) + (uint32_t)wk_evaluate(actor, step->value);
    if (takes) {
        wk_port_unlock(key);
        wk_work(takes);
        (void)wk_port_lock();
    }
    const bool overwrites = object->var.writes != writes_seen && !object->var.per_task;
    const wk_id victim = object->last_user;
    wk_write(actor, step->target, (int32_t)sum);
    if (overwrites) {
        wk_emit_finding(wk_this_scene(), WK_FINDING_RACE,
                        (wk_event){.who = actor->id, .object = step->target, .other = victim});
    }
    wk_port_unlock(key);
    return WK_FLOW_NEXT;
}
