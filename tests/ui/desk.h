// A lab with no window, in a folder of its own, and ways to use it as a user would.
#ifndef WK_TEST_DESK_H
#define WK_TEST_DESK_H

#include "tests/support/suite.h"
#include "ui/view/pointer.h"

typedef struct {
    char *folder;
    wk_lab *lab;
    wk_frame frame; // its text is measured at half its size for each character
    wk_pointer pointer;
} wk_desk;

extern wk_desk wk_the_desk;

// A checked fixture.
void wk_desk_set_up(void);
void wk_desk_tear_down(void);

// Writes a file in the desk's folder, with each ' as ", and returns its path, to be freed.
char *wk_desk_write(const char *name, const char *text);

// Writes "app.json" and opens it; or opens any file. Both then let the lab finish its work.
wk_lab *wk_desk_open(const char *text);
wk_lab *wk_desk_open_file(const char *path);

// Keys with spaces between them; and text, a character at a time.
void wk_desk_press(const char *keys);
void wk_desk_type(const char *text);

const wk_event *wk_desk_event(void);
wk_id wk_desk_id(const char *name);

// Every scenario that the checkout has, with right answers or for the menu.
GPtrArray *wk_every_scenario(void);

#endif
