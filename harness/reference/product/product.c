/* A problem as a matrix product: its sides, the sample of its elements, and the large shapes of its sweep. */
#include "reference/product/product.h"

#include "base/alloc.h"
#include "base/hash.h"
#include "workload/shape.h"
#include <math.h>
#include <sys/param.h>

/* The fewest elements still give a relative error to about 1%. More are sampled where k makes them cheap. */
enum { FEWEST_SAMPLED = 1 << 14, MOST_SAMPLED = 1 << 16, CHEAP_TERMS = 1 << 24 };

size_t matrix_array(const reference *r, int matrix) {
    size_t array = 0;
    while (r->parameter_of[array] != r->described->matrices[matrix])
        array++;
    return array;
}

/* A square grid, unless C is too narrow or too flat for it. */
static void choose_sample(product *x) {
    size_t wanted = (size_t)fmin(MOST_SAMPLED, fmax(FEWEST_SAMPLED, CHEAP_TERMS / (double)x->k));
    if (!x->m || !x->n)
        return;
    size_t side = (size_t)sqrt((double)wanted), rows = wanted / MIN(x->n, side);
    x->sampled_rows = MIN(x->m, rows);
    x->sampled_columns = MIN(x->n, wanted / x->sampled_rows);
}

product product_of(const problem *p) {
    const reference *r = reference_of(p);
    const size_t *sides = r->traits.sides;
    product x = {array_type(p, 0),
                 p->shape.extent[sides[SIDE_M]],
                 p->shape.extent[sides[SIDE_N]],
                 p->shape.extent[sides[SIDE_K]],
                 p->arrays[matrix_array(r, ISALAB_MATRIX_A)],
                 p->arrays[matrix_array(r, ISALAB_MATRIX_B)],
                 p->arrays[matrix_array(r, ISALAB_MATRIX_C)],
                 .seed = p->seed};
    choose_sample(&x);
    return x;
}

/* One from each of `count` equal stretches. */
static size_t sampled_line(uint32_t seed, size_t index, size_t count, size_t extent) {
    span stretch = split_in_units(extent, 1, index, count);
    if (index == 0)
        return 0;
    return index + 1 == count ? extent - 1 : stretch.first + hash_index(seed, index) % stretch.count;
}

size_t sampled_row(const product *x, size_t index) {
    return sampled_line(scramble(x->seed), index, x->sampled_rows, x->m);
}

size_t sampled_column(const product *x, size_t index) {
    return sampled_line(scramble(~x->seed), index, x->sampled_columns, x->n);
}

/* A dimension that is several sides takes the side of a cube of as much work, and keeps m's remainder by 4.
 */
static isalab_shape shape_with_sides(const reference *r, const size_t wanted[SIDE_COUNT]) {
    size_t cube = (size_t)lround(cbrt((double)(wanted[SIDE_M] * wanted[SIDE_N] * wanted[SIDE_K])));
    isalab_shape shape = shape_of_rank(r->workload.rank);
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        size_t *extent = &shape.extent[r->traits.sides[side]];
        *extent = *extent > 1 ? cube / 4 * 4 + wanted[SIDE_M] % 4 : wanted[side];
    }
    return rounded_up(&r->workload, shape);
}

/* The judge is not held back by a slow reference, so these shapes join those of any reference. A kernel is
 * spared each that would take it long. */
void product_list(sweep_list *list) {
    static const size_t sides[][SIDE_COUNT] = {/* A tile or a few, whole and not. */
                                               {64, 64, 64},
                                               {65, 67, 69},
                                               {132, 136, 100},
                                               {129, 255, 161},
                                               {256, 256, 256},
                                               /* Deep, as for a kernel that splits k; wide; and tall. */
                                               {131, 67, 4099},
                                               {260, 132, 2052},
                                               {67, 4201, 401},
                                               {4204, 68, 404},
                                               /* Several cache blocks each way, and hundreds of tiles. */
                                               {513, 515, 517},
                                               {2308, 2180, 36},
                                               {2051, 2305, 231},
                                               {2052, 2052, 260},
                                               {1024, 1024, 1024},
                                               /* Enough work to repay preparing the factors first. */
                                               {1796, 2180, 1028},
                                               {2177, 1793, 1031}};
    const sweep_effort large = {SOME_PLACES,
                                1u << DATA_REAL | 1u << DATA_SPARSE | 1u << DATA_SPECIAL | 1u << DATA_UNEVEN,
                                .other_draws = 1, .most_seconds = 0.1};
    const reference *r = reference_of(&list->like);
    size_t kept = 0;
    reference_list(list);
    for (size_t i = 0; i < list->count; i++) {
        problem p = list->like;
        problem_choose_shape(&p, list->items[i].shape);
        const product x = product_of(&p);
        if (x.m * x.n * x.k < sides[0][SIDE_M] * sides[0][SIDE_N] * sides[0][SIDE_K])
            list->items[kept++] = list->items[i];
    }
    list->count = kept;
    for (size_t i = 0; i < (!list->given.shape.rank ? COUNT_OF(sides) : !kept); i++) {
        isalab_shape shape = list->given.shape.rank ? list->given.shape : shape_with_sides(r, sides[i]);
        sweep_list_add(list, (swept_problem){isalab_elements(&shape), shape, .effort = large});
    }
}
