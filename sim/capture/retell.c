// The chip sends no more than the trace hook tells it. As in sim/run/tracers.c, who acts and what a
// task waits for are worked out from what came before.
#include "sim/capture/retell.h"

#include "sim/run/hooks.h"
#include "sim/scenario/store.h"
#include "sim/trace/file/decoder.h"

#define EVENT_OF_HOOK(hook, tracer, event) EVENT_OF_##hook = (event),
enum { WK_HOOKS(EVENT_OF_HOOK) };

#define EVENT_OF_RECORD(kind, first, second, third) [WK_RECORD_##kind] = EVENT_OF_##kind,
static const uint8_t event_kinds[] = {WK_HOOK_RECORDS(EVENT_OF_RECORD)};

// A poll or a handler in progress.
typedef struct {
    wk_id who, on, also_on;
} activity;

typedef struct {
    activity open[2 * (WK_TIER_COUNT + 2)]; // the first is the world's, which boots the chip
    uint8_t depth;
    bool timer_wakes; // the next wake is by a timer that was due already
} core_state;

typedef struct {
    wk_records records;
    const wk_census *census;
    const wk_scenario *scenario;
    wk_sink sink;
    core_state cores[WK_MAX_CORES];
    wk_id *executors; // by task: where it was last spawned
    uint64_t left_out;
} teller;

// The judge and the lab rely on what a trace's reader checks.
static bool fits(const wk_scenario *scenario, const wk_event *event) {
    const wk_event_shape *shape = &wk_event_shapes[event->kind];
    for (const wk_field *field = shape->fields; field < shape->fields + shape->field_count;
         field++) {
        const int64_t value = wk_event_get(event, field->member);
        if (field->type == WK_FIELD_WORD && value >= g_strv_length((char **)field->words))
            return false;
        if (field->type != WK_FIELD_NAME) continue;
        if (!wk_decoder_accepts_name(scenario, event, field)) return false;
    }
    return true;
}

static void tell(teller *t, wk_event event) {
    event.t = t->records.now;
    if (fits(t->scenario, &event)) {
        t->sink.accept(t->sink.context, &event);
    } else {
        t->left_out++;
    }
}

static wk_id id_at(const teller *t, uint64_t address) {
    const wk_thing *thing = address ? wk_census_find(t->census, address) : nullptr;
    return thing ? thing->id : WK_ID_NONE;
}

static void enter(core_state *core, wk_id who) {
    if (core->depth + 1U < WK_COUNT_OF(core->open))
        core->open[++core->depth] = (activity){.who = who};
}

static void note_wait(activity *poll, wk_id on) {
    if (!poll->on) poll->on = on;
    if (!poll->also_on && on != poll->on) poll->also_on = on;
}

// Keeps track of who acts on the core, and of what it waits for.
static void follow(core_state *core, const wk_record *record, wk_id subject, wk_id object) {
    activity *const acting = &core->open[core->depth];
    core->timer_wakes = record->code == WK_RECORD_TIMER_OVERDUE;
    switch (record->code) {
    case WK_RECORD_POLL:
    case WK_RECORD_CANCEL:
    case WK_RECORD_IRQ_ENTER: enter(core, subject); break;
    case WK_RECORD_PENDING:
    case WK_RECORD_EXIT:
    case WK_RECORD_CANCELLED:
    case WK_RECORD_IRQ_EXIT:
        if (core->depth) core->depth--;
        break;
    case WK_RECORD_WAKER_TAKEN:
        note_wait(acting, record->number[0] ? WK_ID_MAILBOX : WK_ID_WAKER);
        break;
    case WK_RECORD_YIELD: note_wait(acting, WK_ID_YIELD); break;
    case WK_RECORD_PARK: note_wait(acting, WK_ID_PARK); break;
    case WK_RECORD_TIMER_ARMED:
    case WK_RECORD_WAKER_STORED:
    case WK_RECORD_STILL_WAITING: note_wait(acting, object ? object : WK_ID_TIMER); break;
    default: break;
    }
}

static void tell_message(teller *t, const wk_record *record, wk_event event) {
    const bool is_oldest = record->code == WK_RECORD_DROP_OLDEST;
    if (is_oldest && wk_is(t->scenario, event.object, WK_IS(SIGNAL))) return;
    if (event.object != WK_ID_MAILBOX) {
        event.value = (int64_t)wk_unfold_sign(record->number[0]);
    } else if (record->code != WK_RECORD_DROP) {
        event.kind = record->code == WK_RECORD_SEND ? WK_EVENT_REQUEST : WK_EVENT_OPERATION;
        event.object = id_at(t, record->address[2]);
        event.detail = (uint8_t)record->number[0];
        tell(t, event);
        return;
    }
    event.other = (uint32_t)record->number[1];
    event.detail = is_oldest;
    tell(t, event);
}

