/* Lays a recipe's pattern over a problem's arrays, and draws its scalars. */
#include "reference/inputs/fill.h"

#include "base/alloc.h"
#include "base/hash.h"
#include <math.h>
#include <sys/param.h>

enum { SPARSE_PLACES = 14, MOST_REDRAWS = 32, WIDEST_TAIL = 63 };

static uint64_t fraction_of(uint32_t seed, uint32_t which) {
    return (uint64_t)hash_index(seed, which) << 32 | hash_index(~seed, which);
}

/* A string's terminator is not drawn. */
static size_t drawn_length(const problem *p, size_t array) {
    size_t length = length_of(p, array);
    return length - (length && p->workload->arrays[array].is_string);
}

/* Before the probe, an array that is not const may be either. */
static bool is_input(const problem *p, size_t array) {
    const array_info *x = &p->workload->arrays[array];
    return !x->is_result && (!x->is_output || !reference_of(p)->is_probed);
}

static bool has_extras_first(const recipe *r, const distribution *d) {
    return d->extra_count && (r->texture == CONSTANTS || r->texture == SPECIALS);
}

/* Arrays of one type and range get the same, since it depends on nothing else. Around a plant it is away from
 * the ends, so that the plant can be above it or below. */
static long double constant_for(const problem *p, const input *in, const recipe *r, const distribution *d) {
    uint64_t fraction = fraction_of(r->choices, 0);
    if (has_extras_first(r, d) && (r->pattern == CONSTANT || (r->plants_below && r->texture == CONSTANTS)))
        return d->extras[fraction % 2 ? fraction / 2 % d->extra_count : 0];
    if (r->level == AT_ONE && takes_value(p, in, 1) && d->high >= 1)
        return 1;
    if (r->level == AT_ZERO && takes_value(p, in, 0))
        return 0;
    if (r->pattern == PLANTED)
        return value_along(d, UINT64_MAX / 4 + fraction / 2);
    return value_along(d, r->level == TOP ? UINT64_MAX : r->level == BOTTOM ? 0 : fraction);
}

static long double plant_for(const problem *p, const input *in, const recipe *r, const distribution *d) {
    uint64_t fraction = fraction_of(r->choices, 1);
    if (in->marks & ISALAB_IS_STRING && count_marked(reference_of(p), ISALAB_IS_STRING) > 1 &&
        fraction % 4 == 0)
        return 0; /* so that one string is shorter than another */
    if (has_extras_first(r, d) && !(r->plants_below && r->texture == CONSTANTS))
        return d->extras[fraction % 2 ? fraction / 2 % d->extra_count : 0];
    return value_along(d, r->plants_below ? fraction / 8 : ~(fraction / 8));
}

static size_t place_for(const recipe *r, size_t length) {
    size_t any = fraction_of(r->seed, 1) % length, block = (size_t)4 << hash_index(r->seed, 2) % 12;
    while (block >= length && block > 1)
        block /= 2;
    const size_t places[] = {[FIRST] = 0,
                             [LAST] = length - 1,
                             [IN_THE_TAIL] = length - 1 - any % MIN(length, WIDEST_TAIL),
                             [AT_A_BLOCKS_EDGE] = (any & -block) - (any >= block && any % 2),
                             [ANYWHERE] = any,
                             [IN_A_LANE] = MIN(any / PLANT_LANES * PLANT_LANES + r->lane, length - 1),
                             [NOWHERE] = SIZE_MAX};
    return places[r->place];
}

/* One field of one input has the plant. */
static bool has_the_plant(const problem *p, const recipe *r, size_t array, size_t field_number) {
    size_t count = 0, own = SIZE_MAX;
    for (size_t i = 0; i < kernel_array_count(p->workload); i++) {
        bool is_read = is_input(p, i) || reset_source(p, i) != NOT_RESET;
        if (is_read && reference_of(p)->parameter_of[i] == reference_of(p)->parameter_of[array])
            own = count + field_number;
        count += is_read ? field_count(p, i) : 0;
    }
    return count && hash_index(r->choices, 2) % count == own;
}

