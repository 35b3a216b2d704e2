stream = static_library(
  'test-stream',
  'stream.c',
  dependencies: [check.partial_dependency(compile_args: true, includes: true), sim],
)

foreach name : ['expectations', 'figures', 'findings', 'recording', 'story']
  test(
    'judge-' + name,
    executable('test-judge-' + name, name + '.c', link_with: stream, dependencies: [check, sim]),
  )
endforeach
