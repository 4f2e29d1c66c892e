/* The kernels that courses set most: the references axpy.c, stencil.c and matvec.c, and their speed targets.
 */
#include "workload/benchmark.h"

// clang-format off
#define OVER_THE_COMPILER(ratio) .rivalries = {{"avx2_tuned", "c_O3", ratio}, {"avx512_tuned", "c_O3", ratio}}
#define NOT_BEHIND_ON_THE_GPU(m, n) {F32, (size_t)(m) * (n), .shape = #m "x" #n, .gpu_ratio = 1.00}
// clang-format on

static const target axpy_targets[] = {
    {F32, 1 << 20, .gpu_ratio = 1.00, OVER_THE_COMPILER(1.00)},
    {F32, 1 << 24, .gpu_ratio = 1.00, OVER_THE_COMPILER(1.20)},
    {F32, 1 << 28, .gpu_ratio = 1.00, OVER_THE_COMPILER(1.20)},
    {0},
};

static const target stencil_targets[] = {
    {F32, 1 << 20, .gpu_ratio = 1.25, OVER_THE_COMPILER(1.00)},
    {F32, 1 << 24, .gpu_ratio = 1.05, OVER_THE_COMPILER(1.30)},
    {F32, 1 << 28, .gpu_ratio = 1.01, OVER_THE_COMPILER(1.30)},
    {0},
};

static const target matvec_targets[] = {
    {F32, 1 << 20, .cpu_ratio = 1.00, .gpu_ratio = 1.12},
    {F32, 1 << 24, .cpu_ratio = 1.00, .gpu_ratio = 1.12},
    {F32, 1 << 28, .cpu_ratio = 1.03, .gpu_ratio = 1.05},
    /* Tall, wide and odd. A target is found by its size, so no two have the same. */
    NOT_BEHIND_ON_THE_GPU(3000000, 8),
    NOT_BEHIND_ON_THE_GPU(1000003, 27),
    NOT_BEHIND_ON_THE_GPU(100000, 200),
    NOT_BEHIND_ON_THE_GPU(1013, 997),
    NOT_BEHIND_ON_THE_GPU(7001, 9001),
    NOT_BEHIND_ON_THE_GPU(150, 120000),
    NOT_BEHIND_ON_THE_GPU(23, 1000001),
    NOT_BEHIND_ON_THE_GPU(8, 4000000),
    {0},
};

BENCHMARK(axpy, .order = 8, .lab_type = F32, .peer_type = F32, .targets = axpy_targets)
BENCHMARK(stencil, .order = 9, .lab_type = F32, .peer_type = F32, .targets = stencil_targets)
BENCHMARK(matvec, .order = 10, .lab_type = F32, .peer_type = F32, .targets = matvec_targets)
