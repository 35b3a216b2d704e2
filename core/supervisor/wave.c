// What start and stop waves have in common. A node is looked at only when the thing that it waits
// for has happened, so a wave costs time linear in its nodes and edges.
#include "internal.h"

bool wk_wave_begin(wk_supervisor *supervisor, const wk_wave_kind *kind, wk_chooser *choose,
                   wk_node *alone) {
    wk_wave *const wave = &supervisor->wave;
    *wave = (wk_wave){.first = alone ? alone : supervisor->first,
                      .last = alone ? alone : supervisor->last};
    if (!wave->first) return false;
    for (wk_node *node = wave->first; node != wave->last->later; node = node->later) {
        wk_wave_place *const place = &node->wave;
        place->chosen = choose(supervisor, node);
        place->stage = WK_STAGE_ORDER;
        place->progress = place->announced = 0;
        place->barred = false;
        wave->unfinished++;
        if (place->chosen) wave->kind = kind;
    }
    if (wave->kind) kind->line_up(wave);
    return wave->kind;
}

// Collects the nodes whose gates have opened. Only if there are none can a node have timed out, and
// then that one is taken from its gate and returned.
static wk_node *collect(wk_supervisor *supervisor) {
    wk_wave *const wave = &supervisor->wave;
    wk_timer *const timeout = wave->timeouts.first;
    wk_node *late = NULL;
    const wk_key key = wk_port_lock();
    wk_list_splice(&wave->due, &supervisor->opened);
    if (!wave->due.first && !wave->unseen && timeout && timeout->due <= wk_now()) {
        late = WK_CONTAINER_OF(timeout, wk_node, wave.timeout);
        wk_list_remove(late->wave.gate, &late->wave.link);
    }
    wk_port_unlock(key);
    return late;
}

static wk_node *next_to_look_at(wk_wave *wave) {
    wk_node *const node = wave->unseen;
    if (!node) return wave->due.first ? wk_wave_node(wk_list_take_first(&wave->due)) : NULL;
    wave->unseen = node == wave->last ? NULL : node->later;
    return node;
}

bool wk_serve_wave(wk_supervisor *supervisor) {
    wk_wave *const wave = &supervisor->wave;
    wk_node *node = collect(supervisor);
    if (node) {
        wave->kind->time_out(supervisor, node);
        return true;
    }
    while (!supervisor->has_fault && (node = next_to_look_at(wave))) {
        wave->kind->advance(supervisor, node);
    }
    return supervisor->has_fault || !wave->kind;
}
