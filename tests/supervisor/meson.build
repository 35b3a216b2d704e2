configure_file(
  input: '../../docs/supervisor.md',
  output: 'supervisor_example.h',
  command: ['sed', '-n', '/^```c$/,/^```$/{/^```/!p;}', '@INPUT@'],
  capture: true,
)

foreach name : ['flaws', 'large', 'manual', 'reentry', 'tables']
  test('supervisor-' + name, executable('test-supervisor-' + name, name + '.c', dependencies: rig))
endforeach

random_sources = files(
  'random/gates.c',
  'random/generate.c',
  'random/model.c',
  'random/properties.c',
  'random/waves.c',
)
test(
  'supervisor-properties',
  executable('test-supervisor-properties', random_sources, dependencies: [check, sim]),
)
