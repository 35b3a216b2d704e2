// Random scripts, from a table of forms.
#include <string.h>

#include "tests/rules/generate/generate.h"

constexpr int MAX_DEPTH = 3;

constexpr int CHANNELS = ONE(SIGNAL) | ONE(CHANNEL) | ONE(OTHER_CHANNEL);
constexpr int CARRIERS = CHANNELS | ONE(WATCH) | ONE(PUBSUB);
constexpr int LOCKS = ONE(MUTEX) | ONE(OTHER_MUTEX) | ONE(SEMAPHORE);
constexpr int WAITS_AROUND = MAY_WAIT | MAY_NEST;

typedef enum { EITHER_WAY, SENDING, RECEIVING } direction;

typedef struct {
    unsigned weight, needs, objects;
    direction way;
    const char *text;
} step_form;

// %o one of its objects   %t a time     %v a value     %T, %N, %H a task, node or handler
// %b steps                %l a loop's   %c a critical section's   %r a timeout's   %a arms
// %i, %n and %m: the claim's number, a time and a period, which are the same throughout the form
// clang-format off
#define TICKER(claim, options)                                                                  \
    "{'log':'every %i %m " claim "'},{'every':'%mus'" options "(|,'times':1|,'times':3),"       \
    "'do':[{'log':'tick %i'},{'chance':100,'do':%l},{'log':'tock %i'}]},{'log':'no_more %i'}"

static const step_form forms[] = {
    {16, MAY_WORK, 0, 0, "{'log':'work %i %n'},{'work':'%nus'},{'log':'worked %i'}"},
    {4, MAY_WORK, 0, 0, "{'work':(%t|[0,%t])(|,'scale':2)}"},
    {12, MAY_WAIT, 0, 0, "{'log':'sleep %i %n'},{'sleep':'%nus'},{'log':'waited %i'}"},
    {6, MAY_WAIT, 0, 0, "{'sleep':(%t|[0,%t]|'2400h')}"},
    {4, MAY_WAIT, 0, 0, "'yield'"},
    {1, MAY_WAIT, 0, 0, "'park'"},
    {2, WAITS_AROUND, 0, 0, TICKER("0", "")},
    {2, WAITS_AROUND, 0, 0, TICKER("1", ",'missed':'skip'")},
    {2, WAITS_AROUND, 0, 0, TICKER("2", ",'missed':'delay'")},
    {2, WAITS_AROUND, 0, 0, TICKER("0 from %n", ",'from':'%nus'")},
    {16, WAITS_AROUND | UNCONTESTED, 0, 0, TICKER("0 deadline %n", ",'deadline':'%nus'")},
    {24, 0, CARRIERS | ONE(UART), SENDING, "{'send':%o,'value':[0,255]}"},
    {6, MAY_NEST, CARRIERS, 0, "{'send':%o,'value':%v,'else':%b}"},
    {24, MAY_WAIT, CARRIERS | ONE(UART), RECEIVING, "{'recv':%o(|,'into':'o13')}"},
    {1, MAY_WAIT, CARRIERS, RECEIVING, "{'recv':%o,'forget_waker':true}"},
    {3, MAY_WAIT, ONE(PIN), RECEIVING, "{'recv':%o,'until':'(any|high|low|rising|falling)'}"},
    {4, MAY_NEST, CHANNELS | ONE(WATCH) | ONE(UART), 0, "{'recv':%o,'else':%b}"},
    {2, MAY_NEST | IN_TASK, ONE(PUBSUB), 0, "{'recv':%o,'else':%b}"},
    {20, WAITS_AROUND, LOCKS, 0, "{'lock':%o,'do':%b}"},
    {4, MAY_NEST, LOCKS, 0, "{'lock':%o,'do':%b,'else':%b}"},
    {8, WAITS_AROUND, 0, 0, "{'select':%a}"},
    {6, WAITS_AROUND, 0, 0, "{'join':%a}"},
    {12, WAITS_AROUND, 0, 0, "{'log':'timeout %i %n'},{'timeout':'%nus','do':%r,'else':[{'log':'waited %i'}]}"},
    {6, MAY_WAIT, ONE(DMA), 0, "{'transfer':%o,'bytes':(0|1|[1,8])(|||,'from':'o11')}"},
    {5, MAY_NEST, 0, 0, "{'log':'critical'},{'critical':%c}"},
    {4, MAY_NEST, 0, 0, "{'loop':%l,'times':(0|2|[1,4])}"},
    {2, IN_LOOP, 0, 0, "'break'"},
    {1, 0, 0, 0, "'exit'"},
    {2, MAY_NEST, 0, 0, "{'if':'o13 (==|!=|<|<=|>|>=) (0|2|o9)','do':%b(|,'else':%b)}"},
    {2, MAY_NEST, 0, 0, "{'chance':(10|50),'do':%b(|,'else':%b)}"},
    {2, 0, ONE(VAR), 0, "{'set':%o,'to':%v}"},
    {4, MAY_WORK, ONE(VAR), 0, "{'add':%o,'by':%v(|,'takes':%t)}"},
    {2, IN_TASK, ONE(OWN_VAR), 0, "{'add':%o,'by':%v},{'send':'o2','value':%o}"},
    {4, 0, ONE(PIN), 0, "{'toggle':%o}"},
    {3, 0, CARRIERS, 0, "{'clear':%o}"},
    {1, 0, 0, 0, "{'assert':'o13 != 3'}"},
    {6, 0, 0, 0, "{'spawn':%T}"},
    {4, 0, 0, 0, "{'cancel':%T}"},
    {4, 0, 0, 0, "{'wake':%T}"},
    {4, 0, 0, 0, "{'raise':%H}"},
    {1, 0, 0, 0, "{'feed':'o12'(|,'if_fresh':true)}"},
    {1, 0, 0, 0, "{'provide':'o0'}"},
    {12, IN_NODE, 0, 0, "'(ready|ready|ready|unready|beat|beat|busy|idle)'"},
    {3, IN_NODE, 0, 0, "('detach'|{'status':'well'})"},
    {2, HAS_NODES, 0, 0, "{'(ready|unready|beat|busy|idle)':%N}"},
    {4, HAS_NODES, 0, 0, "'(start|respawn_terminate|resume_pausable|teardown|teardown_continue)'"},
    {6, HAS_NODES, 0, 0, "{'(start_node|stop_node|resume_node|activate|deactivate|restart)':%N}"},
    {3, HAS_NODES, 0, 0, "({'(stall|wedge|crash|heal)':%N}|{'(crash|heal)':%N}|{'hog':%N,'for':%t})"},
};
// clang-format on

