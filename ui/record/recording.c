#include "ui/record/recording.h"

#include "sim/judge/pattern.h"
#include "ui/record/axis.h"
#include "ui/record/search.h"

constexpr int DROP_SHARE = 8;         // a full recording drops an eighth of its events
constexpr int CHECKPOINT_GAP = 16384; // events between checkpoints, unless the state is large:
constexpr int BYTES_AN_EVENT = 12;    // checkpoints take no more than this much for each event

static void add_mark(void *context, wk_lane lane, const wk_actor *actor) {
    wk_recording *recording = context;
    GArray **marks = &recording->lanes[lane];
    if (!*marks) *marks = g_array_new(false, false, sizeof(wk_mark));
    const wk_mark mark = {recording->end, actor->ran, actor->shows, actor->phase};
    // One event may change a lane twice, as when a task ends and its executor goes on.
    wk_mark *last = (*marks)->len ? &g_array_index(*marks, wk_mark, (*marks)->len - 1) : nullptr;
    if (last && last->event == mark.event) {
        *last = mark;
    } else {
        g_array_append_val(*marks, mark);
    }
}

static void free_checkpoint(void *state) {
    wk_state_free(state);
}

static void add_checkpoint(wk_recording *recording) {
    const uint64_t gap = MAX(CHECKPOINT_GAP, wk_state_bytes(recording->head) / BYTES_AN_EVENT);
    g_ptr_array_add(recording->checkpoints, wk_state_copy(recording->head));
    recording->next_checkpoint = recording->end + MIN(gap, recording->limit / DROP_SHARE);
}

wk_recording *wk_recording_new(const wk_scenario *scenario, uint64_t limit) {
    wk_recording *recording = g_new0(wk_recording, 1);
    recording->scenario = scenario;
    recording->limit = MAX(limit, 2 * (uint64_t)DROP_SHARE);
    recording->caption_events = g_new(uint64_t, scenario->caption_count);
    for (uint32_t i = 0; i < scenario->caption_count; i++) {
        recording->caption_events[i] = WK_NO_EVENT;
    }
    recording->lanes = g_new0(GArray *, wk_lane_count(scenario));
    recording->head = wk_state_new(scenario);
    recording->head->observe = add_mark;
    recording->head->context = recording;
    recording->checkpoints = g_ptr_array_new_with_free_func(free_checkpoint);
    add_checkpoint(recording);
    return recording;
}

// Frees the texts that the events before `end` brought with them.
static void forget_until(wk_recording *recording, uint64_t end) {
    for (uint64_t i = recording->first; recording->texts && i < end; i++) {
        const wk_event *event = wk_recording_event(recording, i);
        if (!event->has_text) continue;
        g_free((char *)event->text);
        recording->texts--;
    }
    recording->first = end;
}

void wk_recording_free(wk_recording *recording) {
    if (!recording) return;
    forget_until(recording, recording->end);
    for (wk_lane lane = 0; lane < wk_lane_count(recording->scenario); lane++) {
        if (recording->lanes[lane]) g_array_unref(recording->lanes[lane]);
    }
    g_free((void *)recording->lanes);
    g_ptr_array_unref(recording->checkpoints);
    wk_state_free(recording->head);
    g_free(recording->caption_events);
    g_free(recording->entries);
    g_free(recording);
}

static const wk_state *checkpoint(const wk_recording *recording, uint32_t index) {
    return g_ptr_array_index(recording->checkpoints, index);
}

static uint32_t checkpoint_at_or_before(const wk_recording *recording, uint64_t seen) {
    uint32_t index = recording->checkpoints->len - 1;
    while (index && checkpoint(recording, index)->seen > seen) index--;
    return index;
}

// Makes a new array, since one that shrinks would keep its memory.
static void trim_lane(wk_recording *recording, wk_lane lane) {
    const wk_marks marks = wk_recording_marks(recording, lane);
    const uint32_t dropped = wk_marks_before(marks, recording->first);
    if (dropped <= 1) return;
    GArray *kept = g_array_new(false, false, sizeof(wk_mark));
    g_array_append_vals(kept, marks.at + dropped - 1, marks.count - dropped + 1);
    g_array_unref(recording->lanes[lane]);
    recording->lanes[lane] = kept;
}

