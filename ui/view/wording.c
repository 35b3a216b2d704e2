#include "ui/view/wording.h"

#include <string.h>

#include "sim/scenario/units.h"
#include "sim/trace/story/phrase.h"
#include "sim/trace/story/story.h"
#include "sim/trace/text.h"

constexpr uint64_t SECOND = 1'000'000'000;

static const struct {
    wk_time length;
    const char *name;
} units[] = {{86400 * SECOND, "d"},
             {3600 * SECOND, "h"},
             {60 * SECOND, "min"},
             {SECOND, "s"},
             {1'000'000, "ms"},
             {1000, "us"},
             {1, "ns"}};

static const char *keep(wk_frame *frame, const GString *text) {
    return g_string_chunk_insert(frame->canvas.strings, text->str);
}

// Appends the days, hours and minutes, and returns what is left.
static wk_time put_large_units(GString *out, wk_time time) {
    for (size_t i = 0; units[i].length > SECOND && time < INT64_MAX; i++) {
        if (time < units[i].length) continue;
        g_string_append_printf(out, "%" G_GUINT64_FORMAT "%s ", time / units[i].length,
                               units[i].name);
        time %= units[i].length;
    }
    return time;
}

const char *wk_say_time(wk_frame *frame, wk_time time) {
    g_autoptr(GString) text = g_string_new("");
    const wk_time rest = put_large_units(text, time);
    if (!text->len) {
        wk_put_time(text, time);
    } else if (rest) {
        wk_amount_append(rest, 9, text);
        wk_put(text, "s");
    }
    g_strchomp(text->str);
    return keep(frame, text);
}

const char *wk_say_clock(wk_frame *frame, wk_time time) {
    g_autoptr(GString) text = g_string_new("");
    wk_put_clock(text, time);
    return time < 60 * SECOND ? g_strchug(g_string_chunk_insert(frame->canvas.strings, text->str))
                              : wk_say_time(frame, time);
}

const char *wk_say_roughly(wk_frame *frame, wk_time time) {
    if (!time || time >= INT64_MAX) return wk_say_time(frame, time);
    size_t unit = 0;
    while (time < units[unit].length) unit++;
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    const double amount = (double)time / (double)units[unit].length;
    g_ascii_formatd(digits, sizeof digits, amount < 100 ? "%.3g" : "%.0f", amount);
    return wk_format(&frame->canvas, "%s%s", digits, units[unit].name);
}

const char *wk_say_number(wk_frame *frame, uint64_t number) {
    const unsigned last = (unsigned)(number % 1000);
    if (number < 1000) return wk_format(&frame->canvas, "%u", last);
    return wk_format(&frame->canvas, "%s,%03u", wk_say_number(frame, number / 1000), last);
}

const char *wk_say_count(wk_frame *frame, uint64_t count, const char *noun) {
    return wk_format(&frame->canvas, "%s %s%s", wk_say_number(frame, count), noun,
                     count == 1 ? "" : "s");
}

const char *wk_say_key(wk_frame *frame, const char *key) {
    static const char *const signs[][2] = {
        {"Left", "←"}, {"Right", "→"}, {"PageUp", "PgUp"}, {"PageDown", "PgDn"},
        {"Up", "↑"},   {"Down", "↓"},  {"Escape", "Esc"},  {"Return", "Enter"}};
    if (!key[1] && g_ascii_isalpha(*key)) {
        return wk_format(&frame->canvas, "%s%c", g_ascii_isupper(*key) ? "Shift+" : "",
                         g_ascii_toupper(*key));
    }
    g_autoptr(GString) text = g_string_new(key);
    for (size_t i = 0; i < WK_COUNT_OF(signs); i++) {
        if (g_string_replace(text, signs[i][0], signs[i][1], 1)) break;
    }
    return keep(frame, text);
}

const char *wk_say_tier(wk_tier tier) {
    if (tier == WK_TIER_SYSTEM) return "system";
    return wk_tier_names[tier];
}

const char *wk_say_phase(wk_phase phase) {
    static const char *const words[WK_PHASE_COUNT] = {
        [WK_PHASE_NONE] = "idle",           [WK_PHASE_EXITED] = "exited",
        [WK_PHASE_ASLEEP] = "asleep",       [WK_PHASE_WAITING] = "waiting",
        [WK_PHASE_LEVEL] = "value",         [WK_PHASE_HELD] = "held",
        [WK_PHASE_MARKED] = "marked",       [WK_PHASE_QUEUED] = "queued",
        [WK_PHASE_PREEMPTED] = "preempted", [WK_PHASE_AWAKE] = "awake",
        [WK_PHASE_HANDLING] = "handler",    [WK_PHASE_RUNNING] = "running",
        [WK_PHASE_CRITICAL] = "critical",
    };
    return words[phase];
}

const char *wk_say_wait(wk_frame *frame, wk_id on, wk_id also_on) {
    const char *name = wk_name(frame->scenario, on);
    if (on == WK_ID_WAKER && also_on == WK_ID_TIMER) return "waits, with a time limit";
    if (also_on)
        return wk_format(&frame->canvas, "waits: %s, %s", name, wk_name(frame->scenario, also_on));
    switch (on) {
    case WK_ID_PARK: return "waits for ever";
    case WK_ID_YIELD: return "yields";
    case WK_ID_NOTHING: return "waits with no waker";
    case WK_ID_NONE:
    case WK_ID_WAKER: return "waits to be woken";
    default: return wk_format(&frame->canvas, "waits for %s", name);
    }
}

