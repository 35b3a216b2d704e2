// A stub keeps the steps that decide how a graph comes up: delays, readiness, resources and
// requests. Each other step is left as a comment, for its author to write.
#include "sim/check/skeleton/skeleton.h"

static void put_outline(const wk_skeleton *c, wk_block block, int depth) {
    for (uint32_t place = 0; place < block.count; place++) {
        const wk_step *step = &block.steps[place];
        g_autoptr(GString) text = g_string_new(nullptr);
        wk_step_append_text(c->scenario, step, text);
        wk_c_put(c, "    // %s%*s%s\n", depth ? "         " : "To write:", 1 + 2 * depth, "",
                 wk_c_comment(c, text->str));
        put_outline(c, step->body, depth + 1);
        for (uint32_t i = 0; i < step->arm_count; i++) {
            wk_c_put(c, "    // %*sarm %u:\n", 10 + 2 * depth, "", i + 1);
            put_outline(c, step->arms[i], depth + 1);
        }
        if (step->otherwise.count) wk_c_put(c, "    // %*selse:\n", 10 + 2 * depth, "");
        put_outline(c, step->otherwise, depth + 1);
    }
}

static const char *node_named(const wk_skeleton *c, wk_id id) {
    return wk_c_node(c, c->scenario->tasks[wk_index(c->scenario, id)].node);
}

// Of a range, the least.
static const char *time_of(const wk_skeleton *c, const wk_step *step) {
    const uint64_t scale = step->value.variable ? 1 : (uint64_t)MAX(step->value.least, 0);
    return wk_c_time(c, wk_time_scale(step->time.least, scale));
}

// Returns false for a step that is neither a delay nor opens a gate.
static bool put_timing(wk_skeleton *c, const wk_step *step) {
    switch (step->verb) {
    case WK_STEP_SLEEP: wk_c_await(c, "wk_sleep(%s)", time_of(c, step)); return true;
    case WK_STEP_WORK: wk_c_put(c, "    wk_work(%s);\n", time_of(c, step)); return true;
    case WK_STEP_PROVIDE:
        wk_c_put(c, "    wk_resource_provide(object_%s);\n", c->stems[step->target]);
        return true;
    case WK_STEP_READY:
        wk_c_put(c, "    wk_node_set_ready(%s, true);\n",
                 step->target ? node_named(c, step->target) : "wk_this_node()");
        return true;
    default: return false;
    }
}

// How many steps lead up to the last that opens a gate, or holds one that does.
static uint32_t steps_to_last_opening(wk_block block) {
    for (uint32_t count = block.count; count > 0; count--) {
        const wk_step *step = &block.steps[count - 1];
        if (step->verb == WK_STEP_PROVIDE || step->verb == WK_STEP_READY) return count;
        if (steps_to_last_opening(step->body)) return count;
        for (uint32_t i = 0; i < step->arm_count; i++) {
            if (steps_to_last_opening(step->arms[i])) return count;
        }
    }
    return 0;
}

// One pass through nested steps, as far as others wait for them.
static void put_openings_in(wk_skeleton *c, wk_block block) {
    const uint32_t count = steps_to_last_opening(block);
    for (uint32_t place = 0; place < count; place++) {
        const wk_step *step = &block.steps[place];
        put_timing(c, step);
        put_openings_in(c, step->body);
        for (uint32_t i = 0; i < step->arm_count; i++) put_openings_in(c, step->arms[i]);
    }
}

static bool is_endless(const wk_step *step) {
    return (step->verb == WK_STEP_LOOP || step->verb == WK_STEP_EVERY) &&
           step->count.least == WK_ENDLESS;
}

