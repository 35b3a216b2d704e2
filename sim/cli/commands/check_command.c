#include <stdio.h>

#include "sim/check/check.h"
#include "sim/cli/output.h"

enum { STRICT };

static wk_exit_status check_file(const wk_arguments *arguments) {
    wk_scenario *scenario = wk_read_or_complain(arguments);
    if (!scenario) return WK_EXIT_BAD_INPUT;
    const bool lacks_firmware = scenario->needs_firmware && !arguments->sources->len;
    const char *path = wk_first_argument(arguments);
    g_autofree char *valid = g_utf8_make_valid(strcmp(path, "-") == 0 ? "<stdin>" : path, -1);
    g_autoptr(GString) name = g_string_new(nullptr);
    g_autoptr(GString) text = g_string_new(nullptr);
    wk_put_text(name, valid);
    const uint32_t warnings = wk_check_scenario(scenario, name->str, text);
    wk_scenario_free(scenario);
    (void)fputs(text->str, stderr);

    g_string_printf(text, "%s: ", name->str);
    if (warnings == 0) {
        wk_put(text, "ok");
    } else {
        wk_put_count(text, warnings, "warning");
    }
    wk_put(text, lacks_firmware ? "; to check each \"run\", name the C files too\n" : "\n");
    if (wk_print(text->str) != WK_EXIT_OK) return WK_EXIT_BAD_INPUT;
    return arguments->values[STRICT] && warnings > 0 ? WK_EXIT_FAILED : WK_EXIT_OK;
}

static wk_exit_status check(const wk_arguments *arguments) {
    if (arguments->files->len <= 1) return check_file(arguments);
    wk_exit_status worst = WK_EXIT_OK;
    for (guint i = 0; i < arguments->files->len; i++) {
        wk_arguments one = *arguments;
        g_autoptr(GPtrArray) files = one.files = g_ptr_array_new();
        g_autoptr(GPtrArray) sources = one.sources =
            g_ptr_array_copy(one.sources, nullptr, nullptr);
        g_ptr_array_add(files, arguments->files->pdata[i]);
        wk_add_shipped_source(&one);
        const wk_exit_status status = check_file(&one);
        worst = MAX(worst, status);
    }
    return worst;
}

const wk_command wk_check_command = {
    .name = "check",
    .summary = "List a scenario's errors and hazards, without running it",
    .details = "Lists every error in each scenario, and warns of the hazards that show without\n"
               "running it. C files are compiled, and their names checked against each scenario.\n"
               "Exit status: 0 if all of them load, even with warnings; 2 if not.",
    .takes_firmware = true,
    .example = "waken check --strict app.json",
    .takes_many_files = true,
    .options = {[STRICT] = {"strict", nullptr, "Exit with status 1 if there is a warning"}},
    .run = check,
};
