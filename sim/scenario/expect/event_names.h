// What each field of each event can name, so that a pattern that could never match is refused.
#ifndef WK_EVENT_NAMES_H
#define WK_EVENT_NAMES_H

#include "sim/scenario/store.h"

wk_classes wk_field_classes(wk_event_kind kind, const wk_field *field);

#endif
