/* Measures one group, in a worker. */
#pragma once

#include "measure/outcome.h"

typedef struct {
    outcome *cells;
    size_t shared_bytes;
} group_outcome;

/* Whether a kernel with this check is called at the measured sizes. */
static inline bool is_worth_timing(const check_result *check, const run_options *o) {
    return check->verdict == PASS || (o->lenient && check->may_be_timed_leniently);
}

/* Cells whose kernel is not keep the verdict of their check. `tick` is as for worker_run. */
group_outcome measure_group(const group *g, const run_options *options, const check_result checks[],
                            void (*tick)(double done));
void group_outcome_free(group_outcome *o);

/* A guess at a cell's share of the run's time, in arbitrary units. */
double cell_effort(const group *g, const cell *c);
