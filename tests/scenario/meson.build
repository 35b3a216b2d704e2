foreach name : ['values', 'errors', 'limits', 'hazards', 'graphs']
  test('scenario-' + name, executable('test-' + name, name + '.c', dependencies: [check, sim]))
endforeach
