foreach name : ['record', 'controls', 'views']
  test(
    'ui-' + name,
    executable('test-ui-' + name, name + '.c', 'desk.c', dependencies: [check, ui]),
    timeout: 300,
  )
endforeach

benchmark('panel', executable('waken-bench-panel', 'bench.c', dependencies: ui), timeout: 300)
