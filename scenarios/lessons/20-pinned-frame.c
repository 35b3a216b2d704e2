// A frame that has been polled must stay
// where it is: others point into it.
#include <stdio.h>
#include <wk_board.h>

WK_EXTERN(wk_dma, dma);

struct fetch {
    wk_frame frame;
    char text[8];
};

static WK_ASYNC(fetch, self) {
    WK_AWAIT(wk_dma_copy(&dma, self->text, "sensor", 7));
}
WK_END

struct reader {
    wk_frame frame;
    struct fetch first, second, *job;
};

static WK_ASYNC(reader, self) {
    self->job = &self->first;
    wk_frame_begin(&self->job->frame, self->frame.task);
    if (fetch(&self->job->frame) == WK_READY) WK_RETURN;
    printf("started the first frame\n");

    // The mistake: these two lines move it.
    self->second = self->first;
    self->job = &self->second;

    WK_AWAIT(wk_sleep(wk_ms(1)));
    printf("the job has \"%s\"\n", self->job->text);
    printf("the first frame has \"%s\"\n", self->first.text);
    WK_AWAIT(fetch(&self->first.frame));
}
WK_END
