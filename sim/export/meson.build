sim_sources += files(
  'format.c',
  'junit.c',
  'perfetto.c',
  'vcd.c',
)
