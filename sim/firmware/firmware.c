// Loading the compiled object, and looking things up in it.
#include <dlfcn.h>
#include <link.h>
#include <unistd.h>

#include "sim/firmware/compiler.h"
#include "sim/firmware/loaded.h"
#include "sim/trace/text.h"

bool wk_firmware_refuse(const wk_declaration *declaration, GString *errors, const char *format,
                        ...) {
    va_list values;
    va_start(values, format);
    g_autofree char *cause = g_strdup_vprintf(format, values);
    va_end(values);
    g_autofree char *line =
        declaration ? g_strdup_printf("%s:%u: %s", declaration->file, declaration->line, cause)
                    : g_steal_pointer(&cause);
    g_autofree char *valid = g_utf8_make_valid(line, -1);
    wk_put_text(errors, valid);
    wk_put(errors, "\n");
    return false;
}

// dlsym also searches the libraries that the firmware uses, and finds variables.
void (*wk_firmware_function(const wk_firmware *firmware, const char *name))(void) {
    const union {
        void *address;
        void (*function)(void);
    } found = {dlsym(firmware->handle, name)};
    Dl_info place;
    void *symbol = nullptr;
    if (!found.address || !dladdr1(found.address, &place, &symbol, RTLD_DL_SYMENT)) return nullptr;
    const bool is_code = symbol && ELF64_ST_TYPE(((const ElfW(Sym) *)symbol)->st_info) == STT_FUNC;
    return is_code && strcmp(place.dli_fname, firmware->path) == 0 ? found.function : nullptr;
}

// Compilers lay a section out in any order, and each has its way to spell a header's folder. The
// trace must depend on neither.
static gint by_place(gconstpointer left, gconstpointer right) {
    const wk_declaration *a = *(const wk_declaration *const *)left;
    const wk_declaration *b = *(const wk_declaration *const *)right;
    const int by_name = strcmp(basename(a->file), basename(b->file));
    const int by_file = by_name ? by_name : strcmp(a->file, b->file);
    return by_file ? by_file : (a->number > b->number) - (a->number < b->number);
}

static void read_declarations(wk_firmware *firmware) {
    const wk_declarations *table = dlsym(firmware->handle, "wk_board_declarations");
    for (const wk_declaration *const *at = table ? table->first : nullptr; at && at < table->end;
         at++)
        g_ptr_array_add(firmware->declarations, (gpointer)*at);
    g_ptr_array_sort(firmware->declarations, by_place);
    const char *last = "";
    for (guint i = 0; i < firmware->declarations->len; i++) {
        const wk_declaration *declaration = wk_declaration_at(firmware, i);
        if (strcmp(last, declaration->file) != 0)
            g_ptr_array_add(firmware->files, (gpointer)(last = declaration->file));
        if (declaration->part == WK_PART_GRAPH) firmware->graph = declaration;
        if (declaration->part == WK_PART_SUPERVISOR) firmware->supervisor = declaration->storage;
    }
    firmware->boot = wk_firmware_function(firmware, "wk_boot");
}

static void refuse_to_load(const wk_firmware *firmware, GString *messages) {
    const char *cause = dlerror();
    if (g_str_has_prefix(cause, firmware->path)) cause += strlen(firmware->path) + strlen(": ");
    wk_firmware_refuse(nullptr, messages, "waken: cannot load the firmware: %s%s", cause,
                       strstr(cause, "undefined") ? "; name the C file that defines it, or for "
                                                    "something in the scenario, use WK_EXTERN"
                                                  : "");
}

static wk_firmware *load(int descriptor, GPtrArray *inputs, GString *messages) {
    if (descriptor < 0) return nullptr;
    wk_firmware *firmware = g_new(wk_firmware, 1);
    *firmware = (wk_firmware){.descriptor = descriptor,
                              .path = g_strdup_printf("/proc/%d/fd/%d", getpid(), descriptor),
                              .inputs = g_ptr_array_ref(inputs),
                              .lines = g_hash_table_new_full(nullptr, nullptr, nullptr, g_free),
                              .declarations = g_ptr_array_new(),
                              .files = g_ptr_array_new()};
    firmware->handle = dlopen(firmware->path, RTLD_NOW | RTLD_LOCAL);
    if (!firmware->handle) {
        refuse_to_load(firmware, messages);
        wk_firmware_free(firmware);
        return nullptr;
    }
    firmware->code = wk_host_code_around(wk_firmware_address(firmware));
    read_declarations(firmware);
    if (!firmware->files->len) g_ptr_array_add(firmware->files, "firmware");
    return firmware;
}

