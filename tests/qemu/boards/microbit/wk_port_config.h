// The BBC micro:bit's nRF51822, a Cortex-M0.
#define WK_TICKS_PER_SECOND 16000000
#define WK_COUNTER_BITS 24
#define WK_CORES 1
#define WK_PRIORITY_BITS 2
#define WK_IRQ_COUNT 26
#define WK_ALARM_IRQ(core) 8
#define WK_SPARE_IRQS 20, 21, 22, 23, 24, 25
