#include "tests/support/rig.h"

#include <glib.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "hal_sim/machine.h"

// Each letter of `fields` adds a word: the subject, the task of a frame, a line, the object, an
// item, the value, "again" if the value is set, or a fault's kind.
static const struct {
    const char *word, *fields;
} kinds[WK_TRACE_KIND_COUNT] = {
    [WK_TRACE_SPAWN] = {"spawn", "so"},
    [WK_TRACE_SPAWN_REFUSED] = {"refused", "s"},
    [WK_TRACE_WAKE] = {"wake", "sa"},
    [WK_TRACE_POLL] = {"poll", "s"},
    [WK_TRACE_PENDING] = {"pending", "s"},
    [WK_TRACE_EXIT] = {"exit", "s"},
    [WK_TRACE_CANCEL] = {"cancel", "s"},
    [WK_TRACE_CANCELLED] = {"cancelled", "s"},
    [WK_TRACE_WAKER_TAKEN] = {"waker", "s"},
    [WK_TRACE_WAKER_STORED] = {"wait", "fo"},
    [WK_TRACE_WAKER_DROPPED] = {"leave", "fo"},
    [WK_TRACE_STILL_WAITING] = {"still", "f"},
    [WK_TRACE_YIELD] = {"yield", "f"},
    [WK_TRACE_PARK] = {"park", "f"},
    [WK_TRACE_TIMER_ARMED] = {"arm", "fv"},
    [WK_TRACE_TIMER_OVERDUE] = {"overdue", "f"},
    [WK_TRACE_TIMER_DISARMED] = {"disarm", "fv"},
    [WK_TRACE_TIMEOUT] = {"timeout", "f"},
    [WK_TRACE_JOB] = {"job", ""},
    [WK_TRACE_SEND] = {"send", "si"},
    [WK_TRACE_RECV] = {"recv", "si"},
    [WK_TRACE_DROP] = {"drop", "si"},
    [WK_TRACE_DROP_OLDEST] = {"evict", "si"},
    [WK_TRACE_CLEAR] = {"clear", "s"},
    [WK_TRACE_LAG] = {"lag", "sv"},
    [WK_TRACE_SUBSCRIBE] = {"subscribe", "s"},
    [WK_TRACE_UNSUBSCRIBE] = {"unsubscribe", "s"},
    [WK_TRACE_LOCK] = {"lock", "s"},
    [WK_TRACE_UNLOCK] = {"unlock", "s"},
    [WK_TRACE_PROVIDE] = {"provide", "s"},
    [WK_TRACE_RESOURCE] = {"resource", "sv"},
    [WK_TRACE_GATE] = {"gate", "sk"},
    [WK_TRACE_FAULT] = {"fault", "sk"},
    [WK_TRACE_DEFERRED] = {"deferred", "sk"},
    [WK_TRACE_INJECT] = {"inject", "sv"},
    [WK_TRACE_MARKS] = {"marks", "s"},
    [WK_TRACE_STARTED] = {"started", "s"},
    [WK_TRACE_RESUMED] = {"resumed", "s"},
    [WK_TRACE_STOPPING] = {"stopping", "s"},
    [WK_TRACE_STOPPED] = {"stopped", "s"},
    [WK_TRACE_EXITED] = {"exited", "s"},
    [WK_TRACE_STALE] = {"stale", "s"},
    [WK_TRACE_RECOVERED] = {"recovered", "s"},
    [WK_TRACE_READY] = {"ready", "s"},
    [WK_TRACE_UNREADY] = {"unready", "s"},
    [WK_TRACE_BEAT] = {"beat", "s"},
    [WK_TRACE_BUSY] = {"busy", "s"},
    [WK_TRACE_IDLE] = {"idle", "s"},
    [WK_TRACE_DETACHED] = {"detached", "s"},
    [WK_TRACE_PEND] = {"pend", "la"},
    [WK_TRACE_PEND_LOST] = {"lost", "l"},
    [WK_TRACE_IRQ_ENTER] = {"enter", "l"},
    [WK_TRACE_IRQ_EXIT] = {"return", "l"},
    [WK_TRACE_CORE_SLEEP] = {"sleep", ""},
    [WK_TRACE_CORE_WAKE] = {"awake", ""},
    [WK_TRACE_CRITICAL_ENTER] = {"critical", ""},
    [WK_TRACE_CRITICAL_EXIT] = {"uncritical", ""},
    [WK_TRACE_PIN] = {"pin", "sv"},
    [WK_TRACE_PIN_SEEN] = {"seen", "sv"},
    [WK_TRACE_TRANSFER] = {"transfer", "sv"},
    [WK_TRACE_TRANSFERRED] = {"transferred", "sv"},
    [WK_TRACE_FEED] = {"feed", "s"},
    [WK_TRACE_BITE] = {"bite", "s"},
};

static struct {
    wk_chip *chip;
    GHashTable *names;
    GPtrArray *storage;
    GString *trace;
    char *taken;
    wk_time marked; // the time that the trace last showed
    bool shown[WK_TRACE_KIND_COUNT];
    wk_tracer *tracers[WK_TRACE_KIND_COUNT], *spies[WK_TRACE_KIND_COUNT];
} rig;

static const char *name_of(const void *thing) {
    const char *name = g_hash_table_lookup(rig.names, thing);
    return name ? name : "?";
}

static const char *name_of_line(const wk_line *line) {
    if (line->kind == WK_LINE_ALARM) return "alarm";
    return line->kind == WK_LINE_DOORBELL ? "doorbell" : name_of(line);
}

