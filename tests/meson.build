check = declare_dependency(
  sources: files('support/main.c'),
  include_directories: root,
  dependencies: dependency('check', include_type: 'system'),
  compile_args: ['-DSOURCE_ROOT="@0@"'.format(meson.project_source_root())],
)

foreach folder : ['core', 'chip', 'scenario', 'judge', 'cli', 'systems', 'bench']
  subdir(folder)
endforeach
if get_option('lab')
  subdir('ui')
endif
