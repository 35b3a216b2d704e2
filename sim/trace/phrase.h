// Sentences about an event, made from a template. In a template, these stand for its members:
//
//     $w who        $o object     $b other, as a name   $n other, as a number
//     $v value      $t value, as a time                 $a value, as a name
//     $d detail, as its word                            $q object, as quoted text
//     $e the executor of `who`
#ifndef WK_PHRASE_H
#define WK_PHRASE_H

#include "sim/scenario/scenario.h"

void wk_phrase_append(const wk_scenario *scenario, const wk_event *event, const char *phrase,
                      GString *out);

// The object with this symbol, or NULL if it names something else.
static inline const wk_object_decl *wk_object_named(const wk_scenario *scenario, wk_id id) {
    const wk_symbol *symbol = &scenario->symbols[id];
    return symbol->role == WK_ROLE_OBJECT ? &scenario->objects[symbol->index] : NULL;
}

static inline bool wk_is_object_of_kind(const wk_scenario *scenario, wk_id id,
                                        wk_object_kind kind) {
    const wk_object_decl *object = wk_object_named(scenario, id);
    return object && object->kind == kind;
}

// The group of the node with this symbol, or NULL if it names something else.
static inline const wk_group_decl *wk_group_of(const wk_scenario *scenario, wk_id id) {
    const wk_symbol *symbol = &scenario->symbols[id];
    if (symbol->role != WK_ROLE_TASK) return NULL;
    const wk_task_decl *task = &scenario->tasks[symbol->index];
    return task->kind == WK_TASK_NODE ? &scenario->groups[scenario->nodes[task->node].group] : NULL;
}

#endif
