skeleton_main = static_library('test-skeleton-main', 'host.c', dependencies: hal_sim, pic: false)
sanitizers = get_option('b_sanitize') == 'none' ? [] : ['-fsanitize=' + get_option('b_sanitize')]
test(
  'skeleton',
  python,
  args: [
    ['-B', files('skeleton.py'), cc.cmd_array(), async_check_flags.get(cc.get_id(), []), sanitizers],
    ['--', skeleton_main, chip_library, '-luv', '-l:libboost_context.a', '-pthread'],
  ],
  env: board_tests,
  depends: waken,
  suite: 'qemu',
  timeout: 300,
)
