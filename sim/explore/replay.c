#include "sim/explore/replay.h"

#include <errno.h>
#include <stdio.h>

#include "sim/explore/explorer.h"
#include "sim/explore/replay_file.h"

struct wk_replay {
    wk_route route;
    wk_navigator navigator;
    const wk_firmware *firmware;
};

static bool complain(GString *messages, const char *which, const char *cause) {
    g_autofree char *valid = g_utf8_make_valid(which, -1);
    wk_put_text(messages, valid);
    g_string_append_printf(messages, ": %s\n", cause);
    return false;
}

static bool read_route(const char *path, const wk_sources *sources, wk_route *route,
                       GString *messages) {
    const bool is_piped = strcmp(path, "-") == 0;
    FILE *const file = is_piped ? stdin : fopen(path, "rbe");
    if (!file) return complain(messages, path, g_strerror(errno));
    g_autofree char *text = g_malloc(WK_MAX_FILE_BYTES + 1);
    const size_t length = fread(text, 1, WK_MAX_FILE_BYTES + 1, file);
    const int error = ferror(file) ? errno : 0;
    if (!is_piped) (void)fclose(file);
    if (error) return complain(messages, path, g_strerror(error));
    if (length > WK_MAX_FILE_BYTES)
        return complain(messages, path, "it is over 16 MiB, which is the limit for a replay");
    return wk_replay_file_parse(is_piped ? "<stdin>" : path, text, length, sources, route,
                                messages);
}

static bool find_route(const char *which, const wk_scenario *scenario, wk_firmware *firmware,
                       wk_route *route, GString *messages) {
    guint64 seed = 0;
    if (!g_ascii_string_to_unsigned(strchr(which, '=') + 1, 10, 0, UINT64_MAX, &seed, nullptr))
        return complain(messages, which, "a seed is a whole number, as in seed=12");
    wk_explorer *const explorer = wk_explorer_new(scenario, firmware);
    wk_explorer_record(explorer, seed);
    *route = wk_route_copy(&explorer->navigator.taken);
    wk_explorer_free(explorer);
    return true;
}

wk_replay *wk_replay_new(const char *which, const wk_sources *sources, GString *messages) {
    wk_route route;
    const bool has_route =
        g_str_has_prefix(which, "seed=")
            ? find_route(which, sources->scenario, sources->firmware, &route, messages)
            : read_route(which, sources, &route, messages);
    if (!has_route) return nullptr;
    wk_replay *const replay = g_new(wk_replay, 1);
    replay->route = route;
    replay->firmware = sources->firmware;
    wk_navigator_init(&replay->navigator, sources->scenario);
    return replay;
}

void wk_replay_free(wk_replay *replay) {
    if (!replay) return;
    wk_navigator_clear(&replay->navigator);
    wk_route_clear(&replay->route);
    g_free(replay);
}

uint64_t wk_replay_seed(const wk_replay *replay) {
    return replay->route.seed;
}

wk_guide *wk_replay_guide(wk_replay *replay) {
    return wk_navigator_follow(&replay->navigator, &replay->route);
}

void wk_replay_append_story(const wk_replay *replay, GString *out) {
    const wk_route *taken = &replay->navigator.taken;
    wk_route_append_story(taken, replay->navigator.scenario, replay->firmware, out);
    if (taken->turns->len >= replay->route.turns->len) return;
    wk_put(out, "This is not the run that was saved: ");
    wk_put_count(out, replay->route.turns->len - taken->turns->len, "choice");
    wk_put(out, " in the replay never came up. The sources or the compiler have changed, or the "
                "run was cut short.\n");
}
