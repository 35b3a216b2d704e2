// Arm's MPS2 board with the AN385 image, a Cortex-M3.
#define WK_TICKS_PER_SECOND 25000000
#define WK_COUNTER_BITS 32
#define WK_CORES 1
#define WK_PRIORITY_BITS 3
#define WK_IRQ_COUNT 32
#define WK_ALARM_IRQ(core) 8
#define WK_SPARE_IRQS 24, 25, 26, 27, 28, 29, 30, 31
