// The tuned ndcopy. It knows no shape: the planner looks at the strides, and picks a path.
//
// From ndcopy_multiply.cu:
//   - A thread has 16 bytes in flight and not 4, which is what it takes to fill the memory (ndcopy_rows.cuh).
//     They are one vector where rows are long and aligned alike, and otherwise four elements.
//   - Where src and dst run different ways, tiles turn the data round in shared memory (ndcopy_tiles.cuh).
#include "ndcopy_rows.cuh"
#include "ndcopy_tiles.cuh"
#include <isalab/ndcopy.h>

static int ndcopy(size_t n, const float *src, float *dst, const isalab_shape *shape, const isalab_gpu *gpu) {
    if (n == 0)
        return cudaSuccess;
    isalab_shape merged = isalab_merge(shape), down, across;
    return launch_with_index(merged, [&](auto index) {
        using Index = decltype(index);
        if (isalab_tile(&merged, SIDE / 4, &down, &across))
            copy_tiles<Index>(down, across, src, dst, gpu);
        else if (isalab_width(&merged, src, dst) == WIDEST<float>)
            copy_rows<Index, WIDEST<float>>(merged, src, dst, gpu);
        else
            copy_rows<Index, 1>(merged, src, dst, gpu);
    });
}

VARIANT(ndcopy, f32, cuda_tuned, "", ndcopy, .role = "tuned",
        .about = "Planned from the strides: 16 bytes a thread along rows, or tiles through shared memory.",
        .rung = 60);
