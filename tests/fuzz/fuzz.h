// What the fuzz targets share. A target fails by a sanitizer's report, or by g_error.
#ifndef WK_TEST_FUZZ_H
#define WK_TEST_FUZZ_H

#include "sim/run/run.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

// Fails unless the text is fit for a terminal: UTF-8, with no control character but newlines.
void wk_fuzz_check_text(const char *what, const GString *text);

// A refusal must also say something.
void wk_fuzz_check_refusal(const GString *errors);

// Writes a file in the working folder, for a reader that takes a path. The path lasts until the
// next.
const char *wk_fuzz_write(const char *suffix, const void *bytes, size_t size);

// Fails unless the trace reader takes every line of this.
void wk_fuzz_check_trace(const GString *trace);

#endif
