// Arm's MPS2 board with the AN521 image: two Cortex-M33, used in their secure state.
#define WK_TICKS_PER_SECOND 20000000
#define WK_COUNTER_BITS 32
#define WK_CORES 2
#define WK_PRIORITY_BITS 3
#define WK_IRQ_COUNT 32
#define WK_ALARM_IRQ(core) (3 + (core))
#define WK_DOORBELL_IRQ 6
#define WK_SPARE_IRQS 24, 25, 26, 27, 28, 29, 30, 31
