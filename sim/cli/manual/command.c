#include "sim/cli/manual/manual.h"
#include "sim/cli/output.h"

enum { FORMAT };

static const struct {
    const char *name;
    void (*append)(GString *out);
} formats[] = {
    {"man", wk_manual_append_man_page},
    {"bash", wk_manual_append_bash},
    {"zsh", wk_manual_append_zsh},
    {"fish", wk_manual_append_fish},
};

static wk_exit_status manual(const wk_arguments *arguments) {
    const char *name = arguments->values[FORMAT] ? arguments->values[FORMAT] : formats[0].name;
    for (size_t i = 0; i < WK_COUNT_OF(formats); i++) {
        if (g_ascii_strcasecmp(name, formats[i].name) != 0) continue;
        g_autoptr(GString) text = g_string_new(nullptr);
        formats[i].append(text);
        return wk_print(text->str);
    }
    return wk_misuse(arguments->command, "--format %s is not supported; use man, bash, zsh or fish",
                     name);
}

const wk_command wk_manual_command = {
    .name = "manual",
    .summary = "Print the man page, or a shell's completion script",
    .details = "Prints every command and option, for man or for a shell.",
    .example = "waken manual | man -l -",
    .takes_no_file = true,
    .options = {[FORMAT] = {"format", "NAME", "man (the default), bash, zsh or fish"}},
    .run = manual,
};
