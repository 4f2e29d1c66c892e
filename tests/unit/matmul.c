/* The CPU's matrix products, on shapes that cross every cache block and edge tile, and on several threads. */
#include "base/alloc.h"
#include "base/hash.h"
#include "calling/kernel.h"
#include "platform/cpu.h"
#include "reference/register.h"
#include "unit.h"
#include <isalab/matmul.h>
#include <omp.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

typedef ISALAB_SIGNATURE_matmul(float, kernel);

/* The linker sends the kernels' calls here. Bit i of `refusals` fails the i-th. */
static atomic_uint refusals, allocations;
// NOLINTBEGIN(bugprone-reserved-identifier)
void *__real_aligned_alloc(size_t alignment, size_t bytes);
void *__wrap_aligned_alloc(size_t alignment, size_t bytes);
void *__wrap_aligned_alloc(size_t alignment, size_t bytes) {
    return refusals >> (allocations++ % 32) & 1 ? NULL : __real_aligned_alloc(alignment, bytes);
}
// NOLINTEND(bugprone-reserved-identifier)

typedef struct {
    float *at;
    char *mapping;
    size_t bytes;
} matrix;

/* Small integers, whose sums are exact in any order. The page after the last one faults. */
static matrix new_matrix(size_t count, uint32_t seed) {
    size_t page = (size_t)getpagesize(), bytes = (count * sizeof(float) / page + 2) * page;
    char *mapping = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert_int_equal(mprotect(mapping + bytes - page, page, PROT_NONE), 0);
    float *at = (float *)(mapping + bytes - page) - count;
    for (size_t i = 0; i < count; i++)
        at[i] = (float)draw_below(&seed, 15) - 7;
    return (matrix){at, mapping, bytes};
}

typedef struct {
    size_t m, n, k;
    matrix a, b, c;
} product;

static product new_product(size_t m, size_t n, size_t k) {
    return (product){m, n, k, new_matrix(m * k, 1), new_matrix(k * n, 2), new_matrix(m * n, 3)};
}

static void assert_right(const variant *v, int threads, const product *p, const float *expected) {
    for (size_t i = 0; i < p->m * p->n; i++)
        p->c.at[i] = 0.5F;
    omp_set_num_threads(threads);
    ((kernel *)v->declared->entry)(p->m, p->n, p->k, p->a.at, p->b.at, p->c.at);
    for (size_t i = 0; i < p->m * p->n; i++)
        if (isnan(expected[i]) ? !isnan(p->c.at[i]) : p->c.at[i] != expected[i])
            fail_msg("%s on %d threads, %zux%zux%zu: c[%zu] is %g, not %g", v->name, threads, p->m, p->n,
                     p->k, i, (double)p->c.at[i], (double)expected[i]);
}

/* Frees the product. The right answer is the reference's at -O3. */
static void try_every_kernel(product p) {
    const variant *plain = variant_named(workload_named("matmul"), F32, "c_O3");
    float *expected = allocate(p.m * p.n + 1, sizeof *expected);
    ((kernel *)plain->declared->entry)(p.m, p.n, p.k, p.a.at, p.b.at, expected);
    for (size_t i = 0; i < variant_count(); i++) {
        const variant *v = variant_at(i);
        if (v->workload != plain->workload || v->declared->rung <= plain->declared->rung ||
            !kernel_open(&(open_kernel){0}, v, (runner_setting){0}, &(text){""}))
            continue;
        for (int threads = v->role == ROLE_TUNED ? 3 : 1; threads > 0; threads--)
            assert_right(v, threads, &p, expected);
    }
    free(expected);
    munmap(p.a.mapping, p.a.bytes);
    munmap(p.b.mapping, p.b.bytes);
    munmap(p.c.mapping, p.c.bytes);
}

/* This comes first, while no buffer has been kept. */
TEST(a_failed_allocation_gives_the_right_answer) {
    static const unsigned patterns[] = {~0U, ~1U, ~3U, 5};
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        refusals = patterns[i];
        allocations = 0;
        try_every_kernel(new_product(50, 300, 200));
    }
    refusals = 0;
}

TEST(every_size_of_tile_is_right) {
    for (size_t m = 1; m <= 13; m++)
        for (size_t n = 1; n <= 130; n++)
            try_every_kernel(new_product(m, n, 1 + (m + 5 * n) % 70));
}

/* A block is at most 2^19 floats, and 1024 rows deep. */
TEST(shapes_that_cross_blocks_and_strips_are_right) {
    static const size_t shapes[][3] = {
        {31, 1100, 1100}, {7, 601, 2111}, {151, 67, 2100}, {2003, 37, 41},  {3, 70001, 9},
        {1, 1, 1100000},  {200, 257, 33}, {48, 1024, 512}, {1100, 1000, 1}, {5, 9, 0},
    };
    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        try_every_kernel(new_product(shapes[i][0], shapes[i][1], shapes[i][2]));
}

TEST(infinities_and_nan_reach_only_their_own_rows_and_columns) {
    product p = new_product(20, 77, 1101);
    p.a.at[0] = p.a.at[p.m * p.k - 1] = INFINITY;
    p.a.at[7 * p.k + 600] = NAN;
    p.b.at[p.k * p.n - 1] = p.b.at[3] = -INFINITY;
    p.b.at[500 * p.n + 64] = NAN;
    try_every_kernel(p);
}

TEST(subnormals_are_not_flushed) {
    product p = new_product(7, 19, 21);
    for (size_t i = 0; i < p.m * p.k; i++)
        p.a.at[i] *= 0x1p-149F;
    try_every_kernel(p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failed_allocation_gives_the_right_answer),
        cmocka_unit_test(every_size_of_tile_is_right),
        cmocka_unit_test(shapes_that_cross_blocks_and_strips_are_right),
        cmocka_unit_test(infinities_and_nan_reach_only_their_own_rows_and_columns),
        cmocka_unit_test(subnormals_are_not_flushed),
    };
    error e;
    if (!cpu_open(&e) || !references_open(false, &e) || !registry_open(&e))
        return 1;
    return cmocka_run_group_tests(tests, NULL, NULL);
}
