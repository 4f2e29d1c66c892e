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
