sim_sources += files(
  'format.c',
  'junit.c',
  'perfetto.c',
  'schema/keys.c',
  'schema/schema.c',
  'vcd.c',
)
