// How the format is described: each kind of JSON object is a shape, which is a table of keys. The
// loader and its messages work from these tables, all of which can be reached from wk_file_shape.
#ifndef WK_KEYS_H
#define WK_KEYS_H

#include "sim/scenario/store.h"

// Beside each type, what it is stored as.
typedef enum {
    WK_KEY_TRUE,      // nothing: the argument of a verb that needs none
    WK_KEY_BOOL,      // bool
    WK_KEY_NUMBER,    // an integer of any size, or a wk_range
    WK_KEY_TIME,      // wk_time, or a wk_range
    WK_KEY_WORD,      // an enum: the index into `words`
    WK_KEY_WORDS,     // a bit for each word in the list
    WK_KEY_TEXT,      // const char *
    WK_KEY_MESSAGE,   // the wk_id of a text
    WK_KEY_TARGET,    // the wk_id of a name, of one of `classes`
    WK_KEY_VALUE,     // wk_value
    WK_KEY_CONDITION, // const wk_condition *
    WK_KEY_STEPS,     // wk_block
    WK_KEY_ARMS,      // a step's `arms` and `arm_count`
    WK_KEY_PATTERN,   // wk_pattern
    WK_KEY_FIRMWARE,  // const char *: the name of a C function, in place of `do`
    // The rest are not stored, but left to the shape's own reader.
    WK_KEY_NAME,   // the name that the entry declares
    WK_KEY_RECORD, // an object of `shape`
    WK_KEY_LIST,   // objects of any of the shapes at `shape`, names of `classes`, or as `help` says
    WK_KEY_OTHER,  // as `help` says
} wk_key_type;

typedef struct wk_shape wk_shape;

typedef struct {
    const char *name;
    const char *help; // one line, which can follow a colon
    wk_key_type type;
    uint16_t offset, size; // of its member in the struct that the shape fills; size 0 for none
    uint64_t initial;      // the default, as stored; WK_NEVER or WK_ENDLESS for none
    bool required;
    bool ranged;              // it also takes [least, most]
    bool may_be_bare;         // a verb that needs no target
    int64_t least;            // of a number or a time
    uint64_t most;            // of a number, as stored
    uint8_t places;           // a number is stored times 10 to this power
    const char *endless;      // a time's word for WK_NEVER
    const char *const *words; // ends in null
    wk_classes classes;
    const wk_shape *shape;
    uint8_t shape_count; // of a list
} wk_key;

constexpr int WK_MAX_KEYS = 24;

struct wk_shape {
    const char *noun; // "a node"
    const wk_key *keys;
    uint8_t key_count;
};

// clang-format off
#define WK_SHAPE(noun, ...) \
    {noun, (const wk_key[]){__VA_ARGS__}, WK_COUNT_OF(((const wk_key[]){__VA_ARGS__}))}
// clang-format on

// Says that a key has this type and is stored in this member of WK_FILLED, which a file defines
// before its tables.
#define WK_AS(key_type, member)                               \
    WK_KEY_##key_type, .offset = offsetof(WK_FILLED, member), \
        .size = sizeof(typeof(((WK_FILLED *)nullptr)->member))

#define WK_MS(count) (UINT64_C(1'000'000) * (count))

// Whether a step can make its task wait.
typedef enum {
    WK_WAITS_NEVER,
    WK_WAITS_IF_ALLOWED, // where it may not wait, it drops its value
    WK_WAITS_WITHOUT_ELSE,
    WK_WAITS_ALWAYS,
} wk_waits;

// A step as it is written. The first key of its shape is the verb.
typedef struct {
    wk_verb verb;
    unsigned variant; // its wk_operation or wk_injection
    wk_waits waits;
    wk_shape shape;
} wk_step_form;

extern const char *const wk_pin_event_names[];
extern const wk_shape wk_file_shape;
extern const wk_step_form wk_step_forms[];
extern const size_t wk_step_form_count;

const wk_step_form *wk_step_form_of(const wk_step *step);

// Keys and keywords are the same in any letter case. Most pairs differ in their first letter.
static inline bool wk_same_word(const char *text, const char *known) {
    if ((*text | 0x20) != (*known | 0x20)) return false;
    return text == known || g_ascii_strcasecmp(text, known) == 0;
}

#endif
