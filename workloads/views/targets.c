/* The speed targets of ndcopy and fusion. */
#include "studies/benchmark.h"

extern const case_study ndcopy_study, fusion_study;

/* Each case is measured at its full size and, for one CPU thread, at up to 2^24 elements: nested loops would
 * take minutes to transpose the full size. */
enum {
    FULL_2D = 16384 * 16384,
    SMALL_2D = 4096 * 4096,
    FULL_5D = 50 * 5 * 5 * 6 * 5400,
    SMALL_5D = 50 * 5 * 5 * 6 * 2236
};

/* Each size draws another view of a random case, whose extents divide it. The CPU has one size, since each
 * costs it some seconds. The largest is for the GPU, where a cold start then counts for less. */
enum { POWER_OF_2 = 1 << 24, MIXED = 128 * 27 * 5 * 7 * 11 * 13, LARGE_MIXED = 4 * 27 * 625 * 7 * 11 * 13 };

// clang-format off
#define ROW(name, n, ...) {F32, n, __VA_ARGS__, .case_name = (name)}
#define ALSO_AT(name, n) {F32, n, .case_name = (name)}
#define GPU_RATE(name, n, gb_per_s) ROW(name, n, ON_THE_GPU, BANDWIDTH, NULL, gb_per_s)
#define DENSE_TARGETS(name, full, small) \
    ROW(name, small, ON_ONE_THREAD, SHARE_OF_RATE, "copy", 0.95), \
    ROW(name, full, ON_ONE_THREAD, SHARE_OF_RATE, "copy", 0.95), \
    ROW(name, full, ON_THE_GPU, SPEEDUP, "cuda_memcpy", 0.99)
#define RANDOM_TARGETS(name, over_c) \
    GPU_RATE(name, POWER_OF_2, 2400), \
    GPU_RATE(name, MIXED, 2400), \
    ROW(name, MIXED, ON_ONE_THREAD, SPEEDUP, "c", over_c), \
    GPU_RATE(name, LARGE_MIXED, 2400)
#define FUSED_TARGETS(name) \
    ROW(name, FULL_5D, ON_THE_GPU, SPEEDUP, BEST_PEER, 1.00), \
    ROW(name, FULL_5D, ON_THE_GPU, SHARE_OF_RATE, "copy", 0.95)
// clang-format on

static const target ndcopy_targets[] = {
    DENSE_TARGETS("dense2d", FULL_2D, SMALL_2D),
    DENSE_TARGETS("dense5d", FULL_5D, SMALL_5D),
    ALSO_AT("interior2d", (size_t)4094 * 4094),
    ROW("interior2d", (size_t)16382 * 16382, ON_THE_GPU, SPEEDUP, "cuda_memcpy", 1.5),
    GPU_RATE("interior2d", (size_t)16382 * 16382, 2750),
    GPU_RATE("interior5d", (size_t)48 * 3 * 3 * 6 * 5400, 1800),
    ALSO_AT("broadcast", SMALL_2D),
    GPU_RATE("broadcast", FULL_2D, 2700),
    ROW("transpose", SMALL_2D, ON_ONE_THREAD, SPEEDUP, "c", 3),
    ROW("transpose", FULL_2D, ON_THE_GPU, SPEEDUP, BEST_PEER, 1.00),
    ALSO_AT("reverse5d", SMALL_5D),
    GPU_RATE("reverse5d", FULL_5D, 1800),
    ALSO_AT("gather", SMALL_2D),
    ALSO_AT("gather", FULL_2D),
    RANDOM_TARGETS("to_pixels", 2),
    RANDOM_TARGETS("to_planes", 2),
    RANDOM_TARGETS("thin", 2),
    RANDOM_TARGETS("small_blocks", 2),
    RANDOM_TARGETS("permuted", 1),
};

BENCHMARK(ndcopy, ndcopy_targets, .only_moves = true, .rate_baseline = "copy", .study = &ndcopy_study)

/* The first case needs no small size of its own, since it has about 2^24 among its doubling sizes. */
static const target fusion_targets[] = {
    FUSED_TARGETS("reads_flat"),
    ROW("reads_flat", FULL_5D, ON_THE_GPU, SPEEDUP, "cuda_unfused", 2.3),
    ROW("reads_flat", FULL_5D, ON_ONE_THREAD, SPEEDUP, "c_unfused", 1.5, .variant = "c"),
    ROW("reads_flat", FULL_5D, ON_ONE_THREAD, SPEEDUP, "c_unfused", 1.5),
    ALSO_AT("reads_5d", SMALL_5D),
    FUSED_TARGETS("reads_5d"),
    ROW("reads_5d", FULL_5D, ON_THE_GPU, TIME_PER_ELEMENT, "reads_flat", 0.02),
    ALSO_AT("writes_flat", SMALL_5D),
    FUSED_TARGETS("writes_flat"),
    ROW("writes_flat", FULL_5D, ON_THE_GPU, SPEEDUP, "cuda_unfused", 1.4),
    ALSO_AT("writes_5d", SMALL_5D),
    FUSED_TARGETS("writes_5d"),
    ROW("writes_5d", FULL_5D, ON_THE_GPU, TIME_PER_ELEMENT, "writes_flat", 0.02),
};

BENCHMARK(fusion, fusion_targets, .rate_baseline = "copy", .study = &fusion_study)
