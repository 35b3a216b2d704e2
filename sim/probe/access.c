// What happens before each access: a busy-wait waits, the guide may preempt, and then the access is
// held against earlier ones. Under the port's lock only the core's own code runs, which is left be.
#include "sim/probe/state.h"

// The time that code which takes none in the model may be supposed to take, for the sake of meeting
// an interrupt that is nearly due: some to begin with, and some more for each access.
constexpr int LEEWAY_NS = 10000;
constexpr int ACCESS_NS = 100;

// A late interrupt comes by itself after this many steps, in case the code is waiting for it.
constexpr int PATIENCE = 4096;

// A chip's word. Pointers and sizes are wider here than there, so past this the type decides.
constexpr int WORD_BYTES = 4;

void wk_probe_count_step(wk_probe *probe) {
    if (WK_RARELY(++probe->steps % PATIENCE == 0)) wk_end_lateness();
}

static inline bool offer(wk_probe *probe, wk_context *context, uint32_t site) {
    const wk_guide *guide = probe->run->options.guide;
    if (!guide) return false;
    const wk_point point = {context->who, site, probe->points[context->who]++};
    context->points = context->instant == *wk_this_cpu.clock ? context->points + 1 : 1;
    wk_probe_count_step(probe);
    const bool is_heeded = !guide->heeded_sites || guide->heeded_sites[site % WK_SITE_SLOTS];
    const bool was_preempted =
        is_heeded && wk_offer_preemption(point, LEEWAY_NS + (wk_time)context->points * ACCESS_NS);
    context->instant = *wk_this_cpu.clock;
    return was_preempted;
}

// A call of the runtime has no site of its own, so it takes one from just after the last access.
void wk_probe_before_lock(void) {
    wk_probe *const probe = wk_this_probe();
    wk_context *const context = wk_this_context(probe);
    if (!context || !context->site || context->core == WK_WORLD) return;
    context->locks = MIN(context->locks + 1, WK_SHORTEST_CALL - 1);
    if (offer(probe, context, context->site + context->locks))
        wk_order_hear_of_nodes(probe, context);
}

typedef struct {
    wk_probe *probe;
    wk_context *context;
    const wk_zone *zone;
    wk_access access;
} visit;

// The core's inlined code uses this to take the lock and to read the clock.
static bool is_of_the_cpu(uintptr_t address) {
    return address - (uintptr_t)&wk_this_cpu < sizeof wk_this_cpu;
}

// Gives whether it is an access by a core to memory that can be shared.
WK_INLINE bool arrive(visit *at, const void *address, size_t size, bool is_write, uint32_t weight,
                      const void *from) {
    wk_probe *const probe = at->probe = wk_this_probe();
    wk_context *const context = at->context = probe ? wk_this_context(probe) : nullptr;
    if (!context || context->core == WK_WORLD) return false;
    const uint32_t site = context->site = wk_site_of(probe, from);
    context->locks = 0;
    if (is_of_the_cpu((uintptr_t)address)) {
        if (is_write) wk_order_hear_of_nodes(probe, context); // it may be wk_node_read
        if (!is_write) wk_spin_count_read(&context->spin, (uintptr_t)address, site, WK_SPIN_HEAVY);
        return false;
    }
    if (weight) wk_spin_count_read(&context->spin, (uintptr_t)address, site, weight);
    if (!weight) wk_spin_end(&context->spin);
    at->zone = wk_zone_at(probe, (uintptr_t)address);
    if (!at->zone) return false;
    offer(probe, context, site);
    // Whatever has run meanwhile may have called malloc or free.
    if (probe->run->options.guide && at->zone != &probe->globals)
        at->zone = wk_zone_at(probe, (uintptr_t)address);
    at->access = (wk_access){(uintptr_t)address, size, site, context->index, is_write};
    if (WK_RARELY(probe->run->options.guide && probe->run->options.guide->notice))
        probe->run->options.guide->notice(probe->run->options.guide, &at->access);
    if (WK_RARELY(probe->is_starting) && *wk_this_cpu.clock) wk_order_end_start(probe);
    return at->zone != nullptr;
}

static inline void check_plain(const visit *at) {
    constexpr int WORLD_AND_ONE = 2;
    if (WK_RARELY(at->probe->dmas->len)) wk_races_check_dmas(at->probe, at->zone, &at->access);
    if (at->probe->context_count > WORLD_AND_ONE) wk_races_check(at->probe, at->zone, &at->access);
}

void wk_probe_read(const void *address, size_t size, const void *from) {
    visit at;
    if (arrive(&at, address, size, false, WK_SPIN_LIGHT, from)) check_plain(&at);
}

void wk_probe_write(const void *address, size_t size, const void *from) {
    visit at;
    if (arrive(&at, address, size, true, 0, from)) check_plain(&at);
}

static bool is_a_word(const visit *at) {
    if (at->access.size != WK_CELL_BYTES) return at->access.size <= WORD_BYTES;
    wk_cell *const cell = wk_cell_at(at->zone, at->access.address);
    if (!cell->is_typed && at->zone == &at->probe->globals) {
        cell->is_wide = wk_variables_describe(at->probe->variables,
                                              at->access.address - at->probe->code, WK_CELL_BYTES)
                            ->is_wide;
    }
    cell->is_typed = true;
    return !cell->is_wide;
}

// Writing a word publishes all that its writer has done, to whoever reads the word afterwards.
void wk_probe_volatile(const void *address, size_t size, bool is_write, const void *from) {
    visit at;
    const bool is_shared = arrive(&at, address, size, is_write, is_write ? 0 : WK_SPIN_HEAVY, from);
    if (is_shared && !is_a_word(&at)) {
        check_plain(&at);
        return;
    }
    if (!is_shared && !(at.context && at.context->core == WK_WORLD)) return;
    wk_meeting *const word = wk_order_meeting(at.probe, address);
    if (!is_write) {
        wk_order_acquire(at.probe, at.context, word);
        at.context->volatile_read.address = (uintptr_t)address;
        at.context->volatile_read.site = at.context->site;
        at.context->volatile_read.value = 0;
        memcpy(&at.context->volatile_read.value, address, MIN(size, sizeof(uint64_t)));
        return;
    }
    if (is_shared && at.probe->dmas->len) wk_races_check_dmas(at.probe, at.zone, &at.access);
    if (is_shared && at.context->volatile_read.address == (uintptr_t)address)
        wk_races_check_update(at.probe, at.zone, &at.access, word);
    at.context->volatile_read.address = 0;
    wk_order_release(at.probe, at.context, word);
    word->writer = at.context->who;
    word->writer_site = wk_site_of(at.probe, from);
}

// Until it is made, there is no telling whether it changes anything.
void wk_probe_before_atomic(const void *address, size_t size, bool may_write, const void *from) {
    visit at;
    (void)arrive(&at, address, size, may_write, WK_SPIN_HEAVY, from);
}

void wk_probe_after_atomic(const void *address, bool has_changed) {
    wk_probe *const probe = wk_this_probe();
    wk_context *const context = probe ? wk_this_context(probe) : nullptr;
    if (!context) return;
    wk_meeting *const word = wk_order_meeting(probe, address);
    wk_order_acquire(probe, context, word);
    if (!has_changed) return;
    wk_order_release(probe, context, word);
    wk_spin_end(&context->spin);
}
