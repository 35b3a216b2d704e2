program = executable(
  'test-conformance',
  ['host.c', 'suite/cores.c', 'suite/preemption.c', 'suite/suite.c', 'suite/supervised.c', 'suite/timers.c'],
  dependencies: [hal_sim, async_checks],
)
foreach cores : ['1', '2']
  test('conformance-virtual-' + cores, program, args: ['virtual', cores])
  test('conformance-live-' + cores, program, args: ['live', cores], suite: 'live', timeout: 300)
endforeach
