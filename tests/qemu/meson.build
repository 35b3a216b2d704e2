# Each test builds its own images, so it fails, and does not vanish, where a tool is missing.
foreach board : ['microbit', 'mps2-an385', 'mps2-an521']
  test('conformance-' + board, find_program('conform'), args: board, suite: 'qemu', timeout: 300)
endforeach
test('one-source', find_program('one-source/run'), args: waken, suite: 'qemu', timeout: 300)
test('sizes', find_program('../bench/sizes'), args: '--check', suite: 'qemu', timeout: 300)

# For the tests that use boards.py.
board_tests = {
  'WAKEN': waken.full_path(),
  'PYTHONPATH': meson.current_source_dir() + ':' + meson.project_source_root() / 'tests/export',
}
