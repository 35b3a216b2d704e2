/* The board's memory.ld gives FLASH and RAM. */
INCLUDE memory.ld
ENTRY(wk_reset)

SECTIONS
{
    .vectors : { KEEP(*(.vectors)) } > FLASH
    .text : { *(.text*) *(.rodata*) *(.ARM.exidx*) . = ALIGN(4); } > FLASH
    .data : { wk_data_begin = .; *(.data*) . = ALIGN(4); wk_data_end = .; } > RAM AT > FLASH
    .bss : { wk_bss_begin = .; *(.bss*) wk_bss_end = .; } > RAM

    wk_data_in_flash = LOADADDR(.data);
    wk_stack_top = ORIGIN(RAM) + LENGTH(RAM);
}
