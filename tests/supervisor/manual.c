// Runs the program in docs/supervisor.md, which the build copies into a header.
#include <glib.h>
#include <stdio.h>

#include "tests/support/suite.h"

static GString *printed;
static int program(void);
#define main program
#undef printf
#define printf(...) g_string_append_printf(printed, __VA_ARGS__)
#include "supervisor_example.h"

START_TEST(the_program_prints_what_the_manual_says) {
    printed = g_string_new("\n```\n");
    ck_assert_int_eq(program(), 0);
    g_string_append(printed, "```\n");
    g_autofree char *page = nullptr;
    ck_assert(g_file_get_contents(SOURCE_ROOT "/docs/supervisor.md", &page, nullptr, nullptr));
    ck_assert_msg(strstr(page, printed->str), "the manual does not show:%s", printed->str);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_program_prints_what_the_manual_says);
}
