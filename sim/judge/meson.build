sim_sources += files(
  'checks/expectation.c',
  'checks/hazard.c',
  'checks/sieve.c',
  'checks/span.c',
  'judge.c',
  'varied.c',
  'ledger/figures.c',
  'ledger/ledger.c',
  'pattern.c',
  'report/report.c',
  'report/summary.c',
  'report/unfinished.c',
)
