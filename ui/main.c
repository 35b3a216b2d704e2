// `waken lab`: reads its options, and opens a window or writes a screenshot.
#include <stdio.h>

#include "sim/cli/commands/lab_command.h"
#include "sim/cli/output.h"
#include "sim/places.h"
#include "ui/shell/window.h"

constexpr int LEAST_SIDE = 360;
constexpr int MOST_SIDE = 8192;
constexpr int MOST_DENSITY = 4;

typedef struct {
    wk_session_options session;
    wk_time at;
    wk_display_wish display;
} settings;

static bool read_size(const char *text, wk_display_wish *display) {
    g_auto(GStrv) parts =
        g_regex_split_simple("^(\\d{1,5})x(\\d{1,5})(?:@(\\d(?:\\.\\d+)?))?$", text, 0, 0);
    if (g_strv_length(parts) < 3) return false;
    *display = (wk_display_wish){(int)g_ascii_strtoll(parts[1], nullptr, 10),
                                 (int)g_ascii_strtoll(parts[2], nullptr, 10),
                                 (float)g_ascii_strtod(parts[3] ? parts[3] : "", nullptr)};
    return MIN(display->width, display->height) >= LEAST_SIDE &&
           MAX(display->width, display->height) <= MOST_SIDE &&
           (!strchr(text, '@') || (display->density >= 1 && display->density <= MOST_DENSITY));
}

static wk_exit_status read_settings(const wk_arguments *arguments, settings *wanted) {
    const char *const *values = arguments->values;
    const wk_command *command = arguments->command;
    *wanted = (settings){.session = {.live = values[LIVE],
                                     .has_seed = values[SEED],
                                     .event_limit = WK_RECORDING_LIMIT,
                                     .replay = values[REPLAY]}};
    if (wk_options_clash(arguments, REPLAY, LIVE) || wk_options_clash(arguments, REPLAY, SEED) ||
        !wk_option_read_number(arguments, SEED, &wanted->session.seed) ||
        !wk_option_read_time(arguments, AT, &wanted->at)) {
        return WK_EXIT_BAD_INPUT;
    }
    if (values[SIZE] && !read_size(values[SIZE], &wanted->display)) {
        return wk_misuse(
            command, "--size \"%s\" is not like 1920x1080 or 2560x1440@2, with sides from %d to %d",
            values[SIZE], LEAST_SIDE, MOST_SIDE);
    }
    for (int option = REPLAY; option <= SELECT && !wk_first_argument(arguments); option++) {
        if (values[option])
            return wk_misuse(command, "--%s needs a scenario file", command->options[option].name);
    }
    return WK_EXIT_OK;
}

static wk_exit_status report(const GString *errors) {
    (void)fputs(errors->str, stderr);
    return WK_EXIT_BAD_INPUT;
}

static wk_exit_status open_file(wk_lab *lab, const wk_arguments *arguments, wk_time at) {
    const char *const *values = arguments->values;
    const char *const *c_files = (const char *const *)arguments->sources->pdata;
    if (!wk_lab_open_with(lab, wk_first_argument(arguments), c_files)) return report(lab->error);
    if (values[SELECT]) {
        const wk_id id = wk_scenario_find(wk_lab_scenario(lab), values[SELECT], false);
        if (id < WK_ID_FIRST_FREE || lab->rows.of_lane[id] == WK_NO_INDEX) {
            return wk_complain(
                "--select: the scenario has no task, handler, object or span called \"%s\"",
                values[SELECT]);
        }
        wk_lab_do(lab, WK_DO_SELECT, id);
    }
    const wk_time duration = lab->session->document.duration;
    if (values[AT] && at > duration) {
        g_autoptr(GString) end = g_string_new("");
        wk_put_time(end, duration);
        return wk_complain("--at %s is past the end of the run, at %s", values[AT], end->str);
    }
    if (values[AT]) {
        wk_lab_go_to_time(lab, at);
    } else if (values[SCREENSHOT] && !values[KEYS]) {
        wk_lab_go_to_time(lab, duration);
    } else if (!values[KEYS] && !wk_lab_scenario(lab)->caption_count) {
        lab->player.playing = true;
    }
    return WK_EXIT_OK;
}

static void press_keys(wk_lab *lab, const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_auto(GStrv) keys = g_strsplit(valid, " ", -1);
    for (char **key = keys; *key; key++) {
        wk_lab_settle(lab);
        if (**key) wk_lab_press(lab, *key);
    }
}

static bool take_screenshot(wk_lab *lab, wk_screen *screen, wk_display_wish wish,
                            const wk_arguments *arguments) {
    wk_output picture = {.path = arguments->values[SCREENSHOT]};
    const char *replay = arguments->values[REPLAY];
    if (replay) g_ptr_array_add(arguments->also_read, g_strdup(replay));
    if (!wk_outputs_open((wk_output *[]){&picture}, 1, arguments)) return false;
    const int width = wish.width ? wish.width : WK_LEAST_WIDTH;
    const int height = wish.height ? wish.height : WK_LEAST_HEIGHT;
    wk_lab_settle(lab);
    wk_screen_draw(screen, lab, width, height,
                   wk_choose_scale(width, height, fmaxf(wish.density, 1), lab->size_notch),
                   wk_nowhere);
    wk_screen_append_png(screen, picture.pending);
    return wk_output_close(&picture);
}

static wk_exit_status show(wk_lab *lab, const wk_arguments *arguments, wk_display_wish wish) {
    const char *screenshot = arguments->values[SCREENSHOT];
    g_autoptr(GString) errors = g_string_new("");
    wk_screen screen;
    if (!wk_screen_init(&screen, errors)) return report(errors);
    if (arguments->values[KEYS]) press_keys(lab, arguments->values[KEYS]);
    const bool shown = screenshot ? take_screenshot(lab, &screen, wish, arguments)
                                  : wk_window_run(lab, &screen, wish, errors);
    wk_screen_clear(&screen);
    return shown ? WK_EXIT_OK : report(errors);
}

static wk_exit_status run(const wk_arguments *arguments) {
    settings wanted;
    wk_exit_status status = read_settings(arguments, &wanted);
    if (status != WK_EXIT_OK) return status;
    wk_lab *lab = wk_lab_new(wk_place(WK_PLACE_SCENARIOS), &wanted.session);
    if (wk_first_argument(arguments)) {
        status = open_file(lab, arguments, wanted.at);
    } else {
        wk_lab_show_menu(lab);
    }
    if (status == WK_EXIT_OK) status = show(lab, arguments, wanted.display);
    wk_lab_free(lab);
    return status;
}

int main(int argc, char **argv) {
    wk_prepare_process();
    wk_command command = wk_lab_command;
    command.run = run;
    return (int)wk_command_start(&command, argc, argv);
}
