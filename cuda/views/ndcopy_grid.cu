// From ndcopy_divide.cu: the launch has three dimensions, so the hardware hands out the first two coordinates
// and a matrix needs no division. Further dimensions share the grid's third, and are still divided out. A
// block is a rectangle, so threads are wasted where the extents do not fill it.
#include "grid.cuh"
#include "view_divide.cuh"
#include <isalab/ndcopy.h>

constexpr unsigned MOST_IN_Y_OR_Z = 65535; // CUDA's limit; the loops cover the rest

static __global__ void ndcopy_grid(size_t planes, const float *src, float *dst, isalab_shape shape) {
    size_t i = element_number();
    if (i >= shape.extent[0])
        return;
    src += isalab_src_offset(&shape, 0, i);
    dst += i * shape.dst_stride[0];
#pragma unroll 1
    for (size_t plane = blockIdx.z; plane < planes; plane += gridDim.z) {
        Place at = divide_out<2>(shape, plane);
#pragma unroll 1
        for (size_t j = size_t{blockIdx.y} * blockDim.y + threadIdx.y; j < shape.extent[1];
             j += size_t{gridDim.y} * blockDim.y)
            dst[at.dst + j * shape.dst_stride[1]] = src[at.src + isalab_src_offset(&shape, 1, j)];
    }
}

static int ndcopy(size_t n, const float *src, float *dst, const isalab_shape *shape, const isalab_gpu *gpu) {
    if (n == 0)
        return cudaSuccess;
    dim3 block(1, gpu->block);
    while (block.x < shape->extent[0] && block.y % 2 == 0)
        block = dim3(block.x * 2, block.y / 2);
    size_t planes = n / shape->extent[0] / shape->extent[1];
    dim3 grid(blocks_for(shape->extent[0], block.x),
              std::min(blocks_for(shape->extent[1], block.y), MOST_IN_Y_OR_Z),
              std::min<size_t>(planes, MOST_IN_Y_OR_Z));
    ndcopy_grid<<<grid, block, 0, gpu->stream>>>(planes, src, dst, *shape);
    return cudaGetLastError();
}

VARIANT(ndcopy, f32, cuda_grid, "", ndcopy, .role = "step",
        .about = "The launch grid gives the first two coordinates; any others are divided out.", .rung = 20);
