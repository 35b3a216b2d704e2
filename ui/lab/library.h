// The scenarios that come with waken, as the menu lists them.
#ifndef WK_UI_LIBRARY_H
#define WK_UI_LIBRARY_H

#include <glib.h>
#include <stdint.h>

enum { WK_SHELF_LESSONS, WK_SHELF_SYSTEMS, WK_SHELF_HAZARDS, WK_SHELF_COUNT };

typedef struct {
    const char *folder, *heading, *summary;
} wk_shelf;

extern const wk_shelf wk_shelves[WK_SHELF_COUNT];

typedef struct {
    char *path, *title, *about;
    uint32_t shelf, place; // its place on its shelf, from 0
} wk_book;

// A new array of wk_book, shelf by shelf, each in order of file name. Those in `root` itself count
// as systems. A file that does not load is listed by its name, so that opening it shows why.
GArray *wk_library_read(const char *root);

#endif
