#include "ui/draw/theme.h"

uint32_t wk_colour_value(wk_colour colour, bool light) {
#define PAIR(constant, in_dark, in_light) {in_dark, in_light},
    static const uint32_t values[WK_COLOUR_COUNT][2] = {WK_COLOURS(PAIR)};
    return values[colour][light];
}

#define SANS "Inter,Noto Sans,sans\\-serif"
#define MONO "JetBrains Mono,Noto Sans Mono,monospace"

const wk_font_style wk_font_styles[] = {
    [WK_SMALL] = {SANS ":regular", 12, 16},  [WK_LABEL] = {SANS ":demibold", 11, 16},
    [WK_BODY] = {SANS ":regular", 13, 18},   [WK_STRONG] = {SANS ":demibold", 13, 18},
    [WK_PROSE] = {SANS ":regular", 15, 21},  [WK_HEADING] = {SANS ":demibold", 16, 22},
    [WK_TITLE] = {SANS ":demibold", 30, 40}, [WK_CODE] = {MONO ":regular", 12, 19},
    [WK_CLOCK] = {MONO ":medium", 17, 22},
};
