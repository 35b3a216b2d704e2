// Each line becomes one event, of whoever printed it.
#include <stdio.h>
#include <wk_board.h>

void wk_boot(void) {
    puts("booting");
}

void on_tick(void) {
    (void)fprintf(stderr, "tick\r\n");
}

struct talk {
    wk_frame frame;
};

static WK_ASYNC(talk, self) {
    printf("one ");
    wk_work(wk_ms(2));
    printf("line\nand \"another\" \xff\x1b\n");
    (void)fwrite("no end", 1, 6, stdout);
}
WK_END
