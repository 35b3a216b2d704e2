// The parts of wk_state_apply, one for each subject, and what they share.
#ifndef WK_UI_FOLD_H
#define WK_UI_FOLD_H

#include "ui/record/state.h"

void wk_fold_tasks(wk_state *state, const wk_event *event);
void wk_fold_objects(wk_state *state, const wk_event *event);
void wk_fold_nodes(wk_state *state, const wk_event *event);

void wk_fold_phase(wk_state *state, wk_lane lane, wk_time now, wk_phase phase, int32_t shows);

// Appends to the owner's list.
void wk_fold_tie(wk_state *state, wk_id owner, wk_tie tie);

// Removes the owner's oldest such tie with a value in the range, and says whether there was one.
bool wk_fold_untie(wk_state *state, wk_id owner, wk_tie_kind kind, wk_id object, int64_t least,
                   int64_t most);

#endif
