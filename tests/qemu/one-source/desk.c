#include <stdio.h>

#include "finish.h"

void app_finish(bool ok) {
    puts(ok ? "the sum is right" : "the sum is wrong");
}
