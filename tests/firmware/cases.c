// Each NAME.json in cases/ passes with its NAME*.c: in virtual time, twice over, and live.
#include <glob.h>
#include <string.h>

#include "sim/judge/report/summary.h"
#include "sim/run/run.h"
#include "tests/support/suite.h"

static glob_t cases;

static wk_firmware *compile(const char *path, wk_firmware_use use) {
    g_autofree char *pattern =
        g_strdup_printf("%.*s*.c", (int)(strlen(path) - strlen(".json")), path);
    g_autoptr(GString) messages = g_string_new(nullptr);
    glob_t sources;
    ck_assert_int_eq(glob(pattern, 0, nullptr, &sources), 0);
    const wk_firmware_options options = {.sources = (const char *const *)sources.gl_pathv,
                                         .use = use};
    wk_firmware *firmware = wk_firmware_new(&options, messages);
    ck_assert_msg(firmware && !messages->len, "%.2000s", messages->str);
    globfree(&sources);
    return firmware;
}

static void assert_passes(const char *path, const wk_scenario *scenario, wk_firmware *firmware,
                          bool live) {
    const wk_run_options options = {
        .live = live, .patient = live, .firmware = firmware, .duration = scenario->duration};
    wk_run *run = wk_run_new(scenario, &options);
    while (wk_run_advance(run, WK_NEVER)) continue;
    g_autoptr(GString) failures = g_string_new(nullptr);
    wk_summary_append_failures(wk_run_judge(run), &(wk_summary_options){}, failures);
    ck_assert_msg(wk_judge_ok(wk_run_judge(run)), "%s:\n%.2000s", path, failures->str);
    wk_run_free(run);
}

static void check_case(const char *path, bool live) {
    g_autoptr(GString) errors = g_string_new(nullptr);
    wk_firmware *firmware = compile(path, live ? WK_FIRMWARE_LIVE : WK_FIRMWARE_VIRTUAL);
    wk_scenario *scenario = wk_firmware_load_scenario(firmware, path, errors);
    ck_assert_msg(scenario, "%.2000s", errors->str);
    assert_passes(path, scenario, firmware, live);

    wk_firmware *copy = wk_firmware_copy(firmware, scenario, path, errors);
    ck_assert_msg(copy, "%.2000s", errors->str);
    assert_passes(path, scenario, copy, live);
    wk_firmware_free(copy);
    wk_firmware_free(firmware);
    wk_scenario_free(scenario);
}

START_TEST(a_case_passes_in_virtual_time) {
    check_case(cases.gl_pathv[_i], false);
}
END_TEST

// The clock waits for the cores, so that a slow host changes nothing. It would wait for ever for
// one that polls.
START_TEST(a_case_passes_live) {
    if (!strstr(cases.gl_pathv[_i], "/polling.json")) check_case(cases.gl_pathv[_i], true);
}
END_TEST

void add_tests(TCase *tests) {
    if (glob(SOURCE_ROOT "/tests/firmware/cases/*.json", 0, nullptr, &cases) != 0)
        g_error("tests/firmware/cases cannot be read");
    tcase_add_loop_test(tests, a_case_passes_in_virtual_time, 0, (int)cases.gl_pathc);
    tcase_add_loop_test(tests, a_case_passes_live, 0, (int)cases.gl_pathc);
}
