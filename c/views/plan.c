/* The planner. include/isalab/plan.h says what each function gives. */
#include <isalab/plan.h>

enum { NONE = ISALAB_MAX_RANK };

static const isalab_shape NO_DIMENSIONS = {.extent = {1, 1, 1, 1, 1}};

static void append(isalab_shape *to, const isalab_shape *from, size_t d) {
    to->extent[to->rank] = from->extent[d];
    to->src_stride[to->rank] = from->src_stride[d];
    to->dst_stride[to->rank] = from->dst_stride[d];
    to->index[to->rank++] = from->index[d];
}

/* Whether, in both views, dimension d of `outer` carries on where the last of `inner` ends. */
static bool continues(const isalab_shape *inner, const isalab_shape *outer, size_t d) {
    size_t last = inner->rank - 1;
    return !inner->index[last] && !outer->index[d] &&
           outer->src_stride[d] == inner->src_stride[last] * inner->extent[last] &&
           outer->dst_stride[d] == inner->dst_stride[last] * inner->extent[last];
}

isalab_shape isalab_merge(const isalab_shape *shape) {
    size_t order[ISALAB_MAX_RANK], count = 0, n = isalab_elements(shape);
    for (size_t d = 0; d < shape->rank && n; d++) {
        if (shape->extent[d] == 1 && !shape->index[d])
            continue;
        size_t slot = count++;
        for (; slot > 0 && shape->dst_stride[order[slot - 1]] > shape->dst_stride[d]; slot--)
            order[slot] = order[slot - 1];
        order[slot] = d;
    }
    if (count == 0)
        return (isalab_shape){1, {n, 1, 1, 1, 1}, {1}, {1}, {NULL}};

    isalab_shape merged = NO_DIMENSIONS;
    for (size_t i = 0; i < count; i++)
        if (i > 0 && continues(&merged, shape, order[i]))
            merged.extent[merged.rank - 1] *= shape->extent[order[i]];
        else
            append(&merged, shape, order[i]);
    return merged;
}

bool isalab_is_flat(const isalab_shape *shape) {
    isalab_shape merged = isalab_merge(shape);
    return merged.rank == 1 && isalab_has_runs(&merged);
}

/* An index vector may be on the GPU, and so may hold anything. */
bool isalab_is_narrow(const isalab_shape *shape) {
    size_t src = 0, dst = 0;
    for (size_t d = 0; d < shape->rank; d++) {
        if (shape->index[d])
            return false;
        src += (shape->extent[d] - 1) * shape->src_stride[d];
        dst += (shape->extent[d] - 1) * shape->dst_stride[d];
    }
    return src < 1 << 30 && dst < 1 << 30; /* n is at most dst + 1 */
}

/* Every row must be as far from a 16-byte boundary in src as in dst. In a short row, the ragged ends cost
 * more than the vectors gain. */
size_t isalab_width(const isalab_shape *merged, const void *src, const void *dst) {
    enum { LONG_ROW = 256 };
    bool wide = isalab_has_runs(merged) && merged->extent[0] >= LONG_ROW &&
                ((uintptr_t)src - (uintptr_t)dst) % 16 == 0;
    for (size_t d = 1; d < merged->rank; d++)
        wide = wide && (merged->src_stride[d] - merged->dst_stride[d]) % 4 == 0 &&
               (!merged->index[d] || merged->src_stride[d] % 4 == 0);
    return wide ? 4 : 1;
}

/* The first dimension that has this stride and is not among the bits of `taken`; or NONE. */
static size_t with_stride(const isalab_shape *s, const size_t stride[], size_t wanted, unsigned taken) {
    for (size_t d = 0; d < s->rank; d++)
        if (stride[d] == wanted && !(taken >> d & 1))
            return d;
    return NONE;
}

/* The dimension along which src runs, if dst runs along another and nothing gathers; otherwise 0. */
static size_t crossing(const isalab_shape *merged) {
    for (size_t d = 0; d < merged->rank; d++)
        if (merged->index[d])
            return 0;
    size_t across = with_stride(merged, merged->src_stride, 1, 1);
    return merged->dst_stride[0] == 1 && merged->src_stride[0] > 1 && across != NONE ? across : 0;
}

/* Each run grows by the dimension that continues it, and the shorter run chooses first. */
bool isalab_tile(const isalab_shape *merged, size_t shortest, isalab_shape *down, isalab_shape *across) {
    unsigned taken = 0;
    *down = *across = NO_DIMENSIONS;
    while (crossing(merged)) {
        size_t next_down = with_stride(merged, merged->dst_stride, isalab_elements(down), taken);
        size_t next_across = with_stride(merged, merged->src_stride, isalab_elements(across), taken);
        if (next_down == NONE && next_across == NONE)
            break;
        bool goes_down =
            next_across == NONE || (next_down != NONE && isalab_elements(down) <= isalab_elements(across));
        append(goes_down ? down : across, merged, goes_down ? next_down : next_across);
        taken |= 1u << (goes_down ? next_down : next_across);
    }
    bool pays = taken && isalab_elements(down) >= shortest && isalab_elements(across) >= shortest;
    for (size_t d = 0; d < merged->rank; d++)
        if (!(taken >> d & 1))
            append(down, merged, d);
    return pays;
}

/* Granlund and Montgomery, "Division by invariant integers using multiplication", 1994. 2^(bits + shift) / d,
 * rounded up, needs one bit more than a word. That top bit is left off, and adding x puts it back. */
isalab_divisor isalab_divide_by(uint64_t d, unsigned bits) {
    __extension__ typedef unsigned __int128 two_words;
    unsigned shift = 0;
    d = d ? d : 1; /* of an empty shape, in which nothing is divided */
    while ((uint64_t)1 << shift < d)
        shift++;
    return (isalab_divisor){(uint64_t)(((two_words)(((uint64_t)1 << shift) - d) << bits) / d + 1), shift};
}

void isalab_begin_walk(isalab_walk *walk, const isalab_shape *shape, size_t tile) {
    *walk = (isalab_walk){.merged = isalab_merge(shape)};
    size_t across = crossing(&walk->merged);
    if (tile && walk->merged.extent[0] >= tile && walk->merged.extent[across] >= tile)
        walk->across = across;
}

/* The coordinates count up like an odometer's wheels. */
static bool count_up(isalab_walk *walk) {
    for (size_t d = 1; d < walk->merged.rank; d++) {
        if (d != walk->across && ++walk->at[d] < walk->merged.extent[d])
            return true;
        walk->at[d] = 0;
    }
    return false;
}

bool isalab_walk_on(isalab_walk *walk) {
    const isalab_shape *s = &walk->merged;
    if (walk->begun ? !count_up(walk) : s->extent[0] == 0)
        return false;
    walk->begun = true;
    walk->src = walk->dst = 0;
    for (size_t d = 1; d < s->rank; d++) {
        walk->src += isalab_src_offset(s, d, walk->at[d]);
        walk->dst += walk->at[d] * s->dst_stride[d];
    }
    return true;
}
