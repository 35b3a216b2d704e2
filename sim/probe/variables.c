#include "sim/probe/variables.h"

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <fcntl.h>
#include <glib.h>
#include <unistd.h>

struct wk_variables {
    const char *path;
    GHashTable *known; // from an offset and a size to a wk_variable
};

typedef struct {
    Dwarf_Word offset, size; // of the bytes, within `type` once that is found
    Dwarf_Die type;
    GString *name;
} search;

static bool type_of(Dwarf_Die *thing, Dwarf_Die *type) {
    Dwarf_Attribute attribute;
    return dwarf_formref_die(dwarf_attr_integrate(thing, DW_AT_type, &attribute), type) != nullptr;
}

// If the bytes are all in the thing that begins at `start`, the search goes on inside that.
static bool enter(search *self, Dwarf_Die *thing, Dwarf_Word start) {
    Dwarf_Die type;
    Dwarf_Word size = 0;
    if (!type_of(thing, &type) || dwarf_aggregate_size(&type, &size) != 0) return false;
    if (self->offset < start || self->offset + self->size > start + size) return false;
    self->offset -= start;
    self->type = type;
    if (!dwarf_diename(thing)) return true;
    g_string_append_printf(self->name, "%s%s", self->name->len ? "." : "", dwarf_diename(thing));
    return true;
}

static bool address_of(Dwarf_Die *variable, Dwarf_Addr *address) {
    Dwarf_Attribute location;
    Dwarf_Attribute indirect;
    Dwarf_Op *steps = nullptr;
    size_t count = 0;
    if (!dwarf_attr(variable, DW_AT_location, &location) ||
        dwarf_getlocation(&location, &steps, &count) != 0 || count == 0) {
        return false;
    }
    *address = steps->number;
    return steps->atom == DW_OP_addr || (steps->atom == DW_OP_addrx &&
                                         dwarf_getlocation_attr(&location, steps, &indirect) == 0 &&
                                         dwarf_formaddr(&indirect, address) == 0);
}

// A static variable may be inside a function.
static bool enter_variable(search *self, Dwarf_Die *scope) {
    Dwarf_Die child;
    for (int end = dwarf_child(scope, &child); !end; end = dwarf_siblingof(&child, &child)) {
        Dwarf_Addr address = 0;
        const bool is_global = dwarf_tag(&child) == DW_TAG_variable && address_of(&child, &address);
        if (is_global ? enter(self, &child, address) : enter_variable(self, &child)) return true;
    }
    return false;
}

static bool enter_member(search *self, Dwarf_Die *record) {
    Dwarf_Die member;
    for (int end = dwarf_child(record, &member); !end; end = dwarf_siblingof(&member, &member)) {
        Dwarf_Attribute location;
        Dwarf_Word start = 0;
        if (dwarf_tag(&member) != DW_TAG_member || dwarf_hasattr(&member, DW_AT_bit_size)) continue;
        (void)dwarf_formudata(dwarf_attr(&member, DW_AT_data_member_location, &location), &start);
        if (enter(self, &member, start)) return true;
    }
    return false;
}

static Dwarf_Word length_of(Dwarf_Die *dimension) {
    Dwarf_Attribute bound;
    Dwarf_Word number = 0;
    if (dwarf_formudata(dwarf_attr(dimension, DW_AT_count, &bound), &number) == 0) return number;
    (void)dwarf_formudata(dwarf_attr(dimension, DW_AT_upper_bound, &bound), &number);
    return number + 1;
}

static bool enter_element(search *self, Dwarf_Die *array) {
    Dwarf_Die dimension;
    Dwarf_Word stride = 0;
    if (dwarf_aggregate_size(array, &stride) != 0) return false;
    for (int end = dwarf_child(array, &dimension); !end;
         end = dwarf_siblingof(&dimension, &dimension)) {
        stride /= MAX(length_of(&dimension), 1);
        if (!stride || self->offset % stride + self->size > stride) return false;
        g_string_append_printf(self->name, "[%" G_GUINT64_FORMAT "]", self->offset / stride);
        self->offset %= stride;
    }
    return type_of(array, &self->type);
}

static bool enter_part(search *self) {
    Dwarf_Die bare;
    if (dwarf_peel_type(&self->type, &bare) != 0) return false;
    if (dwarf_tag(&bare) == DW_TAG_array_type) return enter_element(self, &bare);
    return enter_member(self, &bare);
}

// Here uint64_t is a long, as size_t is, so only the names on the way tell them apart.
static bool is_wide(Dwarf_Die type) {
    for (bool more = true; more && dwarf_tag(&type) != DW_TAG_pointer_type;
         more = type_of(&type, &type)) {
        const char *name = dwarf_diename(&type);
        if (name && g_regex_match_simple("int(_least|_fast)?64_t$|^long long|^double$", name, 0, 0))
            return true;
    }
    return false;
}

static wk_variable *look_up(const char *path, uintptr_t offset, size_t size) {
    g_autoptr(GString) name = g_string_new(nullptr);
    search self = {.offset = offset, .size = size, .name = name};
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    Dwarf *const dwarf = dwarf_begin(descriptor, DWARF_C_READ);
    Dwarf_Die file;
    bool is_found = false;
    for (Dwarf_CU *unit = nullptr;
         !is_found && dwarf_get_units(dwarf, unit, &unit, nullptr, nullptr, &file, nullptr) == 0;) {
        is_found = enter_variable(&self, &file);
    }
    while (is_found && enter_part(&self)) {
    }
    g_autofree char *text = g_utf8_make_valid(is_found ? name->str : "a global", -1);
    wk_variable *const variable = g_malloc(sizeof *variable + strlen(text) + 1);
    variable->is_wide = is_found && is_wide(self.type);
    memcpy(variable->name, text, strlen(text) + 1);
    dwarf_end(dwarf);
    if (descriptor >= 0) close(descriptor);
    return variable;
}

wk_variables *wk_variables_new(const char *path) {
    wk_variables *const variables = g_new(wk_variables, 1);
    *variables =
        (wk_variables){path, g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, g_free)};
    return variables;
}

void wk_variables_free(wk_variables *variables) {
    g_hash_table_unref(variables->known);
    g_free(variables);
}

const wk_variable *wk_variables_describe(wk_variables *variables, uintptr_t offset, size_t size) {
    const uint64_t key = (uint64_t)size << 32 | offset;
    wk_variable *variable = g_hash_table_lookup(variables->known, &key);
    if (variable) return variable;
    variable = look_up(variables->path, offset, size);
    g_hash_table_insert(variables->known, g_memdup2(&key, sizeof key), variable);
    return variable;
}
