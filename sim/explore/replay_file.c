#include "sim/explore/replay_file.h"

#include "sim/places.h"
#include "sim/scenario/json/json.h"
#include "sim/trace/text.h"

static const char *const kinds[] = {WK_CHOICE_KINDS(WK_WORD_TEXT)};

// What the file calls time itself, when that is what goes first.
static const char time_itself[] = "the next thing due";

// The scenario's name among the sources, since it may have come from standard input.
static const char the_scenario[] = "the scenario";

typedef struct {
    char *name, *digest;
} source;

static void clear_source(gpointer old) {
    g_free(((source *)old)->name);
    g_free(((source *)old)->digest);
}

static void add_source(GArray *list, const char *name, const char *bytes, size_t length) {
    const source added = {
        g_utf8_make_valid(name, -1),
        g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)bytes, length)};
    g_array_append_val(list, added);
}

// The scenario's layout does not count, nor the folder that a C file is in, nor waken's own
// headers.
static GArray *list_sources(const wk_sources *sources) {
    GArray *const list = g_array_new(false, false, sizeof(source));
    g_array_set_clear_func(list, clear_source);
    g_autofree char *own_core = g_build_filename(wk_place(WK_PLACE_HEADERS), "core/", nullptr);
    g_autofree char *own_chip = g_build_filename(wk_place(WK_PLACE_HEADERS), "hal_sim/", nullptr);
    g_autoptr(GString) json = g_string_new(nullptr);
    wk_scenario_append_source(sources->scenario, json);
    add_source(list, the_scenario, json->str, json->len);
    const char *const *path = sources->firmware ? wk_firmware_inputs(sources->firmware) : nullptr;
    for (; path && *path; path++) {
        if (g_str_has_prefix(*path, own_core) || g_str_has_prefix(*path, own_chip)) continue;
        g_autofree char *name = g_path_get_basename(*path);
        g_autofree char *bytes = nullptr;
        gsize length = 0;
        (void)g_file_get_contents(*path, &bytes, &length, nullptr);
        add_source(list, name, bytes, length);
    }
    return list;
}

// Writing

static void put_turn(const wk_turn *turn, const wk_scenario *scenario, GString *out) {
    g_string_append_printf(out, "{\"kind\": \"%s\", ", kinds[turn->kind]);
    if (turn->who) {
        wk_put(out, "\"who\": ");
        wk_put_quoted(out, wk_name(scenario, turn->who));
        wk_put(out, ", ");
    }
    g_string_append_printf(out, "\"after\": %" G_GUINT64_FORMAT ", ", turn->count);
    if (turn->kind == WK_CHOICE_DRAW) {
        g_string_append_printf(out, "\"value\": %" G_GINT64_FORMAT, turn->answer);
    } else {
        wk_put(out, "\"first\": ");
        wk_put_quoted(out, turn->answer == WK_ID_TIMER ? time_itself
                                                       : wk_name(scenario, (wk_id)turn->answer));
    }
    wk_put(out, "}");
}

void wk_replay_file_append(const wk_route *route, const wk_sources *sources, GString *out) {
    g_autoptr(GArray) list = list_sources(sources);
    g_string_append_printf(out, "{\n  \"replay\": %d,\n  \"seed\": %" G_GUINT64_FORMAT ",\n",
                           WK_REPLAY_VERSION, route->seed);
    wk_put(out, "  \"sources\": [");
    for (guint i = 0; i < list->len; i++) {
        wk_put(out, i ? ",\n    {\"name\": " : "\n    {\"name\": ");
        wk_put_quoted(out, g_array_index(list, source, i).name);
        g_string_append_printf(out, ", \"sha256\": \"%s\"}", g_array_index(list, source, i).digest);
    }
    wk_put(out, "\n  ],\n  \"choices\": [");
    for (guint i = 0; i < route->turns->len; i++) {
        wk_put(out, i ? ",\n    " : "\n    ");
        put_turn(wk_route_turn(route, i), sources->scenario, out);
    }
    wk_put(out, route->turns->len ? "\n  ]\n}\n" : "]\n}\n");
}

// Reading

typedef struct {
    const char *name;
    const wk_sources *sources;
    GString *messages;
    char place[32]; // such as "choices[3]."
} reader;

G_GNUC_PRINTF(2, 3) static void say(const reader *self, const char *format, ...) {
    va_list values;
    va_start(values, format);
    g_autofree char *rest = g_strdup_vprintf(format, values);
    va_end(values);
    g_autofree char *line = g_strconcat(self->name, rest, nullptr);
    g_autofree char *valid = g_utf8_make_valid(line, -1);
    wk_put_text(self->messages, valid);
    wk_put(self->messages, "\n");
}

static bool refuse(const reader *self, const char *key, const char *wanted) {
    say(self, ": %s%s: it should be %s; save the replay again, with `waken explore --save`",
        self->place, key, wanted);
    return false;
}

static const cJSON *member(const cJSON *object, const char *key) {
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : nullptr;
}

static const char *digits_of(const cJSON *object, const char *key) {
    return cJSON_IsRaw(member(object, key)) ? member(object, key)->valuestring : "";
}

