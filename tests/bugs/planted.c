// Each NAME.c in planted/ has a bug, and is its own mended twin when MENDED is defined. The `note`
// of NAME.json is a pattern for what `explore` must say.
#include <cJSON.h>
#include <glob.h>

#include "tests/support/shell.h"

static glob_t bugs;

static char *read_note(const char *path) {
    g_autofree char *text = nullptr;
    ck_assert(g_file_get_contents(path, &text, nullptr, nullptr));
    cJSON *json = cJSON_Parse(text);
    char *note = g_strdup(cJSON_GetStringValue(cJSON_GetObjectItem(json, "note")));
    cJSON_Delete(json);
    ck_assert_ptr_nonnull(note);
    return note;
}

static void check(const char *path, wk_shell_case wanted) {
    g_autofree char *script =
        g_strdup_printf("json='%s'; set -- \"$json\" \"${json%%json}c\"\n%s", path, wanted.script);
    wanted.script = script;
    wk_test_shell(&wanted);
}

START_TEST(the_defaults_find_the_bug_and_its_replay_fails_in_the_same_words) {
    static const char script[] =
        "waken explore \"$@\" --save bug >found; echo $?\n"
        "waken run \"$@\" --replay bug --quiet >replayed; echo $?\n"
        "grep FAILED found >before && grep FAILED replayed | cmp - before && cat found";
    g_autofree char *note = read_note(bugs.gl_pathv[_i]);
    g_autofree char *out = g_strconcat("1\n1\n", note, nullptr);
    check(bugs.gl_pathv[_i], (wk_shell_case){script, 0, out, ""});
}
END_TEST

START_TEST(the_twin_raises_no_alarm) {
    check(bugs.gl_pathv[_i], (wk_shell_case){"CFLAGS=-DMENDED waken explore \"$@\"", 0,
                                             "*No failure in 100000 runs*", ""});
}
END_TEST

void add_tests(TCase *tests) {
    if (glob(SOURCE_ROOT "/tests/bugs/planted/*.json", 0, nullptr, &bugs) != 0)
        g_error("tests/bugs/planted cannot be read");
    tcase_add_loop_test(tests, the_defaults_find_the_bug_and_its_replay_fails_in_the_same_words, 0,
                        (int)bugs.gl_pathc);
    tcase_add_loop_test(tests, the_twin_raises_no_alarm, 0, (int)bugs.gl_pathc);
}
