// A scenario's executors, handlers and tasks.
#include "sim/run/stream.h"

static void build_executors(wk_run *run) {
    const wk_scenario *scenario = run->scenario;
    run->executors = g_new0(wk_run_executor, scenario->executor_count);
    for (uint32_t i = 0; i < scenario->executor_count; i++) {
        const wk_executor_decl *decl = &scenario->executors[i];
        wk_board_executor *const executor = wk_room_for(run, decl->id, &run->executors[i].own);
        run->executors[i].in_use = executor;
        wk_chip_add_executor(run->chip, &executor->on_chip, decl->core, decl->tier);
        wk_executor_set_order(&executor->on_chip.executor, &executor->ranking, decl->order);
        executor->on_chip.line.tag = decl->id;
    }
}

// The loader has let in only steps that never wait, so one poll is the whole of it.
static void run_handler(wk_line *line) {
    const wk_run *run = wk_this_scene()->run;
    const uint32_t index = wk_index(run->scenario, line->tag);
    wk_run_handler *const handler = &run->handlers[index];
    if (handler->function) {
        handler->function();
        return;
    }
    wk_level_load(&handler->root, &handler->actor, run->scenario->irqs[index].body);
    WK_REQUIRE(wk_poll_level(&handler->root.frame) == WK_READY, "a handler has waited");
}

static void build_handlers(wk_run *run) {
    const wk_scenario *scenario = run->scenario;
    run->handlers = g_new0(wk_run_handler, scenario->irq_count);
    for (uint32_t i = 0; i < scenario->irq_count; i++) {
        const wk_irq_decl *decl = &scenario->irqs[i];
        wk_run_handler *const handler = &run->handlers[i];
        handler->actor = wk_actor_for(run, decl->id);
        handler->function = wk_tie_of(run, decl->id)->handler;
        handler->line = wk_room_for(run, decl->id, &handler->own);
        handler->line->tag = decl->id;
        handler->line->signal = decl->signal;
        wk_chip_add_handler(run->chip, handler->line, decl->core, decl->tier, run_handler);
    }
}

void wk_tasks_build(wk_run *run) {
    build_executors(run);
    build_handlers(run);
    run->task_bytes = run->scenario->task_count * sizeof(wk_run_task);
    run->tasks = g_malloc0(run->task_bytes);
    for (uint32_t i = 0; i < run->scenario->task_count; i++) {
        const wk_task_decl *decl = &run->scenario->tasks[i];
        wk_run_task *const task = &run->tasks[i];
        task->actor = wk_actor_for(run, decl->id);
        task->actor.may_wait = true;
        const wk_tie_to_c *tie = wk_tie_of(run, decl->id);
        task->task = tie->storage ? tie->storage : &task->own.task;
        if (!tie->owner) task->task->priority = decl->priority;
        if (tie->function) wk_c_frame_new(task, tie->function);
    }
}

static const wk_task_decl *decl_of(const wk_run_task *task) {
    const wk_run *run = task->actor.run;
    return &run->scenario->tasks[task - run->tasks];
}

static wk_poll poll_reaction(wk_frame *frame) {
    wk_run_task *const task = WK_CONTAINER_OF(frame, wk_run_task, root.frame);
    while (wk_poll_level(frame) == WK_READY) {
        if (!task->reruns) return WK_READY;
        task->reruns--;
        wk_level_load(&task->root, &task->actor, decl_of(task)->body);
    }
    return WK_PENDING;
}

static void unsubscribe(wk_task *task) {
    wk_frame_drop(&WK_CONTAINER_OF(task, wk_run_task, own.task)->subscriptions);
}

// What WK_SPAWN does with no arguments.
static void launch_named(const wk_declaration *named, wk_executor *executor) {
    memset(named->frame, 0, named->frame_size);
    wk_task_launch(named->storage, executor, named->frame, named->poll);
}

void wk_spawn_task(wk_run_task *task) {
    static wk_poll_fn *const polls[] = {[WK_TASK_PLAIN] = wk_poll_level,
                                        [WK_TASK_REACTION] = poll_reaction,
                                        [WK_TASK_SUPERVISOR] = wk_poll_supervisor};
    const wk_task_decl *decl = decl_of(task);
    const wk_declaration *named = wk_tie_of(task->actor.run, decl->id)->owner;
    wk_board_executor *const home = task->actor.run->executors[decl->executor].in_use;
    wk_executor *const executor = &home->on_chip.executor;
    if (!wk_slot_executor(&home->slot)) {
        wk_port_trace(WK_TRACE_SPAWN_REFUSED, task->task, executor, 0);
        return;
    }
    if (!wk_task_claim(task->task, executor)) return;
    if (named) {
        launch_named(named, executor);
        return;
    }
    wk_c_frame_clear(task);
    wk_actor_begin(&task->actor, &task->subscriptions, decl->body, (wk_block){});
    wk_task_hook_exit(&task->own, unsubscribe);
    wk_level_load(&task->root, &task->actor, decl->body);
    wk_task_launch(task->task, executor, &task->root.frame,
                   task->function ? wk_poll_c_task : polls[decl->kind]);
}

void wk_tasks_release(wk_run *run) {
    for (uint32_t i = 0; i < run->scenario->task_count; i++) {
        wk_level_free(&run->tasks[i].root);
        wk_actor_free(&run->tasks[i].actor);
    }
    for (uint32_t i = 0; i < run->scenario->irq_count; i++) {
        wk_level_free(&run->handlers[i].root);
        wk_actor_free(&run->handlers[i].actor);
    }
}

void wk_tasks_free(wk_run *run) {
    wk_tasks_release(run);
    for (uint32_t i = 0; i < run->scenario->task_count; i++) g_aligned_free(run->tasks[i].c_frame);
    g_free(run->tasks);
    g_free(run->handlers);
    g_free(run->executors);
}
