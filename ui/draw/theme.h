// Colours and fonts, by what they are for.
#ifndef WK_UI_THEME_H
#define WK_UI_THEME_H

#include <stdint.h>

// Dark, then light. The hues of the phases are Okabe and Ito's, which stay apart under each kind of
// colour blindness; each phase also has a shape of its own.
#define WK_COLOURS(X)                  \
    X(WK_BACKDROP, 0x0d1017, 0xe4e8ee) \
    X(WK_PANEL, 0x171c26, 0xffffff)    \
    X(WK_RAISED, 0x252c3a, 0xeceff4)   \
    X(WK_RULE, 0x343d4f, 0xc9d0db)     \
    X(WK_FAINT, 0x66728a, 0x8792a5)    \
    X(WK_DIM, 0x9eaabf, 0x4d586b)      \
    X(WK_TEXT, 0xe9edf5, 0x121722)     \
    X(WK_ACCENT, 0x7cb8ff, 0x0a5fc2)   \
    X(WK_POLLS, 0x56b4e9, 0x0072b2)    \
    X(WK_QUEUES, 0xf0a81c, 0xc27a00)   \
    X(WK_HANDLES, 0x1fb88a, 0x00795a)  \
    X(WK_PREEMPTS, 0xd98bb9, 0xa84a80) \
    X(WK_GUARDS, 0xf0e442, 0x4a4300)   \
    X(WK_DATA, 0xa9a4e8, 0x5f58b5)     \
    X(WK_ALARMS, 0xff7a52, 0xc43e00)   \
    X(WK_SHADOW, 0x000000, 0x28303f)

#define WK_COLOUR_ENUM(constant, dark, light) constant,
typedef enum { WK_COLOURS(WK_COLOUR_ENUM) WK_COLOUR_COUNT } wk_colour;

// As 0xRRGGBB.
uint32_t wk_colour_value(wk_colour colour, bool light);

typedef enum {
    WK_SMALL,
    WK_LABEL, // small and strong
    WK_BODY,
    WK_STRONG,
    WK_PROSE,
    WK_HEADING,
    WK_TITLE,
    WK_CODE,
    WK_CLOCK,
    WK_FONT_COUNT,
} wk_font;

typedef struct {
    const char *pattern; // for fontconfig
    float size, line_height;
} wk_font_style;

extern const wk_font_style wk_font_styles[WK_FONT_COUNT];

#endif
