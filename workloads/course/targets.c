/* The speed targets of the kernels that courses set most: axpy, stencil and matvec. */
#include "studies/benchmark.h"

// clang-format off
#define OVER_PEERS(bits, place, ratio) {F32, 1 << (bits), place, SPEEDUP, BEST_PEER, .threshold = (ratio)}
#define OVER_THE_COMPILER(bits, ratio) {F32, 1 << (bits), ON_ONE_THREAD, SPEEDUP, "c_O3", .threshold = (ratio)}
#define NOT_BEHIND_ON_THE_GPU(m, n) {F32, (size_t)(m) * (n), ON_THE_GPU, SPEEDUP, BEST_PEER, 1.00, .shape = #m "x" #n}

static const target axpy_targets[] = {
    OVER_PEERS(20, ON_THE_GPU, 1.00), OVER_THE_COMPILER(20, 1.00),
    OVER_PEERS(24, ON_THE_GPU, 1.00), OVER_THE_COMPILER(24, 1.20),
    OVER_PEERS(28, ON_THE_GPU, 1.00), OVER_THE_COMPILER(28, 1.20),
};

static const target stencil_targets[] = {
    OVER_PEERS(20, ON_THE_GPU, 1.25), OVER_THE_COMPILER(20, 1.00),
    OVER_PEERS(24, ON_THE_GPU, 1.05), OVER_THE_COMPILER(24, 1.30),
    OVER_PEERS(28, ON_THE_GPU, 1.01), OVER_THE_COMPILER(28, 1.30),
};

static const target matvec_targets[] = {
    OVER_PEERS(20, ON_THE_GPU, 1.12), OVER_PEERS(20, ON_ONE_THREAD, 1.00),
    OVER_PEERS(24, ON_THE_GPU, 1.12), OVER_PEERS(24, ON_ONE_THREAD, 1.00),
    OVER_PEERS(28, ON_THE_GPU, 1.05), OVER_PEERS(28, ON_ONE_THREAD, 1.03),
    /* These shapes are tall, wide and odd. A shape is found by its size, so no two have the same. */
    NOT_BEHIND_ON_THE_GPU(3000000, 8),
    NOT_BEHIND_ON_THE_GPU(1000003, 27),
    NOT_BEHIND_ON_THE_GPU(100000, 200),
    NOT_BEHIND_ON_THE_GPU(1013, 997),
    NOT_BEHIND_ON_THE_GPU(7001, 9001),
    NOT_BEHIND_ON_THE_GPU(150, 120000),
    NOT_BEHIND_ON_THE_GPU(23, 1000001),
    NOT_BEHIND_ON_THE_GPU(8, 4000000),
};
// clang-format on

BENCHMARK(axpy, axpy_targets, .rate_baseline = "copy")
BENCHMARK(stencil, stencil_targets, .rate_baseline = "copy")
BENCHMARK(matvec, matvec_targets)
