#include "ui/record/query.h"

#include "ui/record/search.h"

constexpr int MOST_EVENTS_WEIGHED = 100'000;

static int compare_places(const void *left, const void *right) {
    const wk_place *a = left;
    const wk_place *b = right;
    if (a->line != b->line) return a->line < b->line ? -1 : 1;
    if (a->rank != b->rank) return a->rank < b->rank ? -1 : 1;
    return (a->arrival > b->arrival) - (a->arrival < b->arrival);
}

static uint64_t queue_rank(wk_order order, const wk_task_decl *task, const wk_actor *actor) {
    switch (order) {
    case WK_ORDER_PRIORITY: return UINT8_MAX - task->priority;
    case WK_ORDER_DEADLINE: return actor->due;
    default: return 0;
    }
}

GArray *wk_list_queued(const wk_state *state) {
    const wk_scenario *scenario = state->scenario;
    GArray *places = g_array_new(false, false, sizeof(wk_place));
    for (uint32_t i = 0; i < scenario->task_count; i++) {
        const wk_task_decl *task = &scenario->tasks[i];
        const wk_actor *actor = &state->actors[task->id];
        if (!actor->queued) continue;
        const wk_executor_decl *executor = &scenario->executors[task->executor];
        const wk_place place = {executor->id, task->id, queue_rank(executor->order, task, actor),
                                actor->queued_by, false};
        g_array_append_val(places, place);
    }
    g_array_sort(places, compare_places);
    return places;
}

GArray *wk_list_ties(const wk_state *state, wk_tie_kind kind) {
    GArray *places = g_array_new(false, false, sizeof(wk_place));
    for (wk_id id = 0; id < state->scenario->symbol_count; id++) {
        if (wk_has_role(state->scenario, id, WK_ROLE_OBJECT))
            continue; // their ties are their contents
        for (const wk_tie *tie = wk_state_tie(state, state->actors[id].ties); tie;
             tie = wk_state_tie(state, tie->next)) {
            const wk_place place = {tie->object, id, (uint64_t)tie->value, id, tie->woken};
            if (tie->kind == kind) g_array_append_val(places, place);
        }
    }
    g_array_sort(places, compare_places);
    return places;
}

static uint32_t places_before(const GArray *places, uint64_t line) {
    return wk_count_below(places->data, places->len, sizeof(wk_place), line);
}

wk_line wk_line_of(const GArray *places, wk_id line) {
    const uint32_t first = places_before(places, line);
    const uint32_t count = places_before(places, line + 1) - first;
    return (wk_line){count ? &g_array_index(places, wk_place, first) : nullptr, count};
}

static bool queues(const wk_event *event, wk_id who) {
    const bool wakes = event->kind == WK_EVENT_WAKE || event->kind == WK_EVENT_PEND;
    return event->who == who && (event->kind == WK_EVENT_SPAWN || (wakes && !event->detail));
}

// The mark, counted from 1, at which the poll or handler in progress at mark `index` began.
static uint32_t start_of_run(const wk_recording *recording, wk_marks marks, uint32_t index,
                             wk_id who) {
    for (; index && marks.at[index - 1].event >= recording->first; index--) {
        const wk_event *event = wk_recording_event(recording, marks.at[index - 1].event);
        const bool enters = event->kind == WK_EVENT_POLL || event->kind == WK_EVENT_IRQ_ENTER;
        if (event->who == who && enters) return index;
    }
    return 0;
}

// The event behind the latest run of `who` before `seen`, or behind its place in the queue.
static uint64_t find_cause(const wk_recording *recording, wk_id who, uint64_t seen) {
    const wk_marks marks = wk_recording_marks(recording, who);
    uint32_t index = wk_marks_before(marks, seen);
    if (index && marks.at[index - 1].phase != WK_PHASE_QUEUED) {
        index = start_of_run(recording, marks, index, who);
        if (index) index--;
    }
    if (!index || marks.at[index - 1].phase != WK_PHASE_QUEUED) return WK_NO_EVENT;
    // The mark is the wake itself, or the end of the poll during which the wake came.
    for (uint64_t after = marks.at[index - 1].event + 1; after > recording->first; after--) {
        if (queues(wk_recording_event(recording, after - 1), who)) return after - 1;
    }
    return WK_NO_EVENT;
}

uint32_t wk_trace_causes(const wk_recording *recording, wk_id who, uint64_t seen, uint64_t *chain,
                         uint32_t room) {
    uint32_t count = 0;
    while (count < room && who >= WK_ID_FIRST_FREE) {
        seen = find_cause(recording, who, seen);
        if (seen == WK_NO_EVENT) break;
        chain[count++] = seen;
        who = wk_recording_event(recording, seen)->other;
    }
    return count;
}

