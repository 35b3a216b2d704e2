// Which line runs when. A capital letter ends what its small one began.
#include "tests/conformance/conformance.h"

struct on_high {
    wk_frame frame;
};

static WK_ASYNC(on_high, self) {
    wk_note('h');
    wk_line_raise(&wk_lines.urgent);
    wk_note_on(&wk_lines.peer, 'p', 0);
    wk_note('H');
}
WK_END

struct on_low {
    wk_frame frame;
};

static WK_ASYNC(on_low, self) {
    static WK_TASK(on_high) task;
    wk_note('l');
    WK_SPAWN(&wk_lines.high.executor, &task, on_high);
    wk_note('L');
}
WK_END

static WK_ASYNC_ON(nest, trial, self) {
    static WK_TASK(on_low) task;
    wk_note('m');
    WK_SPAWN(&wk_lines.low.executor, &task, on_low);
    wk_note('M');
}
WK_END

static WK_ASYNC_ON(hold_back, trial, self) {
    const wk_key outer = wk_critical_enter();
    const wk_key inner = wk_critical_enter();
    wk_note_on(&wk_lines.peer, 'p', 0);
    wk_note_on(&wk_lines.low, 'l', 0);
    wk_note_on(&wk_lines.high, 'h', 0);
    wk_line_raise(&wk_lines.urgent);
    wk_line_raise(&wk_lines.urgent);
    wk_critical_exit(inner);
    wk_note('c');
    wk_critical_exit(outer);
    wk_note('M');
}
WK_END

static WK_ASYNC_ON(preempt_work, trial, self) {
    wk_note_on(&wk_lines.high, 'h', wk_after(wk_ms(1)));
    wk_note('w');
    wk_work(wk_ms(2));
    wk_note('W');
}
WK_END

static WK_ASYNC_ON(take_turns, trial, self) {
    wk_note_on(&wk_lines.main, 'a', 0);
    wk_note_on(&wk_lines.main, 'b', 0);
    wk_note('m');
    WK_AWAIT(wk_yield());
    wk_note('M');
}
WK_END

const wk_trial wk_preemption_trials[] = {
    {"only a more urgent tier preempts", nest, "mlhuHLpM"},
    {"a critical section holds back every line, each once", hold_back, "cuhlpM"},
    {"a timer preempts work", preempt_work, "whW"},
    {"one executor's tasks take turns", take_turns, "mabM"},
    {0},
};
