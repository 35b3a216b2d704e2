#include "ui/lab/picker.h"

#include <string.h>

#include "ui/record/filter.h"

void wk_picker_init(wk_picker *picker) {
    *picker = (wk_picker){
        .query = g_string_new(""),
        .choices = g_array_new(false, false, sizeof(wk_choice)),
        .labels = g_string_chunk_new(4096),
    };
}

void wk_picker_clear(wk_picker *picker) {
    g_string_free(picker->query, true);
    g_array_unref(picker->choices);
    g_string_chunk_free(picker->labels);
}

static bool has_words(const char *label, char **words) {
    for (; *words; words++) {
        if (!wk_contains(label, *words)) return false;
    }
    return true;
}

// Whole words put a choice first, so that "start NET" is not taken for "restart NETWORK".
static bool has_whole_words(const char *label, char **words) {
    g_auto(GStrv) own = g_strsplit(label, " ", -1);
    for (; *words; words++) {
        bool found = !**words;
        for (char **word = own; *word; word++) found |= g_ascii_strcasecmp(*word, *words) == 0;
        if (!found) return false;
    }
    return true;
}

static void offer(wk_picker *picker, GArray *rest, char **words, wk_choice choice) {
    if (!has_words(choice.label, words)) return;
    const bool favourite = picker->favourite && choice.action.target == picker->favourite;
    const bool first = picker->query->len ? has_whole_words(choice.label, words) : favourite;
    choice.label = g_string_chunk_insert(picker->labels, choice.label);
    g_array_append_val(first ? picker->choices : rest, choice);
}

static void offer_actions(wk_picker *picker, GArray *rest, char **words,
                          const wk_scenario *scenario) {
    gint64 value = 1;
    for (char **word = words; *word; word++) {
        gint64 number;
        if (g_ascii_string_to_signed(*word, 10, INT32_MIN, INT32_MAX, &number, nullptr))
            value = number;
    }
    g_autoptr(GArray) actions = wk_list_actions(scenario, (int32_t)value);
    g_autoptr(GString) label = g_string_new("");
    for (guint i = 0; i < actions->len; i++) {
        const wk_action *action = &g_array_index(actions, wk_action, i);
        wk_action_append_text(scenario, action, g_string_truncate(label, 0));
        offer(picker, rest, words,
              (wk_choice){.label = label->str, .hint = wk_action_hint(action), .action = *action});
    }
}

static void offer_events(wk_picker *picker, GArray *rest, char **words) {
    offer(picker, rest, words,
          (wk_choice){.label = "all events", .hint = "", .kind = WK_EVENT_KIND_COUNT});
    for (wk_event_kind kind = 0; kind < WK_EVENT_KIND_COUNT; kind++) {
        offer(picker, rest, words,
              (wk_choice){.label = wk_event_names[kind], .hint = "", .kind = kind});
    }
}

void wk_picker_refresh(wk_picker *picker, const wk_scenario *scenario) {
    g_array_set_size(picker->choices, 0);
    g_string_chunk_clear(picker->labels);
    picker->chosen = 0;
    g_auto(GStrv) words = g_strsplit(picker->query->str, " ", -1);
    g_autoptr(GArray) rest = g_array_new(false, false, sizeof(wk_choice));
    if (picker->pick == WK_PICK_ACTION) {
        offer_actions(picker, rest, words, scenario);
    } else {
        offer_events(picker, rest, words);
    }
    g_array_append_vals(picker->choices, rest->data, rest->len);
}
