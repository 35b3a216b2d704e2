// Every file under scenarios/ does what its text says, both as it is and after the edit that it
// invites the reader to try. experiments.json holds those edits, and what each must then show.
#include <cJSON.h>
#include <glib/gstdio.h>
#include <string.h>

#include "sim/check/check.h"
#include "sim/judge/pattern.h"
#include "sim/judge/report/summary.h"
#include "sim/places.h"
#include "sim/run/run.h"
#include "tests/support/suite.h"

#define SCENARIOS SOURCE_ROOT "/scenarios"

constexpr int SEEDS = 10;

static GPtrArray *files; // relative to SCENARIOS
static cJSON *experiments;

static void find_files(const char *folder) {
    g_autofree char *path = g_build_filename(SCENARIOS, folder, nullptr);
    g_autoptr(GDir) entries = g_dir_open(path, 0, nullptr);
    for (const char *name = nullptr; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *file = g_build_filename(folder, name, nullptr);
        if (g_str_has_suffix(name, ".json"))
            g_ptr_array_add(files, g_steal_pointer(&file));
        else
            find_files(file);
    }
}

static GString *read_text(const char *folder, const char *file) {
    g_autofree char *path = g_build_filename(folder, file, nullptr);
    g_autofree char *text = nullptr;
    g_autoptr(GError) error = nullptr;
    if (!g_file_get_contents(path, &text, nullptr, &error)) g_error("%s", error->message);
    return g_string_new(text);
}

static wk_firmware *firmware; // of the file that was loaded last, or null

// The C must compile with no warning.
static wk_scenario *load_with(const char *path, const char *c_file) {
    g_autoptr(GString) errors = g_string_new(nullptr);
    const wk_firmware_options options = {.sources = (const char *[]){c_file, nullptr}};
    wk_firmware_free(firmware);
    firmware = c_file ? wk_firmware_new(&options, errors) : nullptr;
    wk_scenario *scenario = wk_firmware_load_scenario(firmware, path, errors);
    ck_assert_msg(scenario && !errors->len, "%.2000s", errors->str);
    return scenario;
}

static wk_scenario *load(const char *file) {
    g_autofree char *path = g_build_filename(SCENARIOS, file, nullptr);
    g_autofree char *c_file = wk_shipped_source(path);
    return load_with(path, c_file);
}

static void assert_passes(const char *file, const wk_scenario *scenario, uint64_t seed,
                          wk_sink sink) {
    ck_assert_msg(scenario->expectation_count > 0, "%s expects nothing", file);
    g_autoptr(GString) failures = g_string_new(nullptr);
    wk_firmware *fresh = firmware ? wk_firmware_copy(firmware, scenario, file, failures) : nullptr;
    const wk_run_options options = {
        .firmware = fresh, .duration = scenario->duration, .seed = seed, .sink = sink};
    wk_run *run = wk_run_new(scenario, &options);
    wk_run_advance(run, WK_NEVER);

    wk_summary_append_failures(wk_run_judge(run), &(wk_summary_options){}, failures);
    ck_assert_msg(wk_judge_ok(wk_run_judge(run)), "%s, seed %" G_GUINT64_FORMAT ":\n%.2000s", file,
                  seed, failures->str);
    wk_run_free(run);
    wk_firmware_free(fresh);
}

START_TEST(passes_whatever_the_seed) {
    const char *file = files->pdata[_i];
    wk_scenario *scenario = load(file);
    for (uint64_t i = 0; i < SEEDS; i++)
        assert_passes(file, scenario, scenario->seed + i, (wk_sink){});
    wk_scenario_free(scenario);
}
END_TEST

START_TEST(gets_no_warning) {
    const char *file = files->pdata[_i];
    wk_scenario *scenario = load(file);
    g_autoptr(GString) warnings = g_string_new(nullptr);
    ck_assert_msg(wk_check_scenario(scenario, file, warnings) == 0, "%.2000s", warnings->str);
    wk_scenario_free(scenario);
}
END_TEST

typedef struct {
    const char *file;
    const wk_scenario *scenario;
    uint32_t shown;
} caption_reader;

// The lab shows each caption at its first match, so none may match ahead of its turn.
static void read_captions(void *context, const wk_event *event) {
    caption_reader *reader = context;
    const wk_scenario *scenario = reader->scenario;
    for (uint32_t i = reader->shown; i < scenario->caption_count; i++) {
        if (!wk_pattern_matches(scenario, &scenario->captions[i].pattern, event)) continue;
        ck_assert_msg(i == reader->shown, "%s: captions[%u] is shown before captions[%u]",
                      reader->file, i, reader->shown);
        reader->shown++;
    }
}

