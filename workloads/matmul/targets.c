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
#define ANY_SHAPE(problem, ratio) ROW(ON_THE_GPU, SPEEDUP, ratio, problem), ROW(ON_THE_GPU, ERROR_RATIO, 2, problem)
#define CPU(problem, ratio) ROW(ON_ONE_THREAD, SPEEDUP, ratio, problem), ROW(ON_THREADS, SPEEDUP, ratio, problem)
#define AMX(side) {F32, (size_t)(side) * (side), ON_ONE_THREAD, SPEEDUP, BEST_PEER, 1.70, .variant = "amx"}, \
                  {F32, (size_t)(side) * (side), ON_THREADS, SPEEDUP, BEST_PEER, 1.00, .variant = "amx"}

static const target targets[] = {
    ANY_SHAPE(SQUARE(256), 0.95),
    ANY_SHAPE(SQUARE(512), 0.95),
    GPU(SQUARE(1024), 2.30), CPU(SQUARE(1024), 1.00), AMX(1024),
    GPU(SQUARE(2048), 3.20), CPU(SQUARE(2048), 1.00), AMX(2048),
    GPU(SQUARE(4096), 4.00), CPU(SQUARE(4096), 1.00), AMX(4096),
    GPU(SQUARE(8192), 4.20),
    GPU(SHAPE(3999, 4001, 4003), 3.70), CPU(SHAPE(3999, 4001, 4003), 0.97),
    GPU(SHAPE(4099, 3907, 4001), 3.70),
    /* Small, deep, shallow, tall and wide, with edges that leave tiles nearly empty. */
    ANY_SHAPE(SHAPE(257, 259, 261), 0.95),
    ANY_SHAPE(SHAPE(259, 257, 30001), 0.95),
    ANY_SHAPE(SHAPE(5000, 5000, 256), 0.95),
    ANY_SHAPE(SHAPE(30001, 257, 300), 0.95),
    ANY_SHAPE(SHAPE(270, 6665, 259), 0.95),
    /* With a shortest side from 16 to 127. */
    ANY_SHAPE(SHAPE(100, 100, 100), 1.50),
    ANY_SHAPE(SHAPE(100, 100, 100000), 1.50),
    ANY_SHAPE(SHAPE(4100, 4100, 32), 1.50),
    ANY_SHAPE(SHAPE(100000, 32, 512), 1.50),
    ANY_SHAPE(SHAPE(8000, 64, 8000), 1.50),
    ANY_SHAPE(SHAPE(16, 8192, 8000), 1.50),
    /* With a side of only a few. */
    ANY_SHAPE(SHAPE(1, 6001, 6007), 0.95),
    ANY_SHAPE(SHAPE(50000, 3, 777), 0.95),
    ANY_SHAPE(SHAPE(5001, 5003, 2), 0.95),
    ANY_SHAPE(SHAPE(9, 7, 99999), 0.95),
};
// clang-format on

BENCHMARK(matmul, targets, .study = &matmul_study)
