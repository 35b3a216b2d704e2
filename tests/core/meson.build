configure_file(
  input: '../../docs/c-api.md',
  output: 'c_api_examples.h',
  command: ['sed', '-n', '/^```c$/,/^```$/{/^```/!p;}', '@INPUT@'],
  capture: true,
)

foreach name : [
  'arms',
  'cancelling',
  'channels',
  'contracts',
  'crowd',
  'executor',
  'frames',
  'locks',
  'manual',
  'pubsub',
  'ranking',
  'timer_queue',
  'timers',
  'traffic',
  'watch',
]
  test('core-' + name, executable('test-core-' + name, name + '.c', dependencies: rig))
endforeach

plain_port = include_directories('../../core/ports/plain')

# A watch crystal, and a rate that is a whole number of ticks a microsecond.
foreach rate, millisecond : {'32768': '33', '48000000': '48000'}
  clock = '-DWK_TICKS_PER_SECOND=' + rate
  test(
    'core-plain-port-' + rate,
    executable(
      'test-core-plain-port-' + rate,
      'plain_port.c',
      link_with: static_library(
        'waken-plain-' + rate,
        core_sources,
        c_args: clock,
        include_directories: plain_port,
      ),
      c_args: [clock, '-DTICKS_IN_A_MILLISECOND=' + millisecond],
      include_directories: plain_port,
      dependencies: [check, async_checks, glib],
    ),
  )
endforeach

masking = executable(
  'test-core-masking',
  ['masking.c', core_sources],
  include_directories: plain_port,
  dependencies: [check, async_checks],
)
test('core-masking', masking)
