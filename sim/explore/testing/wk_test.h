// For your own test programs: a system that is built once and run many times, as `waken explore`
// does. docs/finding-bugs.md has a property test and a fuzz target.
#ifndef WK_TEST_H
#define WK_TEST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct wk_system wk_system;

// Compiles the C files, whose list ends in a null pointer, and loads the scenario with them. Either
// may be null. For bad input it prints the cause to standard error, and gives null.
wk_system *wk_system_new(const char *scenario, const char *const *c_files);
void wk_system_free(wk_system *system);

// Both make one run, with the firmware's globals as at power-on. They give whether it passed: every
// expectation held, with no unexpected fault or finding.
bool wk_system_run(wk_system *system, uint64_t seed);

// For a fuzzer. The first bytes choose the numbers from ranges, and the last ones the schedule.
bool wk_system_run_bytes(wk_system *system, const uint8_t *bytes, size_t size);

// What the latest run left: a figure of its report, such as "tasks.A.polls", and the address of a
// variable that is not `static`. Both abort on a name that does not exist.
int64_t wk_system_figure(const wk_system *system, const char *path);
void *wk_system_global(const wk_system *system, const char *name);

// Tells how the latest run went. If it failed, it is first replaced by the shortest like it that
// can be found. The text lasts until the next call.
const char *wk_system_story(wk_system *system);

// Writes the latest run, for `--replay`. If it cannot, it prints the cause and gives false.
bool wk_system_save(const wk_system *system, const char *path);

#endif
