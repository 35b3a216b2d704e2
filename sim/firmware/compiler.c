#include "sim/firmware/compiler.h"

#include <dlfcn.h>
#include <errno.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

#include "sim/firmware/async_checks.h"
#include "sim/firmware/running/board.h"
#include "sim/firmware/running/c_library.h"
#include "sim/places.h"
#include "sim/probe/probe.h"
#include "sim/trace/text.h"

typedef struct {
    const wk_firmware_options *options;
    GStrv command, user_flags; // CC and CFLAGS, in words
    bool is_clang;
    GPtrArray *inputs;
    GString *messages;
} compiler;

static GStrv split_variable(const char *name, const char *fallback, GString *messages) {
    g_autofree char *text = g_strstrip(g_strdup(g_getenv(name) ? g_getenv(name) : ""));
    g_autoptr(GError) error = nullptr;
    GStrv words = nullptr;
    if (!*text) return g_strsplit(fallback, " ", -1);
    if (g_shell_parse_argv(text, nullptr, &words, &error)) return words;
    g_string_append_printf(messages, "waken: %s has an unmatched quote or a stray \\ or #\n", name);
    return nullptr;
}

static void add(GStrvBuilder *line, const char *flags) {
    g_auto(GStrv) words = g_strsplit(flags, " ", -1);
    g_strv_builder_addv(line, (const char **)words);
}

static GStrvBuilder *begin_line(const compiler *self) {
    GStrvBuilder *line = g_strv_builder_new();
    g_strv_builder_addv(line, (const char **)self->command);
    return line;
}

// What the compiler said stays as it is, but for control characters other than its layout's.
static void pass_on(const char *said, GString *messages) {
    g_autofree char *valid = g_utf8_make_valid(said, -1);
    for (const char *at = valid; *at;) {
        const size_t length = strcspn(at, "\n\t");
        g_autofree char *piece = g_strndup(at, length);
        wk_put_text(messages, piece);
        at += length;
        if (*at) g_string_append_c(messages, *at++);
    }
}

static void hear_all_signals(gpointer) {
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
}

// `output` gets the command's standard output, unless it is null.
static bool run_line(const compiler *self, GStrvBuilder *line, char **output) {
    g_auto(GStrv) words = g_strv_builder_end(line);
    g_autoptr(GError) error = nullptr;
    g_autofree char *said = nullptr;
    int status = 0;
    const GSpawnFlags flags = G_SPAWN_SEARCH_PATH | (output ? 0 : G_SPAWN_STDOUT_TO_DEV_NULL);
    if (!g_spawn_sync(nullptr, words, nullptr, flags, hear_all_signals, nullptr, output, &said,
                      &status, &error)) {
        g_autofree char *line_of_text = g_strdup_printf(
            "waken: cannot run the C compiler `%s`; install one, or set CC to another\n", words[0]);
        pass_on(line_of_text, self->messages);
        return false;
    }
    pass_on(said, self->messages);
    if (status != 0 && !*said) wk_put(self->messages, "waken: the C compiler failed; check CC\n");
    return status == 0;
}

static char *ask(const compiler *self, const char *question) {
    g_autoptr(GStrvBuilder) line = begin_line(self);
    g_autofree char *answer = nullptr;
    g_strv_builder_add(line, question);
    return run_line(self, line, &answer) ? g_strchomp(g_steal_pointer(&answer)) : nullptr;
}

static bool find_compiler(compiler *self) {
    self->command = split_variable("CC", "cc", self->messages);
    self->user_flags = split_variable("CFLAGS", "", self->messages);
    g_autofree char *version = self->command && self->user_flags ? ask(self, "--version") : nullptr;
    self->is_clang = version && strstr(version, "clang");
    return version != nullptr;
}

