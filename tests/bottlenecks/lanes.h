/* Vectors for the pairs of this folder, which mk/bench-explain runs. The first line of each pair says which
 * column of `explain --csv` is to name what: for `slow`, and then for `mended`. A dash stands for no cause.
 */
#pragma once

#include <stddef.h>

typedef float four __attribute__((vector_size(16), aligned(4)));
typedef float eight __attribute__((vector_size(32), aligned(4)));
#define AT(type, address) (*(type *)(address))

/* The elements that a loop over whole vectors has left. */
#define FOR_THE_REST(i, n) for (; (i) < (n); (i)++)

/* Defines a kernel that doubles x into y. The statement does so many elements, from the one at i. */
#define DOUBLING(name, lanes, ...)                                                                           \
    void name(size_t n, const float x[n], float y[n]) {                                                      \
        size_t i = 0;                                                                                        \
        for (; i + (lanes) <= n; i += (lanes)) {                                                             \
            __VA_ARGS__;                                                                                     \
        }                                                                                                    \
        FOR_THE_REST(i, n) y[i] = x[i] + x[i];                                                               \
    }
#define DOUBLED(type) (AT(type, y + i) = AT(type, x + i) + AT(type, x + i))
