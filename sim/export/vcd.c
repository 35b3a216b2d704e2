// A value change dump (IEEE 1364), for GTKWave and PulseView.
//
// PulseView's reader gives up at a vector, and skips a real. So a state is a set of single wires,
// and a number is a real, which holds it exactly.
#include "sim/export/format.h"
#include "sim/export/state.h"
#include "sim/trace/text.h"

typedef int64_t reading(const wk_ledger *ledger, wk_id id);

static wk_id innermost(const wk_core_account *core) {
    return core->depth > 0 ? core->stack[core->depth - 1].who : WK_ID_NONE;
}

static int64_t read_value(const wk_ledger *ledger, wk_id id) {
    return ledger->objects[id].value;
}

static int64_t read_length(const wk_ledger *ledger, wk_id id) {
    return ledger->objects[id].length;
}

static int64_t read_locked(const wk_ledger *ledger, wk_id id) {
    return ledger->objects[id].holder != WK_ID_NONE;
}

static int64_t read_awake(const wk_ledger *ledger, wk_id id) {
    return !ledger->cores[id - WK_ID_CORE0].asleep;
}

static int64_t read_queued(const wk_ledger *ledger, wk_id id) {
    return ledger->actors[id].queued;
}

static int64_t read_active(const wk_ledger *ledger, wk_id id) {
    return wk_ledger_open_poll(ledger, id) != nullptr;
}

static int64_t read_running(const wk_ledger *ledger, wk_id id) {
    for (uint8_t i = 0; i < ledger->scenario->core_count; i++) {
        if (innermost(&ledger->cores[i]) == id) return true;
    }
    return false;
}

static int64_t read_preempted(const wk_ledger *ledger, wk_id id) {
    return read_active(ledger, id) && !read_running(ledger, id);
}

static int64_t read_waiting(const wk_ledger *ledger, wk_id id) {
    return ledger->actors[id].alive && !read_queued(ledger, id) && !read_active(ledger, id);
}

static int64_t read_runs(const wk_ledger *ledger, wk_id id) {
    return (int64_t)ledger->actors[id].runs;
}

static int64_t read_stopping(const wk_ledger *ledger, wk_id id) {
    return wk_node_account_of(ledger, id)->state == WK_NODE_STOPPING;
}

static int64_t read_up(const wk_ledger *ledger, wk_id id) {
    return wk_node_account_of(ledger, id)->state == WK_NODE_RUNNING || read_stopping(ledger, id);
}

typedef enum { WIRE, REAL } signal_type;

typedef struct {
    wk_classes classes;
    signal_type type;
    const char *suffix; // no name holds a dot, so these cannot clash with one
    reading *read;
} probe;

static const probe probes[] = {
    {WK_IS(PIN), WIRE, "", read_value},
    {WK_IS(VAR), REAL, "", read_value},
    {WK_ANY_QUEUE, REAL, ".length", read_length},
    {WK_IS(MUTEX), WIRE, ".locked", read_locked},
    {WK_ANY_TASK, WIRE, ".running", read_running},
    {WK_ANY_TASK, WIRE, ".preempted", read_preempted},
    {WK_ANY_TASK, WIRE, ".queued", read_queued},
    {WK_ANY_TASK, WIRE, ".waiting", read_waiting},
    {WK_ANY_TASK, REAL, ".polls", read_runs},
    {WK_IS_NODE, WIRE, ".up", read_up},
    {WK_IS_NODE, WIRE, ".stopping", read_stopping},
    {WK_ANY_LINE, WIRE, ".pending", read_queued},
    {WK_ANY_LINE, WIRE, ".active", read_active},
    {WK_ANY_LINE, REAL, ".runs", read_runs},
    {WK_IS_CORE, WIRE, ".awake", read_awake},
};

// An executor may have a handler's name, so they are kept apart.
static const struct {
    const char *name;
    wk_classes classes;
} scopes[] = {
    {"pins", WK_IS(PIN)},
    {"variables", WK_IS(VAR)},
    {"objects", WK_ANY_QUEUE | WK_IS(MUTEX)},
    {"tasks", WK_ANY_TASK},
    {"interrupts", WK_IS_HANDLER | WK_IS(DMA)},
    {"executors", WK_IS_TIER_EXECUTOR},
    {"cores", WK_IS_CORE},
};

typedef struct {
    const probe *probe;
    wk_id id;
    int64_t value; // as last written
} wave;

typedef struct {
    const wk_scenario *scenario;
    wk_ledger ledger;
    GArray *waves;         // those of one symbol are side by side
    uint32_t *first_waves; // by symbol
    uint32_t symbol_count;
    wk_time written_time;
} exporter;

// A wave's number in letters, which no reader takes for a keyword, a time or a value.
static void put_code(GString *out, guint number) {
    static const char letters[] = "ACDEFGIJKMNOPQTVYacdefgijkmnopqtvy";
    do g_string_append_c(out, letters[number % (sizeof letters - 1)]);
    while (number /= sizeof letters - 1);
}

