// Loads any bytes as a scenario. What loads is checked, drawn, and run into every kind of output.
#include <signal.h>
#include <sys/time.h>

#include "sim/check/check.h"
#include "sim/check/graph.h"
#include "sim/export/format.h"
#include "sim/judge/report/summary.h"
#include "sim/trace/story/narrator.h"
#include "tests/fuzz/fuzz.h"

constexpr int MOST_EVENTS = 600;
constexpr int MOST_CPU_US = 20000;

enum { TRACE, REPORT, PERFETTO, VCD, JUNIT, FORMAT_COUNT };
static const wk_format *const formats[FORMAT_COUNT] = {
    &wk_trace_format, &wk_report_format, &wk_perfetto_format, &wk_vcd_format, &wk_junit_format};

typedef struct {
    wk_narrator *narrator;
    GString *story, *files[FORMAT_COUNT];
    void *states[FORMAT_COUNT];
    unsigned events;
} outputs;

static wk_run *volatile current_run;

static void interrupt_run(int) {
    if (current_run) wk_run_interrupt(current_run);
}

// As Ctrl-C would, since a run may go on for days with no event.
static void interrupt_after(suseconds_t cpu_us) {
    sigaction(SIGVTALRM, &(struct sigaction){.sa_handler = interrupt_run}, nullptr);
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_usec = cpu_us}, nullptr);
}

static void accept_event(void *context, const wk_event *event) {
    outputs *out = context;
    if (++out->events > MOST_EVENTS) interrupt_run(0);
    if (out->events > 2 * MOST_EVENTS && event->kind != WK_EVENT_END) return;
    wk_narrator_append(out->narrator, event, out->story);
    for (int i = 0; i < FORMAT_COUNT; i++) {
        if (out->states[i]) formats[i]->append_event(out->states[i], event, out->files[i]);
    }
}

static void finish_outputs(outputs *out, const wk_judge *judge) {
    wk_summary_append(judge, &(wk_summary_options){}, out->story);
    wk_fuzz_check_text("the story", out->story);
    wk_fuzz_check_trace(out->files[TRACE]);
    for (int i = 0; i < FORMAT_COUNT; i++) {
        if (out->states[i]) formats[i]->free_state(out->states[i]);
        if (formats[i]->append_verdict) formats[i]->append_verdict(judge, "input", out->files[i]);
        wk_fuzz_check_text("a file", out->files[i]);
        g_string_free(out->files[i], TRUE);
    }
    g_string_free(out->story, TRUE);
    wk_narrator_free(out->narrator);
}

static void run_briefly(const wk_scenario *scenario) {
    const wk_trace_header header = {.scenario = scenario, .duration = scenario->duration};
    outputs out = {.narrator = wk_narrator_new(scenario, WK_STYLE_PLAIN),
                   .story = g_string_new(nullptr)};
    for (int i = 0; i < FORMAT_COUNT; i++) {
        out.files[i] = g_string_new(nullptr);
        if (formats[i]->new_state) out.states[i] = formats[i]->new_state(&header);
    }
    wk_run *const run = current_run = wk_run_new(
        scenario, &(wk_run_options){.duration = header.duration, .sink = {accept_event, &out}});
    interrupt_after(MOST_CPU_US);
    while (wk_run_advance(run, WK_NEVER)) {
    }
    current_run = nullptr;
    finish_outputs(&out, wk_run_judge(run));
    wk_run_free(run);
}

static void describe(const wk_scenario *scenario) {
    g_autoptr(GString) text = g_string_new(nullptr);
    wk_check_scenario(scenario, "input", text);
    wk_graph_append(scenario, WK_GRAPH_DOT, text);
    wk_graph_append(scenario, WK_GRAPH_MERMAID, text);
    wk_graph_append(scenario, WK_GRAPH_C, text);
    wk_fuzz_check_text("a warning or a graph", text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(GString) errors = g_string_new(nullptr);
    wk_scenario *scenario = wk_scenario_parse("input", (const char *)data, size, errors);
    if (!scenario) {
        wk_fuzz_check_refusal(errors);
        return 0;
    }
    describe(scenario);
    if (!scenario->needs_firmware) run_briefly(scenario);
    wk_scenario_free(scenario);
    return 0;
}
