#include "tests/supervisor/random/generate.h"

constexpr int MAX_ROWS = 9;
constexpr int MAX_MEMBERS = 3;
constexpr int RESOURCES = 3;
constexpr int EXECUTORS = 5;

typedef struct {
    GRand *luck;
    GString *text;
    int row_count;
    int members[MAX_ROWS]; // 0 for a single node
    int bound_percent;
    guint world_requests;
} writer;

// Written with ' for ", and a comma after every item; `tidy` makes JSON of that.
#define PUT(w, ...) g_string_append_printf((w)->text, __VA_ARGS__)
#define ONE_OF(w, ...) one_of(w, (const char *const[]){__VA_ARGS__, nullptr})

static char *tidy(GString *text) {
    g_string_replace(text, ",]", "]", 0);
    g_string_replace(text, ",}", "}", 0);
    return g_strdelimit(g_string_free(text, FALSE), "'", '"');
}

static int below(const writer *w, int limit) {
    return g_rand_int_range(w->luck, 0, limit);
}

static bool chance(const writer *w, int percent) {
    return below(w, 100) < percent;
}

static const char *one_of(const writer *w, const char *const *words) {
    return words[below(w, (int)g_strv_length((char **)words))];
}

// From few values, so that ties are common.
static void put_time(const writer *w, const char *key) {
    PUT(w, "'%s':'%s',", key, ONE_OF(w, "1ms", "5ms", "10ms", "10ms", "20ms", "50ms"));
}

static void put_timed_step(const writer *w, const char *verb) {
    PUT(w, "{");
    put_time(w, verb);
    PUT(w, "},");
}

static void put_target(const writer *w, const char *verb, bool takes_pools) {
    const int row = below(w, w->row_count);
    PUT(w, "'%s':'N%d", verb, row);
    if (w->members[row] && (!takes_pools || chance(w, 50)))
        PUT(w, "#%d", below(w, w->members[row]));
    PUT(w, "',");
}

static void put_request(const writer *w) {
    if (chance(w, 30)) {
        PUT(w, "'%s',",
            ONE_OF(w, "start", "start", "respawn_terminate", "resume_pausable", "teardown",
                   "teardown_continue"));
        return;
    }
    PUT(w, "{");
    if (chance(w, 50)) {
        put_target(w, ONE_OF(w, "start_node", "start_node", "stop_node", "resume_node"), false);
    } else {
        put_target(w, ONE_OF(w, "activate", "activate", "deactivate", "restart", "restart"), true);
    }
    PUT(w, "},");
}

static void put_disturbance(const writer *w) {
    PUT(w, "{");
    if (chance(w, 15)) {
        PUT(w, "'provide':'R%d',", below(w, RESOURCES));
    } else if (chance(w, 4)) {
        put_target(w, "detach", false);
    } else if (chance(w, 6)) {
        put_target(w, "hog", false);
        put_time(w, "for");
    } else {
        put_target(w,
                   ONE_OF(w, "stall", "wedge", "crash", "heal", "heal", "ready", "ready", "unready",
                          "unready", "busy", "busy", "idle", "beat"),
                   false);
    }
    PUT(w, "},");
}

static void put_body(const writer *w, int provided, bool may_end) {
    PUT(w, "'do':[");
    if (chance(w, 30)) put_timed_step(w, "sleep");
    if (chance(w, 15)) put_timed_step(w, "work");
    if (provided >= 0) PUT(w, "{'provide':'R%d'},", provided);
    if (chance(w, 90)) PUT(w, "'ready',");
    PUT(w, "{'times':%d,'loop':['beat',", below(w, 4));
    PUT(w, "%s,",
        ONE_OF(w, "{'send':'mail','value':[1,1000000]}", "{'recv':'mail'}", "'busy'", "'yield'"));
    put_timed_step(w, "sleep");
    PUT(w, "'idle']},%s],", may_end && chance(w, 12) ? "" : "'park'");
}

static void put_cleanup(const writer *w) {
    PUT(w, "'cleanup':[");
    if (chance(w, 10)) PUT(w, "{'send':'mail','value':[1,1000000]},");
    if (chance(w, 40)) put_timed_step(w, ONE_OF(w, "sleep", "sleep", "work"));
    PUT(w, "],");
}

static void put_deps(const writer *w, int row) {
    PUT(w, "'deps':[");
    for (int dep = row + 1; dep < w->row_count; dep++) {
        if (!chance(w, 35)) continue;
        const bool bound = chance(w, w->bound_percent);
        PUT(w, "'N%d%s',", dep, bound ? " ready bound" : ONE_OF(w, "", "", " ready"));
    }
    PUT(w, "],");
}

