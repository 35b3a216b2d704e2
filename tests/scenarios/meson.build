test(
  'scenarios',
  executable('test-scenarios', 'shipped.c', dependencies: [check, sim]),
  timeout: 120,
)
