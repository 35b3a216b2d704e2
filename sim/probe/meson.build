sim_sources += files(
  'access.c',
  'globals.c',
  'hooks.c',
  'memory.c',
  'order.c',
  'probe.c',
  'races.c',
  'spin.c',
  'variables.c',
)
