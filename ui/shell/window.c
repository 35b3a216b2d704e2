#include "ui/shell/window.h"

#include <X11/Xlib.h>

#include "ui/view/pointer.h"

constexpr int FRAME_MS = 16;
constexpr int LISTEN_MS = 50;
constexpr int WATCH_MS = 250;
constexpr int ORDINARY_DPI = 96;

static const double longest_tick = 0.1; // seconds: after a stall, playing does not leap

typedef struct {
    wk_lab *lab;
    wk_screen *screen;
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    wk_pointer pointer;
    float density;   // as the user or the desktop gave it
    float to_points; // from the units of mouse events
    bool stale;      // the frame's regions may no longer be what the lab would show
    bool typing;     // the keys were used last, so a resting pointer shows no tip
    bool needs_showing;
} shell;

static bool open_display(GString *errors) {
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    // Left to itself, SDL falls back on drivers that show nothing.
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER,
                            g_getenv("WAYLAND_DISPLAY") ? "x11,wayland" : "x11", SDL_HINT_DEFAULT);
    if (SDL_Init(SDL_INIT_VIDEO) == 0) return true;
    g_string_append_printf(errors,
                           "waken lab: there is no display to open a window on (%s).\n"
                           "Use `waken run FILE` for a trace in the terminal, or\n"
                           "`waken lab FILE --screenshot OUT.png` for a picture.\n",
                           SDL_GetError());
    return false;
}

// X11 gives a window as many pixels as points. A desktop that scales says so in a resource, which
// SDL does not read.
static float desktop_density(void) {
    Display *display =
        strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0 ? XOpenDisplay(nullptr) : nullptr;
    if (!display) return 1;
    const char *dpi = XGetDefault(display, "Xft", "dpi");
    const float density = dpi ? (float)g_ascii_strtod(dpi, nullptr) / ORDINARY_DPI : 1;
    XCloseDisplay(display);
    return fminf(fmaxf(density, 1), 4);
}

static void draw(shell *ui) {
    int width;
    int height;
    int window_width;
    if (SDL_GetRendererOutputSize(ui->renderer, &width, &height)) g_error("%s", SDL_GetError());
    SDL_GetWindowSize(ui->window, &window_width, nullptr);
    const float pixels = (float)width / (float)window_width;
    const float scale =
        wk_choose_scale(width, height, fmaxf(ui->density, pixels), ui->lab->size_notch);
    ui->to_points = pixels / scale;
    const wk_point at =
        ui->typing || (ui->pointer.held && ui->pointer.dragged) ? wk_nowhere : ui->pointer.at;
    wk_screen_draw(ui->screen, ui->lab, width, height, scale, at);
    ui->stale = false;
}

static void show(shell *ui) {
    draw(ui);
    const SDL_Surface *surface = ui->screen->surface;
    int width = 0;
    int height = 0;
    if (ui->texture) SDL_QueryTexture(ui->texture, nullptr, nullptr, &width, &height);
    if (width != surface->w || height != surface->h) {
        g_clear_pointer(&ui->texture, SDL_DestroyTexture);
        ui->texture = SDL_CreateTexture(ui->renderer, surface->format->format,
                                        SDL_TEXTUREACCESS_STREAMING, surface->w, surface->h);
    }
    if (!ui->texture) g_error("%s", SDL_GetError());
    SDL_UpdateTexture(ui->texture, nullptr, surface->pixels, surface->pitch);
    SDL_RenderClear(ui->renderer); // SDL asks for it even when every pixel is then drawn
    SDL_RenderCopy(ui->renderer, ui->texture, nullptr, nullptr);
    SDL_RenderPresent(ui->renderer);

    g_autoptr(GString) title = g_string_new("");
    wk_append_window_title(ui->lab, title);
    if (strcmp(title->str, SDL_GetWindowTitle(ui->window)) != 0)
        SDL_SetWindowTitle(ui->window, title->str);
    ui->needs_showing = false;
}

// Keys that type something come as text instead, so that any keyboard layout works.
static void take_key(shell *ui, const SDL_Keysym *key) {
    const bool control = key->mod & (KMOD_CTRL | KMOD_GUI);
    const bool types =
        key->sym >= ' ' && key->sym != SDLK_DELETE && !(key->sym & SDLK_SCANCODE_MASK);
    const char *name = SDL_GetKeyName(key->sym == SDLK_KP_ENTER ? SDLK_RETURN : key->sym);
    if ((types && !control) || !*name) return;
    const bool shift = key->mod & KMOD_SHIFT && (key->sym == SDLK_LEFT || key->sym == SDLK_RIGHT);
    g_autofree char *chord =
        g_strconcat(control ? "Ctrl+" : "", shift ? "Shift+" : "", name, nullptr);
    wk_lab_press(ui->lab, chord);
}

static void take_text(shell *ui, const char *text) {
    if (SDL_GetModState() & KMOD_LCTRL || !g_utf8_validate(text, -1, nullptr)) return;
    for (; *text; text = g_utf8_next_char(text)) {
        g_autofree char *character = g_utf8_substring(text, 0, 1);
        wk_lab_press(ui->lab, *text == ' ' ? "Space" : character);
    }
}

static void move_pointer(shell *ui, int x, int y) {
    wk_pointer_move(&ui->pointer, ui->lab,
                    (wk_point){(float)x * ui->to_points, (float)y * ui->to_points});
}