static bool read_count(const reader *self, const cJSON *object, const char *key, uint64_t *count) {
    return g_ascii_string_to_unsigned(digits_of(object, key), 10, 0, UINT64_MAX, count, nullptr) ||
           refuse(self, key, "a whole number, 0 or more");
}

static bool read_text(const reader *self, const cJSON *object, const char *key, const char **text) {
    *text = cJSON_GetStringValue(member(object, key));
    return *text || refuse(self, key, "a string");
}

static bool read_name(const reader *self, const cJSON *object, const char *key, wk_id *id) {
    const wk_scenario *scenario = self->sources->scenario;
    const char *name = nullptr;
    if (!read_text(self, object, key, &name)) return false;
    *id = strcmp(name, time_itself) == 0 ? WK_ID_TIMER : wk_scenario_find(scenario, name, false);
    *id = scenario->symbols[*id].spelling;
    return true;
}

static bool read_turn(const reader *self, const cJSON *object, wk_turn *turn) {
    const char *kind = cJSON_GetStringValue(member(object, "kind"));
    while (turn->kind < WK_CHOICE_KIND_COUNT && g_strcmp0(kind, kinds[turn->kind]) != 0)
        turn->kind++;
    if (turn->kind == WK_CHOICE_KIND_COUNT)
        return refuse(self, "kind", "draw, core, line, late or preempt");
    const bool has_who = turn->kind != WK_CHOICE_CORE && turn->kind != WK_CHOICE_LINE;
    if (has_who && !read_name(self, object, "who", &turn->who)) return false;
    if (!read_count(self, object, "after", &turn->count)) return false;
    if (turn->kind == WK_CHOICE_DRAW) {
        return g_ascii_string_to_signed(digits_of(object, "value"), 10, INT64_MIN, INT64_MAX,
                                        &turn->answer, nullptr) ||
               refuse(self, "value", "a whole number");
    }
    wk_id first = WK_ID_NONE;
    const bool is_read = read_name(self, object, "first", &first);
    turn->answer = first;
    return is_read;
}

static bool read_turns(reader *self, const cJSON *list, wk_route *route) {
    if (!cJSON_IsArray(list)) return refuse(self, "choices", "a list");
    for (const cJSON *item = list->child; item; item = item->next) {
        wk_turn turn = {};
        g_snprintf(self->place, sizeof self->place, "choices[%u].", route->turns->len);
        if (!read_turn(self, item, &turn)) return false;
        g_array_append_val(route->turns, turn);
    }
    *self->place = '\0';
    return true;
}

// Takes it out of the list, which is left with the sources that are new.
static void check_source(const reader *self, GArray *present, const char *name,
                         const char *digest) {
    for (guint i = 0; i < present->len; i++) {
        const source *now = &g_array_index(present, source, i);
        if (strcmp(now->name, name) != 0) continue;
        if (strcmp(now->digest, digest) != 0)
            say(self, ": warning: %s has changed since this replay was saved", name);
        g_array_remove_index(present, i);
        return;
    }
    say(self, ": warning: the sources have changed: it was saved with %s, which is not given",
        name);
}

static bool check_sources(reader *self, const cJSON *list) {
    if (!cJSON_IsArray(list)) return refuse(self, "sources", "a list");
    g_autoptr(GArray) present = list_sources(self->sources);
    guint index = 0;
    for (const cJSON *item = list->child; item; item = item->next) {
        const char *name = nullptr;
        const char *digest = nullptr;
        g_snprintf(self->place, sizeof self->place, "sources[%u].", index++);
        if (!read_text(self, item, "name", &name) || !read_text(self, item, "sha256", &digest))
            return false;
        check_source(self, present, name, digest);
    }
    for (guint i = 0; i < present->len; i++) {
        say(self, ": warning: the sources have changed: it was saved without %s",
            g_array_index(present, source, i).name);
    }
    return true;
}

static bool read_file(reader *self, const cJSON *root, wk_route *route) {
    uint64_t version = 0;
    if (!member(root, "replay")) {
        say(self, ": it is not a replay; make one with `waken explore --save`");
        return false;
    }
    if (!read_count(self, root, "replay", &version)) return false;
    if (version != WK_REPLAY_VERSION) {
        say(self,
            ": it is a replay of version %" G_GUINT64_FORMAT
            ", and this waken reads version %d; %s",
            version, WK_REPLAY_VERSION, version ? "use a newer waken" : "save it again");
        return false;
    }
    return read_count(self, root, "seed", &route->seed) &&
           read_turns(self, member(root, "choices"), route) &&
           check_sources(self, member(root, "sources"));
}

bool wk_replay_file_parse(const char *name, const char *text, size_t length,
                          const wk_sources *sources, wk_route *route, GString *messages) {
    reader self = {.name = name, .sources = sources, .messages = messages};
    g_autoptr(GString) copy = g_string_new_len(text, (gssize)length);
    g_autoptr(GString) fault = g_string_new(nullptr);
    wk_arena arena = {};
    const cJSON *root = wk_json_parse(copy, &arena, fault);
    if (!root) say(&self, "%s", fault->str);
    *route = wk_route_new(0);
    const bool is_read = root && read_file(&self, root, route);
    wk_arena_clear(&arena);
    if (!is_read) wk_route_clear(route);
    return is_read;
}
