cli_sources = files(
  'check_command.c',
  'cli.c',
  'graph_command.c',
  'lab_command.c',
  'live_help.c',
  'main.c',
  'manual/command.c',
  'manual/completion.c',
  'manual/man_page.c',
  'output.c',
  'run_command.c',
  'schema_command.c',
)
