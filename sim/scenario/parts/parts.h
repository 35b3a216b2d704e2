// The readers of a file's sections. Each has its table of keys beside it. Names are all declared
// before any script is read, so the order of things in a file does not matter.
#ifndef WK_PARTS_H
#define WK_PARTS_H

#include "sim/scenario/expect/event_names.h"
#include "sim/scenario/read/loader.h"

extern const wk_shape wk_machine_shape, wk_executor_shape, wk_irq_shape, wk_stimulus_shape,
    wk_task_shape, wk_node_shape, wk_pool_shape, wk_supervisor_shape, wk_span_shape,
    wk_caption_shape;

constexpr int WK_OBJECT_KIND_COUNT = WK_OBJECT_RESOURCE + 1;
constexpr int WK_EXPECT_FORM_COUNT = WK_EXPECT_ALWAYS + 1;
extern const wk_shape wk_object_shapes[WK_OBJECT_KIND_COUNT];
extern const wk_shape wk_expect_shapes[WK_EXPECT_FORM_COUNT];

// The sections of the file.
typedef struct {
    wk_item executors, irqs, objects, tasks, nodes, pools, supervisor, events, spans, expect,
        captions;
} wk_sections;

// Rows that several tables share.
#define WK_NAME_KEY \
    {"name", "what the rest of the file and the trace call it", WK_KEY_NAME, .required = true}
#define WK_CORE_KEY \
    {"core", "the core that it is on", WK_AS(NUMBER, core), .most = WK_MAX_CORES - 1}
#define WK_LINE_TIER_KEY                                                              \
    {"tier", "how urgent its interrupt is, from P0 (most) to P15", WK_AS(WORD, tier), \
     .words = wk_line_tier_names}
#define WK_RUN_KEY {"run", "a function of the C firmware, in place of `do`", WK_AS(FIRMWARE, run)}
#define WK_EXECUTOR_KEY(member) \
    {"executor", "the executor that polls it", WK_AS(TARGET, member), .classes = WK_ANY_EXECUTOR}
#define WK_PRIORITY_KEY(member)                                                \
    {"priority", "its rank on an executor with priority order, highest first", \
     WK_AS(NUMBER, member), .most = UINT8_MAX}

extern const char *const wk_line_tier_names[];

// The scenario's arrays are const for everyone but their readers.
#define WK_EDIT(type, pointer) ((type *)(pointer))

// chip.c
void wk_read_executors(wk_loader *loader, const wk_item *list);
void wk_add_line(wk_loader *loader, const wk_item *item, uint8_t core);
void wk_finish_cores(wk_loader *loader);

// interrupts.c
void wk_declare_irqs(wk_loader *loader, const wk_item *list);
void wk_read_irqs(wk_loader *loader, const wk_item *list);
void wk_read_stimuli(wk_loader *loader, const wk_item *list);

// objects.c
void wk_read_objects(wk_loader *loader, const wk_item *list);

// roster.c. Returns false if the file is past a limit.
bool wk_declare_tasks(wk_loader *loader, const wk_sections *sections);

// tasks.c
void wk_read_tasks(wk_loader *loader, const wk_item *list);
uint32_t wk_executor_or(const wk_loader *loader, wk_id executor, wk_id fallback);

// nodes.c
void wk_read_groups(wk_loader *loader, const wk_sections *sections);

// graph_rules.c
void wk_check_graph(wk_loader *loader, const wk_sections *sections);

// steps/rules.c
void wk_check_step(wk_loader *loader, const wk_fields *fields, const wk_step_form *form,
                   const wk_step *step);

// expect/patterns.c

// Reads an object that is a pattern and also has the keys of `holder`.
void wk_read_pattern_with(wk_loader *loader, const wk_item *item, const wk_shape *holder,
                          void *target, wk_pattern *pattern);

// steps/paths.c
bool wk_step_path_exists(const wk_scenario *scenario, const char *path);

// expect/figures.c
bool wk_read_figure(wk_loader *loader, const wk_item *item, wk_figure_ref *ref);
void wk_read_figure_bounds(wk_loader *loader, const wk_item *item, wk_expect_decl *expectation);

// expect/expectations.c and expect/watchers.c
void wk_declare_spans(wk_loader *loader, const wk_item *list);
void wk_read_spans(wk_loader *loader, const wk_item *list);
void wk_read_expectations(wk_loader *loader, const wk_item *list);
void wk_read_captions(wk_loader *loader, const wk_item *list);

#endif
