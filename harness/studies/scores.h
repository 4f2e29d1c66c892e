/* Each figure that has a target, and whether it meets that target. scoreboard.c words them. */
#pragma once

#include "statistics/result_set.h"

static const double NEAR = 0.97; /* of a limit, or of a peer in a tie */

typedef struct {
    const target *target;
    const section *in;
    const series *line;
    const point *p;
    const series *rival; /* the row that it was compared with; NULL if the measure needs none */
    ratio figure;        /* if this is disturbed, the target is undecided */
    bool is_a_tie; /* the kernel is at a limit of the machine, so it need only come within 3% of its peer */
    bool met;
} score;

typedef struct {
    score *items;
    size_t count;
} score_list;

#define EACH_SCORE(s, list) for (const score *s = (list)->items; s < (list)->items + (list)->count; s++)

/* The targets that a row's folder stores. A folder that stores none is held to those of this build. */
target_list targets_for(const section *in, const series *line);
/* The caller frees `items`. */
score_list scores_of(const result_set *s);

/* A tuned cell's rate over that of its namesake on as many bytes of another workload. It is paired if the two
 * ran in the same rounds, and otherwise has no interval. Its value is NaN if there is none. */
ratio share_of_rate_baseline(const section *in, const series *line, const point *p, const char *baseline);
