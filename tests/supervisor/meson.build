test(
  'supervisor-properties',
  executable(
    'test-supervisor-properties',
    files('random/gates.c', 'random/generate.c', 'random/model.c', 'random/properties.c', 'random/waves.c'),
    dependencies: [check, sim],
  ),
)

foreach name : ['flaws', 'large', 'reentry', 'tables']
  test('supervisor-' + name, executable('test-supervisor-' + name, name + '.c', dependencies: rig))
endforeach
