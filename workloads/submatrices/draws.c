#include "draws.h"

#include "base/alloc.h"
#include "base/hash.h"
#include "workload/hooks.h"
#include <assert.h>

// clang-format off
static const task_recipe EDGES[] = {
    /* order, tasks, cuts, mean cut, mean gap */
    {5, 0, 1, 1, 1, .seed = 0},                    /* no task */
    {5, 3, 0, 1, 1, .seed = 0},                    /* only empty ones */
    {1, 1, 1, 0, 0, .seed = 0},                    /* a matrix of one element, */
    {1, 3, 1, 0, 0, .seed = 0},
    {2, 1, 1, 0, 0, .seed = 0},                    /* and the smallest that is not symmetric */
    {9, 1, 3, 1, 1, .seed = 0},
    {SMALLEST_SIDE - 1, 2, 1, 0, 0, .seed = 0},    /* below, at and just above a block, taken whole */
    {SMALLEST_SIDE, 1, 1, 0, 0, .seed = 0},
    {SMALLEST_SIDE + 1, 2, 1, 0, 0, .seed = 0},
    {64, 3, 1, 0, 0, .seed = 0},
    {ODD_SIDE, 9, 20, 3, 1, .seed = 0},
    {ODD_SIDE + 1, 9, 40, 3, 0, .seed = 0},        /* cuts that touch */
    {200, 12, 4, 40, 9, .seed = 0},                /* cuts across several blocks */
    {100, 40, 9, 4, 6, .empty_every = 3},
    {100, 70, 9, 4, 6, .alike = 1},
    {6, 66000, 2, 1, 1, .empty_every = 7},         /* more tasks than a grid has rows */
    {511, 4, 90, 2, 4, .seed = 0},                 /* around the block of the report's first draft */
    {512, 4, 90, 2, 4, .seed = 0},
    {513, 1, 1, 0, 0, .seed = 0},
    {1100, 1, 1100, 3, 0, .seed = 0},              /* many cuts, and enough for non-temporal stores */
    {3, 2, 1, 0, 0, .some_columns = 1},            /* one thread's share */
    {150, 20, 12, 8, 4, .some_columns = 1},
    {900, 9, 110, 4, 4, .some_columns = 1},
};
// clang-format on

static_assert(COUNT_OF(EDGES) == EDGE_DRAWS, "draws.h counts the edges");

static task_recipe draw_at_random(uint32_t state) {
    task_recipe r = {0};
    r.order = 1 + draw_below(&state, draw_below(&state, 2) ? 40 : 200);
    r.tasks = 1 + draw_below(&state, 8);
    r.cuts = 1 + draw_below(&state, 20);
    r.mean_cut = 1 + draw_below(&state, 9);
    r.mean_gap = draw_below(&state, 13);
    r.some_columns = draw_below(&state, 5) == 0;
    return r;
}

task_recipe draw_at(size_t draw, size_t n, uint32_t seed) {
    task_recipe r = draw == 0 ? (task_recipe){40, n ? MOST_TASKS : 0, 4, 4, 4, .most_elements = n}
                    : draw <= COUNT_OF(EDGES) ? EDGES[draw - 1]
                                              : draw_at_random(hash_index(scramble(seed), draw));
    r.seed = hash_index(seed, draw);
    return r;
}
