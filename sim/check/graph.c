// Decides what a scenario's graph shows. A pool is one box, and a node's box stands for its
// reactions too. Dependencies and data point the way they flow.
#include "sim/check/notation.h"
#include "sim/check/skeleton/skeleton.h"
#include "sim/check/survey.h"
#include "sim/scenario/read/keys.h"

typedef struct {
    const wk_scenario *scenario;
    const wk_notation *notation;
    GString *out, *detail;
    GHashTable *edges; // those already drawn
} drawing;

static wk_label label_of(const drawing *d, wk_id id) {
    return (wk_label){id, wk_name(d->scenario, id), d->detail->str};
}

static void close_group(const drawing *d, int depth) {
    g_string_append_printf(d->out, "%*s%s", 2 * depth, "", d->notation->close_group);
}

static void describe_group(const wk_group_decl *group, GString *detail) {
    static const char *const modes[] = {WK_MODES(WK_WORD_TEXT)};
    if (group->is_pool)
        g_string_printf(detail, "pool of %u to %u", group->min, group->max);
    else
        g_string_assign(detail, modes[group->mode]);
    if (group->disabled) g_string_append(detail, ", disabled");
}

static void draw_task(const drawing *d, const wk_task_decl *task) {
    const wk_scenario *scenario = d->scenario;
    g_string_assign(d->detail, task->kind == WK_TASK_PLAIN ? "task" : "");
    if (task->kind == WK_TASK_REACTION) return;
    if (task->kind == WK_TASK_NODE) {
        const wk_group_decl *group = &scenario->groups[scenario->nodes[task->node].group];
        if (task->node != group->first_node) return;
        describe_group(group, d->detail);
    }
    d->notation->box(d->out, 3, label_of(d, wk_owner_of(scenario, task->id)),
                     task->kind == WK_TASK_NODE ? WK_BOX_NODE : WK_BOX_TASK);
}

// There are at most 520 executors, so a pass over the tasks for each is still linear.
static void draw_executor(const drawing *d, uint32_t index) {
    const wk_scenario *scenario = d->scenario;
    const wk_executor_decl *executor = &scenario->executors[index];
    g_string_printf(d->detail, "%s executor", wk_tier_names[executor->tier]);
    d->notation->open_group(d->out, 2, label_of(d, executor->id));
    const size_t empty = d->out->len;
    for (uint32_t i = 0; i < scenario->task_count; i++)
        if (scenario->tasks[i].executor == index) draw_task(d, &scenario->tasks[i]);
    // Graphviz leaves out a group with nothing in it.
    if (d->out->len == empty)
        d->notation->box(d->out, 3, (wk_label){executor->id, "no tasks", ""}, WK_BOX_TASK);
    close_group(d, 2);
}

static void draw_object(const drawing *d, const wk_object_decl *object, int depth) {
    g_string_assign(d->detail, wk_object_kind_names[object->kind]);
    if (wk_is(d->scenario, object->id, WK_ANY_QUEUE))
        g_string_append_printf(d->detail, " of %u", object->capacity);
    if (object->kind == WK_OBJECT_SEMAPHORE)
        g_string_append_printf(d->detail, " of %u", object->permits);
    if (object->kind == WK_OBJECT_DMA)
        g_string_append_printf(d->detail, ", %s", wk_tier_names[object->tier]);
    d->notation->box(d->out, depth, label_of(d, object->id), WK_BOX_OBJECT);
}

static void draw_core(const drawing *d, uint8_t core) {
    const wk_scenario *scenario = d->scenario;
    g_string_printf(d->detail, "core %u", core);
    d->notation->open_group(d->out, 1, (wk_label){WK_ID_CORE0 + core, d->detail->str, ""});
    for (uint32_t i = 0; i < scenario->executor_count; i++)
        if (scenario->executors[i].core == core) draw_executor(d, i);
    for (uint32_t i = 0; i < scenario->irq_count; i++) {
        const wk_irq_decl *irq = &scenario->irqs[i];
        if (irq->core != core) continue;
        g_string_printf(d->detail, "%s handler", wk_tier_names[irq->tier]);
        d->notation->box(d->out, 2, label_of(d, irq->id), WK_BOX_HANDLER);
    }
    for (uint32_t i = 0; i < scenario->object_count; i++)
        if (scenario->objects[i].kind == WK_OBJECT_DMA && scenario->objects[i].core == core)
            draw_object(d, &scenario->objects[i], 2);
    close_group(d, 1);
}

