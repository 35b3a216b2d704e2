// Random periodic task sets, one task a tier, against exact response-time analysis.
#include <inttypes.h>

#include "tests/systems/play.h"

constexpr int MOST_TASKS = WK_TIER_COUNT + 1;
constexpr int SETS = 400;

typedef struct {
    uint64_t period, work;
} periodic;

static uint64_t ceiling(uint64_t a, uint64_t b) {
    return (a + b - 1) / b;
}

// When `jobs` jobs of task `last` are done, if all tasks are first released together: the least t
// at which those jobs and all the more urgent work released before t add up to t.
static uint64_t finishing_time(const periodic *set, int last, uint64_t jobs) {
    for (uint64_t t = 1;;) {
        uint64_t demand = jobs * set[last].work;
        for (int i = 0; i < last; i++) demand += ceiling(t, set[i].period) * set[i].work;
        if (demand == t) return t;
        t = demand;
    }
}

// A job may outlast its period, so the worst can be any job of the first busy period, whose end is
// given too (Lehoczky's extension of Joseph and Pandya's analysis).
static uint64_t worst_response(const periodic *set, int task, uint64_t *busy_until) {
    uint64_t worst = 0;
    for (uint64_t jobs = 1;; jobs++) {
        *busy_until = finishing_time(set, task, jobs);
        worst = MAX(worst, *busy_until - (jobs - 1) * set[task].period);
        if (*busy_until <= jobs * set[task].period) return worst;
    }
}

// Small numbers make many jobs end exactly at another's release, and large ones almost none.
static int draw_set(GRand *random, periodic *set) {
    const int longest = g_rand_boolean(random) ? 24 : 5000;
    const int wanted = g_rand_int_range(random, 2, MOST_TASKS + 1);
    double load = 0;
    int count = 0;
    for (int tries = 0; count < wanted && tries < 200; tries++) {
        const int period = g_rand_int_range(random, MAX(2, longest / 20), longest + 1);
        const int work = g_rand_int_range(random, 1, 2 + 2 * period / (wanted + 1));
        if (load + (double)work / period > 0.97) continue;
        load += (double)work / period;
        set[count++] = (periodic){(uint64_t)period, (uint64_t)work};
    }
    return count;
}

// The least urgent runs in thread mode. They are listed backwards, so that file order is no help.
static char *describe(const periodic *set, int count, uint64_t duration) {
    GString *json = g_string_new(nullptr);
    g_string_printf(json, "{'duration':'%" PRIu64 "ns','executors':[{'name':'X%d'}", duration,
                    count - 1);
    for (int i = 0; i < count - 1; i++) {
        g_string_append_printf(json, ",{'name':'X%d','tier':'P%d'}", i, i);
    }
    g_string_append(json, "],'tasks':[");
    for (int i = count; i-- > 0;) {
        g_string_append_printf(json,
                               "{'name':'t%d','executor':'X%d','do':[{'every':'%" PRIu64
                               "ns','from':'1ns','do':[{'work':'%" PRIu64 "ns'}]}]}%s",
                               i, i, set[i].period, set[i].work, i ? "," : "]}");
    }
    return g_string_free(json, false);
}

START_TEST(each_worst_response_equals_the_analysis) {
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int trial = 0; trial < SETS; trial++) {
        periodic set[MOST_TASKS];
        uint64_t worst[MOST_TASKS];
        uint64_t busy_until = 0;
        const int count = draw_set(random, set);
        for (int i = 0; i < count; i++) worst[i] = worst_response(set, i, &busy_until);

        // Well past the first busy period, to see that no later job does worse.
        g_autofree char *json = describe(set, count, 1 + 4 * busy_until);
        g_autoptr(wk_play) play = wk_play_new(json, 0);
        wk_play_to_end(play);
        for (int i = 0; i < count; i++) {
            g_autofree char *name = g_strdup_printf("t%d", i);
            const int64_t seen = wk_play_figure(play, WK_FIGURE_TASK_MAX_RESPONSE, name);
            ck_assert_msg(seen == (int64_t)worst[i], "%s: %" PRId64 ", not %" PRIu64 ", in %.1500s",
                          name, seen, worst[i], json);
        }
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, each_worst_response_equals_the_analysis);
}
