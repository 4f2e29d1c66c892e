/* Shared by the C kernels of ndcopy and fusion: the two plain ways to find an element of a view. */
#include <isalab/shape.h>

typedef struct {
    size_t src, dst;
} offsets;

static inline offsets step_along(const isalab_shape *shape, size_t d, size_t i, offsets from) {
    return (offsets){from.src + isalab_src_offset(shape, d, i), from.dst + i * shape->dst_stride[d]};
}

/* From an element's number, with a division for each dimension but the last. */
static inline offsets divide_out(const isalab_shape *shape, size_t number) {
    offsets at = {0, 0};
    for (size_t d = 0; d + 1 < shape->rank; d++) {
        at = step_along(shape, d, number % shape->extent[d], at);
        number /= shape->extent[d];
    }
    return step_along(shape, shape->rank - 1, number, at);
}

/* With a loop for each dimension. These are the outer four: `row` is called with where each row begins, and
 * the loop along it is the kernel's own. */
static inline void each_row(const isalab_shape *shape, void (*row)(const void *call, offsets at),
                            const void *call) {
    for (size_t m = 0; m < shape->extent[4]; m++) {
        offsets at4 = step_along(shape, 4, m, (offsets){0, 0});
        for (size_t l = 0; l < shape->extent[3]; l++) {
            offsets at3 = step_along(shape, 3, l, at4);
            for (size_t k = 0; k < shape->extent[2]; k++) {
                offsets at2 = step_along(shape, 2, k, at3);
                for (size_t j = 0; j < shape->extent[1]; j++)
                    row(call, step_along(shape, 1, j, at2));
            }
        }
    }
}
