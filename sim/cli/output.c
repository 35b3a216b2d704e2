#include "sim/cli/output.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

static bool is_same_file(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

void wk_output_borrow(wk_output *output, int descriptor) {
    output->path = descriptor == STDOUT_FILENO ? "standard output" : "standard error";
    output->descriptor = descriptor;
    output->is_borrowed = true;
    output->pending = g_string_new(nullptr);
    if (fstat(descriptor, &output->file) != 0) output->error = errno;
}

// By "-", by /dev/stdout, or by the name of the file that it is redirected to.
static bool names_standard_output(const char *path) {
    struct stat named;
    struct stat standard;
    if (strcmp(path, "-") == 0) return true;
    return stat(path, &named) == 0 && fstat(STDOUT_FILENO, &standard) == 0 &&
           is_same_file(&named, &standard) && (!S_ISCHR(named.st_mode) || isatty(STDOUT_FILENO));
}

static bool open_as_it_is(wk_output *output) {
    if (names_standard_output(output->path)) {
        wk_output_borrow(output, STDOUT_FILENO);
        return true;
    }
    const bool existed = access(output->path, F_OK) == 0;
    output->descriptor = open(output->path, O_WRONLY | O_CREAT | O_CLOEXEC | O_NOCTTY, 0666);
    if (output->descriptor < 0 || fstat(output->descriptor, &output->file) != 0) {
        wk_complain("cannot write %s: %s", output->path, g_strerror(errno));
        return false;
    }
    output->is_new = !existed;
    output->pending = g_string_new(nullptr);
    return true;
}

static bool is_among(const wk_output *output, const GPtrArray *paths) {
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        struct stat input;
        const int failed =
            strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, &input) : stat(path, &input);
        if (!failed && S_ISREG(input.st_mode) && is_same_file(&input, &output->file)) return true;
    }
    return false;
}

static bool is_apart(const wk_output *output, wk_output *const *others, size_t count,
                     const wk_arguments *inputs) {
    const bool is_source = is_among(output, inputs->sources);
    if (is_source || is_among(output, inputs->files)) {
        wk_complain("%s is the %s itself; choose another file for the output", output->path,
                    is_source ? "firmware" : wk_file_noun(inputs->command));
        return false;
    }
    if (is_among(output, inputs->also_read)) {
        wk_complain("%s is an input; choose another file for the output", output->path);
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        const bool is_device = S_ISCHR(output->file.st_mode) && !output->is_borrowed;
        if (others[i]->pending && !is_device && is_same_file(&others[i]->file, &output->file)) {
            wk_complain("two outputs would go to %s; give each its own file", output->path);
            return false;
        }
    }
    return true;
}

static void abandon(wk_output *output) {
    if (output->pending && output->is_new) {
        g_autofree char *made = realpath(output->path, nullptr); // not a link to it
        if (made) unlink(made);
    }
    wk_output_close(output);
}

bool wk_outputs_open(wk_output *const *outputs, size_t count, const wk_arguments *inputs) {
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        if (!outputs[i]->path) continue;
        ok = open_as_it_is(outputs[i]) && is_apart(outputs[i], outputs, i, inputs);
    }
    for (size_t i = 0; i < count; i++) {
        wk_output *output = outputs[i];
        const bool is_ours = output->pending && !output->is_borrowed;
        if (!ok) {
            abandon(output);
        } else if (is_ours && S_ISREG(output->file.st_mode) && ftruncate(output->descriptor, 0)) {
            output->error = errno;
        }
    }
    return ok;
}

wk_style wk_output_style(const wk_output *output) {
    const char *no_colour = g_getenv("NO_COLOR");
    const bool is_refused = (no_colour && *no_colour) || g_strcmp0(g_getenv("TERM"), "dumb") == 0;
    return !is_refused && isatty(output->descriptor) ? WK_STYLE_COLOUR : WK_STYLE_PLAIN;
}

static bool wait_for_reader(const wk_output *output) {
    constexpr int PATIENCE_MS = 2000;
    struct pollfd wish = {.fd = output->descriptor, .events = POLLOUT};
    for (;;) {
        const bool in_haste = output->in_haste && atomic_load(output->in_haste);
        const int ready = poll(&wish, 1, PATIENCE_MS);
        if (ready > 0 || (ready < 0 && errno != EINTR)) return true;
        if (ready == 0 && in_haste) return false;
    }
}

// A hung run has nothing to write, so no write would fail.
static bool has_lost_its_reader(const wk_output *output) {
    struct pollfd state = {.fd = output->descriptor};
    return poll(&state, 1, 0) > 0 && (state.revents & (POLLERR | POLLHUP));
}

// A pipe gets no more than it has room for, so that no write blocks a run that has to end.
bool wk_output_flush(wk_output *output) {
    if (!output->pending) return true;
    const bool can_stall = !S_ISREG(output->file.st_mode);
    const bool is_idle = !output->pending->len && !output->error;
    if (can_stall && is_idle && has_lost_its_reader(output)) output->error = EPIPE;
    for (size_t done = 0; done < output->pending->len && !output->error;) {
        if (can_stall && !wait_for_reader(output)) {
            output->error = ETIMEDOUT;
            break;
        }
        const size_t left = output->pending->len - done;
        const ssize_t written = write(output->descriptor, output->pending->str + done,
                                      can_stall ? MIN(left, PIPE_BUF) : left);
        if (written >= 0) {
            done += (size_t)written;
        } else if (errno != EINTR && errno != EAGAIN) {
            output->error = errno;
        }
    }
    g_string_truncate(output->pending, 0);
    return !output->error;
}

bool wk_output_close(wk_output *output) {
    if (!output->pending) return true;
    wk_output_flush(output);
    if (!output->is_borrowed && close(output->descriptor) && !output->error) output->error = errno;
    g_string_free(g_steal_pointer(&output->pending), TRUE);
    if (!output->error || output->error == EPIPE) return true;
    wk_complain("cannot write %s: %s", output->path,
                output->error == ETIMEDOUT ? "nothing is reading it" : g_strerror(output->error));
    return false;
}

wk_exit_status wk_print(const char *text) {
    wk_output output = {};
    wk_output_borrow(&output, STDOUT_FILENO);
    wk_put(output.pending, text);
    return wk_output_close(&output) ? WK_EXIT_OK : WK_EXIT_BAD_INPUT;
}