typedef struct {
    place here;
    unsigned object, claim, time, period;
} blanks;

unsigned wk_random_time(generator *g) {
    static const unsigned times[] = {0, 1, 1, 2, 2, 3, 4, 5, 5, 10, 10, 20, 40};
    return times[below(g, WK_COUNT_OF(times))];
}

static void put_steps_within(generator *g, place outer, unsigned granted, unsigned withheld) {
    outer.allows = (outer.allows | granted) & ~withheld;
    if (++outer.depth == MAX_DEPTH) outer.allows &= ~(unsigned)MAY_NEST;
    wk_put_random_steps(g, outer);
}

static void put_arms(generator *g, place here) {
    unsigned shares[3] = {};
    const unsigned count = 1 + below(g, WK_COUNT_OF(shares));
    for (unsigned i = 0; i < OBJECT_COUNT; i++) shares[below(g, count)] |= here.objects & ONE(i);
    for (unsigned i = 0; i < count; i++) {
        here.objects = shares[i];
        // Only an arm's first step races, and that would mostly be a `log`.
        const bool as_one_step = below(g, 8);
        g_string_append(g->text, i ? "," : "[");
        g_string_append(g->text, as_one_step ? "[{'chance':100,'do':" : "");
        put_steps_within(g, here, 0, UNCONTESTED);
        g_string_append(g->text, as_one_step ? "},{'log':'won'}]" : "");
    }
    g_string_append_c(g->text, ']');
}

