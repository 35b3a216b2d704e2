// The machine, its cores and their executors.
#include "sim/scenario/parts/parts.h"

#define LINE_TIERS                                                                                 \
    "P0", "P1", "P2", "P3", "P4", "P5", "P6", "P7", "P8", "P9", "P10", "P11", "P12", "P13", "P14", \
        "P15"
const char *const wk_line_tier_names[] = {LINE_TIERS, nullptr};
const char *const wk_tier_names[] = {LINE_TIERS, "thread", nullptr};
static const char *const orders[] = {WK_ORDERS(WK_WORD_TEXT) nullptr};

// clang-format off
#define WK_FILLED wk_scenario
const wk_shape wk_machine_shape = WK_SHAPE("the machine",
    {"poll_cost", "the CPU time that each poll costs", WK_AS(TIME, poll_cost)},
    {"irq_cost", "the CPU time that each interrupt costs", WK_AS(TIME, irq_cost)},
    {"doorbell", "whether a wake from another core pends an interrupt executor", WK_AS(BOOL, doorbell), .initial = true});
#undef WK_FILLED

#define WK_FILLED wk_executor_decl
const wk_shape wk_executor_shape = WK_SHAPE("an executor",
    WK_NAME_KEY,
    WK_CORE_KEY,
    {"tier", "thread mode, or an interrupt tier from P0 (most urgent) to P15", WK_AS(WORD, tier), .words = wk_tier_names, .initial = WK_TIER_THREAD},
    {"order", "which queued task it polls next", WK_AS(WORD, order), .words = orders},
    {"boot", "when its slot is filled", WK_AS(TIME, boot), .endless = "never"});
// clang-format on

static void use_core(wk_loader *loader, uint8_t core) {
    loader->scenario->core_count = MAX(loader->scenario->core_count, (uint8_t)(core + 1));
}

void wk_add_line(wk_loader *loader, const wk_item *item, uint8_t core) {
    use_core(loader, core);
    if (++loader->line_counts[core] != WK_MAX_LINES + 1) return;
    wk_fail(loader, item,
            "core %u is past the limit of %d lines, counting its handlers, DMAs and interrupt "
            "executors; move some to another core",
            core, WK_MAX_LINES);
}

void wk_finish_cores(wk_loader *loader) {
    // After a fault, a core may be missing only because what was on it was refused.
    const wk_id count = loader->error_count ? WK_MAX_CORES : loader->scenario->core_count;
    for (wk_id core = 0; core < count; core++)
        wk_store_link(loader->store, WK_ID_CORE0 + core)->classes = WK_IS_CORE;
}

static void add_thread_executor(wk_loader *loader, const wk_item *item,
                                const wk_executor_decl *executor, wk_id *thread) {
    use_core(loader, executor->core);
    if (!*thread) {
        *thread = executor->id;
        return;
    }
    wk_fail(loader, item,
            "%s and %s are both thread executors of core %u, which can have one; give one a "
            "\"tier\" or another \"core\"",
            wk_quote(loader, wk_name(loader->scenario, *thread)),
            wk_quote(loader, wk_name(loader->scenario, executor->id)), executor->core);
}

static wk_id add_main(wk_loader *loader, const wk_item *list, wk_executor_decl *executors) {
    wk_scenario *scenario = loader->scenario;
    const wk_id taken =
        wk_store_namesake(loader->store, wk_store_spelling(loader->store, "main"), WK_ANY_EXECUTOR);
    if (taken && !wk_is(scenario, taken, WK_IS_FAULTY))
        wk_fail(loader, &(wk_item){.parent = list, .index = wk_index(scenario, taken)},
                "\"main\" is the name of the thread executor that core 0 gets when it has none; "
                "rename this one, or declare a thread executor for core 0");
    const uint32_t index = scenario->executor_count++;
    const wk_id id = wk_add_symbol(loader, "main", WK_ROLE_EXECUTOR, index, WK_IS_THREAD_EXECUTOR);
    executors[index] = (wk_executor_decl){.id = id, .tier = WK_TIER_THREAD};
    return id;
}

void wk_read_executors(wk_loader *loader, const wk_item *list) {
    wk_scenario *scenario = loader->scenario;
    wk_executor_decl *executors =
        WK_STORE_NEW(loader->store, wk_executor_decl, wk_length(list) + 1);
    wk_id threads[WK_MAX_CORES] = {};
    scenario->executors = executors;
    WK_EACH(item, loader, list) {
        wk_executor_decl *executor = &executors[scenario->executor_count++];
        wk_fields fields;
        wk_read_fields(loader, &item, &wk_executor_shape, executor, &fields);
        const bool is_thread = executor->tier == WK_TIER_THREAD;
        const wk_classes classes = is_thread ? WK_IS_THREAD_EXECUTOR : WK_IS_TIER_EXECUTOR;
        executor->id = wk_declare(loader, &item, WK_ROLE_EXECUTOR, item.index,
                                  classes | (fields.sound ? 0 : WK_IS_FAULTY));
        if (!fields.sound) continue;
        if (is_thread)
            add_thread_executor(loader, &item, executor, &threads[executor->core]);
        else
            wk_add_line(loader, &item, executor->core);
    }
    use_core(loader, 0);
    loader->main_executor = threads[0] ? threads[0] : add_main(loader, list, executors);
}
