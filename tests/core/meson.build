foreach name : ['executor']
  test('core-' + name, executable('test-core-' + name, name + '.c', dependencies: rig))
endforeach
