sim_sources += files('census.c', 'records.c', 'retell.c', 'scenario.c')