static void take_mouse(shell *ui, const SDL_Event *event) {
    const wk_frame *frame = &ui->screen->frame;
    if (ui->stale) draw(ui);
    if (event->type == SDL_MOUSEWHEEL) {
        const wk_point turn = {event->wheel.preciseX, event->wheel.preciseY};
        wk_pointer_wheel(&ui->pointer, ui->lab, frame,
                         SDL_GetModState() & KMOD_SHIFT ? (wk_point){turn.x - turn.y, 0} : turn);
        return;
    }
    move_pointer(ui, event->button.x, event->button.y);
    wk_pointer_press(&ui->pointer, ui->lab, frame,
                     event->button.button == SDL_BUTTON_LEFT ? WK_BUTTON_MAIN : WK_BUTTON_OTHER);
}

static void take_event(shell *ui, const SDL_Event *event) {
    switch (event->type) {
    case SDL_QUIT: ui->lab->quit = true; break;
    case SDL_KEYDOWN: take_key(ui, &event->key.keysym); break;
    case SDL_TEXTINPUT: take_text(ui, event->text.text); break;
    case SDL_MOUSEMOTION: move_pointer(ui, event->motion.x, event->motion.y); break;
    case SDL_MOUSEWHEEL:
    case SDL_MOUSEBUTTONDOWN: take_mouse(ui, event); break;
    case SDL_MOUSEBUTTONUP: wk_pointer_release(&ui->pointer, ui->lab); break;
    case SDL_DROPFILE:
        wk_lab_open(ui->lab, event->drop.file);
        SDL_free(event->drop.file);
        break;
    case SDL_RENDER_DEVICE_RESET: g_clear_pointer(&ui->texture, SDL_DestroyTexture); break;
    case SDL_DROPTEXT: SDL_free(event->drop.file); return;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_LEAVE && !ui->pointer.held)
            ui->pointer.at = wk_nowhere;
        break;
    default: return;
    }
    if (event->type != SDL_WINDOWEVENT)
        ui->typing = event->type == SDL_KEYDOWN || event->type == SDL_TEXTINPUT;
    ui->stale = ui->needs_showing = true;
}

static int patience_ms(const wk_lab *lab, int64_t since_tick_us) {
    switch (wk_lab_activity_of(lab)) {
    case WK_LAB_WORKING: return 0;
    case WK_LAB_PLAYING: return (int)MAX(0, FRAME_MS - since_tick_us / 1000);
    case WK_LAB_LISTENING: return LISTEN_MS;
    default: return WATCH_MS;
    }
}

static void loop(shell *ui) {
    int64_t ticked_us = g_get_monotonic_time();
    while (!ui->lab->quit) {
        if (ui->needs_showing) show(ui);
        const bool was_playing = ui->lab->player.playing;
        SDL_Event event;
        bool more =
            SDL_WaitEventTimeout(&event, patience_ms(ui->lab, g_get_monotonic_time() - ticked_us));
        for (; more; more = SDL_PollEvent(&event)) take_event(ui, &event);

        const int64_t now_us = g_get_monotonic_time();
        const double seconds =
            was_playing ? fmin((double)(now_us - ticked_us) / 1e6, longest_tick) : 0;
        ticked_us = now_us;
        ui->needs_showing |= wk_lab_tick(ui->lab, seconds);
    }
}

// Most of the display, and no less than the layout needs unless the display itself is smaller.
static SDL_Point first_size(float density) {
    SDL_Rect room = {0, 0, WK_LEAST_WIDTH, WK_LEAST_HEIGHT};
    SDL_GetDisplayUsableBounds(0, &room);
    return (SDL_Point){MIN(room.w, CLAMP(room.w * 9 / 10, WK_LEAST_WIDTH, (int)(1760 * density))),
                       MIN(room.h, CLAMP(room.h * 9 / 10, WK_LEAST_HEIGHT, (int)(990 * density)))};
}

bool wk_window_run(wk_lab *lab, wk_screen *screen, wk_display_wish wish, GString *errors) {
    if (!open_display(errors)) return false;
    if (wish.density <= 0) wish.density = desktop_density();
    const SDL_Point size =
        wish.width ? (SDL_Point){wish.width, wish.height} : first_size(wish.density);
    shell ui = {.lab = lab,
                .screen = screen,
                .pointer.at = wk_nowhere,
                .density = wish.density,
                .needs_showing = true};
    ui.window = SDL_CreateWindow("waken lab", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                 size.x, size.y, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    ui.renderer =
        ui.window ? SDL_CreateRenderer(ui.window, -1, SDL_RENDERER_PRESENTVSYNC) : nullptr;
    const bool opened = ui.renderer;
    if (opened) {
        SDL_SetWindowMinimumSize(ui.window, WK_LEAST_WIDTH * 3 / 4, WK_LEAST_HEIGHT * 3 / 4);
        SDL_StartTextInput();
        loop(&ui);
    } else {
        g_string_append_printf(errors, "waken lab: cannot open a window: %s\n", SDL_GetError());
    }
    g_clear_pointer(&ui.renderer, SDL_DestroyRenderer);
    g_clear_pointer(&ui.window, SDL_DestroyWindow);
    SDL_Quit();
    return opened;
}
