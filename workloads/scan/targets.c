/* The speed targets of scan. */
#include "studies/benchmark.h"

extern const case_study scan_study;

// clang-format off
#define TARGETS(type) \
    {type, 1 << 20, ON_THE_GPU, SPEEDUP, BEST_PEER, .threshold = 1.20}, \
    {type, 1 << 24, ON_THE_GPU, SPEEDUP, BEST_PEER, .threshold = 1.05}, \
    {type, 1 << 24, ON_ONE_THREAD, SPEEDUP, "c", .threshold = 2}, \
    {type, 1 << 24, ON_THREADS, SHARE_OF_RATE, "copy", .threshold = 0.80}, \
    {type, .n = 1 << 27}, \
    {type, 1 << 28, ON_THE_GPU, SPEEDUP, BEST_PEER, .threshold = 1.16}, \
    {type, 1 << 28, ON_THE_GPU, SHARE_OF_RATE, "copy", .threshold = 0.95}, \
    {type, 1 << 28, ON_ONE_THREAD, SPEEDUP, "c", .threshold = 2}, \
    {type, 1 << 28, ON_THREADS, SHARE_OF_RATE, "copy", .threshold = 0.80}, \
    {type, 1 << 30, ON_THE_GPU, SPEEDUP, BEST_PEER, .threshold = 1.16}, \
    {type, 1 << 30, ON_THE_GPU, SHARE_OF_RATE, "copy", .threshold = 0.95}, \
    {type, 1 << 30, ON_THE_GPU, TIME_PER_ELEMENT, "2^27", .threshold = 0.03}, \
    {type, 1 << 30, ON_THE_GPU, SCRATCH_SHARE, .threshold = 0.01}
// clang-format on

static const target targets[] = {TARGETS(I32), TARGETS(F32)};

BENCHMARK(scan, targets, .rate_baseline = "copy", .study = &scan_study)
