// From the trace hook's pointers to events with names: one small function for each kind of call.
#include "sim/run/hooks.h"
#include "sim/run/stream.h"

// Each is inlined into one function for every kind that it serves, so `kind` is a constant.
#define TRACER(name)                                                                               \
    WK_INLINE void name(void *context, [[maybe_unused]] int kind,                                  \
                        [[maybe_unused]] const void *subject, [[maybe_unused]] const void *object, \
                        [[maybe_unused]] uint64_t value)

#define EVENT_OF(hook, tracer, event) [WK_TRACE_##hook] = (event),
static const uint8_t events[WK_TRACE_KIND_COUNT] = {WK_HOOKS(EVENT_OF)};

static wk_id acting(const wk_scene *scene) {
    return scene->actors[scene->depth];
}

// The run's own things are found by their place in its arrays, and the firmware's by a search.
static wk_id name_in_firmware(const wk_run *run, const void *address) {
    return run->options.firmware ? wk_firmware_name_at(run->options.firmware, address) : WK_ID_NONE;
}

// Gives null for a node or a task of the firmware.
static inline wk_actor *own_actor_of(const wk_run *run, const wk_task *task) {
    const bool is_own = (uintptr_t)task - (uintptr_t)run->tasks < run->task_bytes;
    return is_own ? &WK_CONTAINER_OF(task, wk_run_task, own.task)->actor : nullptr;
}

static wk_actor *search_for_actor(const wk_scene *scene, const wk_task *task) {
    const wk_run *run = scene->run;
    if (WK_RARELY(run->options.firmware)) {
        const wk_id id = name_in_firmware(run, task);
        if (id) return &wk_task_named(run, id)->actor;
    }
    const size_t place = (uintptr_t)task - (uintptr_t)run->graph.nodes;
    if (place < run->scenario->node_count * sizeof(wk_node)) {
        return &wk_task_of_node(run, WK_CONTAINER_OF(task, wk_node, hooked.task))->actor;
    }
    return &WK_CONTAINER_OF(task, wk_run_task, own.task)->actor;
}

static inline wk_actor *actor_of(const wk_scene *scene, const wk_task *task) {
    wk_actor *const own = own_actor_of(scene->run, task);
    return WK_RARELY(!own) ? search_for_actor(scene, task) : own;
}

static void require_a_name(const wk_run *run, const wk_task *task) {
    WK_REQUIRE(wk_place_in(run->tasks, sizeof *run->tasks, task) < run->scenario->task_count ||
                   wk_place_in(run->graph.nodes, sizeof(wk_node), task) <
                       run->scenario->node_count ||
                   name_in_firmware(run, task),
               "a task needs a WK_NAME_TASK before it is spawned");
}

// Any address inside an object names it. null for one with no name, which stays out of the trace.
static inline wk_object *object_at(const wk_scene *scene, const void *address) {
    const wk_run *run = scene->run;
    const size_t place = wk_place_in(run->objects, sizeof(wk_object), address);
    if (!WK_RARELY(place >= run->scenario->object_count)) return &run->objects[place];
    const wk_id id = name_in_firmware(run, address);
    return run->scenario->symbols[id].role == WK_ROLE_OBJECT ? wk_object_named(run, id) : nullptr;
}

static bool is_mailbox(const wk_scene *scene, const void *address) {
    return address == &scene->run->graph.supervisor->mailbox;
}

static wk_id object_id(const wk_scene *scene, const void *address) {
    if (is_mailbox(scene, address)) return WK_ID_MAILBOX;
    const wk_object *object = object_at(scene, address);
    return object ? object->id : WK_ID_NONE;
}

static wk_id resource_id(const wk_run *run, const wk_resource *resource) {
    const size_t place = wk_place_in(run->resources, sizeof *resource, resource);
    return place < run->resource_count ? run->resource_ids[place] : name_in_firmware(run, resource);
}

static wk_id line_id(const wk_line *line) {
    if (line->kind == WK_LINE_ALARM) return WK_ID_ALARM;
    return line->kind == WK_LINE_DOORBELL ? WK_ID_DOORBELL : line->tag;
}

