#include "measure/stalls.h"

#include "base/alloc.h"
#include "base/stats.h"
#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

/* A run is slow at this many times its cell's usual time. Less would catch the drift of a shared machine. */
static const double SLOW = 1.25;
/* Slow runs recur if they come this many separate times, each for at most so many rounds in a row. */
enum { RECURRENCES = 3, LONGEST_BLIP = 3 };
/* On a virtual Zen 3, a scalar loop takes up to this many times as long in one call of three, at random,
 * while the same instructions at another address do not. So milder blips are the machine's, unless they are
 * periodic. */
static const double BLIP = 2;
/* Enough to see a kernel that is slow in every twentieth call recur. */
enum { ROUNDS_TO_BE_SURE = 60 };

typedef struct {
    const sample *runs;
    size_t rounds;
    double usual;
} record;

size_t most_rounds(size_t runs) {
    return runs < FEWEST_JUDGED ? runs : MAX(2 * runs, ROUNDS_TO_BE_SURE);
}

/* The lower quartile, which stays put even if most runs are slow. */
static record record_of(const sample runs[], size_t rounds) {
    double *seconds = allocate(rounds, sizeof *seconds);
    for (size_t i = 0; i < rounds; i++)
        seconds[i] = runs[i].seconds;
    record r = {runs, rounds, summarise(seconds, rounds).lower_quartile};
    free(seconds);
    return r;
}

static bool is_slow(const record *r, size_t round) {
    return r->runs[round].seconds > SLOW * r->usual;
}

/* The time that all runs at one place in a cycle of calls reach; 0 unless enough are there, and all slow. */
static double level_at(const record *r, size_t period, size_t place, size_t *count) {
    double level = HUGE_VAL;
    *count = 0;
    for (const sample *x = r->runs; x < r->runs + r->rounds; x++)
        if (x->calls_before % period == place && !x->preempted) {
            level = fmin(level, x->seconds);
            ++*count;
        }
    return *count >= RECURRENCES && level > SLOW * r->usual ? level : 0;
}

/* The time of the slow calls, if one cycle of calls explains three quarters of what slow runs add; or 0. */
static double periodic_level(const record *r) {
    double added = 0;
    for (size_t i = 0; i < r->rounds; i++)
        added += is_slow(r, i) && !r->runs[i].preempted ? r->runs[i].seconds - r->usual : 0;
    for (size_t period = 2; period <= LONGEST_PERIOD && added > 0; period++) {
        double explained = 0, highest = 0;
        for (size_t place = 0, count; place < period; place++) {
            double level = level_at(r, period, place, &count);
            explained += level > 0 ? (double)count * (level - r->usual) : 0;
            highest = fmax(highest, level);
        }
        if (explained >= 0.75 * added)
            return highest;
    }
    return 0;
}

/* The slowest run of each blip: a few slow runs in a row that nothing else accounts for. Returns how many. */
static size_t find_blips(const record *r, const bool all_slowed[], double peaks[]) {
    size_t count = 0;
    for (size_t first = 0, end; first < r->rounds; first = end + 1) {
        double peak = 0;
        for (end = first; end < r->rounds && is_slow(r, end); end++)
            if (!all_slowed[end] && !r->runs[end].preempted)
                peak = fmax(peak, r->runs[end].seconds);
        if (peak > BLIP * r->usual && end - first <= LONGEST_BLIP)
            peaks[count++] = peak;
    }
    return count;
}

/* What recurs may be the kernel's own doing, and so is no stall. In a few rounds, nothing can be seen to
 * recur, and fewer times are enough. */
static double recurring_level(const record *r, double peaks[], size_t count) {
    size_t needed = MIN(RECURRENCES, (r->rounds + 9) / 10);
    sort_rising(peaks, count);
    return count >= needed ? peaks[count - needed] : r->usual;
}

/* Returns the largest share by which one of the blips that count as stalls would raise a mean. */
static double judge_cell(cell_history *c, const record *r, const bool all_slowed[], size_t wanted) {
    double *peaks = allocate(r->rounds, sizeof *peaks), periodic = periodic_level(r);
    size_t blips = find_blips(r, all_slowed, peaks);
    double limit = SLOW * fmax(periodic, recurring_level(r, peaks, blips));
    double highest = blips ? peaks[blips - 1] : 0;
    free(peaks);
    c->periodic = periodic > 0;
    c->limit = limit;
    for (sample *x = c->runs; x < c->runs + r->rounds; x++)
        x->stall = x->preempted || x->seconds > limit ? fmax(x->seconds / r->usual, SLOW) - 1 : 0;
    bool is_unsettled = highest > limit || (!c->periodic && r->rounds < ROUNDS_TO_BE_SURE / 2);
    return is_unsettled ? (highest / r->usual - 1) / (double)wanted : 0;
}

static double stalls_in(const cell_history cells[], size_t cell_count, size_t round) {
    double sum = 0;
    for (size_t i = 0; i < cell_count; i++)
        sum += cells[i].runs[round].stall;
    return sum;
}

static bool would_keep_stalls(const cell_history cells[], size_t cell_count, size_t rounds, size_t wanted) {
    size_t *order = allocate(rounds, sizeof *order);
    bool any = false;
    choose_rounds(cells, cell_count, rounds, wanted, order);
    for (const cell_history *c = cells; c < cells + cell_count; c++) {
        double added = 0;
        for (size_t i = 0; i < wanted; i++)
            added += c->runs[order[i]].stall / (double)wanted;
        any = any || added > STALLS_THAT_MATTER;
    }
    free(order);
    return any;
}

bool find_stalls(cell_history cells[], size_t cell_count, size_t rounds, size_t wanted) {
    const double worth_a_closer_look = 0.05;
    if (wanted < FEWEST_JUDGED)
        return false;
    record *records = allocate(cell_count, sizeof *records);
    bool *all_slowed = allocate(rounds, sizeof *all_slowed);
    for (size_t i = 0; i < cell_count; i++)
        records[i] = record_of(cells[i].runs, rounds);
    for (size_t round = 0; round < rounds; round++) {
        size_t slow = 0;
        for (size_t i = 0; i < cell_count; i++)
            slow += is_slow(&records[i], round);
        all_slowed[round] = slow > 1 && 2 * slow > cell_count;
    }
    double at_stake = 0;
    for (size_t i = 0; i < cell_count; i++)
        at_stake = fmax(at_stake, judge_cell(&cells[i], &records[i], all_slowed, wanted));
    free(all_slowed);
    free(records);
    return would_keep_stalls(cells, cell_count, rounds, wanted) ||
           (at_stake > worth_a_closer_look && rounds < ROUNDS_TO_BE_SURE);
}

void choose_rounds(const cell_history cells[], size_t cell_count, size_t rounds, size_t wanted,
                   size_t order[]) {
    double *sorted = allocate(rounds, sizeof *sorted);
    for (size_t round = 0; round < rounds; round++)
        sorted[round] = stalls_in(cells, cell_count, round);
    sort_rising(sorted, rounds);
    size_t ties = 0, kept = 0, set_aside = wanted;
    double worst = sorted[wanted - 1];
    for (size_t i = 0; i < wanted; i++)
        ties += sorted[i] == worst;
    for (size_t round = 0; round < rounds; round++) {
        double stalls = stalls_in(cells, cell_count, round);
        bool takes_a_tie = stalls == worst && ties > 0;
        ties -= takes_a_tie;
        order[stalls < worst || takes_a_tie ? kept++ : set_aside++] = round;
    }
    free(sorted);
}
