#include "ui/lab/rows.h"

typedef struct {
    bool used;
    wk_id executor;
} tier_use;

static void add_row(wk_rows *rows, wk_row row) {
    const wk_row *last = rows->list->len ? wk_row_at(rows, rows->list->len - 1) : nullptr;
    const bool goes_on = last && (row.kind == WK_ROW_TIER || last->kind == row.kind ||
                                  (last->kind == WK_ROW_HANDLER && row.kind == WK_ROW_TASK));
    row.opens_group = last && !goes_on;
    rows->of_lane[row.lane] = rows->list->len;
    g_array_append_val(rows->list, row);
}

static void add_core(wk_rows *rows, const wk_scenario *scenario, uint8_t core) {
    tier_use from_system[WK_TIERS_A_CORE] = {{.used = true}};
    tier_use *tiers = from_system - WK_TIER_SYSTEM;
    for (uint32_t i = scenario->executor_count; i--;) {
        const wk_executor_decl *executor = &scenario->executors[i];
        if (executor->core == core) tiers[executor->tier] = (tier_use){true, executor->id};
    }
    for (uint32_t i = 0; i < scenario->irq_count; i++) {
        if (scenario->irqs[i].core == core) tiers[scenario->irqs[i].tier].used = true;
    }
    for (uint32_t i = 0; i < scenario->object_count; i++) {
        const wk_object_decl *object = &scenario->objects[i];
        if (object->kind == WK_OBJECT_DMA && object->core == core) tiers[object->tier].used = true;
    }
    add_row(rows, (wk_row){.kind = WK_ROW_CORE, .lane = WK_ID_CORE0 + core});
    for (int i = WK_TIER_SYSTEM; i <= WK_TIER_THREAD; i++) {
        const wk_lane lane = wk_tier_lane(scenario, core, (wk_tier)i);
        if (!tiers[i].used) continue;
        rows->tier_count++;
        rows->of_lane[lane] = rows->of_lane[WK_ID_CORE0 + core];
        if (!rows->folded)
            add_row(rows, (wk_row){WK_ROW_TIER, lane, (wk_tier)i, tiers[i].executor, false});
    }
}

static void add_objects(wk_rows *rows, const wk_scenario *scenario, wk_row_kind kind) {
    for (uint32_t i = 0; i < scenario->object_count; i++) {
        const wk_object_decl *object = &scenario->objects[i];
        if ((object->kind == WK_OBJECT_DMA) == (kind == WK_ROW_HANDLER)) {
            add_row(rows, (wk_row){.kind = kind, .lane = object->id});
        }
    }
}

wk_rows wk_rows_make(const wk_scenario *scenario, bool folded) {
    const uint32_t lanes = wk_lane_count(scenario);
    wk_rows rows = {g_array_new(false, false, sizeof(wk_row)), g_new(uint32_t, lanes), folded, 0};
    for (wk_lane lane = 0; lane < lanes; lane++) rows.of_lane[lane] = WK_NO_INDEX;
    for (uint8_t core = 0; core < scenario->core_count; core++) add_core(&rows, scenario, core);
    for (uint32_t i = 0; i < scenario->irq_count; i++) {
        add_row(&rows, (wk_row){.kind = WK_ROW_HANDLER, .lane = scenario->irqs[i].id});
    }
    add_objects(&rows, scenario, WK_ROW_HANDLER);
    for (uint32_t i = 0; i < scenario->task_count; i++) {
        add_row(&rows, (wk_row){.kind = WK_ROW_TASK, .lane = scenario->tasks[i].id});
    }
    add_objects(&rows, scenario, WK_ROW_OBJECT);
    for (uint32_t i = 0; i < scenario->span_count; i++) {
        add_row(&rows, (wk_row){.kind = WK_ROW_SPAN, .lane = scenario->spans[i].id});
    }
    return rows;
}

void wk_rows_clear(wk_rows *rows) {
    g_clear_pointer(&rows->list, g_array_unref);
    g_clear_pointer(&rows->of_lane, g_free);
}
