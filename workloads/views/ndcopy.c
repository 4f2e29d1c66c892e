/* The workload `ndcopy`. Its contract is include/isalab/ndcopy.h. */
#include "base/hash.h"
#include "view.h"
#include "view_verify.h"

enum { SRC, DST, INDEX };

typedef struct {
    uint32_t seed;
    uint32_t zero_below; /* so many of 256 elements are 0 */
} source;

static source source_of(const problem *p) {
    return (source){scramble(input_seed(p)), p->data == DATA_ZEROS ? 64 : 0};
}

/* The exponent is kept ordinary, because one of the peers multiplies by 1. */
static inline uint32_t pattern(source from, size_t place) {
    uint32_t bits = hash_index(from.seed, place);
    return (bits & 0xFF) < from.zero_below ? 0 : (bits & 0xBFFFFFFF) | 0x20000000;
}

VECTORISED static void write_source(source from, uint32_t *src, span s) {
    for (size_t i = s.first; i < s.first + s.count; i++)
        src[i] = pattern(from, i);
}

static exact_sum fill(const problem *p, span s) {
    write_source(source_of(p), p->arrays[SRC], array_share(p, SRC, s));
    if (s.first == 0 && (s.count || !p->n))
        view_fill_index(p, p->arrays[INDEX]);
    return 0;
}

static size_t arguments(const problem *p, void *const arrays[], span s, uint64_t out[]) {
    view_slice slice = view_slice_of(p, s, arrays[INDEX]);
    out[0] = s.count;
    out[1] = element_address(p, arrays[SRC], slice.src_first);
    out[2] = element_address(p, arrays[DST], slice.dst_first);
    out[3] = keep_for_call(out, &slice.shape, sizeof slice.shape);
    return 4;
}

VECTORISED static bool run_holds_pattern(source from, const uint32_t *dst, view_row row) {
    uint32_t differences = 0;
    for (size_t i = 0; i < row.count; i++)
        differences |= dst[i] ^ pattern(from, row.src + i * row.src_step);
    return differences == 0;
}

static size_t judge_row(const problem *p, size_t array, const view_row *row, text *what) {
    const uint32_t *dst = (const uint32_t *)p->arrays[array] + row->dst;
    source from = source_of(p);
    if (row->dst_step == 1 && !row->index && run_holds_pattern(from, dst, *row))
        return row->count;
    size_t i = 0;
    while (i < row->count && dst[i * row->dst_step] == pattern(from, src_place(row, i)))
        i++;
    if (i < row->count)
        *what =
            text_of("has the bits 0x%08x, and should have those of src[%zu], 0x%08x", dst[i * row->dst_step],
                    src_place(row, i) - view_of(p).first, pattern(from, src_place(row, i)));
    return i;
}

static bool verify(const problem *p, span s, text *why) {
    return view_verify(p, DST, s, p->arrays[INDEX], judge_row, why);
}

/* A broadcast's one column stays in the cache. */
static size_t bytes_that_count(const problem *p) {
    return (form_of(p->workload, p->case_name)->kind == BROADCAST ? 1 : 2) * array_bytes(p);
}

static const workload ndcopy = {
    .name = "ndcopy",
    .about = "dst = src, over views of up to five dimensions, each with its own strides. The bytes that "
             "count are the view's elements, read and written; for a broadcast, those written.",
    .inputs = "src holds ordinary floats hashed from the index and the seed, and dst starts as filler "
              "bytes. Every bit of dst's elements is compared with src, and its padding must stay as it was.",
    .cases = (const char *const[]){"dense2d", "dense5d", "interior2d", "interior5d", "broadcast", "transpose",
                                   "reverse5d", "gather", "strided", "to_pixels", "to_planes", "thin",
                                   "small_blocks", "permuted", NULL},
    .own =
        (view_form[]){
            {"two dense matrices", DENSE, 1, 2, .rank = 2},
            {"two dense arrays", DENSE, 3, 5, 5, .leading = {50, 5, 5, 6}},
            {"matrices less a border of 1", INTERIOR, 1, 2, .rank = 2},
            {"arrays less a border of 1 in three dimensions", INTERIOR, 3, 5, 5, .leading = {48, 3, 3, 6}},
            {"one column to every column", BROADCAST, 2, 5, .rank = 2},
            {"a matrix to its transpose", REVERSED, 2, 2, .rank = 2},
            {"the dimensions in reverse order", REVERSED, 3, 5, 5, .leading = {50, 5, 5, 6}},
            {"a shuffled index vector for each dimension", GATHERED, 1, 5, .rank = 2},
            {"strides of your own, or else every second row and column", STRIDED, 1, 5, 2,
             .takes_strides = true},
            {"up to 8 planes to pixels", TO_PIXELS, 2, 3, .takes_strides = true},
            {"pixels to up to 8 planes", TO_PLANES, 2, 3, .takes_strides = true},
            {"transposes with a side of up to 64", THIN, 2, 3, .takes_strides = true},
            {"a permutation, with all extents but the last up to 8", SMALL_BLOCKS, 3, 5,
             .takes_strides = true},
            {"any permutation", PERMUTED, 3, 5, .takes_strides = true},
        },
    VIEW_FIELDS,
    .parameters = {COUNT_PARAMETER, {.name = "src"}, {.name = "dst"}, {"shape", .kind = POINTER}},
    .arrays =
        {[SRC] = {.name = "src"}, [DST] = {"dst", .is_output = true}, [INDEX] = {"index", .is_index = true}},
    .calls = &(const call_hooks){arguments, VIEW_CALLS, .useful_bytes = bytes_that_count},
    .answers = &(const answer_hooks){fill, .verify = verify},
};
WORKLOAD(ndcopy)
