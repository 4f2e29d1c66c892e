/* What a run is about. With loaded kernels it is those, beside the Debug and Release builds of their
 * reference; other built-in kernels belong only if the run asked for them. */
#pragma once

#include "statistics/result_set.h"

bool is_loaded(const kernel *k);
bool has_loaded_kernels(const result_set *s);
/* Whether a kernel is the user's own, loaded or in the tree. */
bool is_own(const kernel *k);
/* Whether --variant named a built-in kernel beside loaded ones. */
bool is_named_beside_loaded(const kernel *k);
/* Whether the first folder was measured with --bench or --study. */
bool is_a_benchmark(const result_set *s);

/* The set without the other rows. It shares the set's cells, and is freed by focus_free alone. */
result_set focus_of(const result_set *s);
void focus_free(result_set *focus);
