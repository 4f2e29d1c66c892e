// The report's fix in full, and the same work in one launch.
//
// Between two launches the GPU drains: the last blocks of one run while most multiprocessors are idle. In
// one grid, the next pair's blocks fill in behind them, though two pairs then share the cache.
#include "submatrix_fixes.cuh"

constexpr unsigned REPORTED = CONCURRENT | UNROLLED | STREAMING | SPLIT;

WITH_FIXES(cuda_blocked, REPORTED, .role = "gpu",
           .about = "The reported fix: all four at once, with a launch for each pair of L2 blocks.",
           .rung = 30, .block = 1024, SPLIT_OPTIONS);
WITH_FIXES(cuda_one_launch, REPORTED | ONE_LAUNCH, .role = "gpu",
           .about = "cuda_blocked, with all the pairs of blocks in one launch.", .rung = 40, .block = 1024,
           SPLIT_OPTIONS);
