#include "sim/probe/globals.h"

#include <glib.h>
#include <link.h>

typedef uint64_t piece __attribute__((vector_size(16), may_alias));

typedef struct {
    uintptr_t base, start, end;
} search;

// The first part of the writable segment is made read-only once it has been relocated.
static int look_in(struct dl_phdr_info *object, size_t, void *data) {
    search *const self = data;
    if (object->dlpi_addr != self->base) return 0;
    for (const ElfW(Phdr) *part = object->dlpi_phdr; part < object->dlpi_phdr + object->dlpi_phnum;
         part++) {
        const uintptr_t start = self->base + part->p_vaddr;
        if (part->p_type == PT_GNU_RELRO) self->start = MAX(self->start, start + part->p_memsz);
        if (part->p_type != PT_LOAD || !(part->p_flags & PF_W)) continue;
        self->start = MAX(self->start, start);
        self->end = start + part->p_memsz;
    }
    return 1;
}

wk_globals wk_globals_find(uintptr_t base) {
    search self = {.base = base};
    dl_iterate_phdr(look_in, &self);
    const uintptr_t start = self.start / sizeof(piece) * sizeof(piece);
    const size_t pieces = (MAX(self.end, start) - start + sizeof(piece) - 1) / sizeof(piece);
    return (wk_globals){(void *)start, pieces * sizeof(piece)}; // NOLINT(performance-no-int-to-ptr)
}

// Under AddressSanitizer, memcpy would object to the guard bytes between the firmware's variables.
[[gnu::no_sanitize("address")]] static void copy(volatile piece *to, const piece *from,
                                                 size_t size) {
    for (size_t i = 0; i < size / sizeof(piece); i++) to[i] = from[i];
}

void *wk_globals_save(wk_globals globals) {
    void *const saved = g_malloc(globals.size);
    copy(saved, globals.start, globals.size);
    return saved;
}

void wk_globals_restore(wk_globals globals, const void *saved) {
    copy(globals.start, saved, globals.size);
}
