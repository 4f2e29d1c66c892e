/* The speed targets of scan. */
#include "scan.h"

// clang-format off
#define TARGETS(type) \
    {type, 1 << 20, .gpu_ratio = 1.20}, \
    {type, 1 << 24, .gpu_ratio = 1.05, .c_ratio = 2, .threads_rate_baseline = 0.80}, \
    {type, .n = 1 << 27}, \
    {type, 1 << 28, .gpu_ratio = 1.16, .gpu_rate_baseline = 0.95, .c_ratio = 2, .threads_rate_baseline = 0.80}, \
    {type, 1 << 30, .gpu_ratio = 1.16, .gpu_rate_baseline = 0.95, .level_with = 1 << 27, .level_within = 0.03, \
     .most_scratch = 0.01}
// clang-format on

static const target targets[] = {TARGETS(I32), TARGETS(F32), {0}};

BENCHMARK(scan, .order = 3, .lab_type = I32, .peer_type = F32, .operations = 1, .targets = targets,
          .rate_baseline = "copy", .study = &scan_study)
