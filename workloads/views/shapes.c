#include "shapes.h"

#include "base/alloc.h"
#include "base/hash.h"
#include "permutations.h"
#include "workload/shape.h"

/* Empty, single, prime, one thick, around a tile's sides, more than a grid's 65,535 rows or planes, and long
 * enough for non-temporal stores. A shape ends at its first 0, but for the one that stands for empty. */
enum { EMPTY = 1 << 30 };
static const size_t EDGES[][ISALAB_MAX_RANK] = {
    {EMPTY},
    {3, EMPTY},
    {2, EMPTY, 3},
    {1},
    {1, 1},
    {1, 1, 1, 1, 1},
    {1024},
    {32, 32},
    {16, 4, 16},
    {4099},
    {1, 4099},
    {4099, 1},
    {1, 4099, 1},
    {63, 65},
    {129, 64},
    {259, 7},
    {256, 5, 3},
    {2, 3, 5, 7, 11},
    {17, 3, 2, 1, 19},
    {1, 1 << 20 | 7},
    {2, 1, 65537},
    {1 << 20 | 7},
    {1024, 784},
    {1021, 787},
    {528, 3, 2, 256},
};

/* What random strides seldom give: each kind of row in isalab/blocks.h, in a view that is worth planning. */
static const char *const STRIDED_EDGES[] = {
    "20x2000:1x23:1x21",           /* runs */
    "100x3x128:3x1x300:1x100x300", /* strided */
    "12x4096:4096x1:1x12",         /* listed, with lines that crowd one set of the cache */
    "48x3x1900:1x50x250:1x50x250", /* long enough to be prefetched */
    "131x6007:1x133:1x135",        /* and for non-temporal stores: runs, */
    "262147x3:3x1:1x262147",       /* strided, */
    "769x1024:1024x1:1x769",       /* the same through the buffer, */
    "3x262147:262147x1:1x3",       /* listed, */
    "5x3x52433:3x1x15:1x5x15",     /* and the same through the buffer */
};

/* Random extents are the same in every case, since one variant compiles anew for each. */
enum { DRAWS_A_RANK = 16, STRIDINGS = 4, MOST_ELEMENTS = 20000, MOST_STRIDED = 1 << 17 };

static isalab_shape draw_extents(size_t rank, uint32_t state) {
    static const size_t limits[] = {2, 6, 40, 140, 600};
    isalab_shape s = shape_of_rank(rank);
    size_t order[ISALAB_MAX_RANK];
    shuffle(order, rank, &state);
    for (size_t i = 0; i < rank; i++) {
        size_t limit = limits[draw_below(&state, COUNT_OF(limits))],
               room = MOST_ELEMENTS / isalab_elements(&s);
        s.extent[order[i]] = 1 + draw_below(&state, limit < room ? limit : room);
    }
    return s;
}

/* Half of the time the dimensions are in another order. Most follow on from the last, so that they can merge;
 * some leave a gap. */
static void draw_strides(const isalab_shape *s, size_t stride[], size_t broadcast_mask, uint32_t *state) {
    size_t order[ISALAB_MAX_RANK] = {0, 1, 2, 3, 4},
           next = draw_below(state, 6) ? 1 : 2 + draw_below(state, 2);
    if (draw_below(state, 2))
        shuffle(order, s->rank, state);
    for (size_t i = 0; i < s->rank; i++) {
        size_t d = order[i];
        stride[d] = broadcast_mask >> d & 1 ? 0 : next;
        if (stride[d])
            next = next * (s->extent[d] ? s->extent[d] : 1) +
                   (draw_below(state, 3) ? 0 : 1 + draw_below(state, 8));
    }
}

typedef struct {
    isalab_shape *items;
    size_t count;
    const view_form *form;
    uint32_t state;
    size_t masks[ISALAB_MAX_RANK + 1]; /* how many of each rank have been used */
} shape_list;

/* Every second striding broadcasts. Those take the masks in turn, and STRIDED has enough for all 32. */
static void add(shape_list *list, isalab_shape s) {
    if (s.rank < list->form->least_rank || s.rank > list->form->most_rank)
        return;
    if (list->form->kind != STRIDED)
        *APPEND(list->items, list->count) = s;
    size_t stridings = !list->form->takes_strides           ? 0
                       : isalab_elements(&s) > MOST_STRIDED ? s.rank == 2 && s.extent[0] > 1
                       : list->form->kind == STRIDED        ? STRIDINGS
                                                            : STRIDINGS / 2;
    for (size_t i = 0; i < stridings; i++) {
        draw_strides(&s, s.src_stride, i % 2 ? list->masks[s.rank]++ : 0, &list->state);
        draw_strides(&s, s.dst_stride, 0, &list->state);
        *APPEND(list->items, list->count) = s;
    }
}

/* Their sizes have many divisors. The last is long enough for non-temporal stores. */
static isalab_shape *permutations_to_try(view_kind kind, uint32_t seed, size_t *count) {
    enum { UNIT = 8 * 3 * 5 * 7 };
    static const size_t least_units[] = {1, 5, 10, 40, 80, 940};
    isalab_shape *shapes = allocate(*count = COUNT_OF(least_units), sizeof *shapes);
    for (size_t i = 0; i < *count; i++)
        shapes[i] = draw_permutation(kind, UNIT * (least_units[i] + draw_below(&seed, 32)));
    return shapes;
}

isalab_shape *shapes_to_try(const view_form *form, uint32_t seed, size_t *count) {
    if (is_permutation(form->kind))
        return permutations_to_try(form->kind, seed, count);
    shape_list list = {.form = form, .state = seed};
    for (size_t i = 0; i < COUNT_OF(EDGES); i++) {
        isalab_shape s = shape_of_rank(0);
        for (; s.rank < ISALAB_MAX_RANK && EDGES[i][s.rank]; s.rank++)
            s.extent[s.rank] = EDGES[i][s.rank] % EMPTY;
        add(&list, s);
    }
    for (size_t i = 0; i < COUNT_OF(STRIDED_EDGES) && form->kind == STRIDED; i++)
        shape_parse(APPEND(list.items, list.count), STRIDED_EDGES[i], &(error){0});
    for (size_t rank = 1; rank <= ISALAB_MAX_RANK; rank++)
        for (size_t draw = 0; draw < DRAWS_A_RANK; draw++)
            add(&list, draw_extents(rank, hash_index(scramble(seed), rank * DRAWS_A_RANK + draw)));
    *count = list.count;
    return list.items;
}
