foreach name : ['cases', 'inputs', 'outputs', 'usage']
  program = executable(
    'test-cli-' + name,
    [name + '.c', 'shell.c'],
    c_args: '-DBUILD_ROOT="@0@"'.format(meson.project_build_root()),
    dependencies: [check, glib, cjson],
  )
  test('cli-' + name, program, depends: waken, timeout: 300)
endforeach
