// Input with no end, control characters, and what the command inherits from its caller.
#include "tests/support/shell.h"

// AddressSanitizer needs far more address space than any cap.
#ifdef __SANITIZE_ADDRESS__
#define CAPPED ""
#else
#define CAPPED "ulimit -v 524288;"
#endif

static const wk_shell_case endless[] = {
    {CAPPED "yes 2>&- | waken run -", 2, "", "*past the limit of 16 MiB\n"},
    {CAPPED "yes 2>&- | waken decode -", 2, "", "*past the limit of 128 MiB\n"},
#ifndef __SANITIZE_ADDRESS__
    {CAPPED "(echo '{\"nodes\": [{\"name\": \"n\"}], \"objects\": [';"
            " seq -s, -f '{\"name\": \"c%g\", \"kind\": \"channel\", \"capacity\": 1000000}' 200;"
            " echo ']}') | waken run -",
     2, "", "waken: out of memory*"},
#endif
};

START_TEST(too_much_input_is_refused) {
    wk_test_shell(&endless[_i]);
}
END_TEST

// $E holds an escape, and a C1 control both as a byte and in UTF-8. So does every text of $E.json.
static const char *const commands[] = {
    "run $E.json",
    "run $E.json --live",
    "run $E.json --trace -",
    "run $E.json --report -",
    "run $E.json --junit -",
    "run $E.json --vcd -",
    "run $E.json --perfetto -",
    "run $E.json --trace no/$E",
    "run $E.json $E.c",
    "run $E.bad",
    "check $E.json $E.bad no$E",
    "graph $E.json",
    "graph $E.json --format mermaid",
    "graph $E.json --format c",
    "graph $E.json --format $E",
    "decode $E.bad",
    "$E",
};

START_TEST(control_characters_do_not_reach_the_terminal) {
    g_autofree char *script = g_strconcat(
        "E=$(printf 'e\\033c\\233\\302\\233'); T='\\u001bc\\u009b';"
        "printf '{\"duration\": 0, \"title\": \"%s\", \"tasks\": [{\"name\": \"a\", \"do\":"
        " [{\"log\": \"%s\"}]}], \"expect\": [{\"event\": \"log\", \"text\": \"x%s\"}]}' $T $T $T"
        " >$E.json; printf '{\"%s\": 1}' $T >$E.bad; echo \"#error $E\" >$E.c;"
        "waken check $E.json >/dev/null && waken ",
        commands[_i], " 2>&1 | LC_ALL=C tr -cd '\\n\\033\\233' | uniq", nullptr);
    wk_test_shell(&(wk_shell_case){script, 0, "\n", ""});
}
END_TEST

static const wk_shell_case inherited[] = {
    {"env --block-signal waken run endless.json --quiet --trace t &"
     "until grep -qs log t; do sleep 0.01; done; kill $!; wait $!",
     0, "", ""},
    {"echo 'int x;' >x.c; env --ignore-signal=CHLD waken run good.json x.c --quiet", 0, "", ""},
    {"waken run endless.json --live --duration 1ms --quiet <&-", 0, "", ""},
    {"LC_ALL=C waken run good.json >a; LC_ALL=C.UTF-8 waken run good.json | cmp - a", 0, "", ""},
};

START_TEST(the_callers_settings_change_nothing) {
    wk_test_shell(&inherited[_i]);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, too_much_input_is_refused, 0, G_N_ELEMENTS(endless));
    tcase_add_loop_test(tests, control_characters_do_not_reach_the_terminal, 0,
                        G_N_ELEMENTS(commands));
    tcase_add_loop_test(tests, the_callers_settings_change_nothing, 0, G_N_ELEMENTS(inherited));
}
