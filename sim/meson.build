sim_sources = []
foreach folder : ['scenario', 'trace', 'judge', 'run', 'check', 'export']
  subdir(folder)
endforeach

sim_needs = [hal_sim, glib, cjson]
sim = declare_dependency(
  link_with: static_library('waken-sim', sim_sources, dependencies: sim_needs),
  dependencies: sim_needs,
)

subdir('cli')
