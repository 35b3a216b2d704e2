# Each of these is a test only where its compiler is found.
foreach compiler, flags : async_check_flags
  if find_program(compiler, required: false).found()
    test(
      'misuse-' + compiler,
      find_program('check-misuse'),
      args: [meson.project_source_root(), compiler, flags],
      timeout: 300,
    )
  endif
endforeach

if find_program('arm-none-eabi-gcc', required: false).found()
  test(
    'freestanding',
    find_program('check-freestanding'),
    args: [meson.project_source_root(), async_check_flags['gcc'], core_sources, files('firmware.c')],
    timeout: 300,
  )
endif
