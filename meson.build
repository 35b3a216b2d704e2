project(
  'waken',
  'c',
  version: '0.1.0',
  meson_version: '>= 0.61',
  default_options: [
    'c_std=c11',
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

installed_headers = get_option('includedir') / 'waken'
installed_data = get_option('datadir') / 'waken'

root = include_directories('.')
glib = dependency('glib-2.0', include_type: 'system')
cjson = dependency('libcjson', include_type: 'system')
libuv = dependency('libuv', include_type: 'system')

subdir('core')
subdir('hal_sim')
subdir('sim')

waken = executable('waken', cli_sources, dependencies: sim)

if get_option('lab')
  subdir('ui')
  waken_lab = executable('waken-lab', lab_sources, dependencies: ui)
endif

if get_option('tests')
  subdir('tests')
  executable('waken-bench', bench_sources, dependencies: bench_needs)
endif
