// Which lanes the timeline shows, from top to bottom.
#ifndef WK_UI_ROWS_H
#define WK_UI_ROWS_H

#include "ui/record/state.h"

typedef enum {
    WK_ROW_CORE,
    WK_ROW_TIER,
    WK_ROW_HANDLER, // DMA too
    WK_ROW_TASK,
    WK_ROW_OBJECT,
    WK_ROW_SPAN,
} wk_row_kind;

typedef struct {
    wk_row_kind kind;
    wk_lane lane;
    wk_tier tier;
    wk_id executor; // of a tier: its first, if it has one
    bool opens_group;
} wk_row;

typedef struct {
    GArray *list;      // of wk_row
    uint32_t *of_lane; // its place in the list, or WK_NO_INDEX
    bool folded;
    uint32_t tier_count;
} wk_rows;

// When `folded`, each core's tiers share its row.
wk_rows wk_rows_make(const wk_scenario *scenario, bool folded);
void wk_rows_clear(wk_rows *rows);

static inline const wk_row *wk_row_at(const wk_rows *rows, uint32_t place) {
    return &g_array_index(rows->list, wk_row, place);
}

#endif
