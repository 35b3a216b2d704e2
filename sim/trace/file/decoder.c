#include "sim/trace/file/decoder.h"

#include "sim/scenario/expect/event_names.h"
#include "sim/scenario/units.h"
#include "sim/trace/file/writer.h"
#include "sim/trace/text.h"

struct wk_decoder {
    const wk_scenario *scenario;
    GHashTable *kinds; // name to its place in wk_event_names
    GHashTable *steps; // path to step
};

wk_decoder *wk_decoder_new(const wk_scenario *scenario) {
    wk_decoder *decoder = g_new(wk_decoder, 1);
    *decoder = (wk_decoder){
        .scenario = scenario,
        .kinds = g_hash_table_new(g_str_hash, g_str_equal),
        .steps = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr),
    };
    for (const char *const *name = wk_event_names; *name; name++) {
        g_hash_table_insert(decoder->kinds, (gpointer)*name, (gpointer)name);
    }
    for (uint32_t number = 1; number <= wk_scenario_step_count(scenario); number++) {
        GString *path = g_string_new(nullptr);
        wk_step_append_path(scenario, number, path);
        g_hash_table_insert(decoder->steps, g_string_free(path, FALSE),
                            (gpointer)wk_scenario_step(scenario, number));
    }
    return decoder;
}

void wk_decoder_free(wk_decoder *decoder) {
    g_hash_table_unref(decoder->kinds);
    g_hash_table_unref(decoder->steps);
    g_free(decoder);
}

static bool refuse(const wk_line *line, const char *key, const char *wanted) {
    const cJSON *item = cJSON_GetObjectItemCaseSensitive(line->json, key);
    g_string_append_printf(line->problem, "\"%s\" is ", key);
    if (cJSON_IsString(item)) {
        g_autofree char *valid =
            g_utf8_make_valid(item->valuestring, (gssize)strnlen(item->valuestring, 100));
        wk_put_quoted(line->problem, valid);
        wk_put(line->problem, ", which is ");
    }
    wk_put(line->problem, item ? "not " : "missing; it should be ");
    wk_put(line->problem, wanted);
    return false;
}

// A quotation mark inside a string has a backslash before it, so this cannot match there.
const char *wk_line_find(const wk_line *line, const char *key) {
    static const char spaces[] = " \t\r";
    g_autofree char *quoted = g_strconcat("\"", key, "\"", nullptr);
    for (const char *at = line->text; (at = strstr(at + 1, quoted));) {
        const char *colon = at + strlen(quoted) + strspn(at + strlen(quoted), spaces);
        if (at[-1] != '\\' && *colon == ':') return colon + 1 + strspn(colon + 1, spaces);
    }
    return nullptr;
}

static bool get_amount(const wk_line *line, const char *key, wk_amount *amount) {
    const cJSON *item = cJSON_GetObjectItemCaseSensitive(line->json, key);
    if (!cJSON_IsNumber(item)) return false;
    const double size = ABS(item->valuedouble);
    if (size < 0x1p53) {
        *amount = (wk_amount){.magnitude = (uint64_t)size, .negative = item->valuedouble < 0};
        return (double)amount->magnitude == size;
    }
    const char *start = wk_line_find(line, key);
    g_autofree char *digits = start ? g_strndup(start, strspn(start, "0123456789+-.eE")) : nullptr;
    return digits && wk_amount_parse(digits, 0, amount) == WK_AMOUNT_OK;
}

bool wk_line_get_number(const wk_line *line, const char *key, int64_t least, uint64_t most,
                        int64_t *number) {
    wk_amount amount;
    if (!get_amount(line, key, &amount) ||
        amount.magnitude > (amount.negative ? -(uint64_t)least : most)) {
        g_autofree char *wanted = g_strdup_printf(
            "a whole number from %" G_GINT64_FORMAT " to %" G_GUINT64_FORMAT, least, most);
        return refuse(line, key, wanted);
    }
    *number = (int64_t)(amount.negative ? -amount.magnitude : amount.magnitude);
    return true;
}

