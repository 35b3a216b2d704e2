// What the names in an event stand for. One spelling can be a task, an executor and a word of the
// trace's own, such as "mailbox"; the field that it is in says which.
#ifndef WK_ROLES_H
#define WK_ROLES_H

#include "sim/scenario/scenario.h"

// Whether this member of the event may be this symbol, which is WK_ID_NONE for a field left out.
// The event's kind and detail must be set.
bool wk_role_suits(const wk_scenario *scenario, const wk_event *event, wk_member member, wk_id id);

#endif
