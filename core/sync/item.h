// How values are passed to and from queues: by address, with a size that the compiler knows, so
// that a small copy is one move.
//
// An awaitable's object and item are evaluated at every poll. A value to send must therefore live
// in the frame, and a received one may go straight into a local.
#ifndef WK_ITEM_H
#define WK_ITEM_H

#include "../port.h"

#define WK_ITEM(pointer) (pointer), sizeof *(pointer)

// Zeroed room for `count` items, which is static where the initializer is at file scope. A bare
// array would do, but for items that are structs gcc would then warn of missing braces.
#define WK_ROOM_FOR_(type, count)            \
    ((union {                                \
         char zeros[sizeof(type) * (count)]; \
         type items[count];                  \
     }){""}                                  \
         .items)

// A ring of equal items. Its owner holds the lock.
typedef struct {
    void *items;
    uint32_t item_size, capacity;
    uint32_t oldest, length;
} wk_ring;

#define WK_RING_(type, count) \
    {.items = WK_ROOM_FOR_(type, count), .item_size = sizeof(type), .capacity = (count)}

static inline void wk_require_size(size_t size, uint32_t item_size) {
    WK_REQUIRE(size == item_size, "an item must have the type that its queue was declared with");
}

static inline void wk_trace_item(wk_trace_kind kind, const void *queue, const void *item,
                                 size_t size, uint32_t length) {
    wk_port_trace(kind, queue, item, (uint64_t)size << 32 | length);
}

// Where the item that is `age` places after the oldest is kept.
static inline uint32_t wk_ring_place(const wk_ring *ring, uint32_t age) {
    const uint32_t place = ring->oldest + age;
    return place < ring->capacity ? place : place - ring->capacity;
}

static inline void *wk_ring_item(const wk_ring *ring, uint32_t age, size_t size) {
    return (char *)ring->items + wk_ring_place(ring, age) * size;
}

static inline bool wk_ring_is_full(const wk_ring *ring) {
    return ring->length == ring->capacity;
}

// `has_one_place` may be false of any ring. Where it is known, it saves going round.
static inline void wk_ring_push(wk_ring *ring, const void *item, size_t size, bool has_one_place) {
    const uint32_t age = has_one_place ? 0 : ring->length;
    __builtin_memcpy(has_one_place ? ring->items : wk_ring_item(ring, age, size), item, size);
    ring->length = age + 1;
}

// Returns the item, which is whole until the next push.
static inline const void *wk_ring_pop(wk_ring *ring, size_t size, bool has_one_place) {
    if (has_one_place) {
        ring->length = 0;
        return ring->items;
    }
    const void *const item = (char *)ring->items + ring->oldest * size;
    ring->oldest = wk_ring_place(ring, 1);
    ring->length--;
    return item;
}

#endif
