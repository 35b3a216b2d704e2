#include "sim/capture/census.h"

static void free_thing(gpointer data) {
    wk_thing *thing = data;
    if (thing->links) g_array_unref(thing->links);
    g_free(thing->name);
    g_free(thing);
}

static wk_thing *find_or_add(wk_census *census, uint64_t address, wk_record_code kind) {
    wk_thing *thing = wk_census_find(census, address);
    if (thing) return thing;
    thing = g_new(wk_thing, 1);
    *thing = (wk_thing){.address = address, .kind = kind};
    g_ptr_array_add(census->things, thing);
    g_hash_table_insert(census->by_address, &thing->address, thing);
    return thing;
}

// The first description of an address stands. Returns null for a later one.
static wk_thing *add_described(wk_census *census, uint64_t address, wk_record_code kind) {
    if (!address || wk_census_find(census, address)) return nullptr;
    wk_thing *thing = find_or_add(census, address, kind);
    thing->is_described = true;
    return thing;
}

// One thing that is known by another's name.
static void add_member(wk_census *census, uint64_t address, wk_thing *first) {
    wk_thing *thing = first ? add_described(census, address, WK_RECORD_IS_MEMBER) : nullptr;
    if (!thing) return;
    thing->first = first;
    thing->member = ++first->more_members;
}

static void take_description(wk_census *census, const wk_record *record) {
    if (record->code == WK_RECORD_IS_MEMBER) {
        add_member(census, record->address[0], wk_census_find(census, record->address[1]));
        return;
    }
    wk_thing *thing = add_described(census, record->address[0], record->code);
    if (!thing) return;
    thing->given_name = record->name;
    memcpy(thing->number, record->number, sizeof thing->number);
    if (thing->kind == WK_RECORD_IS_EXECUTOR) {
        add_member(census, record->address[1], thing);
    } else if (thing->kind != WK_RECORD_IS_SUPERVISOR) {
        thing->executor = record->address[1];
    } else if (census->supervisor) {
        thing->kind = WK_RECORD_IS_TASK; // a trace has only one
    } else {
        census->supervisor = thing;
        wk_thing *mailbox = add_described(census, record->address[1], WK_RECORD_IS_MEMBER);
        if (mailbox) mailbox->is_mailbox = true;
    }
}

// A later use may say more: what was waited on turns out to be a queue, and then a pubsub.
static void guess_kind(wk_census *census, uint64_t address, wk_address_role role) {
    static const wk_record_code kinds[] = {
        [WK_ADDRESS_TASK] = WK_RECORD_IS_TASK,         [WK_ADDRESS_NODE] = WK_RECORD_IS_NODE,
        [WK_ADDRESS_OBJECT] = WK_RECORD_IS_SIGNAL,     [WK_ADDRESS_QUEUE] = WK_RECORD_IS_CHANNEL,
        [WK_ADDRESS_PUBSUB] = WK_RECORD_IS_PUBSUB,     [WK_ADDRESS_LOCK] = WK_RECORD_IS_MUTEX,
        [WK_ADDRESS_RESOURCE] = WK_RECORD_IS_RESOURCE,
    };
    if (!address || !kinds[role]) return;
    wk_thing *thing = find_or_add(census, address, kinds[role]);
    if (!thing->is_described) thing->kind = MAX(thing->kind, kinds[role]);
}

// A queue is as large as it was ever full, and a lock has as many permits as it had holders.
static void guess_size(wk_thing *thing, const wk_record *record) {
    if (record->code == WK_RECORD_SEND) thing->number[0] = MAX(thing->number[0], record->number[1]);
    if (record->code == WK_RECORD_UNLOCK && thing->holders) thing->holders--;
    if (record->code == WK_RECORD_LOCK && ++thing->holders > 1) {
        thing->kind = WK_RECORD_IS_SEMAPHORE;
        thing->number[0] = MAX(thing->number[0], thing->holders);
    }
}

static bool is_link(const wk_record *record) {
    return record->code == WK_RECORD_DEPENDS || record->code == WK_RECORD_USES;
}

static void take_use(wk_census *census, const wk_record *record) {
    for (int i = 0; i < WK_RECORD_ADDRESSES; i++) {
        guess_kind(census, record->address[i], wk_address_roles[record->code][i]);
    }
    wk_thing *subject = wk_census_find(census, record->address[0]);
    if (!subject) return;
    if (!subject->is_described) guess_size(subject, record);
    if (record->code == WK_RECORD_SPAWN) {
        wk_thing *owner = subject->first ? subject->first : subject;
        if (!owner->executor) owner->executor = record->address[1];
    }
    if (is_link(record)) {
        if (!subject->links) subject->links = g_array_new(FALSE, FALSE, sizeof(wk_record));
        g_array_append_vals(subject->links, record, 1);
    }
}

// Two passes, since a thing may be used before it is described.
wk_census wk_census_take(wk_records records) {
    wk_census census = {.by_address = g_hash_table_new(g_int64_hash, g_int64_equal),
                        .things = g_ptr_array_new_with_free_func(free_thing),
                        .end = records};
    wk_record record;
    while (wk_records_next(&census.end, &record)) {
        if (wk_record_is_description(record.code) && !is_link(&record)) {
            take_description(&census, &record);
        }
    }
    while (wk_records_next(&records, &record)) take_use(&census, &record);
    return census;
}

void wk_census_clear(wk_census *census) {
    g_hash_table_unref(census->by_address);
    g_ptr_array_unref(census->things);
}