static void forget_compiler(compiler *self) {
    g_strfreev(self->command);
    g_strfreev(self->user_flags);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(compiler, forget_compiler)

static bool wants_address_sanitizer(void) {
    const char *flags = g_getenv("CFLAGS");
    return flags && g_regex_match_simple("-fsanitize=\\S*address", flags, 0, 0);
}

// The probe uses the thread sanitizer's calls, which cannot be had beside AddressSanitizer.
static bool is_probed(const compiler *self) {
    return self->options->use != WK_FIRMWARE_LIVE && !wants_address_sanitizer();
}

static void add_file(GStrvBuilder *line, const char *source, const char *output) {
    g_autofree char *no_option = g_strconcat(*source == '-' ? "./" : "", source, nullptr);
    g_strv_builder_add_many(line, "-c", no_option, "-o", output, nullptr);
}

// The compiler lists them as a rule for make, which escapes spaces as a shell does.
static void note_inputs(const compiler *self, const char *rule_file) {
    g_autofree char *rule = nullptr;
    g_auto(GStrv) words = nullptr;
    if (!g_file_get_contents(rule_file, &rule, nullptr, nullptr)) return;
    if (!g_shell_parse_argv(rule, nullptr, &words, nullptr)) return;
    for (char **path = words + 1; *path; path++)
        if (**path) g_ptr_array_add(self->inputs, g_strdup(*path));
}

static bool compile(const compiler *self, const char *source, const char *object) {
    g_autoptr(GStrvBuilder) line = begin_line(self);
    g_autofree char *rule_file = g_strconcat(object, ".d", nullptr);
    add(line, "-g -O1 -Wall -fPIC -Werror=implicit-function-declaration");
    add(line, "-fstack-clash-protection -fstack-protector-strong");
    add(line, self->is_clang ? WK_CLANG_CHECKS : WK_GCC_CHECKS);
    const char *headers = wk_place(WK_PLACE_HEADERS);
    g_autofree char *port = g_build_filename(headers, "hal_sim", "port", nullptr);
    g_strv_builder_add_many(line, "-I", port, "-I", headers, nullptr);
    if (is_probed(self)) add(line, wk_probe_compiler_flags(self->is_clang));
    g_strv_builder_addv(line, (const char **)self->user_flags);
    // With it, printf would go by another name. And CFLAGS may hold libraries, for the link.
    add(line, "-U_FORTIFY_SOURCE");
    if (self->is_clang) add(line, "-Qunused-arguments");
    g_strv_builder_add_many(line, "-MMD", "-MF", rule_file, nullptr);
    add_file(line, source, object);
    if (!run_line(self, line, nullptr)) return false;
    note_inputs(self, rule_file);
    return true;
}

#define WRAP(function) ",--wrap=" #function

// -Bsymbolic keeps the firmware's names its own, even where the C library has the same.
static bool link_objects(const compiler *self, const GPtrArray *objects, const char *library) {
    g_autoptr(GStrvBuilder) line = begin_line(self);
    add(line, "-shared -fPIC -Wl,-Bsymbolic" WK_WRAPPED_FUNCTIONS(WRAP) WK_POLLED_FUNCTIONS(WRAP));
    if (is_probed(self)) add(line, wk_probe_linker_flags());
    for (guint i = 0; i < objects->len; i++) g_strv_builder_add(line, objects->pdata[i]);
    g_strv_builder_addv(line, (const char **)self->user_flags);
    if (self->is_clang) add(line, "-Qunused-arguments");
    g_strv_builder_add_many(line, "-lm", "-o", library, nullptr);
    return run_line(self, line, nullptr);
}

// A file in memory goes when the process does, however that ends, and gdb can still read it.
int wk_copy_to_memory(const char *library, GString *messages) {
    g_autofree char *bytes = nullptr;
    gsize size = 0;
    const bool is_read = g_file_get_contents(library, &bytes, &size, nullptr);
    const int descriptor = is_read ? memfd_create("firmware", MFD_CLOEXEC) : -1;
    if (descriptor >= 0 && write(descriptor, bytes, size) == (ssize_t)size) return descriptor;
    g_string_append_printf(messages, "waken: cannot read the compiler's output: %s\n",
                           g_strerror(errno));
    if (descriptor >= 0) close(descriptor);
    return -1;
}

static int build_in(const compiler *self, const char *folder) {
    g_autoptr(GPtrArray) objects = g_ptr_array_new_with_free_func(g_free);
    bool compiled = true;
    for (const char *const *source = self->options->sources; *source; source++) {
        char *object = g_strdup_printf("%s/%u.o", folder, objects->len);
        g_ptr_array_add(objects, object);
        compiled &= compile(self, *source, object);
    }
    g_autofree char *library = g_build_filename(folder, "firmware.so", nullptr);
    if (!compiled || !link_objects(self, objects, library)) return -1;
    return wk_copy_to_memory(library, self->messages);
}

static void remove_folder(const char *folder) {
    g_autoptr(GDir) listing = g_dir_open(folder, 0, nullptr);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, nullptr);
        (void)g_remove(path);
    }
    (void)g_rmdir(folder);
}

