#include "ui/draw/fonts.h"

#include <SDL_ttf.h>
#include <fontconfig/fontconfig.h>
#include <string.h>

constexpr int LONGEST_PIECE = 96;
constexpr int MOST_PIECES_KEPT = 4096;
constexpr int REPLACEMENT_CHARACTER = 0xfffd;

// From the baseline up to the middle of a line, as a share of the size: half a capital's height.
static const float middle_height = 0.36F;

typedef struct {
    TTF_Font *face;
    gunichar first; // its first character tells its script
    float advance;
    int overhang;
    bool rendered;
    SDL_Surface *image;
} shaped;

// One style: the system's fonts, best first, each opened when a character first needs it.
typedef struct {
    FcFontSet *candidates;
    TTF_Font **faces;
    GHashTable *pieces; // text to `shaped`
} family;

struct wk_fonts {
    family families[WK_FONT_COUNT];
    float scale;
};

static void free_shaped(void *item) {
    shaped *piece = item;
    SDL_FreeSurface(piece->image);
    g_free(piece);
}

static FcFontSet *find_candidates(const char *wanted) {
    FcPattern *pattern = FcNameParse((const FcChar8 *)wanted);
    FcPatternAddBool(pattern, FC_SCALABLE, FcTrue);
    FcPatternAddInteger(pattern, FC_SLANT, FC_SLANT_ROMAN);
    FcConfigSubstitute(nullptr, pattern, FcMatchPattern);
    FcDefaultSubstitute(pattern);
    FcResult result;
    FcFontSet *candidates = FcFontSort(nullptr, pattern, FcTrue, nullptr, &result);
    FcPatternDestroy(pattern);
    return candidates ? candidates : FcFontSetCreate();
}

static int pixel_size(const wk_fonts *fonts, wk_font font) {
    return (int)lroundf(wk_font_styles[font].size * fonts->scale);
}

static TTF_Font *open_face(wk_fonts *fonts, wk_font font, int index) {
    family *style = &fonts->families[font];
    if (style->faces[index]) return style->faces[index];
    const FcPattern *candidate = style->candidates->fonts[index];
    FcChar8 *file;
    int face = 0;
    FcBool outlined = FcFalse;
    FcPatternGetInteger(candidate, FC_INDEX, 0, &face);
    FcPatternGetBool(candidate, FC_OUTLINE, 0, &outlined);
    if (!outlined || FcPatternGetString(candidate, FC_FILE, 0, &file) != FcResultMatch)
        return nullptr;
    style->faces[index] = TTF_OpenFontIndex((const char *)file, pixel_size(fonts, font), face);
    if (style->faces[index]) TTF_SetFontHinting(style->faces[index], TTF_HINTING_LIGHT_SUBPIXEL);
    return style->faces[index];
}

static bool covers(const FcPattern *candidate, const char *text) {
    FcCharSet *characters;
    if (FcPatternGetCharSet(candidate, FC_CHARSET, 0, &characters) != FcResultMatch) return false;
    for (; *text; text = g_utf8_next_char(text)) {
        if (!FcCharSetHasChar(characters, g_utf8_get_char(text))) return false;
    }
    return true;
}

// The best font that has every character, or else the best of all; null if there is none.
static TTF_Font *face_for(wk_fonts *fonts, wk_font font, const char *text) {
    const FcFontSet *candidates = fonts->families[font].candidates;
    for (int i = 0; i < 2 * candidates->nfont; i++) {
        if (i < candidates->nfont && !covers(candidates->fonts[i], text)) continue;
        TTF_Font *face = open_face(fonts, font, i % candidates->nfont);
        if (face) return face;
    }
    return nullptr;
}

static void close_faces(family *style) {
    g_hash_table_remove_all(style->pieces);
    for (int i = 0; i < style->candidates->nfont; i++)
        g_clear_pointer(&style->faces[i], TTF_CloseFont);
}

wk_fonts *wk_fonts_new(void) {
    if (TTF_Init() != 0) return nullptr;
    wk_fonts *fonts = g_new0(wk_fonts, 1);
    fonts->scale = 1;
    for (wk_font font = 0; font < WK_FONT_COUNT; font++) {
        family *style = &fonts->families[font];
        style->candidates = find_candidates(wk_font_styles[font].pattern);
        style->faces = g_new0(TTF_Font *, (size_t)style->candidates->nfont);
        style->pieces = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_shaped);
    }
    if (face_for(fonts, WK_BODY, "")) return fonts;
    wk_fonts_free(fonts);
    return nullptr;
}

void wk_fonts_free(wk_fonts *fonts) {
    for (wk_font font = 0; font < WK_FONT_COUNT; font++) {
        family *style = &fonts->families[font];
        close_faces(style);
        g_free((void *)style->faces);
        g_hash_table_unref(style->pieces);
        FcFontSetDestroy(style->candidates);
    }
    g_free(fonts);
    TTF_Quit();
    FcFini();
}

void wk_fonts_prepare(wk_fonts *fonts, float scale) {
    for (wk_font font = 0; font < WK_FONT_COUNT; font++) {
        family *style = &fonts->families[font];
        if (scale != fonts->scale) close_faces(style);
        if (g_hash_table_size(style->pieces) > MOST_PIECES_KEPT)
            g_hash_table_remove_all(style->pieces);
    }
    fonts->scale = scale;
}

