/* Finds how long a reference takes, and data to time it on. */
#include "reference/probe/experiments.h"

#include "base/alloc.h"
#include "platform/clock.h"
#include "reference/probe/trace.h"
#include "reference/size.h"
#include <math.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <unistd.h>

enum { SMALLEST_TIMED = 1 << 8, LARGEST_COUNTED = 1 << 12, LARGEST_TIMED = 1 << 18, TIMED_WIDTH = 31 };
/* A call that takes so many seconds is long enough to time, and one a few times as long is too slow. */
static const double TELLING_CALL = 0.003;
/* With less of its inputs read, a reference has no GB/s. */
static const double ENOUGH_READ = 0.9;

/* The first is exact data. A search or a comparison reads on through constant data, and a test of order
 * through ordered data; a sort may be at its slowest on either. */
static const recipe candidates[] = {{UNIFORM, SMALL_WHOLE, 0, SMALL_WIDTH, .fills_ranges = true},
                                    {CONSTANT, SMALL_WHOLE, 0, SMALL_WIDTH, true, .level = AT_ONE},
                                    {ASCENDING, REALS, 0, TIMED_WIDTH, .fills_ranges = true},
                                    {UNIFORM, REALS, 0, 16, .fills_ranges = true},
                                    {CONSTANT, SMALL_WHOLE, 0, SMALL_WIDTH, true, .level = TOP},
                                    {CONSTANT, SMALL_WHOLE, 0, SMALL_WIDTH, true, .level = BOTTOM},
                                    {CONSTANT, FEW_VALUES, 0, SMALL_WIDTH, true, .level = AT_ZERO},
                                    {DESCENDING, REALS, 0, TIMED_WIDTH, .fills_ranges = true}};
enum { SLOW_CANDIDATES = 4 };

static bool choose_size(trial *t, size_t candidate, size_t size) {
    bool is_taken = trial_choose(t, first_type(&t->reference->workload), DATA_EXACT, size, (isalab_shape){0});
    t->recipe = candidates[candidate];
    t->recipe.choices = t->recipe.seed = 1;
    return is_taken;
}

static double count_blocks(trial *t) {
    size_t before = blocks_entered();
    trial_run(t, ISALAB_TRACED);
    return (double)(blocks_entered() - before);
}

/* From counts of the blocks of code that it runs, which caches do not bend as they do times. It is rounded to
 * a half. */
static double find_exponent(trial *t, size_t candidate) {
    double exponent = 1, blocks = 0, size = 0;
    for (size_t wanted = SMALLEST_TIMED; wanted <= LARGEST_COUNTED && t->reference->workload.rank;
         wanted *= 4) {
        if (!choose_size(t, candidate, wanted))
            break;
        problem_choose_shape(&t->problem, t->problem.shape);
        double more = count_blocks(t), larger = (double)t->problem.n;
        if (blocks > 0 && larger > size)
            exponent = fmax(1, round(2 * log(more / blocks) / log(larger / size)) / 2);
        if (blocks > 0 && t->seconds > TELLING_CALL)
            break;
        blocks = more;
        size = larger;
    }
    return exponent;
}

/* Each size is four times the last. Only a crash on exact data counts, since the sweep has not yet met any.
 */
static call_end measure_growth(trial *t, size_t candidate, growth *g) {
    call_end end = {0};
    *g = (growth){.exponent = find_exponent(t, candidate)};
    for (size_t size = SMALLEST_TIMED; size <= LARGEST_TIMED && choose_size(t, candidate, size); size *= 4) {
        if ((end = trial_run(t, ISALAB_ORACLE)).signal)
            break;
        *g = (growth){(double)t->problem.n, flops_of(&t->problem), t->seconds, g->exponent};
        if (t->seconds * pow(4, g->exponent - 1) > TELLING_CALL || !t->reference->workload.rank ||
            (candidate && g->exponent == 1 && size >= LARGEST_TIMED / 16))
            break;
    }
    return end;
}

/* Whether the timed build touches the page at this place in an array. */
static bool touches(trial *t, size_t array, size_t offset, size_t page) {
    char *start = (char *)t->problem.arrays[array] + offset;
    start -= (uintptr_t)start % page;
    mprotect(start, page, PROT_NONE);
    const call_end end = trial_call(t, &t->problem, ISALAB_O2);
    mprotect(start, page, PROT_READ | PROT_WRITE);
    return end.signal;
}

/* Of the bytes of its long inputs, from a few pages of each. Data on which it has no answer counts as unread.
 */
static double share_read(trial *t) {
    enum { SAMPLES = 4, FEWEST_PAGES = 16 };
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    const problem *p = &t->problem;
    double all = 0, read = 0;
    const call_end end = trial_run(t, ISALAB_ORACLE);
    if (end.signal || end.flags & UNDEFINED)
        return 0;
    for (size_t i = 0; i < kernel_array_count(p->workload); i++) {
        size_t bytes = bytes_of(p, i);
        for (size_t k = 0; k < SAMPLES && !p->workload->arrays[i].is_output && bytes >= FEWEST_PAGES * page;
             k++) {
            all += (double)bytes;
            read += touches(t, i, bytes / 32 * (1 + 10 * k), page) ? (double)bytes : 0;
            if (is_reset(p))
                reset_outputs(p);
        }
    }
    return all > 0 ? read / all : 1;
}

/* Returns the first candidate on which it reads all, or else that on which it reads most. */
static size_t find_timed_data(trial *t) {
    traits *found = &t->reference->traits;
    size_t size = LONG, best = 0;
    double most = -1;
    while (choose_size(t, 0, size) && size > SMALLEST_TIMED &&
           estimated_seconds(&t->problem, &found->at_worst) > 4 * TELLING_CALL)
        size /= 4;
    for (size_t i = 0; i < COUNT_OF(candidates) && most < ENOUGH_READ; i++) {
        double share = choose_size(t, i, size) ? share_read(t) : 1;
        best = share > most ? i : best;
        most = fmax(most, share);
    }
    found->reads_a_part = most < ENOUGH_READ;
    found->has_timed_recipe = best && !found->reads_a_part;
    found->timed = candidates[best];
    found->timed.choices = 1;
    return found->has_timed_recipe ? best : 0;
}

bool find_growth(trial *t, error *e) {
    traits *found = &t->reference->traits;
    const call_end end = measure_growth(t, 0, &found->on_timed_data);
    if (end.signal && !is_refusal(end.signal))
        return refuse_for_crash(t, &end, e);
    found->at_worst = found->on_timed_data;
    for (size_t i = 1; i < SLOW_CANDIDATES && !t->reference->described->is_product; i++) {
        growth other;
        measure_growth(t, i, &other);
        choose_size(t, 0, LONG);
        if (estimated_seconds(&t->problem, &other) > 2 * estimated_seconds(&t->problem, &found->at_worst))
            found->at_worst = other;
    }
    size_t timed = t->reference->described->is_product ? 0 : find_timed_data(t);
    if (timed)
        measure_growth(t, timed, &found->on_timed_data);
    choose_size(t, timed, MAX((size_t)found->on_timed_data.size / 4, 1));
    trial_fill(t);
    double start = clock_of_thread();
    trial_reshape(t);
    found->reshape_seconds = has_stage(t->reference, ISALAB_BEFORE)
                                 ? (clock_of_thread() - start) / (double)MAX(t->problem.n, 1)
                                 : 0;
    trial_call(t, &t->problem, ISALAB_O0);
    found->debug_slowdown =
        fmax(1, t->seconds / fmax(estimated_seconds(&t->problem, &found->on_timed_data), 1e-7));
    return true;
}