static int build(const compiler *self) {
    g_autofree char *folder = g_dir_make_tmp("waken-XXXXXX", nullptr);
    if (!folder) {
        wk_put(self->messages, "waken: cannot make a folder to compile in; check TMPDIR\n");
        return -1;
    }
    const int descriptor = build_in(self, folder);
    remove_folder(folder);
    return descriptor;
}

// A signal that would end the program waits until the folder is gone.
int wk_compile(const wk_firmware_options *options, GPtrArray *inputs, GString *messages) {
    g_auto(compiler) self = {.options = options, .inputs = inputs, .messages = messages};
    if (!find_compiler(&self)) return -1;
    sigset_t endings;
    sigset_t before;
    sigemptyset(&endings);
    sigaddset(&endings, SIGINT);
    sigaddset(&endings, SIGTERM);
    sigaddset(&endings, SIGHUP);
    pthread_sigmask(SIG_BLOCK, &endings, &before);
    const int descriptor = build(&self);
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
    return descriptor;
}

static char *find_sanitizer(const compiler *self) {
    if (!self->is_clang) return ask(self, "-print-file-name=libasan.so");
    g_autofree char *machine = ask(self, "-dumpmachine");
    if (!machine) return nullptr;
    g_autofree char *question = g_strdup_printf("-print-file-name=libclang_rt.asan-%.*s.so",
                                                (int)strcspn(machine, "-"), machine);
    return ask(self, question);
}

static GStrv own_arguments(void) {
    g_autofree char *bytes = nullptr;
    gsize size = 0;
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    if (!g_file_get_contents("/proc/self/cmdline", &bytes, &size, nullptr)) return nullptr;
    for (const char *at = bytes; at < bytes + size; at += strlen(at) + 1) {
        g_strv_builder_add(words, at);
    }
    return g_strv_builder_end(words);
}

// The sanitizer's runtime must be the first library in a process. Whatever goes wrong here is
// reported when the firmware is built or loaded.
void wk_firmware_prepare_process(void) {
    static const char mark[] = "WAKEN_PRELOADED";
    if (g_getenv(mark)) {
        g_unsetenv(mark);
        g_unsetenv("LD_PRELOAD"); // or the compiler would get it too
        return;
    }
    if (!wants_address_sanitizer() || dlsym(RTLD_DEFAULT, "__asan_init")) return;
    g_autoptr(GString) ignored = g_string_new(nullptr);
    g_auto(compiler) self = {.messages = ignored};
    g_autofree char *runtime = find_compiler(&self) ? find_sanitizer(&self) : nullptr;
    g_autofree char *program = g_file_read_link("/proc/self/exe", nullptr);
    g_auto(GStrv) arguments = own_arguments();
    if (!runtime || !g_path_is_absolute(runtime) || !program || !arguments) return;
    g_auto(GStrv) variables = g_environ_setenv(g_get_environ(), mark, "1", true);
    variables = g_environ_setenv(variables, "LD_PRELOAD", runtime, true);
    variables = g_environ_setenv(variables, "ASAN_OPTIONS", "detect_leaks=0", false);
    execve(program, arguments, variables);
}
