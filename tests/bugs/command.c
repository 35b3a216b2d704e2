// The options of `waken explore`, and replays.
#include "tests/support/shell.h"

#define TAKE(name) "cp \"$ROOT\"/tests/bugs/planted/" name ".* . && set -- " name ".* && "
#define SAVED TAKE("torn-clock") "waken explore \"$@\" --save bug >found; "
#define REPLAY "waken run \"$@\" --replay bug --quiet"
#define FIELD(name) "sed -n 's/^  \"" name "\": \\([0-9]*\\).*/\\1/p'"

// Its queue overflows only when both ranges are near an end.
#define RANGES                                                                                    \
    "echo '{\"duration\": \"20ms\", \"objects\": [{\"name\": \"q\", \"kind\": \"channel\", "      \
    "\"capacity\": 50}], \"tasks\": [{\"name\": \"A\", \"do\": [{\"loop\": [{\"sleep\": "         \
    "[\"1ms\", \"3ms\"]}, {\"send\": \"q\"}]}]}], \"expect\": [{\"event\": \"send\", \"first\": " \
    "\"2ms\"}, {\"report\": \"objects.q.length\", \"is\": [6, 20]}]}' >a.json && "

static const wk_shell_case cases[] = {
    // Searching
    {RANGES "waken explore a.json --runs 999", 0,
     "skipped expect[0] *exact time\n*queue length *20  q, seed *No failure in 999 runs*", ""},
    {RANGES "sed -i 's/\\[6, 20/[6, 19/' a.json && waken explore a.json", 1,
     "*FAILED  expect[1]*1 failure in*", ""},
    {RANGES "waken explore a.json --runs 500 --report - 2>/dev/null | grep max_length", 0,
     "*\"least\": 6, \"least_seed\": *\"greatest\": 20, \"greatest_seed\": *", ""},
    {RANGES "seed=$(waken explore a.json --runs 999 | sed -n 's/.*queue length.*seed //p') && "
            "waken run a.json --replay seed=$seed --quiet --report - | grep max_length",
     0, "*\"max_length\": 20*", ""},
    {TAKE("peterson") "for jobs in 1 2 7; do waken explore \"$@\" --jobs $jobs --save - "
                      "--report r 2>/dev/null >$jobs; grep -v seconds r >>$jobs; done; "
                      "cmp 1 2 && cmp 1 7 && cat 1",
     0, "*\"preempt\"*first_failure_seed*", ""},
    {TAKE("peterson") "waken explore \"$@\" --runs 9000 --report all >out; "
                      "parallel --will-cite -q waken explore \"$@\" --runs 9000 --jobs 1 "
                      "--shard {}/4 --report part{} ::: 1 2 3 4 >out 2>&1; "
                      "sum() { awk '{ n += $1 } END { print n }'; }; "
                      "cat part? | " FIELD(
                          "runs") " | sum; "
                                  "[ $(cat part? | " FIELD("failures") " | sum) = $(" FIELD(
                                      "failures") " all) ] "
                                                  "&& grep -c first_failure all",
     0, "9000\n1\n", ""},
    {TAKE("peterson") "echo old >bug && CFLAGS=-DMENDED waken explore \"$@\" --runs 50 --save bug "
                      ">out && cat bug",
     0, "old\n", ""},
    {TAKE("peterson") "waken explore \"$@\" --save peterson.c", 2, "", "*peterson.c is the firm*"},
    {TAKE("peterson") "waken explore \"$@\" --save no/bug", 2, "", "*cannot write no/bug*"},
    {RANGES "waken explore a.json --shard 5/4", 2, "", "*--shard: \"5/4\" is not I/N*"},
    {RANGES "waken explore a.json --runs 0", 2, "", "*--runs: \"0\" is not from 1*"},

    // Replaying
    {SAVED REPLAY " --trace a >out; " REPLAY " --trace b >out; cmp a b && tail -n 2 a", 0,
     "*\"kind\":\"assert\"*", ""},
    {SAVED "echo >>torn-clock.c; " REPLAY, 1, "*FAILED*",
     "bug: warning: torn-clock.c has changed since this replay was saved\n"},
    {SAVED "sed -i s/12ms/13ms/ torn-clock.json; " REPLAY, 1, "*FAILED*",
     "bug: warning: the scenario has changed*"},
    {SAVED "sed -i 's/\"tick\"/\"tock\"/' torn-clock.json; waken run \"$@\" --replay bug", 0,
     "*This is not the run that was saved*", "*has changed*"},
    {SAVED "sed -i 's/\"replay\": 1/\"replay\": 2/' bug; " REPLAY, 2, "",
     "bug: it is a replay of version 2*use a newer waken\n"},
    {SAVED "sed -i 's/\"preempt\"/\"jump\"/' bug; " REPLAY, 2, "", "bug: choices[?].kind: *"},
    {SAVED "head -c 40 bug >cut; mv cut bug; " REPLAY, 2, "", "bug:*"},
    {SAVED "cp torn-clock.json bug; " REPLAY, 2, "", "bug: it is not a replay*"},
    {SAVED REPLAY " --trace bug; grep -c '\"replay\"' bug", 0, "1\n", "*bug is *"},
    {SAVED REPLAY " --live", 2, "", "*leave out --live*"},
};

WK_SHELL_TESTS(cases)
