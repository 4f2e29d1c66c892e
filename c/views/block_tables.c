/* The tables of include/isalab/blocks.h, for a block that blocks.c has chosen. */
#include "block_tables.h"

enum {
    FETCH_FROM = 1 << 18, /* elements: two such arrays fill an L2 cache of 2 MiB */
    PAGE = 1024,
    L1_SETS = 64, /* on Intel and AMD alike */
    L1_WAYS = 8   /* the fewest of either */
};

/* Continues a table of `count` places with copies of it, each `stride` further on, until it has `wanted`. */
static size_t repeat(uint32_t table[], size_t count, size_t stride, size_t wanted) {
    for (; count < wanted; count *= 2, stride *= 2)
        for (size_t i = 0, end = least(count, wanted - count); i < end; i++)
            table[count + i] = table[i] + (uint32_t)stride;
    return wanted;
}

/* It goes on for a line past the row's end, for a row that streams. */
static void list_row(const isalab_blocks *w, const size_t stride[], uint32_t table[]) {
    table[0] = 0;
    for (size_t d = 0, count = 1; d <= w->along.last; d++)
        count = repeat(table, count, stride[d], count * w->piece[d] + (d == w->along.last ? ISALAB_LINE : 0));
}

/* Returns how many there are. */
static size_t list_rows(const isalab_blocks *w, const size_t stride[], uint32_t table[]) {
    size_t count = 1;
    table[0] = 0;
    for (size_t i = 0; i < w->shape->rank; i++)
        if (w->order[i] > w->along.last)
            count = repeat(table, count, stride[w->order[i]], count * w->piece[w->order[i]]);
    return count;
}

/* A block's extent in dimension d, with what a row that streams may add to finish its last line. */
static size_t touched(const isalab_blocks *w, size_t d) {
    size_t more = w->streams && d == w->along.last ? (ISALAB_LINE - 2) / w->along.inner + 1 : 0;
    return least(w->shape->extent[d], w->piece[d] + more);
}

/* What a block touches of one array. Its innermost dimensions, as far as they skip no whole line, make a span
 * of `length` elements, and the others repeat that `count` times. */
typedef struct {
    size_t length, count;
    size_t rank, extent[ISALAB_MAX_RANK], stride[ISALAB_MAX_RANK]; /* of those others */
    size_t packed[ISALAB_MAX_RANK]; /* every dimension's stride, were the spans laid end to end */
} spans;

static spans spans_of(const isalab_blocks *w, const size_t stride[], const size_t order[]) {
    spans s = {.length = 1, .count = 1};
    for (size_t i = 0; i < w->shape->rank; i++) {
        size_t d = order[i], extent = touched(w, d);
        if (extent == 1 || stride[d] == 0)
            continue;
        if (s.rank == 0 && stride[d] < s.length + ISALAB_LINE) {
            s.packed[d] = stride[d];
            s.length += (extent - 1) * stride[d];
        } else {
            s.packed[d] = s.length * s.count;
            s.count *= extent;
            s.extent[s.rank] = extent;
            s.stride[s.rank++] = stride[d];
        }
    }
    return s;
}

/* The table has `count` places in the first span. */
static size_t repeat_for_each_span(uint32_t table[], size_t count, const spans *s) {
    for (size_t i = 0; i < s->rank; i++)
        count = repeat(table, count, s->stride[i], count * s->extent[i]);
    return count;
}

/* The hardware's prefetcher follows a single span, and spans of a page or more. Software does better there
 * only from the loop of a row that streams. That fetches a line for each that it writes, which is too few for
 * spans that are mostly gaps. */
static bool is_worth_fetching(const isalab_blocks *w, const spans *s) {
    if (s->count > 1 && s->length < PAGE)
        return true;
    return w->streams && s->length * s->count <= 2 * block_size(w);
}

