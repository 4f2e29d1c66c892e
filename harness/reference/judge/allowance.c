/* The runs that show how much rounding can matter: in other rounding modes, with the arithmetic reordered and
 * fused, on inputs that are nudged by a unit in the last place, and all of those on twins of the data. */
#include "reference/judge/allowance.h"

#include "base/alloc.h"
#include "base/hash.h"
#include "base/system.h"
#include "reference/inputs/fill.h"
#include "reference/size.h"
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

enum { ROUNDING_MODES, REORDERING, TRUNCATION, NUDGING, KINDS_OF_RUN };
enum { GAPS_ALLOWED = 2, UNITS_IN_THE_LAST_PLACE = 4 };
/* Last come a few shakes: runs with the inputs moved by up to so many units in the last place. They find the
 * elements that lie so near a threshold that they jump, by over so many allowances. A share of what the
 * others move by counts as a gap, since where one error dominates, all of the earlier runs can be close by
 * chance. */
enum { SHAKES = 6, SHAKEN_UNITS = 8, ALLOWANCES_IN_A_JUMP = 100 };
static const double SHARE_OF_A_SHAKE = 0.25;
/* The gap of a few elements can be small by chance, so a quick problem has many twins. */
enum { FEWEST_TWINS = 2, MOST_TWINS = 30, ELEMENTS_OF_ALL_TWINS = 1 << 14, SMALL_FOOTPRINT = 16 << 20 };

double tolerance_of(const problem *p) {
    return fmax(p->tolerance, fact_of(p, THE_FUNCTION(reference_of(p)), ISALAB_TOLERANCE));
}

double last_places(element_type type) {
    return UNITS_IN_THE_LAST_PLACE * (type == F32 ? (double)FLT_EPSILON : type == F64 ? DBL_EPSILON : 0);
}

/* Where the reference underflows, a kernel may flush to zero. */
double allowance_of(const expectation *x, const output_column *c) {
    double by_tolerance = tolerance_of(&x->problem) * c->largest;
    if (!is_float(c->field.type))
        return c->gap + by_tolerance;
    double least_normal = c->field.type == F32 ? (double)FLT_MIN : DBL_MIN;
    return GAPS_ALLOWED * c->gap + by_tolerance +
           least_normal * (x->flags & FE_UNDERFLOW ? 1 : last_places(c->field.type));
}

text allowances_text(double distance, double allowance) {
    double count = distance / allowance;
    if (!isfinite(distance) || allowance == 0)
        return (text){""};
    return count > 1e6 ? text_of(": off by over a million allowances")
                       : text_of(": off by %s allowances", number_text(count).s);
}

/* Of the elements that were written. */
static double largest_in(const output_column *c, const char *answer) {
    double largest = 0, poison = poison_value(c->field.type), values[VALUES_A_BATCH];
    for (size_t first = 0; first < c->length; first += VALUES_A_BATCH) {
        size_t count = MIN(c->length - first, VALUES_A_BATCH);
        load_values(c->field.type, answer + c->start + first * c->field.stride, c->field.stride, count,
                    values);
        for (size_t i = 0; i < count; i++)
            if (fabs(values[i]) > largest && isfinite(values[i]) && values[i] != poison)
                largest = fabs(values[i]);
    }
    return largest;
}

/* A run of the reference, which others on the same inputs are compared with. */
typedef struct {
    expectation *expectation;
    const problem *problem;
    const recipe *recipe;
    const char *answer;
    char *other; /* room for those */
    bool is_rounded;
    uint32_t shake; /* from 1; or 0 */
} base_run;

/* The largest finite difference. If rounding alone can turn the problem's own answer into an infinity or a
 * NaN, it has none. */
