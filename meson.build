project(
  'waken',
  'c',
  version: '0.1.0',
  meson_version: '>= 1.0',
  default_options: [
    'c_std=c2x', # C23, as Debian's meson spells it
    'warning_level=3',
    'buildtype=debugoptimized',
    'b_staticpic=false',
  ],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE',
  '-DWK_VERSION="@0@"'.format(meson.project_version()),
  '-Wshadow',
  '-Wstrict-prototypes',
  '-Wmissing-prototypes',
  '-Wconversion',
  '-Wformat=2',
  language: 'c',
)

root = include_directories('.')
subdir('core')

# Firmware takes the core alone, and needs none of the desktop's libraries.
if meson.is_subproject() or host_machine.system() == 'none'
  subdir_done()
endif

oldest = {'gcc': '16', 'clang': '22'}.get(cc.get_id(), '0')
if cc.version().version_compare('<' + oldest)
  error('waken is C23, and needs GCC 16 or clang 22. This is', cc.get_id(), cc.version() + '; set CC to a newer one')
endif

installed_headers = get_option('includedir') / 'waken'
installed_data = get_option('datadir') / 'waken'

glib = dependency('glib-2.0', version: '>= 2.74', include_type: 'system')
cjson = dependency('libcjson', version: '>= 1.7.13', include_type: 'system')
libuv = dependency('libuv', include_type: 'system')

subdir('hal_sim')
subdir('sim')

waken = executable('waken', cli_sources, dependencies: sim, install: true)

lab_libraries = []
lab_lacks = []
lab_needs = {'sdl2': '>= 2.0.22', 'SDL2_ttf': '>= 2.20', 'fontconfig': [], 'stb': []}
foreach name, version : get_option('lab') ? lab_needs : {}
  library = dependency(name, version: version, include_type: 'system', method: 'pkg-config', required: false)
  lab_libraries += library
  lab_lacks += library.found() ? [] : [name]
endforeach
has_lab = get_option('lab') and lab_lacks == []
summary('lab', lab_lacks == [] ? has_lab : 'NO, for want of ' + ', '.join(lab_lacks), bool_yn: true)

if has_lab
  subdir('ui')
  waken_lab = executable('waken-lab', lab_sources, dependencies: ui, install: true)
endif

# The rest of an installation. The core's C files go beside its headers, since firmware compiles them.
chip_internals = run_command('find', 'hal_sim', '-type', 'f', '!', '-name', '*.h', '-printf', '%P\\n', check: true)
install_subdir('core', install_dir: installed_headers, exclude_files: 'meson.build')
install_subdir('hal_sim', install_dir: installed_headers, exclude_files: chip_internals.stdout().split())
install_subdir('scenarios', install_dir: installed_data)
install_subdir('docs', install_dir: get_option('datadir') / 'doc/waken', strip_directory: true)

install_headers('sim/explore/testing/wk_test.h', install_dir: installed_headers)

pkgconfig = import('pkgconfig')
pkgconfig.generate(
  chip_library,
  name: 'waken',
  description: 'An async executor and task supervisor, on a simulated chip',
  subdirs: ['waken', 'waken/hal_sim/port'],
  extra_cflags: common_checks,
  variables: ['coredir=${includedir}/waken/core'],
)

# Firmware is loaded into the test program, and may call any part of the chip.
pkgconfig.generate(
  name: 'waken-test',
  description: 'Property tests and fuzzing of firmware, on a simulated chip',
  subdirs: 'waken',
  requires: ['glib-2.0', 'libcjson', 'libdw', 'libuv'],
  libraries: [
    '-rdynamic',
    '${libdir}/libwaken-sim.a',
    '-Wl,--whole-archive,${libdir}/libwaken-chip.a,--no-whole-archive',
    '-l:libboost_context.a',
  ],
)

# Each file that waken prints of itself: its arguments, and where the file goes.
printed = {
  'scenario.schema.json': [['schema'], installed_data],
  'waken.1': [['manual'], get_option('mandir') / 'man1'],
  'waken.bash': [['manual', '--format=bash'], get_option('datadir') / 'bash-completion/completions'],
  '_waken': [['manual', '--format=zsh'], get_option('datadir') / 'zsh/site-functions'],
  'waken.fish': [['manual', '--format=fish'], get_option('datadir') / 'fish/vendor_completions.d'],
}
foreach name, how : meson.can_run_host_binaries() ? printed : {}
  custom_target(output: name, command: [waken, how[0]], capture: true, install: true, install_dir: how[1])
endforeach

if get_option('tests')
  subdir('tests')
  executable('waken-bench', bench_sources, dependencies: bench_needs)
endif
