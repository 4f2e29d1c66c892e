/* What a cell is compared with: a baseline, the best peer, the memory's ceiling. */
#pragma once

#include "statistics/result_set.h"

/* The one-thread row of a baseline role; NULL if none was timed. */
const series *baseline_of(const section *in, role r);
/* What figures and prose measure against: optimised C, or else any baseline, or NULL. */
const series *main_baseline(const section *in);
/* The lab's definition: the ratio of mean times. */
ratio speedup_over(const point *baseline, const point *p);

static inline double gb_per_second(const point *p) {
    return p->bytes / p->time.mean / 1e9;
}

/* In GB/s: the card's pins, the link for a trip, or what the CPU was measured to reach on this many threads.
 * 0 if unknown. */
double ceiling_of(const section *in, const series *line);
/* † fits in cache, ‡ throttled, § above its ceiling; each after a space. */
text marks_of(const section *in, const series *line, const point *p);
#define MARKS_MEAN                                                                                             \
    "†: the data fits in the cache that the machine reports. ‡: a run was throttled. §: faster than the " \
    "memory's ceiling, which is rated for a card and measured for a CPU."

typedef enum { ONE_THREAD = 1, THREADS, GPU_KERNEL, GPU_TRIP, CLASS_END } row_class;
row_class class_of(const series *line);
/* The fastest row at n among these classes, of those that passed every check and have the params of the first
 * row; NULL if none was timed. */
const series *fastest_at(const section *in, size_t n, row_class first, row_class last);
/* The largest size at which anything was timed; 0 if none. */
size_t largest_timed(const section *in);

/* "2.50 times faster than c (95% interval 2.32 to 2.69)", or "within noise of c". Both must be timed at n. */
text comparison(const series *line, const series *other, size_t n);
/* For a table: "2.50 ±8%", or within noise "≈1.02 ±8%". */
text ratio_text(ratio r);
#define RATIOS_MEAN "±: the 95% interval of a speedup. ≈: within noise of 1."

/* On one machine, with the same threads, memory, cache and params. */
bool runs_alike(const series *a, const series *b);

/* A tuned cell's median rate over that of its namesake on as many bytes of the workload's yardstick; 0 if
 * there is none. */
double share_of_yardstick(const section *in, const series *line, const point *p);

static inline double median_gb_per_second(const point *p) {
    return p->bytes / p->time.median / 1e9;
}

static inline double seconds_per_element(const point *p) {
    return p->time.median / (double)p->n;
}

/* A tuned cell against the fastest peer that ran in the same rounds. */
typedef struct {
    const series *peer; /* NULL if there is none */
    const point *peer_point;
    ratio ratio; /* the median, over rounds, of the peer's time divided by ours */
} contest;
contest contest_of(const section *in, const series *line, const point *p);
