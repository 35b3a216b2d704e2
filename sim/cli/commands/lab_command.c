#include "sim/cli/commands/lab_command.h"

const wk_command wk_lab_command = {
    .name = "lab",
    .summary = "Watch and step a run in a window",
    .details =
        "Opens a scenario, or a recorded .jsonl trace, in a window; with no file, a menu of\n"
        "lessons and systems. C files are compiled and run with it, again at each save. In the\n"
        "window, ? lists the controls.",
    .takes_firmware = true,
    .example = "waken lab app.json --at 12ms --select motor --screenshot motor.png",
    .file_is_optional = true,
    .options =
        {
            [LIVE] = {"live", nullptr, "Run on real threads and signals"},
            [SEED] = {"seed", "N", "Use this seed instead of the file's"},
            [REPLAY] = {"replay", "FILE", "Show the run that `explore` saved; or give seed=N"},
            [AT] = {"at", "T", "Start paused at this time, such as 1.5ms"},
            [SELECT] = {"select", "NAME", "Choose this task, handler, object or span"},
            [KEYS] = {"keys", "KEYS", "Press these keys first, such as \"n t w w\""},
            [SIZE] = {"size", "WxH[@N]", "The size in pixels, and pixels to a point"},
            [SCREENSHOT] = {"screenshot", "OUT.png", "Write a picture; this needs no display"},
        },
};