static double distance_in(const base_run *base, const output_column *c) {
    expectation *x = base->expectation;
    const bool is_own = base->answer == x->answer;
    const bool finds_jumps = is_own && (base->shake || !is_float(c->field.type));
    const double jump = is_float(c->field.type) ? ALLOWANCES_IN_A_JUMP * allowance_of(x, c) : 0;
    const double relative = ALLOWANCES_IN_A_JUMP * last_places(c->field.type);
    double largest = 0, ours[VALUES_A_BATCH], theirs[VALUES_A_BATCH];
    for (size_t first = 0; first < c->length; first += VALUES_A_BATCH) {
        size_t count = MIN(c->length - first, VALUES_A_BATCH), at = c->start + first * c->field.stride;
        if (memcmp(base->answer + at, base->other + at,
                   (count - 1) * c->field.stride + type_size(c->field.type)) == 0)
            continue;
        load_values(c->field.type, base->answer + at, c->field.stride, count, ours);
        load_values(c->field.type, base->other + at, c->field.stride, count, theirs);
        for (size_t i = 0; i < count; i++) {
            double distance = fabs(ours[i] - theirs[i]);
            bool jumps = finds_jumps && distance > jump + relative * fabs(ours[i]);
            if (jumps && (!base->shake || has_real_values(base->recipe)))
                x->unsteady[c->marks + first + i] = true;
            if (distance > largest && isfinite(distance) && !(jumps && base->shake))
                largest = distance;
            else if (is_own && !base->shake && isfinite(ours[i]) && !isfinite(theirs[i]))
                x->has_answer = false;
        }
    }
    return largest;
}

/* Adds each column's distance from the base to `sums`. */
static void compare_with(const base_run *base, const problem *p, int build, int rounding, double sums[]) {
    const expectation *x = base->expectation;
    if (work_out(x, p, build, rounding, base->other).signal)
        return;
    for (size_t i = 0; i < x->column_count; i++)
        sums[i] += distance_in(base, &x->columns[i]);
}

static bool is_an_extra(const distribution *d, double value) {
    for (size_t i = 0; i < d->extra_count; i++)
        if (value == (double)d->extras[i])
            return true;
    return false;
}

/* Equal values move alike, so that ties stay ties. None leaves its range, which an index may depend on.
 * Constants and their neighbours stay, since they are there to lie exactly at a threshold. */
#define NUDGE(Float, Bits)                                                                                   \
    for (size_t i = 0, length = length_of(p, array); i < length; i++) {                                      \
        union {                                                                                              \
            Float value;                                                                                     \
            Bits bits;                                                                                       \
        } before, after;                                                                                     \
        memcpy(&before, first + i * f.stride, sizeof before);                                                \
        after.bits = before.bits + hash_index(seed, before.bits) % (2 * units + 1) - units;                  \
        if (isnormal(before.value) && (double)after.value >= low && (double)after.value <= high &&           \
            !is_an_extra(&drawn, (double)before.value))                                                      \
            memcpy(first + i * f.stride, &after, sizeof after);                                              \
    }

static void nudge_field(const base_run *base, const problem *p, size_t array, size_t number) {
    const uint32_t seed = hash_index(base->recipe->seed, base->shake), units = base->shake ? SHAKEN_UNITS : 1;
    const element_field f = field_at(p, array, number);
    const input in = input_of_array(p, array, number);
    const distribution drawn = values_for(p, &in, base->recipe),
                       range =
                           values_for(p, &in, &(recipe){UNIFORM, REALS, DBL_MAX_EXP, .fills_ranges = true});
    const double low = (double)range.low, high = (double)range.high;
    char *first = (char *)p->arrays[array] + f.offset;
    if (f.type == F32)
        NUDGE(float, uint32_t)
    if (f.type == F64)
        NUDGE(double, uint64_t)
}

static void compare_with_nudged(const base_run *base, double sums[]) {
    problem nudged = *base->problem;
    allocate_arrays(&nudged);
    for (size_t i = 0; i < array_count(nudged.workload); i++) {
        if (nudged.workload->arrays[i].is_output)
            continue;
        memcpy(nudged.arrays[i], base->problem->arrays[i], bytes_of(&nudged, i));
        for (size_t k = 0; k < field_count(&nudged, i); k++)
            nudge_field(base, &nudged, i, k);
    }
    compare_with(base, &nudged, ISALAB_ORACLE, FE_TONEAREST, sums);
    free_arrays(&nudged);
}

static bool has_room_for_copies(const expectation *x) {
    size_t bytes = 2 * (footprint(&x->problem) + x->answer_bytes);
    return bytes <= SMALL_FOOTPRINT || bytes <= memory_available() / 2;
}

/* Whole numbers and halves are there to lie exactly on a threshold. So only a shake moves them, and what then
 * jumps is judged all the same. */
