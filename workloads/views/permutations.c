#include "permutations.h"

#include "base/hash.h"
#include "workload/shape.h"
#include <math.h>

enum { MOST_CHANNELS = 8, MOST_THIN = 64, MOST_IMAGES = 16, MOST_DRAWN = 4096 };

/* Draws a divisor of *left from a range, and divides by it. 1 if the range has none. */
static size_t take_divisor(size_t *left, size_t least, size_t most, uint32_t *state) {
    size_t chosen = 1, seen = 0;
    for (size_t d = least; d <= most; d++)
        if (*left % d == 0 && draw_below(state, ++seen) == 0)
            chosen = d;
    *left /= chosen;
    return chosen;
}

/* A batch of matrices, one of whose sides is in this range. */
static isalab_shape draw_matrices(size_t n, size_t short_side, size_t least, size_t most, uint32_t *state) {
    isalab_shape s = shape_of_rank(3);
    s.extent[short_side] = take_divisor(&n, least, most, state);
    if (draw_below(state, 2))
        s.extent[2] = take_divisor(&n, 2, MOST_IMAGES, state);
    s.extent[1 - short_side] = n;
    return s;
}

static isalab_shape draw_small_blocks(size_t n, uint32_t *state) {
    isalab_shape s = shape_of_rank(3 + draw_below(state, ISALAB_MAX_RANK - 2));
    for (size_t d = 0; d + 1 < s.rank; d++)
        s.extent[d] = take_divisor(&n, 2, MOST_CHANNELS, state);
    s.extent[s.rank - 1] = n;
    return s;
}

/* An extent may be a few times its even share of what is left. */
static isalab_shape draw_any_extents(size_t n, uint32_t *state) {
    size_t rank = 3 + draw_below(state, ISALAB_MAX_RANK - 2), order[ISALAB_MAX_RANK] = {0};
    isalab_shape s = shape_of_rank(rank);
    shuffle(order, rank, state);
    for (size_t i = 0; i + 1 < rank; i++) {
        size_t most = 1;
        while (most < MOST_DRAWN && pow((double)most, (double)(rank - i)) < (double)n)
            most *= 2;
        s.extent[order[i]] = take_divisor(&n, 2, 2 * most, state);
    }
    s.extent[order[rank - 1]] = n;
    return s;
}

/* Any order of the first `count` dimensions but their own. */
static void draw_order(size_t order[], size_t count, uint32_t *state) {
    for (bool is_own = true; is_own;) {
        shuffle(order, count, state);
        for (size_t i = 0; i < count; i++)
            is_own = is_own && order[i] == i;
    }
}

static void pack(const isalab_shape *s, const size_t order[], size_t stride[]) {
    for (size_t i = 0, length = 1; i < s->rank; i++) {
        stride[order[i]] = length;
        length *= s->extent[order[i]] ? s->extent[order[i]] : 1;
    }
}

isalab_shape draw_permutation(view_kind kind, size_t n) {
    static const size_t OWN_ORDER[] = {0, 1, 2, 3, 4};
    uint32_t state = hash_index(scramble(kind - TO_PIXELS), n);
    size_t order[] = {1, 0, 2, 3, 4};
    isalab_shape s;
    if (kind == TO_PIXELS || kind == TO_PLANES) {
        s = draw_matrices(n, kind == TO_PLANES, 2, MOST_CHANNELS, &state);
    } else if (kind == THIN) {
        size_t short_side = draw_below(&state, 2);
        s = draw_matrices(n, short_side, MOST_CHANNELS + 1, MOST_THIN, &state);
    } else if (kind == SMALL_BLOCKS) { /* half of the time, the long dimension stays outermost */
        s = draw_small_blocks(n, &state);
        draw_order(order, s.rank - draw_below(&state, 2), &state);
    } else {
        s = draw_any_extents(n, &state);
        draw_order(order, s.rank, &state);
    }
    pack(&s, order, s.src_stride);
    pack(&s, OWN_ORDER, s.dst_stride);
    return s;
}

/* Whether each stride is the product of the extents of the dimensions with smaller ones. */
static bool is_dense(const isalab_shape *s, const size_t stride[]) {
    size_t length = 1;
    for (size_t pass = 0; pass < s->rank; pass++)
        for (size_t d = 0; d < s->rank; d++)
            length *= stride[d] == length ? s->extent[d] : 1;
    return length == isalab_elements(s);
}

bool is_permutation_of_kind(view_kind kind, const isalab_shape *s) {
    if (!has_strides(s) || !is_dense(s, s->src_stride) || !is_dense(s, s->dst_stride))
        return false;
    bool is_transposed = s->dst_stride[0] == 1 && s->src_stride[1] == 1, is_small = true;
    for (size_t d = 0; d + 1 < s->rank; d++)
        is_small = is_small && s->extent[d] <= MOST_CHANNELS;
    switch (kind) {
    case TO_PIXELS:
    case TO_PLANES:
        return is_transposed && s->extent[kind == TO_PLANES] <= MOST_CHANNELS;
    case THIN:
        return is_transposed && (s->extent[0] <= MOST_THIN || s->extent[1] <= MOST_THIN);
    case SMALL_BLOCKS:
        return is_small;
    default:
        return true;
    }
}