contents contents_of(const problem *p, const recipe *r, size_t array, size_t field_number) {
    const input in = input_of_array(p, array, field_number);
    recipe own = *r;
    if (r->pattern == MIXED) {
        own.choices = hash_index(r->choices, in.salt);
        own.pattern = own.choices / 8 % 2 ? CONSTANT : (pattern)(own.choices / 16 % PLANTED);
        own.level = (constant_level)(own.choices % 8 % LEVEL_KINDS);
    }
    contents c = {values_for(p, &in, &own), .plant_at = SIZE_MAX};
    c.values.length = own.pattern == UNIFORM ? 0 : drawn_length(p, array); /* uniform data needs no size */
    c.values.order = own.pattern == ASCENDING ? 1 : own.pattern == DESCENDING ? -1 : 0;
    c.is_sparse = own.pattern == SPARSE && c.values.kind == REAL;
    if (own.pattern == PLANTED && c.values.length && has_the_plant(p, r, array, field_number)) {
        c.plant_at = place_for(r, c.values.length);
        c.plant = plant_for(p, &in, r, &c.values);
    }
    if (own.pattern == CONSTANT || own.pattern == PLANTED)
        c.values = (distribution){ONE_VALUE, constant_for(p, &in, &own, &c.values), .type = in.type};
    return c;
}

/* The shortest of the arrays that are about as long as any, so that their places line up. */
static size_t sparse_length(const problem *p) {
    size_t longest = 0;
    for (size_t i = 0; i < array_count(p->workload); i++)
        longest = MAX(length_of(p, i), longest);
    size_t shortest = longest;
    for (size_t i = 0; i < array_count(p->workload); i++)
        if (2 * length_of(p, i) >= longest && length_of(p, i) < shortest)
            shortest = length_of(p, i);
    return shortest;
}

static void draw_one(const distribution *d, char *first, size_t stride, size_t place, span within) {
    if (place - within.first < within.count)
        draw_elements(d, first, stride, (span){place, 1});
}

/* Real values at both ends and in each of so many stretches. */
static void draw_sparsely(const problem *p, const recipe *r, const distribution *d, char *first,
                          size_t stride, span s) {
    size_t length = sparse_length(p), stretch = length / SPARSE_PLACES + 1;
    size_t places[SPARSE_PLACES + 3] = {0, length - 1, d->length - 1};
    for (size_t k = 0; k < SPARSE_PLACES; k++)
        places[3 + k] = k * stretch + hash_index(r->seed, k) % stretch;
    draw_elements(&(distribution){ONE_VALUE, fminl(fmaxl(d->low, 0), d->high), .type = d->type}, first,
                  stride, s);
    for (size_t k = 0; k < COUNT_OF(places); k++)
        draw_one(d, first, stride, places[k], s);
}

/* A struct's padding is cleared, so that the same recipe gives the same bytes. */
void draw_array(const problem *p, const recipe *r, size_t array, span s) {
    size_t size = element_bytes(p, array), length = drawn_length(p, array);
    if (p->workload->arrays[array].record)
        memset((char *)p->arrays[array] + s.first * size, 0, s.count * size);
    for (size_t k = 0; k < field_count(p, array) && s.count; k++) {
        const contents c = contents_of(p, r, array, k);
        const span drawn = {s.first, MIN(s.first + s.count, length) - MIN(s.first, length)};
        char *first = (char *)p->arrays[array] + field_at(p, array, k).offset;
        if (c.is_sparse && length >= sparse_length(p))
            draw_sparsely(p, r, &c.values, first, size, drawn);
        else
            draw_elements(&c.values, first, size, drawn);
        draw_one(&(distribution){ONE_VALUE, c.plant, .type = c.values.type}, first, size, c.plant_at, drawn);
        draw_one(&(distribution){ONE_VALUE, .type = c.values.type}, first, size, length, s);
    }
}

exact_sum reference_fill(const problem *p, span s) {
    const recipe r = recipe_of(p);
    for (size_t i = 0; i < array_count(p->workload); i++)
        if (!p->workload->arrays[i].is_output)
            draw_array(p, &r, i, array_share(p, i, s));
    return 0;
}

