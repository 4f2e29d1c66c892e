// Part of the tuned scan: a tile held in registers.
#pragma once

#include "chunk.cuh"
#include "scan_warp.cuh"
#include "streaming.cuh"

// A warp takes ROWS rows, each of one chunk a thread. With eight, a thread just fits in the 64 registers that
// a block of 1024 allows.
constexpr int ROWS = 8, COUNT = 4, PER_THREAD = ROWS * COUNT, PER_ROW = WARP * COUNT;

// With `.cs`, for streaming, L2 drops a line before others.
inline __device__ void store_streaming(void *to, uint4 v) {
    asm volatile("st.global.cs.v4.b32 [%0], {%1, %2, %3, %4};" ::"l"(to), "r"(v.x), "r"(v.y), "r"(v.z),
                 "r"(v.w)
                 : "memory");
}

// Indices count from the start of dst's first cache line, so that rows are aligned. The elements are
// [begin, end), and only the first and last warps have to mind that.
template <typename T>
struct Arrays {
    const T *src;
    T *dst;
    size_t begin, end;
    bool src_is_aligned;
};

// One thread's part of a tile: a chunk of each of its warp's rows.
template <typename T>
struct Rows {
    static constexpr int SPAN = (ROWS - 1) * PER_ROW + COUNT;
    Chunk<T, COUNT> row[ROWS];
    size_t first;
    int from, to; // counting from `first`, the elements that exist

    __device__ Rows(const Arrays<T> &a, size_t tile_first)
        : first(tile_first + (threadIdx.x / WARP * WARP * PER_THREAD + lane() * COUNT)), from(clip(a.begin)),
          to(clip(a.end)) {
        const T *src = a.src + first;
        if (to - from == SPAN && a.src_is_aligned)
            each_row([&](auto &chunk, int i) {
                chunk = load_streaming(reinterpret_cast<const Chunk<T, COUNT> *>(src + i));
            });
        else
            each_element([&](T &element, int i) { element = from <= i && i < to ? src[i] : 0; });
    }

    __device__ int clip(size_t index) const {
        return index < first ? 0 : static_cast<int>(min(index - first, size_t{SPAN}));
    }

    // Unrolled, so that every index is a constant and the rows can live in registers.
    template <typename Visit>
    __device__ void each_row(Visit visit) {
#pragma unroll
        for (int r = 0; r < ROWS; r++)
            visit(row[r], r * PER_ROW);
    }

    template <typename Visit>
    __device__ void each_element(Visit visit) {
        each_row([&](auto &chunk, int i) {
#pragma unroll
            for (T &element : chunk.element)
                visit(element, i++);
        });
    }

    // Across the warp. Returns the warp's total.
    __device__ T scan(bool exclusive) {
        T total = 0;
        each_row([&](auto &chunk, int) {
            T sum = 0;
#pragma unroll
            for (T &element : chunk.element)
                accumulate(element, sum, exclusive);
            WarpScan<T> lanes(sum);
#pragma unroll
            for (T &element : chunk.element)
                element += total + lanes.before;
            total += lanes.total;
        });
        return total;
    }

    __device__ void store(const Arrays<T> &a, T offset) {
        T *dst = a.dst + first;
        each_element([&](T &element, int) { element += offset; });
        if (to - from == SPAN)
            each_row([&](auto &chunk, int i) { store_streaming(dst + i, same_bits<uint4>(chunk)); });
        else
            each_element([&](T element, int i) {
                if (from <= i && i < to)
                    dst[i] = element;
            });
    }
};
