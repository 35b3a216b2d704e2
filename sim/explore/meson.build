sim_sources += files(
  'crew.c',
  'explorer.c',
  'replay.c',
  'replay_file.c',
  'shrink.c',
  'steering/navigator.c',
  'steering/route.c',
  'steering/strategy.c',
  'steering/survey.c',
  'steering/tape.c',
  'testing/system.c',
  'worst.c',
)
