// The commands' own tables, as a man page and as completion for three shells.
#ifndef WK_MANUAL_H
#define WK_MANUAL_H

#include "sim/cli/cli.h"

#define WK_EACH_COMMAND(command) \
    for (const wk_command *const *next = wk_commands, *(command); ((command) = *next++);)

#define WK_EACH_OPTION(option, command) \
    for (const wk_option *(option) = (command)->options; (option)->name; (option)++)

void wk_manual_append_man_page(GString *out);
void wk_manual_append_bash(GString *out);
void wk_manual_append_zsh(GString *out);
void wk_manual_append_fish(GString *out);

#endif
