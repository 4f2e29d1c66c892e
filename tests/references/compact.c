/* Kernels for docs/examples/compact.c. Each name says whether it must pass. */
#include <isalab/compact.h>

#define PARAMETERS size_t n, const float *x, float limit, float *kept
#define COMPACT(Count, is_kept)                                                                              \
    Count count = 0;                                                                                         \
    for (size_t i = 0; i < n; i++) {                                                                         \
        kept[count] = x[i];                                                                                  \
        count += (is_kept);                                                                                  \
    }                                                                                                        \
    return count

static size_t right_without_a_branch(PARAMETERS) {
    COMPACT(size_t, x[i] > limit);
}

static size_t wrong_keeps_the_limit(PARAMETERS) {
    COMPACT(size_t, x[i] >= limit);
}

static size_t wrong_short_count(PARAMETERS) {
    COMPACT(uint16_t, x[i] > limit);
}

static size_t wrong_count_of_any_size(PARAMETERS) {
    return right_without_a_branch(n, x, limit, kept) - 1;
}

VARIANT(compact, f32, right_without_a_branch, "", right_without_a_branch);
VARIANT(compact, f32, wrong_keeps_the_limit, "", wrong_keeps_the_limit);
VARIANT(compact, f32, wrong_short_count, "", wrong_short_count);
VARIANT(compact, f32, wrong_count_of_any_size, "", wrong_count_of_any_size);
