foreach name : ['cores', 'devices', 'host', 'interrupts']
  test('chip-' + name, executable('test-chip-' + name, name + '.c', dependencies: rig))
endforeach
