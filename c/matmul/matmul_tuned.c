/* Blocks, packs and shares out the tuned matrix product. matmul_tuned.h says why. */
#include "matmul_tuned.h"

#include "matmul_rows.h"
#include "packing_buffer.h"
#include <omp.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <string.h>
#include <unistd.h>

enum {
    LINE = 64,
    UNROLL = 8,            /* steps in an iteration of a micro-kernel */
    DEPTH_STEP = 64,       /* in the search for a depth */
    LARGEST_TILE = 6 * 64, /* in floats */
    USUAL_L2 = 256 << 10,  /* where the CPU does not say: the least of any with AVX2 */
    /* Multiply-adds. A batch takes some 20 us, and claiming it a hundredth of that. A smaller product is done
     * before other threads have woken. */
    BATCH_WORK = 1 << 20,
    /* A strip reads all of A. At this width that is 2 GB/s for a core that does 128 GFLOP/s. */
    NARROWEST_STRIP = 128,
    /* Packing a block takes about as long as multiplying this many rows of A by it. */
    ROWS_FOR_A_PACKING = 24,
    /* Rows of B between a prefetch and its use: enough to cover the latency of memory. */
    PACK_AHEAD = 4,
};

/* A strip's work is a list of batches: for each of its blocks of B, from the top, each few rows of A. */
typedef struct {
    _Alignas(LINE) atomic_size_t claimed; /* batches */
    atomic_size_t threads;
} strip;

typedef struct {
    const micro_kernels *kernels;
    const matrix_unit *unit;
    size_t m, n, k;
    const float *a, *b;
    float *c;
    size_t panel_width, panels; /* a panel is the columns of one tile */
    size_t depth, blocks;       /* rows of a block, and blocks in a strip */
    size_t batch_rows, batches; /* batches for each block */
    size_t strip_count;
    strip *strips;
    atomic_size_t *blocks_done; /* [strip_count][batches] */
    atomic_size_t started;      /* strips */
} product;

/* Where a block lies in B. */
typedef struct {
    size_t row, depth, column, width;
} block;

static size_t smaller(size_t x, size_t y) {
    return x < y ? x : y;
}

static size_t divide_up(size_t x, size_t y) {
    return (x + y - 1) / y;
}

/* Half of L2, which leaves room for the rows of A and C that pass through. */
static size_t bytes_in_a_block(void) {
    static atomic_size_t known; /* asking the CPU is slow in a virtual machine */
    if (!known) {
        long l2 = sysconf(_SC_LEVEL2_CACHE_SIZE);
        known = smaller((l2 > USUAL_L2 ? (size_t)l2 : USUAL_L2) / 2, BUFFER_BYTES);
    }
    return known;
}

/* A is read once for each strip, and C is read and written once for each block. So the traffic is least when
 * a block is about twice as deep as it is wide. */
static void choose_blocks(product *p, size_t threads) {
    size_t floats = bytes_in_a_block() / sizeof(float), deepest = DEPTH_STEP, step = UNROLL,
           rows = p->kernels->rows;
    while (deepest * deepest < 2 * floats)
        deepest += DEPTH_STEP;
    if (p->unit) { /* the buffer then has room for a block in both forms */
        size_t bytes = p->unit->bytes_an_element;
        floats = smaller(bytes_in_a_block() / bytes, BUFFER_BYTES / (bytes + sizeof(float)));
        deepest = p->unit->deepest;
        step = rows = p->unit->side;
    }
    p->depth = divide_up(divide_up(p->k, divide_up(p->k, deepest)), step) * step;
    p->blocks = divide_up(p->k, p->depth);

    p->panel_width = p->kernels->vectors * p->kernels->lanes;
    p->panels = divide_up(p->n, p->panel_width);
    size_t fewest = divide_up(p->panels, floats / (p->depth * p->panel_width));
    size_t for_threads = smaller(divide_up(fewest, threads) * threads, p->n / NARROWEST_STRIP);
    p->strip_count = fewest > for_threads ? fewest : for_threads;

    size_t row_work = p->depth * divide_up(p->n, p->strip_count);
    p->batch_rows = divide_up(BATCH_WORK, row_work * rows) * rows;
    p->batches = divide_up(p->m, p->batch_rows);
}