// What a finding's `who` and `object` stand for; it has no object where that is 0.
static const struct {
    wk_classes who, object;
} findings[] = {
    [WK_FINDING_RACE] = {WK_ANY_NAME, WK_ANY_VARIABLE},
    [WK_FINDING_LOST_WAKE] = {WK_ANY_TASK, WK_ANY_EXECUTOR},
    [WK_FINDING_LOST_WAKER] = {WK_ANY_TASK, 0},
    [WK_FINDING_DEADLINE_MISS] = {WK_ANY_TASK | WK_IS_SPAN, 0},
    [WK_FINDING_DEADLOCK] = {WK_ANY_TASK, WK_IS(MUTEX)},
    [WK_FINDING_MASKED_HANG] = {WK_ANY_TASK, WK_IS(WATCHDOG)},
    [WK_FINDING_WATCHDOG_RESET] = {WK_IS(WATCHDOG), 0},
    [WK_FINDING_LIVELOCK] = {WK_ANY_NAME, 0},
    [WK_FINDING_ASSERT] = {WK_ANY_NAME, WK_IS_TEXT},
    [WK_FINDING_CRASH] = {WK_ANY_NAME, 0},
};

static wk_classes classes_of(const wk_event *event, const wk_field *field) {
    if (field->type == WK_FIELD_TEXT) return WK_IS_TEXT;
    const wk_classes classes = wk_field_classes(event->kind, field);
    if (event->kind != WK_EVENT_FINDING) return classes;
    if (field->member == WK_MEMBER_WHO) return classes & findings[event->detail].who;
    return field->member == WK_MEMBER_OBJECT ? findings[event->detail].object : classes;
}

static bool is_needed(const wk_event *event, const wk_field *field) {
    if (field->member != WK_MEMBER_OBJECT) return field->member == WK_MEMBER_WHO;
    if (event->has_text) return false;
    if (event->kind == WK_EVENT_FINDING) return findings[event->detail].object != 0;
    return strcmp(field->name, "object") == 0 || strcmp(field->name, "executor") == 0;
}

bool wk_decoder_accepts_name(const wk_scenario *scenario, const wk_event *event,
                             const wk_field *field) {
    const wk_id id = (wk_id)wk_event_get(event, field->member);
    return id ? wk_is(scenario, id, classes_of(event, field)) : !is_needed(event, field);
}

// One spelling can be an executor, something else in the file, and a word such as "mailbox".
static wk_id find_symbol(const wk_scenario *scenario, const wk_line *line, const wk_field *field,
                         wk_classes classes, const char *text) {
    const wk_id spelling = wk_store_spelling(scenario->store, text);
    const bool has_namesakes = wk_store_link(scenario->store, spelling)->namesake != WK_ID_NONE;
    const bool is_executor = has_namesakes && field->member == WK_MEMBER_WHO &&
                             cJSON_IsTrue(cJSON_GetObjectItem(line->json, "is_executor"));
    const wk_classes preferences[] = {is_executor ? WK_ANY_EXECUTOR : WK_ANY_OBJECT,
                                      WK_IS_MAILBOX | WK_IS_WAIT, ~(wk_classes)WK_ANY_EXECUTOR,
                                      WK_ANY_EXECUTOR};
    wk_id id = WK_ID_NONE;
    for (size_t i = 0; !id && i < WK_COUNT_OF(preferences); i++) {
        id = wk_store_namesake(scenario->store, spelling, classes & preferences[i]);
    }
    return id;
}

static bool get_word(const wk_line *line, const wk_field *field, const char *text, int64_t *index) {
    for (*index = 0; text && field->words[*index]; ++*index) {
        if (strcmp(field->words[*index], text) == 0) return true;
    }
    return refuse(line, field->name, "one of this event's words");
}

