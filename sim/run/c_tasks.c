// Tasks whose body is a function of the firmware. Its frame is a child of the task's own.
#include "sim/run/stream.h"

void wk_c_frame_new(wk_run_task *task, const wk_declaration *function) {
    task->function = function;
    task->c_frame =
        g_aligned_alloc0(1, function->frame_size, MAX(function->frame_alignment, sizeof(void *)));
}

void wk_c_frame_clear(const wk_run_task *task) {
    if (task->function) memset(task->c_frame, 0, task->function->frame_size);
}

// A poll function that is written by hand has no await to say where it is.
wk_poll wk_poll_c(wk_frame *frame, wk_run_task *task, const wk_declaration *function) {
    if (wk_poll_call(frame, task->c_frame, function->poll) == WK_READY) return WK_READY;
    wk_board_suspends(function->file, task->c_frame->line ? task->c_frame->line : function->line);
    return WK_PENDING;
}

wk_poll wk_poll_c_task(wk_frame *frame) {
    wk_run_task *const task = WK_CONTAINER_OF(frame, wk_run_task, root.frame);
    return wk_poll_c(frame, task, task->function);
}

// The world's polls are not counted otherwise, and a device that never waited would hang it.
wk_poll wk_poll_device(wk_frame *frame) {
    const wk_run_task *task = WK_CONTAINER_OF(frame, wk_run_task, root.frame);
    return wk_count_pass(&task->actor) ? wk_poll_c_task(frame) : WK_PENDING;
}

wk_poll wk_poll_boot(wk_frame *) {
    wk_this_scene()->run->options.firmware->boot();
    return WK_READY;
}
