#include "sim/trace/file/writer.h"

#include "sim/trace/story/story.h"

// Whatever is the same from line to line is spelt once, when it is first needed.
struct wk_writer {
    wk_trace_header header;
    GString *openings[WK_EVENT_KIND_COUNT]; // ,"event":"poll"
    GString **keys[WK_EVENT_KIND_COUNT];    // ,"who":
    GPtrArray *pieces;                      // owns every GString here
    GString **names, **steps;               // by symbol and by step's number, in quotes
    GString *start;                         // {"t":50000
    wk_time start_time;
    GString *scratch;
};

static void free_piece(gpointer piece) {
    g_string_free(piece, TRUE);
}

static GString *new_piece(wk_writer *writer, const char *text) {
    GString *piece = g_string_new(text);
    g_ptr_array_add(writer->pieces, piece);
    return piece;
}

static inline void put_piece(GString *out, const GString *piece) {
    wk_put_bytes(out, piece->str, piece->len);
}

static void spell_shape(wk_writer *writer, wk_event_kind kind) {
    const wk_event_shape *shape = &wk_event_shapes[kind];
    writer->openings[kind] = new_piece(writer, ",\"event\":");
    wk_put_quoted(writer->openings[kind], wk_event_names[kind]);
    writer->keys[kind] = g_new(GString *, shape->field_count);
    for (uint8_t i = 0; i < shape->field_count; i++) {
        writer->keys[kind][i] = new_piece(writer, "");
        g_string_printf(writer->keys[kind][i], ",\"%s\":", shape->fields[i].name);
    }
}

wk_writer *wk_writer_new(const wk_trace_header *header) {
    wk_writer *writer = g_new0(wk_writer, 1);
    writer->header = *header;
    writer->pieces = g_ptr_array_new_with_free_func(free_piece);
    writer->names = g_new0(GString *, header->scenario->symbol_count);
    writer->steps = g_new0(GString *, wk_scenario_step_count(header->scenario) + 1);
    writer->start = new_piece(writer, "{\"t\":0");
    writer->scratch = new_piece(writer, "");
    for (wk_event_kind kind = 0; kind < WK_EVENT_KIND_COUNT; kind++) spell_shape(writer, kind);
    return writer;
}

void wk_writer_free(wk_writer *writer) {
    for (wk_event_kind kind = 0; kind < WK_EVENT_KIND_COUNT; kind++) g_free(writer->keys[kind]);
    g_ptr_array_unref(writer->pieces);
    g_free(writer->names);
    g_free(writer->steps);
    g_free(writer);
}

static GString *new_quoted(wk_writer *writer, const char *text) {
    GString *piece = new_piece(writer, "");
    wk_put_quoted(piece, text);
    return piece;
}

static inline void put_name(wk_writer *writer, wk_id id, GString *out) {
    if (!writer->names[id]) {
        writer->names[id] = new_quoted(writer, wk_name(writer->header.scenario, id));
    }
    put_piece(out, writer->names[id]);
}

static void put_step(wk_writer *writer, uint32_t number, GString *out) {
    if (wk_step_is_in_c(number)) {
        wk_step_append_path(writer->header.scenario, number, g_string_truncate(writer->scratch, 0));
        wk_put_quoted(out, writer->scratch->str);
        return;
    }
    if (!writer->steps[number]) {
        wk_step_append_path(writer->header.scenario, number, g_string_truncate(writer->scratch, 0));
        writer->steps[number] = new_quoted(writer, writer->scratch->str);
    }
    put_piece(out, writer->steps[number]);
}

static void put_explanation(wk_writer *writer, const wk_event *event, GString *out) {
    g_string_truncate(writer->scratch, 0);
    wk_story_append_explanation(writer->header.scenario, event, writer->scratch);
    wk_put_quoted(out, writer->scratch->str);
}