static void make_run(const base_run *base, int kind) {
    expectation *x = base->expectation;
    double *sums = allocate(x->column_count, sizeof *sums);
    if (kind == ROUNDING_MODES && base->is_rounded) {
        compare_with(base, base->problem, ISALAB_ORACLE, FE_DOWNWARD, sums);
        compare_with(base, base->problem, ISALAB_ORACLE, FE_UPWARD, sums);
    } else if (kind == REORDERING && isa_can_fuse()) {
        compare_with(base, base->problem, ISALAB_REORDERED, FE_TONEAREST, sums);
    } else if (kind == TRUNCATION &&
               base->is_rounded) { /* where signs alternate, the errors of the other two modes cancel */
        compare_with(base, base->problem, ISALAB_ORACLE, FE_TOWARDZERO, sums);
    } else if (kind == NUDGING && (base->shake || has_real_values(base->recipe)) &&
               has_float_inputs(base->problem) && has_room_for_copies(x)) {
        compare_with_nudged(base, sums);
    }
    for (output_column *c = x->columns; c < x->columns + x->column_count; c++) {
        double gap = sums[c - x->columns] * (base->shake ? SHARE_OF_A_SHAKE : 1);
        c->gap = fmax(c->gap, gap);
        if (base->answer == x->answer && kind == ROUNDING_MODES && gap > 0)
            c->is_noise = gap >= largest_in(c, x->answer);
    }
    free(sums);
}

static void raise_largest(expectation *x, const char *answer) {
    for (output_column *c = x->columns; c < x->columns + x->column_count && tolerance_of(&x->problem) > 0;
         c++)
        c->largest = fmax(c->largest, largest_in(c, answer));
}

static void run_twin(expectation *x, const recipe *r, char *other) {
    problem twin = x->problem;
    char *answer = new_answer(x);
    allocate_arrays(&twin);
    for (size_t i = 0; i < array_count(twin.workload); i++)
        if (!twin.workload->arrays[i].is_output)
            draw_array(&twin, r, i, (span){0, length_of(&twin, i)});
    call_end end = try_stage(&twin, ISALAB_BEFORE, 0);
    end = end.signal ? end : work_out(x, &twin, ISALAB_ORACLE, FE_TONEAREST, answer);
    x->may_overflow |= end.flags & FE_OVERFLOW && r->pattern == recipe_of(&x->problem).pattern;
    if (is_an_answer(&twin, r, &end)) {
        raise_largest(x, answer);
        for (int kind = 0; kind < KINDS_OF_RUN; kind++)
            make_run(&(base_run){x, &twin, r, answer, other, .is_rounded = end.flags & FE_INEXACT}, kind);
    }
    free_arrays(&twin);
    free(answer);
}

/* A reference that has no float and raised no flag has nothing to round. Twins of exact data are as exact. */
static size_t run_count(const expectation *x) {
    const problem *p = &x->problem;
    const growth *g = &reference_of(p)->traits.at_worst;
    const double work = pow((double)p->n + 1, fmax(g->exponent, 1));
    if (!has_floats(p->workload, p->type) && !(x->flags & FE_INEXACT && !(x->flags & FE_OVERFLOW)))
        return 1;
    size_t twins = (size_t)fmax(FEWEST_TWINS, fmin(MOST_TWINS, ELEMENTS_OF_ALL_TWINS / work));
    bool is_all_exact =
        recipe_of(p).texture == SMALL_WHOLE && !(x->flags & FE_INEXACT) && !reference_of(p)->traits.rounds;
    return 1 + KINDS_OF_RUN + (has_room_for_copies(x) && !is_all_exact ? twins : 0) + SHAKES;
}

/* The first step makes no run, and only brings in the tolerance. */
bool widen(expectation *x) {
    if (!x->has_answer || x->widenings >= run_count(x))
        return false;
    size_t step = x->widenings++;
    if (step == 0) {
        memset(x->unsteady, 0, x->numbers);
        raise_largest(x, x->answer);
        return true;
    }
    const recipe own = recipe_of(&x->problem), twin = twin_recipe(&own, step - 1 - KINDS_OF_RUN);
    const size_t left = run_count(x) - step;
    base_run base = {x,
                     &x->problem,
                     &own,
                     x->answer,
                     new_answer(x),
                     x->flags & FE_INEXACT,
                     .shake = left <= SHAKES ? (uint32_t)left : 0};
    if (step > KINDS_OF_RUN && !base.shake)
        run_twin(x, &twin, base.other);
    else if (!base.shake || base.is_rounded)
        make_run(&base, base.shake ? NUDGING : (int)step - 1);
    free(base.other);
    return true;
}
