# The core is compiled together with a port, whose wk_port.h decides what is inline.
core_sources = files(
  'executor/arms.c',
  'executor/async.c',
  'executor/executor.c',
  'executor/frame.c',
  'executor/ranking.c',
  'supervisor/bound.c',
  'supervisor/check.c',
  'supervisor/gate.c',
  'supervisor/health.c',
  'supervisor/node.c',
  'supervisor/operations.c',
  'supervisor/pool.c',
  'supervisor/runner.c',
  'supervisor/start_wave.c',
  'supervisor/stop_wave.c',
  'supervisor/supervisor.c',
  'supervisor/wave.c',
  'sync/broadcast.c',
  'sync/channel.c',
  'sync/pubsub.c',
  'sync/semaphore.c',
  'sync/watch.c',
  'time/ticker.c',
  'time/timer.c',
  'time/timer_queue.c',
  'time/timer_tree.c',
)

# For code with async functions: these turn misuse of the macros into compile errors.
common_checks = ['-Werror=return-type', '-Werror=unused-result', '-Werror=uninitialized']
async_check_flags = {
  'gcc': common_checks + [
    '-Werror=jump-misses-init',
    '-Werror=maybe-uninitialized',
    '-Werror=switch-outside-range',
    '-Werror=overflow',
  ],
  'clang': common_checks + ['-Werror=conditional-uninitialized', '-Werror=switch'],
}
async_checks = declare_dependency(compile_args: async_check_flags[cc.get_id()])
