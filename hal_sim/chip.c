// Building a chip, and the calls that come from the host.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "hal_sim/machine.h"

thread_local wk_cpu wk_this_cpu;

void wk_port_panic(const char *complaint) {
    const wk_core *core = wk_this_cpu.core;
    if (core && core->chip->config.on_panic) core->chip->config.on_panic(complaint);
    (void)fprintf(stderr, "waken: %s\n", complaint);
    abort();
}

static void connect(wk_core *core, wk_line *line, wk_tier tier, wk_line_kind kind,
                    void (*handler)(wk_line *)) {
    line->handler = handler;
    line->kind = kind;
    line->core = core;
    line->tier = tier;
    if (tier == WK_TIER_THREAD) return;
    line->number = core->line_count++;
    line->next_on_core = core->lines;
    core->lines = line;
}

static void run_executor(wk_line *line) {
    wk_executor_poll(&WK_CONTAINER_OF(line, wk_chip_executor, line)->executor);
}

static void connect_executor(wk_core *core, wk_chip_executor *executor, wk_tier tier) {
    connect(core, &executor->line, tier, WK_LINE_EXECUTOR, run_executor);
    wk_executor_init(&executor->executor, &executor->line);
    if (tier == WK_TIER_THREAD) core->thread = executor;
}

static void init_core(wk_chip *chip, uint8_t index) {
    wk_core *const core = &chip->cores[index];
    core->chip = chip;
    core->index = index;
    core->running = WK_TIER_THREAD;
    core->always_attentive = chip->config.live || chip->config.poll_cost;
    core->work_end = core->alarm_due = WK_NEVER;
    core->timers.wheel = malloc(sizeof(wk_timer_wheel));
    WK_REQUIRE(core->timers.wheel, "out of memory");
    wk_timer_wheel_init(core->timers.wheel);
    connect(core, &core->alarm, WK_TIER_SYSTEM, WK_LINE_ALARM, wk_run_alarm);
    connect(core, &core->doorbell, WK_TIER_SYSTEM, WK_LINE_DOORBELL, wk_doorbell_handler);
    connect_executor(core, &core->spare_thread, WK_TIER_THREAD);
}

wk_chip *wk_chip_new(const wk_chip_config *config) {
    static wk_tracer *const no_tracers[WK_TRACE_KIND_COUNT];
    WK_REQUIRE(config->core_count <= WK_MAX_CORES, "a chip has at most eight cores");
    wk_chip *const chip = calloc(1, sizeof *chip);
    WK_REQUIRE(chip, "out of memory");
    chip->config = *config;
    if (!config->core_count) chip->config.core_count = 1;
    if (!config->tracers) chip->config.tracers = no_tracers;
    for (uint8_t i = 0; i < chip->config.core_count; i++) init_core(chip, i);
    init_core(chip, WK_WORLD);
    chip->backend = config->live ? &wk_live_backend : &wk_virtual_backend;
    chip->backend->create(chip);
    return chip;
}

void wk_chip_free(wk_chip *chip) {
    chip->backend->destroy(chip);
    for (int i = 0; i <= WK_WORLD; i++) free(chip->cores[i].timers.wheel);
    free(chip->marked);
    free(chip);
}

void wk_chip_mark(wk_chip *chip) {
    WK_REQUIRE(!chip->config.live && !chip->marked, "only a virtual chip can be marked, and once");
    chip->marked = malloc(sizeof *chip);
    WK_REQUIRE(chip->marked, "out of memory");
    memcpy(chip->marked, chip, sizeof *chip);
}

void wk_chip_rewind(wk_chip *chip, wk_chooser *chooser) {
    const wk_chip *marked = chip->marked;
    memcpy(chip, marked, offsetof(wk_chip, cores) + chip->config.core_count * sizeof(wk_core));
    chip->cores[WK_WORLD] = marked->cores[WK_WORLD];
    for (uint8_t i = 0; i <= (uint8_t)WK_WORLD; i++) {
        if (chip->cores[i].timers.wheel) wk_timer_wheel_init(chip->cores[i].timers.wheel);
    }
    chip->config.chooser = chooser;
    wk_virtual_restart(chip);
}

static wk_core *core_for_line(wk_chip *chip, uint8_t index, wk_tier tier) {
    constexpr int SYSTEM_LINES = 2;
    WK_REQUIRE(index < chip->config.core_count, "the chip has no such core");
    WK_REQUIRE(tier >= 0 && tier <= WK_TIER_THREAD, "the chip has no such tier");
    wk_core *const core = &chip->cores[index];
    if (tier == WK_TIER_THREAD) {
        WK_REQUIRE(core->thread == &core->spare_thread, "a core has only one thread executor");
    } else {
        WK_REQUIRE(core->line_count < WK_MAX_LINES + SYSTEM_LINES, "a core has only 64 lines");
    }
    return core;
}

void wk_chip_add_handler(wk_chip *chip, wk_line *line, uint8_t core, wk_tier tier,
                         void (*handler)(wk_line *)) {
    WK_REQUIRE(tier != WK_TIER_THREAD, "a handler needs an interrupt tier");
    connect(core_for_line(chip, core, tier), line, tier, WK_LINE_HANDLER, handler);
}

void wk_chip_add_executor(wk_chip *chip, wk_chip_executor *executor, uint8_t core, wk_tier tier) {
    connect_executor(core_for_line(chip, core, tier), executor, tier);
}

wk_executor *wk_chip_world(wk_chip *chip) {
    return &chip->cores[WK_WORLD].thread->executor;
}

wk_cpu wk_cpu_attach(wk_core *core) {
    const wk_cpu before = wk_this_cpu;
    wk_chip *const chip = core->chip;
    if (chip->config.on_attach) chip->config.on_attach();
    wk_this_cpu = (wk_cpu){.live = chip->config.live,
                           .guarded = chip->config.live || chip->config.before_lock,
                           .clock = chip->config.live ? nullptr : &chip->now,
                           .tracers = chip->config.tracers};
    wk_cpu_become(core);
    return before;
}

void wk_chip_as_world(wk_chip *chip, void (*action)(void *), void *argument) {
    wk_core *const world = &chip->cores[WK_WORLD];
    const wk_cpu before = wk_cpu_attach(world);
    const wk_key key = wk_port_lock();
    action(argument);
    if (world->thread->executor.awake) chip->backend->kick(world);
    wk_port_unlock(key);
    wk_this_cpu = before;
}

bool wk_chip_advance(wk_chip *chip, wk_time until) {
    const bool going = chip->backend->advance(chip, until);
    atomic_store(&chip->paused, false);
    return going;
}

void wk_chip_pause(wk_chip *chip) {
    atomic_store(&chip->paused, true);
    chip->backend->notify_host(chip);
}

void wk_chip_stop(wk_chip *chip) {
    atomic_store(&chip->stopping, true);
    chip->backend->notify_host(chip);
}

void wk_chip_halt(void) {
    const wk_key key = wk_port_lock();
    wk_chip_stop(wk_this_cpu.core->chip);
    wk_this_cpu.attention = true;
    wk_port_unlock(key);
}

void wk_chip_abandon(void) {
    wk_core *const core = wk_this_cpu.core;
    (void)wk_port_lock();
    wk_chip_stop(core->chip);
    if (!wk_is_world(core)) core->chip->backend->abandon(core);
    if (core->chip->world_exit) siglongjmp(*core->chip->world_exit, 1);
    abort();
}

wk_time wk_chip_now(const wk_chip *chip) {
    return chip->config.live ? wk_live_clock(chip) : chip->now;
}
