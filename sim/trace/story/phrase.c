#include "sim/trace/story/phrase.h"

#include "sim/trace/text.h"

static const char *detail_word(const wk_event *event) {
    const wk_event_shape *shape = &wk_event_shapes[event->kind];
    for (uint8_t i = 0; i < shape->field_count; i++) {
        if (shape->fields[i].type == WK_FIELD_WORD) return shape->fields[i].words[event->detail];
    }
    return "";
}

static wk_id executor_of(const wk_scenario *scenario, wk_id task) {
    return scenario->executors[scenario->tasks[wk_index(scenario, task)].executor].id;
}

void wk_put_awaited(GString *out, const wk_scenario *scenario, wk_id id) {
    const wk_object_decl *object = wk_object_named(scenario, id);
    if (object) {
        wk_put(out, wk_object_kind_names[object->kind]);
        wk_put(out, " ");
    }
    switch (id) {
    case WK_ID_TIMER: wk_put(out, "its timer"); break;
    case WK_ID_YIELD: wk_put(out, "its turn"); break;
    case WK_ID_MAILBOX: wk_put(out, "room in the supervisor's mailbox"); break;
    case WK_ID_NONE:
    case WK_ID_PARK:
    case WK_ID_WAKER: wk_put(out, "a wake"); break;
    default: wk_put_text(out, wk_name(scenario, id));
    }
}

static void put_member(const wk_scenario *scenario, const wk_event *event, char code,
                       GString *out) {
    switch (code) {
    case 'w': wk_put_text(out, wk_name(scenario, event->who)); break;
    case 'o': wk_put_text(out, wk_name(scenario, event->object)); break;
    case 'b': wk_put_text(out, wk_name(scenario, event->other)); break;
    case 'O': wk_put_awaited(out, scenario, event->object); break;
    case 'A': wk_put_awaited(out, scenario, (wk_id)event->value); break;
    case 'e': wk_put_text(out, wk_name(scenario, executor_of(scenario, event->who))); break;
    case 'q': wk_put_quoted(out, wk_event_text(scenario, event)); break;
    case 'n': wk_put_number(out, event->other); break;
    case 'v': wk_put_number(out, event->value); break;
    case 't': wk_put_time(out, (wk_time)event->value); break;
    case 'd': wk_put(out, detail_word(event)); break;
    default: g_assert_not_reached();
    }
}

void wk_phrase_append(const wk_scenario *scenario, const wk_event *event, const char *phrase,
                      GString *out) {
    while (*phrase != '\0') {
        if (*phrase == '$') {
            put_member(scenario, event, phrase[1], out);
            phrase += 2;
        } else {
            const char *end = strchrnul(phrase, '$');
            wk_put_bytes(out, phrase, (size_t)(end - phrase));
            phrase = end;
        }
    }
}
