# From the bottom up: record/ keeps events, session/ is what the user has opened and lab/ what they
# have chosen, view/ turns that into shapes, draw/ turns shapes into pixels, and shell/ shows them.
ui_sources = files(
  'draw/canvas.c',
  'draw/fonts.c',
  'draw/paint.c',
  'draw/theme.c',
  'lab/control.c',
  'lab/diagram.c',
  'lab/keys.c',
  'lab/lab.c',
  'lab/library.c',
  'lab/picker.c',
  'lab/player.c',
  'lab/rows.c',
  'record/axis.c',
  'record/filter.c',
  'record/fold/fold_nodes.c',
  'record/fold/fold_objects.c',
  'record/fold/fold_tasks.c',
  'record/query.c',
  'record/recording.c',
  'record/slices.c',
  'record/state.c',
  'session/action.c',
  'session/amend.c',
  'session/document.c',
  'session/session.c',
  'session/watch.c',
  'shell/screen.c',
  'view/bars.c',
  'view/frame.c',
  'view/meaning.c',
  'view/panes/graph.c',
  'view/panes/inspector.c',
  'view/panes/menu.c',
  'view/panes/narration.c',
  'view/panes/overlays.c',
  'view/panes/queues.c',
  'view/panes/source.c',
  'view/panes/trace.c',
  'view/pointer.c',
  'view/timeline/lane.c',
  'view/timeline/markers.c',
  'view/timeline/ruler.c',
  'view/timeline/timeline.c',
  'view/widgets.c',
  'view/wording.c',
)

ui_needs = [sim, cc.find_library('m'), dependency('x11', include_type: 'system'), lab_libraries]

ui = declare_dependency(
  link_with: static_library(
    'waken-ui',
    ui_sources,
    dependencies: ui_needs,
    # For the loops over pixels: gcc -O2 would go one at a time, and call sqrtf for each.
    c_args: ['-ftree-vectorize', '-fno-math-errno'],
  ),
  dependencies: ui_needs,
)

lab_sources = files(
  '../sim/cli/cli.c',
  '../sim/cli/commands/lab_command.c',
  '../sim/cli/output.c',
  '../sim/cli/process.c',
  'main.c',
  'shell/window.c',
)
