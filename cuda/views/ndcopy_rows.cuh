// The tuned ndcopy where src and dst run the same way. Rows are cut into pieces of WIDTH elements, and each
// thread moves 16 bytes: one wide piece, or four narrow ones a block's width apart.
#pragma once

#include "chunk.cuh"
#include "grid.cuh"
#include "view_indexer.cuh"
#include <array>
#include <isalab/variant.h>

// A long row's pieces are counted from the 128-byte line in which it begins in dst, so that each warp stores
// whole lines. `lead` is the most elements by which that line can begin earlier.
template <typename Index>
struct Rows {
    Indexer<Index> starts;
    Divisor<Index> pieces;
    Index length, src_step, dst_step, line_mask;
    const uint32_t *index;
    bool has_gaps;

    Rows(const isalab_shape &merged, const float *dst, size_t width)
        : starts(merged, 1), length(merged.extent[0]), src_step(merged.src_stride[0]),
          dst_step(merged.dst_stride[0]), index(merged.index[0]),
          has_gaps(merged.rank > 1 && merged.dst_stride[1] != merged.extent[0]) {
        line_mask = dst_step == 1 && length >= 8 * IN_LINE ? IN_LINE - 1 : width - 1;
        size_t lead = in_elements(dst) & line_mask;
        for (size_t d = 1; d < merged.rank; d++)
            lead = merged.dst_stride[d] & line_mask ? line_mask : lead;
        pieces = (lead + length + width - 1) / width;
    }
};

template <typename Index, int WIDTH>
struct Piece {
    using Wide = Chunk<float, WIDTH>;
    Offsets<Index> row;
    Index first; // its place in the row. Before the row's start it wraps around, and so is not below `length`
    Wide value;

    __device__ bool is_whole(const Rows<Index> &rows) const {
        return first < rows.length && first + WIDTH <= rows.length;
    }

    template <int RANK>
    __device__ void load(const Rows<Index> &rows, Index number, const float *src, const float *dst) {
        Index piece = rows.pieces.take_from(number);
        first = rows.length;
        if (number >= rows.starts.count)
            return;
        row = rows.starts.template locate<RANK>(number);
        first = piece * WIDTH - ((in_elements(dst) + row.dst) & rows.line_mask);
        if (WIDTH > 1 && is_whole(rows)) {
            value = *reinterpret_cast<const Wide *>(src + (row.src + first));
            return;
        }
#pragma unroll
        for (int k = 0; k < WIDTH; k++)
            if (Index i = first + k; i < rows.length)
                value.element[k] =
                    src[row.src + (sizeof i == 8 && rows.index ? rows.index[i] : i) * rows.src_step];
    }

    // A store to part of a 32-byte sector needs the rest of it from memory. Asking for the ends of each row
    // ahead of the stores makes short rows a quarter faster on an H100.
    __device__ void fetch_ends(const Rows<Index> &rows, const float *dst) const {
        if (WIDTH == 1 && rows.has_gaps && (first == 0 || first == rows.length - 1))
            asm volatile("prefetch.global.L2 [%0];" ::"l"(dst + (row.dst + first * rows.dst_step)));
    }

    __device__ void store(const Rows<Index> &rows, float *dst) const {
        if (WIDTH > 1 && is_whole(rows)) {
            *reinterpret_cast<Wide *>(dst + (row.dst + first)) = value;
            return;
        }
#pragma unroll
        for (int k = 0; k < WIDTH; k++)
            if (Index i = first + k; i < rows.length)
                dst[row.dst + i * rows.dst_step] = value.element[k];
    }
};

// All of a thread's loads are in flight before its first store.
template <typename Index, int WIDTH, int RANK>
__global__ void __launch_bounds__(1024, FULL_BLOCKS<Index>)
    ndcopy_rows(const float *__restrict__ src, float *__restrict__ dst, Rows<Index> rows) {
    constexpr int EACH = WIDEST<float> / WIDTH;
    Piece<Index, WIDTH> piece[EACH];
#pragma unroll
    for (int k = 0; k < EACH; k++) {
        piece[k].template load<RANK>(rows, (Index{blockIdx.x} * EACH + k) * blockDim.x + threadIdx.x, src,
                                     dst);
        piece[k].fetch_ends(rows, dst);
    }
#pragma unroll
    for (int k = 0; k < EACH; k++)
        piece[k].store(rows, dst);
}

// Narrow pieces take four times the index arithmetic, so they have a kernel for each rank.
template <typename Index, int WIDTH>
auto *kernel_for_rank(int rank) {
    if constexpr (WIDTH == 1 && sizeof(Index) == 4)
        return std::array{ndcopy_rows<Index, 1, 0>, ndcopy_rows<Index, 1, 1>, ndcopy_rows<Index, 1, 2>,
                          ndcopy_rows<Index, 1, 3>, ndcopy_rows<Index, 1, 4>}[rank];
    else
        return ndcopy_rows<Index, WIDTH, ANY_RANK>;
}

template <typename Index, int WIDTH>
void copy_rows(const isalab_shape &merged, const float *src, float *dst, const isalab_gpu *gpu) {
    Rows<Index> rows(merged, dst, WIDTH);
    size_t pieces = size_t{rows.starts.count} * rows.pieces.value, each = WIDEST<float> / WIDTH;
    auto *kernel = kernel_for_rank<Index, WIDTH>(rows.starts.rank);
    kernel<<<blocks_for(pieces, each * gpu->block), gpu->block, 0, gpu->stream>>>(src, dst, rows);
}
