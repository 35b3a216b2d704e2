// What scripts say of themselves in their `log` steps, such as "work 7 20": claim 7 is 20 us of
// work.
#include <string.h>

#include "tests/rules/check/checker.h"

constexpr int NS_PER_US = 1000;

static claim *claim_of(checker *c, wk_id who, uint64_t number) {
    void *const key = GUINT_TO_POINTER(number * MAX_IDS + who);
    claim *it = g_hash_table_lookup(c->claims, key);
    if (!it) g_hash_table_insert(c->claims, key, it = g_new0(claim, 1));
    return it;
}

wk_time wk_task_deadline(checker *c, wk_id task) {
    const list *tickers = &c->actors[task].tickers;
    wk_time first = WK_NEVER;
    for (uint32_t i = 0; i < tickers->length; i++) {
        const claim *ticker = claim_of(c, task, tickers->at[i].who);
        first = MIN(first, ticker->tick + ticker->deadline);
    }
    return first;
}

static wk_time first_on_grid(wk_time tick, wk_time period, wk_time earliest) {
    while (tick < earliest) tick += period;
    return tick;
}

// `words` is the policy for missed ticks, and then perhaps "from" or "deadline" and a time.
static void start_ticker(checker *c, wk_id who, uint64_t number, char *words) {
    claim *const it = claim_of(c, who, number);
    it->missed = (wk_missed)g_ascii_strtoull(words, &words, 10);
    const wk_time option =
        *words ? g_ascii_strtoull(strrchr(words, ' '), nullptr, 10) * NS_PER_US : 0;
    it->has_origin = g_str_has_prefix(words, " from");
    it->from = it->has_origin ? option : 0;
    it->deadline = option;
    if (g_str_has_prefix(words, " deadline")) push(&c->actors[who].tickers, (wk_id)number, 0);
}

static void on_tick(checker *c, claim *it) {
    require(c, TICKS_KEEP_TIME, c->now >= it->tick);
    it->from = it->tick + it->length;
    if (it->from > c->now || it->missed == WK_MISSED_BURST) return;
    it->from = it->missed == WK_MISSED_DELAY ? c->now + it->length
                                             : first_on_grid(it->from, it->length, c->now + 1);
}

static bool is_word(const char *text, const char *word) {
    return g_str_has_prefix(text, word) && text[strlen(word)] == ' ';
}

static void on_claim(checker *c, wk_id id, const char *text, char *words) {
    actor_state *const who = &c->actors[id];
    const uint64_t number = g_ascii_strtoull(words, &words, 10);
    claim *const it = claim_of(c, id, number);
    if (*words) {
        *it = (claim){.from = is_word(text, "work") ? who->ran : c->now, .poll = who->polls};
        it->length = g_ascii_strtoull(words, &words, 10) * NS_PER_US;
    }
    if (is_word(text, "worked")) {
        require(c, WORK_IS_EXACT, who->ran - it->from == it->length);
    } else if (is_word(text, "sleep")) {
        who->sleeping = it;
    } else if (is_word(text, "waited")) {
        require(c, NEVER_SHORT, c->now >= it->from + it->length && who->polls != it->poll);
    } else if (is_word(text, "every")) {
        start_ticker(c, id, number, words);
        who->starting = it;
    } else if (is_word(text, "tick")) {
        require(c, NEVER_SHORT, who->polls != it->poll);
        on_tick(c, it);
    } else if (is_word(text, "tock")) {
        who->ticking = it;
    } else if (is_word(text, "no_more")) {
        take_out(&who->tickers, find(&who->tickers, (wk_id)number));
        who->ticking = nullptr;
    }
}

// A claim is followed at once by its timer, unless an interrupt comes between.
static void on_timer(checker *c, actor_state *who, wk_time due) {
    const claim *sleep = g_steal_pointer(&who->sleeping);
    claim *const fresh = g_steal_pointer(&who->starting);
    claim *const ticker = fresh ? fresh : g_steal_pointer(&who->ticking);
    if (sleep) require(c, NEVER_SHORT, due == c->now + sleep->length);
    if (!ticker) return;
    if (fresh && fresh->has_origin) fresh->from = first_on_grid(fresh->from, fresh->length, c->now);
    if (fresh && !fresh->has_origin) fresh->from = c->now + fresh->length;
    require(c, TICKS_KEEP_TIME, due == ticker->from);
    ticker->tick = due;
    ticker->poll = who->polls;
}

void wk_claims_follow(checker *c, const wk_event *event) {
    actor_state *const who = &c->actors[event->who];
    if (event->kind == WK_EVENT_TIMER_ARMED) on_timer(c, who, (wk_time)event->value);
    if (event->kind == WK_EVENT_JOB && who->ticking) {
        require(c, TICKS_KEEP_TIME, (wk_time)event->value == c->now - who->ticking->tick);
    }
    if (event->kind != WK_EVENT_LOG) return;
    const char *text = wk_name(c->scenario, event->object);
    char *const words = strchr(text, ' ');
    if (words) on_claim(c, event->who, text, words);
    if (g_str_equal(text, "outside")) require(c, WORLD_GOES_FIRST, c->cores_acted_at != c->now);
}
