program = executable('test-formats', 'stored.c', dependencies: [shell, sim])
test('formats', program, depends: waken, timeout: 300)
