// The Trace Event Format, which Perfetto opens: each core is a process, and each tier a thread.
//
// A slice is always a pair of B and E records. One X record in a file makes Perfetto sort the ends
// of an instant ahead of its beginnings, which breaks every poll that takes no time.
#include "sim/export/format.h"
#include "sim/export/state.h"
#include "sim/trace/story/story.h"

// The processes, after one for each core.
enum { WORLD = WK_MAX_CORES, NODES, OBJECTS };

// Perfetto lists threads by number, and takes one number to be one thread, whatever its process.
constexpr int THREADS_EACH = 10000;
constexpr int TIERS = WK_TIER_THREAD - WK_TIER_SYSTEM + 1;
static_assert((int)WK_MAX_NODES < (int)THREADS_EACH, "a thread for each node");

typedef struct {
    uint32_t process, thread;
} track;

typedef struct {
    wk_id who; // none for a critical section
    track track;
    const char *category, *name;
} slice;

typedef struct {
    const wk_scenario *scenario;
    wk_ledger ledger;
    GArray *open[WORLD + 1]; // of slice, innermost last
    bool is_named[WORLD + 1][TIERS];
    uint64_t *arrows; // by symbol: the arrow that its next run ends, or 0
    uint64_t arrow_count;
    wk_time now;
    GString *timestamp, *scratch;
    GString *out;
    bool has_records;
} exporter;

static const char *const node_states[] = {WK_NODE_STATES(WK_WORD_TEXT)};

// Records

// In microseconds, and exact.
static void set_time(exporter *self, wk_time now) {
    self->now = now;
    wk_put_number(g_string_truncate(self->timestamp, 0), (int64_t)(now / 1000));
    if (now % 1000 != 0) g_string_append_printf(self->timestamp, ".%03u", (unsigned)(now % 1000));
}

static void put_member(const exporter *self, const char *key, const char *text) {
    wk_put(self->out, key);
    wk_put_quoted(self->out, text);
}

// Leaves the record open, for more members.
static void open_record(exporter *self, char phase, track where, const char *category,
                        const char *name) {
    wk_put(self->out, self->has_records ? ",\n{\"ph\":\"" : "\n{\"ph\":\"");
    self->has_records = true;
    g_string_append_c(self->out, phase);
    wk_put(self->out, "\",\"ts\":");
    wk_put_bytes(self->out, self->timestamp->str, self->timestamp->len);
    wk_put(self->out, ",\"pid\":");
    wk_put_number(self->out, where.process + 1);
    wk_put(self->out, ",\"tid\":");
    wk_put_number(self->out, (where.process + 1) * THREADS_EACH + where.thread);
    put_member(self, ",\"cat\":", category);
    put_member(self, ",\"name\":", name);
}

static void put_metadata(exporter *self, const char *kind, track where, const char *name) {
    open_record(self, 'M', where, "__metadata", kind);
    put_member(self, ",\"args\":{\"name\":", name);
    wk_put(self->out, "}}");
}

// Perfetto needs no name on a slice's end, but other readers do.
static void put_edge(exporter *self, char phase, const slice *shown) {
    open_record(self, phase, shown->track, shown->category, shown->name);
    wk_put(self->out, "}");
}

// Both ends of an arrow cling to the slice that is open on their track.
static void put_arrow(exporter *self, char phase, track where, uint64_t arrow) {
    open_record(self, phase, where, "wake", "wake");
    wk_put(self->out, ",\"id\":");
    wk_put_number(self->out, (int64_t)arrow);
    wk_put(self->out, phase == 'f' ? ",\"bp\":\"e\"}" : "}");
}

static void put_counter(exporter *self, uint32_t process, wk_id id, const char *series,
                        int64_t value) {
    open_record(self, 'C', (track){process, 0}, "counter", wk_name(self->scenario, id));
    put_member(self, ",\"args\":{", series);
    wk_put(self->out, ":");
    wk_put_number(self->out, value);
    wk_put(self->out, "}}");
}

// Tracks

static uint32_t process_of(const wk_event *event) {
    return MIN(event->core, WORLD);
}

static track track_of_tier(exporter *self, uint32_t process, wk_tier tier) {
    const track where = {process, (uint32_t)(tier - WK_TIER_SYSTEM)};
    if (self->is_named[process][where.thread]) return where;
    self->is_named[process][where.thread] = true;
    const char *name = tier == WK_TIER_SYSTEM ? "alarm and doorbell" : wk_tier_names[tier];
    put_metadata(self, "thread_name", where, process == WORLD ? "events" : name);
    return where;
}

static const wk_executor_decl *executor_of(const exporter *self, wk_id task) {
    const wk_id executor = self->ledger.actors[task].executor;
    return executor ? &self->scenario->executors[wk_index(self->scenario, executor)] : nullptr;
}

