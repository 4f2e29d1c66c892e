/* The planner's blocks, and the tuned ndcopy on views large enough to use them. */
#include "../../workloads/views/shapes.h"
#include "base/alloc.h"
#include "base/hash.h"
#include "calling/kernel.h"
#include "unit.h"
#include "workload/shape.h"
#include <isalab/blocks.h>
#include <isalab/ndcopy.h>
#include <isalab/plan.h>
#include <stdlib.h>

/* As in ndcopy_avx2_tuned.asm. */
enum { BLOCKS_FROM = 32768, LARGE_FROM = (3 << 20) / 4, LONG_RUN = 512, TILE = 16 };

static isalab_blocks blocks;

TEST(three_planes_become_one_listed_row) {
    const isalab_shape s = {2, {3, 10000, 1, 1, 1}, {10000, 1}, {1, 3}, {NULL}};
    const uint32_t places[] = {0, 10000, 20000, 1, 10001, 20001, 2};
    assert_true(isalab_begin_blocks(&blocks, &s, false));
    assert_int_equal(blocks.kind, ISALAB_LISTED);
    assert_memory_equal(blocks.src_at, places, sizeof places);
    size_t done = 0;
    for (; isalab_next_block(&blocks); done += blocks.now.length) {
        assert_int_equal(blocks.now.rows, 1);
        assert_int_equal(blocks.now.dst, done);
        assert_int_equal(blocks.now.src, done / 3);
    }
    assert_int_equal(done, 30000);
}

static bool is_left_to_blocks(const isalab_shape *shape) {
    isalab_walk walk;
    isalab_begin_walk(&walk, shape, TILE);
    const isalab_shape *s = &walk.merged;
    size_t n = isalab_elements(s);
    if (walk.across)
        return n >= LARGE_FROM && s->dst_stride[walk.across] % ISALAB_LINE;
    return n >= BLOCKS_FROM && !(isalab_has_runs(s) && s->extent[0] >= LONG_RUN);
}

TEST(the_sweep_reaches_every_kind_of_block) {
    unsigned kinds[2] = {0}, buffered[2] = {0}, fetches_dst = 0; /* by whether it streams */
    size_t count;
    isalab_shape *all = shapes_to_try(form_of(workload_named("ndcopy"), "strided"), 1, &count);
    for (const isalab_shape *s = all; s < all + count; s++) {
        const isalab_shape merged = isalab_merge(s);
        if (!is_left_to_blocks(s) || !isalab_begin_blocks(&blocks, &merged, isalab_elements(s) >= LARGE_FROM))
            continue;
        kinds[blocks.streams] |= 1u << blocks.kind;
        buffered[blocks.streams] |= blocks.buffering.count > 1 ? 2 : (unsigned)blocks.buffering.count;
        fetches_dst |= blocks.dst_lines.a_row > 0;
    }
    assert_int_equal(kinds[0], (2 << ISALAB_LISTED) - 1);
    assert_int_equal(kinds[1], (2 << ISALAB_LISTED) - 1);
    assert_true(buffered[0] == 2 && buffered[1] == 3 && fetches_dst);
    free(all);
}

/* Dense, with gaps, and in src also broadcast or overlapping, which the sweep's views never are. */
static void draw_strides(const isalab_shape *s, size_t stride[], bool is_src, uint32_t *state) {
    size_t order[ISALAB_MAX_RANK], next = draw_below(state, 8) ? 1 : 2;
    shuffle(order, s->rank, state);
    for (size_t i = 0; i < s->rank; i++) {
        bool is_odd = is_src && draw_below(state, 6) == 0;
        stride[order[i]] = is_odd ? draw_below(state, 3) : next;
        if (!is_odd)
            next = next * s->extent[order[i]] + (draw_below(state, 4) ? 0 : draw_below(state, 9));
    }
}

static isalab_shape draw_view(size_t n, uint32_t *state) {
    static const size_t extents[] = {2, 3, 4, 5, 7, 8, 9, 16, 17, 47, 64, 100, 256, 600};
    isalab_shape s = shape_of_rank(2 + draw_below(state, ISALAB_MAX_RANK - 1));
    for (size_t d = 1; d < s.rank; d++) {
        size_t extent = extents[draw_below(state, COUNT_OF(extents))];
        s.extent[d] = isalab_elements(&s) * extent <= n ? extent : 1;
    }
    s.extent[0] = n / isalab_elements(&s) + 1;
    draw_strides(&s, s.src_stride, true, state);
    draw_strides(&s, s.dst_stride, false, state);
    return s;
}

/* Returns dst's whole array, which has a line to spare. */
static float *copied_by(const variant *v, const isalab_shape *s, const float *src, size_t offset) {
    typedef ISALAB_SIGNATURE_ndcopy(float, kernel);
    float *dst = allocate(shape_reach(s, s->dst_stride) + ISALAB_LINE, sizeof *dst);
    ((kernel *)v->declared->entry)(isalab_elements(s), src, dst + offset, s);
    return dst;
}

TEST(the_tuned_kernel_agrees_with_plain_c_on_random_views) {
    const variant *plain = variant_named(workload_named("ndcopy"), F32, "c");
    const variant *tuned = variant_named(plain->workload, F32, "avx2_tuned");
    if (!tuned || !kernel_open(&(open_kernel){0}, tuned, (runner_setting){0}, &(text){""})) {
        skip();
        return;
    }
    for (uint32_t i = 0, seed = 1; i < 250; i++) {
        const isalab_shape s = draw_view(i % 5 ? BLOCKS_FROM : LARGE_FROM, &seed);
        size_t length = shape_reach(&s, s.src_stride), offset = draw_below(&seed, ISALAB_LINE);
        float *src = allocate(length, sizeof *src);
        for (size_t k = 0; k < length; k++)
            src[k] = (float)(k + 1);
        float *expected = copied_by(plain, &s, src, offset), *dst = copied_by(tuned, &s, src, offset);
        bool agrees = memcmp(expected, dst, (shape_reach(&s, s.dst_stride) + ISALAB_LINE) * sizeof *dst) == 0;
        free(src);
        free(expected);
        free(dst);
        if (!agrees)
            fail_msg("%s, with dst at offset %zu", shape_text(&s).s, offset);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(three_planes_become_one_listed_row),
        cmocka_unit_test(the_sweep_reaches_every_kind_of_block),
        cmocka_unit_test(the_tuned_kernel_agrees_with_plain_c_on_random_views),
    };
    return registry_open(&(error){0}) ? cmocka_run_group_tests(tests, NULL, NULL) : 1;
}