static void put_field(wk_writer *writer, const wk_event *event, uint8_t index, GString *out) {
    const wk_field *field = &wk_event_shapes[event->kind].fields[index];
    const int64_t value = wk_event_get(event, field->member);
    const bool is_own_text = event->has_text && field->type == WK_FIELD_TEXT;
    if (wk_field_is_optional(field) && value == wk_field_default(field) && !is_own_text) return;
    put_piece(out, writer->keys[event->kind][index]);
    if (is_own_text) {
        wk_put_quoted(out, event->text);
        return;
    }
    switch (field->type) {
    case WK_FIELD_NAME:
    case WK_FIELD_TEXT: put_name(writer, (wk_id)value, out); break;
    case WK_FIELD_STEP: put_step(writer, (uint32_t)value, out); break;
    case WK_FIELD_CORE: g_string_append_c(out, (char)('0' + value)); break;
    case WK_FIELD_NUMBER:
    case WK_FIELD_NS: wk_put_number(out, value); break;
    case WK_FIELD_BOOL: wk_put(out, value ? "true" : "false"); break;
    case WK_FIELD_WORD: wk_put_quoted(out, field->words[value]); break;
    case WK_FIELD_EXPLANATION: put_explanation(writer, event, out); break;
    }
}

static void put_executor(wk_writer *writer, const wk_executor_decl *executor, GString *out) {
    static const char *const orders[] = {WK_ORDERS(WK_WORD_TEXT)};
    wk_put(out, "{\"name\":");
    put_name(writer, executor->id, out);
    g_string_append_printf(out, ",\"core\":%d,\"tier\":\"%s\",\"order\":\"%s\"}", executor->core,
                           wk_tier_names[executor->tier], orders[executor->order]);
}

static void put_task(wk_writer *writer, const wk_task_decl *task, GString *out) {
    static const char *const kinds[] = {[WK_TASK_PLAIN] = "task",
                                        [WK_TASK_NODE] = "node",
                                        [WK_TASK_REACTION] = "reaction",
                                        [WK_TASK_SUPERVISOR] = "supervisor"};
    wk_put(out, "{\"name\":");
    put_name(writer, task->id, out);
    wk_put(out, ",\"executor\":");
    put_name(writer, writer->header.scenario->executors[task->executor].id, out);
    g_string_append_printf(out, ",\"kind\":\"%s\",\"priority\":%d", kinds[task->kind],
                           task->priority);
    const uint32_t *sizes = writer->header.frame_sizes;
    const uint32_t frame_size = sizes ? sizes[task - writer->header.scenario->tasks] : 0;
    if (frame_size) g_string_append_printf(out, ",\"frame_bytes\":%u", frame_size);
    wk_put(out, "}");
}

static void put_header(wk_writer *writer, GString *out) {
    const wk_trace_header *header = &writer->header;
    const wk_scenario *scenario = header->scenario;
    g_string_append_printf(out,
                           ",\"version\":%d,\"seed\":%" G_GUINT64_FORMAT
                           ",\"duration_ns\":%" G_GUINT64_FORMAT ",\"live\":%s,\"executors\":[",
                           WK_FORMAT_VERSION, header->seed, header->duration,
                           header->live ? "true" : "false");
    for (uint32_t i = 0; i < scenario->executor_count; i++) {
        if (i > 0) wk_put(out, ",");
        put_executor(writer, &scenario->executors[i], out);
    }
    wk_put(out, "],\"tasks\":[");
    for (uint32_t i = 0; i < scenario->task_count; i++) {
        if (i > 0) wk_put(out, ",");
        put_task(writer, &scenario->tasks[i], out);
    }
    wk_put(out, "],\"source\":");
    wk_scenario_append_source(scenario, g_string_truncate(writer->scratch, 0));
    wk_put_text(out, writer->scratch->str);
}

// An executor may have the name of a handler, so its interrupt says which of the two it is.
static bool is_executor_line(const wk_scenario *scenario, const wk_event *event) {
    const bool about_line = event->kind == WK_EVENT_PEND || event->kind == WK_EVENT_IRQ_ENTER ||
                            event->kind == WK_EVENT_IRQ_EXIT;
    return about_line && scenario->symbols[event->who].role == WK_ROLE_EXECUTOR;
}

void wk_writer_append(wk_writer *writer, const wk_event *event, GString *out) {
    if (event->t != writer->start_time) {
        writer->start_time = event->t;
        wk_put_number(g_string_truncate(writer->start, strlen("{\"t\":")), (int64_t)event->t);
    }
    put_piece(out, writer->start);
    put_piece(out, writer->openings[event->kind]);
    const uint8_t field_count = wk_event_shapes[event->kind].field_count;
    for (uint8_t i = 0; i < field_count; i++) put_field(writer, event, i, out);
    if (event->kind == WK_EVENT_SCENARIO) put_header(writer, out);
    if (is_executor_line(writer->header.scenario, event)) wk_put(out, ",\"is_executor\":true");
    wk_put(out, "}\n");
}
