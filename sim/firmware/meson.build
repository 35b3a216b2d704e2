sim_sources += files(
  'board.c',
  'c_library.c',
  'compiler.c',
  'crash.c',
  'description.c',
  'firmware.c',
  'ties.c',
)

checks = configuration_data()
checks.set_quoted('WK_GCC_CHECKS', ' '.join(async_check_flags['gcc']))
checks.set_quoted('WK_CLANG_CHECKS', ' '.join(async_check_flags['clang']))
configure_file(output: 'async_checks.h', configuration: checks)
