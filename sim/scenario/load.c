// Loads a file: its top-level keys, and the order in which its sections are read.
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "sim/scenario/json/json.h"
#include "sim/scenario/parts/parts.h"
#include "sim/scenario/units.h"

#define LIST_OF(shapes, count) WK_KEY_LIST, .shape = (shapes), .shape_count = (count)

#define WK_FILLED wk_scenario
// clang-format off
const wk_shape wk_file_shape = WK_SHAPE("a scenario",
    {"version", "the version of the format", WK_KEY_NUMBER, .least = 1, .most = WK_FORMAT_VERSION},
    {"$schema", "where an editor finds the format's schema", .type = WK_KEY_TEXT},
    {"title", "one line that names the scenario", WK_AS(TEXT, title)},
    {"about", "what it shows, for people", WK_AS(TEXT, about)},
    {"duration", "how long the run lasts, both ends included", WK_AS(TIME, duration), .initial = WK_MS(10000)},
    {"seed", "the seed of every random choice", WK_AS(NUMBER, seed), .most = UINT64_MAX},
    {"machine", "the chip's costs and doorbell", WK_KEY_RECORD, .shape = &wk_machine_shape},
    {"executors", "what polls tasks, on each core and tier", LIST_OF(&wk_executor_shape, 1)},
    {"irqs", "interrupt handlers", LIST_OF(&wk_irq_shape, 1)},
    {"objects", "what scripts share", LIST_OF(wk_object_shapes, WK_OBJECT_KIND_COUNT)},
    {"tasks", "unsupervised tasks", LIST_OF(&wk_task_shape, 1)},
    {"nodes", "supervised tasks", LIST_OF(&wk_node_shape, 1)},
    {"pools", "groups of like nodes that grow and shrink", LIST_OF(&wk_pool_shape, 1)},
    {"supervisor", "where the supervisor and its nodes run", WK_KEY_RECORD, .shape = &wk_supervisor_shape},
    {"events", "what the outside world does", LIST_OF(&wk_stimulus_shape, 1)},
    {"spans", "latencies to measure across tasks", LIST_OF(&wk_span_shape, 1)},
    {"expect", "what must be true of the run", LIST_OF(wk_expect_shapes, WK_EXPECT_FORM_COUNT)},
    {"captions", "text that the lab pauses to show", LIST_OF(&wk_caption_shape, 1)},
    {"allow", "kinds of warning that this file means to have", WK_AS(WORDS, allowed), .words = wk_hazard_names},
    {"sources", "in a trace, the names of the firmware's files", .type = WK_KEY_LIST});
// clang-format on

// A newer file is full of things that we do not know, which would bury the one real cause.
static bool check_version(wk_loader *loader, const wk_item *root) {
    const wk_item version = wk_peek(root, "version");
    wk_amount amount;
    if (!cJSON_IsRaw(version.json)) return true;
    wk_amount_parse(version.json->valuestring, 0, &amount);
    return amount.negative || amount.magnitude <= WK_FORMAT_VERSION ||
           wk_fail(
               loader, &version,
               "format version %s is newer than this waken, which reads version %d; update waken",
               version.json->valuestring, WK_FORMAT_VERSION);
}

static wk_item take_section(wk_loader *loader, const wk_fields *fields, const char *key) {
    const wk_item section = wk_field_item(fields, key);
    loader->names_missing |= !section.json && wk_peek(fields->item, key).json;
    return section;
}

static void read_sources(wk_loader *loader, const wk_item *list) {
    if (wk_length(list) > WK_MAX_SOURCES) {
        wk_fail(loader, list, "this is past the limit of %d files", WK_MAX_SOURCES);
        return;
    }
    const char **names = WK_NEW_FOR(loader, const char *, list, &loader->scenario->source_count);
    loader->scenario->sources = names;
    WK_EACH(item, loader, list) {
        const char *name = wk_read_text(loader, &item, "a file's name");
        names[item.index] = wk_store_copy(loader->store, name ? name : "");
    }
}

