sim_sources += files(
  'format.c',
)
