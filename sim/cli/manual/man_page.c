#include "sim/cli/manual/manual.h"
#include "sim/trace/text.h"

// So that roff obeys none of it, and what is copied from the page can be typed.
static void put_roff(GString *out, const char *text) {
    for (; *text; text++) {
        if (*text == '.' && out->str[out->len - 1] == '\n') wk_put(out, "\\&");
        switch (*text) {
        case '\\': wk_put(out, "\\e"); break;
        case '-': wk_put(out, "\\-"); break;
        case '\'': wk_put(out, "\\(aq"); break;
        case '`': wk_put(out, "\\(ga"); break;
        default: g_string_append_c(out, *text);
        }
    }
}

static void put_between(GString *out, const char *before, const char *text, const char *after) {
    wk_put(out, before);
    put_roff(out, text);
    wk_put(out, after);
}

static void put_synopsis(const wk_command *command, GString *out) {
    g_autoptr(GString) usage = g_string_new(nullptr);
    wk_command_append_usage(command, usage);
    put_between(out, "", usage->str, "\n");
}

static void put_command(const wk_command *command, GString *out) {
    put_between(out, ".SS waken ", command->name, "\n");
    put_between(out, "", command->details, "\n");
    WK_EACH_OPTION(option, command) {
        put_between(out, ".TP\n\\fB\\-\\-", option->name, "\\fR");
        if (option->argument) put_between(out, " \\fI", option->argument, "\\fR");
        put_between(out, "\n", option->help, ".\n");
    }
    put_between(out, ".PP\nExample:\n.IP\n.nf\n", command->example, "\n.fi\n");
}

void wk_manual_append_man_page(GString *out) {
    wk_put(out, ".TH WAKEN 1 \"\" \"waken " WK_VERSION "\"\n"
                ".SH NAME\n"
                "waken \\- run an async executor and its task supervisor on a simulated chip\n"
                ".SH SYNOPSIS\n.nf\n");
    WK_EACH_COMMAND(command) put_synopsis(command, out);
    wk_put(out, ".fi\n"
                ".SH DESCRIPTION\n"
                "A scenario is a JSON file that describes a chip's cores, executors and tasks,\n"
                "and what must be true of a run.\n"
                "Every command takes \\fB\\-\\-help\\fR.\n"
                ".SH COMMANDS\n");
    WK_EACH_COMMAND(command) put_command(command, out);
    wk_put(out, ".SH EXIT STATUS\n"
                ".TP\n0\nAll held.\n"
                ".TP\n1\nAn expectation failed, or a fault or finding was unexpected.\n"
                ".TP\n2\nBad input or usage, or an output that could not be written.\n"
                ".SH FILES\n"
                ".TP\n\\fIPREFIX\\fR/share/waken/scenarios\nThe lessons and example systems.\n"
                ".TP\n\\fIPREFIX\\fR/share/waken/scenario.schema.json\nThe schema, for editors.\n"
                ".TP\n\\fIPREFIX\\fR/share/doc/waken\nThe rest of the manual.\n");
}
