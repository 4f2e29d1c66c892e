/* Summaries of times, and ratios with their 95% intervals. docs/method.md defines them. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

/* Fewer runs than this cannot show a stall. */
enum { FEWEST_JUDGED = 5 };

typedef struct {
    size_t count;
    double mean, median, min, max;
    double stddev; /* of the sample; NaN for a single value */
    double lower_quartile;
    bool disturbed; /* for the caller to set: see arrange.c */
} summary;

/* With its 95% interval, whose ends are NaN if there are too few runs to have one. */
typedef struct {
    double value, low, high;
    bool disturbed; /* one of its two sides was, so nothing may rest on it */
} ratio;
#define NO_RATIO ((ratio){(double)NAN, (double)NAN, (double)NAN, false})

/* By rising run. */
typedef struct {
    struct run_time {
        size_t run;
        double seconds;
    } * items;
    size_t count;
} run_times;

/* False if that run is there already. */
bool run_times_add(run_times *times, size_t run, double seconds);
/* All zeros if there are none. */
summary summarise_runs(const run_times *times);
/* The median of over / under, among the runs that both have; its value is NaN if they have none. */
ratio paired_ratio(const run_times *over, const run_times *under);

void sort_rising(double values[], size_t count);
/* count must be at least 1. */
summary summarise(const double values[], size_t count);

/* The mean of `over` divided by that of `under`, from independent runs. */
ratio ratio_of_means(const summary *over, const summary *under);
/* The interval assumes no distribution: its ends are two of the values themselves. */
ratio median_with_interval(const double values[], size_t count);

static inline ratio without_interval(double value, bool disturbed) {
    return (ratio){value, (double)NAN, (double)NAN, disturbed};
}

static inline bool within_noise(ratio r) {
    return r.low <= 1 && 1 <= r.high;
}
