#include "capture.h"

#if !defined(WK_TRACING) || WK_TRACING

// Guarded by the lock.
static struct {
    wk_capture_sink *sink; // NULL once the capture has ended
    const wk_supervisor *supervisor;
    const wk_task *supervisor_task;
    wk_time time;
    uint64_t address;
    uint8_t check;
    uint8_t length, bytes[32];
} stream;

// Bytes

static void flush(void) {
    if (stream.sink && !stream.sink(stream.bytes, stream.length)) stream.sink = NULL;
    stream.length = 0;
}

static void put_unchecked(uint8_t byte) {
    if (stream.length == sizeof stream.bytes) flush();
    stream.bytes[stream.length++] = byte;
}

static void put_byte(uint8_t byte) {
    stream.check = wk_capture_check(stream.check, byte);
    put_unchecked(byte);
}

static void put_number(uint64_t number) {
    for (; number >= 0x80; number >>= 7) put_byte((uint8_t)(number | 0x80));
    put_byte((uint8_t)number);
}

static void put_name(const char *name) {
    for (size_t i = 0; name && name[i] && i < WK_RECORD_NAME_LIMIT; i++) put_byte((uint8_t)name[i]);
    put_byte(0);
}

// Records

static uint8_t flags_of(const wk_record *record) {
    unsigned flags = (unsigned)record->core << WK_RECORD_CORE_SHIFT;
    for (unsigned i = 0; i < WK_RECORD_ADDRESSES; i++) flags |= record->address[i] ? 1U << i : 0;
    for (unsigned i = 0; i < WK_RECORD_NUMBERS; i++) {
        flags |= record->number[i] ? 1U << (WK_RECORD_ADDRESSES + i) : 0;
    }
    return (uint8_t)flags;
}

static void put_record(const wk_record *record, wk_time elapsed) {
    put_byte((uint8_t)record->code);
    put_byte(flags_of(record));
    put_number(elapsed);
    for (unsigned i = 0; i < WK_RECORD_ADDRESSES; i++) {
        if (!record->address[i]) continue;
        put_number(wk_fold_sign(record->address[i] - stream.address));
        stream.address = record->address[i];
    }
    for (unsigned i = 0; i < WK_RECORD_NUMBERS; i++) {
        if (record->number[i]) put_number(record->number[i]);
    }
    if (wk_record_is_description(record->code)) put_name(record->name);
    put_unchecked(stream.check);
    flush();
}

// A description takes no time, so it can be sent before the clock runs.
static void send(wk_record record) {
    const wk_key key = wk_port_lock();
    if (stream.sink) {
        const wk_time now = wk_record_is_description(record.code) ? 0 : wk_port_now();
        const wk_time elapsed = now > stream.time ? now - stream.time : 0;
        stream.time += elapsed;
        put_record(&record, elapsed);
    }
    if (record.code == WK_RECORD_END) stream.sink = NULL;
    wk_port_unlock(key);
}

void wk_capture_begin(wk_capture_sink *sink) {
    stream.sink = sink;
    stream.supervisor = NULL;
    stream.supervisor_task = NULL;
    stream.time = stream.address = 0;
    stream.check = WK_CAPTURE_VERSION;
    for (const char *magic = WK_CAPTURE_MAGIC; *magic; magic++) put_unchecked((uint8_t)*magic);
    put_unchecked(WK_CAPTURE_VERSION);
    put_record(&(wk_record){.code = WK_RECORD_BEGIN, .number = {WK_TICKS_PER_SECOND}}, 0);
}

void wk_capture_end(void) {
    send((wk_record){.code = WK_RECORD_END});
}

// Descriptions

static void describe(wk_record_code code, const void *thing, const void *other, const char *name,
                     uint32_t first, uint32_t second) {
    send((wk_record){{(uintptr_t)thing, (uintptr_t)other}, {first, second}, name, code, 0});
}

void wk_capture_executor(const wk_executor *executor, const void *line, const char *name,
                         uint8_t core, int8_t tier) {
    describe(WK_RECORD_IS_EXECUTOR, executor, line, name, core, (uint8_t)tier);
}

void wk_capture_handler(const void *line, const char *name, uint8_t core, int8_t tier) {
    describe(WK_RECORD_IS_HANDLER, line, NULL, name, core, (uint8_t)tier);
}

static void describe_resource(const wk_resource *first, const char *name) {
    describe(WK_RECORD_IS_RESOURCE, first, NULL, name, first->use, first->provided);
    for (uint16_t i = 1; i < first->members; i++) {
        describe(WK_RECORD_IS_MEMBER, &first[i], first, NULL, 0, 0);
    }
}

void wk_capture_thing(wk_record_code code, const void *thing, const char *name) {
    if (code == WK_RECORD_IS_CHANNEL) {
        const wk_channel *channel = thing;
        describe(code, thing, NULL, name, channel->ring.capacity, channel->full);
    } else if (code == WK_RECORD_IS_PUBSUB) {
        const wk_pubsub *pubsub = thing;
        describe(code, thing, NULL, name, pubsub->ring.capacity, pubsub->full);
    } else if (code == WK_RECORD_IS_SEMAPHORE) {
        describe(code, thing, NULL, name, (uint32_t)(((const wk_semaphore *)thing)->spare + 1), 0);
    } else if (code == WK_RECORD_IS_RESOURCE) {
        describe_resource(thing, name);
    } else {
        describe(code, thing, NULL, name, 0, 0);
    }
}

