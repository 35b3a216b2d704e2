// The objects that scripts share. Each kind has its own keys.
#include "sim/scenario/parts/parts.h"

const char *const wk_object_kind_names[] = {WK_OBJECT_KINDS(WK_WORD_TEXT) nullptr};
static const char *const full_policies[] = {WK_FULL_POLICIES(WK_WORD_TEXT) nullptr};
static const char *const uses[] = {WK_USES(WK_WORD_TEXT) nullptr};

// clang-format off
#define WK_FILLED wk_object_decl
#define COMMON_KEYS \
    WK_NAME_KEY, \
    {"kind", "what kind of object it is", WK_AS(WORD, kind), .words = wk_object_kind_names, .required = true}
#define IRQ_KEY(help) {"irq", help, WK_AS(TARGET, irq), .classes = WK_IS_HANDLER}
#define QUEUE_KEYS \
    {"capacity", "how many values it holds", WK_AS(NUMBER, capacity), .least = 1, .most = WK_MAX_CAPACITY, .initial = 1}, \
    {"full", "what a send does when it is full", WK_AS(WORD, full), .words = full_policies}

const wk_shape wk_object_shapes[] = {
    [WK_OBJECT_SIGNAL] = WK_SHAPE("a signal", COMMON_KEYS),
    [WK_OBJECT_WATCH] = WK_SHAPE("a watch", COMMON_KEYS),
    [WK_OBJECT_CHANNEL] = WK_SHAPE("a channel", COMMON_KEYS, QUEUE_KEYS),
    [WK_OBJECT_PUBSUB] = WK_SHAPE("a pubsub", COMMON_KEYS, QUEUE_KEYS),
    [WK_OBJECT_MUTEX] = WK_SHAPE("a mutex", COMMON_KEYS),
    [WK_OBJECT_SEMAPHORE] = WK_SHAPE("a semaphore", COMMON_KEYS,
        {"permits", "how many may hold it at once", WK_AS(NUMBER, permits), .least = 1, .most = INT32_MAX, .initial = 1}),
    [WK_OBJECT_VAR] = WK_SHAPE("a var", COMMON_KEYS,
        {"value", "its value at boot", WK_AS(NUMBER, value), .least = INT32_MIN, .most = INT32_MAX},
        {"per_task", "whether each task has a copy, reset at its spawn", WK_AS(BOOL, per_task)}),
    [WK_OBJECT_PIN] = WK_SHAPE("a pin", COMMON_KEYS,
        {"value", "its level at boot", WK_AS(NUMBER, value), .most = 1},
        IRQ_KEY("the handler that its edges raise"),
        {"edge", "which edges those are", WK_AS(WORD, edge), .words = wk_pin_event_names}),
    [WK_OBJECT_DMA] = WK_SHAPE("a dma", COMMON_KEYS,
        {"per_byte", "the time that one byte takes", WK_AS(TIME, per_byte), .required = true},
        WK_CORE_KEY,
        WK_LINE_TIER_KEY),
    [WK_OBJECT_UART] = WK_SHAPE("a uart", COMMON_KEYS,
        {"baud", "its bits a second; a byte takes ten", WK_AS(NUMBER, baud), .least = 1, .most = 1'000'000'000, .initial = 115'200},
        {"fifo", "how many bytes it holds in each direction", WK_AS(NUMBER, capacity), .least = 1, .most = WK_MAX_CAPACITY, .initial = 16},
        IRQ_KEY("the handler that each arriving byte raises")),
    [WK_OBJECT_WATCHDOG] = WK_SHAPE("a watchdog", COMMON_KEYS,
        {"timeout", "how long it can go unfed", WK_AS(TIME, timeout), .least = 1, .required = true}),
    [WK_OBJECT_RESOURCE] = WK_SHAPE("a resource", COMMON_KEYS,
        {"use", "what starting a node does to its slot", WK_AS(WORD, use), .words = uses},
        {"local", "whether all its users must be on one executor", WK_AS(BOOL, local)},
        {"provided", "whether it is filled at boot; true unless a node provides it", WK_AS(BOOL, provided), .initial = true}),
};
// clang-format on

// The kind says which table the rest is read by. Returns -1 after a message.
static int read_kind(wk_loader *loader, const wk_item *item) {
    if (!wk_is_record(loader, item)) return -1;
    const wk_item kind = wk_peek(item, "kind");
    if (kind.json) return wk_read_word(loader, &kind, wk_object_kind_names);
    wk_fail_keyless(loader, item, "an object", (const char *const[]){"kind", nullptr},
                    wk_join(loader, wk_object_kind_names));
    return -1;
}

void wk_read_objects(wk_loader *loader, const wk_item *list) {
    wk_object_decl *objects =
        WK_NEW_FOR(loader, wk_object_decl, list, &loader->scenario->object_count);
    loader->scenario->objects = objects;
    loader->provided_is_given = WK_STORE_NEW(loader->store, bool, loader->scenario->object_count);
    WK_EACH(item, loader, list) {
        wk_object_decl *object = &objects[item.index];
        const int kind = read_kind(loader, &item);
        const wk_classes classes = kind < 0 ? WK_IS(SIGNAL) | WK_IS_FAULTY : 1U << kind;
        object->id = wk_declare(loader, &item, WK_ROLE_OBJECT, item.index, classes);
        if (kind < 0) continue;
        wk_fields fields;
        wk_read_fields(loader, &item, &wk_object_shapes[kind], object, &fields);
        if (kind == WK_OBJECT_MUTEX) object->permits = 1;
        if (kind == WK_OBJECT_DMA) wk_add_line(loader, &item, object->core);
        if (kind == WK_OBJECT_RESOURCE)
            loader->provided_is_given[item.index] = wk_has_field(&fields, "provided");
    }
}