/* One element alone, and far from the ends: a kernel that samples its input to recognise it will miss that.
 * Its new value is often beyond all the others, or one of the constants, so that it changes a maximum or a
 * count too. One change could undo what `before` has made. */
bool reference_change(const problem *p, uint32_t choice, input_change *change) {
    const traits *t = &reference_of(p)->traits;
    size_t array = MAX_ARRAYS, length = 0;
    for (size_t i = 0; i < array_count(p->workload); i++)
        if (is_input(p, i) && drawn_length(p, i) > length)
            length = drawn_length(p, array = i);
    if (!length || has_stage(reference_of(p), ISALAB_BEFORE))
        return false;
    const input in = input_of_array(p, array, 0);
    const element_field f = field_at(p, array, 0);
    const distribution d =
        values_for(p, &in, &(recipe){MIXED, WHOLE_NUMBERS, 3, SMALL_WIDTH, .fills_ranges = true});
    *change = (input_change){array, (length / 4 + choice % ((length + 1) / 2)) * f.stride + f.offset,
                             type_size(f.type), 0};
    const uint64_t before = element_load(f.type, (char *)p->arrays[array] + change->offset);
    for (int i = 0; i == 0 || (i < MOST_REDRAWS && change->bits == before); i++) {
        const uint64_t fractions[] = {0, UINT64_MAX, fraction_of(choice, 0)};
        long double value = t->constant_count ? t->constants[draw_below(&choice, t->constant_count)] : 0;
        if (draw_below(&choice, 4) || !takes_value(p, &in, value))
            value = value_along(&d, fractions[draw_below(&choice, COUNT_OF(fractions))]);
        change->bits = bits_of(f.type, value);
    }
    return true;
}

/* On exact data, a factor of 0 or 1 would hide most mistakes. A wide integer would overflow whatever it
 * multiplies, and a large float would often do so. */
static uint64_t draw_scalar(const problem *p, const input *in, recipe r) {
    uint64_t bits = 0;
    r.width = has_range(p, in) ? r.width : MIN(r.width, 4 * (int)type_size(in->type));
    r.exponent = p->data == DATA_DRAWN && hash_index(r.seed, in->salt) % 2 ? MIN(r.exponent, 0) : r.exponent;
    if (r.texture == CONSTANTS && reference_of(p)->traits.constant_count)
        r.focus = reference_of(p)->traits.constants[r.choices % reference_of(p)->traits.constant_count];
    distribution d = values_for(p, in, &r);
    for (uint32_t i = 0; i < MOST_REDRAWS; i++) {
        d.seed = scramble(d.seed + i);
        draw_elements(&d, &bits, type_size(d.type), (span){0, 1});
        double value = fabs(element_value(d.type, &bits));
        bool is_setting = has_range(p, in) && !is_float(d.type);
        if (p->data != DATA_EXACT || is_setting || (value != 0 && value != 1))
            break;
    }
    return element_load(d.type, &bits);
}

void draw_scalars(problem *p) {
    problem own = *p;
    own.data = p->data == DATA_TIMED ? DATA_EXACT : p->data;
    own.change = 0;
    own.shape.rank = p->shape_is_given || own.data != DATA_EXACT ? p->shape.rank : 0;
    for (size_t i = 0; i < parameter_count(p->workload); i++) {
        if (p->workload->parameters[i].kind != SCALAR)
            continue;
        const input in = input_of_scalar(&own, i);
        const recipe r = first_recipe(&own);
        bool is_setting = p->workload->parameters[i].type != SAME_TYPE && !is_float(in.type);
        if (is_setting && own.data == DATA_EXACT && !p->shape_is_given) {
            const distribution d = values_for(&own, &in, &r);
            p->scalars[i] = bits_of(in.type, value_along(&d, UINT64_MAX / 2 + 1));
        } else {
            p->scalars[i] = draw_scalar(&own, &in, r);
        }
        own.scalars[i] = p->scalars[i]; /* the range of a later one may depend on it */
    }
}