static bool goes_on_word(gunichar first, gunichar next) {
    if (first < 0x80 && next < 0x80) return g_ascii_isalpha(first) && g_ascii_isalpha(next);
    if (!g_unichar_validate(next)) return false;
    return g_unichar_ismark(next) || (g_unichar_isalpha(first) && g_unichar_isalpha(next) &&
                                      g_unichar_get_script(first) == g_unichar_get_script(next));
}

// Copies the first piece, with anything unprintable replaced, and returns how much text it took.
static size_t take_piece(const char *text, size_t length, char piece[LONGEST_PIECE + 1]) {
    const gunichar first = g_utf8_get_char_validated(text, (gssize)length);
    const bool valid = g_unichar_validate(first);
    size_t taken = valid ? (size_t)(g_utf8_next_char(text) - text) : 1;
    if (!valid || g_unichar_iscntrl(first)) {
        const bool blank = first == '\t' || first == '\n' || first == '\r';
        piece[g_unichar_to_utf8(blank ? ' ' : REPLACEMENT_CHARACTER, piece)] = '\0';
        return taken;
    }
    while (taken < length && taken + 4 <= LONGEST_PIECE &&
           goes_on_word(first, g_utf8_get_char_validated(text + taken, (gssize)(length - taken)))) {
        taken = (size_t)(g_utf8_next_char(text + taken) - text);
    }
    memcpy(piece, text, taken);
    piece[taken] = '\0';
    return taken;
}

// SDL_ttf shapes by the script and direction that it was last told.
static void set_script(const shaped *piece) {
    const GUnicodeScript script = g_unichar_get_script(piece->first);
    const bool backwards = script == G_UNICODE_SCRIPT_ARABIC || script == G_UNICODE_SCRIPT_HEBREW ||
                           script == G_UNICODE_SCRIPT_SYRIAC || script == G_UNICODE_SCRIPT_THAANA ||
                           script == G_UNICODE_SCRIPT_NKO || script == G_UNICODE_SCRIPT_ADLAM;
    const uint32_t tag = g_unicode_script_to_iso15924(script);
    const char name[] = {(char)(tag >> 24), (char)(tag >> 16), (char)(tag >> 8), (char)tag, '\0'};
    TTF_SetFontScriptName(piece->face, name);
    TTF_SetFontDirection(piece->face, backwards ? TTF_DIRECTION_RTL : TTF_DIRECTION_LTR);
}

static int width_between_bars(TTF_Font *face, const char *text) {
    g_autofree char *fenced = g_strdup_printf("| %s %s %s |", text, text, text);
    int width = 0;
    TTF_SizeUTF8(face, fenced, &width, nullptr);
    return width;
}

// SDL_ttf measures ink, in whole pixels. Repeating a piece between bars gives its true advance.
static float advance_of(TTF_Font *face, const char *text) {
    const float advance =
        (float)(width_between_bars(face, text) - width_between_bars(face, "")) / 3;
    if (*text == ' ') return ceilf(advance);
    return text[1] ? advance : roundf(advance); // digits then stand evenly
}

static shaped *shape(wk_fonts *fonts, wk_font font, const char *text) {
    shaped *piece = g_hash_table_lookup(fonts->families[font].pieces, text);
    if (piece) return piece;
    piece = g_new0(shaped, 1);
    piece->face = face_for(fonts, font, text);
    piece->first = g_utf8_get_char(text);
    set_script(piece);
    piece->advance = advance_of(piece->face, text);
    g_hash_table_insert(fonts->families[font].pieces, g_strdup(text), piece);
    return piece;
}

wk_piece wk_fonts_piece(wk_fonts *fonts, wk_font font, const char *text) {
    char word[LONGEST_PIECE + 1];
    const size_t length = take_piece(text, strnlen(text, LONGEST_PIECE), word);
    shaped *piece = shape(fonts, font, word);
    if (!piece->rendered && piece->first != ' ') {
        set_script(piece);
        piece->image = TTF_RenderUTF8_Blended(piece->face, word, (SDL_Color){255, 255, 255, 255});
        int left = 0;
        TTF_GlyphMetrics32(piece->face, piece->first, &left, nullptr, nullptr, nullptr, nullptr);
        piece->overhang = MAX(0, -left);
        piece->rendered = true;
    }
    const int lift = (int)lroundf(middle_height * (float)pixel_size(fonts, font));
    return (wk_piece){piece->image, piece->advance, piece->overhang,
                      TTF_FontAscent(piece->face) - lift, length};
}

static wk_fit fit(void *context, wk_font font, const char *text, size_t length, float room) {
    wk_fonts *fonts = context;
    wk_fit done = {};
    size_t rest = length;
    while (rest) {
        char word[LONGEST_PIECE + 1];
        const size_t taken = take_piece(text + done.length, rest, word);
        const float width = done.width + shape(fonts, font, word)->advance / fonts->scale;
        if (width <= room) {
            done = (wk_fit){done.length + taken, width};
            rest -= taken;
        } else { // try again as if the text ended a character short of this piece's end
            const char *last =
                g_utf8_find_prev_char(text + done.length, text + done.length + taken);
            rest = last ? (size_t)(last - text) - done.length : 0;
        }
    }
    return done;
}

wk_measurer wk_fonts_measurer(wk_fonts *fonts) {
    return (wk_measurer){fit, fonts};
}