static void describe_row(const wk_graph *graph, const wk_node_spec *row) {
    const wk_executor_slot *slot = row->executor ? row->executor : graph->default_executor;
    const wk_pool *pool = row->pool;
    describe(pool ? WK_RECORD_IS_POOL : WK_RECORD_IS_NODE, row->node,
             slot ? wk_slot_executor(slot) : NULL, row->name,
             pool ? pool->min : (uint32_t)row->mode, row->disabled);
    for (uint16_t i = 1; pool && i < pool->max; i++) {
        describe(WK_RECORD_IS_MEMBER, &row->node[i], row->node, NULL, 0, 0);
    }
    for (uint32_t i = 0; i < row->dep_count; i++) {
        describe(WK_RECORD_DEPENDS, row->node, row->deps[i].node, NULL, row->deps[i].need, 0);
    }
    for (uint32_t i = 0; i < row->resource_count; i++) {
        describe(WK_RECORD_USES, row->node, row->resources[i], NULL, false, 0);
    }
    for (uint32_t i = 0; i < row->provide_count; i++) {
        describe(WK_RECORD_USES, row->node, row->provides[i], NULL, true, 0);
    }
}

void wk_capture_graph(const wk_supervisor *supervisor, const wk_task *task) {
    const wk_graph *graph = supervisor->graph;
    WK_REQUIRE(graph, "a supervisor must have a sound graph before it is captured");
    stream.supervisor = supervisor;
    stream.supervisor_task = task;
    describe(WK_RECORD_IS_SUPERVISOR, task, &supervisor->mailbox, NULL, 0, 0);
    for (uint32_t i = 0; i < graph->row_count; i++) describe_row(graph, &graph->rows[i]);
}

// Calls of the hook

// An item's type is not known: one or two bytes count as unsigned, and of more the first four as
// signed.
static int32_t value_of(const uint8_t *item, uint32_t size) {
    uint32_t value = 0;
    for (uint32_t i = 0; i < size && i < sizeof value; i++) value |= (uint32_t)item[i] << 8 * i;
    return (int32_t)value;
}

static void add_message(wk_record *record, const void *queue, const void *item, uint64_t value) {
    if (stream.supervisor && queue == &stream.supervisor->mailbox) {
        const wk_request *request = item;
        record->address[2] = (uintptr_t)request->node;
        record->number[0] = request->operation;
    } else {
        record->number[0] =
            wk_fold_sign((uint64_t)(int64_t)value_of(item, (uint32_t)(value >> 32)));
    }
    record->number[1] = (uint32_t)value;
}

static void add_job(wk_record *record, const wk_ticker *ticker) {
    const wk_time response = wk_port_now() - ticker->last_tick;
    record->number[0] = response;
    record->number[1] = response > ticker->deadline ? response - ticker->deadline : 0;
}

static void add_fault(wk_record *record, const wk_fault *fault) {
    record->address[1] = (uintptr_t)fault->dep;
    record->address[2] = (uintptr_t)fault->resource;
    record->number[0] = fault->kind;
}

// What lies behind the hook's pointers, where the host needs it.
static void add_details(wk_record *record, const void *subject, const void *object) {
    switch (record->code) {
    case WK_RECORD_SEND:
    case WK_RECORD_RECV:
    case WK_RECORD_DROP:
    case WK_RECORD_DROP_OLDEST: add_message(record, subject, object, record->number[0]); break;
    case WK_RECORD_GATE:
    case WK_RECORD_FAULT:
    case WK_RECORD_DEFERRED: add_fault(record, object); break;
    case WK_RECORD_JOB: add_job(record, subject); break;
    case WK_RECORD_WAKER_TAKEN:
        record->number[0] = subject == stream.supervisor_task && !stream.supervisor->wave.kind;
        break;
    case WK_RECORD_MARKS:
        record->number[0] = ((const wk_node_status *)object)->disabled;
        record->number[1] = ((const wk_node_status *)object)->held;
        break;
    default: break;
    }
}

void wk_capture_trace(uint8_t core, unsigned kind, const void *subject, const void *object,
                      uint64_t value) {
    enum { NOTHING, TASK, EXECUTOR, LINE, OBJECT, QUEUE, PUBSUB, LOCK, RESOURCE, NODE };
#define FORM(kind, first, second, third) \
    [WK_TRACE_##kind] = {WK_RECORD_##kind, true, (first) != NOTHING, (second) != NOTHING},
    static const struct {
        uint8_t code;
        bool is_sent, has_subject, has_object;
    } forms[] = {WK_HOOK_RECORDS(FORM)};
    if (kind >= WK_COUNT_OF(forms) || !forms[kind].is_sent) return;

    wk_record record = {.code = (wk_record_code)forms[kind].code, .core = core, .number = {value}};
    if (forms[kind].has_subject) record.address[0] = (uintptr_t)subject;
    if (forms[kind].has_object) record.address[1] = (uintptr_t)object;
    add_details(&record, subject, object);
    send(record);
}

#endif
