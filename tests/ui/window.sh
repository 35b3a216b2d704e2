#!/usr/bin/env bash
# Drives the real window under Xvfb. The window's title tells where the lab stands, so each step
# waits for the title that it should lead to, and nothing depends on the machine's speed.
set -euo pipefail

waken=$(realpath "${1:?usage: window.sh WAKEN}")
patience_seconds=90
folder=$(mktemp -d)
server=''
lab=''
window=''

clean_up() {
    for process in $lab $server; do
        kill "$process" 2>/dev/null || true
        wait "$process" 2>/dev/null || true
    done
    rm -rf "$folder"
}
trap clean_up EXIT

fail() {
    echo "window.sh: $*" >&2
    exit 1
}

title() {
    xdotool getwindowname "$window" 2>/dev/null
}

until_true() {
    local deadline=$((SECONDS + patience_seconds))
    until "$@"; do
        ((SECONDS < deadline)) || fail "gave up on '$*'; the title is '$(title)'"
        [[ -z $lab ]] || kill -0 "$lab" 2>/dev/null || "$@" || fail "the lab ended before '$*'"
        sleep 0.02
    done
}

title_matches() {
    [[ $(title) =~ $1 ]]
}

expect() {
    until_true title_matches "$1"
}

find_window() {
    window=$(xdotool search --onlyvisible --name "$1" 2>/dev/null)
}

has_ended() {
    ! kill -0 "$lab" 2>/dev/null
}

# Arguments: the first title, then the lab's own.
start_lab() {
    "$waken" lab --size 1280x720 "${@:2}" &
    lab=$!
    until_true find_window "$1"
    xdotool mousemove --window "$window" 640 705 windowfocus --sync "$window"
}

quit_lab() {
    xdotool key q
    until_true has_ended
    wait "$lab" || fail "the lab exited with status $?"
    lab=''
}

click() {
    xdotool mousemove --window "$window" "$1" "$2" click 1
}

act() {
    xdotool key x type "$1"
    xdotool key Return
}

write_app() {
    cat >app.json <<JSON
{"title": "$1", "duration": "1h",
 "irqs": [{"name": "panic", "do": [{"assert": "1 == 0"}]}],
 "nodes": [{"name": "NET", "do": [{"every": "$2", "do": [{"work": "1ms"}]}]}]}
JSON
}

cd "$folder"

# Nothing of the user's own desktop may take part, least of all an input method.
unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER XMODIFIERS SDL_IM_MODULE
export DBUS_SESSION_BUS_ADDRESS=disabled: DBUS_SYSTEM_BUS_ADDRESS=disabled:

# SDL never shuts libdbus down, which LeakSanitizer would count against the lab.
echo 'leak:libdbus' >leaks
export LSAN_OPTIONS="${LSAN_OPTIONS:-}:suppressions=$folder/leaks:print_suppressions=0"

echo 'With no display, it says so, and a screenshot still works'
status=0
"$waken" lab 2>message || status=$?
[[ $status == 2 ]] || fail "with no display, the status is $status"
grep -q -- --screenshot message || fail "with no display, it says: $(<message)"
"$waken" lab --screenshot menu.png
[[ $(head -c 4 menu.png | tail -c 3) == PNG ]] || fail 'the screenshot is no PNG'

Xvfb -displayfd 3 -screen 0 1400x800x24 -nolisten tcp -noreset 3>display 2>server.log &
server=$!
until_true grep -qs '[0-9]' display
DISPLAY=":$(<display)"
export DISPLAY SDL_FRAMEBUFFER_ACCELERATION=0 SDL_RENDER_DRIVER=software

echo 'A lesson opens from the menu, and steps both ways'
start_lab '^waken lab$'
xdotool key Down Return
expect ', event 1 at 0 '
xdotool key Right Right Right
expect ', event 4 at '
xdotool key Left
expect ', event 3 at '
xdotool key Home
expect ', event 1 at '

echo 'It plays to a caption, and pauses'
xdotool key space
expect ', event ([2-9]|[0-9][0-9]+) at '
click 18 24
expect '^waken lab$'
quit_lab

echo 'A click on the overview moves the cursor'
write_app First 10min
start_lab '^First, event' app.json --at 0 --keys 'v t f'
click 1000 541
expect 'event [0-9]+ at 2[0-9]{3}\.[0-9]+s '

echo 'An injected fault reruns from the cursor, and saves as a new file'
act 'crash NET'
expect '^First with 1 action, event [0-9]+ at 2[0-9]{3}\.'
xdotool key ctrl+s
until_true grep -qs '"crash":"NET"' app-2.json
xdotool key u
expect '^First, event'

echo 'A saved file reloads, and a broken one leaves the last good run'
write_app Second 20min
expect '^Second, event [0-9]+ at 2[0-9]{3}\.'
write_app Third 20
expect '^Second, with an error'
write_app Fourth 20min
expect '^Fourth, event'

echo 'A live run takes an action, which here ends it'
xdotool key l
expect '^Fourth, live, playing'
act 'raise panic'
expect '^Fourth with 1 action, live, event'
quit_lab
