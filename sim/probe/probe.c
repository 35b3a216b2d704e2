#include "sim/probe/state.h"

// The compiler's thread sanitizer makes the calls, and hooks.c takes the place of its runtime. gcc
// would otherwise read a flag that is not volatile only once, ahead of the loop that waits for it.
const char *wk_probe_compiler_flags(bool is_clang) {
#define FOR_BOTH \
    "-fsanitize=thread -fno-plt -fno-builtin-memcpy -fno-builtin-memmove -fno-builtin-memset "
    return is_clang ? FOR_BOTH "-mllvm -tsan-instrument-func-entry-exit=0 "
                               "-mllvm -tsan-distinguish-volatile "
                               "-mllvm -tsan-instrument-read-before-write"
                    : FOR_BOTH "--param=tsan-instrument-func-entry-exit=0 "
                               "--param=tsan-distinguish-volatile=1 -Wno-tsan "
                               "-fno-tree-loop-im -fno-tree-ch";
}

// A site is where a call returns to, which may be on the next line.
const char *wk_site_line(const wk_firmware *firmware, uint32_t site) {
    const uintptr_t address = firmware->code.start + site - WK_SHORTEST_CALL;
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    const char *line = wk_firmware_line_at(firmware, (const void *)address);
    return line ? line : "an unknown line";
}

static void add_context(wk_probe *probe, uint8_t core, wk_tier tier) {
    wk_context **const place = &probe->context_at[core][tier + 1];
    if (*place) return;
    *place = &probe->contexts[probe->context_count];
    **place = (wk_context){.index = probe->context_count++, .core = core, .tier = tier};
}

static void add_contexts(wk_probe *probe) {
    const wk_scenario *scenario = probe->run->scenario;
    probe->contexts = g_new(wk_context, 1 + scenario->executor_count + scenario->irq_count);
    add_context(probe, WK_WORLD, WK_TIER_THREAD);
    for (uint32_t i = 0; i < scenario->executor_count; i++)
        add_context(probe, scenario->executors[i].core, scenario->executors[i].tier);
    for (uint32_t i = 0; i < scenario->irq_count; i++)
        add_context(probe, scenario->irqs[i].core, scenario->irqs[i].tier);

    const size_t count = probe->context_count;
    probe->clocks = g_new(uint64_t, count *count);
    for (size_t i = 0; i < count; i++) probe->contexts[i].clock = &probe->clocks[i * count];
}

wk_probe *wk_probe_new(wk_run *run, wk_chip_config *config) {
    const wk_firmware *firmware = run->options.firmware;
    wk_probe *const probe = g_new0(wk_probe, 1);
    probe->run = run;
    probe->code = firmware->code.start;
    probe->writable = wk_globals_find(probe->code);
    if (run->options.guide) probe->as_loaded = wk_globals_save(probe->writable);
    probe->zones = g_array_new(false, false, sizeof(wk_zone));
    probe->dmas = g_ptr_array_new();
    probe->variables = wk_variables_new(wk_firmware_path(firmware));
    probe->meetings = g_hash_table_new_full(nullptr, nullptr, nullptr, g_free);
    probe->points = g_new(uint64_t, run->scenario->symbol_count);
    probe->reported = g_array_new(false, false, sizeof(uint64_t));
    wk_zone_init(&probe->globals, probe->writable.start, probe->writable.size);
    add_contexts(probe);

    probe->next_tracers = config->tracers;
    wk_order_intercept(probe);
    config->tracers = probe->tracers;
    if (run->options.guide) config->before_lock = wk_probe_before_lock;
    wk_probe_rewind(probe);
    return probe;
}

void wk_probe_attach(wk_probe *probe) {
    const wk_run *run = probe->run;
    for (uint32_t i = 0; i < run->scenario->task_count; i++) {
        const wk_run_task *task = &run->tasks[i];
        if (!task->function) continue;
        wk_zone frame = {.task = task->actor.id};
        wk_zone_init(&frame, task->c_frame, task->function->frame_size);
        wk_memory_add(probe, &frame);
    }
    for (uint32_t i = 0; i < run->scenario->object_count; i++) {
        if (run->objects[i].kind == WK_OBJECT_DMA)
            g_ptr_array_add(probe->dmas, run->objects[i].dma);
    }
}

void wk_probe_mark(wk_probe *probe) {
    probe->as_marked = wk_globals_save(probe->writable);
}

// Cells and meetings say which run they are from, so none of them needs to be cleared.
void wk_probe_rewind(wk_probe *probe) {
    const size_t count = probe->context_count;
    if (probe->as_marked) wk_globals_restore(probe->writable, probe->as_marked);
    probe->run_number++;
    probe->steps = 0;
    probe->is_starting = true;
    probe->rand_state = 1;
    memset(probe->clocks, 0, count * count * sizeof *probe->clocks);
    memset(probe->points, 0, probe->run->scenario->symbol_count * sizeof *probe->points);
    for (size_t i = 0; i < count; i++) {
        wk_context *const context = &probe->contexts[i];
        memset(&context->who, 0, offsetof(wk_context, spin.seen) - offsetof(wk_context, who));
        context->clock[i] = 1;
    }
    if (probe->reported->len) g_array_set_size(probe->reported, 0);
    if (probe->block_count) wk_memory_free_blocks(probe);
}

void wk_probe_free(wk_probe *probe) {
    if (!probe) return;
    if (probe->as_loaded) wk_globals_restore(probe->writable, probe->as_loaded);
    g_free(probe->as_loaded);
    g_free(probe->as_marked);
    wk_memory_free_blocks(probe);
    for (guint i = 0; i < probe->zones->len; i++)
        g_free(g_array_index(probe->zones, wk_zone, i).cells);
    g_array_unref(probe->zones);
    g_array_unref(probe->reported);
    g_ptr_array_unref(probe->dmas);
    g_hash_table_unref(probe->meetings);
    wk_variables_free(probe->variables);
    g_free(probe->globals.cells);
    g_free(probe->points);
    g_free(probe->clocks);
    g_free(probe->contexts);
    g_free(probe);
}
