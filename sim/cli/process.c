// What a process inherits, and what it does when memory runs out.
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "sim/cli/cli.h"

// The next file to be opened would take a closed stream's number, and get what is meant for it.
// Each stand-in is open the wrong way round, so using it still fails.
static void reserve_standard_streams(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        if (fcntl(stream, F_GETFD) >= 0) continue;
        (void)open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
    }
}

static void reset_signals(void) {
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    // While this is ignored, no child's exit status can be had.
    (void)signal(SIGCHLD, SIG_DFL);
    // A closed pipe and a file size limit then show as errors from `write`.
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
}

static void on_glib_error(const char *domain, GLogLevelFlags level, const char *text, void *data) {
    if (strstr(text, "failed to allocate")) {
        (void)fputs("waken: out of memory; allow it more, or make the input smaller\n", stderr);
        _exit(WK_EXIT_BAD_INPUT);
    }
    g_log_default_handler(domain, level, text, data);
}

void wk_prepare_process(void) {
    reserve_standard_streams();
    reset_signals();
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, on_glib_error, nullptr);
}
