# Firmware that adds the core's C files to a build of its own. WAKEN is the folder that holds core/.
cmake_minimum_required(VERSION 4.4)
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_C_COMPILER arm-none-eabi-gcc)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_C_FLAGS_INIT "-mcpu=cortex-m3 -mthumb -ffreestanding -Wall -Wextra -Werror")
project(consumer C)

set(QEMU ${CMAKE_CURRENT_SOURCE_DIR}/tests/qemu)
set(BOARD ${QEMU}/boards/mps2-an385)
add_executable(app.elf app.c ${QEMU}/startup.c ${QEMU}/semihosting.c ${BOARD}/board.c)
target_include_directories(app.elf PRIVATE . ${BOARD})
target_link_libraries(app.elf PRIVATE -nostdlib -L${BOARD} -T${QEMU}/image.ld gcc)

file(GLOB WAKEN_SOURCES ${WAKEN}/core/*/*.c ${WAKEN}/core/ports/*/*.c)
target_sources(app.elf PRIVATE ${WAKEN_SOURCES})
target_include_directories(app.elf PRIVATE ${WAKEN} ${WAKEN}/core/ports/cortex-m)
