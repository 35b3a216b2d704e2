// Sentences about an event, made from a template. In a template, these stand for its members:
//
//     $w who               $e the executor of `who`   $d detail, as its word
//     $o object            $q object, in quotes       $O object, as a thing waited for
//     $v value             $t value, as a time        $A value, as a thing waited for
//     $b other, by name    $n other, as a number
#ifndef WK_PHRASE_H
#define WK_PHRASE_H

#include "sim/scenario/scenario.h"

void wk_phrase_append(const wk_scenario *scenario, const wk_event *event, const char *phrase,
                      GString *out);

// Something that a task waits for: "mutex bus", "its timer".
void wk_put_awaited(GString *out, const wk_scenario *scenario, wk_id id);

static inline bool wk_is_supervisor(const wk_scenario *scenario, wk_id id) {
    return scenario->supervisor != WK_NO_INDEX && scenario->tasks[scenario->supervisor].id == id;
}

// The object with this symbol, or null if it names something else.
static inline const wk_object_decl *wk_object_named(const wk_scenario *scenario, wk_id id) {
    const wk_symbol *symbol = &scenario->symbols[id];
    return symbol->role == WK_ROLE_OBJECT ? &scenario->objects[symbol->index] : nullptr;
}

static inline bool wk_is_object_of_kind(const wk_scenario *scenario, wk_id id,
                                        wk_object_kind kind) {
    const wk_object_decl *object = wk_object_named(scenario, id);
    return object && object->kind == kind;
}

// The group of the node with this symbol, or null if it names something else.
static inline const wk_group_decl *wk_group_of(const wk_scenario *scenario, wk_id id) {
    const wk_symbol *symbol = &scenario->symbols[id];
    if (symbol->role != WK_ROLE_TASK) return nullptr;
    const wk_task_decl *task = &scenario->tasks[symbol->index];
    return task->kind == WK_TASK_NODE ? &scenario->groups[scenario->nodes[task->node].group]
                                      : nullptr;
}

#endif
