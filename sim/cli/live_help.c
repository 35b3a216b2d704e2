#include "sim/cli/live_help.h"

#include <unistd.h>

#include "sim/trace/text.h"

static void add_name(const wk_scenario *scenario, wk_id id, GString *names) {
    if (names->len > 0) wk_put(names, ", ");
    wk_put_text(names, wk_name(scenario, id));
}

static void put_command(const char *signal, const char *effect, const GString *names,
                        GString *out) {
    if (names->len == 0) return;
    g_autofree char *command = g_strdup_printf("kill %s %d", signal, getpid());
    g_string_append_printf(out, "  %-26s # %s %s\n", command, effect, names->str);
}

static void put_handlers(const wk_scenario *scenario, wk_host_signal signal, GString *out) {
    static const char *const options[] = {[WK_HOST_SIGNAL_USR1] = "-USR1",
                                          [WK_HOST_SIGNAL_USR2] = "-USR2"};
    g_autoptr(GString) names = g_string_new(nullptr);
    for (uint32_t i = 0; i < scenario->irq_count; i++) {
        if (scenario->irqs[i].signal == signal) add_name(scenario, scenario->irqs[i].id, names);
    }
    put_command(options[signal], "raises", names, out);
}

static void put_tier(const wk_scenario *scenario, int tier, GString *out) {
    g_autoptr(GString) names = g_string_new(nullptr);
    for (uint32_t i = 0; i < scenario->irq_count; i++) {
        if (scenario->irqs[i].tier == tier) add_name(scenario, scenario->irqs[i].id, names);
    }
    for (uint32_t i = 0; i < scenario->executor_count; i++) {
        const wk_executor_decl *executor = &scenario->executors[i];
        if (executor->tier == tier) add_name(scenario, executor->id, names);
    }
    g_autofree char *signal = g_strdup_printf("-s RTMIN+%d", tier);
    g_autofree char *effect = g_strdup_printf("pends tier P%d:", tier);
    put_command(signal, effect, names, out);
}

void wk_live_help_append(const wk_scenario *scenario, GString *out) {
    g_autoptr(GString) commands = g_string_new(nullptr);
    put_handlers(scenario, WK_HOST_SIGNAL_USR1, commands);
    put_handlers(scenario, WK_HOST_SIGNAL_USR2, commands);
    for (int tier = 0; tier < WK_TIER_COUNT; tier++) put_tier(scenario, tier, commands);
    g_string_append_printf(out, "Running live as process %d; Ctrl-C ends the run.%s\n%s", getpid(),
                           commands->len > 0 ? " From another shell, try:" : "", commands->str);
}
