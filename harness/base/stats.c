#include "base/stats.h"

#include "base/alloc.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

static int compare_doubles(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

void sort_rising(double values[], size_t count) {
    qsort(values, count, sizeof *values, compare_doubles);
}

static double *sorted_copy(const double values[], size_t count) {
    double *sorted = memcpy(allocate(count, sizeof *sorted), values, count * sizeof *sorted);
    sort_rising(sorted, count);
    return sorted;
}

static double median_of(const double sorted[], size_t count) {
    return (sorted[(count - 1) / 2] + sorted[count / 2]) / 2;
}

summary summarise(const double values[], size_t count) {
    double *sorted = sorted_copy(values, count), sum = 0, squares = 0;
    for (size_t i = 0; i < count; i++)
        sum += sorted[i];
    double mean = sum / (double)count;
    for (size_t i = 0; i < count; i++)
        squares += (sorted[i] - mean) * (sorted[i] - mean);
    summary s = {count,
                 mean,
                 median_of(sorted, count),
                 sorted[0],
                 sorted[count - 1],
                 count > 1 ? sqrt(squares / (double)(count - 1)) : (double)NAN,
                 .lower_quartile = sorted[(count - 1) / 4]};
    free(sorted);
    return s;
}

/* The 97.5th percentile of Student's t: a table, and past it a series in 1/freedom that is within 0.2%. */
static double t_quantile(size_t freedom) {
    static const double table[] = {12.706, 4.303, 3.182, 2.776, 2.571, 2.447};
    double f = (double)freedom;
    return freedom <= COUNT_OF(table) ? table[freedom - 1]
                                      : 1.95996 + (2.37227 + (2.8225 + 2.5558 / f) / f) / f;
}

static double squared_relative_error(const summary *s) {
    return s->stddev * s->stddev / (s->mean * s->mean * (double)s->count);
}

/* The two relative errors add in quadrature on the logarithm of the ratio, which keeps the interval above 0.
 * The degrees of freedom are those of the smaller sample, the cautious choice. */
ratio ratio_of_means(const summary *over, const summary *under) {
    double value = over->mean / under->mean;
    size_t count = over->count < under->count ? over->count : under->count;
    bool disturbed = over->disturbed || under->disturbed;
    if (count < 2)
        return (ratio){value, (double)NAN, (double)NAN, disturbed};
    double factor =
        exp(t_quantile(count - 1) * sqrt(squared_relative_error(over) + squared_relative_error(under)));
    return (ratio){value, value / factor, value * factor, disturbed};
}

/* Each value falls below the true median as a coin falls heads. The kth smallest is a safe lower end as long
 * as fewer than k heads has a chance of at most 2.5%. Below six values, no k is. */
ratio median_with_interval(const double values[], size_t count) {
    double *sorted = sorted_copy(values, count), n = (double)count, chance = 0;
    ratio r = {median_of(sorted, count), .low = (double)NAN, .high = (double)NAN};
    for (size_t heads = 0; heads < count / 2; heads++) {
        double k = (double)heads;
        chance += exp(lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1) - n * M_LN2);
        if (chance > 0.025)
            break;
        r.low = sorted[heads];
        r.high = sorted[count - 1 - heads];
    }
    free(sorted);
    return r;
}

bool run_times_add(run_times *times, size_t run, double seconds) {
    size_t at = times->count;
    while (at > 0 && times->items[at - 1].run > run)
        at--;
    if (at > 0 && times->items[at - 1].run == run)
        return false;
    times->items = grow(times->items, times->count, sizeof *times->items);
    memmove(times->items + at + 1, times->items + at, (times->count++ - at) * sizeof *times->items);
    times->items[at] = (struct run_time){run, seconds};
    return true;
}

summary summarise_runs(const run_times *times) {
    double *seconds = allocate(times->count, sizeof *seconds);
    for (size_t i = 0; i < times->count; i++)
        seconds[i] = times->items[i].seconds;
    summary s = times->count ? summarise(seconds, times->count) : (summary){0};
    free(seconds);
    return s;
}

ratio paired_ratio(const run_times *over, const run_times *under) {
    double *ratios = allocate(over->count, sizeof *ratios);
    size_t pairs = 0;
    for (size_t i = 0, j = 0; i < over->count && j < under->count;) {
        const struct run_time *a = &over->items[i], *b = &under->items[j];
        if (a->run == b->run)
            ratios[pairs++] = a->seconds / b->seconds;
        i += a->run <= b->run;
        j += b->run <= a->run;
    }
    ratio r = pairs ? median_with_interval(ratios, pairs) : NO_RATIO;
    free(ratios);
    return r;
}
