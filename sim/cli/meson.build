cli_sources = files(
  'check_command.c',
  'cli.c',
  'graph_command.c',
  'live_help.c',
  'main.c',
  'output.c',
  'run_command.c',
)
