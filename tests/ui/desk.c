#include "tests/ui/desk.h"

#include <glib/gstdio.h>
#include <glob.h>

wk_desk wk_the_desk;

static wk_fit fit_evenly(void *, wk_font font, const char *text, size_t length, float room) {
    const float each = wk_font_styles[font].size / 2;
    wk_fit done = {};
    while (done.length < length && done.width + each <= room) {
        done = (wk_fit){(size_t)(g_utf8_next_char(text + done.length) - text), done.width + each};
    }
    return done;
}

void wk_desk_set_up(void) {
    const wk_session_options options = {.event_limit = WK_RECORDING_LIMIT};
    wk_the_desk = (wk_desk){.folder = g_dir_make_tmp("waken-lab-XXXXXX", nullptr),
                            .lab = wk_lab_new(SOURCE_ROOT "/scenarios", &options),
                            .pointer.at = wk_nowhere};
    g_free(wk_the_desk.lab->save_folder);
    wk_the_desk.lab->save_folder = g_strdup(wk_the_desk.folder);
    wk_frame_init(&wk_the_desk.frame, (wk_measurer){fit_evenly, nullptr});
}

void wk_desk_tear_down(void) {
    wk_frame_clear(&wk_the_desk.frame);
    wk_lab_free(wk_the_desk.lab);
    g_autoptr(GDir) dir = g_dir_open(wk_the_desk.folder, 0, nullptr);
    for (const char *name = g_dir_read_name(dir); name; name = g_dir_read_name(dir)) {
        g_autofree char *path = g_build_filename(wk_the_desk.folder, name, nullptr);
        ck_assert_int_eq(g_remove(path), 0);
    }
    ck_assert_int_eq(g_rmdir(wk_the_desk.folder), 0);
    g_free(wk_the_desk.folder);
}

char *wk_desk_write(const char *name, const char *text) {
    char *path = g_build_filename(wk_the_desk.folder, name, nullptr);
    g_autofree char *json = g_strdelimit(g_strdup(text), "'", '"');
    ck_assert(
        g_file_set_contents_full(path, json, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, nullptr));
    return path;
}

wk_lab *wk_desk_open_file(const char *path) {
    wk_lab *lab = wk_the_desk.lab;
    const bool opened = wk_lab_open(lab, path);
    ck_assert_msg(opened, "%s", lab->error->str);
    wk_lab_settle(lab);
    return lab;
}

wk_lab *wk_desk_open(const char *text) {
    g_autofree char *path = wk_desk_write("app.json", text);
    return wk_desk_open_file(path);
}

static void press(const char *key) {
    wk_lab_press(wk_the_desk.lab, key);
    wk_lab_settle(wk_the_desk.lab);
}

void wk_desk_press(const char *keys) {
    g_auto(GStrv) list = g_strsplit(keys, " ", -1);
    for (char **key = list; *key; key++) press(*key);
}

void wk_desk_type(const char *text) {
    for (; *text; text = g_utf8_next_char(text)) {
        g_autofree char *character = g_utf8_substring(text, 0, 1);
        press(*text == ' ' ? "Space" : character);
    }
}

const wk_event *wk_desk_event(void) {
    const wk_player *player = &wk_the_desk.lab->player;
    return wk_recording_event(player->recording, wk_player_event(player));
}

wk_id wk_desk_id(const char *name) {
    const wk_id id = wk_scenario_find(wk_lab_scenario(wk_the_desk.lab), name, false);
    ck_assert_msg(id != WK_ID_NONE, "nothing is called %s", name);
    return id;
}

GPtrArray *wk_every_scenario(void) {
    glob_t found;
    ck_assert_int_eq(glob(SOURCE_ROOT "/{tests/cases/*,scenarios,scenarios/*}/*.json", GLOB_BRACE,
                          nullptr, &found),
                     0);
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < found.gl_pathc; i++) g_ptr_array_add(paths, g_strdup(found.gl_pathv[i]));
    globfree(&found);
    return paths;
}
