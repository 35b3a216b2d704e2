test('firmware-cases', executable('test-firmware-cases', 'cases.c', dependencies: [check, sim]), timeout: 300)

# These need gcc, clang and gdb.
foreach name : ['command', 'faults']
  program = executable('test-firmware-' + name, name + '.c', dependencies: shell)
  test('firmware-' + name, program, depends: waken, timeout: 300)
endforeach
