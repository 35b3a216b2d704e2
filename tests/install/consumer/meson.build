# Firmware that has waken as a subproject. The board's files are in tests/qemu, beside this one.
project('consumer', 'c', default_options: ['c_std=c11', 'warning_level=2', 'werror=true'])

if meson.is_cross_build()
  qemu = meson.current_source_dir() / 'tests/qemu'
  board = 'tests/qemu/boards/microbit'
  executable(
    'app.elf',
    ['app.c', 'tests/qemu/startup.c', 'tests/qemu/semihosting.c', board / 'board.c'],
    include_directories: board,
    link_args: ['-L' + qemu / 'boards/microbit', '-T' + qemu / 'image.ld', '-lgcc'],
    dependencies: dependency('waken-cortex-m'),
  )
else
  static_library('core-on-the-plain-port', dependencies: dependency('waken-plain'))
endif
