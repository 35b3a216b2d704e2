// Two of these, on two cores, make 20 scheduling points.
#include <assert.h>
#include <stdatomic.h>
#include <wk_board.h>

static atomic_uint total;

struct adder {
    wk_frame frame;
};

static WK_ASYNC(adder, self) {
    for (unsigned i = 0; i < 10; i++) {
        const unsigned before = total++;
        assert(before >= i);
    }
}
WK_END
