/* What a cell is compared with: a baseline, the best peer, the memory's ceiling. */
#pragma once

#include "report/study.h"

/* The one-thread row of a baseline role; NULL if none was timed. */
const series *baseline_of(const section *in, role r);
/* What figures and prose measure against: optimised C, or else any baseline, or NULL. */
const series *main_baseline(const section *in);
/* The lab's definition: the ratio of mean times. */
ratio speedup_over(const point *baseline, const point *p);

static inline double gb_per_second(const point *p) {
    return p->bytes / p->time.mean / 1e9;
}

/* In GB/s: the card's pins, or what the CPU was measured to reach on this many threads. 0 if unknown. */
double ceiling_of(const study *s, const section *in, const series *line);

/* A tuned cell against the fastest peer that ran in the same rounds. */
typedef struct {
    const series *peer; /* NULL if there is none */
    const point *peer_point;
    ratio ratio; /* the median, over rounds, of the peer's time divided by ours */
} contest;
contest contest_of(const section *in, const series *line, const point *p);
