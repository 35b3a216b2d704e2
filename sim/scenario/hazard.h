// The kinds of warning that `waken check` gives, which a file can list under `allow`.
#ifndef WK_HAZARD_H
#define WK_HAZARD_H

#include "core/words.h"

#define WK_HAZARDS(X)                                     \
    X(WK_HAZARD_MASKED_HANG, "masked_hang")               \
    X(WK_HAZARD_RACE, "race")                             \
    X(WK_HAZARD_LOST_WAKE, "lost_wake")                   \
    X(WK_HAZARD_PRIORITY_INVERSION, "priority_inversion") \
    X(WK_HAZARD_OVERLOAD, "overload")
typedef enum { WK_HAZARDS(WK_WORD_ENUM) WK_HAZARD_COUNT } wk_hazard;

extern const char *const wk_hazard_names[WK_HAZARD_COUNT + 1]; // ends in null

#endif
