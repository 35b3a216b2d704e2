// Where the files that come with waken are, whether it is installed or runs from its build folder.
#ifndef WK_PLACES_H
#define WK_PLACES_H

typedef enum {
    WK_PLACE_HEADERS, // holds core/ and hal_sim/
    WK_PLACE_SCENARIOS,
} wk_place_kind;

// An absolute path, which lasts as long as the program.
const char *wk_place(wk_place_kind kind);

// The NAME.c beside a NAME.json that is among the shipped scenarios, to be freed; otherwise null.
char *wk_shipped_source(const char *path);

#endif
