sim_sources += files(
  'compiler.c',
  'description.c',
  'firmware.c',
  'lines.c',
  'running/board.c',
  'running/c_library.c',
  'running/crash.c',
  'running/stall.c',
  'ties.c',
)

checks = configuration_data()
checks.set_quoted('WK_GCC_CHECKS', ' '.join(async_check_flags['gcc']))
checks.set_quoted('WK_CLANG_CHECKS', ' '.join(async_check_flags['clang']))
configure_file(output: 'async_checks.h', configuration: checks)