static void tell_job(teller *t, const wk_record *record, wk_event event) {
    event.value = wk_records_to_ns(&t->records, record->number[0]);
    tell(t, event);
    if (!record->number[1] || !fits(t->scenario, &event)) return;
    event.kind = WK_EVENT_FINDING;
    event.detail = WK_FINDING_DEADLINE_MISS;
    event.value = wk_records_to_ns(&t->records, record->number[1]);
    tell(t, event);
}

static void tell_hook(teller *t, const wk_record *record, wk_id subject, wk_id object) {
    const core_state *core = &t->cores[record->core];
    const activity *acting = &core->open[core->depth];
    const uint64_t number = record->number[0];
    wk_event event = {.kind = event_kinds[record->code], .core = record->core, .who = acting->who};

    // An event is about its subject, unless that is an object that someone acts on.
    const wk_address_role role = wk_address_roles[record->code][0];
    const bool is_about_subject = role == WK_ADDRESS_TASK || role == WK_ADDRESS_LINE ||
                                  (role == WK_ADDRESS_NODE && record->code != WK_RECORD_INJECT);
    if (is_about_subject) event.who = subject;
    event.object = is_about_subject || !subject ? object : subject;

    switch (record->code) {
    case WK_RECORD_SPAWN: t->executors[subject] = object; [[fallthrough]];
    case WK_RECORD_SPAWN_REFUSED:
    case WK_RECORD_PEND:
    case WK_RECORD_WAKE:
        event.other = acting->who;
        if (record->code == WK_RECORD_WAKE && (core->timer_wakes || acting->who == WK_ID_ALARM)) {
            event.other = WK_ID_TIMER;
        }
        event.detail = number != 0;
        break;
    case WK_RECORD_POLL: event.object = t->executors[subject]; break;
    case WK_RECORD_PENDING:
        event.object = acting->on ? acting->on : WK_ID_NOTHING;
        event.value = acting->also_on;
        break;
    case WK_RECORD_TIMER_ARMED:
    case WK_RECORD_TIMER_DISARMED: event.value = wk_records_to_ns(&t->records, number); break;
    case WK_RECORD_JOB: tell_job(t, record, event); return;
    case WK_RECORD_SEND:
    case WK_RECORD_RECV:
    case WK_RECORD_DROP:
    case WK_RECORD_DROP_OLDEST: tell_message(t, record, event); return;
    case WK_RECORD_LAG: event.value = (int64_t)number; break;
    case WK_RECORD_SUBSCRIBE:
    case WK_RECORD_UNSUBSCRIBE: event.other = (uint32_t)number; break;
    case WK_RECORD_RESOURCE:
        event.other = subject ? wk_census_find(t->census, record->address[0])->member : 0;
        event.detail = number != 0;
        break;
    case WK_RECORD_MARKS:
        event.other = record->number[1] != 0;
        event.detail = number != 0;
        break;
    case WK_RECORD_GATE:
    case WK_RECORD_FAULT:
    case WK_RECORD_DEFERRED: event.other = id_at(t, record->address[2]); [[fallthrough]];
    case WK_RECORD_INJECT: event.detail = (uint8_t)number; break;
    case WK_RECORD_CORE_SLEEP:
    case WK_RECORD_CORE_WAKE: event.who = (wk_id)WK_ID_CORE0 + record->core; break;
    default: break;
    }
    tell(t, event);
}

static void take_record(teller *t, const wk_record *record) {
    const wk_id subject = id_at(t, record->address[0]);
    const wk_id object = id_at(t, record->address[1]);
    if (record->code == WK_RECORD_IS_EXECUTOR) {
        tell(t, (wk_event){.kind = WK_EVENT_BOOT, .who = subject, .core = WK_NO_CORE});
    } else if (record->code == WK_RECORD_END) {
        tell(t, (wk_event){.kind = WK_EVENT_END, .who = WK_ID_WORLD, .core = WK_NO_CORE});
    }
    // A core with nothing on it is not in the scenario, and only sleeps.
    if (record->code >= WK_COUNT_OF(event_kinds) || record->core >= t->scenario->core_count) return;
    if (event_kinds[record->code] != NO_EVENT) tell_hook(t, record, subject, object);
    follow(&t->cores[record->core], record, subject, object);
}

uint64_t wk_retell(wk_records records, const wk_census *census, const wk_scenario *scenario,
                   wk_sink sink) {
    g_autofree wk_id *executors = g_new0(wk_id, scenario->symbol_count);
    teller t = {.records = records,
                .census = census,
                .scenario = scenario,
                .sink = sink,
                .executors = executors};
    for (int core = 0; core < WK_MAX_CORES; core++) t.cores[core].open[0].who = WK_ID_WORLD;
    tell(&t, (wk_event){.kind = WK_EVENT_SCENARIO, .who = WK_ID_WORLD, .core = WK_NO_CORE});
    for (wk_record record; wk_records_next(&t.records, &record);) take_record(&t, &record);
    return t.left_out;
}
