places = configuration_data()
places.set_quoted('WK_CHECKOUT', meson.project_source_root())
places.set_quoted('WK_PREFIX', get_option('prefix'))
places.set_quoted('WK_INSTALLED_PROGRAMS', get_option('bindir'))
places.set_quoted('WK_INSTALLED_HEADERS', installed_headers)
places.set_quoted('WK_INSTALLED_SCENARIOS', installed_data / 'scenarios')
configure_file(output: 'places_config.h', configuration: places)

sim_sources = files('places.c', 'snapshot.c')
foreach folder : ['scenario', 'trace', 'judge', 'run', 'firmware', 'probe', 'explore', 'check', 'export', 'capture']
  subdir(folder)
endforeach

sim_needs = [hal_sim, glib, cjson, dependency('libdw', include_type: 'system')]
sim_library = static_library('waken-sim', sim_sources, dependencies: sim_needs, install: true)
sim = declare_dependency(
  link_with: sim_library,
  dependencies: sim_needs,
  # Firmware is loaded into the program, and may call any part of the chip.
  link_whole: chip_library,
  link_args: '-rdynamic',
)

subdir('cli')
