// What a user can do to a running system. Each action is one step of the outside world.
#ifndef WK_UI_ACTION_H
#define WK_UI_ACTION_H

#include "sim/scenario/scenario.h"

typedef struct wk_action_kind wk_action_kind;

typedef struct {
    const wk_action_kind *kind;
    wk_id target;
    int32_t value; // for a send or a set
} wk_action;

// A new array of wk_action: all that this scenario allows.
GArray *wk_list_actions(const wk_scenario *scenario, int32_t value);

// "send 1 to samples", and a few words on what that does.
void wk_action_append_text(const wk_scenario *scenario, const wk_action *action, GString *out);
const char *wk_action_hint(const wk_action *action);

wk_step wk_action_step(const wk_action *action);

// The action as an entry for a scenario's `events`, in JSON. Free it with g_free.
char *wk_action_entry(const wk_scenario *scenario, const wk_action *action, wk_time at);

#endif
