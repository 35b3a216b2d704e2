foreach kind, compiler : {'gcc': 'gcc', 'clang': 'clang-22'}
  test(
    'misuse-' + kind,
    find_program('check-misuse'),
    args: [meson.project_source_root(), compiler, async_check_flags[kind]],
    timeout: 300,
  )
endforeach

test(
  'freestanding',
  find_program('check-freestanding'),
  args: [meson.project_source_root(), async_check_flags['gcc'], core_sources, files('firmware.c')],
  timeout: 300,
)
