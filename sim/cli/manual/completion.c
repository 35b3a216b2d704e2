#include "sim/cli/manual/manual.h"
#include "sim/trace/text.h"

static bool takes_a_path(const wk_option *option) {
    return option->argument &&
           (g_str_has_prefix(option->argument, "OUT") || strstr(option->argument, "FILE"));
}

// bash

static void put_bash_command(const wk_command *command, GString *out) {
    g_string_append_printf(out, "    %s)\n        words='--help", command->name);
    WK_EACH_OPTION(option, command) g_string_append_printf(out, " --%s", option->name);
    wk_put(out, "'\n        valued='");
    WK_EACH_OPTION(option, command) {
        if (option->argument && !takes_a_path(option)) {
            g_string_append_printf(out, " --%s", option->name);
        }
    }
    wk_put(out, " '\n        ;;\n");
}

void wk_manual_append_bash(GString *out) {
    wk_put(out, "# shellcheck shell=bash\n"
                "_waken() {\n"
                "    local words='' valued=''\n"
                "    case ${COMP_WORDS[1]} in\n");
    WK_EACH_COMMAND(command) put_bash_command(command, out);
    wk_put(out, "    esac\n    if ((COMP_CWORD == 1)); then\n        words='--help --version");
    WK_EACH_COMMAND(command) g_string_append_printf(out, " %s", command->name);
    wk_put(out, "'\n"
                "    elif [[ $valued == *\" $3 \"* ]]; then\n"
                "        words=''\n"
                "    elif [[ $2 != -* ]]; then\n"
                "        compopt -o default\n"
                "        words=''\n"
                "    fi\n"
                "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$2\")\n"
                "}\n"
                "complete -F _waken waken\n");
}

// zsh and fish

// For the inside of single quotes. zsh also reads its own marks there.
static void put_quotable(GString *out, const char *text, const char *marks) {
    for (; *text; text++) {
        if (strchr(marks, *text)) wk_put(out, "\\");
        if (*text == '\'') wk_put(out, "'\\'");
        g_string_append_c(out, *text);
    }
}

static const char zsh_marks[] = "[]:\\";

static void put_zsh_command(const wk_command *command, GString *out) {
    g_string_append_printf(out, "%s)\n    _arguments '--help[Show the help]'", command->name);
    WK_EACH_OPTION(option, command) {
        g_string_append_printf(out, " \\\n        '--%s[", option->name);
        put_quotable(out, option->help, zsh_marks);
        wk_put(out, option->argument ? "]:" : "]");
        if (option->argument) put_quotable(out, option->argument, zsh_marks);
        if (option->argument) wk_put(out, takes_a_path(option) ? ":_files" : ": ");
        wk_put(out, "'");
    }
    wk_put(out, command->takes_no_file ? "\n    ;;\n" : " \\\n        '*:file:_files'\n    ;;\n");
}

void wk_manual_append_zsh(GString *out) {
    wk_put(out, "#compdef waken\nif ((CURRENT == 2)); then\n    local -a names=(\n");
    WK_EACH_COMMAND(command) {
        g_string_append_printf(out, "        '%s:", command->name);
        put_quotable(out, command->summary, "");
        wk_put(out, "'\n");
    }
    wk_put(out, "    )\n    _describe command names\n    return\nfi\n"
                "shift words\n((CURRENT--))\ncase $words[1] in\n");
    WK_EACH_COMMAND(command) put_zsh_command(command, out);
    wk_put(out, "esac\n");
}

static void put_fish_description(GString *out, const char *text) {
    wk_put(out, " -d '");
    put_quotable(out, text, "\\");
    wk_put(out, "'\n");
}

void wk_manual_append_fish(GString *out) {
    WK_EACH_COMMAND(command) {
        g_string_append_printf(out, "complete -c waken -n __fish_use_subcommand -f -a %s",
                               command->name);
        put_fish_description(out, command->summary);
        WK_EACH_OPTION(option, command) {
            g_string_append_printf(out,
                                   "complete -c waken -n '__fish_seen_subcommand_from %s' -l %s",
                                   command->name, option->name);
            if (option->argument) wk_put(out, takes_a_path(option) ? " -r" : " -x");
            put_fish_description(out, option->help);
        }
    }
}
