chip_sources += files('live.c')
