#include <errno.h>
#include <signal.h>
#include <unistd.h>

#include "sim/cli/output.h"

static const wk_command *const commands[] = {&wk_run_command, &wk_check_command, &wk_graph_command};

static wk_exit_status print_help(void) {
    g_autoptr(GString) help = g_string_new(
        "Usage: waken COMMAND [ARGUMENT...]\n\n"
        "Runs an async executor and its task supervisor on a simulated chip, from a scenario in "
        "JSON.\n\nCommands:\n"
        "  lab     Watch and step a run in a window\n");
    for (size_t i = 0; i < WK_COUNT_OF(commands); i++) {
        g_string_append_printf(help, "  %-7s %s\n", commands[i]->name, commands[i]->summary);
    }
    wk_put(help, "\nOptions:\n"
                 "  --help     Show this help, or after a command, that command's\n"
                 "  --version  Show the version\n"
                 "\nExample:\n  waken run app.json\n");
    return wk_print(help->str);
}

// The lab is a program of its own, so that the other commands never load SDL.
static wk_exit_status start_lab(char **argv) {
    g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(self ? self : argv[0]);
    g_autofree char *lab = g_build_filename(folder, "waken-lab", NULL);
    argv[1] = lab;
    execv(lab, argv + 1);
    return wk_complain("cannot start %s: %s; the lab needs a build with SDL2", lab,
                       g_strerror(errno));
}

static wk_exit_status start(int argc, char **argv) {
    if (argc < 2) return wk_misuse(NULL, "give a command: run, lab, check or graph");
    const char *word = argv[1];
    if (strcmp(word, "lab") == 0) return start_lab(argv);

    // A closed pipe and a file size limit then show as errors from `write`.
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    for (size_t i = 0; i < WK_COUNT_OF(commands); i++) {
        if (strcmp(word, commands[i]->name) == 0) {
            return wk_command_start(commands[i], argc - 1, argv + 1);
        }
    }
    if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0) {
        return print_help();
    }
    if (strcmp(word, "--version") == 0) return wk_print("waken " WK_VERSION "\n");
    if (g_str_has_suffix(word, ".json")) {
        return wk_misuse(NULL, "give a command before the file, as in `waken run %s`", word);
    }
    return wk_misuse(NULL, "%s is not a command; they are run, lab, check and graph", word);
}

int main(int argc, char **argv) {
    return (int)start(argc, argv);
}
