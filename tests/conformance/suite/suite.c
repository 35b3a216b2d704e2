// Runs each trial in turn, and prints a line for it.
#include "tests/conformance/conformance.h"

const wk_test_machine *wk_machine_under_test;
struct wk_lines wk_lines;

static char story[64];
static size_t story_length;

void wk_note(char letter) {
    const wk_key key = wk_critical_enter();
    if (story_length < sizeof story - 1) story[story_length++] = letter;
    story[story_length] = '\0';
    wk_critical_exit(key);
}

void wk_check(bool holds) {
    if (!holds) wk_note('!');
}

struct note_later {
    wk_frame frame;
    wk_time due;
    char letter;
};

static WK_ASYNC(note_later, self) {
    if (self->due) WK_AWAIT(wk_sleep_until(self->due));
    wk_check(wk_now() >= self->due);
    wk_note(self->letter);
}
WK_END

void wk_note_on(wk_chip_executor *executor, char letter, wk_time due) {
    static WK_TASK(note_later) notes[26];
    size_t i = 0;
    while (i < WK_COUNT_OF(notes) && wk_task_is_alive(&notes[i].task)) i++;
    wk_check(i < WK_COUNT_OF(notes) &&
             WK_SPAWN(&executor->executor, &notes[i], note_later, .due = due, .letter = letter));
}

static bool story_is(const char *wanted) {
    size_t same = 0;
    while (story[same] && story[same] == wanted[same]) same++;
    return story[same] == wanted[same];
}

static bool judge(const wk_trial *trial) {
    const bool passed = story_is(trial->story);
    const char *const good[] = {"ok - ", trial->name, "\n", NULL};
    const char *const bad[] = {"not ok - ", trial->name,  ": ", story,
                               " for ",     trial->story, "\n", NULL};
    for (const char *const *part = passed ? good : bad; *part; part++) {
        wk_machine_under_test->print(*part);
    }
    story[story_length = 0] = '\0';
    return passed;
}

struct direct {
    wk_frame frame;
    struct trial child;
    const wk_trial *trial;
    size_t group;
    bool failed;
};

static WK_ASYNC(direct, self) {
    static const wk_trial *const groups[] = {wk_preemption_trials, wk_timer_trials,
                                             wk_supervisor_trials, wk_two_core_trials};
    for (; self->group < WK_COUNT_OF(groups); self->group++) {
        self->trial = groups[self->group];
        if (self->trial == wk_two_core_trials && wk_machine_under_test->core_count == 1) continue;
        for (; self->trial->name; self->trial++) {
            self->child = (struct trial){.began = wk_now()};
            WK_AWAIT(wk_poll_call(WK_HERE, &self->child.frame, self->trial->run));
            self->failed |= !judge(self->trial);
        }
    }
    wk_capture_end();
    wk_machine_under_test->finish(!self->failed);
}
WK_END

static void note_urgent(wk_line *line) {
    (void)line;
    wk_note('u');
}

void wk_conformance_boot(void) {
    static WK_TASK(direct) director;
    wk_add_executor(&wk_lines.main, "main", 0, WK_TIER_THREAD);
    wk_add_executor(&wk_lines.low, "LOW", 0, 9);
    wk_add_executor(&wk_lines.peer, "PEER", 0, 9);
    wk_add_executor(&wk_lines.high, "HIGH", 0, 4);
    wk_add_handler(&wk_lines.urgent, "urgent", 0, 0, note_urgent);
    if (wk_machine_under_test->core_count > 1) {
        wk_add_executor(&wk_lines.far_main, "FAR", 1, WK_TIER_THREAD);
        wk_add_executor(&wk_lines.far_high, "FAR_HIGH", 1, 4);
    }
    wk_capture_name(&director.task, "director");
    WK_SPAWN(&wk_lines.main.executor, &director, direct);
}
