/* How fast this project wants a built-in workload to be, and which case study it belongs to. Each file named
 * targets.c under workloads/ registers that for its workloads. */
#pragma once

#include "base/alloc.h"
#include "results/targets.h"
#include "studies/case_study.h"

struct workload;

typedef struct {
    const char *workload;
    bool only_moves;           /* it moves data and computes nothing, so its operations are nominal */
    const char *rate_baseline; /* a workload that moves the same bytes and does nothing else; may be NULL */
    const case_study *study;   /* may be NULL */
} benchmark;

void benchmark_register(const benchmark *b, const target targets[], size_t count);
#define BENCHMARK(name, targets, ...)                                                                        \
    __attribute__((constructor)) static void register_##name##_benchmark(void) {                             \
        static const benchmark b = {.workload = #name, __VA_ARGS__};                                         \
        benchmark_register(&b, targets, COUNT_OF(targets));                                                  \
    }

/* A user's own workload gets an empty benchmark, even if it has a built-in one's name. So does NULL. */
const benchmark *benchmark_of(const struct workload *w);
/* The targets that this build has for a workload, in the order in which their sizes are measured. */
target_list targets_of(const struct workload *w);

static inline bool weighs_transfers(const struct workload *w) {
    return benchmark_of(w)->study && benchmark_of(w)->study->weighs_transfers;
}
