#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    size_t count;
    double mean, median, min, max;
    double stddev; /* of the sample; NaN for a single value */
} summary;

/* With its 95% interval, whose ends are NaN if there are too few runs to have one. */
typedef struct {
    double value, low, high;
} ratio;

/* count must be at least 1. */
summary summarise(const double values[], size_t count);

/* The mean of `over` divided by that of `under`, from independent runs. */
ratio ratio_of_means(const summary *over, const summary *under);
/* The interval assumes no distribution: its ends are two of the values themselves. */
ratio median_with_interval(const double values[], size_t count);

static inline bool within_noise(ratio r) {
    return r.low <= 1 && 1 <= r.high;
}
