// A scenario's objects, as the core's sync objects and the chip's devices.
#include "sim/run/system.h"

static wk_ring new_ring(uint32_t capacity) {
    return (wk_ring){
        .items = g_new(int32_t, capacity), .item_size = sizeof(int32_t), .capacity = capacity};
}

static void build_object(wk_run *run, wk_object *object, const wk_object_decl *decl) {
    object->id = decl->id;
    object->kind = decl->kind;
    switch (decl->kind) {
    case WK_OBJECT_SIGNAL:
        object->channel = (wk_channel){.ring = new_ring(1), .full = WK_FULL_DROP_OLDEST};
        break;
    case WK_OBJECT_CHANNEL:
        object->channel = (wk_channel){.ring = new_ring(decl->capacity), .full = decl->full};
        break;
    case WK_OBJECT_WATCH:
        object->watch = (wk_watch){.item = g_new(int32_t, 1), .item_size = sizeof(int32_t)};
        break;
    case WK_OBJECT_PUBSUB:
        object->pubsub = (wk_pubsub){.ring = new_ring(decl->capacity),
                                     .full = decl->full,
                                     .next_for = g_new(uint32_t, decl->capacity)};
        run->has_pubsub = true;
        break;
    case WK_OBJECT_MUTEX:
    case WK_OBJECT_SEMAPHORE:
        object->semaphore = (wk_semaphore)WK_SEMAPHORE((int32_t)decl->permits);
        break;
    case WK_OBJECT_VAR:
        object->var.value = decl->value;
        object->var.per_task = decl->per_task;
        break;
    case WK_OBJECT_PIN: object->pin.level = decl->value; break;
    case WK_OBJECT_DMA:
        wk_dma_init(&object->dma, run->chip, decl->core, decl->tier, decl->per_byte);
        object->dma.line.tag = decl->id;
        break;
    case WK_OBJECT_WATCHDOG: // begins at boot
    case WK_OBJECT_RESOURCE: break;
    }
}

// For each object: none, or one slot for each member of the largest pool that takes it.
static uint32_t *count_slots(const wk_scenario *scenario) {
    uint32_t *const slots = g_new0(uint32_t, scenario->object_count + 1);
    for (uint32_t i = 0; i < scenario->object_count; i++) {
        slots[i] = scenario->objects[i].kind == WK_OBJECT_RESOURCE;
    }
    for (uint32_t i = 0; i < scenario->group_count; i++) {
        const wk_group_decl *group = &scenario->groups[i];
        for (uint32_t r = 0; r < group->resource_count; r++) {
            const uint32_t object = group->resources[r];
            if (scenario->objects[object].use == WK_USE_SHARED) continue;
            slots[object] = MAX(slots[object], group->max);
        }
    }
    return slots;
}

static void build_resources(wk_run *run) {
    const wk_scenario *scenario = run->scenario;
    g_autofree uint32_t *slots = count_slots(scenario);
    size_t total = 0;
    for (uint32_t i = 0; i < scenario->object_count; i++) total += slots[i];
    run->resources = g_new(wk_resource, total);
    run->resource_ids = g_new(wk_id, total);

    size_t next = 0;
    for (uint32_t i = 0; i < scenario->object_count; i++) {
        const wk_object_decl *decl = &scenario->objects[i];
        if (slots[i]) run->objects[i].resource = &run->resources[next];
        for (uint32_t member = 0; member < slots[i]; member++, next++) {
            run->resource_ids[next] = decl->id;
            run->resources[next] = (wk_resource){.use = decl->use,
                                                 .local = decl->local,
                                                 .provided = decl->provided,
                                                 .members = (uint16_t)(member ? 1 : slots[i])};
        }
    }
}

void wk_objects_build(wk_run *run) {
    const wk_scenario *scenario = run->scenario;
    run->objects = g_new0(wk_object, scenario->object_count);
    for (uint32_t i = 0; i < scenario->object_count; i++) {
        build_object(run, &run->objects[i], &scenario->objects[i]);
    }
    build_resources(run);
}

void wk_objects_boot(wk_run *run) {
    for (uint32_t i = 0; i < run->scenario->object_count; i++) {
        const wk_object_decl *decl = &run->scenario->objects[i];
        if (decl->kind != WK_OBJECT_WATCHDOG) continue;
        wk_watchdog_start(&run->objects[i].watchdog, decl->timeout);
    }
}

static void free_object(wk_object *object) {
    switch (object->kind) {
    case WK_OBJECT_SIGNAL:
    case WK_OBJECT_CHANNEL: g_free(object->channel.ring.items); break;
    case WK_OBJECT_WATCH: g_free(object->watch.item); break;
    case WK_OBJECT_PUBSUB:
        g_free(object->pubsub.ring.items);
        g_free(object->pubsub.next_for);
        break;
    default: break;
    }
}

void wk_objects_free(wk_run *run) {
    for (uint32_t i = 0; i < run->scenario->object_count; i++) free_object(&run->objects[i]);
    g_free(run->objects);
    g_free(run->resources);
    g_free(run->resource_ids);
}
