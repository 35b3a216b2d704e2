// The outside world, as tasks on the chip's world executor: one for the timetable of boots and
// starts, one for each entry of `events`, one for each handler with a schedule, and one for the
// user. A firmware adds one for its wk_boot, and one for each of its devices.
#include "sim/run/stream.h"
#include "sim/scenario/boot.h"

typedef wk_timetable_entry entry;

struct follow_schedule {
    wk_frame frame;
    wk_run_task *agent;
    const wk_schedule *schedule;
    wk_block body;
    wk_line *line; // to raise, if there is no body
    wk_time due;
    uint64_t left;
};

struct keep_timetable {
    wk_frame frame;
    wk_run *run;
};

struct serve_user {
    wk_frame frame;
    wk_run_task *agent;
    GQueue *acts;
};

typedef struct {
    wk_run_task task;
    union {
        wk_frame frame;
        struct follow_schedule schedule;
        struct keep_timetable timetable;
        struct serve_user user;
    };
    wk_poll_fn *poll;
} agent;

struct wk_outside {
    GArray *timetable;
    uint32_t next_entry;
    GQueue acts;
    wk_ranking ranking;
    uint32_t agent_count;
    agent agents[];
};

static const entry *next_entry(const struct wk_outside *outside) {
    if (outside->next_entry == outside->timetable->len) return nullptr;
    return &g_array_index(outside->timetable, entry, outside->next_entry);
}

static void carry_out_entries(wk_run *run, wk_time until) {
    for (const entry *due; (due = next_entry(run->outside)) && due->time <= until;) {
        run->outside->next_entry++;
        if (due->is_task) {
            wk_run_task *const task = &run->tasks[due->index];
            const bool firmware_spawns_it = wk_tie_of(run, task->actor.id)->owner;
            if (!firmware_spawns_it) wk_spawn_task(task);
            continue;
        }
        wk_board_executor *const executor = run->executors[due->index].in_use;
        wk_emit(wk_this_scene(),
                (wk_event){.kind = WK_EVENT_BOOT, .who = executor->on_chip.line.tag});
        wk_slot_fill(&executor->slot, &executor->on_chip.executor);
    }
}

static WK_ASYNC(keep_timetable, self) {
    while (next_entry(self->run->outside)) {
        WK_AWAIT(wk_sleep_until(next_entry(self->run->outside)->time));
        carry_out_entries(self->run, wk_now());
    }
}
WK_END

static WK_ASYNC(follow_schedule, self) {
    self->due = wk_draw_time(&self->agent->actor, self->schedule->first);
    self->left = wk_draw_number(&self->agent->actor, self->schedule->times);
    for (; self->left; self->left--) {
        WK_AWAIT(wk_sleep_until(self->due));
        if (!wk_count_pass(&self->agent->actor)) break;
        if (self->line) wk_line_raise(self->line);
        WK_AWAIT(wk_poll_script(WK_HERE, &self->agent->root, &self->agent->actor, self->body));
        self->due =
            wk_time_add(self->due, wk_draw_time(&self->agent->actor, self->schedule->period));
    }
}
WK_END

static wk_poll poll_first_act(wk_frame *frame, struct serve_user *self) {
    const wk_step *act = g_queue_peek_head(self->acts);
    if (!act) return WK_PENDING;
    return wk_poll_script(frame, &self->agent->root, &self->agent->actor, (wk_block){act, 1});
}

static WK_ASYNC(serve_user, self) {
    for (;;) {
        WK_AWAIT(poll_first_act(WK_HERE, self));
        g_free(g_queue_pop_head(self->acts));
    }
}
WK_END

// Agents share a name, so each has its luck from `salt` as well.
static agent *add_agent(wk_run *run, wk_poll_fn *poll, wk_id luck_of, uint32_t salt) {
    agent *const added = &run->outside->agents[run->outside->agent_count++];
    wk_actor *const actor = &added->task.actor;
    *actor = wk_actor_for(run, luck_of);
    actor->luck.salt = salt;
    actor->luck.has_salt = true;
    actor->id = WK_ID_WORLD;
    actor->may_wait = true;
    added->poll = poll;
    return added;
}

