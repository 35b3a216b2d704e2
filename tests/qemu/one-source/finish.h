#include <stdbool.h>

void app_finish(bool ok);