static wk_tier tier_of(const exporter *self, wk_id who) {
    const wk_scenario *scenario = self->scenario;
    const uint32_t index = wk_index(scenario, who);
    // Firmware can spawn a task on another executor than the one that it is declared with.
    if (executor_of(self, who)) return executor_of(self, who)->tier;
    switch (scenario->symbols[who].role) {
    case WK_ROLE_TASK: return scenario->executors[scenario->tasks[index].executor].tier;
    case WK_ROLE_EXECUTOR: return scenario->executors[index].tier;
    case WK_ROLE_IRQ: return scenario->irqs[index].tier;
    case WK_ROLE_OBJECT: return scenario->objects[index].tier;
    default: return WK_TIER_SYSTEM;
    }
}

static track current_track(exporter *self, const wk_event *event) {
    const GArray *open = self->open[process_of(event)];
    return open->len > 0 ? g_array_index(open, slice, open->len - 1).track
                         : track_of_tier(self, process_of(event), WK_TIER_THREAD);
}

// Slices

static void close_slices(exporter *self, GArray *open, guint kept) {
    for (; open->len > kept; g_array_set_size(open, open->len - 1)) {
        put_edge(self, 'E', &g_array_index(open, slice, open->len - 1));
    }
}

static void end_slice(exporter *self, const wk_event *event, wk_id who) {
    GArray *open = self->open[process_of(event)];
    for (guint i = open->len; i-- > 0;) {
        if (g_array_index(open, slice, i).who != who) continue;
        close_slices(self, open, i);
        return;
    }
}

static void begin_slice(exporter *self, const wk_event *event, slice begun) {
    g_array_append_val(self->open[process_of(event)], begun);
    put_edge(self, 'B', &begun);
}

static void begin_run(exporter *self, const wk_event *event, const char *category) {
    const wk_id who = event->who;
    const track where = track_of_tier(self, process_of(event), tier_of(self, who));
    begin_slice(self, event, (slice){who, where, category, wk_name(self->scenario, who)});
    if (self->arrows[who]) put_arrow(self, 'f', where, self->arrows[who]);
    self->arrows[who] = 0;
}

static void begin_critical_section(exporter *self, const wk_event *event) {
    const track where = current_track(self, event);
    begin_slice(self, event, (slice){WK_ID_NONE, where, "critical", "critical section"});
}

static const char *sentence_of(const exporter *self, const wk_event *event) {
    wk_story_append_sentence(self->scenario, event, g_string_truncate(self->scratch, 0));
    return self->scratch->str;
}

// Where nothing is running, as in the outside world, the arrow gets a slice of its own to leave.
static void begin_arrow(exporter *self, const wk_event *event) {
    const bool is_bare = self->open[process_of(event)]->len == 0;
    const track where = current_track(self, event);
    const slice own = {event->who, where, wk_event_names[event->kind],
                       is_bare ? sentence_of(self, event) : nullptr};
    self->arrows[event->who] = ++self->arrow_count;
    if (is_bare) put_edge(self, 'B', &own);
    put_arrow(self, 's', where, self->arrow_count);
    if (is_bare) put_edge(self, 'E', &own);
}

static void put_instant(exporter *self, const wk_event *event) {
    const track where = current_track(self, event);
    open_record(self, 'i', where, wk_event_names[event->kind], sentence_of(self, event));
    wk_put(self->out, ",\"s\":\"t\"}");
}

// Counters and nodes

static void put_queue(exporter *self, const wk_executor_decl *executor) {
    put_counter(self, executor->core, executor->id, "queued",
                self->ledger.actors[executor->id].queue_length);
}

static void put_object(exporter *self, wk_id id) {
    const wk_object_account *object = &self->ledger.objects[id];
    if (wk_is(self->scenario, id, WK_ANY_QUEUE)) {
        put_counter(self, OBJECTS, id, "length", object->length);
    } else if (wk_has_one_value(self->scenario, id)) {
        put_counter(self, OBJECTS, id, "value", object->value);
    }
}

// A node that is down has no slice.
static void change_node(exporter *self, uint32_t node, wk_node_state from, wk_node_state to) {
    const track where = {NODES, node};
    if (from == to) return;
    if (from != WK_NODE_DOWN) put_edge(self, 'E', &(slice){0, where, "node", node_states[from]});
    if (to != WK_NODE_DOWN) put_edge(self, 'B', &(slice){0, where, "node", node_states[to]});
}

// Enters the event in the ledger, and shows what that has changed.
static void record(exporter *self, const wk_event *event) {
    const wk_actor_account *actor = &self->ledger.actors[event->who];
    const wk_node_account *node = wk_node_account_of(&self->ledger, event->who);
    const wk_node_state old_state = node ? node->state : WK_NODE_DOWN;
    const bool was_queued = actor->queued;
    wk_follow(&self->ledger, event);

    if (node) change_node(self, (uint32_t)(node - self->ledger.nodes), old_state, node->state);
    if (actor->queued == was_queued) return;
    if (executor_of(self, event->who)) put_queue(self, executor_of(self, event->who));
    // The wake that pends an executor has its arrow already.
    if (actor->queued && !wk_is(self->scenario, event->who, WK_ANY_EXECUTOR)) {
        begin_arrow(self, event);
    }
}