// Returns false for a step that is left to write.
static bool put_step(wk_skeleton *c, const wk_step *step) {
    switch (step->verb) {
    case WK_STEP_YIELD: wk_c_await(c, "wk_yield()"); return true;
    case WK_STEP_PARK: wk_c_await(c, "wk_park()"); return true;
    case WK_STEP_EXIT: wk_c_put(c, "    WK_RETURN;\n"); return true;
    case WK_STEP_REQUEST:
        wk_c_await(c, "wk_ask(&supervisor, %s, %s)", WK_CONSTANT_OF(WK_OPERATIONS, step->operation),
                   step->target ? node_named(c, step->target) : "NULL");
        return true;
    default: return put_timing(c, step);
    }
}

static void put_steps(wk_skeleton *c, wk_block script) {
    // After a wait that is left to write, a request would be made at boot, and not on its cue.
    bool lacks_a_wait = false;
    for (uint32_t i = 0; i < script.count; i++) {
        const wk_step *step = &script.steps[i];
        if (!(lacks_a_wait && step->verb == WK_STEP_REQUEST) && put_step(c, step)) continue;
        lacks_a_wait |= step->verb == WK_STEP_RECV || step->body.count || step->arm_count;
        put_outline(c, (wk_block){step, 1}, 0);
        put_openings_in(c, (wk_block){step, 1});
        if (is_endless(step)) wk_c_await(c, "wk_park()");
    }
    wk_c_put(c, "}\nWK_END\n");
}

static void put_async(wk_skeleton *c, wk_id id, const wk_task_decl *task) {
    const char *stem = c->stems[id];
    wk_c_put(c, "\nstruct run_%s {\n    wk_frame frame;\n};\n\nstatic WK_ASYNC(run_%s, self) {\n",
             stem, stem);
    if (task->run) {
        wk_c_put(c, "    // In the scenario, this is the C function %s.\n",
                 wk_c_comment(c, task->run));
        if (task->kind == WK_TASK_NODE)
            wk_c_put(c, "    wk_node_set_ready(wk_this_node(), true);\n");
        wk_c_await(c, "wk_park()");
    }
    put_steps(c, task->run ? (wk_block){} : task->body);
}

// For code that cannot wait.
static void put_function(const wk_skeleton *c, const char *prefix, wk_id id, const char *type,
                         const char *argument, wk_block script) {
    wk_c_put(c, "\nstatic void %s_%s(%s *%s) {\n    (void)%s;\n", prefix, c->stems[id], type,
             argument, argument);
    put_outline(c, script, 0);
    wk_c_put(c, "}\n");
}

static void put_group(wk_skeleton *c, const wk_group_decl *group) {
    const wk_task_decl *tasks = c->scenario->tasks;
    const wk_node_decl *first = &c->scenario->nodes[group->first_node];
    put_async(c, group->id, &tasks[first->task]);
    if (group->cleanup.count) {
        wk_c_put(c, "\nstatic WK_ASYNC_ON(cleanup_%s, run_%s, self) {\n", c->stems[group->id],
                 c->stems[group->id]);
        put_steps(c, group->cleanup);
    }
    if (first->on_stale != WK_NO_INDEX) {
        put_function(c, "stale", group->id, "wk_node", "node", tasks[first->on_stale].body);
    }
    if (first->on_exit != WK_NO_INDEX) {
        put_function(c, "exited", group->id, "wk_node", "node", tasks[first->on_exit].body);
    }
}

void wk_c_put_stubs(wk_skeleton *c) {
    const wk_scenario *scenario = c->scenario;
    for (uint32_t i = 0; i < scenario->irq_count; i++) {
        put_function(c, "handle", scenario->irqs[i].id, "wk_line", "line", scenario->irqs[i].body);
    }
    for (uint32_t i = 0; i < scenario->task_count; i++) {
        const wk_task_decl *task = &scenario->tasks[i];
        if (task->kind != WK_TASK_PLAIN) continue;
        put_async(c, task->id, task);
        wk_c_put(c, "\nstatic WK_TASK(run_%s) task_%s;\n", c->stems[task->id], c->stems[task->id]);
    }
    for (uint32_t i = 0; i < scenario->group_count; i++) put_group(c, &scenario->groups[i]);
}
