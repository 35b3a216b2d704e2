// `waken run --live` from a shell. Each script waits for what it needs to see, never for a time.
#include "tests/support/shell.h"

#define FILES "\"$ROOT\"/tests/live/files/"
#define HUNG "waken run " FILES "hung.json --live --trace t --report r"
#define AWAIT(text) "until grep -qs '\"text\":\"" text "\"' t; do sleep 0.01; done;"
#define START HUNG " >story 2>hints &" AWAIT("hanging")
#define END_WITH(signal) "kill -" signal " $!; wait $!; echo $?;"
#define SHOW_LOGS "grep '\"event\":\"log\"' t | sed 's/.*\"text\":\"//; s/\".*//' | xargs;"
#define SHOW_ENDS "tail -n 1 t | sed 's/.*\"reason\"://'; tail -n 1 r;"
#define ENDS(reason) "\"" reason "\"}\n}\n"

// clang-format off
static const wk_shell_case scripts[] = {
    // Each signal reaches its own lines, over a hung task and across cores; RTMIN+12 has none.
    {START
     "kill -s RTMIN+12 $!;"
     "kill -USR1 $!;" AWAIT("pressed")
     "kill -s RTMIN+9 $!;" AWAIT("heard")
     "kill -USR2 $!;" AWAIT("turned")
     END_WITH("TERM") SHOW_LOGS,
     0, "0\nhanging pressed heard turned\n", ""},

    {START END_WITH("INT") SHOW_ENDS, 0, "0\n" ENDS("interrupted"), ""},
    {START END_WITH("TERM") SHOW_ENDS, 0, "0\n" ENDS("interrupted"), ""},
    {HUNG " --quiet --duration 20ms; echo $?;" SHOW_ENDS, 0, "0\n" ENDS("duration"), ""},

    {"waken run failing.json --live --quiet", 1, "*busy host*without --live.\n", ""},

    // The pipe closes when there is nothing more to write to it.
    {HUNG " 2>hints | { " AWAIT("hanging") " };" SHOW_ENDS, 0, ENDS("interrupted"), ""},

    // Nobody reads the trace until the core has ended, so the buffer must overflow. The events
    // that are written and those said to be lost add up to what virtual time gives.
    {"mkfifo pipe; waken run " FILES "flood.json --live --trace - >pipe 2>summary & exec <pipe;"
     "while read -r line; do echo \"$line\"; case $line in *'\"event\":\"poll\"'*) break; esac; done >t;"
     "while grep -qs core0 /proc/$!/task/*/comm; do sleep 0.01; done;"
     "cat >>t; wait $!; echo $?;"
     "lost=$(($(grep '\"event\":\"lost\"' t | sed 's/.*\"events\"://; s/}/+/') 0));"
     "kept=$(grep -vc '\"event\":\"lost\"' t);"
     "all=$(waken run " FILES "flood.json --trace - 2>/dev/null | wc -l);"
     "echo $((lost > 0)) $((all - kept - lost)); tr -d , <summary | grep -c \"$lost events\"",
     0, "0\n1 0\n1\n", ""},
};
// clang-format on

WK_SHELL_TESTS(scripts)