// The world is made of tasks too, but only what they do is part of the story.
WK_INLINE void emit_of_task(const wk_scene *scene, wk_event event) {
    if (event.who != WK_ID_WORLD) wk_emit(scene, event);
}

// Tasks

TRACER(on_spawn) {
    wk_scene *const scene = context;
    const wk_executor *executor = object;
    if (WK_RARELY(scene->run->options.firmware) && executor != wk_chip_world(scene->run->chip)) {
        require_a_name(scene->run, subject);
    }
    wk_actor *const actor = actor_of(scene, subject);
    scene->last_queued = actor->id;
    if (kind == WK_TRACE_SPAWN) actor->took_waker = false;
    emit_of_task(scene, (wk_event){.kind = events[kind],
                                   .who = scene->last_queued,
                                   .object = executor->line->tag,
                                   .other = acting(scene)});
}

TRACER(on_wake) {
    wk_scene *const scene = context;
    const bool by_timer = scene->timer_wakes || acting(scene) == WK_ID_ALARM;
    scene->timer_wakes = false;
    scene->last_queued = actor_of(scene, subject)->id;
    emit_of_task(scene, (wk_event){.kind = WK_EVENT_WAKE,
                                   .who = scene->last_queued,
                                   .other = by_timer ? WK_ID_TIMER : acting(scene),
                                   .detail = (uint8_t)value});
}

TRACER(on_overdue) {
    ((wk_scene *)context)->timer_wakes = true;
}

TRACER(on_poll) {
    wk_scene *const scene = context;
    const wk_task *task = subject;
    wk_actor *const actor = actor_of(scene, task);
    actor->suspension = (wk_suspension){};
    actor->preempted = scene->polled;
    scene->polled = actor;
    scene->actors[++scene->depth] = actor->id;
    if (actor->id == WK_ID_WORLD) return;
    if (kind == WK_TRACE_CANCEL) {
        wk_emit(scene, (wk_event){.kind = WK_EVENT_CANCEL, .who = actor->id});
        return;
    }
    wk_emit(
        scene,
        (wk_event){.kind = WK_EVENT_POLL, .who = actor->id, .object = task->executor->line->tag});
    wk_count_spin(&scene->run->polls, actor->id);
}

TRACER(on_pending) {
    wk_scene *const scene = context;
    const wk_actor *actor = scene->polled;
    scene->polled = actor->preempted;
    const wk_suspension *suspension = &actor->suspension;
    const wk_id otherwise = actor->took_waker ? WK_ID_WAKER : WK_ID_NOTHING;
    emit_of_task(scene, (wk_event){.kind = WK_EVENT_PENDING,
                                   .who = scene->actors[scene->depth--],
                                   .object = suspension->on ? suspension->on : otherwise,
                                   .value = suspension->also_on,
                                   .other = suspension->step});
}

TRACER(on_exit_or_cancelled) {
    wk_scene *const scene = context;
    const wk_id who = scene->actors[scene->depth--];
    scene->polled = scene->polled->preempted;
    if (kind == WK_TRACE_EXIT) emit_of_task(scene, (wk_event){.kind = WK_EVENT_EXIT, .who = who});
}

// Waiting

static inline void note_wait(const wk_scene *scene, wk_id on) {
    wk_suspension *const suspension = &scene->polled->suspension;
    if (!on) on = WK_ID_WAKER;
    if (!suspension->on) suspension->on = on;
    if (!suspension->also_on && on != suspension->on) suspension->also_on = on;
}

TRACER(on_waker_taken) {
    const wk_scene *scene = context;
    const wk_run *run = scene->run;
    wk_actor *const actor = actor_of(scene, subject);
    const uint32_t supervisor = run->scenario->supervisor;
    const bool awaits_request = supervisor != WK_NO_INDEX &&
                                actor == &run->tasks[supervisor].actor &&
                                !run->graph.supervisor->wave.kind;
    actor->took_waker = true;
    if (actor == scene->polled) note_wait(scene, awaits_request ? WK_ID_MAILBOX : WK_ID_WAKER);
}

