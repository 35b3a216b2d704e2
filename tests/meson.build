libcheck = dependency('check', include_type: 'system')
check = declare_dependency(
  sources: files('support/main.c'),
  include_directories: root,
  dependencies: libcheck,
  compile_args: ['-DSOURCE_ROOT="@0@"'.format(meson.project_source_root())],
)

# For tests of the built command: see support/shell.h.
shell = declare_dependency(
  sources: files('support/shell.c'),
  compile_args: ['-DBUILD_ROOT="@0@"'.format(meson.project_build_root())],
  dependencies: [check, glib],
)

# libFuzzer puts libstdc++ ahead of a shared sanitizer, and --as-needed would drop its maths library.
libfuzzer = declare_dependency(link_args: ['-fsanitize=fuzzer', '-static-libsan', '-Wl,--no-as-needed', '-lm'])

# For tests of code that runs on the virtual chip: see support/rig.h.
rig = declare_dependency(
  link_with: static_library(
    'test-rig',
    'support/rig.c',
    dependencies: [check.partial_dependency(compile_args: true), hal_sim, glib],
    pic: false,
  ),
  dependencies: [check, hal_sim, async_checks, glib],
)

foreach folder : ['core', 'chip', 'compile_fail', 'scenario', 'judge', 'cli', 'export', 'systems', 'scenarios', 'live', 'supervisor', 'conformance', 'qemu', 'capture', 'firmware', 'bugs', 'formats', 'skeleton', 'rules', 'fuzz', 'docs', 'bench']
  subdir(folder)
endforeach
if has_lab
  subdir('ui')
endif
