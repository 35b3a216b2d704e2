// The languages that a graph can be written in. A label is a name, as text, over a line of detail.
#ifndef WK_NOTATION_H
#define WK_NOTATION_H

#include "sim/check/graph.h"

typedef enum { WK_BOX_NODE, WK_BOX_TASK, WK_BOX_HANDLER, WK_BOX_OBJECT, WK_BOX_WORLD } wk_box;
typedef enum { WK_ARROW_DEPENDENCY, WK_ARROW_DATA, WK_ARROW_CONTROL } wk_arrow;

typedef struct {
    wk_id id;
    const char *name, *detail;
} wk_label;

typedef struct {
    wk_id from, to;
    wk_arrow arrow;
    const char *word; // one of the format's own
} wk_edge;

typedef struct {
    void (*begin)(GString *out, const char *title);
    void (*open_group)(GString *out, int depth, wk_label label);
    void (*box)(GString *out, int depth, wk_label label, wk_box box);
    void (*edge)(GString *out, const wk_edge *edge);
    const char *close_group, *end;
} wk_notation;

extern const wk_notation wk_dot_notation, wk_mermaid_notation;

#endif
