#include "ui/lab/diagram.h"

// A graph too large for tracks to help has its long edges drawn straight through.
constexpr int MOST_SPOTS = 10000;
constexpr int SWEEPS = 9;

static const float track_rows = 0.16F;

static const wk_group_decl *group_of(const wk_scenario *scenario, uint32_t node) {
    return &scenario->groups[scenario->nodes[node].group];
}

static uint32_t find_column(wk_diagram *diagram, const wk_scenario *scenario, uint32_t node) {
    wk_spot *spot = wk_diagram_spot(diagram, node);
    if (spot->column != WK_NO_INDEX) return spot->column;
    spot->column = 0;
    const wk_group_decl *group = group_of(scenario, node);
    for (uint32_t i = 0; i < group->dep_count; i++) {
        const uint32_t after = find_column(diagram, scenario, group->deps[i].node) + 1;
        spot->column = MAX(spot->column, after);
    }
    diagram->columns = MAX(diagram->columns, spot->column + 1);
    return spot->column;
}

// All the edges from one node share its tracks. `onward` holds each spot's next track, or 0.
static void add_edge(wk_diagram *diagram, uint32_t *onward, wk_edge edge) {
    const uint32_t column = wk_diagram_spot(diagram, edge.to)->column;
    while (wk_diagram_spot(diagram, edge.from)->column + 1 < column &&
           diagram->spots->len < MOST_SPOTS) {
        if (!onward[edge.from]) {
            wk_spot track = *wk_diagram_spot(diagram, edge.from);
            track.column++;
            onward[edge.from] = diagram->spots->len;
            g_array_append_val(diagram->spots, track);
            const wk_edge lead = {edge.from, onward[edge.from], WK_NEED_STARTED};
            g_array_append_val(diagram->edges, lead);
        }
        edge.from = onward[edge.from];
    }
    g_array_append_val(diagram->edges, edge);
}

static int compare_spots(const void *left, const void *right, void *diagram) {
    const wk_spot *a = wk_diagram_spot(diagram, *(const uint32_t *)left);
    const wk_spot *b = wk_diagram_spot(diagram, *(const uint32_t *)right);
    if (a->column != b->column) return a->column < b->column ? -1 : 1;
    return (a->y > b->y) - (a->y < b->y);
}

// Stacks each column in the order of its spots' `y`, centred on 0.
static void stack_columns(wk_diagram *diagram, uint32_t node_count, GArray *order) {
    g_array_sort_with_data(order, compare_spots, diagram);
    float *heights = g_new0(float, diagram->columns);
    for (guint i = 0; i < order->len; i++) {
        const uint32_t index = g_array_index(order, uint32_t, i);
        wk_spot *spot = wk_diagram_spot(diagram, index);
        const float rows = index < node_count ? 1 : track_rows;
        spot->y = heights[spot->column] + rows / 2;
        heights[spot->column] += rows;
        diagram->rows = MAX(diagram->rows, heights[spot->column]);
    }
    for (guint i = 0; i < order->len; i++) {
        wk_spot *spot = wk_diagram_spot(diagram, i);
        spot->y -= heights[spot->column] / 2;
    }
    g_free(heights);
}

// Moves each spot to the mean of its neighbours on one side, which untangles most crossings.
static void follow_neighbours(wk_diagram *diagram, bool from_the_left) {
    float *sums = g_new0(float, diagram->spots->len);
    float *counts = g_new0(float, diagram->spots->len);
    for (guint i = 0; i < diagram->edges->len; i++) {
        const wk_edge *edge = &g_array_index(diagram->edges, wk_edge, i);
        const uint32_t moved = from_the_left ? edge->to : edge->from;
        sums[moved] += wk_diagram_spot(diagram, from_the_left ? edge->from : edge->to)->y;
        counts[moved]++;
    }
    for (guint i = 0; i < diagram->spots->len; i++) {
        if (counts[i] > 0) wk_diagram_spot(diagram, i)->y = sums[i] / counts[i];
    }
    g_free(sums);
    g_free(counts);
}

wk_diagram wk_diagram_make(const wk_scenario *scenario) {
    wk_diagram diagram = {g_array_new(false, false, sizeof(wk_spot)),
                          g_array_new(false, false, sizeof(wk_edge)), 0, 0};
    for (uint32_t node = 0; node < scenario->node_count; node++) {
        const wk_spot spot = {node, WK_NO_INDEX, (float)node};
        g_array_append_val(diagram.spots, spot);
    }
    for (uint32_t node = 0; node < scenario->node_count; node++)
        find_column(&diagram, scenario, node);
    uint32_t *onward = g_new0(uint32_t, MOST_SPOTS);
    for (uint32_t node = 0; node < scenario->node_count; node++) {
        const wk_group_decl *group = group_of(scenario, node);
        for (uint32_t i = 0; i < group->dep_count; i++) {
            add_edge(&diagram, onward, (wk_edge){group->deps[i].node, node, group->deps[i].need});
        }
    }
    g_free(onward);
    g_autoptr(GArray) order = g_array_new(false, false, sizeof(uint32_t));
    for (uint32_t i = 0; i < diagram.spots->len; i++) g_array_append_val(order, i);
    stack_columns(&diagram, scenario->node_count, order);
    // Mostly from the left, and last from the left, since the graph is read that way.
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
        follow_neighbours(&diagram, sweep % 3 != 1);
        stack_columns(&diagram, scenario->node_count, order);
    }
    for (guint i = 0; i < diagram.spots->len; i++)
        wk_diagram_spot(&diagram, i)->y += diagram.rows / 2;
    return diagram;
}

void wk_diagram_clear(wk_diagram *diagram) {
    g_clear_pointer(&diagram->spots, g_array_unref);
    g_clear_pointer(&diagram->edges, g_array_unref);
}
