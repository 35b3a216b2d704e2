// How a scenario's system is set up, for a run and for the C that stands in for one.
#ifndef WK_BOOT_H
#define WK_BOOT_H

#include "sim/scenario/scenario.h"

// An executor's boot, or a task's start.
typedef struct {
    wk_time time;
    bool is_task;
    uint32_t index;
} wk_timetable_entry;

// A task cannot start before its executor has booted.
static inline wk_time wk_task_first_start(const wk_scenario *scenario, const wk_task_decl *task) {
    return MAX(task->start, scenario->executors[task->executor].boot);
}

// Of wk_timetable_entry, by time. At one instant executors come first, and then tasks in file
// order.
GArray *wk_scenario_timetable(const wk_scenario *scenario);

// For each object: none, or one slot for each member of the largest pool that takes it.
uint32_t *wk_scenario_count_slots(const wk_scenario *scenario);

#endif
