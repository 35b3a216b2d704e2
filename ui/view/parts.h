// The parts of a frame. Each draws itself into a box.
#ifndef WK_UI_PARTS_H
#define WK_UI_PARTS_H

#include "ui/view/widgets.h"
#include "ui/view/wording.h"

void wk_draw_toolbar(wk_frame *frame, wk_box box);
void wk_draw_status(wk_frame *frame, wk_box box);

float wk_narration_height(wk_frame *frame, float width);
void wk_draw_narration(wk_frame *frame, wk_box box);

// The height that shows every row at its ease.
float wk_timeline_height(const wk_frame *frame);
void wk_draw_timeline(wk_frame *frame, wk_box box);

void wk_draw_queues(wk_frame *frame, wk_box box);
void wk_draw_trace(wk_frame *frame, wk_box tools, wk_box box);
void wk_draw_inspector(wk_frame *frame, wk_box box);

// For a script or C. The mark is solid where the task is suspended; while it runs, it is only an
// outline of where it went on from.
constexpr int WK_STEP_HEIGHT = 19;
void wk_put_code(wk_frame *frame, wk_box line, wk_colour colour, const char *text);
void wk_mark_step(wk_frame *frame, wk_box line, const wk_actor *actor);

bool wk_has_source(const wk_frame *frame, wk_id who);
void wk_draw_source(wk_frame *frame, wk_box box);

// The size at which nothing in it is squeezed.
wk_point wk_graph_size(const wk_frame *frame);
void wk_draw_graph(wk_frame *frame, wk_box tools, wk_box box);

void wk_draw_menu(wk_frame *frame, wk_box box);
void wk_draw_error(wk_frame *frame, wk_box box);
void wk_draw_help(wk_frame *frame);
void wk_draw_picker(wk_frame *frame);
void wk_draw_tip(wk_frame *frame);

#endif
