// A random machine, and what runs on it.
#include "tests/rules/generate/generate.h"

typedef struct {
    generator g;
    place everywhere;
    unsigned cores, executors;
    unsigned first_tier, tier_count;
} plan;

#define PUT(p, ...) g_string_append_printf((p)->g.text, __VA_ARGS__)

static void put_form(plan *p, unsigned allows, const char *form) {
    place here = p->everywhere;
    here.allows |= allows;
    here.receives_from = below(&p->g, ONE(OBJECT_COUNT));
    wk_put_form(&p->g, here, form);
}

static void put_line(plan *p) {
    PUT(p, ",'core':%u", below(&p->g, p->cores));
    PUT(p, ",'tier':'P%u'", p->first_tier + below(&p->g, p->tier_count));
}

static void put_home(plan *p) {
    PUT(p, ",'executor':'e%u'", below(&p->g, p->executors));
    put_form(p, 0, ",'priority':(0|0|1|2|255)");
}

// The first few are the thread executors of the last core and of core 0.
static void put_executor(plan *p, unsigned i) {
    PUT(p, "{'name':'e%u'", i);
    if (i < MIN(p->cores, 2)) {
        PUT(p, ",'core':%u", i ? 0 : p->cores - 1);
    } else {
        put_line(p);
    }
    put_form(p, 0, ",'order':'(fifo|priority|deadline)'(|||||||,'boot':(%t|%t|'never'))}");
}

static void put_object(plan *p, unsigned i) {
    static const char channel[] =
        "'channel','capacity':(1|1|2|3),'full':'(wait|wait|drop|drop_oldest)'";
    static const char *const kinds[OBJECT_COUNT] = {
        [RESOURCE] = "'resource','use':'(lend|consume|shared)'",
        [SIGNAL] = "'signal'",
        [WATCH] = "'watch'",
        [CHANNEL] = channel,
        [OTHER_CHANNEL] = channel,
        [PUBSUB] = "'pubsub','capacity':(1|2|3),'full':'(wait|drop|drop_oldest)'",
        [MUTEX] = "'mutex'",
        [OTHER_MUTEX] = "'mutex'",
        [SEMAPHORE] = "'semaphore','permits':(1|2|3)",
        [PIN] = "'pin','value':(0|1)(|,'irq':%H,'edge':'(any|rising|falling)')",
        [DMA] = "'dma','per_byte':'(0|1|2)us'",
        [UART] = "'uart','baud':(2000000|10000000),'fifo':(1|2)(|,'irq':%H)",
        [WATCHDOG] = "'watchdog','timeout':'(100us|1s|1s|1s)'",
        [VAR] = "'var'",
        [OWN_VAR] = "'var','per_task':true",
    };
    PUT(p, "{'name':'o%u','kind':", i);
    put_form(p, 0, kinds[i]);
    if (i == DMA) put_line(p);
    PUT(p, "}");
}

static void put_handler(plan *p, unsigned i) {
    PUT(p, "{'name':'h%u'", i);
    put_line(p);
    put_form(p, MAY_WORK, ",'do':%b(|,'at':%t|,'every':('25us'|'40us'|['10us','60us']))}");
}

#define SCRIPT "(%b|[{'loop':[{'chance':100,'do':%l},({'sleep':%t}|{'work':'1us'},'yield')]}])"

static void put_task(plan *p, unsigned i) {
    PUT(p, "{'name':'t%u'", i);
    put_home(p);
    put_form(p, MAY_WAIT | MAY_WORK | IN_TASK | UNCONTESTED,
             "(|||,'start':(%t|'never')),'do':" SCRIPT "}");
}

static void put_group(plan *p, unsigned i) {
    PUT(p, "{'name':'n%u'", i);
    put_home(p);
    if (i && below(&p->g, 3)) {
        PUT(p, ",'deps':['n%u", below(&p->g, i));
        put_form(p, 0, "(| ready| ready bound)']");
    }
    put_form(p, MAY_WAIT | MAY_WORK | IN_TASK | IN_NODE,
             ",'do':" SCRIPT "(|,'cleanup':%b),'slot_timeout':%t,'ack_timeout':%t"
             "(|||,'resources':['o0'])(|,'beat_timeout':'20us')(|||||||,'disabled':true)"
             "(|,'restart_budget':{'max':1,'within':'50us'})");
    put_form(p, MAY_WAIT | MAY_WORK | IN_TASK, "(|||,'on_exit':%b)(|||,'on_stale':%b)");
}

static void put_node(plan *p, unsigned i) {
    put_group(p, i);
    put_form(p, 0, ",'mode':'(terminate|terminate|pause|on_demand)'}");
}

static void put_pool(plan *p, unsigned i) {
    put_group(p, p->g.nodes - 1 + i);
    put_form(p, 0, ",'min':1,'max':(2|3),'cooldown':%t}");
}

static void put_event(plan *p, unsigned) {
    put_form(p, 0,
             "({'at':%t,'do':[{'log':'outside'},{'chance':100,'do':%b}]}|"
             "{'every':('15us'|['5us','50us']),'do':%b})");
}

static void put_list(plan *p, const char *key, unsigned count, void (*put)(plan *, unsigned)) {
    PUT(p, ",\n'%s':[", key);
    for (unsigned i = 0; i < count; i++) {
        PUT(p, i ? ",\n" : "\n");
        put(p, i);
    }
    PUT(p, "]");
}

// Each system keeps to a few objects and tiers, so that its parts meet.
static void choose_sizes(plan *p) {
    generator *const g = &p->g;
    g->tasks = 2 + below(g, 7);
    g->nodes = below(g, 2) ? 0 : 1 + below(g, 4);
    g->handlers = 1 + below(g, 3);
    p->cores = below(g, 2) ? 1 : 1 + below(g, WK_MAX_CORES);
    p->executors = MIN(p->cores, 2) + below(g, 4);
    p->tier_count = 1 + below(g, 4);
    p->first_tier = below(g, WK_TIER_COUNT - p->tier_count + 1);
    p->everywhere.allows = MAY_NEST | (g->nodes ? HAS_NODES : 0);
    for (unsigned i = 2 + below(g, 6); i; i--) p->everywhere.objects |= ONE(below(g, OBJECT_COUNT));
}

char *wk_random_scenario(uint64_t seed) {
    plan p = {.g = {.random = wk_random_for(seed, "system"), .text = g_string_new(nullptr)}};
    choose_sizes(&p);
    put_form(&p, 0,
             "{'duration':'200us','machine':{'poll_cost':(0|0|'1us'|'100ns'),"
             "'irq_cost':(0|0|'1us'|'100ns'),'doorbell':(true|true|true|false)}");
    put_list(&p, "executors", p.executors, put_executor);
    put_list(&p, "objects", OBJECT_COUNT, put_object);
    put_list(&p, "irqs", p.g.handlers, put_handler);
    put_list(&p, "tasks", p.g.tasks, put_task);
    put_list(&p, "events", below(&p.g, 3), put_event);
    if (p.g.nodes) {
        const unsigned pools = below(&p.g, 2);
        put_list(&p, "nodes", p.g.nodes - pools, put_node);
        put_list(&p, "pools", pools, put_pool);
        PUT(&p, ",\n'supervisor':{'executor':'e%u'}", below(&p.g, p.executors));
    }
    PUT(&p, "}\n");
    return g_strdelimit(g_string_free(p.g.text, FALSE), "'", '"');
}
