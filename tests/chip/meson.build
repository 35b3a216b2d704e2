foreach name : ['cores', 'devices', 'host', 'interrupts', 'stepping']
  test('chip-' + name, executable('test-chip-' + name, name + '.c', dependencies: rig))
endforeach