static wk_sections read_top_level(wk_loader *loader, const wk_item *root) {
    wk_fields fields;
    wk_fields machine_fields;
    loader->scenario->title = loader->scenario->about = "";
    wk_read_fields(loader, root, &wk_file_shape, loader->scenario, &fields);
    WK_EACH(member, loader, root) {
        const bool is_stray = wk_find_key(&wk_file_shape, member.json->string) < 0 &&
                              !wk_same_word(member.json->string, "note");
        loader->names_missing |= is_stray && cJSON_IsArray(member.json);
    }
    const wk_item machine = wk_field_item(&fields, "machine");
    wk_read_fields(loader, &machine, &wk_machine_shape, loader->scenario, &machine_fields);
    const wk_item sources = wk_field_item(&fields, "sources");
    read_sources(loader, &sources);
    return (wk_sections){
        .executors = take_section(loader, &fields, "executors"),
        .irqs = take_section(loader, &fields, "irqs"),
        .objects = take_section(loader, &fields, "objects"),
        .tasks = take_section(loader, &fields, "tasks"),
        .nodes = take_section(loader, &fields, "nodes"),
        .pools = take_section(loader, &fields, "pools"),
        .spans = take_section(loader, &fields, "spans"),
        .supervisor = wk_field_item(&fields, "supervisor"),
        .events = wk_field_item(&fields, "events"),
        .expect = wk_field_item(&fields, "expect"),
        .captions = wk_field_item(&fields, "captions"),
    };
}

static void read_file(wk_loader *loader, const wk_item *root) {
    if (!wk_is_record(loader, root) || !check_version(loader, root)) return;
    wk_declare_builtins(loader);
    const wk_sections sections = read_top_level(loader, root);

    wk_read_executors(loader, &sections.executors);
    wk_declare_irqs(loader, &sections.irqs);
    wk_read_objects(loader, &sections.objects);
    if (!wk_declare_tasks(loader, &sections) || wk_gave_up(loader)) return;
    wk_declare_spans(loader, &sections.spans);

    wk_read_irqs(loader, &sections.irqs);
    wk_read_tasks(loader, &sections.tasks);
    wk_read_groups(loader, &sections);
    wk_read_stimuli(loader, &sections.events);
    if (wk_gave_up(loader)) return;
    wk_check_graph(loader, &sections);
    wk_finish_cores(loader);

    wk_read_spans(loader, &sections.spans);
    wk_read_expectations(loader, &sections.expect);
    wk_read_captions(loader, &sections.captions);

    const wk_scenario *scenario = loader->scenario;
    if (!scenario->task_count && !scenario->irq_count && !scenario->stimulus_count &&
        !loader->error_count)
        wk_fail(
            loader, root,
            "there is nothing to run; add \"tasks\", \"nodes\", \"pools\", \"irqs\" or \"events\"");
}

static wk_scenario *load_text(const char *name, GString *text, GString *errors) {
    wk_scenario *scenario = wk_scenario_new(text);
    wk_loader loader = {
        .file = name, .errors = errors, .scenario = scenario, .store = scenario->store};
    g_autoptr(GString) fault = g_string_new(nullptr);
    wk_arena tree = {};
    const cJSON *root = nullptr;
    if (text->len > WK_MAX_FILE_BYTES)
        g_string_assign(fault, ": the file is past the limit of 16 MiB");
    else
        root = wk_json_parse(text, &tree, fault);

    if (root)
        read_file(&loader, &(wk_item){.json = root});
    else
        wk_append_error(errors, name, fault->str);
    wk_arena_clear(&tree);
    if (fault->len == 0 && loader.error_count == 0) return scenario;
    wk_scenario_free(scenario);
    return nullptr;
}

wk_scenario *wk_scenario_parse(const char *name, const char *text, size_t length, GString *errors) {
    return load_text(name, g_string_new_len(text, (gssize)MIN(length, WK_MAX_FILE_BYTES + 1)),
                     errors);
}

// Reads one byte past the limit at most, since a pipe may never end. Returns 0 or an errno.
static int read_bounded(FILE *file, GString *text) {
    g_string_set_size(text, WK_MAX_FILE_BYTES + 1);
    g_string_truncate(text, fread(text->str, 1, text->len, file));
    return ferror(file) ? errno : 0;
}

wk_scenario *wk_scenario_load(const char *path, GString *errors) {
    return wk_scenario_load_with(path, nullptr, errors);
}

wk_scenario *wk_scenario_load_with(const char *path, const char *more, GString *errors) {
    if (!path) return wk_scenario_parse("the firmware", more, strlen(more), errors);
    const bool piped = strcmp(path, "-") == 0;
    const char *name = piped ? "<stdin>" : path;
    g_autoptr(GString) text = g_string_new(nullptr);
    FILE *file = piped ? stdin : fopen(path, "rbe");
    const int error = file ? read_bounded(file, text) : errno;
    if (file && !piped) (void)fclose(file);
    if (!error && more && text->len <= WK_MAX_FILE_BYTES) wk_json_merge(text, more);
    if (!error) return wk_scenario_parse(name, text->str, text->len, errors);
    g_string_printf(text, ": cannot read the file: %s", g_strerror(error));
    wk_append_error(errors, name, text->str);
    return nullptr;
}
