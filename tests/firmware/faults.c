// Firmware that goes wrong ends its run with a finding, and a whole trace.
#include "tests/support/shell.h"

// The fault is on line 9, and happens at 2 ms.
static const char firmware[] =
    "#include <assert.h>\n"
    "#include <stdio.h>\n"
    "#include <stdlib.h>\n"
    "#include <wk_board.h>\n"
    "WK_EXTERN(wk_pin, led); int *volatile nowhere; volatile int n;\n"
    "int dive(int depth) { return depth < 0 ? 0 : dive(depth + 1) + n; }\n"
    "struct app { wk_frame frame; }; WK_TASK(app) unnamed;\n"
    "WK_ASYNC(app, self) { WK_AWAIT(wk_sleep(wk_ms(2))); puts(\"last\");\n"
    "    { %s; }\n"
    "} WK_END\n";

static const char scenario[] =
    "{\"duration\": \"1h\", \"tasks\": [{\"name\": \"T\", \"run\": \"app\"}],"
    " \"objects\": [{\"name\": \"led\", \"kind\": \"pin\"}]}";

typedef struct {
    const char *statement, *finding;
} fault;

static const fault crashes[] = {
    {"*nowhere = 1", "crash: T used a null pointer, at app.c:9"},
    {"n = 5 / n", "crash: T divided by zero*at app.c:9"},
    {"assert(n == 1)", "assert: T asserted \"n == 1\", which is false, at app.c:9"},
    {"abort()", "crash: T called abort, at app.c:9"},
    {"exit(3)", "crash: T called exit(3)*at app.c:9"},
    {"n = dive(0)", "crash: T overflowed its stack*at app.c:6"},
    {"char a[8]; char *volatile p = a; for (int i = 0; i < 24; i++) p[i] = 1",
     "crash: T wrote past the end of a local array"},
    {"char a[8]; for (char *volatile p = a;;) *p++ = 1", "crash: T *, at app.c:9"},
    {"wk_critical_exit(0)", "crash: T broke a rule of the runtime: a critical*at app.c:9"},
    {"WK_SPAWN(self->frame.task->executor, &unnamed, app)", "crash: T *needs a WK_NAME_TASK"},
};

static const fault loops[] = {
    {"for (;;) {}", "livelock: T is in a loop that neither waits nor works, at app.c:9"},
    {"for (;;) wk_pin_toggle(&led)", "livelock: T is in a loop that neither waits nor works"},
    {"for (;;) puts(\"again\")", "livelock: T is running after 1,000,000"},
};

static void check(const char *statement, const char *command, wk_shell_case wanted) {
    g_autofree char *c = g_strdup_printf(firmware, statement);
    g_autofree char *script =
        g_strdup_printf("cat >app.c <<'END'\n%sEND\necho '%s' >app.json\n%s", c, scenario, command);
    wanted.script = script;
    wk_test_shell(&wanted);
}

START_TEST(a_crash_names_its_task_time_and_line) {
    g_autofree char *out =
        g_strdup_printf("FAILED  unexpected at 2ms: FINDING %s*"
                        "{\"t\":2000000,\"event\":\"log\"*\"last\"}\n*\"event\":\"finding\"*\n"
                        "{\"t\":2000000,\"event\":\"end\"*\"finding\"}\n",
                        crashes[_i].finding);
    check(crashes[_i].statement,
          "waken run app.json app.c --quiet --trace t; s=$?; tail -n 4 t; exit $s",
          (wk_shell_case){nullptr, 1, out, ""});
}
END_TEST

START_TEST(a_crash_ends_a_live_run_too) {
    g_autofree char *out =
        g_strdup_printf("FAILED  unexpected at *FINDING %s*", crashes[_i].finding);
    check(crashes[_i].statement, "waken run app.json app.c --quiet --live",
          (wk_shell_case){nullptr, 1, out, ""});
}
END_TEST

START_TEST(an_endless_loop_is_a_livelock) {
    g_autofree char *out =
        g_strdup_printf("FAILED  unexpected at 2ms: FINDING %s*", loops[_i].finding);
    check(loops[_i].statement, "waken run app.json app.c --quiet",
          (wk_shell_case){nullptr, 1, out, ""});
}
END_TEST

START_TEST(a_live_run_ends_on_time_inside_an_endless_loop) {
    check(loops[_i].statement, "waken run app.json app.c --quiet --live --duration 100ms",
          (wk_shell_case){nullptr, 0, "", ""});
}
END_TEST

START_TEST(an_endless_loop_at_boot_ends_either_run) {
    check("",
          "echo 'void wk_boot(void) { for (;;) {} }' >>app.c\n"
          "waken run app.json app.c --quiet; waken run app.json app.c --quiet --live",
          (wk_shell_case){nullptr, 1, "*livelock: world is in a loop*livelock: world is in a loop*",
                          ""});
}
END_TEST

START_TEST(gdb_stops_at_a_line_and_at_a_crash) {
    check("*nowhere = 1",
          "ASAN_OPTIONS=detect_leaks=0 gdb -nx -batch -ex 'set breakpoint pending on' "
          "-ex 'break app.c:9' -ex run -ex 'print n' -ex continue -ex 'backtrace 3' "
          "--args waken run app.json app.c --quiet",
          (wk_shell_case){nullptr, 0, "*Breakpoint 1*app.c:9*$1 = 0*SIGSEGV*in app (*) at app.c:9*",
                          "*"});
}
END_TEST

START_TEST(address_sanitizer_reports_the_line) {
    check("char *volatile bytes = malloc(4); bytes[4] = 1",
          "CFLAGS=-fsanitize=address waken run app.json app.c --quiet",
          (wk_shell_case){nullptr, 1,
                          "*at 2ms: FINDING crash: T was stopped by AddressSanitizer, for a "
                          "heap-buffer-overflow, at app.c:9*",
                          "*heap-buffer-overflow*in app *app.c:9*"});
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_crash_names_its_task_time_and_line, 0, G_N_ELEMENTS(crashes));
    tcase_add_loop_test(tests, a_crash_ends_a_live_run_too, 0, G_N_ELEMENTS(crashes));
    tcase_add_loop_test(tests, an_endless_loop_is_a_livelock, 0, G_N_ELEMENTS(loops));
    tcase_add_loop_test(tests, a_live_run_ends_on_time_inside_an_endless_loop, 0,
                        G_N_ELEMENTS(loops));
    tcase_add_test(tests, an_endless_loop_at_boot_ends_either_run);
    tcase_add_test(tests, gdb_stops_at_a_line_and_at_a_crash);
    tcase_add_test(tests, address_sanitizer_reports_the_line);
}
