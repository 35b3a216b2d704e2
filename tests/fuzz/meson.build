# `./dev fuzz` builds these, with clang.
fuzz_targets = {'capture': [sim, []], 'replay': [sim, 'json_mutator.c'], 'scenario': [sim, 'json_mutator.c']}
if has_lab
  fuzz_targets += {'trace': [ui, 'json_mutator.c']}
endif

foreach name, needs : fuzz_targets
  executable(
    'fuzz-' + name,
    [name + '.c', 'fuzz.c', needs[1]],
    dependencies: [needs[0], libfuzzer],
    c_args: '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root()),
    build_by_default: false,
  )
endforeach
