// From a capture's bytes to its records. core/ports/capture/format.h describes them.
#ifndef WK_RECORDS_H
#define WK_RECORDS_H

#include <glib.h>

#include "core/ports/capture/format.h"

typedef enum {
    WK_RECORDS_GO_ON,
    WK_RECORDS_ENDED, // as the firmware ended them
    WK_RECORDS_CUT,
    WK_RECORDS_DAMAGED,
    WK_RECORDS_RESTARTED, // another capture begins
    WK_RECORDS_TOO_LONG,  // for a trace
} wk_records_state;

// A place in a capture. Copy it to read the same records again.
typedef struct {
    const uint8_t *bytes;
    size_t size, offset;
    wk_records_state state; // once they stop, `offset` is that of the record that was not read
    uint64_t ticks_per_second, ticks, address;
    wk_time now; // of the last record, in nanoseconds
    uint8_t check;
} wk_records;

// Passes over whatever comes before the capture, such as a boot loader's text. Returns false, and
// says why, if there is no capture that it can read.
bool wk_records_open(wk_records *records, const uint8_t *bytes, size_t size, GString *problem);

// Returns false once they have stopped. A record's name points into the bytes.
bool wk_records_next(wk_records *records, wk_record *record);

// Saturates at INT64_MAX, which a trace reads as never.
int64_t wk_records_to_ns(const wk_records *records, uint64_t ticks);

// What a record's addresses stand for.
typedef enum {
    WK_ADDRESS_NOTHING,
    WK_ADDRESS_TASK,
    WK_ADDRESS_EXECUTOR,
    WK_ADDRESS_LINE,
    WK_ADDRESS_OBJECT,
    WK_ADDRESS_QUEUE,
    WK_ADDRESS_PUBSUB,
    WK_ADDRESS_LOCK,
    WK_ADDRESS_RESOURCE,
    WK_ADDRESS_NODE,
} wk_address_role;

extern const wk_address_role wk_address_roles[WK_RECORD_CODE_COUNT][WK_RECORD_ADDRESSES];

#endif
