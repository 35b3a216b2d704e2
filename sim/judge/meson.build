sim_sources += files(
  'expectation.c',
  'figures.c',
  'hazard.c',
  'judge.c',
  'ledger.c',
  'pattern.c',
  'report.c',
  'sieve.c',
  'span.c',
  'summary.c',
  'unfinished.c',
)
