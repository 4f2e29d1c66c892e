// Shared by the fast forms of ndcopy and fusion: view_divide.cuh without its divisions. The planner finds,
// for each extent, the multiplier and shift that a compiler would use for a constant.
//
// Index is uint32_t where the planner says that this will do, and otherwise uint64_t. The multiply-and-shift
// is right only below half of a word's range, so 32 bits would be wrong from 2^31 on.
#pragma once

#include "grid.cuh"
#include <isalab/plan.h>

constexpr unsigned IN_SECTOR = 32 / sizeof(float), IN_LINE = 128 / sizeof(float); // elements

template <typename Index>
struct Divisor {
    Index value, multiplier;
    unsigned shift;

    Divisor(size_t d = 1) : value(d) {
        isalab_divisor found = isalab_divide_by(d, 8 * sizeof(Index));
        multiplier = found.multiplier;
        shift = found.shift;
    }

    // Returns the remainder, and leaves the quotient in x.
    __device__ Index take_from(Index &x) const {
        Index upper = sizeof x == 4 ? __umulhi(x, multiplier) : __umul64hi(x, multiplier);
        Index before = x;
        x = (x + upper) >> shift;
        return before - x * value;
    }
};

template <typename Index>
struct Offsets {
    Index src, dst;
};

constexpr int ANY_RANK = -1;

// Numbers the elements of a shape's dimensions from `first` on.
template <typename Index>
struct Indexer {
    int rank;
    Index count = 1;
    Divisor<Index> extent[ISALAB_MAX_RANK];
    Index src_stride[ISALAB_MAX_RANK] = {}, dst_stride[ISALAB_MAX_RANK] = {};
    const uint32_t *index[ISALAB_MAX_RANK] = {};

    Indexer(const isalab_shape &shape, size_t first = 0) : rank(static_cast<int>(shape.rank - first)) {
        for (int d = 0; d < rank; d++) {
            count *= shape.extent[first + d];
            extent[d] = shape.extent[first + d];
            src_stride[d] = shape.src_stride[first + d];
            dst_stride[d] = shape.dst_stride[first + d];
            index[d] = shape.index[first + d];
        }
    }

    // A caller that knows the rank saves the branches. A shape that gathers is never narrow, so the 32-bit
    // form need not look for an index.
    template <int RANK = ANY_RANK>
    __device__ Offsets<Index> locate(Index number) const {
        const int dimensions = RANK == ANY_RANK ? rank : RANK;
        Offsets<Index> at = {0, 0};
#pragma unroll
        for (int d = 0; d < ISALAB_MAX_RANK; d++) {
            if (d >= dimensions)
                break;
            Index coordinate = d + 1 < dimensions ? extent[d].take_from(number) : number;
            at.src += (sizeof number == 8 && index[d] ? index[d][coordinate] : coordinate) * src_stride[d];
            at.dst += coordinate * dst_stride[d];
        }
        return at;
    }
};

// For __launch_bounds__: 32 registers are enough with 32-bit indices.
template <typename Index>
constexpr int FULL_BLOCKS = sizeof(Index) == 4 ? RESIDENT_BLOCKS : 1;

// Calls launch(Index{}) with the type that this shape needs, and returns a CUDA status.
template <typename Launch>
int launch_with_index(const isalab_shape &shape, Launch launch) {
    if (isalab_is_narrow(&shape))
        launch(uint32_t{});
    else
        launch(uint64_t{});
    return cudaGetLastError();
}