static void fill_blank(generator *g, const blanks *given, char code) {
    GString *const text = g->text;
    switch (code) {
    case 'o': g_string_append_printf(text, "'o%u'", given->object); break;
    case 't': g_string_append_printf(text, "'%uus'", wk_random_time(g)); break;
    case 'v': wk_put_form(g, given->here, "(-1|1|2|'o13'|'o9')"); break;
    case 'T': g_string_append_printf(text, "'t%u'", below(g, g->tasks)); break;
    case 'N': g_string_append_printf(text, "'n%u'", below(g, g->nodes)); break;
    case 'H': g_string_append_printf(text, "'h%u'", below(g, g->handlers)); break;
    case 'i': g_string_append_printf(text, "%u", given->claim); break;
    case 'n': g_string_append_printf(text, "%u", given->time); break;
    case 'm': g_string_append_printf(text, "%u", given->period); break;
    case 'b': put_steps_within(g, given->here, 0, 0); break;
    case 'l': put_steps_within(g, given->here, IN_LOOP, 0); break;
    case 'c': put_steps_within(g, given->here, 0, MAY_WAIT); break;
    case 'r': put_steps_within(g, given->here, 0, UNCONTESTED); break;
    default: put_arms(g, given->here);
    }
}

// To the | or ) that ends this choice.
static const char *skip_choice(const char *at) {
    for (int depth = 0; depth || !strchr("|)", *at); at++) depth += (*at == '(') - (*at == ')');
    return at;
}

static void expand(generator *g, const blanks *given, const char *at) {
    for (; !strchr("|)", *at); at++) {
        if (*at == '%') {
            fill_blank(g, given, *++at);
        } else if (*at == '(') {
            const char *choices[8];
            unsigned count = 0;
            for (; *at != ')'; at = skip_choice(at + 1)) choices[count++] = at + 1;
            expand(g, given, choices[below(g, count)]);
        } else {
            g_string_append_c(g->text, *at);
        }
    }
}

void wk_put_form(generator *g, place here, const char *form) {
    expand(g, &(blanks){.here = here}, form);
}

static unsigned objects_for(const step_form *form, place here) {
    const unsigned objects = form->objects & here.objects;
    if (form->way == EITHER_WAY || !(here.allows & MAY_WAIT)) return objects;
    return objects & (form->way == RECEIVING ? here.receives_from : ~here.receives_from);
}

static const step_form *pick_form(generator *g, place here) {
    constexpr int MOST_WEIGHT = 24;
    for (;;) {
        const step_form *form = &forms[below(g, WK_COUNT_OF(forms))];
        const bool fits =
            !(form->needs & ~here.allows) && (!form->objects || objects_for(form, here));
        if (fits && below(g, MOST_WEIGHT) < form->weight) return form;
    }
}

// Puts a `log` of its verb before the step that begins here.
static void announce(GString *text, size_t start) {
    const char *verb = strchr(text->str + start, '\'') + 1;
    if (g_str_has_prefix(verb, "log")) return;
    g_autofree char *step = g_strdup_printf("{'log':'%.*s'},", (int)strcspn(verb, "'"), verb);
    g_string_insert(text, (gssize)start, step);
}

static void put_step(generator *g, place here) {
    const step_form *form = pick_form(g, here);
    blanks given = {here, 0, g->claims++, wk_random_time(g), 0};
    given.period = 2 + wk_random_time(g);
    do given.object = below(g, OBJECT_COUNT);
    while (form->objects && !(objects_for(form, here) & ONE(given.object)));
    const size_t start = g->text->len;
    expand(g, &given, form->text);
    if (below(g, 4) == 0) announce(g->text, start);
}

void wk_put_random_steps(generator *g, place here) {
    const unsigned count = here.depth > 1 ? below(g, 3) + (below(g, 2) == 0) : 1 + below(g, 4);
    g_string_append_c(g->text, '[');
    for (unsigned i = 0; i < count; i++) {
        if (i) g_string_append_c(g->text, ',');
        put_step(g, here);
    }
    g_string_append_c(g->text, ']');
}
