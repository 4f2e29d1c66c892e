/* The speed targets of the lab's workloads, dot and copy. */
#include "studies/benchmark.h"

// clang-format off
#define OVER_PEERS(type, bits, place, ratio) {type, 1 << (bits), place, SPEEDUP, BEST_PEER, .threshold = (ratio)}
#define ON_THE_CPU(type, bits, on_one_thread) \
    OVER_PEERS(type, bits, ON_ONE_THREAD, on_one_thread), OVER_PEERS(type, bits, ON_THREADS, 1.00)

/* At each remaining power of two from 2^8 to 2^28, one thread must not lose to the best peer. */
#define NOT_BEHIND(bits) OVER_PEERS(F32, bits, ON_ONE_THREAD, 1.00)
#define NOT_BEHIND_AT_THREE(bits) NOT_BEHIND(bits), NOT_BEHIND((bits) + 1), NOT_BEHIND((bits) + 2)
#define SIZES_BETWEEN \
    NOT_BEHIND_AT_THREE(8), NOT_BEHIND_AT_THREE(11), NOT_BEHIND_AT_THREE(14), NOT_BEHIND_AT_THREE(17), \
    NOT_BEHIND_AT_THREE(21), NOT_BEHIND_AT_THREE(25)

static const target dot_targets[] = {
    ON_THE_CPU(F32, 20, 1.00), OVER_PEERS(F32, 20, ON_THE_GPU, 1.25),
    ON_THE_CPU(F32, 24, 1.03), OVER_PEERS(F32, 24, ON_THE_GPU, 1.08),
    ON_THE_CPU(F32, 28, 1.05), OVER_PEERS(F32, 28, ON_THE_GPU, 1.02),
    {F32, 1 << 28, ON_THE_GPU, SHARE_OF_PEAK, .threshold = 0.95},
    {F32, 1 << 28, IN_ANY_PLACE, ROUNDING_GAIN, .threshold = 100},
    {F32, 1 << 28, WHEN_STREAMED, SPEEDUP, BARE_UPLOAD, .threshold = 0.95},
    SIZES_BETWEEN,
    ON_THE_CPU(F64, 20, 1.00),
    ON_THE_CPU(F64, 24, 1.03),
    ON_THE_CPU(F64, 28, 1.05),
};

static const target copy_targets[] = {
    ON_THE_CPU(F32, 20, 1.00), OVER_PEERS(F32, 20, ON_THE_GPU, 1.00),
    ON_THE_CPU(F32, 24, 1.20), OVER_PEERS(F32, 24, ON_THE_GPU, 1.00),
    ON_THE_CPU(F32, 28, 1.10), OVER_PEERS(F32, 28, ON_THE_GPU, 1.00),
    {F32, 1 << 28, WHEN_STREAMED, SPEEDUP, PINNED_CALL, .threshold = 1.5},
    SIZES_BETWEEN,
};
// clang-format on

BENCHMARK(dot, dot_targets)
BENCHMARK(copy, copy_targets, .only_moves = true)
