#include "sim/cli/cli.h"

#include <getopt.h>
#include <stdio.h>

#include "sim/cli/output.h"
#include "sim/places.h"
#include "sim/scenario/units.h"

// Arguments can hold any bytes at all.
G_GNUC_PRINTF(1, 0) static void print_complaint(const char *format, va_list values) {
    g_autofree char *bytes = g_strdup_vprintf(format, values);
    g_autofree char *text = g_utf8_make_valid(bytes, -1);
    g_autoptr(GString) line = g_string_new("waken: ");
    wk_put_text(line, text);
    (void)fprintf(stderr, "%s\n", line->str);
}

wk_exit_status wk_complain(const char *format, ...) {
    va_list values;
    va_start(values, format);
    print_complaint(format, values);
    va_end(values);
    return WK_EXIT_BAD_INPUT;
}

wk_exit_status wk_misuse(const wk_command *command, const char *format, ...) {
    va_list values;
    va_start(values, format);
    print_complaint(format, values);
    va_end(values);
    (void)fprintf(stderr, "Try `waken %s%s--help`.\n", command ? command->name : "",
                  command ? " " : "");
    return WK_EXIT_BAD_INPUT;
}

bool wk_option_read_time(const wk_arguments *arguments, int option, wk_time *time) {
    const char *text = arguments->values[option];
    const wk_amount_status status = text ? wk_time_parse(text, time) : WK_AMOUNT_OK;
    if (status == WK_AMOUNT_OK) return true;
    wk_complain("--%s: \"%s\" %s", arguments->command->options[option].name, text,
                wk_time_problem(status));
    return false;
}

bool wk_option_read_number(const wk_arguments *arguments, int option, uint64_t *number) {
    const char *text = arguments->values[option];
    wk_amount amount = {.magnitude = *number};
    if (text && (wk_amount_parse(text, 0, &amount) != WK_AMOUNT_OK || amount.negative)) {
        wk_complain("--%s: \"%s\" is not a whole number from 0 to %" G_GUINT64_FORMAT,
                    arguments->command->options[option].name, text, G_MAXUINT64);
        return false;
    }
    *number = amount.magnitude;
    return true;
}

bool wk_options_clash(const wk_arguments *arguments, int one, int other) {
    if (!arguments->values[one] || !arguments->values[other]) return false;
    const wk_option *options = arguments->command->options;
    wk_misuse(arguments->command, "--%s decides how the run goes; leave out --%s",
              options[one].name, options[other].name);
    return true;
}

const char *wk_scenario_argument(const wk_arguments *arguments) {
    return arguments->files->len ? arguments->files->pdata[0] : nullptr;
}

const char *wk_first_argument(const wk_arguments *arguments) {
    const GPtrArray *paths = arguments->files->len ? arguments->files : arguments->sources;
    return paths->len ? paths->pdata[0] : nullptr;
}

void wk_add_shipped_source(const wk_arguments *arguments) {
    if (arguments->sources->len || arguments->files->len != 1) return;
    g_autofree char *source = wk_shipped_source(arguments->files->pdata[0]);
    if (source) g_ptr_array_add(arguments->sources, (gpointer)g_intern_string(source));
}

bool wk_compile_or_complain(const wk_arguments *arguments, wk_firmware_use use,
                            wk_firmware **firmware) {
    *firmware = nullptr;
    if (!arguments->sources->len) return true;
    g_autoptr(GString) messages = g_string_new(nullptr);
    const wk_firmware_options options = {(const char *const *)arguments->sources->pdata, use};
    *firmware = wk_firmware_new(&options, messages);
    (void)fputs(messages->str, stderr);
    if (!*firmware) return false;
    for (const char *const *input = wk_firmware_inputs(*firmware); *input; input++) {
        g_ptr_array_add(arguments->also_read, g_strdup(*input));
    }
    return true;
}

wk_scenario *wk_load_or_complain(wk_firmware *firmware, const char *path) {
    g_autoptr(GString) errors = g_string_new(nullptr);
    wk_scenario *scenario = wk_firmware_load_scenario(firmware, path, errors);
    (void)fputs(errors->str, stderr);
    return scenario;
}

wk_scenario *wk_read_or_complain(const wk_arguments *arguments) {
    wk_firmware *firmware;
    if (!wk_compile_or_complain(arguments, WK_FIRMWARE_LIVE, &firmware)) return nullptr;
    const char *path = wk_scenario_argument(arguments);
    g_autoptr(GString) errors = g_string_new(nullptr);
    wk_scenario *scenario = firmware ? wk_firmware_load_scenario(firmware, path, errors)
                                     : wk_scenario_load(path, errors);
    wk_firmware_free(firmware);
    (void)fputs(errors->str, stderr);
    return scenario;
}

