/* The lab: the references dot.c and copy.c, and their speed targets. */
#include "workload/benchmark.h"

static const target dot_targets[] = {
    {F32, 1 << 20, .cpu_ratio = 1.00, .gpu_ratio = 1.25},
    {F32, 1 << 24, .cpu_ratio = 1.03, .gpu_ratio = 1.08},
    {F32, 1 << 28, .cpu_ratio = 1.05, .gpu_ratio = 1.02, .gpu_share = 0.95, .accuracy_gain = 100,
     .upload_share = 0.95},
    {F64, 1 << 20, .cpu_ratio = 1.00},
    {F64, 1 << 24, .cpu_ratio = 1.03},
    {F64, 1 << 28, .cpu_ratio = 1.05},
    {0},
};

static const target copy_targets[] = {
    {F32, 1 << 20, .cpu_ratio = 1.00, .gpu_ratio = 1.00},
    {F32, 1 << 24, .cpu_ratio = 1.20, .gpu_ratio = 1.00},
    {F32, 1 << 28, .cpu_ratio = 1.10, .gpu_ratio = 1.00, .overlap_gain = 1.5},
    {0},
};

BENCHMARK(dot, .order = 1, .in_lab = true, .lab_type = I32, .peer_type = F32, .operations = 2,
          .targets = dot_targets)
BENCHMARK(copy, .order = 2, .in_lab = true, .lab_type = I32, .peer_type = I32, .operations = 1,
          .targets = copy_targets)
