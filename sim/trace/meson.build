sim_sources += files('event.c')
