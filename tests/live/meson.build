board = declare_dependency(
  link_with: static_library(
    'test-board',
    'board.c',
    dependencies: [check.partial_dependency(compile_args: true), hal_sim, glib],
    pic: false,
  ),
  dependencies: [check, hal_sim, async_checks, glib],
)

foreach name : ['lifecycle', 'preemption', 'stress']
  program = executable('test-live-' + name, name + '.c', dependencies: board)
  test('live-' + name, program, suite: 'live', timeout: 300)
endforeach

churns = []
churn_paths = []
foreach name, level : {'plain': 0, 'fortified': 2}
  churn = shared_module(
    name + '-churn',
    'churn.c',
    c_args: ['-O2', '-U_FORTIFY_SOURCE', '-D_FORTIFY_SOURCE=@0@'.format(level)],
    include_directories: root,
  )
  churns += churn
  churn_paths += '-D@0@_CHURN="@1@"'.format(name.to_upper(), churn.full_path())
endforeach
program = executable(
  'test-live-libraries',
  ['libraries.c', 'churn.c'],
  c_args: churn_paths,
  dependencies: board,
)
test('live-libraries', program, depends: churns, suite: 'live', timeout: 300)

program = executable('test-live-history', 'history.c', dependencies: [check, sim])
test('live-history', program, suite: 'live', timeout: 300)

program = executable('test-live-command', 'command.c', dependencies: shell)
test('live-command', program, depends: waken, suite: 'live', timeout: 300)
