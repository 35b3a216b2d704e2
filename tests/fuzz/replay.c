// Reads any bytes as a replay of a system with C firmware, and follows those that load.
#include "sim/explore/explorer.h"
#include "sim/explore/replay_file.h"
#include "tests/fuzz/fuzz.h"

static wk_explorer *explorer;

static void load_system() {
    static const char *const c_files[] = {SOURCE_ROOT "/tests/bugs/planted/free-list-aba.c",
                                          nullptr};
    static const char path[] = SOURCE_ROOT "/tests/bugs/planted/free-list-aba.json";
    g_autoptr(GString) errors = g_string_new(nullptr);
    wk_firmware *firmware = wk_firmware_new(&(wk_firmware_options){.sources = c_files}, errors);
    const wk_scenario *scenario = wk_firmware_load_scenario(firmware, path, errors);
    if (!scenario) g_error("%s", errors->str);
    explorer = wk_explorer_new(scenario, firmware);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!explorer) load_system();
    const wk_sources sources = {explorer->scenario, explorer->firmware};
    g_autoptr(GString) text = g_string_new(nullptr);
    g_auto(wk_route) route = {};
    if (!wk_replay_file_parse("input", (const char *)data, size, &sources, &route, text)) {
        wk_fuzz_check_refusal(text);
        return 0;
    }
    wk_explorer_follow(explorer, &route);
    wk_explorer_append_failure(explorer, WK_STYLE_PLAIN, text);
    wk_fuzz_check_text("the story", text);
    return 0;
}
