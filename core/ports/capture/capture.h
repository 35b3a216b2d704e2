// Streams the trace from a chip, for `waken decode` to turn into one that the lab opens. Any port
// can use it. With WK_TRACING as 0, every call here vanishes, and its names with it.
//
//     wk_capture_begin(write_to_uart); // before wk_start
//     wk_capture_name(&samples, "samples");
#ifndef WK_CAPTURE_H
#define WK_CAPTURE_H

#include "../../waken.h"
#include "format.h"

// It is called with the lock held, so it should only copy the bytes somewhere. If it has no room it
// gives false, and the capture is cut there.
typedef bool wk_capture_sink(const uint8_t *bytes, size_t count);

#if !defined(WK_TRACING) || WK_TRACING

// Before anything runs, and before any other call here.
void wk_capture_begin(wk_capture_sink *sink);
void wk_capture_end(void);

// Names a wk_task, a sync object or a wk_resource; the others are called after their addresses.
// Name a semaphore or a resource before it is used.
#define wk_capture_name(thing, name)                             \
    wk_capture_thing(_Generic((thing),                           \
                         wk_task *: WK_RECORD_IS_TASK,           \
                         wk_signal *: WK_RECORD_IS_SIGNAL,       \
                         wk_watch *: WK_RECORD_IS_WATCH,         \
                         wk_channel *: WK_RECORD_IS_CHANNEL,     \
                         wk_pubsub *: WK_RECORD_IS_PUBSUB,       \
                         wk_mutex *: WK_RECORD_IS_MUTEX,         \
                         wk_semaphore *: WK_RECORD_IS_SEMAPHORE, \
                         wk_resource *: WK_RECORD_IS_RESOURCE),  \
                     thing, name)

void wk_capture_thing(wk_record_code code, const void *thing, const char *name);

// After wk_supervisor_init: describes the graph, and the task that will supervise it.
void wk_capture_graph(const wk_supervisor *supervisor, const wk_task *task);

// The rest is for ports. `line` is whatever the port gives its trace hook as one.
void wk_capture_executor(const wk_executor *executor, const void *line, const char *name,
                         uint8_t core, int8_t tier);
void wk_capture_handler(const void *line, const char *name, uint8_t core, int8_t tier);
#define wk_capture_alarm(line) wk_capture_thing(WK_RECORD_IS_ALARM, line, NULL)
#define wk_capture_doorbell(line) wk_capture_thing(WK_RECORD_IS_DOORBELL, line, NULL)

// Takes each call of wk_port_trace.
void wk_capture_trace(uint8_t core, unsigned kind, const void *subject, const void *object,
                      uint64_t value);

#else

#define wk_capture_begin(sink) ((void)sizeof(&*(sink)))
#define wk_capture_end() ((void)0)
#define wk_capture_name(thing, name) ((void)(thing), (void)sizeof(name))
#define wk_capture_graph(supervisor, task) ((void)(supervisor), (void)(task))
#define wk_capture_executor(executor, line, name, core, tier) ((void)sizeof(name))
#define wk_capture_handler(line, name, core, tier) ((void)sizeof(name))
#define wk_capture_alarm(line) ((void)0)
#define wk_capture_doorbell(line) ((void)0)

#endif

#endif
