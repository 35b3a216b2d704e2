chip_sources += files(
  'clock.c',
  'detour.c',
  'inputs.c',
  'linux.c',
  'live.c',
  'lock.c',
  'loop.c',
  'preemption.c',
  'work.c',
)

# A core is never preempted inside a shared library. clang would put AddressSanitizer's malloc in the
# program itself.
if cc.get_id() == 'clang' and get_option('b_sanitize').contains('address')
  runtime = run_command(cc.cmd_array(), '-print-runtime-dir', check: true).stdout().strip()
  add_project_link_arguments('-shared-libsan', '-Wl,-rpath,' + runtime, language: 'c')
endif
