foreach name : ['driving', 'response_times']
  program = executable('test-systems-' + name, [name + '.c', 'play.c'], dependencies: [check, sim])
  test('systems-' + name, program, timeout: 120)
endforeach