static void list_lines(const isalab_blocks *w, const spans *s, size_t rows, isalab_lines *lines) {
    size_t count = 1, in_span = (s->length + ISALAB_LINE - 2) / ISALAB_LINE + 1; /* at the worst alignment */
    lines->at[0] = 0;
    if (is_worth_fetching(w, s) && in_span * s->count <= ISALAB_MOST_LINES) {
        repeat(lines->at, 1, ISALAB_LINE, in_span);
        lines->at[in_span - 1] = (uint32_t)s->length - 1;
        count = repeat_for_each_span(lines->at, in_span, s);
        lines->a_row = (count + rows - 1) / rows;
    }
    repeat(lines->at, count, 0, ISALAB_MOST_LINES + ISALAB_MOST_ROWS); /* the kernel may read past the last */
}

/* Whether more spans begin in one set of the L1 cache than it can hold, as when strides are powers of two. */
static bool crowds_a_set(const uint32_t span_at[], size_t count) {
    uint8_t in_set[L1_SETS] = {0};
    for (size_t i = 0; i < count; i++)
        if (++in_set[span_at[i] / ISALAB_LINE % L1_SETS] > L1_WAYS)
            return true;
    return false;
}

/* A row comes back to each line of src many times. A buffer mends the two cases where that is slow. In one,
 * the lines crowd each other out of the cache. In the other, src and dst advance in step. A load may then
 * share its low 12 address bits with a non-temporal store just before it, and wait for that store: on a Zen
 * 4, with both arrays on a page boundary, that took up to twice as long. */
static bool plan_buffering(isalab_blocks *w, const spans *s) {
    isalab_buffering *b = &w->buffering;
    if (w->kind == ISALAB_RUN || s->length < ISALAB_VECTOR ||
        s->length * s->count > least(2 * block_size(w), ISALAB_MOST_BUFFERED))
        return false;
    b->at[0] = 0;
    repeat_for_each_span(b->at, 1, s);
    bool is_in_step = s->count == 1 && w->kind == ISALAB_LISTED && w->streams;
    if (!is_in_step && !crowds_a_set(b->at, s->count))
        return false;
    b->count = s->count;
    b->length = s->length;
    b->src_end = 1;
    for (size_t d = 0; d < w->shape->rank; d++)
        b->src_end += (w->shape->extent[d] - 1) * w->shape->src_stride[d];
    return true;
}

static bool fits_32_bits(const isalab_blocks *w) {
    size_t reach = 0;
    for (size_t d = 0; d < w->shape->rank; d++)
        reach += (touched(w, d) - 1) * most(w->shape->src_stride[d], w->shape->dst_stride[d]);
    return reach <= UINT32_MAX;
}

bool isalab_make_block_tables(isalab_blocks *w) {
    static const size_t DST_ORDER[] = {0, 1, 2, 3, 4}; /* of a merged shape */
    if (!fits_32_bits(w))
        return false;
    w->src_lines.a_row = w->dst_lines.a_row = w->buffering.count = 0;
    const spans in_src = spans_of(w, w->shape->src_stride, w->order);
    const size_t *src_stride = plan_buffering(w, &in_src) ? in_src.packed : w->shape->src_stride;
    const size_t *dst_stride = w->shape->dst_stride;

    w->src_step = src_stride[0];
    if (w->kind == ISALAB_LISTED)
        list_row(w, src_stride, w->src_at);
    list_rows(w, src_stride, w->row_src);
    size_t rows = list_rows(w, dst_stride, w->row_dst);

    if (w->streams) {
        list_lines(w, &in_src, rows, &w->src_lines);
    } else if (isalab_elements(w->shape) >= FETCH_FROM) { /* an ordinary store must read its line first */
        const spans in_dst = spans_of(w, dst_stride, DST_ORDER);
        list_lines(w, &in_src, rows, &w->src_lines);
        list_lines(w, &in_dst, rows, &w->dst_lines);
    }
    return true;
}
