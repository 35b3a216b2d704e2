rules_sources = files(
  'check/checker.c',
  'check/claims.c',
  'check/executors.c',
  'check/machine.c',
  'check/objects.c',
  'check/timers.c',
  'generate/steps.c',
  'generate/system.c',
  'properties.c',
)
test('rules', executable('test-rules', rules_sources, dependencies: [check, sim]), timeout: 120)