static void add_schedules(wk_run *run) {
    const wk_scenario *scenario = run->scenario;
    for (uint32_t i = 0; i < scenario->stimulus_count; i++) {
        const wk_stimulus_decl *decl = &scenario->stimuli[i];
        agent *const added = add_agent(run, follow_schedule, WK_ID_WORLD, i);
        added->schedule = (struct follow_schedule){
            .agent = &added->task, .schedule = &decl->schedule, .body = decl->body};
    }
    for (uint32_t i = 0; i < scenario->irq_count; i++) {
        const wk_irq_decl *decl = &scenario->irqs[i];
        agent *const added = add_agent(run, follow_schedule, decl->id, 0);
        added->schedule = (struct follow_schedule){
            .agent = &added->task, .schedule = &decl->schedule, .line = run->handlers[i].line};
    }
}

// With no `run`, it only counts them.
static size_t add_firmware_agents(const wk_firmware *firmware, wk_run *run) {
    if (!firmware) return 0;
    size_t count = firmware->boot != nullptr;
    if (run && firmware->boot) add_agent(run, wk_poll_boot, WK_ID_WORLD, 0);
    for (guint i = 0; i < firmware->declarations->len; i++) {
        const wk_declaration *device = wk_declaration_at(firmware, i);
        if (device->part != WK_PART_DEVICE) continue;
        if (run) wk_c_frame_new(&add_agent(run, wk_poll_device, WK_ID_WORLD, 0)->task, device);
        count++;
    }
    return count;
}

// Agents that are due at one instant go in the order that they were added.
static uint64_t by_address(const wk_task *task) {
    return (uintptr_t)task;
}

void wk_outside_build(wk_run *run) {
    const size_t count = 2 + (size_t)run->scenario->stimulus_count + run->scenario->irq_count +
                         add_firmware_agents(run->options.firmware, nullptr);
    run->outside = g_malloc0(sizeof *run->outside + count * sizeof(agent));
    run->outside->timetable = wk_scenario_timetable(run->scenario);
    wk_executor_set_rank(wk_chip_world(run->chip), &run->outside->ranking, by_address);

    add_firmware_agents(run->options.firmware, run);
    add_agent(run, keep_timetable, WK_ID_WORLD, 0)->timetable.run = run;
    add_schedules(run);
    agent *const user = add_agent(run, serve_user, WK_ID_WORLD, UINT32_MAX);
    user->user = (struct serve_user){.agent = &user->task, .acts = &run->outside->acts};
}

void wk_outside_boot(wk_run *run) {
    wk_executor *const world = wk_chip_world(run->chip);
    carry_out_entries(run, 0);
    for (uint32_t i = 0; i < run->outside->agent_count; i++) {
        agent *const next = &run->outside->agents[i];
        wk_task *const task = &next->task.own.task;
        wk_frame *const frame = next->task.function ? &next->task.root.frame : &next->frame;
        if (wk_task_claim(task, world)) wk_task_launch(task, world, frame, next->poll);
    }
}

void wk_outside_act(wk_run *run, const wk_step *step) {
    struct wk_outside *const outside = run->outside;
    g_queue_push_tail(&outside->acts, g_memdup2(step, sizeof *step));
    wk_wake((wk_waker){&outside->agents[outside->agent_count - 1].task.own.task});
}

void wk_outside_mark(wk_run *run, wk_snapshot *start) {
    struct wk_outside *const outside = run->outside;
    WK_SNAPSHOT_BETWEEN(start, outside, outside->agents + outside->agent_count);
    for (uint32_t i = 0; i < outside->agent_count; i++) {
        const wk_run_task *device = &outside->agents[i].task;
        if (device->function) wk_snapshot_add(start, device->c_frame, device->function->frame_size);
    }
}

void wk_outside_release(wk_run *run) {
    for (uint32_t i = 0; i < run->outside->agent_count; i++) {
        wk_level_free(&run->outside->agents[i].task.root);
        wk_actor_free(&run->outside->agents[i].task.actor);
    }
}

void wk_outside_free(wk_run *run) {
    struct wk_outside *const outside = run->outside;
    wk_outside_release(run);
    for (uint32_t i = 0; i < outside->agent_count; i++)
        g_aligned_free(outside->agents[i].task.c_frame);
    g_queue_clear_full(&outside->acts, g_free);
    g_array_free(outside->timetable, true);
    g_free(outside);
}
