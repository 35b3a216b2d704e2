// A scenario's objects, as the core's sync objects and the chip's devices.
#include "sim/run/system.h"
#include "sim/scenario/boot.h"

static wk_ring new_ring(wk_object *object, uint32_t capacity, uint32_t words_a_place) {
    object->items = g_new(int32_t, (size_t)capacity *words_a_place);
    return (wk_ring){.items = object->items, .item_size = sizeof(int32_t), .capacity = capacity};
}

static void build_sync_object(wk_object *object, const wk_object_decl *decl) {
    switch (decl->kind) {
    case WK_OBJECT_SIGNAL:
        *object->channel =
            (wk_channel){.ring = new_ring(object, 1, 1), .full = WK_FULL_DROP_OLDEST};
        break;
    case WK_OBJECT_CHANNEL:
        *object->channel =
            (wk_channel){.ring = new_ring(object, decl->capacity, 1), .full = decl->full};
        break;
    case WK_OBJECT_WATCH:
        *object->watch =
            (wk_watch){.item = new_ring(object, 1, 1).items, .item_size = sizeof(int32_t)};
        break;
    case WK_OBJECT_PUBSUB:
        *object->pubsub =
            (wk_pubsub){.ring = new_ring(object, decl->capacity, 2), .full = decl->full};
        object->pubsub->next_for = (uint32_t *)object->items + decl->capacity;
        break;
    case WK_OBJECT_MUTEX:
    case WK_OBJECT_SEMAPHORE:
        *object->semaphore = (wk_semaphore)WK_SEMAPHORE((int32_t)decl->permits);
        break;
    default: break;
    }
}

// A watchdog begins at boot.
static void build_device(wk_run *run, wk_object *object, const wk_object_decl *decl) {
    wk_line *const line =
        decl->irq ? run->handlers[wk_index(run->scenario, decl->irq)].line : nullptr;
    switch (decl->kind) {
    case WK_OBJECT_PIN:
        *object->pin = (wk_pin){.level = decl->value, .line = line, .edge = decl->edge};
        break;
    case WK_OBJECT_DMA:
        wk_dma_init(object->dma, run->chip, decl->core, decl->tier, decl->per_byte);
        object->dma->line.tag = decl->id;
        break;
    case WK_OBJECT_UART:
        object->items = g_malloc(wk_uart_room(decl->capacity));
        object->item_size = 1;
        wk_uart_init(object->uart, decl->baud, decl->capacity, object->items);
        object->uart->line = line;
        break;
    default: break;
    }
}

static void build_object(wk_run *run, wk_object *object, const wk_object_decl *decl) {
    const wk_declaration *owner = wk_tie_of(run, decl->id)->owner;
    object->id = decl->id;
    object->kind = decl->kind;
    object->item_size = owner ? wk_item_size_of(owner) : sizeof(int32_t);
    run->has_pubsub |= decl->kind == WK_OBJECT_PUBSUB;
    if (decl->kind == WK_OBJECT_VAR) {
        object->var.value = decl->value;
        object->var.per_task = decl->per_task;
        return;
    }
    object->storage = wk_room_for(run, decl->id, &object->own);
    if (!owner) build_sync_object(object, decl);
    build_device(run, object, decl);
}

static void build_resources(wk_run *run) {
    const wk_scenario *scenario = run->scenario;
    g_autofree uint32_t *slots = wk_scenario_count_slots(scenario);
    size_t total = 0;
    for (uint32_t i = 0; i < scenario->object_count; i++) total += slots[i];
    run->resource_count = total;
    run->resources = g_new(wk_resource, total);
    run->resource_ids = g_new(wk_id, total);

    size_t next = 0;
    for (uint32_t i = 0; i < scenario->object_count; i++) {
        const wk_object_decl *decl = &scenario->objects[i];
        if (!slots[i] || wk_tie_of(run, decl->id)->owner) continue;
        wk_resource *const first = wk_room_for(run, decl->id, &run->resources[next]);
        run->objects[i].resource = first;
        for (uint32_t member = 0; member < slots[i]; member++, next++) {
            run->resource_ids[next] = decl->id;
            first[member] = (wk_resource){.use = decl->use,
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
        wk_watchdog_start(run->objects[i].watchdog, decl->timeout);
    }
}

void wk_objects_free(wk_run *run) {
    for (uint32_t i = 0; i < run->scenario->object_count; i++) g_free(run->objects[i].items);
    g_free(run->objects);
    g_free(run->resources);
    g_free(run->resource_ids);
}
