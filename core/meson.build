# The core is compiled together with a port, whose wk_port.h decides what is inline.
core_sources = files(
  'executor/arms.c',
  'executor/async.c',
  'executor/executor.c',
  'executor/frame.c',
  'executor/ranking.c',
  'ports/capture/capture.c',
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
  'time/timer_tree.c',
)
cortex_m_sources = files('ports/cortex-m/clock.c', 'ports/cortex-m/lines.c', 'ports/cortex-m/lock.c')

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
async_checks = declare_dependency(compile_args: async_check_flags.get(cc.get_id(), []))

# For a project that has waken as a subproject. The sources are compiled into its own target, with
# its flags and its board's headers.
portless = declare_dependency(sources: core_sources, include_directories: root, dependencies: async_checks)
meson.override_dependency('waken-core', portless)
meson.override_dependency(
  'waken-plain',
  declare_dependency(include_directories: 'ports/plain', dependencies: portless),
)
# The board's folder, with its wk_port_config.h, must be on the include path too.
meson.override_dependency(
  'waken-cortex-m',
  declare_dependency(sources: cortex_m_sources, include_directories: 'ports/cortex-m', dependencies: portless),
)
