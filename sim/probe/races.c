// Races: two accesses to the same bytes, one of them a write, of which neither comes before the
// other. Each cell keeps a few footprints, so a race can be missed, but none is made up.
#include "sim/probe/state.h"
#include "sim/trace/text.h"

static const char *line_of(const wk_probe *probe, uint32_t site) {
    return wk_site_line(probe->run->options.firmware, site);
}

// One line may hold many accesses, as when it copies a struct.
static bool is_news(wk_probe *probe, uint32_t one_site, uint32_t other_site) {
    const GQuark one = g_quark_from_string(line_of(probe, one_site));
    const GQuark other = g_quark_from_string(line_of(probe, other_site));
    const uint64_t pair = (uint64_t)MIN(one, other) << 32 | MAX(one, other);
    for (guint i = 0; i < probe->reported->len; i++) {
        if (g_array_index(probe->reported, uint64_t, i) == pair) return false;
    }
    g_array_append_val(probe->reported, pair);
    return true;
}

static void put_variable(GString *out, const wk_probe *probe, const wk_zone *zone,
                         const wk_access *access) {
    const size_t offset = access->address - zone->start;
    if (zone == &probe->globals) {
        const uintptr_t place = access->address - probe->code;
        wk_put(out, wk_variables_describe(probe->variables, place, access->size)->name);
    } else if (zone->task) {
        g_string_append_printf(out, "byte %zu of the frame of %s", offset,
                               wk_name(probe->run->scenario, zone->task));
    } else {
        g_string_append_printf(out, "byte %zu of a block (allocated at %s)", offset,
                               line_of(probe, zone->taken_site));
    }
}

// "reader read ring.head at app.c:12"
static GString *begin_report(const wk_probe *probe, const wk_zone *zone, const wk_access *access) {
    GString *text = g_string_new(wk_name(probe->run->scenario, wk_this_context(probe)->who));
    wk_put(text, access->is_write ? " wrote " : " read ");
    put_variable(text, probe, zone, access);
    g_string_append_printf(text, " at %s", line_of(probe, access->site));
    return text;
}

static void send_report(const wk_probe *probe, wk_id other, const GString *text) {
    wk_emit_in_full(probe->run, &(wk_event){.kind = WK_EVENT_FINDING,
                                            .detail = WK_FINDING_RACE,
                                            .core = wk_this_scene()->core,
                                            .who = wk_this_context(probe)->who,
                                            .other = other,
                                            .has_text = true,
                                            .text = text->str});
}

[[gnu::noinline]] static void report(wk_probe *probe, const wk_zone *zone, const wk_access *access,
                                     const wk_footprint *earlier) {
    if (!is_news(probe, access->site, earlier->site)) return;
    g_autoptr(GString) text = begin_report(probe, zone, access);
    g_string_append_printf(
        text,
        ", and %s %s it at %s. Nothing puts one before the other, so on a chip they can come at "
        "once. Use a critical section or a mutex for both, pass the value through a channel, or "
        "make it an atomic.",
        wk_name(probe->run->scenario, earlier->who), earlier->is_write ? "wrote" : "read",
        line_of(probe, earlier->site));
    send_report(probe, earlier->who, text);
}

// A footprint is of no more use once one that comes after it covers as much.
static inline void step_on(wk_probe *probe, const wk_zone *zone, const wk_access *access,
                           wk_cell *cell, uint8_t bytes) {
    const wk_context *context = &probe->contexts[access->context];
    if (cell->run != probe->run_number) {
        cell->run = probe->run_number;
        cell->count = cell->oldest = 0;
    }
    wk_footprint *place = nullptr;
    for (wk_footprint *old = cell->footprints; old < cell->footprints + cell->count; old++) {
        if (!(old->bytes & bytes)) continue;
        if (old->time <= context->clock[old->context]) {
            if (!(old->bytes & ~bytes) && access->is_write >= old->is_write &&
                (access->is_write || old->context == access->context))
                place = old;
        } else if (old->is_write || access->is_write) {
            report(probe, zone, access, old);
        }
    }
    if (!place && cell->count < WK_FOOTPRINTS) place = &cell->footprints[cell->count++];
    if (!place) place = &cell->footprints[cell->oldest++ % WK_FOOTPRINTS];
    *place = (wk_footprint){context->clock[context->index],
                            access->site,
                            context->who,
                            access->context,
                            bytes,
                            access->is_write};
}

void wk_races_check(wk_probe *probe, const wk_zone *zone, const wk_access *access) {
    const uintptr_t end =
        access->address + MIN(access->size, zone->start + zone->size - access->address);
    for (uintptr_t at = access->address; at < end;) {
        const size_t skipped = at % WK_CELL_BYTES;
        const size_t count = MIN(WK_CELL_BYTES - skipped, end - at);
        step_on(probe, zone, access, wk_cell_at(zone, at),
                (uint8_t)(((1U << count) - 1) << skipped));
        at += count;
    }
}

static bool overlaps(const wk_access *access, const uint8_t *start, size_t size) {
    return start && access->address < (uintptr_t)start + size &&
           (uintptr_t)start < access->address + access->size;
}

static void report_dma(wk_probe *probe, const wk_zone *zone, const wk_access *access,
                       const wk_dma *dma, bool is_target) {
    const wk_run *run = probe->run;
    const uint32_t begun_at = wk_order_meeting(probe, &dma->engine)->writer_site;
    if (!is_news(probe, access->site, begun_at)) return;
    g_autoptr(GString) text = begin_report(probe, zone, access);
    g_string_append_printf(text, ", which the DMA %s has yet to %s for the transfer begun at %s",
                           wk_name(run->scenario, dma->line.tag), is_target ? "write" : "read",
                           line_of(probe, begun_at));
    wk_put(text, ". A buffer is the DMA's until its transfer is over: wait for that, or use a "
                 "second buffer.");
    send_report(probe, dma->line.tag, text);
}

// The bytes that a DMA has yet to move are its own.
void wk_races_check_dmas(wk_probe *probe, const wk_zone *zone, const wk_access *access) {
    for (guint i = 0; i < probe->dmas->len; i++) {
        const wk_dma *dma = probe->dmas->pdata[i];
        if (!dma->left) continue;
        const bool is_target = overlaps(access, dma->to, dma->left);
        if (is_target || (access->is_write && overlaps(access, dma->from, dma->left)))
            report_dma(probe, zone, access, dma, is_target);
    }
}

// A volatile word is read and written whole, but `count++` is one of each.
void wk_races_check_update(wk_probe *probe, const wk_zone *zone, const wk_access *access,
                           const wk_meeting *word) {
    const wk_context *context = &probe->contexts[access->context];
    const bool has_changed = memcmp(&context->volatile_read.value, word->object, access->size) != 0;
    if (!has_changed || !word->writer || word->writer == context->who) return;
    if (strcmp(line_of(probe, context->volatile_read.site), line_of(probe, access->site)) != 0 ||
        !is_news(probe, access->site, word->writer_site)) {
        return;
    }
    g_autoptr(GString) text = begin_report(probe, zone, access);
    g_string_append_printf(
        text,
        ", but since that line read it, %s had written it at %s, and that write is lost. Being "
        "volatile does not make a read and a write one step: use a critical section, or an atomic.",
        wk_name(probe->run->scenario, word->writer), line_of(probe, word->writer_site));
    send_report(probe, word->writer, text);
}