TRACER(on_waiting) {
    wk_id on = kind == WK_TRACE_YIELD ? WK_ID_YIELD : WK_ID_PARK;
    if (kind == WK_TRACE_STILL_WAITING) on = object ? object_id(context, object) : WK_ID_TIMER;
    note_wait(context, on);
}

TRACER(on_waker) {
    const wk_id id = object_id(context, object);
    if (kind == WK_TRACE_WAKER_STORED) note_wait(context, id);
    if (!id) return;
    emit_of_task(context, (wk_event){.kind = events[kind], .who = acting(context), .object = id});
}

TRACER(on_timer) {
    if (kind == WK_TRACE_TIMER_ARMED) note_wait(context, WK_ID_TIMER);
    emit_of_task(context, (wk_event){.kind = events[kind],
                                     .who = acting(context),
                                     .value = (int64_t)MIN(value, (uint64_t)INT64_MAX)});
}

TRACER(on_job) {
    const wk_ticker *ticker = subject;
    const wk_id who = acting(context);
    const wk_time response = wk_port_now() - ticker->last_tick;
    wk_emit(context, (wk_event){.kind = WK_EVENT_JOB, .who = who, .value = (int64_t)response});
    if (response <= ticker->deadline) return;
    wk_emit(context, (wk_event){.kind = WK_EVENT_FINDING,
                                .detail = WK_FINDING_DEADLINE_MISS,
                                .who = who,
                                .value = (int64_t)(response - ticker->deadline)});
}

// Objects

TRACER(on_act) {
    wk_emit(context, (wk_event){.kind = events[kind], .who = acting(context)});
}

TRACER(on_object) {
    wk_object *const target = object_at(context, subject);
    if (!target) return;
    if (kind == WK_TRACE_FEED) target->last_user = acting(context);
    wk_emit(context, (wk_event){.kind = events[kind],
                                .who = acting(context),
                                .object = target->id,
                                .value = (int64_t)value});
}

static void emit_request(const wk_scene *scene, int kind, const wk_request *request) {
    wk_emit(scene, (wk_event){.kind = kind == WK_TRACE_SEND ? WK_EVENT_REQUEST : WK_EVENT_OPERATION,
                              .who = acting(scene),
                              .object = wk_id_of_node(scene->run, request->node),
                              .detail = (uint8_t)request->operation});
}

// A larger item may hold addresses, which would differ from run to run.
static inline int64_t value_of(const void *item, uint32_t size) {
    int32_t word = 0;
    uint16_t half = 0;
    if (size == sizeof word) return *(const int32_t *)memcpy(&word, item, sizeof word);
    if (size == sizeof half) return *(const uint16_t *)memcpy(&half, item, sizeof half);
    return size == 1 ? *(const uint8_t *)item : 0;
}

TRACER(on_message) {
    const bool mailbox = is_mailbox(context, subject);
    const bool oldest = kind == WK_TRACE_DROP_OLDEST;
    const wk_object *queue = mailbox ? nullptr : object_at(context, subject);
    if (mailbox && kind != WK_TRACE_DROP) {
        emit_request(context, kind, object);
    } else if (mailbox || (queue && (!oldest || queue->kind != WK_OBJECT_SIGNAL))) {
        wk_emit(context, (wk_event){.kind = events[kind],
                                    .who = acting(context),
                                    .object = mailbox ? WK_ID_MAILBOX : queue->id,
                                    .value = mailbox ? 0 : value_of(object, queue->item_size),
                                    .other = (uint32_t)value,
                                    .detail = oldest});
    }
}

TRACER(on_subscription) {
    const wk_scene *scene = context;
    if (!object_id(scene, subject)) return;
    wk_emit(context, (wk_event){.kind = events[kind],
                                .who = scene->subscriber ? scene->subscriber : acting(scene),
                                .object = object_id(context, subject),
                                .other = (uint32_t)value});
}

