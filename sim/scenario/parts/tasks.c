// Unsupervised tasks.
#include "sim/scenario/parts/parts.h"

// clang-format off
#define WK_FILLED wk_task_decl
const wk_shape wk_task_shape = WK_SHAPE("a task",
    WK_NAME_KEY,
    {"do", "its list of steps", WK_AS(STEPS, body), .required = true},
    WK_EXECUTOR_KEY(executor),
    WK_PRIORITY_KEY(priority),
    {"start", "when it is spawned", WK_AS(TIME, start), .endless = "never"},
    WK_RUN_KEY);
// clang-format on

uint32_t wk_executor_or(const wk_loader *loader, wk_id executor, wk_id fallback) {
    return wk_index(loader->scenario, executor ? executor : fallback);
}

void wk_read_tasks(wk_loader *loader, const wk_item *list) {
    loader->around.runner = WK_RUN_BY_TASK;
    WK_EACH(item, loader, list) {
        wk_task_decl *task = WK_EDIT(wk_task_decl, &loader->scenario->tasks[item.index]);
        wk_fields fields;
        wk_read_fields(loader, &item, &wk_task_shape, task, &fields);
        // The table leaves the executor's symbol where its index belongs.
        task->executor = wk_executor_or(loader, task->executor, loader->main_executor);
    }
}
