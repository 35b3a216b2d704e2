// Every case gives each task, node and handler the same history live as in virtual time. The live
// clock is a patient one, so no stall of the host can change a history, or even its times.
#include <glob.h>

#include "sim/run/run.h"
#include "sim/trace/file/writer.h"
#include "tests/support/suite.h"

typedef struct {
    const wk_scenario *scenario;
    wk_writer *writer;
    GPtrArray *of_symbol; // of GString
} histories;

// Where two cores act at one instant, the host picks who is first. That can decide whether a task
// has to wait, or how long a queue is, but not what the task then does.
static bool is_up_to_the_host(wk_event_kind kind) {
    switch (kind) {
    case WK_EVENT_WAKE:
    case WK_EVENT_POLL:
    case WK_EVENT_PENDING:
    case WK_EVENT_PEND:
    case WK_EVENT_IRQ_ENTER:
    case WK_EVENT_IRQ_EXIT:
    case WK_EVENT_CORE_SLEEP:
    case WK_EVENT_CORE_WAKE:
    case WK_EVENT_WAKER_STORED:
    case WK_EVENT_WAKER_DROPPED:
    case WK_EVENT_TIMER_ARMED:
    case WK_EVENT_TIMER_DISARMED:
    case WK_EVENT_GATE: return true;
    default: return false;
    }
}

static void record(void *context, const wk_event *event) {
    const histories *self = context;
    if (self->scenario->core_count > 1 && is_up_to_the_host(event->kind)) return;
    wk_writer_append(self->writer, event, self->of_symbol->pdata[event->who]);
}

static void free_text(void *text) {
    g_string_free(text, true);
}

static const char *text_at(const GPtrArray *texts, uint32_t index) {
    return ((const GString *)texts->pdata[index])->str;
}

// One text for each symbol.
static GPtrArray *play(const wk_scenario *scenario, bool live) {
    histories self = {scenario, wk_writer_new(&(wk_trace_header){.scenario = scenario}),
                      g_ptr_array_new_with_free_func(free_text)};
    while (self.of_symbol->len < scenario->symbol_count) {
        g_ptr_array_add(self.of_symbol, g_string_new(nullptr));
    }
    wk_run *run = wk_run_new(scenario, &(wk_run_options){.live = live,
                                                         .patient = live,
                                                         .duration = scenario->duration,
                                                         .seed = scenario->seed,
                                                         .sink = {record, &self}});
    while (wk_run_advance(run, WK_NEVER)) continue;
    wk_run_free(run);
    wk_writer_free(self.writer);
    return self.of_symbol;
}

static void assert_same(const char *path, const char *virtual, const char *live) {
    size_t line = 0;
    for (size_t i = 0; virtual[i] == live[i]; i++) {
        if (virtual[i] == '\0') return;
        if (virtual[i] == '\n') line = i + 1;
    }
    ck_abort_msg("%s\nvirtual: %.400s\nlive: %.400s", path, virtual + line, live + line);
}

// These are the only cases left out. On a live core a loop takes time, so it is no livelock.
static bool has_livelock(const GPtrArray *texts) {
    for (uint32_t i = 0; i < texts->len; i++) {
        if (strstr(text_at(texts, i), "\"kind\":\"livelock\"")) return true;
    }
    return false;
}

static glob_t cases;

START_TEST(a_case_has_the_same_history_live) {
    const char *path = cases.gl_pathv[_i];
    g_autoptr(GString) errors = g_string_new(nullptr);
    wk_scenario *scenario = wk_scenario_load(path, errors);
    ck_assert_msg(scenario, "%s", errors->str);
    g_autoptr(GPtrArray) virtual = play(scenario, false);
    if (!has_livelock(virtual)) {
        g_autoptr(GPtrArray) live = play(scenario, true);
        for (uint32_t i = 0; i < live->len; i++) {
            assert_same(path, text_at(virtual, i), text_at(live, i));
        }
    }
    wk_scenario_free(scenario);
}
END_TEST

void add_tests(TCase *tests) {
    if (glob(SOURCE_ROOT "/tests/cases/*/*.json", 0, nullptr, &cases) != 0) return;
    tcase_add_loop_test(tests, a_case_has_the_same_history_live, 0, (int)cases.gl_pathc);
}
