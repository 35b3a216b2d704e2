foreach name : ['record', 'controls', 'views', 'firmware']
  test(
    'ui-' + name,
    executable('test-ui-' + name, name + '.c', 'desk.c', dependencies: [check, ui]),
    timeout: 300,
  )
endforeach

# Needs Xvfb and xdotool.
test('ui-window', find_program('window.sh'), args: waken, depends: waken_lab, timeout: 600)

benchmark('panel', executable('waken-bench-panel', 'bench.c', dependencies: ui), timeout: 300)
