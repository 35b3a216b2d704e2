# These give each format to a real reader. Debian's python3-jsonschema is for the system's Python.
python = find_program('/usr/bin/python3', 'python3')
foreach name : ['junit', 'manual', 'perfetto', 'schema', 'vcd']
  test(
    'export-' + name,
    python,
    args: ['-B', files(name + '.py')],
    env: {'WAKEN': waken.full_path()},
    depends: waken,
    timeout: 300,
  )
endforeach

program = executable('test-export-failures', 'failures.c', dependencies: shell)
test('export-failures', program, depends: waken, timeout: 300)
test('export-lost', executable('test-export-lost', 'lost.c', dependencies: [check, sim]))
