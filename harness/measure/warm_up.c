/* Counts the warm-ups of a run, and spreads runs over the cycles of a kernel's calls. */
#include "measure/warm_up.h"

#include <math.h>

/* On Sapphire Rapids, a copy of 4 MiB reached its steady speed in the seventh call, after 6 ms. */
static const double WARM_UP_SECONDS = 0.005, MOST_WARM_UPS = 8;
static const double LONG_CALL_SECONDS = 0.5;

size_t warm_ups_for(double seconds_a_call) {
    return (size_t)fmax(1, fmin(MOST_WARM_UPS, WARM_UP_SECONDS / seconds_a_call));
}

bool is_long_call(double seconds) {
    return seconds > LONG_CALL_SECONDS;
}

/* A place in a long cycle is due fewer runs, so each of its runs weighs more. */
static size_t crowding(const call_coverage *coverage, size_t call) {
    size_t sum = 0;
    for (size_t period = 2; period <= LONGEST_PERIOD; period++)
        sum += period * coverage->runs_at[period][call % period];
    return sum;
}

bool needs_one_more_warm_up(call_coverage *coverage, size_t call) {
    bool later = crowding(coverage, call + 1) < crowding(coverage, call);
    for (size_t period = 2; period <= LONGEST_PERIOD; period++)
        coverage->runs_at[period][(call + later) % period]++;
    return later;
}