static void add_field(char field, const void *subject, const void *object, uint64_t value) {
    static const char *const faults[] = {WK_FAULT_KINDS(WK_WORD_TEXT)};
    const char *word = nullptr;
    switch (field) {
    case 's': word = name_of(subject); break;
    case 'f': word = name_of(((const wk_frame *)subject)->task); break;
    case 'l': word = name_of_line(subject); break;
    case 'o': word = name_of(object); break;
    case 'a': word = value ? "again" : nullptr; break;
    case 'k': word = faults[((const wk_fault *)object)->kind]; break;
    case 'i': g_string_append_printf(rig.trace, " %d", *(const int *)object); break;
    default: g_string_append_printf(rig.trace, " %" PRIu64, value); break;
    }
    if (word) g_string_append_printf(rig.trace, " %s", word);
}

static void begin_event(void) {
    const uint8_t core = wk_this_cpu.core->index;
    if (rig.trace->len) g_string_append(rig.trace, ", ");
    if (rig.marked != wk_now()) g_string_append_printf(rig.trace, "@%" PRIu64 " ", wk_now());
    rig.marked = wk_now();
    if (core != 0 && core != WK_WORLD) g_string_append_printf(rig.trace, "c%d:", core);
}

static void record(void *context, int kind, const void *subject, const void *object,
                   uint64_t value) {
    if (rig.spies[kind]) rig.spies[kind](context, kind, subject, object, value);
    if (!rig.shown[kind]) return;
    begin_event();
    g_string_append(rig.trace, kinds[kind].word);
    for (const char *field = kinds[kind].fields; *field; field++) {
        add_field(*field, subject, object, value);
    }
}

static void free_rig(void) {
    wk_chip_free(rig.chip);
    g_hash_table_unref(rig.names);
    g_ptr_array_unref(rig.storage);
    g_string_free(rig.trace, TRUE);
    g_free(rig.taken);
    memset(&rig, 0, sizeof rig);
}

wk_chip *wk_rig_new(wk_chip_config config) {
    if (rig.chip) free_rig();
    rig.names = g_hash_table_new_full(nullptr, nullptr, nullptr, g_free);
    rig.storage = g_ptr_array_new_with_free_func(g_free);
    rig.trace = g_string_new("");
    for (int kind = 0; kind < WK_TRACE_KIND_COUNT; kind++) rig.tracers[kind] = record;
    config.tracers = rig.tracers;
    if (!config.duration) config.duration = WK_NEVER;
    rig.chip = wk_chip_new(&config);
    (void)wk_cpu_attach(&rig.chip->cores[WK_WORLD]);
    return rig.chip;
}

wk_executor *wk_rig_executor(const char *name, uint8_t core, wk_tier tier) {
    wk_chip_executor *const executor = g_new0(wk_chip_executor, 1);
    g_ptr_array_add(rig.storage, executor);
    wk_rig_name(&executor->executor, name);
    wk_rig_name(&executor->line, name);
    wk_chip_add_executor(rig.chip, executor, core, tier);
    return &executor->executor;
}

wk_line *wk_rig_handler(const char *name, uint8_t core, wk_tier tier, void (*handler)(wk_line *)) {
    wk_line *const line = g_new0(wk_line, 1);
    g_ptr_array_add(rig.storage, line);
    wk_rig_name(line, name);
    wk_chip_add_handler(rig.chip, line, core, tier, handler);
    return line;
}

wk_executor *wk_rig_simple(const char *shown) {
    wk_rig_new((wk_chip_config){});
    wk_rig_show(shown);
    return wk_rig_executor("main", 0, WK_TIER_THREAD);
}

void wk_rig_name(const void *thing, const char *name) {
    g_hash_table_insert(rig.names, (void *)thing, g_strdup(name));
}

void wk_rig_show(const char *words) {
    g_auto(GStrv) wanted = g_strsplit(words, " ", 0);
    guint found = 0;
    for (int kind = 0; kind < WK_TRACE_KIND_COUNT; kind++) {
        const char *const word = kinds[kind].word;
        rig.shown[kind] = word && g_strv_contains((const char *const *)wanted, word);
        found += rig.shown[kind];
    }
    ck_assert_msg(found == g_strv_length(wanted), "an unknown kind in \"%s\"", words);
}

void wk_rig_note(const char *format, ...) {
    begin_event();
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(rig.trace, format, arguments);
    va_end(arguments);
}

void wk_rig_spy(int kind, wk_tracer *tracer) {
    rig.spies[kind] = tracer;
}

void wk_rig_run(wk_time until) {
    wk_chip *const chip = rig.chip;
    // Advancing to WK_NEVER would stop the chip for good, so go from one instant to the next.
    if (until == WK_NEVER && chip->config.duration == WK_NEVER) {
        wk_time due = chip->now;
        do {
            if (!wk_chip_advance(chip, due)) return;
            due = wk_world_next_due(chip);
            for (uint8_t i = 0; i < chip->config.core_count; i++) {
                due = MIN(due, chip->cores[i].work_end);
            }
        } while (due != WK_NEVER);
    } else {
        (void)wk_chip_advance(chip, until);
    }
}

const char *wk_rig_take(void) {
    g_free(rig.taken);
    rig.taken = g_strdup(rig.trace->str);
    g_string_truncate(rig.trace, 0);
    return rig.taken;
}

void wk_assert_panics(void (*misuse)(void), const char *complaint) {
    FILE *const errors = tmpfile();
    ck_assert_ptr_nonnull(errors);
    const pid_t child = fork();
    if (child == 0) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){});
        dup2(fileno(errors), STDERR_FILENO);
        misuse();
        _exit(0);
    }
    int status = 0;
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    char message[256] = "";
    ck_assert_int_ge(pread(fileno(errors), message, sizeof message - 1, 0), 0);
    (void)fclose(errors);
    ck_assert_msg(WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT && strstr(message, complaint),
                  "expected an abort with \"%s\", but got status %d and \"%s\"", complaint, status,
                  message);
}