static const char *say_object(wk_frame *frame, const wk_object_decl *object) {
    wk_canvas *canvas = &frame->canvas;
    const wk_actor *actor = &frame->state->actors[object->id];
    const wk_tie *message = wk_state_tie(frame->state, actor->ties);
    switch (object->kind) {
    case WK_OBJECT_SIGNAL:
        return message ? wk_format(canvas, "holds %d", (int)message->value) : "empty";
    case WK_OBJECT_CHANNEL:
    case WK_OBJECT_PUBSUB:
    case WK_OBJECT_UART:
        return wk_format(canvas, "%u of %u%s", actor->length, object->capacity,
                         actor->length == object->capacity ? ", full" : "");
    case WK_OBJECT_MUTEX:
        return actor->length
                   ? wk_format(canvas, "held by %s", wk_name(frame->scenario, (wk_id)actor->shows))
                   : "free";
    case WK_OBJECT_SEMAPHORE:
        return wk_format(canvas, "%u of %u taken", actor->length, object->permits);
    case WK_OBJECT_PIN: return actor->value ? "high" : "low";
    case WK_OBJECT_RESOURCE:
        if (actor->slots > 1)
            return wk_format(canvas, "%u of %u filled", wk_slots_filled(object, actor),
                             actor->slots);
        return actor->value ? "filled" : "empty";
    case WK_OBJECT_WATCHDOG:
        return wk_format(
            canvas, "%s left",
            wk_say_roughly(frame, object->timeout -
                                      MIN(object->timeout, frame->now - (wk_time)actor->value)));
    default:
        return actor->phase == WK_PHASE_NONE ? "empty"
                                             : wk_format(canvas, "is %d", (int)actor->value);
    }
}

const char *wk_say_state(wk_frame *frame, wk_id id) {
    const wk_actor *actor = &frame->state->actors[id];
    const wk_object_decl *object = wk_object_of(frame->scenario, id);
    const bool is_task = wk_task_of(frame->scenario, id);
    if (object && object->kind != WK_OBJECT_DMA) return say_object(frame, object);
    if (wk_has_role(frame->scenario, id, WK_ROLE_SPAN)) {
        return actor->length ? wk_format(&frame->canvas, "last %s",
                                         wk_say_roughly(frame, (wk_time)actor->value))
                             : "none yet";
    }
    const uint32_t node = wk_node_index_of(frame->scenario, id);
    if (node != WK_NO_INDEX && actor->phase < WK_PHASE_QUEUED) {
        const wk_node_view *view = &frame->state->nodes[node];
        if (view->injected == WK_INJECT_STALL) return "stalled";
        if (view->state == WK_NODE_PARKED) return "parked";
        if (view->state == WK_NODE_DOWN && actor->phase == WK_PHASE_EXITED) return "stopped";
    }
    switch (actor->phase) {
    case WK_PHASE_NONE: return is_task ? "not spawned" : "idle";
    case WK_PHASE_WAITING:
        if (object)
            return wk_format(&frame->canvas, "moves %s",
                             wk_say_count(frame, (uint64_t)actor->value, "byte"));
        return wk_say_wait(frame, actor->on, actor->also_on);
    case WK_PHASE_QUEUED: return is_task ? "queued" : "pended";
    case WK_PHASE_HANDLING: return "running";
    case WK_PHASE_CRITICAL: return "critical section";
    default: return wk_say_phase(actor->phase);
    }
}

const char *wk_say_event(wk_frame *frame, const wk_event *event) {
    g_autoptr(GString) text = g_string_new("");
    if (wk_is_problem(event)) {
        wk_phrase_append(frame->scenario, event, "$d: ", text);
        g_strdelimit(text->str, "_", ' ');
        wk_phrase_append(frame->scenario, event, "$w", text);
    } else if (event->kind == WK_EVENT_SCENARIO) {
        return "the run begins";
    } else {
        wk_story_append_sentence(frame->scenario, event, text);
    }
    return keep(frame, text);
}

const char *wk_say_explanation(wk_frame *frame, const wk_event *event) {
    g_autoptr(GString) text = g_string_new("");
    wk_story_append_explanation(frame->scenario, event, text);
    return keep(frame, text);
}

wk_colour wk_event_colour(const wk_event *event) {
    switch (event->kind) {
    case WK_EVENT_POLL: return WK_POLLS;
    case WK_EVENT_SPAWN:
    case WK_EVENT_WAKE:
    case WK_EVENT_PEND:
    case WK_EVENT_GATE: return WK_QUEUES;
    case WK_EVENT_IRQ_ENTER: return WK_HANDLES;
    case WK_EVENT_CRITICAL_ENTER: return WK_GUARDS;
    case WK_EVENT_LOST:
    case WK_EVENT_DROP:
    case WK_EVENT_STALE:
    case WK_EVENT_EXITED:
    case WK_EVENT_INJECT:
    case WK_EVENT_FAULT:
    case WK_EVENT_FINDING: return WK_ALARMS;
    case WK_EVENT_STARTED:
    case WK_EVENT_READY:
    case WK_EVENT_STOPPING:
    case WK_EVENT_STOPPED: return WK_TEXT;
    default: return event->kind >= WK_EVENT_JOB && event->kind <= WK_EVENT_LOG ? WK_DATA : WK_FAINT;
    }
}
