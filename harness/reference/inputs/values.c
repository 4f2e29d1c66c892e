/* Cuts a recipe's scale down to what an input may hold, and lays the recipe's kind of values over that. */
#include "reference/inputs/values.h"

#include "base/hash.h"
#include <float.h>
#include <math.h>

typedef struct {
    long double low, high;
} interval;

input input_of_array(const problem *p, size_t array, size_t field_number) {
    size_t number = reference_of(p)->parameter_of[array];
    const isalab_parameter *x = described_parameter(reference_of(p), number);
    return (input){number, field_at(p, array, field_number).type,
                   x->marks | (x->record.count ? x->record.fields[field_number].marks : 0),
                   (uint32_t)(number * ISALAB_MOST_FIELDS + field_number)};
}

input input_of_scalar(const problem *p, size_t number) {
    return (input){number, resolved(p->workload->parameters[number].type, p->type),
                   described_parameter(reference_of(p), number)->marks,
                   (uint32_t)(number * ISALAB_MOST_FIELDS)};
}

static bool has_stated_range(const problem *p, const input *in) {
    return is_stated(reference_of(p), in->parameter, ISALAB_LOW);
}

bool has_range(const problem *p, const input *in) {
    return has_stated_range(p, in) || type_size(in->type) == 1;
}

static bool takes_zero(const problem *p, const input *in) {
    return !reference_of(p)->traits.parameters[in->parameter].lacks_zeros && !(in->marks & ISALAB_IS_STRING);
}

/* A float stays at a quarter of the largest, so that a kernel may add or subtract two. */
static interval of_the_type(const input *in) {
    if (is_float(in->type)) {
        long double most = ldexpl(1, (in->type == F32 ? FLT_MAX_EXP : DBL_MAX_EXP) - 2);
        return (interval){-most, most};
    }
    long double count = in->marks & ISALAB_IS_BOOL ? 2 : ldexpl(1, 8 * (int)type_size(in->type));
    return is_unsigned(in->type) ? (interval){0, count - 1} : (interval){-count / 2, count / 2 - 1};
}

/* No float is beyond the highest scale at which the reference has answers. If it computes with them, none is
 * near the type's end either, where a right kernel's other order of work could overflow. */
static long double largest_float(const traits *t) {
    enum { MOST_IN_ARITHMETIC = 40 };
    int step = LARGE_STEP;
    while (step > UNIT_STEP && t->dropped_exponents >> step & 1)
        step--;
    return step < LARGE_STEP ? ldexpl(1, ladder_exponents[step])
           : t->only_selects ? HUGE_VALL
                             : ldexpl(1, MOST_IN_ARITHMETIC);
}

static interval allowed(const problem *p, const input *in) {
    const traits *t = &reference_of(p)->traits;
    interval all = of_the_type(in), own = all;
    if (has_stated_range(p, in))
        own = (interval){(long double)fact_of(p, in->parameter, ISALAB_LOW),
                         (long double)fact_of(p, in->parameter, ISALAB_HIGH)};
    else if (is_float(in->type))
        own = (interval){-largest_float(t), largest_float(t)};
    if (!has_stated_range(p, in) && t->parameters[in->parameter].lacks_negatives)
        own.low = 0;
    own.low = fminl(fmaxl(own.low, all.low), all.high);
    own.high = fmaxl(fminl(own.high, all.high), own.low);
    return is_float(in->type) ? own : (interval){ceill(own.low), fmaxl(floorl(own.high), ceill(own.low))};
}

bool takes_value(const problem *p, const input *in, long double value) {
    const interval within = allowed(p, in);
    if (!(value >= within.low && value <= within.high) || (value == 0 && !takes_zero(p, in)))
        return false;
    uint64_t bits = bits_of(in->type, value);
    return is_float(in->type) ? (long double)element_value(in->type, &bits) == value : floorl(value) == value;
}

/* The part of an interval that is nearest to zero, where the scale is measured from. */
static interval at_scale(interval all, long double below, long double above) {
    if (all.low >= 0)
        return (interval){all.low, fminl(all.high, all.low + above)};
    if (all.high <= 0)
        return (interval){fmaxl(all.low, all.high - below), all.high};
    return (interval){fmaxl(all.low, -below), fminl(all.high, above)};
}

static interval interval_for(const problem *p, const input *in, const recipe *r) {
    const interval all = allowed(p, in);
    const long double scale = ldexpl(1, is_float(in->type) ? r->exponent : r->width);
    if (r->texture == FEW_VALUES && !is_float(in->type))
        return at_scale(all, 3, 3);
    if (r->fills_ranges && has_range(p, in))
        return all;
    if (r->texture > FEW_VALUES)
        return at_scale(all, scale, is_float(in->type) ? scale : scale - 1);
    if (all.low == 0)
        return (interval){0, is_float(in->type) ? 1
                                                : 3}; /* where roots, logarithms and their like are defined */
    return r->texture == SMALL_WHOLE ? (interval){-3, 3} : (interval){-1.5L, 1.5L};
}

