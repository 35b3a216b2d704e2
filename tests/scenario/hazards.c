// Each hazard gets one warning, and its mended twins get none.
#include "sim/check/check.h"
#include "tests/scenario/support.h"

#define CHIP                                                                                 \
    OBJECTS "'executors': [{'name': 'HIGH', 'tier': 'P2'}, {'name': 'PEER', 'tier': 'P2'}, " \
            "{'name': 'FAR', 'core': 1}],"
#define ON(executor, steps) \
    "{'name': 'on_" executor "', 'executor': '" executor "', 'do': [" steps "]}"
#define TWO(first, second) "'tasks': [" first "," second "]"
#define TIERS(low, high) TWO(ON("main", low), ON("HIGH", high))
#define CORES(near, far) TWO(ON("HIGH", near), ON("FAR", far))
#define NO_BELL "'machine': {'doorbell': false},"
#define GUARDED(steps) "{'critical': [" steps "]}"
#define LOCKED(lock, steps) "{'lock': '" lock "', 'do': [" steps "]}"
#define EVERY(period, steps) "{'every': '" period "', 'do': [" steps "]}"
#define ADD "{'add': 'x'}"
#define FEED "{'feed': 'dog'}"
#define WORK(time) "{'work': '" time "'}"

// clang-format off
static const struct {
    const char *keys, *warning; // null for none
} files[] = {
    {TIERS("", FEED), "f: tasks[1].do[0]: warning:|'dog'|'on_main'|'masked_hang'"},
    {TIERS(FEED, FEED), "masked_hang"},
    {TIERS(FEED, ""), nullptr},
    {TIERS("{'send': 'sig'}", "{'recv': 'sig'}," FEED), nullptr},
    {TIERS("{'send': 'sig'}", "{'select': [[{'recv': 'sig'}], [{'sleep': '1ms'}," FEED "]]}"), "masked_hang"},
    {TIERS("{'toggle': 'led'}", "{'if': 'led == 1', 'do': [" FEED "]}"), nullptr},
    {"'nodes': [{'name': 'N'}], 'tasks': [" ON("HIGH", "{'feed': 'dog', 'if_fresh': true}") "]", "masked_hang"},
    {"'nodes': [{'name': 'N', 'beat_timeout': '1s'}], 'tasks': [" ON("HIGH", "{'feed': 'dog', 'if_fresh': true}") "]", nullptr},
    {"'nodes': [{'name': 'N'}], 'irqs': [{'name': 'h', 'every': '1ms', 'do': [" FEED "]}]", "irqs[0].do[0]:|masked_hang"},
    {"'nodes': [{'name': 'N', 'do': [{'raise': 'h'}]}], 'irqs': [{'name': 'h', 'do': [" FEED "]}]", nullptr},

    {TIERS(ADD, ADD), "f: tasks[0].do[0]: warning:|'x'|tasks[1].do[0]|critical|'race'"},
    {TIERS(ADD, GUARDED(ADD)), "tasks[0].do[0]:|'race'"},
    {TIERS("{'recv': 'q', 'into': 'x'}", ADD), "'race'"},
    {TIERS(GUARDED(ADD), ADD), nullptr},
    {TIERS(ADD, "{'send': 'q', 'value': 'x'}"), nullptr},
    {TIERS("{'add': 'own'}", "{'add': 'own'}"), nullptr},
    {TIERS(LOCKED("two", ADD), LOCKED("two", ADD)), "'race'"},
    {TWO(ON("HIGH", ADD), ON("PEER", ADD)), nullptr},
    {CORES(GUARDED(ADD), ADD), "tasks[1].do[0]:|both writes"},
    {CORES(GUARDED(ADD), GUARDED(ADD)), nullptr},
    {TWO(ON("main", LOCKED("m", ADD)), ON("FAR", LOCKED("m", ADD))), nullptr},
    {TWO(ON("main", LOCKED("m", ADD) "," ADD), ON("FAR", LOCKED("m", ADD))), "tasks[0].do[1]:|'race'"},
    {"'allow': ['race']," TIERS(ADD, ADD), nullptr},
    {"'allow': ['overload']," TIERS(ADD, ADD), "'race'"},

    {NO_BELL CORES("{'recv': 'sig'}", "{'send': 'sig'}"), "tasks[1].do[0]:|'HIGH'|'lost_wake'"},
    {NO_BELL CORES("{'send': 'q'}", "{'recv': 'q'}"), "lost_wake"},
    {NO_BELL CORES("{'recv': 'led'}", "{'toggle': 'led'}"), "lost_wake"},
    {NO_BELL CORES("'park'", "{'wake': 'on_HIGH'}"), "lost_wake"},
    {NO_BELL "'nodes': [" ON("HIGH", "") "], 'supervisor': {'executor': 'FAR'}", "nodes[0]:|lost_wake"},
    {NO_BELL "'nodes': [" ON("FAR", "") "], 'supervisor': {'executor': 'HIGH'}", "wakes 'supervisor'"},
    {CORES("{'recv': 'sig'}", "{'send': 'sig'}"), nullptr},
    {NO_BELL CORES("{'send': 'sig'}", "{'recv': 'sig'}"), nullptr},
    {NO_BELL CORES("{'recv': 'sig', 'else': []}", "{'send': 'sig'}"), nullptr},
    {NO_BELL TIERS("{'send': 'sig'}", "{'recv': 'sig'}") ", 'events': [{'at': 0, 'do': [{'send': 'sig'}]}]", nullptr},

    {TIERS(LOCKED("m", ""), LOCKED("m", "")), "tasks[1].do[0]:|'m'|'priority_inversion'"},
    {TIERS(LOCKED("m", ""), "{'lock': 'm', 'do': [], 'else': []}"), nullptr},
    {TWO(ON("HIGH", LOCKED("m", "")), ON("PEER", LOCKED("m", ""))), nullptr},

    {TIERS(EVERY("10ms", WORK("7ms")), EVERY("1ms", WORK("400us"))), "tasks[0].do[0]:|thread tier|110% with the tiers above|70%|'overload'"},
    {TIERS(EVERY("3ms", WORK("2ms")), EVERY("3ms", WORK("1ms"))), nullptr},
    {TIERS("", EVERY("1ms", WORK("1000001ns"))), "P2 tier|100.1%"},
    {CORES(EVERY("10ms", WORK("7ms")), EVERY("10ms", WORK("7ms"))), nullptr},
    {TIERS(EVERY("10ms", "{'loop': [" WORK("4ms") "], 'times': 3}"), ""), "120%"},
    {TIERS(EVERY("10ms", "{'chance': 10, 'do': [" WORK("50ms") "]}"), ""), nullptr},
    {TIERS(EVERY("10ms", "{'if': 'x > 0', 'do': [" WORK("50ms") "]}"), ""), nullptr},
    {TIERS(EVERY("10ms", WORK("50ms") ", 'break'"), ""), nullptr},
    {TIERS("{'every': '1ms', 'times': 2, 'do': [" WORK("2ms") "]}", ""), nullptr},
    {"'pools': [{'name': 'W', 'min': 3, 'max': 9, 'do': [" EVERY("10ms", WORK("4ms")) "]}]", "120%"},
    {"'nodes': [{'name': 'B', 'deps': ['A'], 'do': [" EVERY("1ms", WORK("2ms")) "]}, {'name': 'A', 'disabled': true}]", nullptr},
    {"'machine': {'irq_cost': '3us'}, 'irqs': [{'name': 'h', 'do': [" WORK("8us") "]}], 'events': [" EVERY("10us", "{'raise': 'h'}") "]", "P0 tier|110%"},
};
// clang-format on

START_TEST(hazards_and_their_twins) {
    g_autofree char *text = g_strconcat("{" CHIP, files[_i].keys, "}", nullptr);
    g_autoptr(wk_scenario) scenario = load(text);
    g_autoptr(GString) out = g_string_new(nullptr);
    const uint32_t warnings = wk_check_scenario(scenario, "f", out);
    if (files[_i].warning)
        assert_one_line(out->str, files[_i].warning);
    else
        ck_assert_str_eq(out->str, "");
    ck_assert_uint_eq(warnings, files[_i].warning != nullptr);
}

void add_tests(TCase *tests) {
    ADD_TABLE_TEST(tests, hazards_and_their_twins, files);
}
