/* Two tables that set kernels against the libraries: one of speeds, and one of errors. */
#pragma once

#include "report/page.h"
#include "statistics/result_set.h"

/* A benchmark chooses the tables' sizes, and adds a last column that says how each cell stands to its target.
 */
typedef struct {
    bool (*has_size)(const section *in, size_t n);
    text (*verdict)(const void *scores, const point *p, target_measure measure);
    const void *scores;
} target_column;

/* `targets` may be NULL. Both return false, and write nothing, if they have no rows. */
bool write_peer_table(const page *out, const result_set *s, const target_column *targets);
bool write_error_table(const page *out, const result_set *s, const target_column *targets);

/* "0.981 to 1.004", or "-" for a ratio without an interval. */
text interval_text(ratio r);
