#include "ui/shell/screen.h"

#include <stb_image_write.h>

#include "ui/draw/paint.h"

static const float notch_factor = 1.1F;
static const float roomy_factor = 1.25F; // a large window has larger text, up to this

bool wk_screen_init(wk_screen *screen, GString *errors) {
    *screen = (wk_screen){.fonts = wk_fonts_new(), .scale = 1};
    if (!screen->fonts) {
        g_string_append(errors,
                        "waken lab: no font is installed; on Debian, install fonts-inter\n");
        return false;
    }
    wk_frame_init(&screen->frame, wk_fonts_measurer(screen->fonts));
    return true;
}

void wk_screen_clear(wk_screen *screen) {
    wk_frame_clear(&screen->frame);
    wk_fonts_free(screen->fonts);
    SDL_FreeSurface(screen->surface);
}

float wk_choose_scale(int width, int height, float density, int size_notch) {
    const float largest = fminf((float)width / WK_LEAST_WIDTH, (float)height / WK_LEAST_HEIGHT);
    const float usual = largest >= 1.35F * density ? roomy_factor * density : density;
    return fminf(usual * powf(notch_factor, (float)size_notch), largest);
}

void wk_screen_draw(wk_screen *screen, const wk_lab *lab, int width, int height, float scale,
                    wk_point pointer) {
    if (!screen->surface || screen->surface->w != width || screen->surface->h != height) {
        SDL_FreeSurface(screen->surface);
        screen->surface =
            SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGB888);
        if (!screen->surface) g_error("%s", SDL_GetError());
    }
    screen->scale = scale;
    wk_fonts_prepare(screen->fonts, scale);
    wk_frame_draw(&screen->frame, lab, (float)width / scale, (float)height / scale, pointer);
    wk_paint(screen->surface, &screen->frame.canvas, screen->fonts, scale, lab->light);
}

static void append_bytes(void *out, void *data, int size) {
    g_string_append_len(out, data, size);
}

void wk_screen_append_png(const wk_screen *screen, GString *out) {
    SDL_Surface *rgb = SDL_ConvertSurfaceFormat(screen->surface, SDL_PIXELFORMAT_RGB24, 0);
    if (!rgb) g_error("%s", SDL_GetError());
    if (!stbi_write_png_to_func(append_bytes, out, rgb->w, rgb->h, 3, rgb->pixels, rgb->pitch)) {
        g_error("there is not enough memory for the picture");
    }
    SDL_FreeSurface(rgb);
}
