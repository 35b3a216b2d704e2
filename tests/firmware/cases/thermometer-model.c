// The device's side: only the simulator gets this file.
#include "thermometer.h"

thermometer_registers thermometer;
WK_EXTERN(wk_var, temperature);

struct thermometer_model {
    wk_frame frame;
};

static WK_ASYNC(thermometer_model, self) {
    for (;;) {
        WK_AWAIT(wk_pin_wait(&convert, WK_PIN_HIGH));
        WK_AWAIT(wk_sleep(wk_us(750)));
        thermometer.result = wk_var_get(&temperature);
        wk_irq_raise(&converted);
        WK_AWAIT(wk_pin_wait(&convert, WK_PIN_LOW));
    }
}
WK_END
WK_DEVICE(thermometer_model);
