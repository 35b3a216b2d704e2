// A property test under Check. It is run from this folder.
#include <check.h>
#include <wk_test.h>

START_TEST(no_byte_is_lost_and_no_frame_is_made_up) {
    wk_system *system = wk_system_new("receiver.json", (const char *[]){"receiver.c", nullptr});
    ck_assert_ptr_nonnull(system);
    const uint32_t *frames = wk_system_global(system, "frames_received");
    for (uint64_t seed = 0; seed < 5000; seed++) {
        const bool holds = wk_system_run(system, seed) &&
                           wk_system_figure(system, "objects.serial.dropped") == 0 && *frames <= 12;
        if (!holds) ck_abort_msg("%s", wk_system_story(system));
    }
    wk_system_free(system);
}
END_TEST

int main() {
    Suite *suite = suite_create("receiver");
    TCase *tests = tcase_create("properties");
    tcase_set_timeout(tests, 120);
    tcase_add_test(tests, no_byte_is_lost_and_no_frame_is_made_up);
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_NORMAL);
    const int failures = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failures != 0;
}