/* The strips differ in width by one panel at most. */
static block block_at(const product *p, size_t s, size_t number) {
    size_t row = number * p->depth, column = s * p->panels / p->strip_count * p->panel_width;
    size_t end = smaller((s + 1) * p->panels / p->strip_count * p->panel_width, p->n);
    return (block){row, smaller(p->depth, p->k - row), column, end - column};
}

/* Panel after panel, each with its rows together. Zeros fill out the last panel. They affect only columns
 * that are thrown away, so it does no harm that infinity times zero is NaN. */
static void pack(const product *p, block at, float *packed) {
    enum { LINE_FLOATS = LINE / sizeof(float) };
    size_t width = p->panel_width, whole = at.width / width * width, n = p->n;
    for (size_t row = 0; row < at.depth; row++) {
        const float *from = p->b + (at.row + row) * n + at.column;
        size_t ahead = row + PACK_AHEAD < at.depth ? PACK_AHEAD * n : 0;
        float *to = packed + row * width;
        for (size_t j = 0; j < whole; j += width, to += at.depth * width)
            for (size_t i = 0; i < width; i += LINE_FLOATS) {
                __builtin_prefetch(from + ahead + j + i, 0, 2);
                __builtin_memcpy(to + i, from + j + i, LINE); /* becomes vector moves */
            }
        if (whole < at.width) {
            memset(to, 0, width * sizeof *to);
            memcpy(to, from + whole, (at.width - whole) * sizeof *to);
        }
    }
}

/* A tile that ends within a vector is computed aside, and its real columns are copied. */
static void multiply_ragged_tile(tile_function *function, tile t, size_t rows, size_t columns, size_t width) {
    _Alignas(LINE) float aside[LARGEST_TILE];
    tile whole = t;
    whole.c = aside;
    whole.c_stride = width * sizeof(float);
    whole.adds = false;
    for (size_t i = 0; i < rows; i++)
        __builtin_prefetch(t.c + i * t.c_stride / sizeof(float));
    function(&whole);
    for (size_t i = 0; i < rows; i++, t.c += t.c_stride / sizeof(float))
        for (size_t j = 0; j < columns; j++)
            t.c[j] = t.adds ? t.c[j] + aside[i * width + j] : aside[i * width + j];
}

/* One row of tiles. Each prefetches its share of the rows of A that come next, at `ahead`. */
static void multiply_tiles(const product *p, block at, const float *packed, size_t row, size_t rows,
                           const float *ahead) {
    const micro_kernels *kernels = p->kernels;
    size_t width = p->panel_width;
    size_t tiles = divide_up(at.width, width), share = at.depth / tiles;
    tile_function *const *functions = kernels->functions + (rows - 1) * kernels->vectors;
    tile t = {.depth = at.depth,
              .a = p->a + row * p->k + at.row,
              .a_stride = p->k * sizeof(float),
              .c_stride = p->n * sizeof(float),
              .adds = at.row > 0,
              .ahead_step = divide_up(UNROLL * sizeof(float), tiles)};
    for (size_t j = 0; j < at.width; j += width, ahead += share) {
        size_t columns = at.width - j;
        t.b = packed + j * at.depth;
        t.c = p->c + row * p->n + at.column + j;
        t.ahead = ahead;
        if (columns >= width)
            functions[kernels->vectors - 1](&t);
        else if (columns % kernels->lanes == 0)
            functions[columns / kernels->lanes - 1](&t);
        else
            multiply_ragged_tile(functions[columns / kernels->lanes], t, rows, columns, width);
    }
}

static const float *first_of_a(const product *p, size_t batch) {
    return p->a + batch % p->batches * p->batch_rows * p->k + batch / p->batches * p->depth;
}

/* The block that a thread has in its buffer. The micro-kernels' form is packed only once it is needed. */
typedef struct {
    block at;
    float *packed;
    bool is_packed;
    void *for_unit; /* NULL if there is no unit, or it cannot take this block */
} held_block;

static held_block hold(const product *p, block at, float *buffer) {
    held_block held = {at, buffer, false, NULL};
    float *after = buffer + p->depth * divide_up(at.width, p->panel_width) * p->panel_width;
    if (p->unit &&
        p->unit->pack((matrix_part){p->b + at.row * p->n + at.column, at.depth, at.width, p->n}, after))
        held.for_unit = after;
    return held;
}

