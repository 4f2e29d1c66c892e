/* The speed targets of pack and inc. */
#include "studies/benchmark.h"

extern const case_study submatrix_study;

/* The elements of each case with all its tasks. */
enum { TAXOL_N = 189565425, UBIQUITIN_N = 327351573, SMALL_N = 2998463 };

// clang-format off
#define OVER_C(n, name) {F64, n, ON_ONE_THREAD, SPEEDUP, "c", 1.5, .case_name = (name)}
#define MOLECULE_TARGETS(n, name, gb_per_s) \
    {F64, n, ON_THE_GPU, SPEEDUP, BEST_PEER, 1.00, .case_name = (name)}, \
    {F64, n, ON_THE_GPU, SPEEDUP, "cuda_blocked", 2, .case_name = (name)}, \
    {F64, n, ON_THE_GPU, BANDWIDTH, NULL, gb_per_s, .case_name = (name)}, \
    {F64, n, ON_THE_GPU, SCRATCH_SHARE, NULL, 0.05, .case_name = (name)}, \
    OVER_C(n, name)
#define SUBMATRIX_TARGETS(taxol_rate, ubiquitin_rate) \
    MOLECULE_TARGETS(TAXOL_N, "taxol", taxol_rate), \
    MOLECULE_TARGETS(UBIQUITIN_N, "ubiquitin", ubiquitin_rate), \
    OVER_C(SMALL_N, "small")
// clang-format on

static const target pack_targets[] = {SUBMATRIX_TARGETS(2400, 1500)};
static const target inc_targets[] = {SUBMATRIX_TARGETS(1600, 1000)};

BENCHMARK(pack, pack_targets, .only_moves = true, .study = &submatrix_study)
BENCHMARK(inc, inc_targets, .study = &submatrix_study)