START_TEST(shows_every_caption_in_order) {
    const char *file = files->pdata[_i];
    wk_scenario *scenario = load(file);
    caption_reader reader = {.file = file, .scenario = scenario};
    assert_passes(file, scenario, scenario->seed, (wk_sink){read_captions, &reader});
    ck_assert_msg(reader.shown == scenario->caption_count, "%s: captions[%u] matches no event",
                  file, reader.shown);
    wk_scenario_free(scenario);
}
END_TEST

static const char *text_of(const cJSON *object, const char *key) {
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItem(object, key));
    ck_assert_msg(text, "an experiment lacks \"%s\"", key);
    return text;
}

static bool has_experiment(const char *file) {
    const cJSON *experiment = nullptr;
    cJSON_ArrayForEach(experiment, experiments) {
        if (g_str_equal(text_of(experiment, "file"), file)) return true;
    }
    return false;
}

START_TEST(introduces_itself) {
    const char *file = files->pdata[_i];
    wk_scenario *scenario = load(file);
    ck_assert_msg(*scenario->title && *scenario->about, "%s needs a title and an about", file);

    const bool invites_edit = strstr(scenario->about, " and save.") != nullptr;
    ck_assert_msg(!invites_edit || has_experiment(file), "%s is not in experiments.json", file);
    if (g_str_has_prefix(file, "lessons/"))
        ck_assert_msg(invites_edit && scenario->caption_count > 0,
                      "%s needs captions, and an edit to try and save", file);
    wk_scenario_free(scenario);
}
END_TEST

static GString *read_edited(const char *file, const cJSON *edits) {
    GString *text = read_text("/", file);
    const cJSON *edit = nullptr;
    cJSON_ArrayForEach(edit, edits) {
        const char *old = text_of(edit, "change");
        ck_assert_msg(g_string_replace(text, old, text_of(edit, "to"), 0) == 1,
                      "%s must hold this exactly once: %s", file, old);
    }
    return text;
}

static char *write_temporary(const char *pattern, const char *text) {
    char *path = nullptr;
    ck_assert(g_close(g_file_open_tmp(pattern, &path, nullptr), nullptr));
    ck_assert(g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, nullptr));
    return path;
}

// The experiment's files after its edits, with its expectations in place of the file's own.
static wk_scenario *load_edited(const cJSON *experiment) {
    g_autofree char *file = g_build_filename(SCENARIOS, text_of(experiment, "file"), nullptr);
    g_autofree char *c_file = wk_shipped_source(file);
    g_autoptr(GString) text = read_edited(file, cJSON_GetObjectItem(experiment, "edits"));
    g_autoptr(GString) c_text =
        c_file ? read_edited(c_file, cJSON_GetObjectItem(experiment, "c_edits")) : nullptr;

    cJSON *json = cJSON_Parse(text->str);
    cJSON *expect = cJSON_Duplicate(cJSON_GetObjectItem(experiment, "expect"), true);
    ck_assert_msg(cJSON_ReplaceItemInObject(json, "expect", expect), "%s: bad experiment", file);
    char *edited = cJSON_PrintUnformatted(json);
    g_autofree char *path = write_temporary("lesson-XXXXXX.json", edited);
    g_autofree char *c_path = c_text ? write_temporary("lesson-XXXXXX.c", c_text->str) : nullptr;
    wk_scenario *scenario = load_with(path, c_path);
    ck_assert(g_remove(path) == 0 && (!c_path || g_remove(c_path) == 0));
    cJSON_free(edited);
    cJSON_Delete(json);
    return scenario;
}

START_TEST(keeps_its_promise_when_edited) {
    const cJSON *experiment = cJSON_GetArrayItem(experiments, _i);
    wk_scenario *scenario = load_edited(experiment);
    assert_passes(text_of(experiment, "file"), scenario, scenario->seed, (wk_sink){});
    wk_scenario_free(scenario);
}
END_TEST

// A loop over nothing would pass.
START_TEST(there_is_something_to_test) {
    ck_assert_uint_ge(files->len, 20);
    ck_assert_int_gt(cJSON_GetArraySize(experiments), 0);
}
END_TEST

void add_tests(TCase *tests) {
    files = g_ptr_array_new();
    find_files("");
    g_autoptr(GString) text = read_text(SOURCE_ROOT, "tests/scenarios/experiments.json");
    experiments = cJSON_Parse(text->str);

    const int file_count = (int)files->len;
    tcase_add_test(tests, there_is_something_to_test);
    tcase_add_loop_test(tests, passes_whatever_the_seed, 0, file_count);
    tcase_add_loop_test(tests, gets_no_warning, 0, file_count);
    tcase_add_loop_test(tests, shows_every_caption_in_order, 0, file_count);
    tcase_add_loop_test(tests, introduces_itself, 0, file_count);
    tcase_add_loop_test(tests, keeps_its_promise_when_edited, 0, cJSON_GetArraySize(experiments));
}
