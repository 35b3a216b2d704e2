# The same core and chip, with no trace code.
untraced = declare_dependency(compile_args: '-DWK_TRACING=0', dependencies: chip_needs)
bench_needs = declare_dependency(
  link_with: static_library('waken-chip-untraced', chip_sources, dependencies: untraced, pic: false),
  dependencies: [untraced, async_checks, glib],
)
bench_sources = files('harness.c', 'main.c')
foreach name : ['basics', 'live', 'orders', 'rings', 'supervisor', 'waiters', 'waits']
  bench_sources += files('workloads' / name + '.c')
endforeach
executable('waken-bench-load', 'load.c', dependencies: sim)
executable('waken-bench-strategies', 'explore/strategies.c', dependencies: sim)