void wk_command_append_usage(const wk_command *command, GString *out) {
    g_string_append_printf(out, "waken %s", command->name);
    if (!command->takes_no_file) wk_put(out, command->file_is_optional ? " [FILE]" : " FILE");
    if (command->takes_many_files) wk_put(out, "...");
    if (command->takes_firmware) wk_put(out, " [APP.c...]");
    if (command->options[0].name) wk_put(out, " [OPTION...]");
}

static wk_exit_status print_help(const wk_command *command) {
    g_autoptr(GString) help = g_string_new("Usage: ");
    wk_command_append_usage(command, help);
    g_string_append_printf(help, "\n\n%s\n", command->details);
    if (command->options[0].name) wk_put(help, "\nOptions:\n");
    for (const wk_option *option = command->options; option->name; option++) {
        g_autofree char *usage = g_strjoin(" ", option->name, option->argument, nullptr);
        g_string_append_printf(help, "  --%-18s %s\n", usage, option->help);
    }
    g_string_append_printf(help, "\nExample:\n  %s\n", command->example);
    return wk_print(help->str);
}

// What getopt_long returns. An option of the command is FIRST_OPTION plus its place.
constexpr int OPERAND = 1;
constexpr int HELP = 'h';
constexpr int NO_ARGUMENT = ':';
constexpr int FIRST_OPTION = 256;

static wk_exit_status refuse_option(const wk_command *command, int code, const char *word) {
    if (optopt >= FIRST_OPTION) {
        const wk_option *option = &command->options[optopt - FIRST_OPTION];
        return code == NO_ARGUMENT ? wk_misuse(command, "--%s needs a value: --%s %s", option->name,
                                               option->name, option->argument)
                                   : wk_misuse(command, "--%s takes no value", option->name);
    }
    return wk_misuse(command, "`%s` has no option %s", command->name, word);
}

static wk_exit_status check_files(const wk_arguments *arguments) {
    const wk_command *command = arguments->command;
    const GPtrArray *files = arguments->files;
    const char *noun = wk_file_noun(command);
    if (command->takes_no_file) {
        return files->len == 0 ? WK_EXIT_OK
                               : wk_misuse(command, "`%s` takes no file, and was given %s",
                                           command->name, (const char *)files->pdata[0]);
    }
    if (files->len == 0 && arguments->sources->len == 0 && !command->file_is_optional) {
        return wk_misuse(command, "`%s` needs a %s file, or - for standard input", command->name,
                         noun);
    }
    if (files->len > 1 && !command->takes_many_files) {
        return wk_misuse(command, "`%s` takes one %s file, and %s is a second%s", command->name,
                         noun, (const char *)files->pdata[1],
                         command->takes_firmware ? "; the name of a C file ends in .c" : "");
    }
    return WK_EXIT_OK;
}

static void add_operand(const wk_arguments *arguments, char *path) {
    const bool is_c = arguments->command->takes_firmware && g_str_has_suffix(path, ".c");
    g_ptr_array_add(is_c ? arguments->sources : arguments->files, path);
}

wk_exit_status wk_command_start(const wk_command *command, int argc, char **argv) {
    struct option known[WK_MAX_OPTIONS + 2] = {{"help", no_argument, nullptr, HELP}};
    for (int i = 0; command->options[i].name; i++) {
        const wk_option *option = &command->options[i];
        known[i + 1] =
            (struct option){option->name, option->argument ? required_argument : no_argument,
                            nullptr, FIRST_OPTION + i};
    }
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    g_autoptr(GPtrArray) sources = g_ptr_array_new_null_terminated(0, nullptr, true);
    g_autoptr(GPtrArray) also_read = g_ptr_array_new_with_free_func(g_free);
    wk_arguments arguments = {
        .command = command, .files = files, .sources = sources, .also_read = also_read};
    for (;;) {
        const char *word = argv[optind];
        const int code = getopt_long(argc, argv, "-:h", known, nullptr);
        if (code == -1) break;
        if (code == HELP) return print_help(command);
        if (code == OPERAND) {
            add_operand(&arguments, optarg);
            continue;
        }
        if (code < FIRST_OPTION) return refuse_option(command, code, word);
        const wk_option *option = &command->options[code - FIRST_OPTION];
        const char **value = &arguments.values[code - FIRST_OPTION];
        if (option->argument && *value) {
            return wk_misuse(command, "--%s is given twice", option->name);
        }
        if (option->argument && g_str_has_prefix(optarg, "--")) {
            optopt = code;
            return refuse_option(command, NO_ARGUMENT, word);
        }
        *value = option->argument ? optarg : "";
    }
    for (int i = optind; i < argc; i++) add_operand(&arguments, argv[i]);
    const wk_exit_status status = check_files(&arguments);
    if (command->takes_firmware) wk_add_shipped_source(&arguments);
    if (sources->len || command->file_is_optional) wk_firmware_prepare_process();
    return status == WK_EXIT_OK ? command->run(&arguments) : status;
}
