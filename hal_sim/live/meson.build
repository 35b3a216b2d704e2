chip_sources += files(
  'clock.c',
  'detour.c',
  'inputs.c',
  'linux.c',
  'live.c',
  'lock.c',
  'loop.c',
  'preemption.c',
  'work.c',
)
