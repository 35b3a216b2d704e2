#include "async.h"

void wk_drop_child(wk_frame *frame) {
    wk_frame_drop(frame->waiter.object);
}
