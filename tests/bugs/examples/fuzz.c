// A libFuzzer target. It is run from this folder.
#include <stdio.h>
#include <stdlib.h>
#include <wk_test.h>

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static wk_system *receiver;

int LLVMFuzzerInitialize(int *, char ***) {
    receiver = wk_system_new("receiver.json", (const char *[]){"receiver.c", nullptr});
    if (!receiver) exit(2);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (wk_system_run_bytes(receiver, bytes, size)) return 0;
    (void)fputs(wk_system_story(receiver), stderr);
    wk_system_save(receiver, "bug.json");
    abort();
}
