/* Sorts a sweep's calls by how much they are needed, and foresees what each will cost. */
#include "check/short_sweep.h"

#include "base/hash.h"
#include <math.h>
#include <sys/param.h>

/* At about 40 ns a step, all three together take at most two seconds. */
static const double STEPS[NEED_COUNT] = {[A_LANDMARK] = 24e6, [AN_EDGE] = 18e6, [A_SAMPLE] = 8e6};
enum {
    MOST_SAMPLES = 400,
    SAMPLES_OF_A_LANDMARK = 12,
    EVERY_LENGTH_UP_TO = 34,
    WARP = 32,
    LARGEST_BYTES = 8 << 20
};

static bool is_same_problem(const scenario *a, const scenario *b) {
    return a->n == b->n && a->case_name == b->case_name && a->block == b->block && a->side == b->side &&
           memcmp(a->shape.extent, b->shape.extent, sizeof a->shape.extent) == 0;
}

/* Every block and tile that a course uses is a multiple of 16, or less than a warp. */
static bool is_at_an_edge(const scenario *s) {
    return s->shape.rank || s->n <= EVERY_LENGTH_UP_TO || s->n > EVERY_UP_TO || (s->n + 1) % (WARP / 2) <= 2;
}

static bool has_tails(const scenario *s) {
    bool all = s->shape.rank || s->n % WARP;
    for (size_t d = 0; d < s->shape.rank; d++)
        all = all && s->shape.extent[d] % (WARP / 2) &&
              s->shape.extent[d] * WARP * WARP >= s->n / s->shape.extent[d];
    return all;
}

/* The landmarks are the empty problem, the plain one, and for each power of two the first past it that has
 * tails. Each gets a few more calls, on other data and misaligned. */
size_t shorten_sweep(const variant *v, const call_options *options, scenario all[], size_t count) {
    const scenario plain = plain_scenario(v);
    scenario first = {.n = SIZE_MAX};
    size_t kept = 0, calls = 0, next_landmark = 0;
    bool is_too_large = false;
    for (size_t i = 0; i < count; i++) {
        scenario s = all[i];
        const bool is_plain =
            s.n == plain.n &&
            (!plain.shape.rank || !memcmp(&s.shape.extent, &plain.shape.extent, sizeof s.shape.extent));
        if (!is_same_problem(&s, &first)) {
            const problem p = problem_of(v, &s, options);
            const bool is_next = s.n >= next_landmark && (!s.n || has_tails(&s));
            is_too_large = footprint(&p) > LARGEST_BYTES && kept;
            s.need = is_plain || is_next ? A_LANDMARK : is_at_an_edge(&s) ? AN_EDGE : A_SAMPLE;
            next_landmark = is_next ? (s.n ? (size_t)2 << (int)log2((double)s.n) : 1) : next_landmark;
            first = s;
            calls = 0;
        } else {
            const bool is_of_landmark = first.need == A_LANDMARK && s.n <= THOROUGH_UP_TO / 8 &&
                                        (s.data < DATA_DRAWN || calls++ < SAMPLES_OF_A_LANDMARK);
            s.need = is_of_landmark ? AN_EDGE : A_SAMPLE;
        }
        const bool is_drawn =
            hash_index(options->seed, i) % count < MOST_SAMPLES || (is_plain && calls < MOST_SAMPLES / 4);
        s.most_seconds = 0;
        if (!is_too_large && !is_at_edge(&s) && (s.need != A_SAMPLE || is_drawn))
            all[kept++] = s;
    }
    return kept;
}

static double work_in(const problem *p) {
    return fmax(cost_of(p).debug_seconds, 1e-12 * (double)footprint(p));
}

static double expected_steps(const step_budget *b, const problem *p) {
    return b->work > 0 ? b->fewest + (b->steps - b->fewest) * work_in(p) / b->work : 0;
}

/* A call may take a few times its share, since later ones are larger and may be left out. The first calls are
 * always made, and so is the plain one, which decides the aspect `answer`, and a flat one of its size with a
 * tail. */
double steps_allowed(const step_budget *b, const scenario *at, size_t left, const problem *p) {
    enum { ALWAYS = 3, SHARES = 4 };
    const double remaining = STEPS[at->need] / (b->is_small ? 10 : 1) - b->spent[at->need];
    double alike = 0;
    for (size_t i = 0; i < left; i++)
        alike += at[i].need == at->need;
    const bool is_whole = at->need == A_LANDMARK &&
                          (!has_tails(at) || (!at->shape.rank && at->n / WHOLE == 1 && p->n / WHOLE < WARP));
    if (b->calls < ALWAYS || is_whole)
        return (double)INFINITY;
    const double share = at->need == A_LANDMARK ? 1 : fmin(SHARES / alike, 1);
    return remaining > 0 && expected_steps(b, p) <= remaining * share
               ? remaining * fmin(SHARES * share, 1) + expected_steps(b, p)
               : 0;
}

void spend(step_budget *b, const scenario *at, const problem *p, double steps) {
    b->spent[at->need] += steps;
    b->calls++;
    if (at->n)
        b->fewest = b->fewest > 0 ? fmin(b->fewest, steps) : steps;
    if (at->n && work_in(p) >= b->work) {
        b->steps = steps;
        b->work = work_in(p);
    }
}
