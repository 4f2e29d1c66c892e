/* The effort that a sweep spends on a problem whose right answer is cheap. */
#include "workload/effort.h"

#include "base/alloc.h"

enum { SHORTEST_SPARSE = 64 };

void sweep_list_add(sweep_list *list, swept_problem item) {
    *APPEND(list->items, list->count) = item;
}

static unsigned datasets_for(size_t n) {
    return NAMED_DATASETS & ~(n < SHORTEST_SPARSE ? 1u << DATA_SPARSE : 0);
}

/* Long arrays are there to reach the paths that kernels keep for them, which a few calls do. */
sweep_effort effort_for_length(size_t n) {
    if (n <= THOROUGH_UP_TO)
        return (sweep_effort){EVERY_PLACE, .datasets = datasets_for(n)};
    return n == LONGEST ? (sweep_effort){SOME_PLACES, .datasets = 1u << DATA_REAL | 1u << DATA_SPARSE}
                        : (sweep_effort){.places = FEW_PLACES};
}

sweep_effort effort_for_shape(size_t n) {
    return (sweep_effort){SOME_PLACES, .datasets = n <= THOROUGH_UP_TO ? datasets_for(n) : 0};
}
