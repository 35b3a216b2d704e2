#include "sim/explore/steering/tape.h"

// A range takes as few bytes as hold it, so a range of 0 to 255 is given the bytes as they are.
static uint64_t read_draw(wk_tape *self, uint64_t last) {
    uint64_t number = 0;
    for (uint64_t left = last; left && self->front < self->back; left >>= CHAR_BIT)
        number = number << CHAR_BIT | self->bytes[self->front++];
    return number <= last ? number : number % (last + 1);
}

// Most bytes leave the schedule alone, as most of a run must for a bug to be reached.
static uint64_t read_turn(wk_tape *self, uint64_t last) {
    constexpr int FIRST_THAT_TURNS = 192;
    const uint8_t byte = self->bytes[--self->back];
    return byte < FIRST_THAT_TURNS ? 0 : 1 + byte % last;
}

static uint64_t choose(wk_chooser *chooser, const wk_choice *choice) {
    wk_tape *const self = WK_CONTAINER_OF(chooser, wk_tape, guide.chooser);
    if (self->front == self->back) return choice->usual;
    return (choice->kind == WK_CHOICE_DRAW ? read_draw : read_turn)(self, choice->last);
}

static void begin(wk_guide *, uint64_t) {
}

void wk_tape_init(wk_tape *tape, const wk_survey *survey) {
    tape->guide = (wk_guide){.chooser = {choose}, .begin = begin, .heeded_sites = tape->is_shared};
    for (size_t slot = 0; slot < WK_SITE_SLOTS; slot++)
        tape->is_shared[slot] = survey->classes[slot] != WK_SITE_PRIVATE;
}

void wk_tape_load(wk_tape *tape, const uint8_t *bytes, size_t size) {
    tape->bytes = bytes;
    tape->front = 0;
    tape->back = size;
}
