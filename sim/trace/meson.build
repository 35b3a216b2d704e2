sim_sources += files(
  'event.c',
  'file/decoder.c',
  'file/reader.c',
  'file/writer.c',
  'story/explanation.c',
  'story/narrator.c',
  'story/phrase.c',
  'story/story.c',
  'text.c',
)