// The format has no escapes, so what it would take for a keyword or a bit's index is written %XX.
static void put_name(GString *out, const char *name) {
    for (const char *next = nullptr; *name; name = next) {
        next = g_utf8_next_char(name);
        const bool is_special = g_unichar_iscntrl(g_utf8_get_char(name)) || strchr("$%[]\\", *name);
        if (!is_special) wk_put_bytes(out, name, (size_t)(next - name));
        for (; is_special && name < next; name++) {
            g_string_append_printf(out, "%%%02X", (unsigned char)*name);
        }
    }
}

static void put_value(const exporter *self, guint number, GString *out) {
    const wave *shown = &g_array_index(self->waves, wave, number);
    if (shown->probe->type == REAL) {
        wk_put(out, "r");
        wk_put_number(out, shown->value);
        wk_put(out, " ");
    } else {
        wk_put(out, shown->value ? "1" : "0");
    }
    put_code(out, number);
    wk_put(out, "\n");
}

static void put_time(exporter *self, wk_time now, GString *out) {
    if (now == self->written_time) return;
    self->written_time = now;
    wk_put(out, "#");
    wk_put_number(out, (int64_t)now);
    wk_put(out, "\n");
}

static void declare_symbol(exporter *self, wk_id id, GString *out) {
    self->first_waves[id] = self->waves->len;
    for (const probe *each = probes; each < probes + WK_COUNT_OF(probes); each++) {
        if (!wk_is(self->scenario, id, each->classes)) continue;
        wk_put(out, each->type == REAL ? "$var real 64 " : "$var wire 1 ");
        put_code(out, self->waves->len);
        wk_put(out, " ");
        put_name(out, wk_name(self->scenario, id));
        g_string_append_printf(out, "%s $end\n", each->suffix);
        const wave added = {each, id, each->read(&self->ledger, id)};
        g_array_append_val(self->waves, added);
    }
}

static void declare_scope(exporter *self, const char *name, wk_classes classes, GString *out) {
    const guint before = self->waves->len;
    for (wk_id id = 0; id < self->symbol_count; id++) {
        if (!wk_is(self->scenario, id, classes)) continue;
        if (classes == WK_IS(VAR) && !wk_has_one_value(self->scenario, id)) continue;
        if (self->waves->len == before)
            g_string_append_printf(out, "$scope module %s $end\n", name);
        declare_symbol(self, id, out);
    }
    if (self->waves->len > before) wk_put(out, "$upscope $end\n");
}

static void begin_file(exporter *self, GString *out) {
    wk_put(out, "$version waken " WK_VERSION " $end\n$timescale 1 ns $end\n");
    for (size_t i = 0; i < WK_COUNT_OF(scopes); i++) {
        declare_scope(self, scopes[i].name, scopes[i].classes, out);
    }
    wk_put(out, "$enddefinitions $end\n#0\n$dumpvars\n");
    for (guint i = 0; i < self->waves->len; i++) put_value(self, i, out);
    wk_put(out, "$end\n");
}

static void refresh(exporter *self, wk_id id, wk_time now, GString *out) {
    if (id >= self->symbol_count) return;
    for (guint i = self->first_waves[id]; i < self->waves->len; i++) {
        wave *shown = &g_array_index(self->waves, wave, i);
        if (shown->id != id) return;
        const int64_t value = shown->probe->read(&self->ledger, id);
        if (value == shown->value) continue;
        shown->value = value;
        put_time(self, now, out);
        put_value(self, i, out);
    }
}

static void append_event(void *state, const wk_event *event, GString *out) {
    exporter *self = state;
    const wk_core_account *core = &self->ledger.cores[event->core % WK_MAX_CORES];
    const wk_id was_running = innermost(core);
    wk_follow(&self->ledger, event);
    switch (event->kind) {
    case WK_EVENT_SCENARIO: begin_file(self, out); break;
    case WK_EVENT_END: put_time(self, event->t, out); break;
    case WK_EVENT_LOST:
        put_time(self, event->t, out);
        wk_put(out, "$comment events were lost here $end\n");
        for (wk_id id = 0; id < self->symbol_count; id++) refresh(self, id, event->t, out);
        break;
    default:
        refresh(self, event->who, event->t, out);
        refresh(self, event->object, event->t, out);
        if (innermost(core) == was_running) break;
        refresh(self, was_running == event->who ? innermost(core) : was_running, event->t, out);
    }
}

static void *new_exporter(const wk_trace_header *header) {
    exporter *self = g_new0(exporter, 1);
    self->scenario = header->scenario;
    wk_ledger_init(&self->ledger, header->scenario);
    self->waves = g_array_new(FALSE, FALSE, sizeof(wave));
    self->symbol_count = header->scenario->symbol_count;
    self->first_waves = g_new0(uint32_t, self->symbol_count);
    return self;
}

static void free_exporter(void *state) {
    exporter *self = state;
    wk_ledger_clear(&self->ledger);
    g_array_unref(self->waves);
    g_free(self->first_waves);
    g_free(self);
}

const wk_format wk_vcd_format = {
    .new_state = new_exporter, .append_event = append_event, .free_state = free_exporter};
