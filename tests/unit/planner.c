/* The planner, and the CPU kernels that lean on it, against the plain C versions. */
#include "../../workloads/views/shapes.h"
#include "base/alloc.h"
#include "base/hash.h"
#include "calling/kernel.h"
#include "unit.h"
#include "workload/shape.h"
#include <isalab/fusion.h>
#include <isalab/ndcopy.h>
#include <isalab/plan.h>
#include <stdlib.h>
#include <sys/mman.h>

static isalab_shape parsed(const char *value) {
    isalab_shape s;
    assert_true(shape_parse(&s, value, &(error){0}));
    return s;
}

static text merged(const char *value) {
    isalab_shape s = parsed(value);
    s = isalab_merge(&s);
    return shape_text(&s);
}

TEST(dimensions_merge_only_where_both_views_continue) {
    assert_string_equal(merged("50x5x5x6x7:1x50x250x1250x7500:1x50x250x1250x7500").s, "52500:1:1");
    assert_string_equal(merged("48x3x3x6x7:1x50x250x1250x7500:1x50x250x1250x7500").s,
                        "48x3x3x42:1x50x250x1250:1x50x250x1250");
    assert_string_equal(merged("4x1x5:5x9x1:5x7x1").s, "20:1:1");
    assert_string_equal(merged("4x5x6:1x0x0:1x4x20").s, "4x30:1x0:1x4");
    assert_string_equal(merged("4x5:5x1:1x4").s, "4x5:5x1:1x4");
}

TEST(a_reversed_array_is_tiled_along_both_runs) {
    isalab_shape s = parsed("50x5x5x6x5400:810000x162000x32400x5400x1:1x50x250x1250x7500"), down, across;
    assert_true(isalab_tile(&s, 16, &down, &across));
    assert_int_equal(isalab_elements(&down), 7500);
    assert_int_equal(isalab_elements(&across), 5400);
    s = parsed("3x1000:1000x1:1x3");
    assert_false(isalab_tile(&s, 16, &down, &across));
}

static void assert_divides(uint64_t x, uint64_t d, unsigned bits) {
    isalab_divisor by = isalab_divide_by(d, bits);
    uint64_t mask = UINT64_MAX >> (64 - bits), upper = (uint64_t)((exact_sum)x * by.multiplier >> bits);
    assert_true(by.multiplier <= mask);
    assert_int_equal(((x + upper) & mask) >> by.shift, x / d);
}

TEST(a_multiply_and_a_shift_divide_exactly_up_to_half_a_word) {
    for (unsigned bits = 32; bits <= 64; bits += 32)
        for (uint32_t i = 0; i < 100000; i++) {
            uint64_t top = UINT64_MAX >> (65 - bits),
                     random = (uint64_t)hash_index(1, i) << 32 | hash_index(2, i);
            uint64_t d = i < 1000 ? i + 1 : 1 + (random % top >> i % (bits - 1));
            const uint64_t xs[] = {
                0, d - 1, d, top, top / d * d, top / d * d - 1, (uint64_t)1 << 30, random & top};
            for (size_t k = 0; k < COUNT_OF(xs); k++)
                assert_divides(xs[k], d, bits);
        }
}

TEST(large_offsets_are_not_narrow) {
    isalab_shape small = parsed("16384x16384:1x16384:1x16384"), wide = parsed("2x2:1x2^31:1x2");
    isalab_shape many = parsed("2^16x2^15:1x0:1x2^16");
    assert_true(isalab_is_narrow(&small));
    assert_false(isalab_is_narrow(&wide) || isalab_is_narrow(&many));
}

typedef ISALAB_SIGNATURE_ndcopy(float, ndcopy_kernel);
typedef ISALAB_SIGNATURE_fusion(float, fusion_kernel);

