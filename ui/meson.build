lab_sources = files('main.c')
ui = sim
