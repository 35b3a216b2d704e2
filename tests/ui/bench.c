// waken-bench-panel [WIDTH HEIGHT]: times the lab on 1,000 tasks and 5 million events. A frame is
// all that the window does but hand the pixels to the display.
#include <glib/gstdio.h>
#include <stdio.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#include "ui/shell/screen.h"

constexpr int TASKS = 1000;
constexpr int CORES = 4;
constexpr int LEAST_EVENTS = 5'000'000;
constexpr int FRAMES = 15;
constexpr int SEEKS = 500;
constexpr int ZOOM_STEP = 4;

// Pairs of a ticking sender and a receiver, over the tiers and cores. Each core is about half busy.
static char *write_scenario(void) {
    g_autoptr(GString) json = g_string_new("{\"duration\": \"11s\", \"executors\": [");
    for (int core = 0; core < CORES; core++) {
        g_string_append_printf(json,
                               "%s{\"name\": \"e%d\", \"core\": %d}, {\"name\": \"i%d\", \"core\": "
                               "%d, \"tier\": \"P2\"}",
                               core ? "," : "", core, core, core, core);
    }
    g_string_append(json, "], \"objects\": [");
    for (int i = 0; i < TASKS / 2; i++) {
        g_string_append_printf(json, "%s{\"name\": \"c%d\", \"kind\": \"channel\"}", i ? "," : "",
                               i);
    }
    g_string_append(json, "], \"tasks\": [");
    for (int i = 0; i < TASKS / 2; i++) {
        g_string_append_printf(
            json,
            "%s{\"name\": \"sender%d\", \"executor\": \"i%d\", \"do\": [{\"every\": \"%dus\","
            " \"do\": [{\"work\": \"20us\"}, {\"send\": \"c%d\"}]}]},"
            "{\"name\": \"receiver%d\", \"executor\": \"e%d\", \"do\": [{\"loop\":"
            " [{\"recv\": \"c%d\"}, {\"work\": [\"10us\", \"90us\"]}]}]}",
            i ? "," : "", i, i % CORES, 10000 + 37 * i, i, i, (i + 1) % CORES, i);
    }
    g_string_append(json, "]}");
    char *path = nullptr;
    const int file = g_file_open_tmp("waken-bench-XXXXXX.json", &path, nullptr);
    if (file < 0 || close(file) != 0 || !g_file_set_contents(path, json->str, -1, nullptr))
        g_error("cannot write a temporary file");
    return path;
}

// The lab draws on one thread, so its CPU time is the time that it would take on an idle host.
static double now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static int compare_times(const void *left, const void *right) {
    const double a = *(const double *)left;
    const double b = *(const double *)right;
    return (a > b) - (a < b);
}

static double median(double *times, size_t count) {
    qsort(times, count, sizeof *times, compare_times);
    return times[count / 2];
}

static void print_result(const char *what, double time_ms) {
    printf("%-40s %7.2f ms\n", what, time_ms);
}

// The cursor and the view move in each frame, as when playing.
static double time_frames(wk_lab *lab, wk_screen *screen, SDL_Point size) {
    wk_player *player = &lab->player;
    double times[FRAMES];
    for (int i = 0; i < FRAMES; i++) {
        const double began = now_ms();
        wk_player_go_to_position(player, player->position + player->view.span / 600);
        wk_player_pan(player, player->view.span / 600);
        wk_screen_draw(screen, lab, size.x, size.y, wk_choose_scale(size.x, size.y, 1, 0),
                       wk_nowhere);
        times[i] = now_ms() - began;
    }
    return median(times, FRAMES);
}

static void time_zooms(wk_lab *lab, wk_screen *screen, SDL_Point size, wk_axis axis) {
    wk_player *player = &lab->player;
    wk_player_set_axis(player, axis);
    double worst = 0;
    enum { TIERS_FOLDED, TIERS_UNFOLDED, ONLY_TASKS };
    for (int rows = TIERS_FOLDED; rows <= ONLY_TASKS; rows++) {
        wk_lab_fold_tiers(lab, rows == TIERS_FOLDED);
        lab->scrolls[WK_PANE_ROWS] = (wk_scroll){true, rows == ONLY_TASKS ? 10000 : 0};
        wk_player_go_to_event(player, player->recording->end / 2);
        wk_player_fit(player);
        double span;
        do {
            const double time = time_frames(lab, screen, size);
            worst = fmax(worst, time);
            span = player->view.span;
            wk_player_zoom(player, span / ZOOM_STEP, player->position);
        } while (player->view.span < span);
    }
    print_result(axis == WK_AXIS_TRUE ? "frame at the worst zoom, true time"
                                      : "frame at the worst zoom, stretched",
                 worst);
}

static void time_seeks(wk_lab *lab) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    double times[SEEKS];
    for (int i = 0; i < SEEKS; i++) {
        const uint64_t event =
            (uint64_t)g_rand_int_range(random, 0, (gint32)lab->player.recording->end);
        const double began = now_ms();
        wk_player_go_to_event(&lab->player, event);
        times[i] = now_ms() - began;
    }
    print_result("seek, median of 500 at random", median(times, SEEKS));
    print_result("seek, slowest of them", times[SEEKS - 1]);
}

int main(int argc, char **argv) {
    guint64 sides[] = {1920, 1080};
    for (int i = 1; i < argc; i++) {
        if (argc == 3 && g_ascii_string_to_unsigned(argv[i], 10, 360, 8192, &sides[i - 1], nullptr))
            continue;
        (void)fputs("Usage: waken-bench-panel [WIDTH HEIGHT]\n", stderr);
        return 2;
    }
    const SDL_Point size = {(int)sides[0], (int)sides[1]};
    g_autofree char *path = write_scenario();
    wk_lab *lab = wk_lab_new("", &(wk_session_options){.event_limit = WK_RECORDING_LIMIT});
    wk_screen screen;
    const double began = now_ms();
    const bool opened = wk_lab_open(lab, path) && wk_screen_init(&screen, lab->error);
    (void)g_remove(path);
    if (!opened) g_error("%s", lab->error->str);
    wk_lab_settle(lab);
    const uint64_t events = lab->player.recording->end;
    if (events < LEAST_EVENTS) g_error("the run has only %" G_GUINT64_FORMAT " events", events);
    printf("%d tasks, %" G_GUINT64_FORMAT " events, %dx%d pixels\n", TASKS, events, size.x, size.y);
    print_result("simulating and recording", now_ms() - began);

    time_zooms(lab, &screen, size, WK_AXIS_TRUE);
    time_zooms(lab, &screen, size, WK_AXIS_STRETCHED);
    time_seeks(lab);
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("%-40s %7ld MB\n", "peak memory", usage.ru_maxrss / 1024);
    wk_screen_clear(&screen);
    wk_lab_free(lab);
    return 0;
}
