#include "sim/judge/checks/span.h"

#include "sim/judge/pattern.h"

typedef struct {
    GList link; // in wk_span.open; its data is this
    wk_time began;
} open_span;

static void free_queue(gpointer queue) {
    g_queue_free(queue);
}

void wk_span_init(wk_span *span, wk_ledger *ledger, uint32_t index) {
    *span = (wk_span){
        .scenario = ledger->scenario,
        .decl = &ledger->scenario->spans[index],
        .account = &ledger->spans[index],
        .by_value = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, free_queue),
    };
}

void wk_span_clear(wk_span *span) {
    while (span->open.head) g_free(g_queue_pop_head_link(&span->open)->data);
    g_hash_table_unref(span->by_value);
}

static void begin(wk_span *span, const wk_event *event) {
    open_span *opened = g_new(open_span, 1);
    *opened = (open_span){.link.data = opened, .began = event->t};
    g_queue_push_tail_link(&span->open, &opened->link);
    span->account->open++;
    if (span->decl->pair != WK_PAIR_VALUE) return;

    GQueue *alike = g_hash_table_lookup(span->by_value, &event->value);
    if (!alike) {
        alike = g_queue_new();
        g_hash_table_insert(span->by_value, g_memdup2(&event->value, sizeof event->value), alike);
    }
    g_queue_push_tail(alike, opened);
}

// The oldest span that this event can close, or null.
static open_span *take(wk_span *span, const wk_event *event) {
    if (span->decl->pair != WK_PAIR_VALUE) return g_queue_peek_head(&span->open);
    GQueue *alike = g_hash_table_lookup(span->by_value, &event->value);
    if (!alike) return nullptr;
    open_span *oldest = g_queue_pop_head(alike);
    if (alike->length == 0) g_hash_table_remove(span->by_value, &event->value);
    return oldest;
}

static void check_deadline(const wk_span *span, const wk_event *now, wk_time length,
                           GArray *derived) {
    if (length <= span->decl->deadline) return;
    const wk_event miss = {.t = now->t,
                           .kind = WK_EVENT_FINDING,
                           .detail = WK_FINDING_DEADLINE_MISS,
                           .core = now->core,
                           .who = span->decl->id,
                           .value = (int64_t)(length - span->decl->deadline)};
    g_array_append_val(derived, miss);
}

static void finish(wk_span *span, open_span *closing, const wk_event *event, GArray *derived) {
    const wk_time length = event->t - closing->began;
    g_queue_unlink(&span->open, &closing->link);
    g_free(closing);

    wk_span_account *account = span->account;
    account->min_ns = account->closed == 0 ? length : MIN(account->min_ns, length);
    account->max_ns = MAX(account->max_ns, length);
    account->total_ns += length;
    account->closed++;
    account->open--;

    const wk_event closed = {.t = event->t,
                             .kind = WK_EVENT_SPAN,
                             .core = event->core,
                             .who = span->decl->id,
                             .value = (int64_t)length};
    g_array_append_val(derived, closed);
    check_deadline(span, event, length, derived);
}

void wk_span_observe(wk_span *span, const wk_event *event, uint64_t cause, GArray *derived) {
    if (cause != span->last_cause && wk_pattern_matches(span->scenario, &span->decl->to, event)) {
        for (open_span *closing; (closing = take(span, event));) {
            finish(span, closing, event, derived);
            span->last_cause = cause;
            if (span->decl->pair != WK_PAIR_ALL) break;
        }
    }
    if (wk_pattern_matches(span->scenario, &span->decl->from, event)) begin(span, event);
}

void wk_span_find_overdue(const wk_span *span, const wk_event *end, GArray *derived) {
    for (const GList *link = span->open.head; link; link = link->next) {
        const open_span *unfinished = link->data;
        check_deadline(span, end, end->t - unfinished->began, derived);
    }
}
