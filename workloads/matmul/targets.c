/* The speed targets of the matrix product. A size is the elements of the largest matrix. */
#include "studies/benchmark.h"

extern const case_study matmul_study;

/* Each problem is a size and a shape. A shape is found by its size, so no two have the same. */
// clang-format off
#define SQUARE(side) (size_t)(side) * (side), NULL
#define LARGER(x, y) ((x) > (y) ? (x) : (y)) /* NOLINT(bugprone-branch-clone): two sides may be equal */
#define SHAPE(m, n, k) LARGER((size_t)(m) * (n), (size_t)LARGER(m, n) * (k)), #m "x" #n "x" #k
#define ROW(place, measure, threshold, n, extents) {F32, n, place, measure, BEST_PEER, threshold, .shape = (extents)}
#define GPU(problem, ratio) ROW(ON_THE_GPU, SPEEDUP, ratio, problem), ROW(ON_THE_GPU, ERROR_RATIO, 1, problem)
#define CPU(problem, ratio) ROW(ON_ONE_THREAD, SPEEDUP, ratio, problem), ROW(ON_THREADS, SPEEDUP, ratio, problem)

static const target targets[] = {
    GPU(SQUARE(256), 1.00),
    GPU(SQUARE(512), 1.00),
    GPU(SQUARE(1024), 1.50), CPU(SQUARE(1024), 1.00),
    GPU(SQUARE(2048), 2.10), CPU(SQUARE(2048), 1.00),
    GPU(SQUARE(4096), 2.40), CPU(SQUARE(4096), 1.00),
    GPU(SQUARE(8192), 2.20),
    GPU(SHAPE(3999, 4001, 4003), 2.00), CPU(SHAPE(3999, 4001, 4003), 0.97),
    GPU(SHAPE(4099, 3907, 4001), 2.00),
    /* These are small, deep, shallow, tall and wide, with edges that leave tiles nearly empty. */
    GPU(SHAPE(257, 259, 261), 1.00),
    GPU(SHAPE(256, 256, 50000), 1.00),
    GPU(SHAPE(259, 257, 30001), 1.00),
    GPU(SHAPE(5000, 5000, 256), 1.00),
    GPU(SHAPE(30001, 257, 300), 1.00),
    GPU(SHAPE(260, 20000, 515), 1.00),
    GPU(SHAPE(270, 6665, 259), 1.00),
};
// clang-format on

BENCHMARK(matmul, targets, .study = &matmul_study)
