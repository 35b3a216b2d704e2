sim_sources += files(
  'check.c',
  'dot.c',
  'graph.c',
  'hazards/inversion.c',
  'hazards/lost_wake.c',
  'hazards/masked_hang.c',
  'hazards/overload.c',
  'hazards/race.c',
  'mermaid.c',
  'survey.c',
)
