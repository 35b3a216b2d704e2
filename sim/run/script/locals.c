// What each actor keeps for itself: its copy of a per_task var, and its place in a watch or pubsub.
#include "sim/run/script/steps.h"

wk_local *wk_local_of(wk_actor *actor, wk_id object) {
    // Under the lock, since a tier may not interrupt the allocator.
    const wk_key key = wk_port_lock();
    if (!actor->locals) actor->locals = g_hash_table_new_full(nullptr, nullptr, nullptr, g_free);
    wk_local *local = g_hash_table_lookup(actor->locals, GUINT_TO_POINTER(object));
    if (!local) {
        const wk_scenario *scenario = actor->run->scenario;
        local = g_new(wk_local, 1);
        *local = (wk_local){.value = scenario->objects[wk_index(scenario, object)].value};
        g_hash_table_insert(actor->locals, GUINT_TO_POINTER(object), local);
    }
    wk_port_unlock(key);
    return local;
}

static void subscribe(wk_actor *actor, wk_frame *holder, wk_block block) {
    for (uint32_t i = 0; i < block.count; i++) {
        const wk_step *step = &block.steps[i];
        subscribe(actor, holder, step->body);
        subscribe(actor, holder, step->otherwise);
        for (uint32_t arm = 0; arm < step->arm_count; arm++)
            subscribe(actor, holder, step->arms[arm]);
        if (step->verb != WK_STEP_RECV) continue;
        wk_object *const object = wk_object_named(actor->run, step->target);
        if (object->kind != WK_OBJECT_PUBSUB) continue;
        wk_subscriber *const subscriber = &wk_local_of(actor, step->target)->subscriber;
        if (!subscriber->pubsub) wk_subscribe(holder, subscriber, object->pubsub);
    }
}

void wk_actor_begin(wk_actor *actor, wk_frame *holder, wk_block body, wk_block cleanup) {
    const wk_key key = wk_port_lock();
    if (actor->locals) g_hash_table_remove_all(actor->locals);
    if (actor->run->has_pubsub) {
        wk_this_scene()->subscriber = actor->id;
        subscribe(actor, holder, body);
        subscribe(actor, holder, cleanup);
        wk_this_scene()->subscriber = WK_ID_NONE;
    }
    wk_port_unlock(key);
}

void wk_actor_free(wk_actor *actor) {
    if (actor->line) g_string_free(actor->line, true);
    if (actor->locals) g_hash_table_destroy(actor->locals);
}
