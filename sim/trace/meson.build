sim_sources += files(
  'decoder.c',
  'event.c',
  'explanation.c',
  'narrator.c',
  'phrase.c',
  'reader.c',
  'story.c',
  'text.c',
  'writer.c',
)