// The file

static void begin_file(exporter *self) {
    const wk_scenario *scenario = self->scenario;
    wk_put(self->out, "{\"displayTimeUnit\":\"ns\",\"traceEvents\":[");
    put_metadata(self, "process_name", (track){WORLD, 0}, "world");
    for (uint32_t core = 0; core < scenario->core_count; core++) {
        put_metadata(self, "process_name", (track){core, 0}, wk_name(scenario, WK_ID_CORE0 + core));
    }
    if (scenario->node_count) put_metadata(self, "process_name", (track){NODES, 0}, "nodes");
    if (scenario->object_count) put_metadata(self, "process_name", (track){OBJECTS, 0}, "objects");
    for (uint32_t i = 0; i < scenario->node_count; i++) {
        const wk_id id = scenario->tasks[scenario->nodes[i].task].id;
        put_metadata(self, "thread_name", (track){NODES, i}, wk_name(scenario, id));
    }
    for (uint32_t i = 0; i < scenario->executor_count; i++)
        put_queue(self, &scenario->executors[i]);
    for (uint32_t i = 0; i < scenario->object_count; i++) put_object(self, scenario->objects[i].id);
}

static void close_all_slices(exporter *self) {
    for (size_t i = 0; i <= WORLD; i++) close_slices(self, self->open[i], 0);
}

static void end_file(exporter *self, const wk_event *end) {
    close_all_slices(self);
    for (uint32_t i = 0; i < self->scenario->node_count; i++) {
        change_node(self, i, self->ledger.nodes[i].state, WK_NODE_DOWN);
    }
    put_instant(self, end);
    wk_put(self->out, "\n]}\n");
}

static void append_event(void *state, const wk_event *event, GString *out) {
    exporter *self = state;
    self->out = out;
    if (event->t != self->now) set_time(self, event->t);
    record(self, event);
    switch (event->kind) {
    case WK_EVENT_SCENARIO: begin_file(self); break;
    case WK_EVENT_END: end_file(self, event); break;
    case WK_EVENT_POLL: begin_run(self, event, "poll"); break;
    case WK_EVENT_IRQ_ENTER: begin_run(self, event, "interrupt"); break;
    case WK_EVENT_PENDING:
    case WK_EVENT_IRQ_EXIT: end_slice(self, event, event->who); break;
    case WK_EVENT_CANCEL: begin_run(self, event, "cancel"); [[fallthrough]];
    case WK_EVENT_EXIT:
        put_instant(self, event);
        end_slice(self, event, event->who);
        break;
    case WK_EVENT_CRITICAL_ENTER: begin_critical_section(self, event); break;
    case WK_EVENT_CRITICAL_EXIT: end_slice(self, event, WK_ID_NONE); break;
    case WK_EVENT_LOST:
        close_all_slices(self);
        put_instant(self, event);
        break;
    case WK_EVENT_SEND:
    case WK_EVENT_RECV:
    case WK_EVENT_DROP:
    case WK_EVENT_SET:
    case WK_EVENT_CLEAR:
    case WK_EVENT_SUBSCRIBE:
    case WK_EVENT_UNSUBSCRIBE:
        put_object(self, event->object);
        put_instant(self, event);
        break;
    // Slices, arrows and the gaps between them say these already.
    case WK_EVENT_SPAWN:
    case WK_EVENT_WAKE:
    case WK_EVENT_PEND:
    case WK_EVENT_CORE_SLEEP:
    case WK_EVENT_CORE_WAKE:
    case WK_EVENT_TIMER_ARMED:
    case WK_EVENT_TIMER_DISARMED:
    case WK_EVENT_WAKER_STORED:
    case WK_EVENT_WAKER_DROPPED: break;
    default: put_instant(self, event);
    }
}

static void *new_exporter(const wk_trace_header *header) {
    exporter *self = g_new0(exporter, 1);
    self->scenario = header->scenario;
    wk_ledger_init(&self->ledger, header->scenario);
    for (size_t i = 0; i <= WORLD; i++) self->open[i] = g_array_new(FALSE, FALSE, sizeof(slice));
    self->arrows = g_new0(uint64_t, header->scenario->symbol_count);
    self->timestamp = g_string_new("0");
    self->scratch = g_string_new(nullptr);
    return self;
}

static void free_exporter(void *state) {
    exporter *self = state;
    wk_ledger_clear(&self->ledger);
    for (size_t i = 0; i <= WORLD; i++) g_array_unref(self->open[i]);
    g_free(self->arrows);
    g_string_free(self->timestamp, TRUE);
    g_string_free(self->scratch, TRUE);
    g_free(self);
}

const wk_format wk_perfetto_format = {
    .new_state = new_exporter, .append_event = append_event, .free_state = free_exporter};
