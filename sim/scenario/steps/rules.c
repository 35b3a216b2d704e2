// Where each step may stand, and which of its keys go together.
#include "sim/scenario/parts/parts.h"

static bool in_task(const wk_loader *loader) {
    return loader->around.runner == WK_RUN_BY_TASK || loader->around.runner == WK_RUN_BY_NODE;
}

static void check_waiting(wk_loader *loader, const wk_item *item, const wk_step_form *form,
                          const wk_step *step) {
    const bool can_try = form->waits == WK_WAITS_WITHOUT_ELSE;
    if (form->waits != WK_WAITS_ALWAYS && (!can_try || step->has_else)) return;
    if (in_task(loader) && !loader->around.in_critical) return;
    const char *where = "a critical section";
    const char *cure = "move it out of the section";
    if (loader->around.runner == WK_RUN_BY_HANDLER) {
        where = "a handler";
        cure = "send to a task that does the waiting";
    } else if (loader->around.runner == WK_RUN_BY_WORLD) {
        where = "an event";
        cure = "use a task, or another event with its own \"at\"";
    }
    wk_fail(loader, item, "\"%s\" may wait, and %s cannot wait; %s%s", form->shape.keys[0].name,
            where, cure, can_try ? ", or add \"else\" to try without waiting" : "");
}

// Whether the steps hold an `exit`, or a `break` that leaves the loop around them.
static bool can_leave(wk_block block, bool by_break) {
    for (uint32_t i = 0; i < block.count; i++) {
        const wk_step *step = &block.steps[i];
        if (step->verb == WK_STEP_EXIT || (step->verb == WK_STEP_BREAK && by_break)) return true;
        if (can_leave(step->body, by_break && step->verb != WK_STEP_LOOP)) return true;
        if (can_leave(step->otherwise, by_break)) return true;
    }
    return false;
}

static void check_timeless(wk_loader *loader, const wk_fields *fields, const wk_step *step) {
    if (step->verb == WK_STEP_WORK || (step->verb == WK_STEP_ADD && step->time.most > 0))
        wk_fail(loader, fields->item,
                "an event takes no time, so it cannot %s; \"raise\" a handler that does the work",
                step->verb == WK_STEP_WORK ? "\"work\"" : "work as \"takes\" asks");
    if (step->verb == WK_STEP_LOOP && step->count.most == WK_ENDLESS && fields->sound &&
        !can_leave(step->body, true))
        wk_fail(loader, fields->item,
                "an event takes no time, so it cannot loop for ever; give the loop \"times\", or "
                "the event \"every\"");
}

static void check_recv(wk_loader *loader, const wk_fields *fields, const wk_step *step) {
    const wk_scenario *scenario = loader->scenario;
    if (step->forget_waker && step->has_else)
        wk_fail(
            loader, fields->item,
            "with \"else\" it never waits, so it has no waker to forget; remove \"forget_waker\"");
    if (!step->target) return;
    if (wk_has_field(fields, "until") && !wk_is(scenario, step->target, WK_IS(PIN)))
        wk_fail(loader, fields->item, "\"until\" is for a pin, and %s is not one; remove it",
                wk_quote(loader, wk_name(scenario, step->target)));
    if (step->has_else && !in_task(loader) && wk_is(scenario, step->target, WK_IS(PUBSUB)))
        wk_fail(loader, fields->item,
                "%s is a pubsub, to which only a task can subscribe; receive in a task, or use a "
                "channel",
                wk_quote(loader, wk_name(scenario, step->target)));
}

static void check_send(wk_loader *loader, const wk_fields *fields, const wk_step *step) {
    const bool to_uart = wk_is(loader->scenario, step->target, WK_IS(UART));
    const bool arrives = to_uart && loader->around.runner == WK_RUN_BY_WORLD;
    if (step->into && step->target && !arrives)
        wk_fail(loader, fields->item,
                "\"text\" is for an event that sends to a uart; send one \"value\" at a time");
    else if (step->into && wk_has_field(fields, "value"))
        wk_fail(loader, fields->item, "\"text\" and \"value\" cannot go together; keep one");
    if (to_uart && (step->value.least < 0 || step->value.most > UINT8_MAX))
        wk_fail(loader, fields->item, "%s is a uart, so a value is a byte, from 0 to 255",
                wk_quote(loader, wk_name(loader->scenario, step->target)));
}

static void check_own_node(wk_loader *loader, const wk_fields *fields, const wk_key *verb) {
    const cJSON *argument = fields->members[0];
    if (loader->around.runner == WK_RUN_BY_NODE) return;
    if (!verb->may_be_bare)
        wk_fail(loader, fields->item,
                "only a node has a \"status\"; move this script to \"nodes\", or use \"log\"");
    else if (!argument || cJSON_IsTrue(argument))
        wk_fail(loader, fields->item,
                "\"%s\" acts on a node, and this script belongs to none; name one, as in {\"%s\": "
                "\"NODE\"}",
                verb->name, verb->name);
}

void wk_check_step(wk_loader *loader, const wk_fields *fields, const wk_step_form *form,
                   const wk_step *step) {
    const wk_key *verb = &form->shape.keys[0];
    const wk_scenario *scenario = loader->scenario;
    const bool may_mean_else = fields->has_strays && form->waits == WK_WAITS_WITHOUT_ELSE;
    if (!may_mean_else) check_waiting(loader, fields->item, form, step);
    if (loader->around.runner == WK_RUN_BY_WORLD) check_timeless(loader, fields, step);
    if (verb->may_be_bare || step->verb == WK_STEP_STATUS) check_own_node(loader, fields, verb);
    if (step->verb == WK_STEP_SEND) check_send(loader, fields, step);
    if (step->verb == WK_STEP_RECV) check_recv(loader, fields, step);
    if (step->verb == WK_STEP_BREAK && !loader->around.in_loop)
        wk_fail(loader, fields->item,
                "\"break\" is outside any \"loop\" or \"every\"; to end the script, use \"exit\"");
    if (step->verb == WK_STEP_SET && wk_is(scenario, step->target, WK_IS(PIN)) &&
        (step->value.least < 0 || step->value.least > 1))
        wk_fail(loader, fields->item, "%s is a pin, whose level is 0 or 1; it cannot be set to %d",
                wk_quote(loader, wk_name(scenario, step->target)), step->value.least);
    if (step->verb == WK_STEP_REQUEST && verb->type == WK_KEY_TRUE &&
        scenario->supervisor == WK_NO_INDEX && !loader->names_missing)
        wk_fail(loader, fields->item,
                "\"%s\" is a request to the supervisor, which runs only if there is a node or a "
                "pool; add one",
                verb->name);
}
