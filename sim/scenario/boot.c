#include "sim/scenario/boot.h"

static gint compare_entries(gconstpointer a, gconstpointer b) {
    const wk_time first = ((const wk_timetable_entry *)a)->time;
    const wk_time second = ((const wk_timetable_entry *)b)->time;
    return (first > second) - (first < second);
}

// The sort is stable.
GArray *wk_scenario_timetable(const wk_scenario *scenario) {
    GArray *const timetable = g_array_new(false, false, sizeof(wk_timetable_entry));
    for (uint32_t i = 0; i < scenario->executor_count; i++) {
        const wk_timetable_entry boot = {scenario->executors[i].boot, false, i};
        if (boot.time != WK_NEVER) g_array_append_val(timetable, boot);
    }
    for (uint32_t i = 0; i < scenario->task_count; i++) {
        const wk_task_decl *task = &scenario->tasks[i];
        const wk_timetable_entry start = {wk_task_first_start(scenario, task), true, i};
        if (start.time != WK_NEVER) g_array_append_val(timetable, start);
    }
    g_array_sort(timetable, compare_entries);
    return timetable;
}

uint32_t *wk_scenario_count_slots(const wk_scenario *scenario) {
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
