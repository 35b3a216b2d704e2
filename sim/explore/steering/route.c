#include "sim/explore/steering/route.h"

#include "sim/probe/probe.h"
#include "sim/trace/text.h"

constexpr int MOST_TURNS_TOLD = 20;

wk_route wk_route_new(uint64_t seed) {
    return (wk_route){seed, g_array_new(false, false, sizeof(wk_turn))};
}

wk_route wk_route_copy(const wk_route *route) {
    return (wk_route){route->seed, g_array_copy(route->turns)};
}

void wk_route_clear(wk_route *route) {
    g_clear_pointer(&route->turns, g_array_unref);
}

uint32_t wk_route_count_preemptions(const wk_route *route) {
    uint32_t count = 0;
    for (guint i = 0; i < route->turns->len; i++)
        count += wk_route_turn(route, i)->kind == WK_CHOICE_PREEMPT;
    return count;
}

static char *describe_draw(const wk_turn *turn, const char *who) {
    g_autoptr(GString) number = g_string_new(nullptr);
    if (turn->is_time) {
        wk_put_time(number, (wk_time)turn->answer);
    } else {
        g_string_printf(number, "%" G_GINT64_FORMAT, turn->answer);
    }
    return g_strdup_printf("%s draws %s from a range", who, number->str);
}

static char *describe(const wk_turn *turn, const wk_scenario *scenario,
                      const wk_firmware *firmware) {
    const char *who = wk_name(scenario, turn->who);
    if (turn->kind == WK_CHOICE_DRAW) return describe_draw(turn, who);
    if (turn->kind == WK_CHOICE_LATE) return g_strdup_printf("%s comes a moment late", who);
    const char *first = wk_name(scenario, (wk_id)turn->answer);
    if (turn->kind != WK_CHOICE_PREEMPT) return g_strdup_printf("%s wins a tie", first);
    const char *line = wk_site_line(firmware, turn->site);
    if (turn->answer == WK_ID_TIMER)
        return g_strdup_printf("%s is still at %s when the next thing falls due", who, line);
    return g_strdup_printf("%s gets in while %s is at %s", first, who, line);
}

void wk_route_append_story(const wk_route *route, const wk_scenario *scenario,
                           const wk_firmware *firmware, GString *out) {
    const guint count = route->turns->len;
    const uint32_t preemptions = wk_route_count_preemptions(route);
    g_string_append_printf(out, "It is the usual run of seed %" G_GUINT64_FORMAT, route->seed);
    if (count) {
        wk_put(out, ", but for ");
        if (preemptions) wk_put_count(out, preemptions, "preemption");
        if (preemptions && count > preemptions) wk_put(out, " and ");
        if (count > preemptions)
            wk_put_count(out, count - preemptions, preemptions ? "other choice" : "choice");
    }
    wk_put(out, count ? ":\n" : ".\n");
    for (guint i = 0; i < MIN(count, MOST_TURNS_TOLD); i++) {
        g_autofree char *text = describe(wk_route_turn(route, i), scenario, firmware);
        wk_put_clock(out, wk_route_turn(route, i)->now);
        wk_put(out, "  ");
        wk_put_text(out, text);
        wk_put(out, "\n");
    }
    if (count > MOST_TURNS_TOLD)
        g_string_append_printf(out, "    ... and %u more\n", count - MOST_TURNS_TOLD);
}
