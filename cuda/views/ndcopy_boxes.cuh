// The tuned ndcopy for any other permutation: where the runs of src or dst are short, or share dimensions.
//
// The view is cut into equal boxes, each with a long run in src and one in dst. A block reads a box into
// shared memory in the order of src, and writes it out in the order of dst. Locating an element takes several
// divisions, but its place is the same in every box. So a thread locates its elements once, and the block
// moves many boxes.
#pragma once

#include "view_box.cuh"
#include "view_indexer.cuh"
#include <cuda_pipeline.h>
#include <isalab/variant.h>

// Elements a thread, and boxes in shared memory at once. On an H100, two stages were 6% slower. One block of
// 1024 threads on each multiprocessor beat two of 512, whose boxes are smaller, so this kernel ignores
// gpu->block.
constexpr unsigned EACH = 8, STAGES = 3;

template <typename Index>
struct Boxes {
    Indexer<Index> in, out; // a box's elements: from src to shared memory, and from there to dst
    Indexer<Index> grid;    // the boxes along each dimension, and the view's strides
    Index side[ISALAB_MAX_RANK],
        last[ISALAB_MAX_RANK]; // the last box is moved back, to end where the view does

    __device__ Offsets<Index> corner(Index number) const {
        Offsets<Index> at = {0, 0};
#pragma unroll
        for (int d = 0; d < ISALAB_MAX_RANK; d++)
            if (d < grid.rank) {
                Index coordinate = min(grid.extent[d].take_from(number) * side[d], last[d]);
                at.src += coordinate * grid.src_stride[d];
                at.dst += coordinate * grid.dst_stride[d];
            }
        return at;
    }
};

// The box that a block moves in one of its turns.
template <typename Index>
__device__ Index box_of(unsigned turn) {
    return blockIdx.x + Index{turn} * gridDim.x;
}

// The corners of a block's boxes, in turn. If every thread located each one, the divisions would take longer
// than the copying. So each lane of a warp locates another, once in 32 turns.
template <typename Index>
struct Corners {
    Offsets<Index> mine;

    __device__ Offsets<Index> next(const Boxes<Index> &b, unsigned turn) {
        if (turn % 32 == 0)
            mine = b.corner(box_of<Index>(turn + threadIdx.x % 32));
        return {__shfl_sync(~0U, mine.src, turn % 32), __shfl_sync(~0U, mine.dst, turn % 32)};
    }
};

// Shuffles each 32 places of shared memory, so that places a power of two apart fall in different banks. Done
// twice, it changes nothing.
__device__ inline unsigned swizzled(unsigned place) {
    return place ^ ((place >> 5 ^ place >> 10) & 31);
}

template <typename Index>
__global__ void __launch_bounds__(1024)
    ndcopy_boxes(const float *__restrict__ src, float *__restrict__ dst, Boxes<Index> b) {
    extern __shared__ float staged[]; // STAGES boxes
    Index from[EACH], to[EACH];
    unsigned place[EACH], loaded = 0;
#pragma unroll
    for (unsigned k = 0; k < EACH; k++) {
        unsigned element = swizzled(k * blockDim.x + threadIdx.x);
        from[k] = b.in.locate(element).src;
        loaded |= unsigned{element < b.in.count} << k;
    }
    Corners<Index> to_fetch, to_write;
    auto fetch = [&](unsigned turn, unsigned stage) {
        const float *corner = src + to_fetch.next(b, turn).src;
        if (box_of<Index>(turn) < b.grid.count)
#pragma unroll
            for (unsigned k = 0; k < EACH; k++)
                if (loaded >> k & 1)
                    __pipeline_memcpy_async(&staged[(stage * EACH + k) * blockDim.x + threadIdx.x],
                                            corner + from[k], sizeof(float));
        __pipeline_commit();
    };
    for (unsigned stage = 0; stage < STAGES - 1; stage++)
        fetch(stage, stage);

#pragma unroll
    for (unsigned k = 0; k < EACH; k++) {
        Offsets<Index> at = b.out.locate(k * blockDim.x + threadIdx.x);
        place[k] = swizzled(at.src);
        to[k] = at.dst;
    }
    for (unsigned turn = 0, stage = 0; box_of<Index>(turn) < b.grid.count;
         turn++, stage = (stage + 1) % STAGES) {
        __pipeline_wait_prior(STAGES - 2);
        __syncthreads(); // this box has arrived, and no thread still reads the stage of the one before
        fetch(turn + STAGES - 1, (stage + STAGES - 1) % STAGES);
        float *corner = dst + to_write.next(b, turn).dst;
#pragma unroll
        for (unsigned k = 0; k < EACH; k++)
            if (k * blockDim.x + threadIdx.x < b.out.count)
                corner[to[k]] = staged[stage * EACH * blockDim.x + place[k]];
    }
}

template <typename Index>
Boxes<Index> cut_into_boxes(const isalab_shape &merged, size_t room) {
    isalab_shape box = choose_box(merged, room), out = box, grid = merged;
    Order in_src = order_by(merged, merged.src_stride);
    for (size_t k = 0, stride = 1; k < box.rank; stride *= box.extent[in_src[k++]])
        out.src_stride[in_src[k]] = stride;
    for (size_t d = 0; d < box.rank; d++)
        grid.extent[d] = blocks_for(merged.extent[d], box.extent[d]);
    Boxes<Index> boxes = {reordered(box, in_src), out, grid};
    for (size_t d = 0; d < box.rank; d++) {
        boxes.side[d] = box.extent[d];
        boxes.last[d] = merged.extent[d] - box.extent[d];
    }
    return boxes;
}

template <typename Index>
void copy_boxes(const isalab_shape &merged, const float *src, float *dst, const isalab_gpu *gpu) {
    constexpr int A_THREAD = STAGES * EACH * sizeof(float);
    int device = 0, bytes = 0;
    cudaGetDevice(&device);
    cudaDeviceGetAttribute(&bytes, cudaDevAttrMaxSharedMemoryPerBlockOptin, device);
    int threads = bytes >= 1024 * A_THREAD ? 1024 : 512; // every GPU has 48 KiB
    cudaFuncSetAttribute(ndcopy_boxes<Index>, cudaFuncAttributeMaxDynamicSharedMemorySize,
                         threads * A_THREAD);

    Boxes<Index> boxes = cut_into_boxes<Index>(merged, size_t{EACH} * threads);
    unsigned blocks = std::min<size_t>(boxes.grid.count, gpu->multiprocessors);
    ndcopy_boxes<Index><<<blocks, threads, size_t{A_THREAD} * threads, gpu->stream>>>(src, dst, boxes);
}
