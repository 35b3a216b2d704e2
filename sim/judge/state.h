// The inside of a judge, for the files of this folder.
#ifndef WK_JUDGE_STATE_H
#define WK_JUDGE_STATE_H

#include "sim/judge/checks/expectation.h"
#include "sim/judge/checks/span.h"

constexpr int WK_SURPRISES_KEPT = 10;

struct wk_judge {
    wk_ledger ledger;
    bool needs_thought[WK_EVENT_KIND_COUNT]; // more than an entry in the ledger
    wk_sink next;
    wk_sieve sieve; // its listeners are the expectations, then the spans
    wk_expectation *expectations;
    wk_span *spans;
    GArray *derived; // of wk_event: the judge's own, still to be passed on
    uint64_t cause;
    uint64_t surprise_count; // faults and findings that no expectation foresees
    wk_event surprises[WK_SURPRISES_KEPT];
    GStringChunk *texts; // theirs
    bool is_varied;
    bool ok;
};

#endif
