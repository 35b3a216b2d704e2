// Events in plain words. Control characters in users' text are written as escapes, such as \n.
#ifndef WK_STORY_H
#define WK_STORY_H

#include "sim/scenario/scenario.h"
#include "sim/trace/text.h"

// Appends time, core and sentence in aligned columns, with no newline:
// "     50.000us core0 dma wakes uart". Colour is for a terminal.
void wk_story_append_line(const wk_scenario *scenario, const wk_event *event, wk_style style,
                          GString *out);

// Appends the sentence alone: "dma wakes uart".
void wk_story_append_sentence(const wk_scenario *scenario, const wk_event *event, GString *out);

// For a `finding` or a `fault`: appends who did what, why it is wrong, and the cure.
void wk_story_append_explanation(const wk_scenario *scenario, const wk_event *event, GString *out);

#endif
