/* Replays a trace on a core that is infinitely wide: each instruction starts once its inputs are ready. What
 * is left is the time that no number of execution units could save. */
#include "explain/trace.h"

#include "base/alloc.h"
#include "base/hash.h"
#include <stdlib.h>

/* A core looks only so many instructions ahead, so short chains that are independent overlap only in part. */
enum { WINDOW = 200, STORES_KEPT = 1 << 16 };

/* When a value is ready, and the step that made it, counted from 1; 0 for one that the call was given. */
typedef struct {
    double cycle;
    size_t step;
} readiness;

typedef struct {
    const double *latencies;
    readiness registers[REGISTER_COUNT];
    readiness retired[WINDOW]; /* by step number: the latest result up to that step */
    struct stored {
        uint64_t address;
        readiness ready;
    } stores[STORES_KEPT]; /* by a hash of the address; a collision only forgets a store */
} machine;

static readiness later(readiness a, readiness b) {
    return b.cycle > a.cycle ? b : a;
}

static readiness after(readiness r, double cycles) {
    return (readiness){r.cycle + cycles, r.step};
}

static struct stored *slot_of(machine *m, uint64_t address) {
    return &m->stores[hash_index(0, address) % STORES_KEPT];
}

/* Whether a register of the address was written after that step. */
static bool is_address_new(const machine *m, const instruction *in, size_t since) {
    return (in->address.base != NO_REGISTER && m->registers[in->address.base].step > since) ||
           (in->address.index != NO_REGISTER && m->registers[in->address.index].step > since);
}

static readiness address_of(const machine *m, const instruction *in) {
    readiness address = {0};
    if (in->address.base != NO_REGISTER)
        address = m->registers[in->address.base];
    if (in->address.index != NO_REGISTER)
        address = later(address, m->registers[in->address.index]);
    return address;
}

static readiness loaded(machine *m, const traced_step *step, const instruction *in) {
    readiness value = after(address_of(m, in), m->latencies[OP_LOAD]);
    const struct stored *store = slot_of(m, address_in(step, in));
    if (!store->ready.step || store->address != address_in(step, in))
        return value;
    const operation reload = in->writes >> FIRST_VECTOR                 ? OP_RELOAD_VECTOR
                             : is_address_new(m, in, store->ready.step) ? OP_RELOAD_INDEXED
                                                                        : OP_RELOAD;
    return later(value, after(store->ready, m->latencies[reload]));
}

/* Returns its latest input. */
static readiness run_step(machine *m, const traced_step *step, const instruction *in, size_t number) {
    readiness input = later(m->retired[number % WINDOW], in->loads ? loaded(m, step, in) : (readiness){0});
    for (int reg = 0; reg < REGISTER_COUNT; reg++)
        if (in->reads & REGISTER(reg))
            input = later(input, m->registers[reg]);
    readiness result = {input.cycle + m->latencies[in->operation], number};
    for (int reg = 0; reg < REGISTER_COUNT; reg++)
        if (in->writes & REGISTER(reg))
            m->registers[reg] = result;
    if (in->stores)
        *slot_of(m, address_in(step, in)) = (struct stored){address_in(step, in), result};
    return input;
}

double longest_chain(const trace *t, const double latencies[OPERATION_COUNT]) {
    machine *m = allocate(1, sizeof *m);
    size_t *waited_for = allocate(t->step_count + 1, sizeof *waited_for);
    readiness last = {0};
    m->latencies = latencies;
    for (size_t number = 1; number <= t->step_count; number++) {
        const traced_step *step = &t->steps[number - 1];
        const instruction *in = &site_of(t, number - 1)->decoded;
        readiness input = run_step(m, step, in, number);
        waited_for[number] = input.step;
        last = later(last, (readiness){input.cycle + latencies[in->operation], number});
        m->retired[number % WINDOW] = last;
    }
    for (site *s = t->sites; s < t->sites + t->site_count; s++)
        s->on_chain = s->after_itself = 0;
    for (size_t number = last.step; number; number = waited_for[number]) {
        site *s = site_of(t, number - 1);
        s->on_chain++;
        s->after_itself += waited_for[number] && site_of(t, waited_for[number] - 1) == s;
    }
    free(waited_for);
    free(m);
    return last.cycle;
}

/* The replay is one in which nothing takes time but that load, and the core looks ahead without limit. */
bool follows_itself(const trace *t, const site *load) {
    static const double free_of_cost[OPERATION_COUNT];
    machine *m = allocate(1, sizeof *m);
    double depth = 0; /* of the load's last execution: how many of its own lead up to it */
    size_t waits = 0;
    m->latencies = free_of_cost;
    for (size_t i = 0; i < t->step_count; i++) {
        const instruction *in = &site_of(t, i)->decoded;
        const bool is_the_load = site_of(t, i) == load;
        if (is_the_load) {
            waits += depth > 0 && address_of(m, in).cycle >= depth;
            depth = address_of(m, in).cycle + 1;
        }
        run_step(m, &t->steps[i], in, i + 1);
        for (int reg = 0; reg < REGISTER_COUNT && is_the_load; reg++)
            if (in->writes & REGISTER(reg))
                m->registers[reg].cycle = depth;
    }
    free(m);
    return 2 * waits >= load->line.count;
}
