/* How far a run has come: a line that redraws itself on a terminal, and one plain line a group anywhere. */
#pragma once

#include "cli/options.h"
#include "measure/group.h"

/* done[number] marks the groups that an earlier part of the run stored. */
void progress_start(const options *o, const plan *p, const bool done[], const check_result checks[]);
void progress_begin_group(const group *g);
/* For measure_group. */
void progress_tick(double group_done);
/* Also names the cells that failed or were skipped at this size. */
void progress_end_group(const outcome outcomes[]);
