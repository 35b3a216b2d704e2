// The one header that firmware includes: the core, the devices, and ways to name things. This is
// the simulated chip's version, and core/ports/cortex-m has a chip's. See docs/firmware.md.
#ifndef WK_BOARD_H
#define WK_BOARD_H

#include "hal_sim/board/declaration.h"

// core/ports/parts.h says what the first three are for.
#define WK_EXTERN_AS(type, variable, text) \
    __attribute__((weak)) type variable;   \
    WK_DECLARE_(WK_PART_OF_(variable), text, .storage = &(variable), .is_extern = true)

#define WK_NAME_AS(variable, text) WK_DECLARE_(WK_PART_OF_(variable), text, .storage = &(variable))

#define WK_NAME_TASK_AS(variable, function, executor, text)                          \
    WK_DECLARE_(WK_PART_TASK, text, .storage = &(variable).task, .home = (executor), \
                .frame = &(variable).self, .poll = (function),                       \
                .frame_size = sizeof(struct function))

// A wk_graph's rows, its wk_supervisor, and the WK_TASK that awaits that on `executor`.
#define WK_NAME_GRAPH(table, supervisor, variable, executor)                                 \
    WK_NAME_AS(supervisor, "supervisor");                                                    \
    WK_DECLARE_(WK_PART_GRAPH, "supervisor", .storage = &(variable).task, .graph = &(table), \
                .home = (executor), .frame_size = sizeof((variable).self))

// Lets a scenario `run` a poll function that is written by hand, on the struct of the same name.
#define WK_RUNNABLE(function) WK_FUNCTION_ON_(WK_PART_FUNCTION, function, function)

// Makes an async function a device: it starts at boot, outside the cores, and takes no time.
#define WK_DEVICE(function) WK_FUNCTION_ON_(WK_PART_DEVICE, function, function)

// The rest is how those reach the simulator: each leaves a wk_declaration in one section.

#undef WK_ASYNC_ATTRIBUTES
#undef WK_ASYNC_BEGINS
#undef WK_ASYNC_SUSPENDS
#define WK_ASYNC_ATTRIBUTES __attribute__((used)) // only a scenario may name it
#define WK_ASYNC_BEGINS(function, name) WK_FUNCTION_ON_(WK_PART_FUNCTION, function, name);
#define WK_ASYNC_SUSPENDS() wk_board_suspends(__FILE__, __LINE__)

#define WK_FUNCTION_ON_(part, function, name)                                           \
    WK_DECLARE_(part, #function, .poll = (function), .frame_size = sizeof(struct name), \
                .frame_alignment = _Alignof(struct name))

// NOLINTNEXTLINE(bugprone-macro-parentheses): a type cannot have them
#define WK_PART_CASE_(part, type) , type * : WK_PART_##part
#define WK_PART_OF_(variable) _Generic(&(variable)WK_PARTS(WK_PART_CASE_))

#define WK_DECLARE_(...) WK_DECLARE_NTH_(__COUNTER__, __VA_ARGS__)
#define WK_DECLARE_NTH_(...) WK_DECLARE_NUMBERED_(__VA_ARGS__)
#define WK_DECLARE_NUMBERED_(n, which, text, ...)                                                 \
    static const wk_declaration wk_declaration_##n = {.part = (which),                            \
                                                      .name = (text),                             \
                                                      .file = __FILE__,                           \
                                                      .line = __LINE__,                           \
                                                      .number = (n),                              \
                                                      __VA_ARGS__};                               \
    __attribute__((used,                                                                          \
                   section("wk_declarations"))) static const wk_declaration *const wk_entry_##n = \
        &wk_declaration_##n

#define WK_SECTION_END_(symbol) __asm__(symbol) __attribute__((weak, visibility("hidden")))
extern const wk_declaration *const wk_first_entry[] WK_SECTION_END_("__start_wk_declarations");
extern const wk_declaration *const wk_entries_end[] WK_SECTION_END_("__stop_wk_declarations");
__attribute__((weak))
const wk_declarations wk_board_declarations = {wk_first_entry, wk_entries_end};

#endif