static void drop_oldest(wk_recording *recording) {
    const uint32_t kept =
        checkpoint_at_or_before(recording, recording->first + recording->limit / DROP_SHARE);
    g_ptr_array_remove_range(recording->checkpoints, 0, kept);
    forget_until(recording, checkpoint(recording, 0)->seen);
    for (wk_lane lane = 0; lane < wk_lane_count(recording->scenario); lane++) {
        trim_lane(recording, lane);
    }
}

static void make_room(wk_recording *recording) {
    if (recording->end - recording->first == recording->limit) {
        drop_oldest(recording);
    } else if (recording->end == recording->room && recording->room < recording->limit) {
        recording->room = MIN(recording->limit, 2 * recording->room + 1024);
        recording->entries = g_renew(wk_entry, recording->entries, recording->room);
    }
}

static void match_captions(wk_recording *recording, const wk_event *event) {
    const wk_scenario *scenario = recording->scenario;
    for (uint32_t i = 0; i < scenario->caption_count; i++) {
        if (recording->caption_events[i] == WK_NO_EVENT &&
            wk_pattern_matches(scenario, &scenario->captions[i].pattern, event)) {
            recording->caption_events[i] = recording->end;
        }
    }
}

void wk_recording_add(wk_recording *recording, const wk_event *event) {
    wk_entry entry = {*event, 0};
    if (recording->end) {
        const wk_entry *last = wk_recording_entry(recording, recording->end - 1);
        entry.event.t = MAX(entry.event.t, last->event.t);
        entry.stretched =
            last->stretched + wk_stretched_gap(recording->head, entry.event.t - last->event.t);
    }
    make_room(recording);
    if (event->has_text) {
        entry.event.text = g_strdup(event->text);
        recording->texts++;
    }
    *wk_recording_entry(recording, recording->end) = entry;
    wk_state_apply(recording->head, &entry.event);
    match_captions(recording, event);
    recording->now = MAX(recording->now, entry.event.t);
    if (event->kind == WK_EVENT_LOST) recording->lost += (uint64_t)event->value;
    if (event->kind == WK_EVENT_END) {
        recording->ended = true;
        recording->now = entry.event.t;
    }
    if (++recording->end == recording->next_checkpoint) add_checkpoint(recording);
}

void wk_recording_seek(const wk_recording *recording, wk_state **state, uint64_t seen) {
    seen = CLAMP(seen, recording->first, recording->end);
    const wk_state *nearest = checkpoint(recording, checkpoint_at_or_before(recording, seen));
    if (!*state || (*state)->seen > seen || (*state)->seen < nearest->seen) {
        wk_state_free(*state);
        *state = wk_state_copy(nearest);
    }
    while ((*state)->seen < seen) {
        wk_state_apply(*state, wk_recording_event(recording, (*state)->seen));
    }
}

wk_marks wk_recording_marks(const wk_recording *recording, wk_lane lane) {
    const GArray *marks = recording->lanes[lane];
    return marks ? (wk_marks){&g_array_index(marks, wk_mark, 0), marks->len}
                 : (wk_marks){nullptr, 0};
}

uint32_t wk_marks_before(wk_marks marks, uint64_t event) {
    return wk_count_below(marks.at, marks.count, sizeof(wk_mark), event);
}

uint64_t wk_recording_next_mark(const wk_recording *recording, wk_lane lane, uint64_t from,
                                bool forwards) {
    const wk_marks marks = wk_recording_marks(recording, lane);
    const uint32_t index =
        forwards ? wk_marks_before(marks, from + 1) : wk_marks_before(marks, from) - 1;
    const bool kept = index < marks.count && marks.at[index].event >= recording->first;
    return kept ? marks.at[index].event : WK_NO_EVENT;
}
