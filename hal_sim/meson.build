hal_sim = declare_dependency(include_directories: root)
