chip_sources = core_sources + files(
  'chip.c',
  'controller.c',
  'cpu.c',
  'devices/dma.c',
  'devices/pin.c',
  'devices/uart.c',
  'devices/watchdog.c',
  'start.c',
  'virtual/fiber.c',
  'virtual/ties.c',
  'virtual/virtual.c',
  'world.c',
)
subdir('live')

chip_needs = declare_dependency(
  include_directories: [root, include_directories('port')],
  dependencies: [libuv, dependency('threads'), cc.find_library('boost_context', static: true)],
)

chip_library = static_library('waken-chip', chip_sources, dependencies: chip_needs, pic: false, install: true)
hal_sim = declare_dependency(link_with: chip_library, dependencies: chip_needs)
