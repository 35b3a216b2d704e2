#include "sim/firmware/running/c_library.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "sim/firmware/running/crash.h"
#include "sim/run/stream.h"

// A longer line becomes several events, so that one without an end cannot fill memory.
constexpr int LONGEST_LINE = 4096;

static char *take_line(GString *line) {
    if (line->len && line->str[line->len - 1] == '\r') g_string_truncate(line, line->len - 1);
    char *text = g_utf8_make_valid(line->str, (gssize)line->len);
    g_string_truncate(line, 0);
    return text;
}

static wk_event log_event(wk_id who, uint8_t core, const char *text) {
    return (wk_event){
        .kind = WK_EVENT_LOG, .who = who, .core = core, .has_text = true, .text = text};
}

// Each actor has a line of its own, so one that preempts another does not garble it.
static void say(const char *bytes, size_t length) {
    const wk_key key = wk_port_lock();
    const wk_scene *scene = wk_this_scene();
    wk_actor *const actor = wk_acting(scene);
    wk_crash_need_stack(); // before the allocator
    if (!actor->line) actor->line = g_string_new(nullptr);
    for (size_t i = 0; i < length; i++) {
        const bool starts_character = (bytes[i] & 0xC0) != 0x80;
        const size_t room = LONGEST_LINE + (starts_character ? 0U : 4U);
        if (bytes[i] == '\n' || actor->line->len >= room) {
            g_autofree char *text = take_line(actor->line);
            wk_event event = log_event(actor->id, scene->core, text);
            if (wk_count_pass(actor)) wk_emit_in_full(scene->run, &event);
        }
        if (bytes[i] != '\n') g_string_append_c(actor->line, bytes[i]);
    }
    wk_port_unlock(key);
}

static void finish_line(wk_run *run, wk_actor *actor) {
    if (!actor->line || !actor->line->len) return;
    g_autofree char *text = take_line(actor->line);
    wk_event event = log_event(actor->id, WK_NO_CORE, text);
    event.t = run->end;
    wk_judge_accept(run->judge, &event);
}

void wk_console_finish(wk_run *run) {
    finish_line(run, &run->world);
    for (uint32_t i = 0; i < run->scenario->irq_count; i++)
        finish_line(run, &run->handlers[i].actor);
    for (uint32_t i = 0; i < run->scenario->task_count; i++) finish_line(run, &run->tasks[i].actor);
}

static bool is_on_chip(void) {
    return wk_this_scene() != nullptr;
}

// Off the chip, as in a constructor, standard output may be carrying a trace.
static size_t write_to(FILE *stream, const char *bytes, size_t length) {
    if (stream != stdout && stream != stderr) return fwrite(bytes, 1, length, stream);
    if (!is_on_chip()) return fwrite(bytes, 1, length, stderr);
    say(bytes, length);
    return length;
}

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names.
void __stack_chk_fail(void);
#define DECLARE(function) typeof(function) __wrap_##function;
WK_WRAPPED_FUNCTIONS(DECLARE)

G_GNUC_PRINTF(2, 0) int __wrap_vfprintf(FILE *stream, const char *format, va_list values) {
    char room[256];
    va_list again;
    va_copy(again, values);
    const int length = vsnprintf(room, sizeof room, format, values);
    g_autofree char *longer =
        length >= (int)sizeof room ? g_strdup_vprintf(format, again) : nullptr;
    va_end(again);
    return length < 0 ? length : (int)write_to(stream, longer ? longer : room, (size_t)length);
}

G_GNUC_PRINTF(1, 0) int __wrap_vprintf(const char *format, va_list values) {
    return __wrap_vfprintf(stdout, format, values);
}

G_GNUC_PRINTF(2, 3) int __wrap_fprintf(FILE *stream, const char *format, ...) {
    va_list values;
    va_start(values, format);
    const int length = __wrap_vfprintf(stream, format, values);
    va_end(values);
    return length;
}

G_GNUC_PRINTF(1, 2) int __wrap_printf(const char *format, ...) {
    va_list values;
    va_start(values, format);
    const int length = __wrap_vfprintf(stdout, format, values);
    va_end(values);
    return length;
}

int __wrap_fputs(const char *text, FILE *stream) {
    return write_to(stream, text, strlen(text)) == strlen(text) ? 1 : EOF;
}

int __wrap_puts(const char *text) {
    return __wrap_printf("%s\n", text);
}

int __wrap_fputc(int character, FILE *stream) {
    const char byte = (char)character;
    return write_to(stream, &byte, 1) ? (unsigned char)byte : EOF;
}

int __wrap_putc(int character, FILE *stream) {
    return __wrap_fputc(character, stream);
}

int __wrap_putchar(int character) {
    return __wrap_fputc(character, stdout);
}

size_t __wrap_fwrite(const void *items, size_t size, size_t count, FILE *stream) {
    return size ? write_to(stream, items, size * count) / size : 0;
}

void __wrap___assert_fail(const char *condition, const char *file, unsigned line,
                          const char *function) {
    if (!is_on_chip()) __assert_fail(condition, file, line, function);
    wk_crash(WK_FINDING_ASSERT, "asserted \"%s\", which is false", condition);
}

void __wrap___stack_chk_fail(void) {
    if (!is_on_chip()) __stack_chk_fail();
    wk_crash(WK_FINDING_CRASH, "wrote past the end of a local array");
}

// To a chip, a blocking sleep is a delay loop.
int __wrap_nanosleep(const struct timespec *time, struct timespec *left) {
    if (!is_on_chip()) return nanosleep(time, left);
    wk_work(wk_time_add(wk_seconds((uint64_t)time->tv_sec), wk_ns((uint64_t)time->tv_nsec)));
    return 0;
}

int __wrap_usleep(useconds_t us) {
    return __wrap_nanosleep(&(struct timespec){us / 1'000'000, us % 1'000'000 * 1000L}, nullptr);
}

unsigned __wrap_sleep(unsigned seconds) {
    return (unsigned)__wrap_nanosleep(&(struct timespec){.tv_sec = seconds}, nullptr);
}

void __wrap_exit(int status) {
    if (!is_on_chip()) exit(status);
    wk_crash(WK_FINDING_CRASH, "called exit(%d), which a chip cannot do", status);
}

void __wrap__exit(int status) {
    __wrap_exit(status);
}

void __wrap__Exit(int status) {
    __wrap_exit(status);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