// The event that ended the first run of `who` after `cause`, or `seen` if that comes first.
static uint64_t end_of_run(const wk_recording *recording, wk_id who, uint64_t cause,
                           uint64_t seen) {
    const wk_marks marks = wk_recording_marks(recording, who);
    bool queued = false;
    for (uint32_t i = wk_marks_before(marks, cause); i < marks.count && marks.at[i].event < seen;
         i++) {
        if (queued && marks.at[i].phase <= WK_PHASE_QUEUED) return marks.at[i].event;
        queued |= marks.at[i].phase == WK_PHASE_QUEUED;
    }
    return seen;
}

static void add_delay(GArray *delays, GHashTable *places, wk_delay delay) {
    const guint place = GPOINTER_TO_UINT(g_hash_table_lookup(places, GUINT_TO_POINTER(delay.by)));
    if (place) {
        g_array_index(delays, wk_delay, place - 1).length += delay.length;
    } else if (delay.length) {
        g_array_append_val(delays, delay);
        g_hash_table_insert(places, GUINT_TO_POINTER(delay.by), GUINT_TO_POINTER(delays->len));
    }
}

static int compare_delays(const void *left, const void *right) {
    const wk_delay *a = left;
    const wk_delay *b = right;
    return (a->length < b->length) - (a->length > b->length);
}

// From event `first` up to event `end`, which are at these times.
typedef struct {
    uint64_t first, end;
    wk_time from, to;
} stretch;

static void weigh_lane(const wk_recording *recording, wk_lane lane, stretch during, wk_id except,
                       GArray *delays, GHashTable *places) {
    const wk_marks marks = wk_recording_marks(recording, lane);
    const uint32_t first = wk_marks_before(marks, during.first);
    const uint32_t stop = wk_marks_before(marks, during.end);
    for (uint32_t i = MAX(first, 1) - 1; i < stop; i++) {
        const wk_mark *mark = &marks.at[i];
        if (!wk_phase_is_busy(mark->phase) || (wk_id)mark->shows == except) continue;
        const wk_time began =
            i < first ? during.from : wk_recording_event(recording, mark->event)->t;
        const wk_time ended =
            i + 1 < stop ? wk_recording_event(recording, mark[1].event)->t : during.to;
        add_delay(delays, places, (wk_delay){(wk_id)mark->shows, ended - began});
    }
}

// On the core of `who`, or for WK_ID_NONE on every core.
static GArray *list_others(const wk_recording *recording, wk_id who, stretch during) {
    const wk_scenario *scenario = recording->scenario;
    GArray *delays = g_array_new(false, false, sizeof(wk_delay));
    if (during.end - during.first > MOST_EVENTS_WEIGHED) return delays;
    const wk_lane first = wk_tier_lane(scenario, wk_core_of(scenario, who), WK_TIER_SYSTEM);
    const wk_lane end = who ? first + WK_TIERS_A_CORE : wk_lane_count(scenario);
    g_autoptr(GHashTable) places = g_hash_table_new(nullptr, nullptr);
    for (wk_lane lane = first; lane < end; lane++)
        weigh_lane(recording, lane, during, who, delays, places);
    g_array_sort(delays, compare_delays);
    return delays;
}

GArray *wk_list_delays(const wk_recording *recording, wk_id who, uint64_t cause, uint64_t seen,
                       wk_time now) {
    const uint64_t end = end_of_run(recording, who, cause, seen);
    const wk_time to = end < seen ? wk_recording_event(recording, end)->t : now;
    return list_others(recording, who,
                       (stretch){cause, end, wk_recording_event(recording, cause)->t, to});
}

GArray *wk_list_span_delays(const wk_recording *recording, uint64_t closing) {
    const wk_event *span = wk_recording_event(recording, closing);
    const wk_time kept = span->t - wk_recording_event(recording, recording->first)->t;
    const wk_time from = span->t - MIN((wk_time)span->value, kept);
    const uint64_t first = wk_events_upto(recording, WK_AXIS_TRUE, (double)from - 1);
    return list_others(recording, span->kind == WK_EVENT_JOB ? span->who : WK_ID_NONE,
                       (stretch){first, closing, from, span->t});
}

wk_time wk_ran_until(const wk_recording *recording, wk_lane lane, uint64_t seen, wk_time now) {
    const wk_marks marks = wk_recording_marks(recording, lane);
    const uint32_t count = wk_marks_before(marks, seen);
    if (!count) return 0;
    const wk_mark *mark = &marks.at[count - 1];
    const wk_actor actor = {
        .phase = mark->phase,
        .ran = mark->ran,
        .since = wk_recording_event(recording, MAX(mark->event, recording->first))->t};
    return wk_actor_ran(&actor, now);
}

uint64_t wk_next_poll(const wk_recording *recording, wk_id task, uint64_t from, bool forwards) {
    const uint64_t stride = forwards ? 1 : UINT64_MAX;
    for (uint64_t i = from + stride; i >= recording->first && i < recording->end; i += stride) {
        const wk_event *event = wk_recording_event(recording, i);
        if (event->kind == WK_EVENT_POLL && (!task || event->who == task)) return i;
    }
    return WK_NO_EVENT;
}