/* Pages that are never touched cost nothing, so views may reach far past 2^32 elements. */
static float *sparse_array(size_t length) {
    void *start = mmap(NULL, length * sizeof(float), PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    assert_true(start != MAP_FAILED);
    madvise(start, length * sizeof(float), MADV_NOHUGEPAGE);
    return start;
}

static size_t place_of(const isalab_shape *s, const size_t stride[], size_t number) {
    size_t place = 0;
    for (size_t d = 0; d < s->rank; number /= s->extent[d++])
        place += number % s->extent[d] * stride[d];
    return place;
}

/* fusion's four inputs are one array, each from an element further on. ndcopy writes y[0] alone. */
static void call(const variant *v, const isalab_shape *s, const float *src, float *const y[4]) {
    if (same(v->workload->name, "ndcopy"))
        ((ndcopy_kernel *)v->declared->entry)(isalab_elements(s), src, y[0], s);
    else
        ((fusion_kernel *)v->declared->entry)(
            isalab_elements(s), (const float *[]){src, src + 1, src + 2, src + 3}, y, s, (int)(s->rank % 2));
}

static void assert_agrees_with_c(const variant *v, const isalab_shape *s, size_t offset) {
    size_t n = isalab_elements(s), src_length = shape_reach(s, s->src_stride) + 20;
    size_t length = shape_reach(s, s->dst_stride) + 20;
    float *src = sparse_array(src_length), *out = sparse_array(8 * length), *y[8];
    for (size_t k = 0; k < 8; k++)
        y[k] = out + k * length + (offset >> 4 & 15);
    for (size_t i = 0; i < 4 * n; i++) {
        size_t place = offset % 16 + place_of(s, s->src_stride, i / 4) + i % 4;
        src[place] = (float)(1 + hash_index(3, place) % 60);
    }
    call(variant_named(v->workload, F32, "c"), s, src + offset % 16, y);
    call(v, s, src + offset % 16, y + 4);
    for (size_t i = 0; i < n; i++) {
        size_t place = place_of(s, s->dst_stride, i);
        for (size_t k = 0; k < 4; k++)
            if (y[0][place] == 0 || y[k][place] != y[4 + k][place])
                fail_msg("%s %s on %s, at element %zu", v->workload->name, v->name, shape_text(s).s, i);
    }
    munmap(src, src_length * sizeof *src);
    munmap(out, 8 * length * sizeof *out);
}

static bool can_run(const variant *v) {
    return v->role != ROLE_C && kernel_open(&(open_kernel){0}, v, (runner_setting){0}, &(text){""});
}

/* Unlike the sweep's, these gather in some dimensions and not in others, with repeats and with strides. */
TEST(kernels_agree_with_plain_c_on_random_views) {
    static uint32_t index[ISALAB_MAX_RANK][5000];
    size_t count;
    isalab_shape *shapes = shapes_to_try(form_of(workload_named("ndcopy"), "strided"), 2026, &count);
    for (uint32_t i = 0; i < count; i++) {
        isalab_shape gathering = shapes[i];
        if (isalab_elements(&gathering) > COUNT_OF(index[0]))
            continue;
        for (uint32_t d = 0; d < gathering.rank; d++) {
            for (size_t k = 0; k < gathering.extent[d]; k++)
                index[d][k] = hash_index(i + d, k) % (uint32_t)gathering.extent[d];
            gathering.index[d] = hash_index(d, i) % 4 ? NULL : index[d];
        }
        for (size_t k = 0; k < variant_count(); k++) {
            const variant *v = variant_at(k);
            if (can_run(v))
                assert_agrees_with_c(v, same(v->workload->name, "ndcopy") ? &gathering : &shapes[i],
                                     hash_index(9, i));
        }
    }
    free(shapes);
}

TEST(kernels_agree_with_plain_c_past_2_to_the_31) {
    static const char *const shapes[] = {"600x3:1x2^31+5:1x2^32+1", "40x33:2^27x1:1x2^27+16",
                                         "3x2:2^31x7:2^31+1x1",     "20x2x3:1x2^32x20:1x20x2^31",
                                         "3x1500:2^31x1:1x3",       "3x1500x2:1500x1x2^32:1x3x2^32+5"};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        isalab_shape s = parsed(shapes[i]);
        for (size_t k = 0; k < variant_count(); k++)
            if (can_run(variant_at(k)))
                assert_agrees_with_c(variant_at(k), &s, i);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dimensions_merge_only_where_both_views_continue),
        cmocka_unit_test(a_reversed_array_is_tiled_along_both_runs),
        cmocka_unit_test(a_multiply_and_a_shift_divide_exactly_up_to_half_a_word),
        cmocka_unit_test(large_offsets_are_not_narrow),
        cmocka_unit_test(kernels_agree_with_plain_c_on_random_views),
        cmocka_unit_test(kernels_agree_with_plain_c_past_2_to_the_31),
    };
    return registry_open(&(error){0}) && variant_count() >= 6 ? cmocka_run_group_tests(tests, NULL, NULL) : 1;
}
