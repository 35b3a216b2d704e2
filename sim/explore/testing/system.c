#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

#include "sim/explore/explorer.h"
#include "sim/explore/replay_file.h"
#include "sim/explore/steering/tape.h"
#include "sim/explore/testing/wk_test.h"
#include "sim/explore/worst.h"

struct wk_system {
    wk_firmware *firmware;
    wk_scenario *scenario;
    wk_explorer *explorer;
    wk_tape tape;
    GHashTable *figures; // from a path to a wk_figure_ref
    GString *story;
};

static char *path_of(const wk_scenario *scenario, wk_figure_ref ref) {
    const wk_figure_info *figure = &wk_figures[ref.figure];
    const char *section = wk_section_names[figure->section];
    if (figure->section == WK_SECTION_RUN) return g_strdup(figure->name);
    if (figure->section == WK_SECTION_CORES)
        return g_strdup_printf("%s.%u.%s", section, ref.subject - WK_ID_CORE0, figure->name);
    return g_strjoin(".", section, wk_name(scenario, ref.subject), figure->name, nullptr);
}

static GHashTable *index_figures(const wk_scenario *scenario) {
    GHashTable *const index = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GArray) figures = wk_worst_list_figures(scenario, true);
    for (guint i = 0; i < figures->len; i++) {
        const wk_figure_ref *ref = &g_array_index(figures, wk_figure_ref, i);
        g_hash_table_insert(index, path_of(scenario, *ref), g_memdup2(ref, sizeof *ref));
    }
    return index;
}

static bool load(wk_system *self, const char *path, const char *const *c_files, GString *messages) {
    if (c_files && *c_files) {
        self->firmware = wk_firmware_new(&(wk_firmware_options){.sources = c_files}, messages);
        if (!self->firmware) return false;
    } else if (!path) {
        wk_put(messages, "waken: a system needs a scenario or a C file\n");
        return false;
    }
    self->scenario = wk_firmware_load_scenario(self->firmware, path, messages);
    return self->scenario != nullptr;
}

wk_system *wk_system_new(const char *scenario, const char *const *c_files) {
    g_autofree wk_system *self = g_new0(wk_system, 1);
    g_autoptr(GString) messages = g_string_new(nullptr);
    const bool is_loaded = load(self, scenario, c_files, messages);
    (void)fputs(messages->str, stderr);
    if (!is_loaded) {
        wk_firmware_free(self->firmware);
        return nullptr;
    }
    self->explorer = wk_explorer_new(self->scenario, self->firmware);
    wk_tape_init(&self->tape, self->explorer->survey);
    self->figures = index_figures(self->scenario);
    self->story = g_string_new(nullptr);
    wk_system_run(self, self->scenario->seed);
    return g_steal_pointer(&self);
}

void wk_system_free(wk_system *system) {
    if (!system) return;
    wk_explorer_free(system->explorer);
    wk_scenario_free(system->scenario);
    wk_firmware_free(system->firmware);
    g_hash_table_unref(system->figures);
    g_string_free(system->story, true);
    g_free(system);
}

bool wk_system_run(wk_system *system, uint64_t seed) {
    return wk_judge_ok(wk_explorer_record(system->explorer, seed));
}

bool wk_system_run_bytes(wk_system *system, const uint8_t *bytes, size_t size) {
    wk_explorer *const explorer = system->explorer;
    wk_tape_load(&system->tape, bytes, size);
    wk_guide *const guide = wk_navigator_record(&explorer->navigator, &system->tape.guide);
    return wk_judge_ok(wk_run_again(explorer->run, system->scenario->seed, guide));
}

[[noreturn]] static void give_up(const char *lacked, const char *name) {
    (void)fprintf(stderr, "waken: there is no %s called \"%s\"\n", lacked, name);
    abort();
}

int64_t wk_system_figure(const wk_system *system, const char *path) {
    const wk_figure_ref *ref = g_hash_table_lookup(system->figures, path);
    if (!ref) give_up("figure in the report", path);
    return wk_judge_figure(wk_run_judge(system->explorer->run), *ref);
}

void *wk_system_global(const wk_system *system, const char *name) {
    void *const found =
        system->firmware ? dlsym(wk_firmware_handle(system->firmware), name) : nullptr;
    if (!found) give_up("variable that is not static", name);
    return found;
}

const char *wk_system_story(wk_system *system) {
    if (!wk_judge_ok(wk_run_judge(system->explorer->run))) wk_explorer_shrink(system->explorer);
    wk_explorer_append_failure(system->explorer, WK_STYLE_PLAIN,
                               g_string_truncate(system->story, 0));
    return system->story->str;
}

bool wk_system_save(const wk_system *system, const char *path) {
    g_autoptr(GString) text = g_string_new(nullptr);
    g_autoptr(GError) error = nullptr;
    const wk_sources sources = {system->scenario, system->firmware};
    wk_replay_file_append(&system->explorer->navigator.taken, &sources, text);
    if (g_file_set_contents(path, text->str, (gssize)text->len, &error)) return true;
    (void)fprintf(stderr, "waken: %s\n", error->message);
    return false;
}
