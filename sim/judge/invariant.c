#include "sim/judge/invariant.h"

#include "sim/trace/phrase.h"
#include "sim/trace/text.h"

static wk_operand operand_for(const wk_scenario *scenario, wk_value value) {
    const wk_object_decl *variable = wk_object_named(scenario, value.variable);
    if (!variable) return (wk_operand){.value = value.least};
    wk_operand operand = {.variable = value.variable, .value = variable->value};
    if (variable->per_task) {
        operand.copies = g_new(int32_t, scenario->task_count);
        for (uint32_t i = 0; i < scenario->task_count; i++) operand.copies[i] = variable->value;
    }
    return operand;
}

// As one task sees the variables, or as a fresh one would for WK_NO_INDEX.
static void check(wk_invariant *invariant, uint32_t task, const wk_event *write) {
    if (invariant->broken) return;
    for (int i = 0; i < 2; i++) {
        const wk_operand *side = &invariant->sides[i];
        invariant->seen[i] = side->copies && task != WK_NO_INDEX ? side->copies[task] : side->value;
    }
    if (wk_compare(invariant->seen[0], invariant->comparison, invariant->seen[1])) return;
    invariant->broken = true;
    invariant->breach = *write;
}

wk_invariant *wk_invariant_new(const wk_scenario *scenario, const wk_condition *condition) {
    wk_invariant *invariant = g_new(wk_invariant, 1);
    *invariant = (wk_invariant){
        .scenario = scenario,
        .comparison = condition->comparison,
        .sides = {operand_for(scenario, condition->left), operand_for(scenario, condition->right)},
    };
    check(invariant, WK_NO_INDEX, &(wk_event){.who = WK_ID_NONE});
    return invariant;
}

void wk_invariant_free(wk_invariant *invariant) {
    for (int i = 0; i < 2; i++) g_free(invariant->sides[i].copies);
    g_free(invariant);
}

void wk_invariant_listen(const wk_invariant *invariant, wk_sieve *sieve, uint32_t listener) {
    for (int i = 0; i < 2; i++) {
        const wk_operand *side = &invariant->sides[i];
        if (side->variable) wk_sieve_add(sieve, listener, WK_EVENT_SET, side->variable);
        if (side->copies) wk_sieve_add(sieve, listener, WK_EVENT_SPAWN, WK_ID_NONE);
    }
}

void wk_invariant_observe(wk_invariant *invariant, const wk_event *event) {
    const wk_scenario *scenario = invariant->scenario;
    const wk_symbol *actor = &scenario->symbols[event->who];
    const uint32_t task = actor->role == WK_ROLE_TASK ? actor->index : WK_NO_INDEX;
    bool wrote_copy = false;
    bool wrote_shared = false;
    for (int i = 0; i < 2; i++) {
        wk_operand *side = &invariant->sides[i];
        const bool is_written = event->kind == WK_EVENT_SET && event->object == side->variable;
        if (side->copies && task != WK_NO_INDEX) {
            if (event->kind == WK_EVENT_SPAWN) side->copies[task] = side->value;
            if (is_written) side->copies[task] = (int32_t)event->value;
            wrote_copy |= is_written;
        } else if (is_written && !side->copies) {
            side->value = (int32_t)event->value;
            wrote_shared = true;
        }
    }
    const bool has_copies = invariant->sides[0].copies || invariant->sides[1].copies;
    if (wrote_shared && has_copies) {
        for (uint32_t i = 0; i < scenario->task_count; i++) check(invariant, i, event);
    } else if (wrote_shared || wrote_copy) {
        check(invariant, task, event);
    }
}

void wk_invariant_append_breach(const wk_invariant *invariant, GString *out) {
    static const char *const comparisons[] = {WK_COMPARISONS(WK_WORD_TEXT)};
    g_string_append_printf(out, "it came to %d %s %d at ", invariant->seen[0],
                           comparisons[invariant->comparison], invariant->seen[1]);
    if (invariant->breach.who == WK_ID_NONE) {
        wk_put(out, "the start");
        return;
    }
    wk_put_time(out, invariant->breach.t);
    wk_phrase_append(invariant->scenario, &invariant->breach, ", when $w set $o to $v", out);
}
