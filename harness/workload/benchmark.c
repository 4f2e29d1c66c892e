#include "workload/benchmark.h"

#include "base/alloc.h"
#include <limits.h>

static const benchmark **benchmarks;
static size_t benchmark_count;

void benchmark_register(const benchmark *b) {
    *APPEND(benchmarks, benchmark_count) = b;
}

void benchmarks_forget(void) {
    benchmark_count = 0;
}

const benchmark *benchmark_of(const char *workload) {
    static const target no_targets[1];
    static const benchmark none = {"", INT_MAX, .targets = no_targets};
    for (size_t i = 0; workload && i < benchmark_count; i++)
        if (same(benchmarks[i]->workload, workload))
            return benchmarks[i];
    return &none;
}

bool is_for_case(const target *t, const char *case_name) {
    return !t->case_name || same(t->case_name, case_name);
}

target target_of(const benchmark *b, const char *case_name, element_type type, size_t n) {
    for (const target *t = b->targets; t->n; t++)
        if (t->n == n && t->type == type && is_for_case(t, case_name))
            return *t;
    return (target){0};
}

bool names_as_rival(const target *t, const char *variant_name) {
    for (const rivalry *r = t->rivalries; r < t->rivalries + MOST_RIVALRIES && r->ours; r++)
        if (same(r->ours, variant_name) || same(r->theirs, variant_name))
            return true;
    return false;
}

element_type rate_baseline_type(const benchmark *b) {
    return benchmark_of(b->rate_baseline)->targets->type;
}
