// Every file of tests/cases passes, and every file of tests/refused is refused for its own cause.
#include <cJSON.h>
#include <glob.h>

#include "tests/support/shell.h"

static glob_t cases;
static cJSON *refusals; // each file's name, with the words that its message must have

START_TEST(a_case_passes) {
    g_autofree char *path = g_shell_quote(cases.gl_pathv[_i]);
    g_autofree char *script = g_strdup_printf(
        "waken run %s --quiet && waken run %s >story && tail -n 1 story", path, path);
    wk_test_shell(&(wk_shell_case){script, 0, "Passed*", ""});
}
END_TEST

START_TEST(a_bad_file_is_refused) {
    const cJSON *words = cJSON_GetArrayItem(refusals, _i);
    g_autoptr(GString) script = g_string_new(nullptr);
    g_string_printf(script, "waken run - <\"$ROOT\"/tests/refused/%s 2>message; echo $?",
                    words->string);
    for (const cJSON *word = words->child; word; word = word->next) {
        g_autofree char *quoted = g_shell_quote(word->valuestring);
        g_string_append_printf(script, "; grep -qiF -- %s message || cat message >&2", quoted);
    }
    g_string_append(script, "; test -s message");
    wk_test_shell(&(wk_shell_case){script->str, 0, "2\n", ""});
}
END_TEST

void add_tests(TCase *tests) {
    g_autofree char *messages = nullptr;
    if (glob(SOURCE_ROOT "/tests/cases/*/*.json", 0, nullptr, &cases) != 0 ||
        !g_file_get_contents(SOURCE_ROOT "/tests/refused/messages.json", &messages, nullptr,
                             nullptr) ||
        !(refusals = cJSON_Parse(messages))) {
        g_error("tests/cases or tests/refused cannot be read");
    }
    tcase_add_loop_test(tests, a_case_passes, 0, (int)cases.gl_pathc);
    tcase_add_loop_test(tests, a_bad_file_is_refused, 0, cJSON_GetArraySize(refusals));
}