static guint hash_edge(gconstpointer key) {
    const wk_edge *edge = key;
    return edge->from * 2'654'435'761U + edge->to * 31 + g_str_hash(edge->word);
}

static gboolean same_edge(gconstpointer left, gconstpointer right) {
    const wk_edge *a = left;
    const wk_edge *b = right;
    return a->from == b->from && a->to == b->to && a->arrow == b->arrow &&
           g_str_equal(a->word, b->word);
}

static void draw_edge(const drawing *d, wk_edge edge) {
    if (g_hash_table_add(d->edges, g_memdup2(&edge, sizeof edge))) d->notation->edge(d->out, &edge);
}

static void draw_group_edges(const drawing *d, const wk_group_decl *group) {
    static const char *const needs[] = {WK_NEEDS(WK_WORD_TEXT)};
    const wk_scenario *scenario = d->scenario;
    for (uint32_t i = 0; i < group->dep_count; i++) {
        const wk_dep_decl dep = group->deps[i];
        const wk_id needed = scenario->groups[scenario->nodes[dep.node].group].id;
        draw_edge(d, (wk_edge){needed, group->id, WK_ARROW_DEPENDENCY,
                               *needs[dep.need] ? needs[dep.need] : "started"});
    }
    for (uint32_t i = 0; i < group->resource_count; i++) {
        static const char *const uses[] = {WK_USES(WK_WORD_TEXT)};
        const wk_object_decl *resource = &scenario->objects[group->resources[i]];
        draw_edge(d, (wk_edge){resource->id, group->id, WK_ARROW_DATA, uses[resource->use]});
    }
    for (uint32_t i = 0; i < group->provide_count; i++)
        draw_edge(d, (wk_edge){group->id, scenario->objects[group->provides[i]].id, WK_ARROW_DATA,
                               "provide"});
}

static void draw_mention(const drawing *d, const wk_mention *mention) {
    const wk_id actor = mention->script->owner;
    const wk_id other = wk_owner_of(d->scenario, mention->symbol);
    const char *word = wk_step_form_of(mention->step)->shape.keys[0].name;
    if (mention->access != WK_ACCESS_TARGET)
        word = mention->access == WK_ACCESS_READ ? "read" : "set";
    if (!wk_is(d->scenario, other, WK_ANY_OBJECT))
        draw_edge(d, (wk_edge){actor, other, WK_ARROW_CONTROL, word});
    else if (mention->access == WK_ACCESS_READ ||
             (mention->access == WK_ACCESS_TARGET && mention->step->verb == WK_STEP_RECV))
        draw_edge(d, (wk_edge){other, actor, WK_ARROW_DATA, word});
    else
        draw_edge(d, (wk_edge){actor, other, WK_ARROW_DATA, word});
}

void wk_graph_append(const wk_scenario *scenario, wk_graph_format format, GString *out) {
    if (format == WK_GRAPH_C) {
        wk_skeleton_append(scenario, out);
        return;
    }
    g_autoptr(GString) detail = g_string_new(nullptr);
    g_autoptr(GHashTable) edges = g_hash_table_new_full(hash_edge, same_edge, g_free, nullptr);
    const drawing d = {scenario, format == WK_GRAPH_DOT ? &wk_dot_notation : &wk_mermaid_notation,
                       out, detail, edges};
    d.notation->begin(out, scenario->title);
    for (uint8_t core = 0; core < scenario->core_count; core++) draw_core(&d, core);
    for (uint32_t i = 0; i < scenario->object_count; i++)
        if (scenario->objects[i].kind != WK_OBJECT_DMA) draw_object(&d, &scenario->objects[i], 1);
    if (scenario->stimulus_count)
        d.notation->box(out, 1, (wk_label){WK_ID_WORLD, "world", ""}, WK_BOX_WORLD);

    for (uint32_t i = 0; i < scenario->group_count; i++) draw_group_edges(&d, &scenario->groups[i]);
    wk_survey survey = wk_survey_make(scenario);
    for (uint32_t i = 0; i < survey.starts[scenario->symbol_count]; i++)
        draw_mention(&d, &survey.mentions[i]);
    wk_survey_clear(&survey);
    g_string_append(out, d.notation->end);
}
