// Shared by the slow forms of ndcopy and fusion: from an element's number to its place in each view.
//
// A GPU has no instruction that divides integers. Each division here is a routine of dozens of instructions,
// since the extents are not known when compiling. Whether a dimension broadcasts is not known either.
#pragma once

#include <isalab/shape.h>

struct Place {
    size_t src, dst;
};

__device__ inline size_t element_number() {
    return size_t{blockIdx.x} * blockDim.x + threadIdx.x;
}

// `number` counts through the dimensions from FIRST on.
template <size_t FIRST = 0>
__device__ Place divide_out(const isalab_shape &shape, size_t number) {
    Place at = {0, 0};
#pragma unroll
    for (size_t d = FIRST; d < ISALAB_MAX_RANK; d++) {
        if (d >= shape.rank)
            break;
        size_t rest = d + 1 < shape.rank ? number / shape.extent[d] : 0;
        size_t coordinate = number - rest * shape.extent[d];
        if (shape.src_stride[d] != 0)
            at.src += isalab_src_offset(&shape, d, coordinate);
        at.dst += coordinate * shape.dst_stride[d];
        number = rest;
    }
    return at;
}
