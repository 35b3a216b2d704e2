// Lays the supervisor's graph out in columns, each node to the right of all that it depends on.
#ifndef WK_UI_DIAGRAM_H
#define WK_UI_DIAGRAM_H

#include "sim/scenario/scenario.h"

// A place in a column: a node, or a thin track by which a node's edges pass between others.
typedef struct {
    uint32_t node, column;
    float y; // its middle, in rows from the top
} wk_spot;

typedef struct {
    uint32_t from, to; // spots
    wk_need need;
} wk_edge;

typedef struct {
    GArray *spots; // of wk_spot: the nodes in their order, and then the tracks
    GArray *edges; // of wk_edge
    uint32_t columns;
    float rows;
} wk_diagram;

wk_diagram wk_diagram_make(const wk_scenario *scenario);
void wk_diagram_clear(wk_diagram *diagram);

static inline wk_spot *wk_diagram_spot(const wk_diagram *diagram, uint32_t index) {
    return &g_array_index(diagram->spots, wk_spot, index);
}

#endif
