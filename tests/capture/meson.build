test(
  'capture',
  python,
  args: ['-B', files('capture.py')],
  env: board_tests + {'HAS_LAB': has_lab ? 'yes' : ''},
  depends: has_lab ? [waken, waken_lab] : waken,
  suite: 'qemu',
  timeout: 300,
)
