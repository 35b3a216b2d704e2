// Tells a whole run line by line, folding the lines that repeat while the clock stands still.
#ifndef WK_NARRATOR_H
#define WK_NARRATOR_H

#include "sim/trace/story/story.h"

typedef struct wk_narrator wk_narrator;

wk_narrator *wk_narrator_new(const wk_scenario *scenario, wk_style style);
void wk_narrator_free(wk_narrator *narrator);

// Appends whole lines: none for a folded event, and after a fold, first one that gives its size.
void wk_narrator_append(wk_narrator *narrator, const wk_event *event, GString *out);

#endif
