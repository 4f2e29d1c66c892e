/* From a size or a shape to a reference's dimensions, and from those to its arrays' lengths. */
#include "reference/size.h"

#include "reference/inputs/fill.h"
#include "workload/shape.h"
#include <math.h>

static const double LONGEST_ARRAY = 0x1p48;

double flops_of(const problem *p) {
    return fact_of(p, THE_FUNCTION(reference_of(p)), ISALAB_FLOPS);
}

double estimated_seconds(const problem *p, const growth *g) {
    if (g->seconds == 0)
        return 0;
    return g->seconds * (g->flops > 0 ? flops_of(p) / g->flops : pow((double)p->n / g->size, g->exponent));
}

double length_of_parameter(const problem *p, size_t number) {
    const parameter_traits *x = &reference_of(p)->traits.parameters[number];
    if (is_stated(reference_of(p), number, ISALAB_LENGTH))
        return fact_of(p, number, ISALAB_LENGTH);
    double length = (double)x->constant;
    for (size_t d = 0; d < p->workload->rank; d++)
        length *= x->dimensions >> d & 1 ? (double)p->shape.extent[d] : 1;
    return length + (double)x->extra;
}

/* Below the least, even an expression may divide by zero. */
static bool is_too_small(const problem *p) {
    for (size_t d = 0; d < p->workload->rank; d++)
        if (p->shape.extent[d] < reference_of(p)->traits.least[d])
            return true;
    return false;
}

size_t reference_length(const problem *p, size_t array) {
    double length = is_too_small(p) ? 0 : length_of_parameter(p, reference_of(p)->parameter_of[array]);
    return (size_t)fmin(fmax(0, length), LONGEST_ARRAY);
}

/* A constant part of a length is left out, so that x[n + 6] has the size n. */
static size_t size_of(const problem *p) {
    const reference *r = reference_of(p);
    double size = 0;
    for (size_t d = 0; d < p->workload->rank; d++)
        size = fmax(size, (double)p->shape.extent[d]);
    for (size_t i = 0; i < kernel_array_count(p->workload); i++) {
        double constant = p->workload->rank ? fmax(0, r->traits.parameters[r->parameter_of[i]].base) : 0;
        size = fmax(size, (double)reference_length(p, i) - constant);
    }
    return (size_t)size;
}

static size_t set_dimensions(problem *p, isalab_shape shape) {
    p->shape = shape;
    for (size_t d = 0; d < shape.rank; d++)
        p->scalars[reference_of(p)->dimensions[d]] = shape.extent[d];
    if (!is_too_small(p))
        draw_scalars(p);
    return size_of(p);
}

static size_t size_with_side(problem *p, size_t side) {
    return set_dimensions(p, square_shape(p->workload, side, 0));
}

void reference_choose(problem *p, const problem_choice *choice) {
    if (choice->shape.rank || !p->workload->rank) {
        p->n = set_dimensions(p, choice->shape);
        return;
    }
    size_t fits = 1, too_large = 2;
    for (; size_with_side(p, too_large) <= p->n; too_large *= 2)
        fits = too_large;
    while (too_large - fits > 1) {
        size_t middle = (fits + too_large) / 2;
        *(size_with_side(p, middle) <= p->n ? &fits : &too_large) = middle;
    }
    size_t least = size_with_side(p, fits);
    p->n = least > p->n ? least : p->n;
}

bool reference_fits(const workload *w, const char *case_name, const isalab_shape *shape, text *why) {
    (void)case_name;
    *why = w->rank ? text_of("takes the shape %s, and no strides", dimension_names(w).s)
                   : text_of("has a fixed size, and no shape");
    return shape->rank == w->rank && !has_strides(shape);
}

/* An index is taken to be as wide as the dimension, unless that is narrower than an int. */
static bool dimension_is_taken(const problem *p, size_t d, text *why) {
    const reference *r = reference_of(p);
    const dimension_rule *rule = &p->workload->dimensions[d];
    element_type type = (element_type)described_parameter(r, r->dimensions[d])->type;
    size_t extent = p->shape.extent[d], bytes = type_size(type);
    if (!takes_extent(rule, extent, why))
        *why = text_of("the reference needs %s", why->s);
    else if ((double)(bytes < sizeof(int) ? extent : p->n) >= ldexp(1, 8 * (int)bytes - !is_unsigned(type)))
        *why = text_of("%s has the type %s, which cannot count so far", rule->name, type_names[type]);
    else
        return true;
    return false;
}

bool reference_takes(const problem *p, text *why) {
    for (size_t d = 0; d < p->workload->rank; d++)
        if (!dimension_is_taken(p, d, why))
            return false;
    for (size_t i = 0; i < kernel_array_count(p->workload); i++)
        if (length_of_parameter(p, reference_of(p)->parameter_of[i]) < 0) {
            *why = text_of("at %s, the length of %s is negative", problem_size_text(p).s,
                           p->workload->arrays[i].name);
            return false;
        }
    return true;
}

/* Long dimensions are cut at multiples of 64: a cache line, in any type. */
span reference_split(const problem *p, size_t part, size_t parts) {
    size_t extent = p->shape.extent[reference_of(p)->traits.split];
    return split_in_units(extent, extent / parts >= 256 ? 64 : 1, part, parts);
}

static problem with_extent(const problem *p, size_t extent) {
    problem part = *p;
    int d = reference_of(p)->traits.split;
    part.scalars[reference_of(p)->dimensions[d]] = part.shape.extent[d] = extent;
    return part;
}

/* What a span needs that no span before it does. */
span reference_share(const problem *p, size_t array, span s) {
    problem before = with_extent(p, s.first), through = with_extent(p, s.first + s.count);
    size_t first = s.first ? length_of(&before, array) : 0;
    return (span){first, length_of(&through, array) - first};
}

problem part_of(const problem *p, span s) {
    if (reference_of(p)->traits.split == NO_SPLIT)
        return *p;
    problem none = with_extent(p, 0), before = with_extent(p, s.first), part = with_extent(p, s.count);
    for (size_t i = 0; i < array_count(p->workload) && s.first; i++)
        part.arrays[i] = (char *)p->arrays[i] + bytes_of(&before, i) - bytes_of(&none, i);
    part.n = size_of(&part);
    return part;
}

size_t reference_arguments(const problem *p, void *const arrays[], span s, uint64_t out[]) {
    problem whole = *p;
    memcpy(whole.arrays, arrays, array_count(p->workload) * sizeof *arrays);
    problem part = part_of(&whole, s);
    memcpy(out, part.scalars, sizeof part.scalars);
    for (size_t i = 0; i < kernel_array_count(p->workload); i++)
        out[reference_of(p)->parameter_of[i]] = (uintptr_t)part.arrays[i];
    return parameter_count(p->workload);
}
