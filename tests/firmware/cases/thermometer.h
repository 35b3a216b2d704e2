// A thermometer's registers, as its data sheet would give them.
#include <wk_board.h>

typedef struct {
    volatile int32_t result; // in tenths of a degree
} thermometer_registers;

extern thermometer_registers thermometer;
WK_EXTERN(wk_pin, convert);
WK_EXTERN(wk_irq, converted);
