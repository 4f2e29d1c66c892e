/* Finds the lengths that a reference does not state, by where it faults, and the least of each dimension. */
#include "reference/probe/experiments.h"

#include "reference/size.h"

/* A reference may leave its arrays at extents up to LARGEST_TINY, as a maximum does at 0. */
enum { LARGEST_TINY = 32, EDGES_UP_TO = 40, LONGEST_FIXED = 1 << 24 };
/* On some data a reference stops early, so a length is the most that it needs on any of these. */
enum { KINDS_OF_DATA = DATA_DRAWN + TABLED_DRAWS + 12 };

static parameter_traits *traits_of(trial *t, size_t array) {
    return &t->reference->traits.parameters[t->reference->parameter_of[array]];
}

static bool is_inferred(const trial *t, size_t array) {
    const array_info *x = &t->reference->workload.arrays[array];
    return !x->is_result && !x->is_string &&
           !is_stated(t->reference, t->reference->parameter_of[array], ISALAB_LENGTH);
}

static void find_bases(trial *t) {
    reference *r = t->reference;
    trial_choose(t, first_type(&r->workload), DATA_EXACT, 0, (isalab_shape){.rank = r->workload.rank});
    for (size_t i = 0; i < array_count(&r->workload); i++)
        traits_of(t, i)->base = t->has_no_lengths ? 0 : length_of_parameter(&t->problem, r->parameter_of[i]);
}

bool find_fixed_lengths(trial *t, error *e) {
    find_bases(t);
    if (!choose_data(t, DATA_EXACT))
        return BAD_INPUT(e, "has a length that is negative, or too long to try, at %s",
                         problem_size_text(&t->problem).s);
    for (size_t data = 0; !t->reference->workload.rank && trial_goes_on(t, data, KINDS_OF_DATA); data++)
        for (call_end end; choose_data(t, data) && (end = trial_run(t, ISALAB_O0)).signal;) {
            size_t array = array_at_fault(t, &end);
            if (array == MAX_ARRAYS || !is_inferred(t, array))
                break;
            if (traits_of(t, array)->constant >= LONGEST_FIXED)
                return refuse_for_crash(t, &end, e);
            traits_of(t, array)->constant *= 4;
        }
    return true;
}

static bool faults_with(trial *t, size_t array, size_t length) {
    const parameter_traits before = *traits_of(t, array);
    *traits_of(t, array) = (parameter_traits){before.is_output, .lacks_negatives = before.lacks_negatives,
                                              .lacks_zeros = before.lacks_zeros, .constant = length};
    const call_end end = trial_run(t, ISALAB_O0);
    *traits_of(t, array) = before;
    return array_at_fault(t, &end) == array;
}

/* The least length at which no call on this shape faults. 0 says nothing, since another mode may need more.
 */
static size_t elements_needed(trial *t, size_t array, size_t shape_number) {
    const element_type type = first_type(&t->reference->workload);
    size_t needed = 0;
    for (size_t data = 0; trial_goes_on(t, data, KINDS_OF_DATA); data++) {
        if (!choose_plainly(t, type, data, shape_number))
            continue;
        size_t enough = length_of(&t->problem, array);
        if (needed >= enough || !faults_with(t, array, needed))
            continue;
        while (enough - needed > 1) {
            size_t middle = (needed + enough) / 2;
            *(faults_with(t, array, middle) ? &needed : &enough) = middle;
        }
        needed = enough;
    }
    return needed;
}

/* `candidates` has a bit for each set of dimensions whose product, times one constant if the set is empty,
 * was always needed. */
static void find_length(trial *t, size_t array) {
    size_t rank = t->reference->workload.rank, sets = (size_t)1 << rank, constant = 0;
    uint64_t candidates = ((uint64_t)1 << sets) - 1;
    for (size_t k = 0; k < plain_shape_count(t) && candidates; k++) {
        size_t needed = elements_needed(t, array, k);
        constant = k ? constant : needed;
        for (size_t set = 0; set < sets; set++) {
            size_t product = set ? 1 : constant;
            for (size_t d = 0; d < rank; d++)
                product *= set >> d & 1 ? t->problem.shape.extent[d] : 1;
            candidates &= ~((uint64_t)(product != needed || !needed) << set);
        }
    }
    if (!candidates)
        return;
    parameter_traits *found = traits_of(t, array);
    found->dimensions = (unsigned)__builtin_ctzll(candidates);
    found->constant = found->dimensions ? 1 : constant;
    found->extra = 0;
}

/* A mean has no value at 0, and a variance none at 1. */
static bool find_least(trial *t, size_t d, error *e) {
    size_t least = 0;
    choose_data(t, DATA_EXACT);
    isalab_shape shape = t->problem.shape;
    for (shape.extent[d] = 0; shape.extent[d] <= EDGES_UP_TO; shape.extent[d]++) {
        bool is_taken = trial_choose(t, t->problem.type, DATA_EXACT, 0, shape);
        call_end end = is_taken ? trial_run_all(t) : (call_end){0};
        if (end.signal && shape.extent[d] > LARGEST_TINY)
            return refuse_for_crash(t, &end, e);
        if ((end.signal && (!is_refusal(end.signal) || shape.extent[d] == least)) || t->has_no_lengths ||
            (end.flags & UNDEFINED && shape.extent[d] <= 1))
            least = shape.extent[d] + 1;
    }
    t->reference->traits.least[d] = least;
    return true;
}

bool find_lengths(trial *t, error *e) {
    const workload *w = &t->reference->workload;
    for (size_t i = 0; i < array_count(w); i++)
        if (is_inferred(t, i))
            find_length(t, i);
    find_bases(t);
    for (size_t d = 0; d < w->rank; d++)
        if (!find_least(t, d, e))
            return false;
    reference_apply_traits(t->reference);
    return true;
}
