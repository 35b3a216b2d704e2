// A pointer is checked and then read again, by when a disconnection has cleared it.
#include <wk_board.h>

typedef struct {
    volatile uint32_t sent;
} connection;

static connection radio;
static connection *volatile current = &radio;

void on_disconnect(void) {
    current = NULL;
}

static void send_packet(void) {
#ifdef MENDED
    connection *const link = current;
    if (link) link->sent++;
#else
    if (current) current->sent++;
#endif
}

struct sender {
    wk_frame frame;
};

static WK_ASYNC(sender, self) {
    for (;;) {
        send_packet();
        WK_AWAIT(wk_sleep(wk_ms(1)));
    }
}
WK_END
