// Two rungs with one kernel.
//
// cuda_multiply, from ndcopy_fixed.cu: the multipliers and shifts are worked out at each launch, and passed
// as arguments (view_indexer.cuh). So nothing is compiled for a new shape.
//
// cuda_merged: the planner first joins dimensions that continue each other. A dense array of any rank is then
// one dimension, and has no index arithmetic at all.
#include "grid.cuh"
#include "view_indexer.cuh"
#include <isalab/ndcopy.h>

template <typename Index>
static __global__ void ndcopy_multiply(const float *src, float *dst, Indexer<Index> elements) {
    if (Index i = Index{blockIdx.x} * blockDim.x + threadIdx.x; i < elements.count) {
        Offsets<Index> at = elements.locate(i);
        dst[at.dst] = src[at.src];
    }
}

static int multiply(size_t n, const float *src, float *dst, const isalab_shape *shape,
                    const isalab_gpu *gpu) {
    return launch_with_index(*shape, [&](auto index) {
        ndcopy_multiply<decltype(index)>
            <<<blocks_for(n, gpu->block), gpu->block, 0, gpu->stream>>>(src, dst, *shape);
    });
}

static int merged(size_t n, const float *src, float *dst, const isalab_shape *shape, const isalab_gpu *gpu) {
    isalab_shape fewer = isalab_merge(shape);
    return multiply(n, src, dst, &fewer, gpu);
}

VARIANT(
    ndcopy, f32, cuda_multiply, "", multiply, .role = "step",
    .about = "Each division is a multiply and a shift, worked out at the launch; 32 bits where they will do.",
    .rung = 40);
VARIANT(ndcopy, f32, cuda_merged, "", merged, .role = "step",
        .about = "The same, after merging dimensions that continue each other.", .rung = 50);
