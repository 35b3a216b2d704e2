wk_test = declare_dependency(include_directories: '../../sim/explore/testing', dependencies: sim)
examples = {'property': executable('example-property', 'examples/property.c', dependencies: [wk_test, libcheck])}
if cc.get_id() == 'clang'
  examples += {'fuzzing': executable('example-fuzz', 'examples/fuzz.c', dependencies: [wk_test, libfuzzer])}
endif

foreach name, needed : {'planted': [], 'command': []} + examples
  program = executable('test-bugs-' + name, name + '.c', dependencies: [shell, cjson])
  test('bugs-' + name, program, depends: [waken, needed], suite: name == 'planted' ? 'long' : [], timeout: 600)
endforeach

test('bugs-same-runs', find_program('same-runs'), args: waken, suite: 'long', timeout: 600)
