// A scenario as C for wk_start.h: its executors, objects and graph, with a stub for each script.
#ifndef WK_SKELETON_H
#define WK_SKELETON_H

#include "sim/scenario/scenario.h"

void wk_skeleton_append(const wk_scenario *scenario, GString *out);

// The rest is what this folder's files share.

typedef struct {
    const wk_scenario *scenario;
    GString *out;
    // By symbol: an identifier's end, unique in the file. A prefix says what it is, as in node_NET.
    const char **stems;
    GStringChunk *texts;  // owns the stems, and what the functions below return
    size_t counted, line; // how much of `out` has had its lines counted, and the line there
} wk_skeleton;

#define WK_CONSTANT_TEXT(constant, text) #constant,

// The name in C of a constant from one of the lists in core/words.h.
#define WK_CONSTANT_OF(list, value) ((const char *const[]){list(WK_CONSTANT_TEXT)}[value])

// spelling.c
wk_skeleton wk_skeleton_begin(const wk_scenario *scenario, GString *out);
void wk_skeleton_end(wk_skeleton *c);
G_GNUC_PRINTF(2, 3) void wk_c_put(const wk_skeleton *c, const char *format, ...);

// Users' text, for a string or a comment. It can end neither, and hides nothing from a reader.
const char *wk_c_text(const wk_skeleton *c, const char *text);
const char *wk_c_comment(const wk_skeleton *c, const char *text);

// Constant expressions: a time in the port's ticks, and the address of a node or a pool's member.
const char *wk_c_time(const wk_skeleton *c, wk_time ns);
const char *wk_c_node(const wk_skeleton *c, uint32_t node);

// One line of an async function.
G_GNUC_PRINTF(2, 3) void wk_c_await(wk_skeleton *c, const char *format, ...);

// stubs.c
void wk_c_put_stubs(wk_skeleton *c);

#endif