wk_firmware *wk_firmware_new(const wk_firmware_options *options, GString *messages) {
    g_autoptr(GPtrArray) inputs = g_ptr_array_new_null_terminated(1, g_free, true);
    return load(wk_compile(options, inputs, messages), inputs, messages);
}

wk_firmware *wk_firmware_copy(const wk_firmware *original, const wk_scenario *scenario,
                              const char *path, GString *errors) {
    wk_firmware *copy = load(wk_copy_to_memory(original->path, errors), original->inputs, errors);
    if (!copy || wk_firmware_tie(copy, scenario, path, errors)) return copy;
    wk_firmware_free(copy);
    return nullptr;
}

void wk_firmware_free(wk_firmware *firmware) {
    if (!firmware) return;
    wk_firmware_untie(firmware);
    g_ptr_array_unref(firmware->declarations);
    g_ptr_array_unref(firmware->files);
    g_ptr_array_unref(firmware->inputs);
    g_hash_table_unref(firmware->lines);
    if (firmware->handle) dlclose(firmware->handle);
    // An object that cannot be unloaded keeps its path, or the next one would be taken for it.
    if (!dlopen(firmware->path, RTLD_NOW | RTLD_NOLOAD)) close(firmware->descriptor);
    g_free(firmware->path);
    g_free(firmware);
}

wk_scenario *wk_firmware_load_scenario(wk_firmware *firmware, const char *path, GString *errors) {
    g_autofree char *declared = firmware ? wk_firmware_describe(firmware, errors) : nullptr;
    if (firmware && !declared) return nullptr;
    wk_scenario *scenario = wk_scenario_load_with(path, declared, errors);
    if (!scenario) return nullptr;
    if (firmware ? wk_firmware_tie(firmware, scenario, path, errors) : !scenario->needs_firmware)
        return scenario;
    if (!firmware)
        wk_firmware_refuse(nullptr, errors,
                           "%s: it has a \"run\", and C runs only if you name it; add the C files "
                           "to the command, after this one",
                           path);
    wk_scenario_free(scenario);
    return nullptr;
}

void *wk_firmware_handle(const wk_firmware *firmware) {
    return firmware->handle;
}

const void *wk_firmware_address(const wk_firmware *firmware) {
    const struct link_map *object = nullptr;
    return dlinfo(firmware->handle, RTLD_DI_LINKMAP, (void *)&object) == 0 ? object->l_ld : nullptr;
}

const char *wk_firmware_path(const wk_firmware *firmware) {
    return firmware->path;
}

const uint32_t *wk_firmware_frame_sizes(const wk_firmware *firmware) {
    return firmware ? firmware->frame_sizes : nullptr;
}

const char *wk_firmware_source_path(const wk_firmware *firmware, uint32_t source) {
    return firmware->files->pdata[source];
}

const char *const *wk_firmware_inputs(const wk_firmware *firmware) {
    return (const char *const *)firmware->inputs->pdata;
}

uint32_t wk_firmware_first_step(const wk_firmware *firmware, const wk_scenario *scenario,
                                wk_id who) {
    if (scenario->symbols[who].role == WK_ROLE_TASK)
        return firmware->first_steps[wk_index(scenario, who)];
    const union {
        void (*function)(void);
        const void *address;
    } handler = {firmware->ties[who].handler};
    const char *line = handler.address ? wk_firmware_line_at(firmware, handler.address) : nullptr;
    return line ? wk_step_find_in_c(scenario, line) : 0;
}

uint32_t wk_firmware_step(const wk_firmware *firmware, const char *file, uint32_t line) {
    for (guint i = 0; i < firmware->files->len; i++) {
        const char *known = firmware->files->pdata[i];
        if (known == file || strcmp(known, file) == 0) return wk_step_in_c(i, line);
    }
    return 0;
}

wk_id wk_firmware_name_at(const wk_firmware *firmware, const void *address) {
    for (guint low = 0, high = firmware->rooms->len; low < high;) {
        const guint middle = (low + high) / 2;
        const wk_named_room *room = &g_array_index(firmware->rooms, wk_named_room, middle);
        if ((uintptr_t)address < room->start) {
            high = middle;
        } else if ((uintptr_t)address >= room->end) {
            low = middle + 1;
        } else {
            return room->id;
        }
    }
    return WK_ID_NONE;
}
