foreach name : ['cases', 'inputs', 'outputs', 'usage']
  program = executable('test-cli-' + name, name + '.c', dependencies: [shell, cjson])
  test('cli-' + name, program, depends: waken, timeout: 300)
endforeach
