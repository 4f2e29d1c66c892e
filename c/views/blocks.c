/* The walk of include/isalab/blocks.h: choosing a block's extents, and moving it through the view. */
#include "block_tables.h"

/* In elements. The lengths were chosen by timing views of many kinds on a Zen 4. */
enum {
    /* 14 KiB and 6 KiB. The next block is prefetched, and that was slower at a distance of a whole number of
     * pages. A row's table is as large as the row, and shares the L1 cache with the block. */
    BLOCK = 3584,
    LONGEST_ROW = 1536,
    ROWS = 128,
    SRC_RUN = 48,          /* three lines: of a shorter run, too much is in lines that it only partly uses */
    LONG_STRIDED_ROW = 64, /* shorter rows gain more by being joined than their table costs */
    LONG_STREAM = 256,     /* likewise, since each end of a row costs a line that must be read first */
    SHORTEST_STREAM = 128, /* below this, those ends cost more than non-temporal stores save */
    TABLE_USES = 8         /* a table is kept short enough to be used so many times */
};

_Static_assert(BLOCK * 3 / 2 <= ISALAB_MOST_IN_BLOCK && ROWS * 3 / 2 <= ISALAB_MOST_ROWS, "see even_piece");

_Static_assert(sizeof(isalab_blocks) - offsetof(isalab_blocks, shape) == 20 * sizeof(size_t),
               "as in blocks.inc");

/* A broadcast reads no new lines. So it comes after the dimensions that fill src's lines, and before the
 * others. */
static size_t src_distance(const isalab_shape *s, size_t d) {
    return s->src_stride[d] ? s->src_stride[d] : SRC_RUN;
}

static void order_by_src(const isalab_shape *s, size_t order[]) {
    for (size_t d = 0; d < s->rank; d++) {
        size_t slot = d;
        for (; slot > 0 && src_distance(s, order[slot - 1]) > src_distance(s, d); slot--)
            order[slot] = order[slot - 1];
        order[slot] = d;
    }
}

/* Cuts an extent into nearly equal pieces, of at most one and a half times the length wanted. */
static size_t even_piece(size_t extent, size_t wanted) {
    size_t pieces = most(1, (extent + wanted / 2) / wanted);
    return (extent + pieces - 1) / pieces;
}

/* Step 1: the block takes enough of src's innermost dimensions to use the lines that it reads. */
static void cover_src_lines(isalab_blocks *w) {
    const isalab_shape *s = w->shape;
    for (size_t i = 0; i < s->rank; i++) {
        size_t d = w->order[i], covered = most(src_distance(s, d), block_size(w));
        if (covered >= SRC_RUN)
            return;
        w->piece[d] = even_piece(s->extent[d], (SRC_RUN + covered / 2) / covered);
        if (w->piece[d] < s->extent[d])
            return;
    }
}

/* Adds to a side as much of dimension d as the side and the block have room for. True if that is all. */
static bool grow(isalab_blocks *w, isalab_side *side, size_t d, size_t longest) {
    if (side->last != NO_DIMENSION)
        side->inner *= w->piece[side->last];
    side->last = d;
    size_t room = least(BLOCK * w->piece[d] / block_size(w), longest / side->inner);
    if (room >= w->piece[d])
        w->piece[d] = even_piece(w->shape->extent[d], room);
    return w->piece[d] == w->shape->extent[d];
}

/* Whether dimension 0 makes a row by itself, which then needs no table. */
static bool is_long_enough(const isalab_shape *s, bool is_large) {
    if (is_large)
        return s->extent[0] >= LONG_STREAM;
    return s->extent[0] >= (s->src_stride[0] == 1 ? ISALAB_VECTOR : LONG_STRIDED_ROW);
}

/* Step 2: a row takes dst's innermost dimensions, at most up to its first gap. False if that is no vector. */
static bool choose_row(isalab_blocks *w, bool is_large) {
    const isalab_shape *s = w->shape;
    size_t dense = 0, run = 1;
    while (dense < s->rank && s->dst_stride[dense] == run)
        run *= s->extent[dense++];
    if (run < ISALAB_VECTOR)
        return false;
    size_t dimensions = is_long_enough(s, is_large) ? 1 : dense;
    size_t longest = least(LONGEST_ROW, dimensions == 1 ? SIZE_MAX : isalab_elements(s) / TABLE_USES);
    for (size_t d = 0; d < dimensions && grow(w, &w->along, d, longest);)
        d++;
    if (w->along.last > 0)
        w->kind = ISALAB_LISTED;
    else
        w->kind = s->src_stride[0] == 1 ? ISALAB_RUN : ISALAB_STRIDED;
    w->streams = is_large && w->along.inner * s->extent[w->along.last] >= SHORTEST_STREAM;
    return true;
}

/* Step 3: the other dimensions fill the block with rows, in src's order. */
static void choose_rows(isalab_blocks *w) {
    for (size_t i = 0; i < w->shape->rank; i++)
        if (w->order[i] > w->along.last && !grow(w, &w->across, w->order[i], ROWS))
            return;
}

/* A side's length in the next block, which the view's edge may cut short. */
static size_t next_length(const isalab_blocks *w, isalab_side side) {
    size_t d = side.last;
    return d == NO_DIMENSION ? 1 : side.inner * least(w->piece[d], w->shape->extent[d] - w->at[d]);
}

static void describe_next(isalab_blocks *w) {
    const isalab_shape *s = w->shape;
    isalab_block next = {.length = next_length(w, w->along), .rows = next_length(w, w->across)};
    for (size_t d = 0; d < s->rank; d++) {
        next.src += w->at[d] * s->src_stride[d];
        next.dst += w->at[d] * s->dst_stride[d];
    }
    next.before = w->along.inner * w->at[w->along.last];
    next.after = w->along.inner * s->extent[w->along.last] - next.before - next.length;
    w->next = next;
}

bool isalab_begin_blocks(isalab_blocks *walk, const isalab_shape *merged, bool is_large) {
    walk->shape = merged;
    walk->along = walk->across = (isalab_side){NO_DIMENSION, 1};
    for (size_t d = 0; d < ISALAB_MAX_RANK; d++) {
        if (merged->index[d])
            return false;
        walk->piece[d] = 1;
        walk->at[d] = 0;
    }
    order_by_src(merged, walk->order);
    cover_src_lines(walk);
    if (!choose_row(walk, is_large))
        return false;
    choose_rows(walk);
    describe_next(walk);
    return isalab_make_block_tables(walk);
}

/* The coordinates count up like an odometer's wheels. They do so in src's order, so that a line of src which
 * two blocks share is still in the cache for the second. */
bool isalab_next_block(isalab_blocks *walk) {
    walk->now = walk->next;
    if (walk->now.rows == 0)
        return false;
    for (size_t i = 0; i < walk->shape->rank; i++) {
        size_t d = walk->order[i];
        walk->at[d] += walk->piece[d];
        if (walk->at[d] < walk->shape->extent[d]) {
            describe_next(walk);
            return true;
        }
        walk->at[d] = 0;
    }
    walk->next.rows = 0;
    return true;
}