TRACER(on_bite) {
    const wk_object *dog = object_at(context, subject);
    WK_REQUIRE(dog, "a watchdog with no WK_NAME has expired");
    wk_end_with(context, WK_FINDING_WATCHDOG_RESET,
                (wk_event){.who = dog->id,
                           .other = dog->last_user,
                           .value = (int64_t)dog->watchdog->timeout});
}

// The supervisor

TRACER(on_resource) {
    const wk_scene *scene = context;
    const wk_resource *slot = subject;
    wk_event event = {.kind = events[kind],
                      .who = acting(scene),
                      .object = resource_id(scene->run, slot),
                      .detail = (uint8_t)value};
    if (!event.object) return;
    event.other = (uint32_t)(slot - wk_object_named(scene->run, event.object)->resource);
    wk_emit(scene, event);
}

TRACER(on_node) {
    const wk_scene *scene = context;
    wk_emit(scene, (wk_event){.kind = events[kind], .who = wk_id_of_node(scene->run, subject)});
}

TRACER(on_fault) {
    const wk_scene *scene = context;
    const wk_fault *fault = object;
    wk_emit(scene, (wk_event){.kind = events[kind],
                              .who = wk_id_of_node(scene->run, fault->node),
                              .object = wk_id_of_node(scene->run, fault->dep),
                              .other = resource_id(scene->run, fault->resource),
                              .detail = (uint8_t)fault->kind});
}

TRACER(on_marks) {
    const wk_scene *scene = context;
    const wk_node_status *status = object;
    wk_emit(scene, (wk_event){.kind = WK_EVENT_MARKS,
                              .who = wk_id_of_node(scene->run, subject),
                              .detail = status->disabled,
                              .other = status->held});
}

TRACER(on_inject) {
    const wk_scene *scene = context;
    wk_emit(scene, (wk_event){.kind = WK_EVENT_INJECT,
                              .who = acting(scene),
                              .object = wk_id_of_node(scene->run, subject),
                              .detail = (uint8_t)value});
}

// The chip

TRACER(on_pend) {
    const wk_id by = acting(context);
    wk_emit(context, (wk_event){.kind = WK_EVENT_PEND,
                                .who = line_id(subject),
                                .other = by,
                                .detail = (uint8_t)value});
}

TRACER(on_pend_lost) {
    const wk_scene *scene = context;
    wk_emit_finding(
        scene, WK_FINDING_LOST_WAKE,
        (wk_event){.who = scene->last_queued, .object = line_id(subject), .other = acting(scene)});
}

TRACER(on_irq_enter) {
    wk_scene *const scene = context;
    const wk_line *line = subject;
    const wk_id who = scene->actors[++scene->depth] = line_id(line);
    wk_emit(scene, (wk_event){.kind = WK_EVENT_IRQ_ENTER, .who = who});
    // Handlers that raise each other spin with no poll and no loop.
    if (line->kind == WK_LINE_HANDLER) wk_count_spin(&scene->run->polls, who);
}

TRACER(on_irq_exit) {
    wk_scene *const scene = context;
    wk_emit(scene, (wk_event){.kind = WK_EVENT_IRQ_EXIT, .who = scene->actors[scene->depth--]});
}

TRACER(on_core) {
    const wk_scene *scene = context;
    wk_emit(scene, (wk_event){.kind = events[kind], .who = (wk_id)WK_ID_CORE0 + scene->core});
}

#define SPECIALISE(hook, tracer, event)                                                     \
    static void trace_##hook(void *context, [[maybe_unused]] int kind, const void *subject, \
                             const void *object, uint64_t value) {                          \
        tracer(context, WK_TRACE_##hook, subject, object, value);                           \
    }
WK_HOOKS(SPECIALISE)

#define TRACER_OF(hook, tracer, event) [WK_TRACE_##hook] = trace_##hook,
wk_tracer *const wk_tracers[WK_TRACE_KIND_COUNT] = {WK_HOOKS(TRACER_OF)};