// The budget is what brings a node that restarts itself to rest.
static void put_reactions(const writer *w, int row) {
    PUT(w, "'restart_budget':{'max':%d,'within':'1h'},", 1 + below(w, 3));
    PUT(w, "'on_exit':[{'restart':'N%d'}],", row);
    if (chance(w, 50)) return;
    put_time(w, "beat_timeout");
    PUT(w, "'beat_window':%d,'on_stale':[{'restart':'N%d'}],", 1 + below(w, 2), row);
}

static void put_row(const writer *w, int row) {
    const int members = w->members[row];
    PUT(w, "\n{'name':'N%d','executor':'E%d',", row, below(w, EXECUTORS));
    if (members) {
        PUT(w, "'min':%d,'max':%d,", below(w, members + 1), members);
        put_time(w, "cooldown");
    } else {
        PUT(w, "'mode':'%s',",
            ONE_OF(w, "terminate", "terminate", "terminate", "pause", "pause", "on_demand"));
    }
    const int provided = chance(w, 10) ? below(w, RESOURCES) : -1;
    if (provided >= 0) PUT(w, "'provides':['R%d'],", provided);
    PUT(w, "'resources':[");
    for (int i = 0; i < RESOURCES; i++) {
        if (i != provided && chance(w, 10)) PUT(w, "'R%d',", i);
    }
    PUT(w, "],'disabled':%s,", chance(w, 4) ? "true" : "false");
    put_deps(w, row);
    put_time(w, "slot_timeout");
    put_time(w, "ack_timeout");
    if (chance(w, 30)) put_reactions(w, row);
    put_body(w, provided, !members); // a pool would start such a member again for ever
    put_cleanup(w);
    PUT(w, "},");
}

static void put_rows(const writer *w, const char *key, bool pools) {
    PUT(w, "\n'%s':[", key);
    for (int row = 0; row < w->row_count; row++) {
        if ((w->members[row] > 0) == pools) put_row(w, row);
    }
    PUT(w, "],");
}

static void put_machine(const writer *w) {
    if (chance(w, 30)) PUT(w, "'machine':{'poll_cost':'100us','irq_cost':'10us'},");
    PUT(w,
        "\n'executors':[{'name':'E0'},{'name':'E1','tier':'P5'},{'name':'E2','tier':'P2'},"
        "{'name':'E3','core':1},{'name':'E4','core':1,'tier':'P3','boot':'%s'}],",
        ONE_OF(w, "0ms", "0ms", "0ms", "5ms", "100ms", "never"));
    PUT(w, "'supervisor':{'executor':'E%d'},", below(w, EXECUTORS - 1));
    PUT(w, "\n'objects':[{'name':'mail','kind':'channel','capacity':2,'full':'%s'},",
        ONE_OF(w, "wait", "drop", "drop_oldest"));
    for (int i = 0; i < RESOURCES; i++) {
        PUT(w, "{'name':'R%d','kind':'resource','use':'%s'},", i,
            ONE_OF(w, "lend", "lend", "consume", "shared"));
    }
    PUT(w, "],");
}

static void put_askers(const writer *w) {
    PUT(w, "\n'irqs':[{'name':'IRQ','every':['1ms','80ms'],'times':%d,'do':[", below(w, 4));
    put_request(w);
    PUT(w, "]}],\n'tasks':[{'name':'TASK','executor':'E%d','do':[", below(w, EXECUTORS - 1));
    for (int left = below(w, 8); left > 0; left--) {
        if (chance(w, 40)) put_timed_step(w, "sleep");
        put_request(w);
    }
    PUT(w, "]}],");
}

static void put_events(writer *w) {
    PUT(w, "\n'events':[");
    for (int left = 5 + below(w, 30); left > 0; left--) {
        PUT(w, "\n{'at':'%dms','do':[", 5 * below(w, 200));
        do {
            const bool asks = chance(w, 40);
            (asks ? put_request : put_disturbance)(w);
            w->world_requests += asks;
        } while (chance(w, 40));
        PUT(w, "]},");
    }
    PUT(w, "],");
}

char *wk_generate_system(guint32 seed, guint *world_requests) {
    g_autoptr(GRand) luck = g_rand_new_with_seed(seed);
    writer w = {.luck = luck, .text = g_string_new(nullptr)};
    w.row_count = 1 + below(&w, MAX_ROWS);
    w.bound_percent = 25 * below(&w, 4);
    for (int row = 0; row < w.row_count; row++) {
        w.members[row] = chance(&w, 20) ? 1 + below(&w, MAX_MEMBERS) : 0;
    }
    PUT(&w, "{'duration':'10min','seed':%u,", seed);
    put_machine(&w);
    put_rows(&w, "nodes", false);
    put_rows(&w, "pools", true);
    put_askers(&w);
    put_events(&w);
    PUT(&w, "}\n");
    *world_requests = w.world_requests;
    return tidy(w.text);
}
