#include "sim/capture/records.h"

#include <string.h>

#include "sim/scenario/scenario.h"

#define ROLES(kind, first, second, third) \
    [WK_RECORD_##kind] = {WK_ADDRESS_##first, WK_ADDRESS_##second, WK_ADDRESS_##third},
const wk_address_role wk_address_roles[WK_RECORD_CODE_COUNT][WK_RECORD_ADDRESSES] = {
    [WK_RECORD_DEPENDS] = {WK_ADDRESS_NODE, WK_ADDRESS_NODE},
    [WK_RECORD_USES] = {WK_ADDRESS_NODE, WK_ADDRESS_RESOURCE},
    WK_HOOK_RECORDS(ROLES)};

constexpr int NS_PER_SECOND = 1'000'000'000;
constexpr int MAGIC_SIZE = sizeof WK_CAPTURE_MAGIC - 1;

// Keeps the conversion to nanoseconds within 64 bits.
constexpr uint64_t MAX_TICKS_PER_SECOND = UINT64_MAX / NS_PER_SECOND;

// The first fault is the one that counts; after it, these read zeros.
static void stop(wk_records *records, wk_records_state why) {
    if (records->state == WK_RECORDS_GO_ON) records->state = why;
}

static uint8_t take_byte(wk_records *records) {
    if (records->offset == records->size) stop(records, WK_RECORDS_CUT);
    if (records->state != WK_RECORDS_GO_ON) return 0;
    const uint8_t byte = records->bytes[records->offset++];
    records->check = wk_capture_check(records->check, byte);
    return byte;
}

static uint64_t take_number(wk_records *records) {
    uint64_t number = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        const uint8_t byte = take_byte(records);
        number |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80) return number;
    }
    stop(records, WK_RECORDS_DAMAGED);
    return 0;
}

static const char *take_name(wk_records *records) {
    const char *name = (const char *)records->bytes + records->offset;
    for (size_t length = 0; take_byte(records); length++) {
        if (length == WK_RECORD_NAME_LIMIT) stop(records, WK_RECORDS_DAMAGED);
    }
    return name;
}

static void take_check(wk_records *records) {
    const uint8_t wanted = records->check;
    if (take_byte(records) != wanted) stop(records, WK_RECORDS_DAMAGED);
    records->check = wanted;
}

static void take_record(wk_records *records, wk_record *record) {
    const uint8_t code = take_byte(records);
    if (code >= WK_RECORD_CODE_COUNT) stop(records, WK_RECORDS_DAMAGED);
    const uint8_t flags = take_byte(records);
    *record = (wk_record){.code = code, .core = flags >> WK_RECORD_CORE_SHIFT};
    records->ticks = wk_time_add(records->ticks, take_number(records));
    for (int i = 0; i < WK_RECORD_ADDRESSES; i++) {
        if (!(flags >> i & 1)) continue;
        record->address[i] = records->address += wk_unfold_sign(take_number(records));
    }
    for (int i = 0; i < WK_RECORD_NUMBERS; i++) {
        if (flags >> (WK_RECORD_ADDRESSES + i) & 1) record->number[i] = take_number(records);
    }
    if (wk_record_is_description(code)) record->name = take_name(records);
    take_check(records);
}

int64_t wk_records_to_ns(const wk_records *records, uint64_t ticks) {
    const uint64_t rate = records->ticks_per_second;
    const wk_time ns = wk_time_add(wk_time_scale(ticks / rate, NS_PER_SECOND),
                                   ticks % rate * NS_PER_SECOND / rate);
    return ticks == WK_NEVER ? INT64_MAX : (int64_t)MIN(ns, (wk_time)INT64_MAX);
}

// A reset can come in the middle of a record.
static bool restarts_within_a_record(const wk_records *records) {
    constexpr int LONGEST_RECORD = 64 + WK_RECORD_NAME_LIMIT;
    return memmem(records->bytes + records->offset,
                  MIN(records->size - records->offset, LONGEST_RECORD), WK_CAPTURE_MAGIC,
                  MAGIC_SIZE) != nullptr;
}

bool wk_records_next(wk_records *records, wk_record *record) {
    if (records->state != WK_RECORDS_GO_ON) return false;
    wk_records after = *records;
    take_record(&after, record);
    after.now = (wk_time)wk_records_to_ns(&after, after.ticks);
    if (record->code == WK_RECORD_BEGIN) stop(&after, WK_RECORDS_DAMAGED);
    if (after.now > WK_MAX_TIME) stop(&after, WK_RECORDS_TOO_LONG);
    if (after.state != WK_RECORDS_GO_ON) {
        records->state = restarts_within_a_record(records) ? WK_RECORDS_RESTARTED : after.state;
        return false;
    }
    if (record->code == WK_RECORD_END) stop(&after, WK_RECORDS_ENDED);
    *records = after;
    return true;
}

bool wk_records_open(wk_records *records, const uint8_t *bytes, size_t size, GString *problem) {
    const uint8_t *magic = memmem(bytes, size, WK_CAPTURE_MAGIC, MAGIC_SIZE);
    if (!magic) {
        g_string_append(problem, "no capture begins in it; build the firmware with -DWK_TRACING=1, "
                                 "and record from before it calls wk_capture_begin");
        return false;
    }
    *records =
        (wk_records){.bytes = bytes, .size = size, .offset = (size_t)(magic - bytes) + MAGIC_SIZE};
    const uint8_t version = take_byte(records);
    if (records->state == WK_RECORDS_GO_ON && version != WK_CAPTURE_VERSION) {
        g_string_append_printf(problem,
                               "the capture has format version %u, and this waken reads version "
                               "%d; use the waken that the firmware was built with",
                               version, WK_CAPTURE_VERSION);
        return false;
    }
    records->check = WK_CAPTURE_VERSION;
    wk_record begin;
    take_record(records, &begin);
    records->ticks_per_second = begin.number[0];
    if (begin.code != WK_RECORD_BEGIN || !begin.number[0] ||
        begin.number[0] > MAX_TICKS_PER_SECOND) {
        stop(records, WK_RECORDS_DAMAGED);
    }
    if (records->state == WK_RECORDS_GO_ON) return true;
    g_string_append_printf(problem, "the capture is %s before its first event",
                           records->state == WK_RECORDS_CUT ? "cut" : "damaged");
    return false;
}