/* 0 for real values. */
static long double step_for(const problem *p, const input *in, const recipe *r, interval within) {
    const long double eighth = exp2l(floorl(log2l((within.high - within.low) / 8)));
    const long double finest = exp2l(ceill(log2l(fmaxl(-within.low, within.high))) - (FLT_MANT_DIG - 2));
    if (r->texture <= FEW_VALUES && !has_stated_range(p, in))
        return within.high == 3 ? 1 : 0.25L;
    if (r->texture <= FEW_VALUES || r->texture == WHOLE_NUMBERS || r->texture == HALVES)
        return eighth < finest            ? 0
               : r->texture <= FEW_VALUES ? eighth
                                          : fmaxl(finest, fminl(eighth, r->texture == HALVES ? 0.5L : 1));
    return 0;
}

static void add_extra(distribution *d, const problem *p, const input *in, long double value) {
    if (d->extra_count < MOST_EXTRAS && takes_value(p, in, value))
        d->extras[d->extra_count++] = value;
}

static long double next_to(element_type type, long double value, int direction) {
    if (type == F32)
        return (long double)nextafterf((float)value, (float)direction * INFINITY);
    return type == F64 ? (long double)nextafter((double)value, direction * (double)INFINITY)
                       : (direction < 0 ? ceill(value) : floorl(value)) + direction;
}

/* The focus comes first, and most often. One that the type cannot hold, such as 0.1 for a float, has only its
 * neighbours, since kernels may differ on which side of it the nearest float lies. The neighbours of 0 are
 * left out, since they are subnormal. */
static void add_constants(distribution *d, const problem *p, const input *in, const recipe *r) {
    const traits *t = &reference_of(p)->traits;
    long double focus = r->focus;
    uint32_t state = r->choices;
    if (focus < 0 && is_unsigned(in->type))
        focus += ldexpl(1, 8 * (int)type_size(in->type));
    for (int repeat = 0; repeat < 2; repeat++) {
        add_extra(d, p, in, focus);
        add_extra(d, p, in, focus);
        for (int direction = -1; direction <= 1 && (focus != 0 || !is_float(in->type)); direction += 2)
            add_extra(d, p, in, next_to(in->type, focus, direction));
        add_extra(d, p, in, focus + (repeat ? 0.5L : -0.5L));
        add_extra(d, p, in, 0 - focus);
    }
    for (size_t tries = 0; tries < MOST_EXTRAS / 2 && t->constant_count; tries++) {
        long double other = t->constants[draw_below(&state, t->constant_count)];
        if (fabsl(other) <= 16 * (fabsl(r->focus) + 1))
            add_extra(d, p, in, other);
    }
}

/* Not all of them at once, or every long sum would be a NaN. */
static void add_specials(distribution *d, const recipe *r) {
    static const long double specials[] = {(long double)NAN, HUGE_VALL, -HUGE_VALL, -0.0L};
    uint32_t chosen = 1 + hash_index(r->seed, 0) % 15;
    for (size_t i = 0; i < 4; i++)
        if (chosen >> i & 1)
            d->extras[d->extra_count++] = specials[i];
}

static distribution spread_over(element_type type, interval within, long double step, bool skips_zero) {
    distribution d = {GRID, within.low, within.high, step, skips_zero, .type = type};
    if (within.low == within.high) {
        d.kind = ONE_VALUE;
    } else if (!is_float(type)) {
        d.kind = within.high - within.low > UINT32_MAX ? WIDE_GRID : GRID;
    } else if (step > 0) {
        d.low = ceill(within.low / step) * step;
        d.high = floorl(within.high / step) * step;
    } else {
        d.kind = REAL;
        d.low = skips_zero && d.low == 0 ? ldexpl(d.high, -FLT_MANT_DIG) : d.low;
        d.high = skips_zero && d.high == 0 ? ldexpl(d.low, -FLT_MANT_DIG) : d.high;
    }
    return d;
}

distribution values_for(const problem *p, const input *in, const recipe *r) {
    interval within = interval_for(p, in, r);
    bool is_signed =
        (r->pattern == NEGATIVE && within.low < 0) || (r->pattern == POSITIVE && within.high > 0);
    bool skips_zero = !takes_zero(p, in) || is_signed ||
                      (r->texture == SMALL_WHOLE && (is_float(in->type) || !has_range(p, in)));
    if (is_signed)
        within = r->pattern == NEGATIVE ? (interval){within.low, fminl(within.high, 0)}
                                        : (interval){fmaxl(within.low, 0), within.high};
    long double step = !is_float(in->type) ? 1 : within.low < within.high ? step_for(p, in, r, within) : 0;
    distribution d = spread_over(in->type, within, step, skips_zero);
    d.seed = hash_index(r->seed, in->salt);
    if (in->marks & ISALAB_HOLDS_BITS && r->pattern == UNIFORM && r->texture != FEW_VALUES) {
        d.kind = BITS;
    } else if (r->texture == WIDE_REALS && is_float(in->type)) {
        d = (distribution){SPREAD, -r->exponent, r->exponent, .type = d.type, .seed = d.seed};
    } else if (r->texture == CONSTANTS && !is_signed) {
        add_constants(&d, p, in, r);
    } else if (r->texture == SPECIALS && in->marks & ISALAB_IS_SPECIAL && is_float(in->type)) {
        add_specials(&d, r);
    } else if (r->texture == REALS && !is_signed && (!is_float(in->type) || has_stated_range(p, in))) {
        add_extra(&d, p, in, d.low);
        add_extra(&d, p, in, d.high);
    }
    return d;
}
