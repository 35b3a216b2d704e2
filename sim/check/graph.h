// A scenario's structure as a diagram, or as C: what runs where, and what connects it.
#ifndef WK_GRAPH_H
#define WK_GRAPH_H

#include "sim/scenario/scenario.h"

#define WK_GRAPH_FORMATS(X)        \
    X(WK_GRAPH_DOT, "dot")         \
    X(WK_GRAPH_MERMAID, "mermaid") \
    X(WK_GRAPH_C, "c")
typedef enum { WK_GRAPH_FORMATS(WK_WORD_ENUM) } wk_graph_format;

void wk_graph_append(const wk_scenario *scenario, wk_graph_format format, GString *out);

#endif