static bool get_field(const wk_decoder *decoder, const wk_line *line, const wk_event *event,
                      const wk_field *field, int64_t *value) {
    const cJSON *item = cJSON_GetObjectItemCaseSensitive(line->json, field->name);
    const wk_scenario *scenario = decoder->scenario;
    const char *text = cJSON_GetStringValue(item);
    const bool is_left_out = !item && wk_field_is_optional(field);
    const bool is_wide = field->member == WK_MEMBER_VALUE;
    *value = wk_field_default(field);
    switch (field->type) {
    case WK_FIELD_NAME:
    case WK_FIELD_TEXT:
        if (is_left_out && !is_needed(event, field)) return true;
        if (text) *value = find_symbol(scenario, line, field, classes_of(event, field), text);
        return *value || refuse(line, field->name, "something in the scenario that fits here");
    case WK_FIELD_STEP: {
        const wk_step *step = text ? g_hash_table_lookup(decoder->steps, text) : nullptr;
        if (text) *value = step ? step->number : wk_step_find_in_c(scenario, text);
        return *value || is_left_out || refuse(line, field->name, "a step of the scenario");
    }
    case WK_FIELD_CORE:
        return is_left_out ||
               wk_line_get_number(line, field->name, 0, scenario->core_count - 1U, value);
    case WK_FIELD_NUMBER:
        return wk_line_get_number(line, field->name, is_wide ? INT64_MIN : 0,
                                  is_wide ? INT64_MAX : UINT32_MAX, value);
    case WK_FIELD_NS: return wk_line_get_number(line, field->name, 0, INT64_MAX, value);
    case WK_FIELD_BOOL:
        *value = cJSON_IsTrue(item);
        return cJSON_IsBool(item) || refuse(line, field->name, "true or false");
    case WK_FIELD_WORD: return get_word(line, field, text, value);
    case WK_FIELD_EXPLANATION: return true;
    }
    return false;
}

static bool read_field(const wk_decoder *decoder, const wk_line *line, const wk_field *field,
                       wk_event *event) {
    int64_t value = 0;
    const bool is_textual = field->type == WK_FIELD_TEXT || field->member == WK_MEMBER_VALUE;
    if (field->type == WK_FIELD_EXPLANATION || (event->has_text && is_textual)) return true;
    if (!get_field(decoder, line, event, field, &value)) return false;
    switch (field->member) {
    case WK_MEMBER_WHO: event->who = (wk_id)value; break;
    case WK_MEMBER_CORE: event->core = (uint8_t)value; break;
    case WK_MEMBER_OBJECT: event->object = (wk_id)value; break;
    case WK_MEMBER_OTHER: event->other = (uint32_t)value; break;
    case WK_MEMBER_VALUE: event->value = value; break;
    case WK_MEMBER_DETAIL: event->detail = (uint8_t)value; break;
    }
    return true;
}

// What firmware said, or what was found in it, can be told only by the line itself.
static void take_own_text(const wk_decoder *decoder, const wk_line *line, wk_event *event) {
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(line->json, "text"));
    const cJSON *amount = cJSON_GetObjectItemCaseSensitive(line->json, "amount_ns");
    const bool may_have_text = event->kind == WK_EVENT_LOG || (event->kind == WK_EVENT_FINDING &&
                                                               cJSON_GetNumberValue(amount) == 0);
    event->has_text = decoder->scenario->source_count && may_have_text && text &&
                      g_utf8_validate(text, -1, nullptr);
    if (event->has_text) event->text = text;
}

static bool happens_on_a_core(wk_event_kind kind) {
    return kind == WK_EVENT_POLL || kind == WK_EVENT_PENDING || kind == WK_EVENT_IRQ_ENTER ||
           kind == WK_EVENT_IRQ_EXIT || kind == WK_EVENT_CORE_SLEEP || kind == WK_EVENT_CORE_WAKE;
}

bool wk_decoder_read(const wk_decoder *decoder, const wk_line *line, wk_event *event) {
    const char *name = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(line->json, "event"));
    const char *const *known = name ? g_hash_table_lookup(decoder->kinds, name) : nullptr;
    if (!known) return refuse(line, "event", "an event that this version of waken knows");
    int64_t time = 0;
    if (!wk_line_get_number(line, "t", 0, INT64_MAX, &time)) return false;
    *event = (wk_event){.t = (wk_time)time, .kind = (uint8_t)(known - wk_event_names)};

    take_own_text(decoder, line, event);

    // Words go first, since the kind of a finding says what its names can be.
    const wk_event_shape *shape = &wk_event_shapes[event->kind];
    for (int pass = 0; pass < 2; pass++) {
        for (uint8_t i = 0; i < shape->field_count; i++) {
            const bool is_due = (shape->fields[i].type == WK_FIELD_WORD) == (pass == 0);
            if (is_due && !read_field(decoder, line, &shape->fields[i], event)) return false;
        }
    }
    return event->core != WK_NO_CORE || !happens_on_a_core(event->kind) ||
           refuse(line, "core", "the number of a core");
}
