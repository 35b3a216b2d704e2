// Finds what a misspelt word was meant to be.
#include <string.h>

#include "sim/scenario/read/loader.h"

constexpr int LONGEST_WORD = 64;

// How many letters must be added, dropped, changed or swapped with a neighbour, whatever their
// case. It stops at `enough`.
static size_t edit_distance(const char *a, const char *b, size_t enough) {
    const size_t a_length = strnlen(a, LONGEST_WORD);
    const size_t b_length = strnlen(b, LONGEST_WORD);
    if (MAX(a_length, b_length) == LONGEST_WORD) return enough;
    if (MAX(a_length, b_length) - MIN(a_length, b_length) >= enough) return enough;

    size_t cost[LONGEST_WORD][LONGEST_WORD];
    for (size_t j = 0; j <= b_length; j++) cost[0][j] = j;
    for (size_t i = 1; i <= a_length; i++) {
        size_t least = cost[i][0] = i;
        for (size_t j = 1; j <= b_length; j++) {
            const bool differ = g_ascii_tolower(a[i - 1]) != g_ascii_tolower(b[j - 1]);
            size_t best = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
            best = MIN(best, cost[i - 1][j - 1] + differ);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
            least = MIN(least, best);
        }
        if (least >= enough) return enough;
    }
    return cost[a_length][b_length];
}

wk_guess wk_guess_begin(const char *typed) {
    // One slip in three letters; with more it is another word.
    const size_t length = strlen(typed);
    const size_t slips = length < 2 ? 0 : CLAMP(length / 3, 1, 3);
    return (wk_guess){.typed = typed, .distance = slips + 1};
}

bool wk_guess_offer(wk_guess *guess, const char *candidate) {
    const size_t distance = edit_distance(guess->typed, candidate, guess->distance);
    if (distance >= guess->distance || !*candidate) return false;
    guess->best = candidate;
    guess->distance = distance;
    return true;
}

const char *wk_nearest(const char *typed, const char *const *words) {
    wk_guess guess = wk_guess_begin(typed);
    for (; *words; words++) wk_guess_offer(&guess, *words);
    return guess.best;
}

const char *wk_advice(wk_loader *loader, const char *typed, const char *const *choices) {
    const char *nearest = wk_nearest(typed, choices);
    GString *text = g_string_new(nullptr);
    if (nearest)
        g_string_printf(text, "did you mean \"%s\"?", nearest);
    else
        g_string_printf(text, "use %s", wk_join(loader, choices));
    return wk_keep(loader, text);
}

void wk_fail_keyless(wk_loader *loader, const wk_item *item, const char *noun,
                     const char *const *keys, const char *help) {
    WK_EACH(member, loader, item) {
        const char *meant = wk_nearest(member.json->string, keys);
        if (!meant) continue;
        wk_fail(loader, item, "unknown key %s in %s; did you mean \"%s\"?",
                wk_quote(loader, member.json->string), noun, meant);
        return;
    }
    wk_fail(loader, item, "%s needs the key %s: %s", noun, wk_join(loader, keys), help);
}