/* `next` is the rows of A that follow these. */
static void multiply_rows(const product *p, held_block *held, size_t row, size_t end, const float *next) {
    const block at = held->at;
    for (size_t rows; row < end; row += rows) {
        const float *a = p->a + row * p->k + at.row;
        rows = held->for_unit ? smaller(p->unit->side, end - row) : 0;
        if (rows && p->unit->multiply(&(band){{a, rows, at.depth, p->k},
                                              held->for_unit,
                                              p->c + row * p->n + at.column,
                                              at.width,
                                              p->n,
                                              at.row > 0,
                                              row + rows < end ? a + rows * p->k : next}))
            continue;
        if (!held->is_packed)
            pack(p, at, held->packed);
        held->is_packed = true;
        rows = smaller(p->kernels->rows, end - row);
        multiply_tiles(p, at, held->packed, row, rows, row + rows < end ? a + rows * p->k : next);
    }
}

/* Claims batches until the strip has none left, one in advance, so as to know what to prefetch. */
static void work_on_strip(product *p, size_t s, float *buffer) {
    size_t all = p->blocks * p->batches, held_number = p->blocks;
    held_block held = {0};
    p->strips[s].threads++;
    for (size_t batch = p->strips[s].claimed++, next; batch < all; batch = next) {
        size_t number = batch / p->batches, row = batch % p->batches * p->batch_rows;
        if (number != held_number)
            held = hold(p, block_at(p, s, held_number = number), buffer);
        next = p->strips[s].claimed++;
        /* Another thread may still be adding the block above to these rows of C. */
        atomic_size_t *done = &p->blocks_done[s * p->batches + batch % p->batches];
        while (atomic_load_explicit(done, memory_order_acquire) < number)
            sched_yield();
        multiply_rows(p, &held, row, smaller(row + p->batch_rows, p->m),
                      first_of_a(p, next < all ? next : batch));
        atomic_store_explicit(done, number + 1, memory_order_release);
    }
}

/* The one that would give a newcomer most rows, if they are worth packing a block for; else strip_count. */
static size_t strip_to_help(const product *p) {
    size_t all = p->blocks * p->batches, best = p->strip_count, most = ROWS_FOR_A_PACKING;
    for (size_t s = 0; s < p->strip_count; s++) {
        size_t rows = (all - smaller(p->strips[s].claimed, all)) * p->batch_rows / (p->strips[s].threads + 1);
        if (rows > most) {
            most = rows;
            best = s;
        }
    }
    return best;
}

/* A thread that gets no buffer leaves the work to the others. */
static void work(product *p, size_t thread, size_t threads) {
    float *packed = take_buffer(thread);
    if (!packed)
        return;
    for (size_t s; (s = p->started++) < p->strip_count || s < threads;)
        work_on_strip(p, s % p->strip_count, packed); // NOLINT(clang-analyzer-core.DivideZero): n is not 0
    for (size_t s; (s = strip_to_help(p)) < p->strip_count;)
        work_on_strip(p, s, packed);
    keep_buffer(thread, packed);
}

/* False, with C untouched, if there was no memory. */
static bool multiply(product *p) {
    bool is_small = p->m * p->n <= BATCH_WORK / p->k;
    size_t threads = is_small ? 1 : (size_t)omp_get_max_threads();
    choose_blocks(p, threads);
    p->strips = aligned_alloc(LINE, p->strip_count * sizeof *p->strips);
    p->blocks_done = calloc(p->strip_count * p->batches, sizeof *p->blocks_done);
    if (p->strips && p->blocks_done) {
        memset(p->strips, 0, p->strip_count * sizeof *p->strips);
        if (threads == 1) {
            work(p, 0, 1);
        } else {
#pragma omp parallel
            work(p, (size_t)omp_get_thread_num(), threads);
        }
    }
    free(p->strips);
    free(p->blocks_done);
    return p->started > 0;
}

void matmul_tuned(const micro_kernels *kernels, const matrix_unit *unit, size_t m, size_t n, size_t k,
                  const float *a, const float *b, float *c) {
    product p = {.kernels = kernels, .unit = unit, .m = m, .n = n, .k = k, .a = a, .b = b, .c = c};
    if (m == 0 || n == 0 || k == 0 || !multiply(&p))
        multiply_by_rows(m, n, k, a, b, c);
}
