// Nothing is overwritten by mistake, and however a run ends, its outputs are whole.
#include "tests/support/shell.h"

#define RUN "waken run good.json "
#define THEN_COMPARE "; echo $?; cmp good.json \"$ROOT\"/tests/cli/files/good.json"

static const wk_shell_case files[] = {
    {RUN "--trace - | grep -cv '^{\"t\":.*}$'", 1, "0\n", "*Passed*"},
    {RUN "--trace /dev/stdout | grep -cv '^{\"t\":.*}$'", 1, "0\n", "*Passed*"},
    {RUN "--report -", 0, "{\n  \"ok\": true,\n*\n}\n", "*Passed*"},
    {RUN "--trace /dev/null --report /dev/null >/dev/null", 0, "", ""},
    {"seq 10000 >r; " RUN "--quiet --report r; tail -n 1 r", 0, "}\n", ""},
    {RUN "--trace - --report -", 2, "", "*two outputs*"},
    {RUN "--trace new --report ./new; test -e new", 1, "", "*two outputs*"},
    {RUN "--trace ./good.json" THEN_COMPARE, 0, "2\n", "*is the scenario itself*"},
    {"ln good.json link; " RUN "--report link" THEN_COMPARE, 0, "2\n", "*is the scenario itself*"},
    {"ln -s good.json link; " RUN "--vcd link" THEN_COMPARE, 0, "2\n", "*is the scenario itself*"},
    {"cp \"$ROOT\"/tests/fuzz/capture-seed.bin c; waken decode c --trace c", 2, "",
     "*is the capture itself*"},
    {"echo 'int x;' >x.h; echo '#include \"x.h\"' >x.c;" RUN "x.c --trace x.h; cat x.h", 0,
     "int x;\n", "*x.h is an input*"},
    {RUN "--live --report r >/dev/null 2>&-; head -n 1 r", 0, "{\n", ""},
    {RUN "--trace t >&-", 2, "", "*cannot write standard output*"},
    {"waken run - --trace good.json <good.json" THEN_COMPARE, 0, "2\n", "*is the scenario itself*"},
    {"echo old >t; echo '{' | waken run - --trace t --report r; cat t; test -e r", 1, "old\n",
     "?*"},
    {"echo old >t; " RUN "--trace t --report no/r; echo $?; cat t", 0, "2\nold\n",
     "waken: cannot write no/r: No such file*"},
    {RUN "--quiet --report /dev/full", 2, "", "waken: cannot write /dev/full: No space*"},
    {RUN ">/dev/full", 2, "", "waken: cannot write standard output: No space*"},
    {"waken graph good.json >/dev/full", 2, "", "*No space*"},
    {"waken run endless.json --quiet --trace /dev/full", 2, "", "*No space*"},
    {"ulimit -f 8; waken run endless.json --quiet --trace t", 2, "", "*File too large*"},
};

START_TEST(outputs_are_kept_apart_and_failures_are_told) {
    wk_test_shell(&files[_i]);
}
END_TEST

#define OUTPUTS " --trace t --report r"
#define AWAIT(word, file) "until grep -qs " word " " file "; do sleep 0.01; done;"
#define SHOW_ENDS "tail -n 1 t; tail -n 1 r"
#define KILL(signal) "kill -" signal " $!; wait $!; echo $?;" SHOW_ENDS
#define WHOLE_ENDS "{\"t\":*,\"event\":\"end\",\"who\":\"world\",\"reason\":\"interrupted\"}\n}\n"

static const wk_shell_case endings[] = {
    {"waken run endless.json --quiet" OUTPUTS "&" AWAIT("log", "t") KILL("INT"), 0,
     "0\n" WHOLE_ENDS, ""},
    {"waken run endless.json --quiet" OUTPUTS "&" AWAIT("log", "t") KILL("TERM"), 0,
     "0\n" WHOLE_ENDS, ""},
    {"waken run endless.json" OUTPUTS " | head -n 1 >/dev/null;" SHOW_ENDS, 0, WHOLE_ENDS, ""},
    {"waken run endless.json --live" OUTPUTS " | head -n 1 >/dev/null;" SHOW_ENDS, 0, WHOLE_ENDS,
     "Running live as process *\n"},
    {"mkfifo full; exec 3<>full; dd if=/dev/zero of=full oflag=nonblock bs=4096 2>/dev/null;"
     "waken run endless.json" OUTPUTS " >full &" AWAIT("log", "t") KILL("TERM"),
     0, "2\n" WHOLE_ENDS, "*nothing is reading it\n"},
    {"waken run button.json --live" OUTPUTS " >story 2>hints &" AWAIT(
         "'says \"up'", "story") "eval \"$(grep USR1 hints)\";" AWAIT("pressed", "story")
         KILL("INT") "; cat hints",
     0,
     "0\n" WHOLE_ENDS "Running live*kill -USR1 *raises button\n"
     "  kill -s RTMIN+1 *button\n  kill -s RTMIN+3 *HIGH\n",
     ""},
};

START_TEST(a_run_that_is_ended_leaves_a_whole_trace_and_report) {
    wk_test_shell(&endings[_i]);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, outputs_are_kept_apart_and_failures_are_told, 0,
                        G_N_ELEMENTS(files));
    tcase_add_loop_test(tests, a_run_that_is_ended_leaves_a_whole_trace_and_report, 0,
                        G_N_ELEMENTS(endings));
}
