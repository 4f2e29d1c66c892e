/* A product's inputs, where they differ from those of any reference. */
#include "reference/product/product.h"

#include "base/alloc.h"
#include "base/hash.h"
#include "reference/inputs/fill.h"
#include <float.h>
#include <math.h>
#include <sys/param.h>

enum { SPARSE_ROWS = 16 };

static void store(const problem *p, size_t array, size_t index, double value) {
    element_type type = array_type(p, array);
    uint64_t bits = element_bits(type, value);
    memcpy((char *)p->arrays[array] + index * type_size(type), &bits, type_size(type));
}

/* Only a few rows of B are not 0, among them the first and the last. So every sum is short, at any k. */
static void draw_sparse_rows(const problem *real, const recipe *r, size_t array, span s) {
    const product x = product_of(real);
    memset(x.b + s.first * type_size(x.type), 0, s.count * type_size(x.type));
    for (size_t i = 0; i <= SPARSE_ROWS && s.count; i++) {
        size_t row = i == SPARSE_ROWS ? x.k - 1 : x.k * i / SPARSE_ROWS;
        size_t first = MAX(row * x.n, s.first);
        size_t end = MIN((row + 1) * x.n, s.first + s.count);
        if (first < end)
            draw_array(real, r, array, (span){first, end - first});
    }
}

/* What a row of A or a column of B may hold on DATA_SPECIAL. The other values are below 1/2, so a sum with a
 * largest value from each matrix does not overflow in any order. */
typedef enum { AN_INFINITY, A_SUBNORMAL_AMONG_ZEROS, THE_LARGEST, ALL_TINY, A_NAN, SPECIAL_KINDS } special;

static double special_value(special kind, element_type type, bool is_the_place, double drawn) {
    double least_normal = type == F32 ? (double)FLT_MIN : DBL_MIN;
    if (kind == ALL_TINY)
        return drawn * 256 * least_normal;
    if (kind == A_SUBNORMAL_AMONG_ZEROS)
        return is_the_place ? drawn * least_normal : 0;
    if (!is_the_place)
        return drawn;
    if (kind == THE_LARGEST)
        return copysign(type == F32 ? (double)FLT_MAX : DBL_MAX, drawn);
    return kind == A_NAN ? (double)NAN : copysign((double)INFINITY, drawn);
}

/* Along k. Each matrix's subnormal meets the other's largest value, and so shows all its bits. */
static size_t special_place(special kind, bool in_a, uint32_t salt, size_t k) {
    if (kind == THE_LARGEST || kind == A_SUBNORMAL_AMONG_ZEROS)
        return (salt % k + ((kind == THE_LARGEST) == in_a ? 0 : k / 2)) % k;
    return hash_index(salt, 2 * kind + in_a) % k;
}

/* They go in lines of the sample, so that what they give is judged. A small matrix has only some kinds. */
static void add_special_values(const problem *p, size_t array, bool in_a, span s) {
    const product x = product_of(p);
    uint32_t salt = hash_index(hash_index(hash_index(x.seed, x.m), x.n), x.k);
    size_t lines = in_a ? x.sampled_rows : x.sampled_columns;
    size_t count = lines / 2 < SPECIAL_KINDS ? (lines + 1) / 2 : SPECIAL_KINDS;
    for (size_t i = 0; i < count && s.count; i++) {
        special kind = (special)((hash_index(salt, in_a) + i) % SPECIAL_KINDS);
        span stretch = split_in_units(lines, 1, i, count);
        size_t index = stretch.first + hash_index(salt + in_a, i) % stretch.count;
        size_t line = in_a ? sampled_row(&x, index) : sampled_column(&x, index);
        size_t place = special_place(kind, in_a, salt, x.k);
        for (size_t depth = 0; depth < x.k; depth++) {
            size_t at = in_a ? line * x.k + depth : depth * x.n + line;
            if (at - s.first < s.count)
                store(p, array, at, special_value(kind, x.type, depth == place, element_at(p, array, at)));
        }
    }
}

/* This is built against a kernel that scales each line by its largest value. At each depth, A and B have one
 * of five pairs of sizes, none of which makes a large term. With an even k, a line has only two tiny values.
 */
static void make_uneven(const problem *p, size_t array, bool in_a, span s) {
    enum { ZERO, TINY, LARGE, PAIRS = 5, LEAST_DROP = 12, DROPS = 36 };
    static const int pairs[PAIRS][2] = {
        {TINY, LARGE}, {LARGE, TINY}, {TINY, TINY}, {LARGE, ZERO}, {ZERO, LARGE}};
    const product x = product_of(p);
    for (size_t at = s.first; at < s.first + s.count; at++) {
        const size_t line = in_a ? at / x.k : at % x.n, depth = in_a ? at % x.k : at / x.n;
        const size_t pair = x.k % 2            ? depth % PAIRS
                            : depth == 0       ? 0
                            : depth == x.k / 2 ? 1
                            : depth == x.k - 1 ? 2
                                               : 3 + depth % 2;
        const int size = pairs[pair][!in_a];
        if (size != LARGE)
            store(p, array, at,
                  size == ZERO ? 0
                               : ldexp(element_at(p, array, at),
                                       -LEAST_DROP - (int)(hash_index(x.seed + in_a, line) % DROPS)));
    }
}

/* Every share of the work reads all of B, so the threads write equal parts of it. */
static span equal_part(const problem *p, size_t array, span s) {
    exact_sum length = length_of(p, array), extent = whole_span(p).count;
    if (!extent)
        return (span){0, (size_t)length};
    size_t first = (size_t)(length * s.first / extent);
    return (span){first, (size_t)(length * (s.first + s.count) / extent) - first};
}

exact_sum product_fill(const problem *p, span s) {
    problem dense = *p;
    dense.data = p->data == DATA_SPARSE || p->data == DATA_UNEVEN ? DATA_REAL : p->data;
    const recipe r = recipe_of(&dense);
    for (int matrix = ISALAB_MATRIX_A; matrix <= ISALAB_MATRIX_B; matrix++) {
        size_t array = matrix_array(reference_of(p), matrix);
        span part = equal_part(p, array, s);
        if (p->data == DATA_SPARSE && matrix == ISALAB_MATRIX_B)
            draw_sparse_rows(&dense, &r, array, part);
        else
            draw_array(&dense, &r, array, part);
        if (p->data == DATA_SPECIAL)
            add_special_values(p, array, matrix == ISALAB_MATRIX_A, part);
        if (p->data == DATA_UNEVEN)
            make_uneven(p, array, matrix == ISALAB_MATRIX_A, part);
    }
    return 0;
}

/* A change of ordinary size would be lost in the rounding of a long sum. */
bool product_change(const problem *p, uint32_t choice, input_change *change) {
    const product x = product_of(p);
    size_t array = matrix_array(reference_of(p), x.m > x.n ? ISALAB_MATRIX_A : ISALAB_MATRIX_B);
    size_t length = length_of(p, array), size = type_size(x.type);
    if (length)
        *change = (input_change){array, choice % length * size, size,
                                 element_bits(x.type, is_exact(p->data) ? 4 : 4 + (double)x.k / 4)};
    return length;
}

text product_words(const problem *p) {
    if (p->data == DATA_SPARSE)
        return text_of("both factors hold real values from -1 to 1, but most rows of the second are 0");
    if (p->data == DATA_UNEVEN)
        return text_of("each factor has real values from -1 to 1 that meet the other's zeros or tiny values");
    return text_of("%s%s", reference_words(p).s,
                   p->data == DATA_SPECIAL ? ", and a few lines have an infinity, a NaN or an extreme value"
                                           : "");
}
