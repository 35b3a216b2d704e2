#include <errno.h>
#include <unistd.h>

#include "sim/cli/commands/lab_command.h"
#include "sim/cli/output.h"

const wk_command *const wk_commands[] = {
    &wk_lab_command,    &wk_run_command,    &wk_explore_command,
    &wk_check_command,  &wk_graph_command,  &wk_decode_command,
    &wk_schema_command, &wk_manual_command, nullptr};

static wk_exit_status print_help(void) {
    g_autoptr(GString) help = g_string_new(
        "Usage: waken COMMAND [ARGUMENT...]\n\n"
        "Runs an async executor and its task supervisor on a simulated chip, from a scenario in "
        "JSON.\n\nCommands:\n");
    for (size_t i = 0; wk_commands[i]; i++) {
        g_string_append_printf(help, "  %-7s %s\n", wk_commands[i]->name, wk_commands[i]->summary);
    }
    wk_put(help, "\nOptions:\n"
                 "  --help     Show this help, or after a command, that command's\n"
                 "  --version  Show the version\n"
                 "\nExample:\n  waken run app.json\n");
    return wk_print(help->str);
}

static const char *list_commands(void) {
    g_autoptr(GString) names = g_string_new(nullptr);
    for (size_t i = 0; wk_commands[i]; i++) {
        if (i > 0) wk_put(names, wk_commands[i + 1] ? ", " : " or ");
        wk_put(names, wk_commands[i]->name);
    }
    return g_intern_string(names->str);
}

// The lab is a program of its own, so that the other commands never load SDL.
static wk_exit_status start_lab(char **argv) {
    g_autofree char *self = g_file_read_link("/proc/self/exe", nullptr);
    g_autofree char *folder = g_path_get_dirname(self ? self : argv[0]);
    g_autofree char *lab = g_build_filename(folder, "waken-lab", nullptr);
    argv[1] = lab;
    execv(lab, argv + 1);
    return wk_complain("cannot start %s: %s; the lab needs a build with SDL2", lab,
                       g_strerror(errno));
}

static wk_exit_status start(int argc, char **argv) {
    if (argc < 2) return wk_misuse(nullptr, "give a command: %s", list_commands());
    const char *word = argv[1];
    if (strcmp(word, "lab") == 0) return start_lab(argv);
    for (size_t i = 0; wk_commands[i]; i++) {
        if (strcmp(word, wk_commands[i]->name) == 0) {
            return wk_command_start(wk_commands[i], argc - 1, argv + 1);
        }
    }
    if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0) {
        return print_help();
    }
    if (strcmp(word, "--version") == 0) return wk_print("waken " WK_VERSION "\n");
    if (g_str_has_suffix(word, ".json")) {
        return wk_misuse(nullptr, "give a command before the file, as in `waken run %s`", word);
    }
    return wk_misuse(nullptr, "%s is not a command; use %s", word, list_commands());
}

int main(int argc, char **argv) {
    wk_prepare_process();
    return (int)start(argc, argv);
}
