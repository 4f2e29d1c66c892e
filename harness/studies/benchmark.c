#include "studies/benchmark.h"

#include "workload/workload.h"

typedef struct {
    benchmark benchmark;
    target_list targets;
} registration;

static registration *registrations;
static size_t registration_count;

void benchmark_register(const benchmark *b, const target targets[], size_t count) {
    registration *r = APPEND(registrations, registration_count);
    *r = (registration){*b, {allocate(count, sizeof *targets), count}};
    for (size_t i = 0; i < count; i++) {
        r->targets.items[i] = targets[i];
        r->targets.items[i].workload = b->workload;
    }
}

static const registration *registration_of(const workload *w) {
    static const registration none;
    for (size_t i = 0; w && !w->is_users && i < registration_count; i++)
        if (same(registrations[i].benchmark.workload, w->name))
            return &registrations[i];
    return &none;
}

const benchmark *benchmark_of(const workload *w) {
    return &registration_of(w)->benchmark;
}

target_list targets_of(const workload *w) {
    return registration_of(w)->targets;
}
