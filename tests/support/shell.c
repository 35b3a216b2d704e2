#include "tests/support/shell.h"

#include <sys/wait.h>

void wk_test_shell(const wk_shell_case *wanted) {
    static const char setting[] = "export PATH=\"$1:$PATH\" ROOT=\"$2\"\n"
                                  "folder=$(mktemp -d) && cd \"$folder\" || exit 99\n"
                                  "trap 'rm -r \"$folder\"' EXIT\n"
                                  "cp \"$ROOT\"/tests/cli/files/* .\n"
                                  "sh -c \"$3\"";
    const char *argv[] = {"/bin/sh",  "-c",        setting,        "sh",
                          BUILD_ROOT, SOURCE_ROOT, wanted->script, nullptr};
    g_autofree char *out = nullptr;
    g_autofree char *err = nullptr;
    int status = 0;
    ck_assert(g_spawn_sync(nullptr, (char **)argv, nullptr, 0, nullptr, nullptr, &out, &err,
                           &status, nullptr));
    ck_assert_msg(WIFEXITED(status) && WEXITSTATUS(status) == wanted->status &&
                      g_pattern_match_simple(wanted->out, out) &&
                      g_pattern_match_simple(wanted->err, err),
                  "%s\nstatus: %d\nout: %.1000s\nerr: %.1000s", wanted->script, WEXITSTATUS(status),
                  out, err);
}
