chip_sources += files(
  'clock.c',
  'inputs.c',
  'linux.c',
  'live.c',
  'lock.c',
  'loop.c',
  'preemption.c',
  'work.c',
)
