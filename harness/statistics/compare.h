/* What a cell is compared with: a baseline, another row, the best peer. */
#pragma once

#include "statistics/result_set.h"

/* The one-thread row of a baseline role; NULL if none was timed. Loaded kernels come before ours: the first
 * that was seen to be scalar assembly, and the first with the widest vectors. */
const series *baseline_of(const section *in, role r);
/* What figures and prose measure against: optimised C, or else any baseline, or NULL. */
const series *main_baseline(const section *in);
/* The lab's definition: the ratio of mean times. */
ratio speedup_over(const point *baseline, const point *p);
/* For cells of the same rounds: the median, over rounds, of over's time divided by p's. A median would hide
 * the slow calls of a periodic cell, which gets the ratio of means instead. */
ratio paired_speedup(const point *over, const point *p);
/* The same, where `faster` has the times of something else on the same bytes, in the cell's rounds. */
ratio paired_share(const run_times *faster, const point *p);

/* The median; or the mean, for the same reason. */
static inline double typical_seconds(const point *p) {
    return p->periodic ? p->time.mean : p->time.median;
}

/* For finding the fastest row. A disturbed cell counts at its best, so that no other row is called the
 * fastest only because of a stall. */
static inline double seconds_to_choose_by(const point *p) {
    return p->time.disturbed ? p->time.lower_quartile : p->time.mean;
}

/* NaN if its bytes are not known. */
static inline double gb_per_second(const point *p) {
    return p->bytes / p->time.mean / 1e9;
}

typedef enum { ONE_THREAD = 1, THREADS, GPU_KERNEL, GPU_END_TO_END, CLASS_END } row_class;
row_class class_of(const series *line);
/* The fastest row at n among these classes, of those that passed every check and have the params of the first
 * row; NULL if none was timed. It may be disturbed, and then nothing can be said of the fastest. */
const series *fastest_at(const section *in, size_t n, row_class first, row_class last);
/* The same among the rows of one memory mode. */
const series *fastest_in(const section *in, size_t n, memory_mode mode);
/* The largest size at which anything was timed; 0 if none. */
size_t largest_timed(const section *in);

/* On one machine, with the same threads, memory, cache and params. */
bool runs_alike(const series *a, const series *b);

static inline double median_gb_per_second(const point *p) {
    return p->bytes / typical_seconds(p) / 1e9;
}

static inline double seconds_per_element(const point *p) {
    return typical_seconds(p) / (double)p->n;
}

/* A tuned cell against the fastest peer that ran in the same rounds. */
typedef struct {
    const series *peer; /* NULL if there is none */
    const point *peer_point;
    ratio ratio; /* paired: the peer's time divided by ours */
} contest;
contest contest_of(const section *in, const series *line, const point *p);

/* Returns NULL unless the row was timed at n and has an error for every kind of data. */
const point *point_with_errors(const series *line, size_t n);
/* Such a cell's error over a peer's, for the peer and the kind of data where that is highest; NaN without a
 * peer. */
double error_over_peers(const section *in, const series *line, const point *p);
