// A lock-free list. While a task is about to take the first block, two interrupts take two blocks
// and give the first back, so the compare-and-swap succeeds with a stale successor.
#include <assert.h>
#include <stdatomic.h>
#include <wk_board.h>

enum { BLOCKS = 4, INDEX = 0xff };
#ifdef MENDED
enum { GENERATION = 0x100 };
#else
enum { GENERATION = 0 };
#endif

static atomic_uint first, next[BLOCKS] = {1, 2, 3, BLOCKS};
static atomic_bool is_taken[BLOCKS];

static bool replace_first(unsigned seen, unsigned block) {
    const unsigned wanted = ((seen & ~(unsigned)INDEX) + GENERATION) | block;
    return atomic_compare_exchange_strong(&first, &seen, wanted);
}

static unsigned take(void) {
    unsigned seen = first;
    while (!replace_first(seen, next[seen & INDEX])) seen = first;
    const bool was_taken = atomic_exchange(&is_taken[seen & INDEX], true);
    assert(!was_taken);
    return seen & INDEX;
}

static void give(unsigned block) {
    is_taken[block] = false;
    for (;;) {
        const unsigned seen = first;
        next[block] = seen & INDEX;
        if (replace_first(seen, block)) return;
    }
}

static atomic_uint header = BLOCKS;

void on_header(void) {
    header = take();
}

void on_body(void) {
    if (header == BLOCKS) return;
    (void)take();
    give(header);
}

struct user {
    wk_frame frame;
};

static WK_ASYNC(user, self) {
    WK_AWAIT(wk_sleep(wk_ms(1)));
    (void)take();
    (void)take();
}
WK_END
